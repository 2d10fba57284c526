"""Finds out whether a database is fit for the bot, without changing it."""

import os
from pathlib import Path

from sqlalchemy import Connection, text

from tussle.errors import Refusal
from tussle.kit.storage.engines import Backend, SQLite
from tussle.kit.storage.failures import maintenance
from tussle.kit.storage.migrate import newest_revision, require_writable, revision_of, upgrade


async def examine(backend: Backend) -> str:
    """Returns a sentence on its state, or raises a refusal that says what to fix."""
    if isinstance(backend, SQLite) and _is_yet_to_be_created(backend.path):
        return f"{backend} will be created when the bot starts."
    async with maintenance(backend, backend.snapshot) as transaction:
        revision = await transaction.run(revision_of, backend)
        if isinstance(backend, SQLite) and await transaction.one(text("PRAGMA quick_check(1)")) != ("ok",):
            raise Refusal(f"{backend} is damaged. Go back with: tussle backup --restore FILE")
    # Rehearse the start, and take it back.
    async with maintenance(backend, backend.migrator) as transaction:
        await backend.exclude_others(transaction)
        await transaction.run(upgrade, "head")
        await transaction.run(require_writable)
        await transaction.run(Connection.rollback)
    if revision == newest_revision():
        return f"{backend} is up to date and can be written."
    return f"{backend} will be {'upgraded' if revision else 'set up'} when the bot starts."


def _is_yet_to_be_created(path: Path) -> bool:
    """Refuses a path at which no database could be created."""
    advice = "Point DATABASE_URL at a file that this user may write."
    try:
        nearest = next(each for each in (path, *path.parents) if each.exists())
    except OSError as error:
        raise Refusal(f"Cannot reach {path}: {error.strerror}. {advice}") from error
    if nearest != path and not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise Refusal(f"Cannot create {path}. {advice}")
    return nearest != path
