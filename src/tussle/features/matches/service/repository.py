"""The repository of matches: finding them, and making one change to each at a time.

A channel belongs to one process, so recent matches are kept in memory and a move costs one commit and no
read. The database still has the last word: a change to an outdated copy is refused by the journal's key.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from tussle.dice.sources import Source, SystemDice
from tussle.errors import Refusal
from tussle.features.matches.service import rows
from tussle.features.matches.service.memory import MatchMemory
from tussle.features.matches.service.right_of_way import RightOfWay
from tussle.features.matches.service.writes import members_named, takes_a_channel, writes_of
from tussle.features.matches.store import matches as store
from tussle.kit.caller import Caller, Repeated
from tussle.kit.storage.database import Conflict, Database, StorageFailure, Write
from tussle.match.edit import Edit, JournalEntry
from tussle.match.model import Match

Follower = Callable[[Database, Edit], Awaitable[list[Write]]]
"""Returns the writes that must commit with an edit. If it raises a refusal, the edit is not made."""


class ChannelTaken(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That channel already has a match. Finish or end it, or play in a thread or another channel."
        )


class Matches:
    def __init__(self, db: Database) -> None:
        self.db = db
        self.dice: Source = SystemDice()
        self.right_of_way = RightOfWay()
        self.memory = MatchMemory()
        self._followers: list[Follower] = []
        self._halted: dict[int, Edit] = {}
        """The edits of Stops that are not stored yet."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def add_to_each_commit(self, follower: Follower) -> None:
        """Lets a feature keep its own tables in step with every change to a match."""
        self._followers.append(follower)

    async def get(self, match_id: int) -> Match:
        if match_id in self._halted and self.right_of_way.has_unstored:
            return self._halted[match_id].match
        return await self._stored(match_id)

    def as_stored(self, match: Match) -> Match:
        """The match as the database has it, without a Stop that is still waiting to be stored."""
        halt = self._halted.get(match.id)
        return halt.before if halt and halt.match is match else match

    async def _stored(self, match_id: int) -> Match:
        if match := self.memory.by_id.get(match_id):
            return match
        # A change that finished during the read is newer than what was read.
        return self.memory.by_id.setdefault(match_id, await self.read(match_id))

    async def read(self, match_id: int) -> Match:
        """Reads the match from the database, and not from memory, since another process may serve it."""
        if row := await store.load(self.db, match_id):
            return await asyncio.to_thread(rows.read_match, row)  # A large game file is slow to read.
        raise Refusal("That match is no longer stored.")

    async def live(self, channel: int) -> Match | None:
        if channel not in self.memory.live_ids:
            self.memory.live_ids.setdefault(channel, await store.live_id(self.db, channel))
        match_id = self.memory.live_ids[channel]
        return await self.get(match_id) if match_id else None

    async def latest(self, channel: int) -> Match | None:
        """The channel's live match, or else the last one that was played there."""
        if match := await self.live(channel):
            return match
        if channel not in self.memory.last_ids:
            self.memory.last_ids[channel] = await store.latest_id(self.db, channel)
        match_id = self.memory.last_ids[channel]
        return await self.get(match_id) if match_id else None

    async def here(self, caller: Caller) -> Match:
        """The match that a command in this channel is about."""
        caller.adult_server()
        if match := await self.latest(caller.channel):
            return match
        raise Refusal("There is no match in this channel. Start one with /challenge.")

    async def live_of(self, server: int | None, member: int) -> list[Match]:
        """The live matches that the member plays in or runs."""
        ids = await store.live_ids_of_member(self.db, server, member) if server else []
        return [match for each in ids if (match := await self.get(each)).involves(member)]

    async def invitations(self, channel: int, member: int) -> list[Match]:
        """The member's matches in the channel that have not begun, oldest first."""
        return [await self.get(each) for each in sorted(await store.invitation_ids(self.db, channel, member))]

    async def live_or_invited(self, channel: int, member: int) -> Match | None:
        """The live match, or else their newest invitation. In most channels, that takes no read."""
        if match := await self.live(channel):
            return match
        may_have_some = self.memory.may_have_invitations
        if channel not in may_have_some:
            may_have_some.setdefault(channel, await store.has_invitations(self.db, channel))
        invitations = await self.invitations(channel, member) if may_have_some[channel] else []
        return invitations[-1] if invitations else None

    async def entry(self, match: Match, number: int) -> JournalEntry:
        """The journal entry of this number, which must hold a step."""
        return rows.read_entry(match.terms.rules, await store.entry(self.db, match.id, number))

    @asynccontextmanager
    async def editing(self, match: Match, caller: Caller | None, *, new: bool = False) -> AsyncIterator[Edit]:
        """An edit of the match as it is now. It is on disk when the block ends, or else not made at all."""
        match, asker = self.memory.by_id.get(match.id, match), {caller.id} if caller else set()
        async with (
            self.right_of_way.change(match.channel, members_named(match) | asker),
            self._lock(match.channel if new else match.id),
        ):
            if caller:
                self.right_of_way.require_no_stop_since(caller, members_named(match) if new else ())
            before = None if new else await self._stored(match.id)
            edit = Edit(before or match, caller.id if caller else None, self.dice)
            yield edit
            if edit.entries:
                await self._save([(before, edit)], caller.event if caller else None)

    @asynccontextmanager
    async def editing_as_shown(self, match: Match, caller: Caller) -> AsyncIterator[Edit]:
        """As `editing`, but it refuses if play has moved on from this copy's card."""
        async with self.editing(match, caller) as edit:
            edit.match.require_card(match.card)
            yield edit

    async def halt(
        self, match: Match, event: int | None, change: Callable[[Edit], None]
    ) -> tuple[Edit, StorageFailure | None]:
        """Makes a Stop's edit, which names nobody. If it cannot be stored, `get` shows it all the same.

        The caller must already have the right of way.
        """
        async with self._lock(match.id):
            try:
                match = await self._stored(match.id)
                change(edit := Edit(match, None, self.dice))
                if edit.entries:
                    await self._save([(match, edit)], event)
            except StorageFailure as failure:
                change(edit := Edit(match, None, self.dice))
                self._halted[match.id] = edit
                return edit, failure
            self._halted.pop(match.id, None)
        return edit, None

    @asynccontextmanager
    async def editing_all(self, match_ids: Iterable[int], *last: Write) -> AsyncIterator[list[Edit]]:
        """Edits of matches that any process may serve, in one commit with these writes."""
        await self.right_of_way.catch_up()
        async with AsyncExitStack() as locks:
            edits = []
            for match_id in sorted(match_ids):
                await locks.enter_async_context(self._lock(match_id))
                edits.append(Edit(await self.read(match_id), None, self.dice))
            yield edits
            await self._save([(edit.before, edit) for edit in edits if edit.entries], None, *last)

    @asynccontextmanager
    async def holding_still(self, match_id: int) -> AsyncIterator[Match]:
        """Reads the match from the database, and lets no edit change it until the block ends."""
        async with self._lock(match_id):
            yield await self.read(match_id)

    def note_post(self, match_id: int, entry: int, channel: int, message: int) -> None:
        post = {"match_id": match_id, "entry": entry, "channel": channel, "message": message}
        self.db.commit_later(Write(store.ADD_POST, post))

    async def _save(
        self, changes: Sequence[tuple[Match | None, Edit]], event: int | None, *others: Write
    ) -> None:
        """Commits the edits together. Each comes with its match as stored, or None for a new match."""
        arriving = [edit.match.channel for before, edit in changes if takes_a_channel(before, edit.match)]
        await self._require_free(arriving)
        writes = []
        for before, edit in changes:
            writes += [*writes_of(before, edit, event), *edit.writes]
            for writes_for in self._followers:
                writes += await writes_for(self.db, edit)
        try:
            await self.db.commit(*writes, *others)
        except BaseException as error:
            for before, edit in changes:
                self.memory.note_failed_commit(before, edit.match)
            if isinstance(error, Conflict):
                if event and await store.has_event(self.db, event):
                    raise Repeated from None
                await self._require_free(arriving)
            raise
        for before, edit in changes:
            self.memory.note_commit(before, edit.match)
            self._halted.pop(edit.match.id, None)

    def _lock(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def _require_free(self, channels: Iterable[int]) -> None:
        for channel in channels:
            if await self.live(channel):
                raise ChannelTaken
