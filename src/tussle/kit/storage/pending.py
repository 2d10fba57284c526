"""Remembers across a restart what the database could not take."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path
from urllib.parse import quote

from tussle.config import data_folder
from tussle.kit.storage.engines import Backend, SQLite

log = logging.getLogger(__name__)


class Pending:
    """A set of short notes. Each is the name of an empty file, for which most full disks have room."""

    def __init__(self, backend: Backend, kind: str) -> None:
        beside = backend.path if isinstance(backend, SQLite) else data_folder() / quote(str(backend), safe="")
        self._folder, self._prefix = beside.parent, f"{beside.name}.{kind}-"

    def notes(self) -> list[str]:
        files: list[Path] = []
        with self._logging_failure():
            files += self._folder.glob(f"{escape(self._prefix)}*")
        return sorted(file.name.removeprefix(self._prefix) for file in files)

    def add(self, note: str) -> None:
        with self._logging_failure():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._folder / f"{self._prefix}{note}").touch(mode=0o600)

    def discard(self, note: str) -> None:
        with self._logging_failure():
            (self._folder / f"{self._prefix}{note}").unlink(missing_ok=True)

    @contextmanager
    def _logging_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # The error's own text has the file's name, and so the note.
            advice = "What the database cannot take is lost at a restart"
            log.error("Cannot use the folder %s: %s. %s.", self._folder, error.strerror, advice)
