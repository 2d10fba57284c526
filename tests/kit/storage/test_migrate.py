import asyncio
import logging
import os
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from tests.support.database import all_tables, needs_postgres
from tussle.bundled import bundled
from tussle.errors import Refusal
from tussle.kit.storage import migrate
from tussle.kit.storage.database import Database, StorageFailure
from tussle.kit.storage.engines import backend_at


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


async def test_migrations_and_metadata_agree(db):
    def differences(connection):
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        return compare_metadata(context, all_tables())

    async with db.transaction() as transaction:
        assert await transaction.run(differences) == []


def test_no_table_numbers_its_own_rows():
    """`tussle copy` does not carry PostgreSQL's sequences along."""
    assert all(table.autoincrement_column is None for table in all_tables().sorted_tables)


async def test_a_newer_database_is_refused(db, database_url):
    async with db.transaction() as transaction:
        await transaction.execute(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(Refusal, match="newer Tussle"):
        await Database.open(database_url)


@pytest.mark.parametrize("folder", ["new/deeper", "100% sure?", "Zoë #1"])
async def test_any_folder_name_will_do(tmp_path, folder):
    path = tmp_path / folder / "tussle.sqlite3"
    await (await Database.open(f"sqlite:///{path}")).close()
    assert query(path, "PRAGMA journal_mode") == [("wal",)]


async def test_a_second_opener_finds_the_work_done(blank_url, caplog):
    caplog.set_level(logging.INFO, "tussle")
    await asyncio.gather(*(migrate.migrate(backend_at(blank_url)) for _ in range(4)))
    assert caplog.text.count("Created the database") == 1


@pytest.fixture
def next_version(tmp_path, monkeypatch):
    """Makes this version one migration newer."""

    def release(body):
        scripts = shutil.copytree(bundled("alembic"), tmp_path / "100%" / "alembic")
        header = f"from alembic import op\nrevision, down_revision = 'next', {migrate.newest_revision()!r}\n"
        (scripts / "versions" / "next.py").write_text(f"{header}def upgrade():\n    {body}\n")
        monkeypatch.setattr(migrate, "bundled", lambda _: scripts)

    return release


async def test_an_upgrade_is_backed_up_first_and_keeps_child_rows(sqlite_url, next_version, tmp_path):
    path = backend_at(sqlite_url).path
    query(
        path, "INSERT INTO matches (id, server, channel, status, terms, progress) VALUES (1, 1, 1, '', 0, 0)"
    )
    query(path, "INSERT INTO participants (match_id, member) VALUES (1, 7)")
    before = query(path, "SELECT * FROM alembic_version")
    next_version("with op.batch_alter_table('matches', recreate='always'): pass")

    await migrate.migrate(backend_at(sqlite_url))

    (backup,) = tmp_path.glob("tussle-before-upgrade-*")
    assert query(backup, "SELECT * FROM alembic_version") == before
    assert query(path, "SELECT * FROM alembic_version") == [("next",)]
    for file in (backup, path):
        assert query(file, "SELECT member FROM participants") == [(7,)]


@pytest.mark.parametrize("restarts", [False, True])
async def test_the_copy_from_before_an_upgrade_goes_after_thirty_days_and_no_other_does(
    sqlite_url, next_version, tmp_path, caplog, restarts
):
    caplog.set_level(logging.INFO, "tussle")
    next_version("pass")
    db = await Database.open(sqlite_url)
    assert "deleted after 30 days" in caplog.text
    (copy,) = tmp_path.glob("tussle-before-upgrade-*")
    names = "tussle-before-upgrade-2020-01-01-000000", "tussle-backup-2020-01-01-000000", f"other-{copy.stem}"
    others = [shutil.copy(copy, tmp_path / f"{name}.sqlite3") for name in names]
    for days, is_kept in ((29.9, True), (30.1, False)):
        for file in (copy, *others):
            os.utime(file, (time.time() - days * 86_400,) * 2)
        await (migrate.migrate(backend_at(sqlite_url)) if restarts else db.tidy())
        assert [file.exists() for file in (copy, *others)] == [is_kept, True, True, True]
    await db.close()


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
@pytest.mark.parametrize("hosts_mode", [None, 0o640])
async def test_a_new_database_is_its_owners_alone_and_an_old_one_keeps_its_mode(tmp_path, hosts_mode):
    path, umask = tmp_path / "new.db", os.umask(0)
    if hosts_mode:
        path.touch(hosts_mode)
    db = await Database.open(f"sqlite:///{path}")
    await db.all(text("SELECT * FROM matches"))
    modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    await db.close()
    os.umask(umask)
    assert modes == dict.fromkeys(["new.db", "new.db-wal", "new.db-shm"], hosts_mode or 0o600)


async def test_an_upgrade_that_fails_halfway_changes_nothing(db, database_url, next_version):
    next_version("op.drop_table('participants'); raise KeyError")
    with pytest.raises(KeyError):
        await Database.open(database_url)
    assert await db.all(text("SELECT * FROM participants")) == []


@pytest.mark.parametrize("url", ["tussle.db", "mysql://localhost/x", "sqlite://", "sqlite:///:memory:"])
async def test_an_unusable_address_is_explained(url):
    with pytest.raises(Refusal, match="Check DATABASE_URL"):
        await Database.open(url)


async def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Dear diary" * 50)
    with pytest.raises(Refusal, match="not a database"):
        await Database.open(f"sqlite:///{path}")
    assert path.read_text() == "Dear diary" * 50


async def test_a_database_that_can_only_be_read_is_refused_at_the_start(sqlite_url):
    with backend_at(sqlite_url).path.open("r+b") as file:
        # Permissions would not stop root. This byte is the format version that writing needs.
        file.seek(18)
        file.write(b"\3")
    with pytest.raises(Refusal, match="Let this user write") as refusal:
        await Database.open(sqlite_url)
    assert not isinstance(refusal.value, StorageFailure)


@needs_postgres
async def test_a_missing_postgres_database_is_for_the_host_to_fix(postgres_url):
    with pytest.raises(Refusal, match="does not exist") as refusal:
        await Database.open(f"{postgres_url}_missing")
    assert not isinstance(refusal.value, StorageFailure)


@needs_postgres
async def test_a_malformed_postgres_address_does_not_show_its_password():
    with pytest.raises(Refusal, match="malformed") as refusal:
        await Database.open("postgres://localhost:hunter2/x@127.0.0.1/tussle")
    assert "hunter2" not in str(refusal.value)
