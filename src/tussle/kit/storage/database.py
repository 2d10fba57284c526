"""The one way in and out of the database."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple, Self

from sqlalchemy import Column, Connection, Executable, Row, Select

from tussle.kit.storage.engines import Backend, SQLite, backend_at
from tussle.kit.storage.events import record_event
from tussle.kit.storage.failures import Conflict, StorageFailure, told_to_players
from tussle.kit.storage.migrate import delete_old_copies, migrate
from tussle.kit.storage.pending import Pending
from tussle.kit.storage.rebuilding import rebuild_after_erasure, rebuild_at_start, rebuild_giving_way
from tussle.kit.storage.sqlite_files import empty_log
from tussle.kit.storage.writes import Params, Transaction, Write

__all__ = ["Conflict", "Database", "StorageFailure", "Write"]


_SECONDS_TO_GATHER = 0.005
"""Under load, fewer and larger transactions leave more time for replies. A lone write never waits."""
_SECONDS_BETWEEN_SCRUBS = 0.5
_SECONDS_OF_QUIET = 60


class _Commit(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]

    def settle(self, error: Exception | None = None) -> None:
        if self.done.cancelled():
            return
        if error:
            self.done.set_exception(error)
        else:
            self.done.set_result(None)


class Database:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._reader = backend.reader()
        self._writer = backend.writer()
        self._writing = asyncio.Lock()
        self._queue: list[_Commit] = []
        self._flusher: asyncio.Task[None] | None = None
        self._last_wanted = time.monotonic()
        """When someone last asked to write."""
        self._scrub_is_owed = asyncio.Event()
        self._scrubber = asyncio.create_task(self._keep_scrubbing())

    @classmethod
    async def open(cls, url: str) -> Self:
        """Opens the database, after creating or upgrading it."""
        backend = backend_at(url)
        await migrate(backend)
        if isinstance(backend, SQLite):
            await asyncio.to_thread(rebuild_at_start, backend.path)
        return cls(backend)

    async def close(self) -> None:
        """Finishes the writes that are under way."""
        self._last_wanted = time.monotonic()
        self._scrubber.cancel()
        with suppress(StorageFailure):
            await self.catch_up()
        if self._flusher:
            await self._flusher
        async with self._writing:
            await self._reader.dispose()
            await self._writer.dispose()

    async def all(self, statement: Executable, params: Params | None = None) -> Sequence[Row[Any]]:
        with told_to_players():
            return await self._reader.run(lambda connection: connection.execute(statement, params).all())

    async def one(self, statement: Executable, params: Params | None = None) -> Row[Any] | None:
        rows = await self.all(statement, params)
        return rows[0] if rows else None

    async def in_pages(
        self, query: Select[*tuple[Any, ...]], by: Column[Any], size: int = 200
    ) -> list[Row[Any]]:
        """Reads many rows, ordered by a column that is unique among them. Other tasks run between pages."""
        pages = query.order_by(by).limit(size)
        rows = [*(page := await self.all(pages))]
        while len(page) == size:
            rows += (page := await self.all(pages.where(by > getattr(page[-1], by.name))))
        return rows

    async def commit(self, *writes: Write) -> None:
        """Makes all of the writes, in order, or none. They are on disk when this returns.

        Waiting for the disk is the slow part, so all who call meanwhile share the next transaction.
        Cancelling a caller does not withdraw its writes.
        """
        self._last_wanted = time.monotonic()
        done = asyncio.get_running_loop().create_future()
        self._queue.append(_Commit(writes, done))
        if not self._flusher:
            self._flusher = asyncio.create_task(self._flush())
        await done

    def commit_later(self, write: Write) -> None:
        """Adds a write that a crash may lose to the next commit, so that it costs none of its own."""
        unawaited = asyncio.get_running_loop().create_future()
        unawaited.cancel()
        self._queue.append(_Commit([write], unawaited))

    async def catch_up(self) -> None:
        """Returns once what was left for later is written."""
        if self._queue or self._flusher:
            await self.commit()

    def pending(self, kind: str) -> Pending:
        return Pending(self._backend, kind)

    async def scrub(self) -> None:
        """Clears the copies of erased rows that SQLite leaves in its files."""
        if isinstance(self._backend, SQLite):
            async with self._writing:
                await asyncio.to_thread(rebuild_after_erasure, self._backend.path)
            await self._empty_log()

    async def rebuild_if_quiet(self) -> None:
        """Finishes the scrub of a large file, if nobody has written lately. Any write here calls it off."""
        quiet_since = self._last_wanted
        if isinstance(self._backend, SQLite) and time.monotonic() - quiet_since >= _SECONDS_OF_QUIET:
            await asyncio.to_thread(
                rebuild_giving_way, self._backend.path, lambda: self._last_wanted != quiet_since
            )

    async def tidy(self) -> None:
        """Removes old copies and old pages, which may hold what was erased before a restart."""
        await asyncio.to_thread(delete_old_copies, self._backend)
        await self._empty_log()

    @asynccontextmanager
    async def transaction(self, event: int | None = None) -> AsyncIterator[Transaction]:
        """Opens a transaction for writes that depend on what is read, one at a time over all processes.

        It holds up every commit: inside it, await nothing but the transaction.
        Given an event that an earlier one dealt with, it raises `Repeated`.
        """
        self._last_wanted = time.monotonic()
        async with self._writing, self._begin() as transaction:
            if event is not None:
                await record_event(transaction, event)
            yield transaction

    @asynccontextmanager
    async def _begin(self) -> AsyncIterator[Transaction]:
        with told_to_players():
            async with self._writer.begin() as transaction:
                await self._backend.exclude_others(transaction)
                yield transaction

    async def _empty_log(self) -> None:
        """Empties SQLite's log now or, if a long read such as a backup needs it, once that ends."""
        if isinstance(self._backend, SQLite):
            async with self._writing:
                if not await asyncio.to_thread(empty_log, self._backend.path):
                    self._scrub_is_owed.set()

    async def _keep_scrubbing(self) -> None:
        while await self._scrub_is_owed.wait():
            await asyncio.sleep(_SECONDS_BETWEEN_SCRUBS)
            self._scrub_is_owed.clear()
            await self._empty_log()

    async def _flush(self) -> None:
        try:
            while self._queue:
                async with self._writing:
                    commits, self._queue = self._queue, []
                    await self._settle(commits)
                if self._queue:
                    await asyncio.sleep(_SECONDS_TO_GATHER)
        finally:
            self._flusher = None

    async def _settle(self, commits: Sequence[_Commit]) -> None:
        try:
            await self._write(commits)
        except Exception as error:
            if len(commits) == 1 or isinstance(error, StorageFailure):
                for commit in commits:
                    commit.settle(error)
            else:
                # Someone's write was refused. Halving finds whose, and spares most a transaction each.
                half = len(commits) // 2
                await self._settle(commits[:half])
                await self._settle(commits[half:])
        else:
            for commit in commits:
                commit.settle()

    async def _write(self, commits: Sequence[_Commit]) -> None:
        """Callers with no checks and the same statements and keys, in the same order, execute as one."""
        alike: defaultdict[object, list[Sequence[Write]]] = defaultdict(list)
        checked: list[Write] = []
        for writes, _ in commits:
            if any(write.check for write in writes):
                checked += writes
            else:
                alike[tuple((id(write.statement), *write.params) for write in writes)].append(writes)

        def write_unchecked(connection: Connection) -> None:
            for callers in alike.values():
                for same in zip(*callers, strict=True):
                    connection.execute(same[0].statement, [write.params for write in same])

        if checked:
            async with self._begin() as transaction:
                await transaction.run(write_unchecked)
                await transaction.write(*checked)
        else:
            with told_to_players():
                await self._writer.run(write_unchecked)
