"""Makes pools of connections from a DATABASE_URL. All that differs between SQLite and PostgreSQL is here."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import URL, create_engine, event, func, select

from tussle.errors import Refusal
from tussle.kit.storage.connections import AsyncConnections, Connections, ThreadedConnections
from tussle.kit.storage.sqlite_files import create_privately
from tussle.kit.storage.writes import Transaction

PATIENCE = 5
"""Seconds to wait for a locked file or a silent server."""
_SECONDS_PER_STATEMENT = 60

_TUSSLE_LOCK = int.from_bytes(b"tussle")
_WRITER_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # or on macOS a commit stops in the drive's cache
    "secure_delete=ON",  # or what a member erased lingers in free pages
)
_OPTIONS: dict[str, Any] = {
    "max_overflow": 0,
    "hide_parameters": True,
    "json_serializer": lambda value: to_json(value).decode(),
    "json_deserializer": from_json,
}


@dataclass(frozen=True)
class SQLite:
    path: Path

    def __str__(self) -> str:
        return str(self.path)

    def reader(self) -> Connections:
        return self._pool("query_only=ON", connections=2)

    def writer(self, *, foreign_keys: bool = True) -> Connections:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        pool = self._pool(*_WRITER_PRAGMAS, f"foreign_keys={foreign_keys}", connections=1)
        # The driver would lock only at the first write, by when what was read may be stale.
        return _beginning_with("BEGIN IMMEDIATE", pool)

    def snapshot(self) -> Connections:
        return _beginning_with("BEGIN", self._pool("query_only=ON", connections=1))

    def migrator(self) -> Connections:
        # SQLite alters a table by dropping and rebuilding it, which must not cascade to its children.
        return self.writer(foreign_keys=False)

    async def exclude_others(self, transaction: Transaction) -> None:
        """Nothing to do: every write transaction here already has the file to itself."""

    def _pool(self, *pragmas: str, connections: int) -> Connections:
        url = URL.create("sqlite", database=str(self.path))
        arguments = {"timeout": PATIENCE, "isolation_level": None}
        engine = create_engine(url, pool_size=connections, connect_args=arguments, **_OPTIONS)
        event.listen(engine, "do_connect", lambda *_: create_privately(self.path))

        @event.listens_for(engine, "connect")
        def configure(connection: Any, _: object) -> None:
            for pragma in pragmas:
                try:
                    connection.cursor().execute(f"PRAGMA {pragma}")
                except sqlite3.OperationalError:
                    # Of two that switch a new file to WAL at once, one is refused without waiting.
                    connection.cursor().execute(f"PRAGMA {pragma}")

        return ThreadedConnections(engine, connections)


@dataclass(frozen=True)
class PostgreSQL:
    dsn: str = field(repr=False)

    def __str__(self) -> str:
        without_secrets = self.dsn.partition("://")[2].rpartition("@")[2].partition("?")[0]
        return f"postgres://{without_secrets}"

    def reader(self) -> Connections:
        return self._pool(connections=4, isolation_level="AUTOCOMMIT")

    def writer(self) -> Connections:
        return self._pool(connections=1)

    def snapshot(self) -> Connections:
        return self._pool(connections=1, isolation_level="REPEATABLE READ")

    def migrator(self) -> Connections:
        return self._pool(connections=1, timeout=None)

    async def exclude_others(self, transaction: Transaction) -> None:
        """Makes any other transaction that calls this, in any process, wait for the end of this one."""
        await transaction.execute(select(func.pg_advisory_xact_lock(_TUSSLE_LOCK)))

    def _pool(
        self, connections: int, timeout: int | None = _SECONDS_PER_STATEMENT, **options: Any
    ) -> Connections:
        from sqlalchemy.ext.asyncio import create_async_engine  # It is large, and SQLite needs none of it.

        # asyncpg reads the address itself, so that a provider's `?sslmode=require` works as given.
        arguments = {"dsn": self.dsn, "timeout": PATIENCE, "command_timeout": timeout}
        url = URL.create("postgresql+asyncpg")
        options |= {"pool_size": connections, "pool_pre_ping": True, "connect_args": arguments}
        return AsyncConnections(create_async_engine(url, **options, **_OPTIONS))


Backend = SQLite | PostgreSQL


def backend_at(url: str) -> Backend:
    scheme, _, rest = url.partition("://")
    match scheme.lower().partition("+")[0]:
        case "sqlite" if rest.startswith("/") and rest not in ("/", "/:memory:"):
            with suppress(RuntimeError):  # The path starts with ~name, and there is no such user.
                return SQLite(Path(rest[1:]).expanduser().absolute())
        case "postgres" | "postgresql":
            if not (find_spec("asyncpg") and find_spec("greenlet")):
                raise Refusal("PostgreSQL needs its driver. In Tussle's folder: pip install '.[postgres]'")
            return PostgreSQL(f"postgresql://{rest}")
    raise Refusal(
        "A database's address looks like sqlite:///path/to/tussle.sqlite3 or "
        "postgres://user:password@host/name. Check DATABASE_URL."
    )


def _beginning_with(statement: str, pool: Connections) -> Connections:
    event.listen(pool.engine, "begin", lambda connection: connection.exec_driver_sql(statement))
    return pool
