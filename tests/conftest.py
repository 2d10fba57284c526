import gc
import os
import tempfile
import time
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import forking
from tussle.cli.main import main

pytest_plugins = ["tests.support.database", "tests.support.discord", "tests.support.odds_worker"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its idle threads spin, and each core has a worker already.

SETTINGS = "DISCORD_TOKEN DATABASE_URL RULESETS_DIR MESSAGE_CONTENT SHARD_IDS SHARD_COUNT LOG_LEVEL"


def pytest_configure():
    # Docker images often set this, and each of a hundred child processes would then compile Tussle again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gc.set_threshold(30_000)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since some tests mostly wait."""
    return (yield) + 1


def pytest_collection_finish():
    gc.freeze()  # The modules and the tests stay, so no collection need walk them.


@pytest.fixture(scope="session")
def folders(tmp_path_factory):
    return tmp_path_factory.mktemp("folders")


@pytest.fixture(autouse=True)
def away_from_the_hosts_settings(monkeypatch, request, folders):
    if "tmp_path" in request.fixturenames:
        folder = request.getfixturevalue("tmp_path")
    else:  # That fixture takes longer than most tests.
        folder = Path(tempfile.mkdtemp(dir=folders))
    for name in SETTINGS.split():
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{folder / 'tussle.sqlite3'}")
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))
    monkeypatch.chdir(folder)


@pytest.fixture(autouse=True, scope="session")
def forked_odds_workers():
    """Bots that run as processes still start theirs as it ships."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tussle.odds.worker._PROCESSES", forking.CONTEXT)
        yield


@pytest.fixture
def tick(monkeypatch):
    """`tick(0.001)` makes each look at the processor's clock cost just that, here and in a new odds worker.

    Work that has a budget in seconds then gets equally far on any machine.
    """

    def wind(seconds):
        monkeypatch.setattr(time, "thread_time", count(0, seconds).__next__)
        monkeypatch.setenv("TEST_TICK", str(seconds))
        monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "support" / "clock"), os.pathsep)

    return wind


@pytest.fixture
def tussle(capsys):
    """Runs the command line in this process, and returns (exit code, stdout, stderr)."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code or 0, *capsys.readouterr()

    return run
