"""The process in which the bot's solving and drawing happen, and the bot's end of the pipe to it.

A job is a function with its arguments. Each has its own thread there, so a look-up or a quick roll
overtakes a long solve. When the pipe closes the bot is gone, and so is the worker.
"""

import asyncio
import gc
import itertools
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from threading import Lock, Thread
from typing import Any, ParamSpec, TypeVar

from tussle.dice.tree import Request
from tussle.errors import Refusal
from tussle.odds.results import Balance, Chances, NoOdds, RollOdds

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

MAX_MEMORY = 1_500_000_000
STUCK_SECONDS = 300
"""Solves call themselves off long before this, so a worker that is still silent is stopped."""

# A spawned process shares no state with the bot, and reads no standard input, which on Windows would hang
# its import of numpy.
_PROCESSES = multiprocessing.get_context("spawn")


class Worker:
    """A process that starts when it is first needed, and is replaced if it dies or hangs."""

    def __init__(self) -> None:
        self._link: _Link | None = None
        self._starting = asyncio.Lock()
        self._closed = False

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The function, its arguments and its result all have to pickle."""
        for _ in range(2):
            link = await self._live_link()
            try:
                async with asyncio.timeout(STUCK_SECONDS):
                    return await link.run(partial(job, *args, **kwargs))
            except _Died:
                if not self._closed:
                    log.warning("The odds worker ended during a job.")
            except TimeoutError:
                log.warning("The odds worker was stuck, and was stopped.")
                await link.stop()
                break
        raise Refusal("That could not be worked out just now. Try again in a moment.")

    async def close(self) -> None:
        async with self._starting:
            self._closed = True
            if self._link:
                await self._link.stop()

    async def _live_link(self) -> "_Link":
        async with self._starting:
            if self._closed:
                raise Refusal("The bot is shutting down. Try again when it is back.")
            if self._link is None or self._link.ended.is_set():
                link = _Link()
                await asyncio.to_thread(link.start)
                self._link = link
            return self._link


class _Died(Exception):
    """The worker ended before it answered."""


class _Link:
    """The pipe to one process. One thread writes and another reads, so the event loop waits for neither."""

    def __init__(self) -> None:
        self._pipe, self._far_end = multiprocessing.Pipe()
        self.process = _PROCESSES.Process(target=_serve, args=[self._far_end], daemon=True)
        self.ended = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._writer = ThreadPoolExecutor(1)
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[Any]] = {}

    def start(self) -> None:
        with self._far_end:
            self.process.start()
        Thread(target=self._read, daemon=True).start()

    async def run(self, job: Callable[[], T]) -> T:
        number = next(self._numbers)
        # Pickled apart, so that a job which cannot be loaded fails alone. `_read` notices a broken pipe.
        self._writer.submit(self._pipe.send, (number, pickle.dumps(job)))
        self._waiting[number] = self._loop.create_future()
        try:
            answer: T | Exception = await self._waiting[number]
        finally:
            del self._waiting[number]
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def stop(self) -> None:
        self.process.kill()
        await self.ended.wait()

    def _read(self) -> None:
        try:
            with suppress(EOFError, OSError):
                while True:
                    self._loop.call_soon_threadsafe(self._settle, *self._pipe.recv())
        finally:
            self.process.kill()
            self.process.join()
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(self._end)

    def _end(self) -> None:
        self._writer.submit(self._pipe.close)
        self._writer.shutdown(wait=False)
        for number in self._waiting:
            self._settle(number, _Died())
        self.ended.set()

    def _settle(self, number: int, answer: object) -> None:
        if (future := self._waiting.get(number)) and not future.done():
            future.set_result(answer)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then closes the worker.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # More would only eat into the cap on memory.
    _cap_memory()
    # A thread gives up the interpreter at every numpy call, and by default waits 5 ms to get it back.
    sys.setswitchinterval(0.0002)
    gc.set_threshold(30_000)  # A search keeps most of what it makes, so looking for garbage is wasted.
    answering = Lock()

    def answer(number: int, job: bytes) -> None:
        message = _outcome(number, job)
        with answering, suppress(OSError):
            pipe.send_bytes(message)

    with suppress(EOFError, OSError):
        while True:
            Thread(target=answer, args=pipe.recv(), daemon=True).start()
    os._exit(0)


def _cap_memory() -> None:
    """Only Linux enforces this. Elsewhere the limits on a job's size are the only cap."""
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        if ceiling == resource.RLIM_INFINITY or ceiling > MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, ceiling))


def _outcome(number: int, job: bytes) -> bytes:
    failure: Exception
    try:
        return pickle.dumps((number, pickle.loads(job)()))
    except NoOdds as no_odds:
        failure = no_odds
    except Refusal as refusal:
        failure = Refusal(str(refusal))  # Not every kind of refusal can be unpickled.
    except MemoryError:
        failure = NoOdds("There is not enough memory to work out these odds now.")
    except Exception:
        failure = RuntimeError(f"In the odds worker:\n{traceback.format_exc()}")
    return pickle.dumps((number, failure))


# The bot names these jobs without importing numpy or matplotlib, which only the worker loads.


def roll_odds(request: Request, at_least: int | None) -> RollOdds:
    from tussle.odds.dice import summary

    return summary.roll_odds(request, at_least)


def dice_chart(odds: RollOdds, caption: str) -> bytes:
    from tussle.odds import charts

    if odds.charted_outcomes:
        return charts.outcome_chart(odds.charted_outcomes, odds.notation, caption)
    return charts.dice_chart(odds.bars, odds.notation, caption)


def balance_chart(found: Balance, title: str, sides: Sequence[str], round_name: str) -> bytes:
    from tussle.odds import charts

    return charts.balance_chart(found, title, sides, round_name)


def swing_chart(chances: Sequence[Chances], names: Sequence[str]) -> bytes:
    from tussle.odds import charts

    return charts.swing_chart(chances, names)
