"""These tests run the real `tussle` process against the loopback Discord."""

import itertools
import shutil
from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.process.journal import stored_dice
from tests.support.loopback import TUSSLE_BOT, FakeDiscord
from tests.support.loopback.duel import Duel


@pytest.fixture
async def fake():
    async with FakeDiscord(servers=2, rooms=2, forked=True) as fake:
        yield fake


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(sqlite_template, tmp_path_factory):
    """One bot for a whole module, since starting it is the slow part."""
    path = shutil.copy(sqlite_template, tmp_path_factory.mktemp("shared"))
    url, rooms = f"sqlite:///{path}", (f"room-{number}" for number in itertools.count())
    async with FakeDiscord(rooms=90, forked=True) as fake, fake.run(TUSSLE_BOT, DATABASE_URL=url) as bot:
        yield SimpleNamespace(fake=fake, bot=bot, path=path, url=url, rooms=rooms)


@pytest_asyncio.fixture(loop_scope="module")
async def duel(shared):
    """A match that has just begun, in a channel of its own. The bot must outlive the test."""
    logged = len(shared.bot.log)
    yield await Duel(shared.fake, next(shared.rooms)).begin()
    shared.fake.rest.faults.clear()
    assert shared.bot.running
    assert "Failed to handle" not in shared.bot.log[logged:]


@pytest.fixture
def dice(shared, duel):
    """Reads the dice that are stored for the duel."""
    match_id = duel.match_id
    return lambda: stored_dice(shared.url, match_id)
