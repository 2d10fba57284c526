"""The drivers' errors, in words that a player or a host can act on."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy import exc

from tussle.errors import Refusal
from tussle.kit.storage.connections import Connections
from tussle.kit.storage.engines import Backend, SQLite
from tussle.kit.storage.writes import Transaction

log = logging.getLogger(__name__)


# SQLite's names for errors, and the beginnings of PostgreSQL's codes.
_DUPLICATE = "SQLITE_CONSTRAINT_UNIQUE", "SQLITE_CONSTRAINT_PRIMARYKEY", "23505"
_ORPHAN = "SQLITE_CONSTRAINT_FOREIGNKEY", "23503"
_OUR_MISTAKE = "SQLITE_CONSTRAINT", "SQLITE_ERROR", "SQLITE_MISMATCH", "22", "23", "42"
_BUSY = "SQLITE_BUSY", "SQLITE_LOCKED", "40", "55P03"
_UNWRITABLE = "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "53100"
_DAMAGED = "SQLITE_CORRUPT", "SQLITE_NOTADB"
_MISADDRESSED = "SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_ERROR", "28", "3D", "42"


class Conflict(Refusal):
    """A unique key was taken or a row deleted, so none of the caller's writes were made."""


class StorageFailure(Refusal):
    """The database cannot be used just now. Each later call tries it afresh."""


@contextmanager
def told_to_players() -> Iterator[None]:
    """Turns the database's troubles into refusals. A faulty statement stays the error it is."""
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
        code, reason = _diagnosis(error)
        if code.startswith(_DUPLICATE):
            raise Conflict("That was already done, or something else came first.") from error
        if code.startswith(_ORPHAN):
            raise Conflict("That has just been deleted, so nothing was changed.") from error
        if code.startswith(_OUR_MISTAKE):
            raise
        log.warning("The database failed: %s", reason)
        raise StorageFailure(_excuse(code)) from error


def _excuse(code: str) -> str:
    if code.startswith(_BUSY):
        return "The bot's database is busy, so nothing was changed. Try again in a moment."
    if code.startswith(_UNWRITABLE):
        return "The bot cannot save, so nothing was changed. Its disk may be full: tell its host."
    # A commit may have gone through just as the connection broke, so this one promises nothing.
    return "The bot cannot reach its database. Try again in a moment; if this lasts, tell its host."


@asynccontextmanager
async def maintenance(backend: Backend, new_pool: Callable[[], Connections]) -> AsyncIterator[Transaction]:
    """Opens one transaction on a connection of its own, whose failure is explained to the host."""
    try:
        pool = new_pool()
        try:
            async with pool.begin() as transaction:
                yield transaction
        finally:
            await pool.dispose()
    except (exc.DBAPIError, OSError, ValueError) as error:
        raise _told_to_host(backend, error) from error


def _told_to_host(backend: Backend, error: Exception) -> Refusal:
    """Returns a `StorageFailure` where waiting may help, and a plain refusal where only the host can."""
    code, reason = _diagnosis(error)
    problem = f"Cannot use the database {backend}: {reason}."
    if not isinstance(backend, SQLite):
        if isinstance(error, ValueError):  # its text may quote the password
            return Refusal("The PostgreSQL address is malformed. Percent-encode @ : / ? # in its password.")
        if code.startswith(_MISADDRESSED):
            return Refusal(f"{problem} Check the user, password, name and options in DATABASE_URL.")
        return StorageFailure(f"{problem} Check that its server is running, and DATABASE_URL.")
    if code.startswith(_BUSY):
        return StorageFailure(f"{problem} Stop the bot, or whatever else has it open.")
    if code.startswith(_DAMAGED):
        return Refusal(f"{problem} Check DATABASE_URL, or go back with: tussle backup --restore FILE")
    if code.startswith(_MISADDRESSED) or isinstance(error, OSError):
        return Refusal(
            f"{problem} Let this user write that file, its folder and any -shm or -wal file beside it, "
            "or change DATABASE_URL."
        )
    return StorageFailure(f"{problem} Check that its disk has room.")


def _diagnosis(error: Exception) -> tuple[str, str]:
    """Returns the driver's code for the error, and its own words."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    return code, str(cause).strip().rstrip(".") or type(cause).__name__
