"""Brings a database up to this version's schema."""

import logging
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, text

from tussle.bundled import bundled
from tussle.errors import Refusal
from tussle.kit.storage.engines import Backend, SQLite
from tussle.kit.storage.failures import maintenance
from tussle.kit.storage.sqlite_files import UPGRADE_COPY_DAYS, copy_before_upgrade, expired_upgrade_copies

log = logging.getLogger(__name__)


async def migrate(backend: Backend) -> None:
    """Upgrades wholly or not at all. Of processes that start together, one does it and the others wait."""
    async with maintenance(backend, backend.migrator) as transaction:
        await backend.exclude_others(transaction)
        await transaction.run(_bring_up_to_date, backend)
        await transaction.run(require_writable)
    delete_old_copies(backend)


def delete_old_copies(backend: Backend) -> None:
    """Deletes the expired copies from before upgrades. The host's own backups are left alone."""
    try:
        for copy in expired_upgrade_copies(backend.path) if isinstance(backend, SQLite) else ():
            copy.unlink()
            log.info("Deleted %s, which was %d days old", copy, UPGRADE_COPY_DAYS)
    except OSError as error:
        log.warning("Cannot delete an old copy of the database: %s", error)


def revision_of(connection: Connection, backend: Backend) -> str | None:
    """Returns None for a blank database, and refuses one that a newer version wrote."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in _scripts().walk_revisions()}:
        raise Refusal(
            f"The database {backend} was written by a newer Tussle, and has been left as it is. "
            "Upgrade Tussle, or restore a backup made by this version."
        )
    return revision


def newest_revision() -> str | None:
    return _scripts().get_current_head()


def upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("alembic")).replace("%", "%%"))
    command.upgrade(config, revision)


def require_writable(connection: Connection) -> None:
    """A read-only database opens, and even locks, without complaint."""
    connection.execute(text("UPDATE alembic_version SET version_num = version_num"))


def _bring_up_to_date(connection: Connection, backend: Backend) -> None:
    current = revision_of(connection, backend)
    if current == newest_revision():
        return
    if current and isinstance(backend, SQLite):
        log.info(
            "Backed up the database to %s. That copy will be deleted after %d days, since it keeps what "
            "members erase. To keep it longer, move or rename it.",
            copy_before_upgrade(backend.path),
            UPGRADE_COPY_DAYS,
        )
    upgrade(connection, "head")
    log.info("%s the database %s", "Upgraded" if current else "Created", backend)


def _scripts() -> ScriptDirectory:
    return _scripts_in(bundled("alembic"))


@cache
def _scripts_in(folder: Path) -> ScriptDirectory:
    return ScriptDirectory(folder)
