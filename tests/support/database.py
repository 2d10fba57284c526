"""Fresh databases: SQLite always, and PostgreSQL too when TEST_POSTGRES_URL names a server."""

import asyncio
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from unittest.mock import patch
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from sqlalchemy import event

from tussle.bot.client import FEATURES
from tussle.kit.storage import engines
from tussle.kit.storage.database import Database
from tussle.kit.storage.engines import SQLite, backend_at
from tussle.kit.storage.migrate import migrate
from tussle.kit.storage.schema import metadata

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
ENGINES = ["sqlite", "postgres"] if POSTGRES else ["sqlite"]

needs_postgres = pytest.mark.skipif(not POSTGRES, reason="TEST_POSTGRES_URL is not set")
"""Put `postgres` in the name of such a test, or of its file: that is how CI finds it."""


def all_tables():
    for feature in FEATURES:
        import_module(f"{feature}.cog")
    return metadata


def run_apart(coroutine):
    """Runs on a loop in another thread, which leaves the test's own loop alone."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


async def administer(statement):
    import asyncpg

    connection = await asyncpg.connect(POSTGRES)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


@contextmanager
def postgres_database(template="template0"):
    name = f"tussle_test_{uuid4().hex}"
    run_apart(administer(f"CREATE DATABASE {name} TEMPLATE {template}"))
    try:
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
    finally:
        run_apart(administer(f"DROP DATABASE {name} WITH (FORCE)"))


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "tussle.sqlite3"
    run_apart(migrate(backend_at(f"sqlite:///{path}")))
    return path


@pytest.fixture(scope="session")
def postgres_template():
    with postgres_database() as url:
        run_apart(migrate(backend_at(url)))
        yield urlsplit(url).path.lstrip("/")


@pytest.fixture
def sqlite_url(sqlite_template, tmp_path):
    return f"sqlite:///{shutil.copy(sqlite_template, tmp_path / 'tussle.sqlite3')}"


@pytest.fixture
def postgres_url(postgres_template):
    with postgres_database(postgres_template) as url:
        yield url


class SharedPools:
    """A reader and a writer for one SQLite file after another, since new ones compile all their SQL anew."""

    def __init__(self, unused_path):
        self._path = None
        # Only a power cut would show the difference.
        pragmas = [each.replace("synchronous=FULL", "synchronous=OFF") for each in engines._WRITER_PRAGMAS]
        with patch.object(engines, "_WRITER_PRAGMAS", pragmas):
            self._pools = SQLite(unused_path).reader(), SQLite(unused_path).writer()
        for pool in self._pools:
            event.listen(pool.engine, "do_connect", self._aim)

    def lend_to(self, db):
        """Closing the database ends their connections."""
        if isinstance(db._backend, SQLite):
            self._path = db._backend.path
            db._reader, db._writer = self._pools

    def _aim(self, dialect, record, arguments, options):
        arguments[0] = str(self._path)


@pytest.fixture(scope="session")
def shared_pools(tmp_path_factory):
    return SharedPools(tmp_path_factory.mktemp("pools") / "unused")


@pytest.fixture(params=ENGINES)
def database_url(request):
    """The address of a migrated, empty database."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def db(database_url):
    database = await Database.open(database_url)
    yield database
    await database.close()


@pytest.fixture(params=ENGINES)
def blank_url(request, tmp_path):
    """The address of a database without even tables."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'blank.sqlite3'}"
    else:
        with postgres_database() as url:
            yield url
