import pytest
from sqlalchemy import inspect

from tussle.errors import Refusal
from tussle.kit.storage.engines import SQLite, backend_at
from tussle.kit.storage.failures import maintenance
from tussle.kit.storage.health import examine
from tussle.kit.storage.migrate import revision_of, upgrade


async def test_a_database_in_use_is_sound(db, database_url):
    assert "up to date" in await examine(backend_at(database_url))


async def test_an_old_database_is_not_upgraded(blank_url):
    backend = backend_at(blank_url)
    async with maintenance(backend, backend.migrator) as transaction:
        await transaction.run(upgrade, "0001")
    assert "will be upgraded" in await examine(backend)
    async with maintenance(backend, backend.snapshot) as transaction:
        assert await transaction.run(revision_of, backend) == "0001"
        assert not await transaction.run(lambda sync: inspect(sync).has_table("rolls"))


async def test_a_missing_file_is_not_created(tmp_path):
    assert "will be created" in await examine(SQLite(tmp_path / "new" / "tussle.sqlite3"))
    assert not (tmp_path / "new").exists()


async def test_a_path_through_a_file_cannot_be_created(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="Cannot create"):
        await examine(SQLite(tmp_path / "file" / "tussle.sqlite3"))


async def test_damage_past_the_first_page_is_found(sqlite_url):
    backend = backend_at(sqlite_url)
    content = backend.path.read_bytes()
    backend.path.write_bytes(content[:-4096] + b"\xff" * 4096)
    with pytest.raises(Refusal, match="backup --restore"):
        await examine(backend)
