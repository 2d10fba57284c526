"""A program run under the loopback guard."""

import asyncio
import os
import re
import shutil
import sys
import tempfile
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import discord

from tests.support import forking
from tussle.cli.main import main
from tussle.config import Config

TOKEN = "the.loopback.token"
_CHECKOUT = sys.executable, "-m", "tussle"
TUSSLE = (os.environ["TEST_TUSSLE"],) if "TEST_TUSSLE" in os.environ else _CHECKOUT
"""TEST_TUSSLE names an installed `tussle` command to run in place of the checkout."""
TUSSLE_BOT = (*TUSSLE, "bot")

_GUARD = Path(__file__).with_name("guard")


class ForkedTussle:
    """The `tussle` command in a forked process, with as much of asyncio's `Process` as tests use."""

    def __init__(self, arguments, env, folder, output):
        self._process = forking.CONTEXT.Process(target=_run_tussle, args=(arguments, folder, output), env=env)
        self._process.start()
        self.pid, self.terminate, self.kill = self._process.pid, self._process.terminate, self._process.kill

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return self.returncode


def _run_tussle(arguments, folder, output):
    assert discord.http.Route.BASE.startswith(os.environ["FAKE_DISCORD_URL"]), "the guard has not run"
    os.chdir(folder)
    with Path(output).open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    main(arguments)


@dataclass
class Program:
    process: asyncio.subprocess.Process | ForkedTussle
    output: Path

    @property
    def log(self):
        """Standard output and error so far."""
        return self.output.read_text(encoding="utf-8")

    @property
    def running(self):
        return self.process.returncode is None

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 60)

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def until(self, condition):
        """Waits for the condition, and fails with the log if the program ends or stalls first."""
        for _ in range(6000):
            if condition():
                return
            assert self.running, f"It exited with {self.process.returncode}:\n{self.log}"
            await asyncio.sleep(0.01)
        raise AssertionError(f"It never got there:\n{self.log}")


@asynccontextmanager
async def guarded(argv, url, env, *, forked):
    """In an empty folder, and with none of the settings of whoever runs the tests."""
    _require_the_guard_to_load(argv)
    inherited = {name: value for name, value in os.environ.items() if name.lower() not in Config.model_fields}
    env = inherited | {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": "sqlite:///tussle.sqlite3"} | env
    env |= {"FAKE_DISCORD_URL": url, "PYTHONIOENCODING": "utf-8"}
    env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(_GUARD), env.get("PYTHONPATH")]))
    with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile("ab") as output:
        if forked and forking.CAN_FORK and tuple(argv[:3]) == _CHECKOUT:
            process = ForkedTussle(argv[3:], env, folder, output.name)
        else:
            process = await asyncio.create_subprocess_exec(
                *argv, env=env, cwd=folder, stdout=output, stderr=output
            )
        program = Program(process, Path(output.name))
        try:
            yield program
        except Exception as error:
            error.add_note(f"The program's log:\n{program.log[-6000:]}")
            raise
        finally:
            with suppress(ProcessLookupError, TimeoutError):
                process.terminate()
                await asyncio.wait_for(process.wait(), 10)
            await program.kill()


def _require_the_guard_to_load(argv):
    with Path(shutil.which(argv[0]) or argv[0]).open("rb") as program:
        head = program.readline(300).decode(errors="replace")
    words = head.split() if head.startswith("#!") else argv[1:]
    if any(re.match(r"-[a-zA-Z]*[IES]", word) for word in words):
        raise ValueError("python -I, -E and -S skip the guard, so the bot would dial the real Discord")
