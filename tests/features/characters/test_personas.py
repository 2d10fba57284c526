"""A name and a portrait, made once and good for every game."""

import pytest

from tests.support.matches import accept_with_a_sample, alice_wins, duel, scene, stored
from tests.support.settings import block, turn_reminders_on
from tests.support.sheets import exported, new_ziavra, on_sheet
from tussle.features.challenges.cards.invitations import REMINDERS_TIP
from tussle.features.characters.service import Characters, personas
from tussle.features.matches.service.repository import Matches

LINK, OTHER_LINK = "https://example.com/mara.png", "https://example.com/other.png"


async def accept_as(sim, *typed, game="ravenous"):
    await sim.slash(sim.alice, "challenge", opponent=sim.bob, game=game)
    return await sim.fill(sim.bob, await sim.press(sim.bob, "Accept as…"), *typed)


async def seats(sim):
    """Who played, in a match that then ends."""
    match = await stored(sim)
    assert match.live
    await sim.slash(sim.bob, "leave")
    return [(player.name, player.portrait) for player in match.players]


async def saved(sim, who):
    return await sim.suggest(who, "character show", "character")


async def test_a_character_named_while_accepting_is_remembered_for_every_game(sim):
    await accept_as(sim, " Mara ", LINK)
    assert await seats(sim) == [("Alice", None), ("Mara", LINK)]
    await sim.restart()
    await duel(sim)
    assert (await seats(sim))[1] == ("Mara", LINK)
    await duel(sim, "basicbattles", character="3/2/3/2")
    await sim.fill(sim.bob, await sim.press(sim.bob, "Type a build"), "1/2/3/4")
    assert (await seats(sim))[1] == ("Mara", LINK)
    await sim.slash(sim.alice, "challenge", opponent=sim.bob, game="ziavra", character="Guard")
    await accept_with_a_sample(sim, sim.bob)
    assert await seats(sim) == [("Guard", None), ("Mara", LINK)]
    assert await saved(sim, sim.bob) == ["Mara (any game)"]


@pytest.mark.parametrize("name", ["Vex", "Vexa"])
async def test_a_name_is_never_taken_for_a_samples_build(sim, name):
    assert await sim.suggest(sim.alice, "challenge", "character", "", game="basicbattles") == []
    await duel(sim, "basicbattles", character=name)
    for who in (sim.alice, sim.bob):
        await sim.press(who, "4/1/4/1 (sample)")
    seat = (await stored(sim)).players[0]
    assert (seat.name, str(seat.sheet)) == (name, "4/1/4/1")


async def test_the_challengers_character_is_remembered_too(sim):
    await duel(sim, character=f"Mara {LINK}")
    assert (await seats(sim))[0] == ("Mara", LINK)
    await duel(sim, "basicbattles", character="3/2/3/2")
    await sim.press(sim.bob, "3/2/3/2 (sample)")
    assert (await seats(sim))[0] == ("Mara", LINK)
    await duel(sim, "basicbattles", character="Nyx")
    for who in (sim.alice, sim.bob):
        await sim.press(who, "3/2/3/2 (sample)")
    assert (await seats(sim))[0] == ("Nyx", None)
    await duel(sim, character="MARA")
    assert (await seats(sim))[0] == ("Mara", LINK)


async def test_a_refused_challenge_or_link_saves_nothing_and_accepts_nothing(sim):
    await block(sim, sim.carol, sim.alice)
    await sim.slash(sim.alice, "challenge", opponent=sim.carol, game="ravenous", character="Mara")
    refused = await accept_as(sim, "Vex", "vex.png")
    assert "A portrait is one link" in refused.text
    assert "Accept as…" in refused.buttons
    assert await saved(sim, sim.alice) == await saved(sim, sim.bob) == []
    assert await sim.bot[Matches].live(sim.channel.id) is None


async def test_the_invitation_and_the_sheet_show_the_portrait(sim):
    invitation = await sim.slash(
        sim.alice, "challenge", opponent=sim.bob, game="standard", character=f"Mara {LINK}"
    )
    for shown in (invitation, await new_ziavra(sim, sim.alice, "Mara"), await sim.press(sim.alice, "Share")):
        assert shown.messages[0].embeds[0].thumbnail.url == LINK
    await sim.press(sim.alice, "Edit")
    assert not (await sim.fill(sim.alice, await sim.press(sim.alice, "Portrait"), "")).messages[0].embeds


async def test_only_the_challenged_get_the_form(sim):
    await sim.slash(sim.alice, "challenge", opponent=sim.bob, game="ravenous")
    assert "not for you" in (await sim.press(sim.carol, "Accept as…")).text


@pytest.mark.parametrize("name", ["", "bob"])
async def test_accepting_under_ones_own_name_is_remembered(sim, name):
    await accept_as(sim, "Mara", LINK)
    await seats(sim)
    await accept_as(sim, name, "")
    assert (await seats(sim))[1] == ("Bob", None)
    await duel(sim)
    assert (await seats(sim))[1] == ("Bob", None)


async def test_a_member_switches_between_a_character_and_their_own_name(sim):
    await sim.slash(sim.bob, "character new")
    await sim.fill(sim.bob, await sim.pick(sim.bob, "Name and portrait"), "Mara", LINK)
    assert "You play as **Mara**" in (await sim.slash(sim.bob, "character play")).text
    await sim.press(sim.bob, "My own name")
    await duel(sim)
    assert (await seats(sim))[1] == ("Bob", None)
    await sim.press(sim.bob, "Mara")
    await on_sheet(sim, sim.bob, "Edit")
    await sim.fill(sim.bob, await sim.press(sim.bob, "Rename"), "Marra")
    await duel(sim)
    assert (await seats(sim))[1] == ("Marra", LINK)
    await on_sheet(sim, sim.bob, "Edit", "Delete")
    await sim.press(sim.bob, "Delete")
    await duel(sim)
    assert (await seats(sim))[1] == ("Bob", None)


async def test_sheets_of_one_name_share_a_portrait_that_can_change_and_go(sim):
    async def portraits():
        return [each.portrait for each in await sim.bot[Characters].all_of(sim.guild.id, sim.bob.id)]

    await sim.fill(sim.bob, await sim.slash(sim.bob, "character new", game="ravenous"), "Mara", LINK)
    await new_ziavra(sim, sim.bob, "mara")
    assert await portraits() == [LINK, LINK]
    await duel(sim, "ziavra", character="Guard")
    assert (await stored(sim)).players[1].character
    assert (await seats(sim))[1] == ("Mara", LINK)
    for typed, kept in ((OTHER_LINK, OTHER_LINK), ("not a link", OTHER_LINK), ("", None)):
        await sim.fill(sim.bob, await on_sheet(sim, sim.bob, "Mara (any game)", "Portrait"), typed)
        assert await portraits() == [kept, kept]


async def test_someone_who_never_chose_plays_their_only_sheet_and_anyone_else_is_asked(sim):
    await sim.fill(sim.bob, await sim.slash(sim.bob, "character new", game="ravenous"), "Mara", LINK)
    await new_ziavra(sim, sim.bob, "Vex")
    await duel(sim, "ziavra", character="Guard")
    assert (await seats(sim))[1] == ("Vex", None)
    await accept_as(sim, "Mara", "")
    await seats(sim)
    chooser = await duel(sim, "ziavra", character="Guard")
    assert {"Vex", "Guard (sample)"} <= set(chooser.buttons)


async def test_a_rematch_has_the_same_character_with_their_newest_portrait(sim):
    await accept_as(sim, "Mara", LINK)
    await alice_wins(sim)
    await sim.fill(sim.bob, await on_sheet(sim, sim.bob, "Edit", "Portrait"), OTHER_LINK)
    await sim.press(sim.alice, "Rematch")
    await sim.press(sim.bob, "Accept")
    assert (await seats(sim))[1] == ("Mara", OTHER_LINK)


async def test_with_no_room_for_another_character_a_name_still_plays(sim, monkeypatch):
    monkeypatch.setattr(personas, "MAX_CHARACTERS", 0)
    await accept_as(sim, "Mara", LINK)
    assert (await seats(sim))[1] == ("Mara", LINK)
    assert await saved(sim, sim.bob) == []


async def test_only_a_first_match_mentions_reminders(sim):
    assert (await duel(sim)).text.count(REMINDERS_TIP) == 1
    assert REMINDERS_TIP not in (await alice_wins(sim)).text
    assert REMINDERS_TIP not in (await duel(sim)).text


async def test_reminders_are_not_mentioned_to_those_who_have_them(sim):
    for who in (sim.alice, sim.bob):
        await turn_reminders_on(sim, who)
    assert REMINDERS_TIP not in (await duel(sim)).text


async def test_a_newcomer_to_a_scene_does_not_repeat_the_tip_for_the_rest(sim):
    await scene(sim)
    await turn_reminders_on(sim, sim.carol)
    await sim.slash(sim.gm, "gm add", player=sim.carol)
    joined = await accept_with_a_sample(sim, sim.carol)
    assert "Carol" in (await stored(sim)).names
    assert REMINDERS_TIP not in joined.text


async def import_sheet(sim, who, content):
    shown = await sim.slash(who, "character import", file=("mara.toml", content))
    if "A new character" in shown.text:
        await sim.press(sim.gm, "Approve (GM)")
    (character,) = await sim.bot[Characters].all_of(sim.guild.id, who.id)
    return character.portrait


@pytest.mark.parametrize("xp", [0, 5], ids=["as made", "with XP that needs approval"])
async def test_a_sheet_file_carries_the_portrait(sim, tussle, tmp_path, xp):
    await new_ziavra(sim, sim.alice, "Mara")
    if xp:
        await sim.slash(sim.gm, "gm award", xp=xp, member=sim.alice)
    without = await exported(sim, sim.alice)
    await sim.fill(sim.alice, await on_sheet(sim, sim.alice, "Edit", "Portrait"), LINK)
    file = await exported(sim, sim.alice)
    assert await import_sheet(sim, sim.bob, file) == LINK
    assert await import_sheet(sim, sim.bob, without) == LINK
    assert await import_sheet(sim, sim.bob, file.replace(b"mara.png", b"other.png")) == OTHER_LINK
    refused = await sim.slash(sim.carol, "character import", file=("m.toml", file.replace(b"https", b"ftp")))
    assert "A portrait is one link" in refused.text
    assert await saved(sim, sim.carol) == []
    (tmp_path / "mara.toml").write_bytes(file)
    assert tussle("sheet", "mara.toml")[0] == 0
