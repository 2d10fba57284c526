"""Characters against a real database: races, scenes, limits and privacy."""

import asyncio
from itertools import count

import pytest

from tests.support.sheets import ROGUE
from tussle.engine.campaign import SheetChange
from tussle.errors import Refusal
from tussle.features.challenges.service import casting
from tussle.features.challenges.service.offers import terms_of
from tussle.features.characters.service import Characters, ledger, requests, rewards, sheets
from tussle.features.characters.store import characters as store
from tussle.kit.caller import Caller, Member
from tussle.kit.storage import ownership
from tussle.kit.storage.database import Conflict
from tussle.presets.catalog import shipped

SERVER, OWNER, GM = 1, 2, 3
ALICE = Member(OWNER, "Alice")
EVENTS = count(100)


def caller(member, server=SERVER):
    return Caller(member, "Someone", next(EVENTS), 9, server, adult=True, manager=member == GM)


@pytest.fixture
def db(sim):
    return sim.db


@pytest.fixture
async def characters(sim):
    """Vex, with 5 XP to spend."""
    await sheets.import_file(sim.bot[Characters], caller(OWNER), "vex.toml", ROGUE)
    await award(sim.bot[Characters], 5)
    return sim.bot[Characters]


async def award(characters, xp):
    await rewards.give(characters, caller(GM), ALICE, None, SheetChange("award", (str(xp), "")))


def create(characters, game, *answers):
    return sheets.create(characters, caller(OWNER), shipped().find(game), answers)


async def vex(characters):
    return next(each for each in await characters.all_of(SERVER, OWNER) if each.name == "Vex")


def wounding(character):
    return character.writes_to_revise(character.sheet.model_copy(update={"damage": {"will": 4}}), GM)


@pytest.mark.races
async def test_of_two_purchases_racing_for_the_same_xp_one_is_refused(characters):
    before, book = await vex(characters), characters.ledger
    updates = [await book.prepare(before, SheetChange("defense", (track,))) for track in ("health", "will")]
    racers = [book.save(OWNER, None, [update]) for update in updates]
    results = await asyncio.gather(*racers, return_exceptions=True)
    (refusal,) = [result for result in results if isinstance(result, Refusal)]
    assert "Something else changed Vex first" in str(refusal)
    after = await vex(characters)
    assert after.sheet.health.defense + after.sheet.will.defense == 1
    assert len(await book.entries(after)) == 3


@pytest.mark.races
async def test_a_request_is_settled_once(characters):
    asker = caller(OWNER)
    await sheets.make_change(
        characters, asker, await vex(characters), SheetChange("skill", ("Swim",)), "spend"
    )
    character = await vex(characters)
    answers = [
        answer(characters, caller(GM), character, asker.event)
        for answer in (requests.accept, requests.decline)
    ]
    results = await asyncio.gather(*answers, return_exceptions=True)
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True]
    assert ("Swim" in (await vex(characters)).sheet.skills) == isinstance(results[1], Refusal)


async def test_a_scenes_damage_stays_until_a_rest_and_outlasts_a_reversal(characters, db):
    await db.commit(*wounding(await vex(characters)))
    await sheets.reverse(characters, caller(GM), await vex(characters), 2)
    sheet = (await vex(characters)).sheet
    assert (sheet.xp_awarded, sheet.damage) == (0, {"will": 4})
    with pytest.raises(Refusal, match="reversed already"):
        await sheets.reverse(characters, caller(GM), await vex(characters), 2)
    with pytest.raises(Refusal, match="takes a GM"):
        await rewards.give(characters, caller(OWNER), ALICE, None, SheetChange("rest"))
    (rested,) = (await rewards.give(characters, caller(GM), ALICE, "vex", SheetChange("rest"))).saved.updates
    assert "Will HP: 8/12 → 12/12" in rested.differences


async def test_a_scene_cannot_write_over_an_award(characters, db):
    writes = wounding(await vex(characters))
    await award(characters, 2)
    with pytest.raises(Conflict):
        await db.commit(*writes)
    assert (await vex(characters)).sheet.xp_awarded == 7


async def test_an_entry_behind_an_import_is_reversed_after_it(characters):
    request = await sheets.import_file(characters, caller(OWNER), "vex.toml", ROGUE.replace(b"Rogue", b"Spy"))
    await requests.accept(characters, caller(GM), await vex(characters), request.id)
    with pytest.raises(Refusal, match="later edit or import"):
        await sheets.reverse(characters, caller(GM), await vex(characters), 2)
    await sheets.reverse(characters, caller(GM), await vex(characters), 3)
    sheet = (await vex(characters)).sheet
    assert (sheet.quality, sheet.xp_awarded) == ("Rogue", 5)


async def test_only_finished_and_approved_characters_of_this_server_can_play(characters):
    await create(characters, "ziavra", "Half", "Rogue", "A, B, C")
    rich = ROGUE.replace(b"Vex", b"Rich").replace(b"xp_awarded = 0", b"xp_awarded = 9")
    await sheets.import_file(characters, caller(OWNER), "rich.toml", rich, None)
    await sheets.import_file(characters, caller(OWNER, server=8), "vex.toml", ROGUE, None)
    ziavra = shipped().find("ziavra")
    offered = await casting.candidates(characters, SERVER, terms_of(ziavra, ziavra.options), ALICE)
    barred = {each.label: bool(each.bar) for each in offered if each.character}
    assert barred == {"Vex": False, "Half": True, "Rich": True}
    with pytest.raises(Refusal, match="deleted"):
        await characters.get(caller(GM, server=8), (await vex(characters)).id)


async def test_the_limits_on_characters_and_requests(characters, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_CHARACTERS", 3)
    for name in ("Second", "Third"):
        await create(characters, "ravenous", name)
    with pytest.raises(Refusal, match="You can have 3 characters"):
        await create(characters, "ravenous", "Fourth")
    for skill in "ABCDE":
        await sheets.make_change(
            characters, caller(OWNER), await vex(characters), SheetChange("skill", (skill,)), "spend"
        )
    with pytest.raises(Refusal, match="5 changes waiting"):
        await sheets.make_change(
            characters, caller(OWNER), await vex(characters), SheetChange("skill", ("F",)), "spend"
        )


async def test_a_members_data_is_shown_and_erased(characters, db):
    character = await vex(characters)
    (data,) = (await ownership.member_data(db, OWNER))["characters"]
    assert (data["sheet"]["name"], [entry["action"] for entry in data["ledger"]]) == (
        "Vex",
        ["rewrite", "award"],
    )
    await db.commit(*ownership.erase_member(GM))
    assert [entry.actor for entry in await characters.ledger.entries(character)] == [OWNER, None]
    await sheets.import_file(characters, caller(GM), "vex.toml", ROGUE, None)
    await db.commit(*ownership.erase_member(OWNER))
    assert (
        (await ownership.member_data(db, OWNER))["characters"],
        await store.entries(db, character.id),
    ) == (
        [],
        [],
    )
    await db.commit(*ownership.erase_server(SERVER))
    assert (await ownership.member_data(db, GM))["characters"] == []


async def test_a_character_of_a_game_that_is_gone_is_kept_and_harms_no_other(characters, db):
    sheet = {"game": "uninstalled", "name": "Odo"}
    await db.commit(store.add(7, SERVER, OWNER, "uninstalled", "odo", sheet))
    assert [each.name for each in await characters.all_of(SERVER, OWNER)] == ["Vex"]
    await award(characters, 1)
    with pytest.raises(Refusal, match="is for uninstalled"):
        await characters.get(caller(OWNER), 7)
    assert sheet in [each["sheet"] for each in (await ownership.member_data(db, OWNER))["characters"]]
