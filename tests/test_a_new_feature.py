"""A new feature is one folder, and one line that registers it. Export and erase then cover its data."""

import json
import sys

import pytest

from tests.support.discord import Sim, simulated
from tussle.bot import client
from tussle.kit.storage import ownership
from tussle.kit.storage.schema import metadata

FEATURE = "tests.support.toy_feature"


@pytest.fixture
async def sim(database_url, monkeypatch):
    monkeypatch.setattr(client, "FEATURES", [*client.FEATURES, FEATURE])
    try:
        async with simulated(database_url) as env:
            async with env.bot.db.transaction() as transaction:  # In place of its migration.
                await transaction.run(metadata.tables["wishes"].create)
            yield Sim(env)
    finally:
        metadata.remove(metadata.tables["wishes"])
        for module in [name for name in sys.modules if name.startswith(FEATURE)]:
            del sys.modules[module]


async def test_its_command_and_button_work_and_its_data_is_exported_and_erased(sim):
    assert (await sim.slash(sim.alice, "wish", text="A pony")).text == "Alice has made a wish."
    await sim.slash(sim.bob, "wish", sim.general, text="Rain")
    assert (await sim.press(sim.carol, "Peek")).text == "A pony"

    await sim.slash(sim.alice, "settings")
    files = await (await sim.press(sim.alice, "Export my data")).files()
    assert json.loads(files["my-data.json"])["wishes"] == [{"server": str(sim.guild.id), "wish": "A pony"}]

    await sim.slash(sim.alice, "settings")
    await sim.press(sim.alice, "Erase my data")
    await sim.press(sim.alice, "Erase it all")
    assert (await sim.press(sim.carol, "Peek")).text == "That wish is gone."
    assert (await sim.press(sim.carol, "Peek", channel=sim.general)).text == "Rain"

    await sim.db.commit(*ownership.erase_server(sim.guild.id))
    assert (await sim.press(sim.carol, "Peek", channel=sim.general)).text == "That wish is gone."
