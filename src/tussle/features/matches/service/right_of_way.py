"""Puts each Stop in one order with the changes that it could cross, and keeps those that are not stored.

A Stop waits for the changes that are under way, and later ones wait until it is stored. So while it looks
for a member's matches, none of them begins, ends or moves.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import perf_counter_ns

from cachetools import LRUCache

from tussle.errors import Refusal
from tussle.kit.caller import Caller


@dataclass(eq=False, slots=True)
class _Ticket:
    """The place in line of one Stop or one change."""

    channel: int
    members: Collection[int]
    over: asyncio.Event = field(default_factory=asyncio.Event)

    def crosses(self, other: "_Ticket") -> bool:
        return self.channel == other.channel or any(member in other.members for member in self.members)


class RightOfWay:
    def __init__(self) -> None:
        self._stops: set[_Ticket] = set()
        self._changes: set[_Ticket] = set()
        self._began: LRUCache[tuple[int, int], int] = LRUCache(10_000)
        self._ended: LRUCache[tuple[int, int], int] = LRUCache(10_000)
        """The times of the last Stop, by channel and member."""
        self._unstored: dict[Hashable, Callable[[], Awaitable[None]]] = {}
        self._storing: asyncio.Task[None] | None = None

    @property
    def has_unstored(self) -> bool:
        return bool(self._unstored)

    @asynccontextmanager
    async def stop(self, caller: Caller) -> AsyncIterator[None]:
        self._began[caller.channel, caller.id] = caller.arrival
        async with _queued(_Ticket(caller.channel, [caller.id]), among=self._stops, after=self._changes):
            yield
        self._ended[caller.channel, caller.id] = perf_counter_ns()

    @asynccontextmanager
    async def change(self, channel: int, members: Collection[int]) -> AsyncIterator[None]:
        async with _queued(_Ticket(channel, members), among=self._changes, after=self._stops):
            await self.catch_up()
            yield

    def require_no_stop_since(self, caller: Caller, invited: Collection[int]) -> None:
        """Refuse what their own Stop has overtaken, and an invitation that crossed an invitee's Stop."""
        times = [self._ended.get((caller.channel, member), 0) for member in invited]
        if max([self._began.get((caller.channel, caller.id), 0), *times]) > caller.arrival:
            raise Refusal("A Stop came in the meantime, so that was not done.")

    def keep(self, key: Hashable, store: Callable[[], Awaitable[None]]) -> None:
        """Keeps a Stop that could not be stored. No match changes until it has been."""
        self._unstored[key] = store

    async def catch_up(self) -> None:
        """Store the Stops that are kept, or refuse. All who ask meanwhile share one try."""
        while self._unstored:
            if self._storing is None or self._storing.done():
                self._storing = asyncio.create_task(self._store_oldest())
            await asyncio.shield(self._storing)

    async def _store_oldest(self) -> None:
        key, store = next(iter(self._unstored.items()))
        await store()
        del self._unstored[key]


@asynccontextmanager
async def _queued(ticket: _Ticket, *, among: set[_Ticket], after: set[_Ticket]) -> AsyncIterator[None]:
    """Waits only for earlier tickets, so no two ever wait for each other."""
    among.add(ticket)
    try:
        for earlier in [each for each in after if each.crosses(ticket)]:
            await earlier.over.wait()
        yield
    finally:
        among.remove(ticket)
        ticket.over.set()
