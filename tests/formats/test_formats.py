"""What each format version stored still opens whole. The expected values follow from the dice in write.py."""

import json
import shutil
from collections.abc import AsyncIterator
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from openskill.models import PlackettLuce

from tests.support.discord import new_bot
from tussle.dice import ScriptedDice
from tussle.errors import Refusal
from tussle.features.characters.service import Characters, bestiary, personas
from tussle.features.macros.service import Macros
from tussle.features.matches.cards.play import match_card
from tussle.features.matches.service.repository import Matches
from tussle.features.matches.store import matches
from tussle.features.party.cards import party_card
from tussle.features.party.service import Parties
from tussle.features.privacy import service as privacy
from tussle.features.records.service import ladder, records
from tussle.features.records.store.ladder import ratings
from tussle.features.tables.service.reading import read_upload
from tussle.kit.caller import Caller
from tussle.kit.cards import plain
from tussle.kit.servers.service import Servers
from tussle.kit.storage.backup import restore
from tussle.kit.storage.database import Database
from tussle.kit.storage.engines import backend_at
from tussle.presets.sheets import portrait_in

VERSIONS = sorted(folder for folder in Path(__file__).parent.iterdir() if folder.name.isdigit())
EVENTS = count(1)

since_version_2 = pytest.mark.parametrize("version", VERSIONS[1:], ids=lambda folder: folder.name)
since_version_3 = pytest.mark.parametrize("version", VERSIONS[2:], ids=lambda folder: folder.name)


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def version(request):
    return request.param


@pytest.fixture
async def bot(version, blank_url, tmp_path):
    """On a restored backup, which it upgrades. Even reading the original would leave files beside it."""
    await restore(backend_at(blank_url), Path(shutil.copy(version / "tussle.db", tmp_path)))
    db = await Database.open(blank_url)
    bot = new_bot(db)
    await bot.add_features()
    yield bot
    for cog in list(bot.cogs):
        await bot.remove_cog(cog)
    await db.close()


@pytest.fixture
async def stored(bot):
    """Its matches, oldest first."""
    rows = await bot.db.all(matches.matches.select().order_by("id"))
    return [await bot[Matches].get(row.id) for row in rows]


@pytest.fixture
async def press_stored(bot, version):
    """Presses one of the stored buttons, and returns the text of the answer."""
    buttons = json.loads((version / "buttons.json").read_text())

    async def press_stored(caller, name):
        there = replace(caller, event=next(EVENTS), channel=buttons[name]["channel"])
        answer = await answer_to(bot, there, buttons[name]["id"])
        cards = [each async for each in answer] if isinstance(answer, AsyncIterator) else [answer]
        return "\n".join(map(text_of, cards))

    return press_stored


async def answer_to(bot, caller, button):
    route, press = bot.router.find(button, None)
    return await route.handler(caller, press)


def player(match, seat):
    return Caller(
        match.players[seat].member, "Someone", next(EVENTS), match.channel, match.server, adult=True
    )


async def press(bot, match, seat, verb):
    """A button as every release has written it, on the card that the match stands at."""
    card = (await bot[Matches].read(match.id)).card
    await answer_to(bot, player(match, seat), f"match:{match.id}:{card}:{verb}")


def gm(match):
    return replace(player(match, 0), id=match.gm.id, manager=True)


def text_of(card):
    return "\n".join(map(plain, [*card.lines, *(card.panel.lines if card.panel else ())]))


async def card(bot, match):
    return text_of(match_card(await bot[Matches].read(match.id)))


async def test_a_half_rolled_round_of_ravenous_goes_on_and_can_be_undone(bot, stored):
    match, bot[Matches].dice = stored[0], ScriptedDice([9])
    assert "Tokens: Mara 4, Bob 2" in await card(bot, match)
    await press(bot, match, 1, "roll")
    assert "16 = 14 + 2" in await card(bot, match)
    for seat in (0, 1, 0, 1):
        await press(bot, match, seat, "agree:undo")
    assert "Neutral" in await card(bot, match)
    assert (match.terms.options.resist_die, match.terms.options.endings) == (8, ("nap",))


async def test_a_stopped_battle_goes_on(bot, stored):
    match, bot[Matches].dice = stored[1], ScriptedDice([12, 1, 2])
    for seat in (0, 1):
        await press(bot, match, seat, "agree:resume")
    await press(bot, match, 1, "move:attack")
    text = await card(bot, match)
    assert "22 Energy" in text
    assert "27 Energy" in text


async def test_a_scenes_players_are_its_party(bot, stored):
    assert [each.name for each in await bot[Characters].party(gm(stored[2]))] == ["Vex"]
    assert not await bot[Characters].party(replace(gm(stored[2]), channel=stored[0].channel))


@pytest.mark.parametrize("version", VERSIONS[:2], ids=["1", "2"])
async def test_players_from_before_parties_show_their_numbers_only_once_they_accept(bot, stored):
    match, parties = stored[2], bot[Parties]
    vex = player(match, 0)
    await parties.invite(gm(match), [newcomer := replace(vex, id=1)])
    await parties.accept(newcomer)
    assert "Health" not in text_of(party_card(await parties.overview(newcomer)))
    await answer_to(bot, vex, "party:accept")
    assert "Health 5/12" in text_of(party_card(await parties.overview(newcomer)))


async def test_a_ziavra_scene_goes_on(bot, stored):
    match = stored[2]
    await press(bot, match, 2, "move:pass")
    text = await card(bot, match)
    assert "Health 5/12" in text
    assert "numbers hidden" in text
    assert "▶ Vex" in text


async def test_a_ziavra_classes_scene_goes_on(bot, stored):
    match = stored[3]
    await press(bot, match, 1, "make:pass:1:")
    assert "Life 5/7" in await card(bot, match)
    assert "Dragon" in match.terms.options.classes


async def test_a_result_and_an_open_challenge_are_kept(bot, stored):
    assert "Ending: release" in await card(bot, stored[4])
    await press(bot, stored[5], 1, "accept")
    assert (await bot[Matches].read(stored[5].id)).live


async def test_a_finished_match_is_in_its_players_records(bot, stored):
    for seat, fate in enumerate(("won", "lost")):
        record = await records.record(bot[Matches], bot[Servers], player(stored[4], seat))
        assert [(each.match, each.fate) for each in record.played] == [(stored[4].id, fate)]
        assert list(record.totals.values()) == [{fate: 1}]


async def test_settings_macros_rolls_and_characters_are_kept(bot, stored):
    alice = player(stored[0], 0)
    assert (await bot[Servers].settings(alice.server)).prefix == "?"
    assert (await bot[Servers].catalog(alice.server)).find("house").title == "House"
    assert await Macros(bot.db, bot[Servers]).usable(alice) == {"stab": "1d1+5"}
    (vex,) = [each for each in await bot[Characters].all_of(alice.server, alice.id) if each.name == "Vex"]
    assert list(vex.sheet.items) == ["Mail"]
    assert len(await bot[Characters].ledger.entries(vex)) == 4  # Made, a Defense, XP and the item.
    data = json.loads((await privacy.export(bot[Matches], alice.id))["my-data.json"])
    assert (data["reminders"], len(data["blocked"]), len(data["rolls"])) == (True, 1, 1)


def test_logs_replay(version, tussle):
    for name, line in {
        "ravenous": "Round 1: Mara wins",
        "basicbattles": "Bob loses 8 Energy",
        "ziavra": "Health 15 → 13",
        "ziavra_classes": "Life 7 → 5",
        "finished": "Ending: release",
        "masked": "Health 12 → 5",
    }.items():
        code, out, _ = tussle("replay", version / "logs" / f"{name}.json")
        assert (code, line in out) == (0, True), name


def test_rule_sets_and_sheets_are_read(version, tussle, monkeypatch):
    monkeypatch.setenv("RULESETS_DIR", str(version / "rulesets"))
    code, listing, _ = tussle("rules")
    assert (code, "house" in listing, "dragons" in listing) == (0, True, True)
    assert "Health: 5/12" in tussle("sheet", version / "sheets" / "vex.toml")[1]
    assert "Fighter" in tussle("sheet", version / "sheets" / "odo.toml")[1]


@since_version_2
async def test_a_match_of_an_uploaded_game_file_goes_on(bot, stored, press_stored):
    match, bot[Matches].dice = stored[6], ScriptedDice([3, 3, 1, 1])
    assert "score: 0 → 1" in await press_stored(player(match, 1), "shrug")
    await press(bot, match, 1, "move:throw")
    assert "Eli: 6 = " in await card(bot, match)  # 3 + 3, with 1 for aim and 1 off for Shaky.
    await press(bot, match, 0, "move:throw")
    assert "Dana wins" in await card(bot, match)  # 9 + 2 for the Bull, and now 1 for the Rim.
    assert (await bot[Servers].catalog(match.server)).find("darts").title == "Darts"


@since_version_2
async def test_a_scene_keeps_what_its_gm_made_up(bot, stored):
    match = stored[7]
    await press(bot, match, 0, "make:pass:0:")
    text = await card(bot, match)
    assert "Life 5/12" in text  # A Fighter's 7, less 2 for the poison. Scales add 5 to the maximum.
    assert "Poisoned" in text
    assert "2 rounds" in text
    assert "Life 40/40" in text


@since_version_2
async def test_an_offered_gift_can_be_accepted(bot, stored, press_stored):
    dana, eli = player(stored[6], 0), player(stored[6], 1)
    await press_stored(eli, "gift")
    for who, name, gold in ((dana, "Ida", 15), (eli, "Finn", 5)):
        owned = await bot[Characters].all_of(who.server, who.id)
        assert [dict(each.sheet.pack) for each in owned if each.name == name] == [{"gold": gold}]


@since_version_2
async def test_a_bestiary_and_its_file_are_read(bot, stored, version):
    kept = await bestiary.opened(bot[Characters], gm(stored[7]))
    filed = bestiary.read_file(bot.catalog, "bestiary.toml", (version / "bestiary.toml").read_bytes())
    for beasts in (kept.beasts, filed):
        sheets = {each.sheet.name: each.sheet for each in beasts}
        assert (sheets["Rat"].health.hp, sheets["Rat"].skills["Bite"].level) == (4, 2)
        assert sheets["Ogre"].fixed == {"life": 40, "strength": 6}
    assert [each.name for each in kept.inventions] == ["Scales"]


@since_version_2
async def test_a_hunt_goes_on_with_its_declared_rescue(bot, stored, press_stored):
    match, bot[Matches].dice = stored[8], ScriptedDice([4, 16])
    await press_stored(player(match, 0), "hunt roll")
    await press(bot, match, 2, "roll")
    assert "Eli: Grappled → Neutral" in await card(bot, match)


@since_version_2
async def test_a_portrait_is_kept_with_its_character_and_its_match(bot, stored):
    dana, link = player(stored[8], 0), "https://example.com/nyx.png"
    usual = (await personas.personas_of(bot[Characters], dana.server, dana.id)).usual
    assert (usual.name, usual.portrait, stored[8].players[0].portrait) == ("Nyx", link, link)


@since_version_2
async def test_the_ladder_and_a_request_to_share_are_kept(bot, stored, press_stored):
    dana, eli = player(stored[9], 0), player(stored[9], 1)
    model = PlackettLuce()
    points = [round(1000 + 40 * new.ordinal()) for (new,) in model.rate([[model.rating()], [model.rating()]])]
    (rungs,) = (await ladder.look(bot.db, bot[Servers], dana)).boards.values()
    assert [(each.member, each.points) for each in rungs] == [(dana.id, points[0]), (eli.id, points[1])]
    assert [each.fate for each in (await records.record(bot[Matches], bot[Servers], eli)).played] == ["lost"]
    assert "stays with its players" in await press_stored(eli, "keep private")


@pytest.mark.parametrize("version", VERSIONS[1:2], ids=["2"])
async def test_ratings_from_when_losers_drew_wait_to_be_worked_out_again(bot):
    assert [(row.mu, row.played) for row in await bot.db.all(ratings.select())] == [(None, None)] * 2


@since_version_2
async def test_a_turn_order_goes_on(stored, press_stored):
    text = await press_stored(player(stored[6], 0), "next turn")
    assert "Round 1: Ogre's turn." in text
    assert "18 · Ida · HP 9/20" in text
    assert "Dazed (1 round)" in text


@since_version_2
async def test_a_table_and_a_half_dealt_deck_are_drawn_from(bot, stored, press_stored):
    dana = player(stored[6], 0)
    bot.get_cog("Tables").shelf.source = ScriptedDice([3, 1, 4, 1])
    assert "5 (2d4) goblins" in await press_stored(dana, "table")
    assert "Moon" in await press_stored(dana, "deck")
    assert "no cards left" in await press_stored(dana, "deck")


@since_version_2
async def test_a_roll_for_the_gms_is_opened_and_a_year_zero_roll_is_pushed(bot, stored, press_stored):
    dana = player(stored[6], 0)
    with pytest.raises(Refusal, match="GMs alone"):
        await press_stored(dana, "whisper")
    assert "731" in await press_stored(gm(stored[7]), "whisper")
    bot.get_cog("Rolling").rolls.source = ScriptedDice([6])
    assert "2 successes" in await press_stored(dana, "push")


@since_version_2
def test_the_newer_kinds_of_file_are_read(version, tussle):
    for name, line in {
        "game_file": "Dana's score: 0 → 11",
        "made_up": "Ida: Poisoned",
        "hunt": "Carol tries to rescue Eli",
        "rated": "Nyx wins",
    }.items():
        code, out, _ = tussle("replay", version / "logs" / f"{name}.json")
        assert (code, line in out) == (0, True), name
    sheet = tussle("sheet", version / "sheets" / "ida.toml")[1]
    assert ("Life: 7/12" in sheet, "20 gold" in sheet) == (True, True)
    assert "Bull" in tussle("rules", version / "rulesets" / "darts.toml")[1]
    forest = read_upload("forest.txt", (version / "forest.txt").read_bytes(), "Forest").table
    assert [entry.weight for entry in forest.entries] == [3, 2, 1]


@since_version_3
async def test_a_waiting_secret_pick_stays_secret_and_then_counts(bot, stored, press_stored):
    match = stored[10]
    assert "picks Bolt" not in await card(bot, match)
    await press_stored(player(match, 1), "gather")
    text = await card(bot, match)
    assert "picks Bolt" in text
    assert "Gus's life: 2 → 1" in text


@since_version_3
async def test_a_match_alone_keeps_its_piles(bot, stored, press_stored):
    match, bot[Matches].dice = stored[11], ScriptedDice([2, 1])
    await press_stored(player(match, 0), "force")
    text = await card(bot, match)
    assert "lock: 2 → 4" in text  # The lowest that is left, since the 3 and the 2 have been drawn.
    assert "opened: 1 → 2" in text
    assert "picks: 3, 6" in text


@since_version_3
async def test_a_match_together_keeps_its_shared_counters(bot, stored, press_stored):
    match, bot[Matches].dice = stored[12], ScriptedDice([3, 6])
    await press_stored(player(match, 1), "strike")
    text = await card(bot, match)
    assert "6 → 5" in text
    assert "Roused → Raging" in text


@since_version_3
async def test_whose_post_it_is_and_a_members_usual_terms_are_kept(bot, stored):
    match = stored[13]
    assert (match.to_post, match.note) == ((1,), "One post a day")
    data = json.loads((await privacy.export(bot[Matches], player(match, 0).id))["my-data.json"])
    assert [each["note"] for each in data["usual_terms"]] == ["One post a day"]
    assert data["post_lines"] is False


@since_version_3
async def test_a_second_gm_takes_up_a_scene_that_was_put_aside(bot, stored, press_stored):
    match = stored[15]
    (hana,) = match.other_gms
    await press_stored(replace(gm(match), id=hana.id), "take up")
    for seat in range(3):  # The Guard is the first GM's.
        await press(bot, match, seat, "agree:resume")
    match = await bot[Matches].read(match.id)
    text = text_of(match_card(match, whole=True))
    assert "▶ Kit" in text
    assert "Cursed (−1 to rolls, lasting)" in text
    assert "numbers hidden" in text
    assert "Health 3/15" in "\n".join(map(plain, match.wording(for_gm=True).standing(match.last.state)))


@since_version_3
async def test_a_partys_award_is_reversed(bot, stored, press_stored):
    text = await press_stored(gm(stored[15]), "reverse")
    assert text.count("XP to spend: 13 → 10") == 2


@since_version_3
async def test_a_draft_that_waits_for_a_manager_is_published(bot, stored, press_stored):
    await press_stored(gm(stored[15]), "publish")
    assert (await bot[Servers].catalog(stored[15].server)).find("pig").title == "Mud fight"


@since_version_3
async def test_stats_and_a_macro_with_a_value_are_rolled(bot, stored):
    rolls, fay = bot.get_cog("Rolling").rolls, player(stored[10], 0)
    rolls.source = ScriptedDice([10, 8, 2, 10])
    for text, total in (("bow", 13), ("pool 3", 2)):
        rolled = await rolls.roll(replace(fay, event=next(EVENTS), adult=False), text)
        assert [each.exact for each in rolled.outcomes] == [total]


@since_version_3
async def test_a_table_draws_from_another(bot, stored, press_stored):
    bot.get_cog("Tables").shelf.source = ScriptedDice([2, 2, 2])
    assert "A sword and 2 (1d6) coins" in await press_stored(player(stored[10], 0), "nested table")


@since_version_3
async def test_hidden_counters_and_a_secret_rolls_comment_are_kept(stored, press_stored):
    order = await press_stored(gm(stored[15]), "hidden turn")
    assert ("Troll's turn" in order, "15.4" in order, "84" in order) == (True, True, False)
    opened = await press_stored(gm(stored[15]), "stored whisper")
    assert ("417" in opened, "listening" in opened) == (True, True)


@since_version_3
def test_the_files_of_secret_picks_piles_and_lasting_conditions_are_read(version, tussle):
    for name, line in {
        "secret_picks": "Gus picks Gather",
        "alone": "lock: 3 → 2",
        "together": "8 → 6",
    }.items():
        code, out, _ = tussle("replay", version / "logs" / f"{name}.json")
        assert (code, line in out) == (0, True), out
    assert "Cursed" in tussle("sheet", version / "sheets" / "kit.toml")[1]
    kit = (version / "sheets" / "kit.toml").read_bytes()
    assert portrait_in("kit.toml", kit) == "https://example.com/nyx.png"
