import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import (
    JSON,
    Column,
    Integer,
    MetaData,
    Table,
    delete,
    event,
    func,
    insert,
    select,
    text,
    update,
)
from sqlalchemy.exc import IntegrityError

from tussle.kit.caller import Repeated
from tussle.kit.storage import engines
from tussle.kit.storage.database import Conflict, Database, StorageFailure, Write
from tussle.kit.storage.writes import has_room

notes = Table(
    "notes",
    MetaData(),
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("count", Integer, nullable=False, default=0),
    Column("body", JSON),
)
ADD = insert(notes)


def note(number, **columns):
    return Write(ADD, {"id": number, **columns})


async def stored(db):
    return [row.id for row in await db.all(select(notes).order_by(notes.c.id))]


async def add_table(db):
    async with db.transaction() as transaction:
        await transaction.run(notes.create)
    return db


@pytest.fixture
async def db(db):
    return await add_table(db)


async def test_json_comes_back_as_it_went_in(db):
    body = {"name": "Zoë 🎲 '; --", "faces": [1, 20], "id": 2**63 - 1, "none": None}
    await db.commit(note(1, body=body))
    assert (await db.one(select(notes))).body == body
    assert await db.one(select(notes).where(notes.c.id == 2)) is None


async def test_callers_share_one_transaction_and_one_execution(db):
    seen = []
    event.listen(db._writer.engine, "commit", lambda _: seen.append("COMMIT"))
    event.listen(db._writer.engine, "after_execute", lambda _, statement, *__: seen.append(statement))
    await asyncio.gather(*(db.commit(note(number)) for number in range(50)))
    assert [entry for entry in seen if entry is ADD or entry == "COMMIT"] == [ADD, "COMMIT"]
    assert await stored(db) == list(range(50))


async def test_callers_may_give_one_statement_different_columns(db):
    await asyncio.gather(db.commit(note(1)), db.commit(note(2, count=7)))
    assert await db.all(select(notes.c.id, notes.c.count).order_by(notes.c.id)) == [(1, 0), (2, 7)]


async def test_a_conflict_undoes_only_the_guilty_callers_writes(db):
    pairs = [(1, 2), (3, 4), (5, 1), (6, 7), (8, 9)]
    results = await asyncio.gather(*(db.commit(*map(note, pair)) for pair in pairs), return_exceptions=True)
    assert [isinstance(result, Conflict) for result in results] == [False, False, True, False, False]
    assert await stored(db) == [1, 2, 3, 4, 6, 7, 8, 9]


async def test_a_check_sees_the_callers_before_it_and_its_refusal_undoes_only_its_own(db):
    room = has_room(2, "No room.", notes, notes.c.count == 7)
    commits = [db.commit(note(10 + n), note(n, count=7).checked(room)) for n in (1, 2, 3)]
    results = await asyncio.gather(*commits, db.commit(note(4)), return_exceptions=True)
    assert [result and str(result) for result in results] == [None, None, "No room.", None]
    assert await stored(db) == [1, 2, 4, 11, 12]


async def test_an_event_gets_one_transaction(db):
    async def add(number):
        async with db.transaction(event=5) as transaction:
            await transaction.write(note(number))

    await add(1)
    with pytest.raises(Repeated):
        await add(2)
    assert await stored(db) == [1]


async def test_a_faulty_write_is_an_error_for_its_caller_alone(db):
    commits = db.commit(note(1)), db.commit(note(2, count=None))
    good, bad = await asyncio.gather(*commits, return_exceptions=True)
    assert good is None
    assert isinstance(bad, IntegrityError)
    assert await stored(db) == [1]


async def test_a_cancelled_caller_harms_nobody(db):
    first, second = (asyncio.create_task(db.commit(note(number))) for number in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    await second
    assert await stored(db) == [1, 2]


@pytest.mark.parametrize("turns", range(8))
async def test_a_transaction_that_is_cancelled_at_any_point_frees_the_database(db, turns):
    async def add():
        async with db.transaction() as transaction:
            await transaction.write(note(1), note(2))
            await asyncio.Event().wait()

    adding = asyncio.create_task(add())
    for _ in range(turns):
        await asyncio.sleep(turns / 50_000)
    for _ in range(2):
        adding.cancel()
        await asyncio.sleep(0)
    await db.commit(note(3))
    assert await stored(db) == [3]


async def test_nothing_runs_while_idle(db):
    before = asyncio.all_tasks()
    await db.commit(note(1))
    assert asyncio.all_tasks() <= before


async def test_a_transaction_that_raises_leaves_nothing(db):
    async def add_twice():
        async with db.transaction() as transaction:
            for _ in range(2):
                await transaction.execute(ADD, {"id": 1})

    with pytest.raises(Conflict):
        await add_twice()
    assert await stored(db) == []


async def test_racing_transactions_of_two_processes_lose_no_update(db, database_url):
    async def add_one(database):
        async with database.transaction() as transaction:
            ((count,),) = await transaction.all(select(notes.c.count))
            await transaction.execute(update(notes).values(count=count + 1))

    await db.commit(note(1))
    other = await Database.open(database_url)
    await asyncio.gather(*(add_one(database) for database in [db, other] * 20))
    await other.close()
    assert await db.one(select(notes.c.count)) == (40,)


async def test_closing_finishes_queued_writes(db):
    commit = asyncio.create_task(db.commit(note(1)))
    await asyncio.sleep(0)
    await db.close()
    assert commit.done()


async def test_what_is_deleted_leaves_no_trace_in_the_file(sqlite_url):
    db = await add_table(await Database.open(sqlite_url))
    await db.commit(note(1, body="forget me " * 5000))
    await db.commit(Write(delete(notes), {}))
    await db.close()
    assert b"forget me" not in engines.backend_at(sqlite_url).path.read_bytes()


@pytest.fixture
async def impatient(sqlite_url, monkeypatch):
    monkeypatch.setattr(engines, "PATIENCE", 0.05)
    db = await add_table(await Database.open(sqlite_url))
    yield db
    await db.close()


async def test_a_locked_file_is_refused_and_still_read(impatient, sqlite_url):
    with closing(sqlite3.connect(engines.backend_at(sqlite_url).path)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        with pytest.raises(StorageFailure, match="busy"):
            await impatient.commit(note(1))
        assert await stored(impatient) == []
    await impatient.commit(note(2))
    assert await stored(impatient) == [2]


async def test_a_full_disk_is_refused_until_there_is_room(impatient):
    async def allow_pages(count):
        async with impatient.transaction() as transaction:
            await transaction.one(text(f"PRAGMA max_page_count={count}"))

    big = note(1, body="x" * 100_000)
    await allow_pages(1)
    with pytest.raises(StorageFailure, match="disk may be full"):
        await impatient.commit(big)
    await allow_pages(10_000)
    await impatient.commit(big)
    assert await impatient.one(select(func.count()).select_from(notes)) == (1,)


@pytest.mark.parametrize("count", [0, 2, 3, 7])
async def test_pages_hold_each_row_once_and_in_order(db, count):
    await db.commit(*(note(10 * number) for number in reversed(range(count))), note(5, count=1))
    rows = await db.in_pages(select(notes).filter_by(count=0), by=notes.c.id, size=3)
    assert [row.id for row in rows] == list(range(0, 10 * count, 10))
