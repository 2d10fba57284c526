"""`tussle backup` and `tussle copy`, between every pair of engines."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Float,
    Integer,
    LargeBinary,
    MetaData,
    String,
    insert,
    select,
)

from tests.support.database import run_apart
from tussle.kit.storage.engines import backend_at
from tussle.kit.storage.failures import maintenance

SAMPLES = {
    BigInteger: 2**62,
    Integer: 7,
    Float: 0.5,
    Boolean: True,
    String: "Zoë 🎲",
    LargeBinary: b"\0\xff",
    JSON: {"a": [1]},
}


def with_tables(url, work):
    def reflect(connection):
        schema = MetaData()
        schema.reflect(connection)
        return work(connection, [table for table in schema.sorted_tables if table.name != "alembic_version"])

    async def run():
        backend = backend_at(url)
        async with maintenance(backend, backend.writer) as connection:
            return await connection.run(reflect)

    return run_apart(run())


def fill(connection, tables):
    """A row in every table, so that a new table or column type is covered the day it is added."""
    for table in tables:
        row = {
            column.name: next(value for kind, value in SAMPLES.items() if isinstance(column.type, kind))
            for column in table.columns
        }
        connection.execute(insert(table), row)


def contents(url):
    return with_tables(
        url, lambda connection, tables: {t.name: connection.execute(select(t)).all() for t in tables}
    )


@pytest.fixture
def filled(database_url, monkeypatch):
    """The contents of the host's database."""
    monkeypatch.setenv("DATABASE_URL", database_url)
    with_tables(database_url, fill)
    rows = contents(database_url)
    assert len(rows["matches"]) == 1
    return rows


def test_copy_carries_every_row(tussle, filled, blank_url):
    code, out, _ = tussle("copy", blank_url)
    assert code == 0
    assert "1 matches" in out
    assert contents(blank_url) == filled


def test_copy_never_mixes_with_other_data(tussle, filled, blank_url):
    tussle("copy", blank_url)
    code, _, err = tussle("copy", blank_url)
    assert (code, "already holds data" in err) == (2, True)
    assert contents(blank_url) == filled


def test_a_backup_restores_into_either_engine(tussle, filled, blank_url, monkeypatch):
    backup = tussle("backup")[1].strip()
    monkeypatch.setenv("DATABASE_URL", blank_url)
    assert tussle("backup", "--restore", backup)[0] == 0
    assert contents(blank_url) == filled


def test_backups_never_overwrite(tussle, filled, tmp_path):
    assert tussle("backup", tmp_path)[1] != tussle("backup", tmp_path)[1]
    Path("mine").write_text("precious")
    assert "already exists" in tussle("backup", "mine")[2]
    assert Path("mine").read_text() == "precious"


def test_restoring_keeps_the_damaged_file_that_it_replaces(tussle, sqlite_url, tmp_path):
    with_tables(sqlite_url, fill)
    rows = contents(sqlite_url)
    tussle("backup", "good")
    backend_at(sqlite_url).path.write_text("damaged" * 100)
    assert tussle("backup", "--restore", "good")[0] == 0
    assert contents(sqlite_url) == rows
    assert [path.read_text() for path in tmp_path.glob("*-replaced-*")] == ["damaged" * 100]


@pytest.mark.parametrize("content", [None, "", "Dear diary" * 50])
def test_only_a_backup_is_restored(tussle, sqlite_url, content):
    with_tables(sqlite_url, fill)
    rows = contents(sqlite_url)
    if content is not None:
        Path("wrong").write_text(content)
    code, _, err = tussle("backup", "--restore", "wrong")
    assert (code, "wrong" in err) == (2, True)
    assert contents(sqlite_url) == rows


def test_a_database_in_use_is_backed_up_but_not_replaced_or_moved(tussle, sqlite_url):
    with closing(sqlite3.connect(backend_at(sqlite_url).path)) as bot:
        bot.execute("SELECT * FROM matches")
        with_tables(sqlite_url, fill)  # stays in the journal while the file is open
        assert tussle("backup", "copy")[0] == 0
        assert "Stop the bot" in tussle("backup", "--restore", "copy")[2]
        assert "Stop the bot" in tussle("copy", "sqlite:///other")[2]
    assert contents("sqlite:///copy") == contents(sqlite_url)


def test_there_is_nothing_to_back_up_before_the_first_start(tussle, tmp_path):
    assert "There is no database" in tussle("backup")[2]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("folder", ["backups/", "deep/er/", "backups/."])
def test_a_folder_that_is_missing_is_made(tussle, sqlite_url, folder):
    assert [tussle("backup", folder)[0] for _ in range(2)] == [0, 0]
    assert len(list(Path(folder).glob("tussle-backup-*.sqlite3"))) == 2


def test_a_file_is_not_taken_for_a_folder(tussle, sqlite_url):
    Path("backups").write_text("precious")
    assert "is a file, not a folder" in tussle("backup", "backups/")[2]
    assert Path("backups").read_text() == "precious"
