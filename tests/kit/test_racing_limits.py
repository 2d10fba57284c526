"""Requests that all see room for one more, and changes to what has just been deleted."""

import asyncio
from itertools import count

import pytest

from tests.support.sheets import new_fighter, new_ziavra
from tussle.engine.campaign import AWARD, SheetChange
from tussle.errors import Refusal
from tussle.features.characters.service import (
    Characters,
    bestiary,
    inventions,
    ledger,
    personas,
    requests,
    sheets,
)
from tussle.features.characters.store import characters as store
from tussle.features.matches.store import members
from tussle.features.settings.service import settings
from tussle.kit.caller import Caller
from tussle.presets.catalog import shipped

EVENTS = count(1)


def gm(sim):
    place = {"channel": sim.adult.id, "server": sim.guild.id}
    return Caller(sim.gm.id, "Gale", event=next(EVENTS), adult=True, manager=True, **place)


async def winners(request):
    """How many of eight at once succeed. The others have to be refused."""
    results = await asyncio.gather(*map(request, range(1, 9)), return_exceptions=True)
    failures = [each for each in results if isinstance(each, Exception)]
    assert all(isinstance(each, Refusal) for each in failures), failures
    return len(results) - len(failures)


@pytest.mark.races
async def test_characters_however_they_are_made(sim, monkeypatch):
    monkeypatch.setattr(ledger, "MAX_CHARACTERS", 3)
    characters, preset = sim.bot[Characters], shipped().find("ravenous")
    await new_ziavra(sim, sim.alice)

    async def make(number):
        if number % 2:
            await sheets.create(characters, gm(sim), preset, [f"Vex {number}"])
        else:
            await sim.db.commit(
                *await personas.writes_to_remember(characters, gm(sim), personas.Persona(f"Vex {number}"))
            )

    assert await winners(make) == len(await store.of_member(sim.db, sim.guild.id, sim.gm.id)) == 3


@pytest.mark.races
async def test_waiting_changes(sim):
    await new_ziavra(sim, sim.alice)
    [vex] = await sim.bot[Characters].all_of(sim.guild.id, sim.alice.id)
    award = SheetChange(AWARD, ("1", ""))
    assert await winners(lambda _: requests.ask(sim.bot[Characters], gm(sim), vex, award, ())) == 5
    assert len(await store.requests_for(sim.db, vex.id)) == 5


@pytest.mark.races
async def test_npcs(sim, monkeypatch):
    monkeypatch.setattr(bestiary, "MAX_NPCS", 3)
    characters = sim.bot[Characters]
    assert await winners(lambda n: bestiary.save(characters, gm(sim), f"Rat {n}", "", "ziavra")) == 3
    assert len(await bestiary.lookup(sim.db, sim.guild.id, "ziavra")) == 3


@pytest.mark.races
async def test_the_size_of_a_bestiary(sim, monkeypatch):
    characters = sim.bot[Characters]
    rat = await bestiary.save(characters, gm(sim), "Rat 0", "", "ziavra")
    monkeypatch.setattr(bestiary, "MAX_FILE_BYTES", len(bestiary.write_file([rat] * 3)))
    assert await winners(lambda n: bestiary.save(characters, gm(sim), f"Rat {n}", "", "ziavra")) == 2


@pytest.mark.races
async def test_npcs_renamed_alike_do_not_replace_each_other(sim):
    characters = sim.bot[Characters]
    await winners(lambda n: bestiary.save(characters, gm(sim), f"Rat {n}", "", "ziavra"))
    assert await winners(lambda n: bestiary.edit(characters, gm(sim), "ziavra", f"Rat {n}", "King", "")) == 1
    assert len(await bestiary.lookup(sim.db, sim.guild.id, "ziavra")) == 8


@pytest.mark.races
async def test_inventions(sim, monkeypatch):
    monkeypatch.setattr(inventions, "MAX_INVENTIONS", 3)
    await new_fighter(sim, sim.alice)
    [mara] = await sim.bot[Characters].all_of(sim.guild.id, sim.alice.id)
    offer = next(each for each in mara.offers("grant") if each.label == "Make up a trait")

    async def invent(number):
        typed = [f"Knack {number}", "+1 Evasion", *[""] * (len(offer.blanks) - 2)]
        _, writes = await inventions.with_inventions(
            sim.db, mara, SheetChange(offer.action, offer.arguments(typed))
        )
        await sim.db.commit(*writes)

    assert await winners(invent) == 3


@pytest.mark.races
async def test_blocks(sim, monkeypatch):
    monkeypatch.setattr(settings, "MAX_BLOCKS", 3)
    assert await winners(lambda n: sim.bot[settings.Settings].block(gm(sim), n)) == 3
    assert len(await members.blocked_by(sim.db, sim.gm.id)) == 3


@pytest.mark.races
async def test_a_change_to_a_character_who_was_just_deleted_is_refused(sim):
    await new_ziavra(sim, sim.alice)
    characters, award = sim.bot[Characters], SheetChange(AWARD, ("1", ""))
    [vex] = await characters.all_of(sim.guild.id, sim.alice.id)
    update = await characters.ledger.prepare(vex, award)
    await characters.ledger.delete(vex)
    with pytest.raises(Refusal, match="Something else changed Vex first"):
        await characters.ledger.save(sim.gm.id, next(EVENTS), [update])
    with pytest.raises(Refusal, match="Something else changed Vex first"):
        await requests.ask(characters, gm(sim), vex, award, ())
