"""Runs SQLAlchemy's plain, blocking calls without holding up the event loop."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Connection, Engine

from tussle.kit.storage.writes import Transaction

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

Result = TypeVar("Result")


class ThreadedConnections:
    """For a driver that blocks, with a thread for each connection.

    Waking a thread costs more than most statements, and aiosqlite would do that five times for each.
    """

    def __init__(self, engine: Engine, count: int) -> None:
        self.engine = engine
        self._count = count
        self._threads = ThreadPoolExecutor(count)

    async def run(self, work: Callable[[Connection], Result]) -> Result:
        """Does the work in a transaction of its own."""

        def transact() -> Result:
            with self.engine.begin() as connection:
                return work(connection)

        return await self._call(transact)

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[Transaction]:
        """Needs a single connection, whose thread finishes a cancelled call before it rolls back."""
        assert self._count == 1
        opened = ExitStack()

        def connect() -> Connection:
            connection = opened.enter_context(self.engine.connect())
            opened.callback(connection.rollback)  # After a failed commit, closing alone would keep the lock.
            connection.begin()
            return connection

        try:
            connection = await self._call(connect)
            yield Transaction(lambda work: self._call(work, connection))
            await self._call(connection.commit)
        finally:
            await asyncio.shield(self._call(opened.close))

    async def dispose(self) -> None:
        """Ends its connections and threads. A late caller gets new ones, as with SQLAlchemy's own pools."""
        await self._call(self.engine.dispose)
        self._threads.shutdown(wait=False)
        self._threads = ThreadPoolExecutor(self._count)

    def _call(self, function: Callable[..., Result], *args: Any) -> asyncio.Future[Result]:
        return asyncio.get_running_loop().run_in_executor(self._threads, function, *args)


class AsyncConnections:
    """The same for a driver that waits on the event loop."""

    def __init__(self, engine: "AsyncEngine") -> None:
        self.engine = engine.sync_engine
        self._async_engine = engine

    async def run(self, work: Callable[[Connection], Result]) -> Result:
        async with self.begin() as transaction:
            return await transaction.run(work)

    @asynccontextmanager
    async def begin(self) -> AsyncIterator[Transaction]:
        async with self._async_engine.begin() as connection:
            yield Transaction(connection.run_sync)

    async def dispose(self) -> None:
        await self._async_engine.dispose()


Connections = ThreadedConnections | AsyncConnections
