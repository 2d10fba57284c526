"""Work on a game file in a process of its own, which dies if it takes too much memory or time."""

import io
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout, suppress
from importlib import import_module

from tests.support import forking
from tussle.cli.main import main
from tussle.errors import Refusal
from tussle.odds import matches, trials
from tussle.odds.learning import practice
from tussle.odds.progress import Deadline
from tussle.presets.catalog import read_preset


def within_caps(seconds, job, path):
    with ProcessPoolExecutor(1, forking.CONTEXT, set_caps, [seconds]) as process:
        return process.submit(job, path).result()


def set_caps(seconds):
    import resource  # Windows has none.

    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def check(path):
    """The exit code, output and errors of `tussle rules`, with a fifth of its usual effort."""
    import_module("tussle.games.homebrew.review")._EFFORT //= 5
    with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()) as errors:
        try:
            main(["rules", str(path)])
        except SystemExit as stop:
            return stop.code or 0, output.getvalue(), errors.getvalue()


def work_out_odds(path):
    trials.ODDS_SECONDS = practice.PRACTICE_SECONDS = 0.15
    for job in (lambda game: matches.opening(game, Deadline(0.15)), trials.opening):
        with suppress(Refusal):
            job(read_preset(path.name, path.read_bytes(), {}).new_duel())
    return "answered or refused"
