"""A Stop holds against whatever crosses it, and when the database fails."""

import sqlite3
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from tests.support.loopback import TUSSLE_BOT, FakeDiscord
from tests.support.loopback.duel import Duel
from tests.support.loopback.world import snowflake
from tussle.kit.storage.engines import backend_at

pytestmark = pytest.mark.asyncio(loop_scope="module")


class Table(Duel):
    """The first player stops."""

    def __init__(self, shared, channel=None):
        super().__init__(shared.fake, channel or next(shared.rooms))
        self.shared, self.third = shared, f"third-{self.channel}"

    def stored(self):
        """The status of each of the first player's matches, oldest first."""
        query = """SELECT CASE WHEN progress ->> 'closed' THEN 'closed' ELSE status END FROM matches
            JOIN participants ON match_id = id WHERE member = ? ORDER BY id"""
        with closing(sqlite3.connect(self.shared.path)) as db:
            return [status for (status,) in db.execute(query, [self.fake.world.people[self.first]["id"]])]

    async def until_stored(self, *statuses):
        await self.shared.bot.until(lambda: self.stored() == list(statuses))

    async def command(self, who, name, **options):
        return await self.fake.answer(await self.fake.slash(who, self.channel, name, **options))

    async def tap(self, who, card, label):
        return await self.fake.answer(await self.fake.press(who, card, label))

    async def told(self, words, channel=None):
        while words not in (reply := await self.fake.next_reply(channel or self.channel)).text:
            pass
        return reply

    async def heard(self):
        """Returns once the bot has taken up all that was sent before. It writes nothing."""
        await self.fake.answer(await self.fake.slash(f"passer-by-{snowflake()}", "general", "help"))

    async def stop(self, way):
        if way == "!stop":
            await self.fake.say(self.first, self.channel, way)
        elif way.startswith("/"):
            await self.fake.slash(self.first, self.channel, way[1:])
        else:
            await self.fake.press(self.first, self.card, way)

    async def concede(self):
        """Up to the last press."""
        await self.begin()
        return await self.tap(self.second, await self.tap(self.second, self.card, "More"), "Concede")

    async def finish(self):
        return await self.tap(self.second, await self.concede(), "Yes, concede")

    async def invite(self, *players):
        """To a scene that the second player runs."""
        named = dict(zip(("player1", "player2"), players, strict=False))
        return await self.command(self.second, "gm start", game="ziavra", npcs="Guard", **named)

    async def accept(self, who, invitation):
        """Up to the choice of a character."""
        self.fake.take_replies(self.channel)
        await self.fake.press(who, invitation, "Accept")
        chooser = await self.told("Choose your character")
        return chooser, next(iter(chooser.buttons))

    async def seat(self, who, invitation):
        await self.tap(who, *await self.accept(who, invitation))

    async def scene(self, *others):
        """Returns the GM's question before ending it."""
        invitation = await self.invite(self.first, *others)
        for who in (self.first, *others):
            await self.seat(who, invitation)
        return await self.command(self.second, "gm end")

    async def edit(self, message, text):
        message |= {"content": text, "edited_timestamp": datetime.now(UTC).isoformat()}
        await self.fake.gateway.dispatch("MESSAGE_UPDATE", message)

    def post(self, author, text):
        return self.fake.world.new_message(self.fake.world.channels[self.channel]["id"], author, text)


# Each leads up to the press with which the second player, or whoever it names, changes the match's
# status, place or players.
async def accept(table):
    table.card = await table.challenge()
    return table.card, "Accept"


async def begin_without_the_rest(table):
    await table.seat(table.first, await table.invite(table.first, table.third))
    return await table.command(table.second, "status"), "Begin without the rest"


async def move(table):
    await table.begin()
    return await table.command(table.first, "move", channel=next(table.shared.rooms)), "Agree"


async def go_on(table):
    await table.begin()
    await table.stop("/stop")
    return await table.tap(table.first, await table.told("Stopped"), "Go on"), "Go on"


async def result(table):
    return await table.concede(), "Yes, concede"


async def undo_the_result(table):
    more = await table.tap(table.first, await table.finish(), "More")
    return await table.tap(table.first, more, "Undo"), "Agree"


async def rematch(table):
    return await table.finish(), "Rematch"


async def move_to_a_new_thread(table):
    await table.begin()
    more = await table.tap(table.first, table.card, "More")
    return await table.tap(table.first, more, "Move to a thread"), "Agree"


async def continue_a_conquest(table):
    terms = {"game": "ravenous-conquest", "options": "rounds_to_win=1", "opponent": table.second}
    await table.fake.press(table.second, await table.command(table.first, "challenge", **terms), "Accept")
    await table.next_card()
    await table.play_out()
    return await table.tap(table.first, table.card, "Continue as standard Ravenous"), "Agree"


async def continue_a_conquest_in_a_thread(table):
    proposal = await continue_a_conquest(table)
    await Duel(table.fake, table.channel, pair=table.third).begin()
    return proposal


async def end_as_gm(table):
    return await table.scene(), "End scene"


async def put_aside(table):
    return await table.scene(), "Put aside"


async def take_up(table):
    await table.tap(table.second, *await put_aside(table))
    return await table.told("scene is put aside"), "Take up"


async def go_on_after_taking_up(table):
    await table.tap(table.second, await table.scene(table.third), "Put aside")
    taken_up = await table.tap(table.second, await table.told("scene is put aside"), "Take up")
    return await table.tap(table.first, taken_up, "Go on"), "Go on", table.third


async def seat_a_newcomer(table):
    await table.scene()
    invitation = await table.command(table.second, "gm add", player=table.third)
    return *await table.accept(table.third, invitation), table.third


async def go_on_without(table):
    await table.scene(table.third)
    await table.stop("/stop")
    ready = await table.tap(table.first, await table.told("Stopped"), "Go on")
    label = f"Go on without {table.third}"
    ready = await table.tap(table.second, ready, "Go on")
    await table.tap(table.first, ready, label)
    return ready, label


CHANGES = [accept, begin_without_the_rest, move, go_on, result, undo_the_result, rematch]
CROSSINGS = [(change, way) for change in CHANGES for way in ("/stop", "/leave")]
CROSSINGS += [(accept, "!stop"), (move, "!stop"), (accept, "Decline"), (move, "Stop")]
RARER = [move_to_a_new_thread, continue_a_conquest, continue_a_conquest_in_a_thread, end_as_gm]
RARER += [put_aside, take_up, go_on_after_taking_up, seat_a_newcomer, go_on_without]
CROSSINGS += [(change, "/stop") for change in RARER]
HELD = {"paused", "withdrawn", "ended", "closed", "aside"}


@contextmanager
def commits_held_up(shared):
    with closing(sqlite3.connect(shared.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(shared):
    if sys.platform != "linux":
        pytest.skip("it limits another process's files")
    import resource

    pid = shared.bot.process.pid
    roomy = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, roomy[1]))
    try:
        yield
    finally:
        if shared.bot.running:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, roomy)


@pytest.fixture
def table(shared):
    yield Table(shared)
    assert "Failed to handle" not in shared.bot.log


@pytest.mark.parametrize("stop_first", [False, True], ids=["after", "before"])
@pytest.mark.parametrize(("change", "way"), CROSSINGS)
async def test_a_stop_holds_against_a_change_that_crosses_it(shared, table, change, way, stop_first):
    card, label, *other = await change(table)
    with commits_held_up(shared):
        if stop_first:
            await table.stop(way)
            await table.heard()
        press = await table.fake.press(other[0] if other else table.second, card, label)
        await table.heard()
        if not stop_first:
            await table.stop(way)
            await table.heard()
    await table.fake.answer(press)
    # Whoever withdraws from a scene's invitation leaves it on offer to the rest.
    held = HELD | {"invited"} if change is begin_without_the_rest else HELD
    await shared.bot.until(lambda: set(table.stored()) <= held)


@pytest.mark.parametrize("change", [move, move_to_a_new_thread, continue_a_conquest_in_a_thread])
async def test_a_stop_finds_a_match_that_has_just_moved_away(table, change):
    await table.tap(table.second, *await change(table))
    await table.stop("!stop")
    await table.told("Stopped in")
    assert table.stored() == ["paused"]


@pytest.mark.parametrize("way", ["Stop", "/stop", "!stop", "/leave"])
async def test_with_a_full_disk_the_match_pauses_and_that_is_stored_later(shared, table, way):
    await table.begin()
    with full_disk(shared):
        await table.stop(way)
        card = await table.told("Stopped")
        assert ("as soon as it can be" in card.text, card.private, card.caused_by) == (True, False, None)
        assert "Stopped" in (await table.command(table.second, "status")).text
        assert table.stored() == ["playing"]
    if way == "Stop":
        await table.until_stored("paused")
    assert "Stopped" in (await table.tap(table.second, table.card, "Roll")).text
    await table.tap(table.second, await table.tap(table.first, card, "Go on"), "Go on")
    assert table.stored() == ["playing"]


async def test_with_a_full_disk_a_stop_outlasts_a_kill(sqlite_url):
    async with FakeDiscord(forked=True) as fake:
        async with fake.run(TUSSLE_BOT, DATABASE_URL=sqlite_url) as bot:
            setting = SimpleNamespace(fake=fake, bot=bot, path=backend_at(sqlite_url).path)
            table = await Table(setting, "adult").begin()
            with full_disk(setting):
                await table.stop("/stop")
                await table.told("Stopped")
                await bot.kill()
        assert table.stored() == ["playing"]
        async with fake.run(TUSSLE_BOT, DATABASE_URL=sqlite_url) as setting.bot:
            await table.until_stored("paused")


async def test_with_a_full_disk_an_invitation_is_withdrawn(shared, table):
    invitation = await table.challenge()
    with full_disk(shared):
        assert "withdrawn" in (await table.command(table.first, "stop")).text
    assert "no longer open" in (await table.tap(table.second, invitation, "Accept")).text
    await table.until_stored("withdrawn")


async def test_a_stop_in_the_parent_says_nothing_there_of_a_private_thread(shared):
    fake, parent, table = shared.fake, next(shared.rooms), Table(shared, "den")
    fake.world.add_private_thread("den", parent)
    await fake.say(table.first, "den", fake.mention("bot"))
    await table.begin()
    await fake.say(table.first, parent, "!stop")
    await table.told("Stopped")
    await fake.say(table.first, parent, "!stop")  # now that it is stopped already
    await table.heard()
    await fake.say(table.first, parent, "!1d1+41")
    assert "1d1" in (await fake.next_reply(parent)).text
    assert table.stored() == ["paused"]


async def test_pinning_a_post_that_was_edited_before_they_last_played_stops_nothing(table):
    fake = table.fake
    old = table.post(fake.world.people[table.first], "House rule: say !stop at any time.")
    old["edited_timestamp"] = "2024-01-01T00:00:00+00:00"
    await table.begin()
    newer = old | {"id": snowflake(), "edited_timestamp": datetime.now(UTC).isoformat()}
    await table.heard()
    await table.roll()
    for post in (old, newer):
        await fake.gateway.dispatch("MESSAGE_UPDATE", post | {"pinned": True})
    await table.heard()
    await table.roll()
    assert table.stored() == ["playing"]


async def test_a_stop_that_is_edited_into_a_proxys_copy_counts_for_a_players_name(table):
    async def copy(name, text):
        author = {"id": snowflake(), "username": name, "discriminator": "0000", "avatar": None, "bot": True}
        message = table.post(author, text) | {"webhook_id": author["id"]}
        del message["member"]
        await table.fake.gateway.dispatch("MESSAGE_CREATE", message)
        return message

    await table.begin()
    await table.edit(await copy("A bystander", "Hello."), "Hello. !stop")
    await table.edit(await copy(table.first, "A tpyo. !stop"), "A typo. !stop")
    await table.heard()
    await table.roll()
    assert table.stored() == ["playing"]
    await table.edit(await copy(f"{table.first.upper()} | a tag", "She waits."), "She waits. !stop")
    await table.told("Stopped")
    assert table.stored() == ["paused"]
