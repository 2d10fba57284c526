"""New processes that are spared loading Tussle, which takes longer than most of their jobs.

Each is forked from one that has only imported it, and so has no settings, database or connection yet.
"""

import multiprocessing
import os
import runpy
import sys
from contextvars import Context
from pathlib import Path
from unittest.mock import patch

CAN_FORK = sys.platform == "linux"

_ROOT = Path(__file__).parents[3]

if CAN_FORK:
    multiprocessing.set_forkserver_preload([f"{__name__}.loaded"])

    class Forked(multiprocessing.get_context("forkserver").Process):
        """As a new Python would, it takes up its environment and any `sitecustomize` on its PYTHONPATH."""

        def __init__(self, *args, env=None, **options):
            super().__init__(*args, **options)
            self.env = dict(os.environ if env is None else env)

        def start(self):
            with patch.dict(os.environ, PYTHONPATH=str(_ROOT)):  # The first one starts the server.
                Context().run(super().start)  # In a simulated bot's context, the clock stands still.

        def run(self):
            os.environ.clear()
            os.environ.update(self.env)
            folders = filter(None, self.env.get("PYTHONPATH", "").split(os.pathsep))
            scripts = (Path(folder, "sitecustomize.py") for folder in folders)
            if script := next(filter(Path.exists, scripts), None):
                runpy.run_path(str(script))
            super().run()

    class Forking(type(multiprocessing.get_context("forkserver"))):
        Process = Forked

    CONTEXT = Forking()
else:
    CONTEXT = multiprocessing.get_context("spawn")
