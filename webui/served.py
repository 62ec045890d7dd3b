"""A model on the pages, whose corrections are on disk as soon as they are kept."""

import re
import secrets
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import TypeVar

from proofwalk.explain.dialogue.latest import Latest
from proofwalk.explain.explainer import Explainer
from proofwalk.ilp.files.atomic import atomic_write
from proofwalk.ilp.model import modelfile
from proofwalk.ilp.model.saving import numbered
from proofwalk.prolog.errors import Error

T = TypeVar("T")


class Served(Latest):
    """Corrected versions go to one file of its own in `folder`. With no folder it is read-only.

    `path` is that file, and `failure` says why it lacks the latest version. Pages name the model
    by its `key`.
    """

    def __init__(self, explainer: Explainer, folder: Path | None) -> None:
        super().__init__(explainer, (lambda _: self.whereabouts) if folder else None)
        self.key = secrets.token_urlsafe(9)
        self.stem = re.sub(r"[^\w -]", "_", explainer.name)
        self.path: Path | None = None
        self.failure: str | None = None
        self._folder, self._saving = folder, Lock()
        self._written: tuple[int, int, int] | None = None
        self._kept = lru_cache(512)(lambda lookup, *args: lookup(*args))

    @property
    def edition(self) -> str:
        return f"{self.key}.{self.version}"

    @property
    def whereabouts(self) -> str:
        if self.failure:
            return f"It could not be saved: {self.failure} Download the model to keep it."
        if not self.path:
            return ""
        return f"Saved as {self.path}, in the folder where the server was started."

    def kept(self, lookup: Callable[..., T], *args: Hashable) -> T:
        """`lookup(explainer, *args)`, once for all readers: opening a step proves nothing again."""
        found: T = self._kept(lookup, self.explainer, *args)
        return found

    def advance(self, old: Explainer, new: Explainer) -> bool:
        with self._saving:  # Versions reach the disk in the order in which they were kept.
            if not (self._folder and super().advance(old, new)):
                return False
            try:
                self._write(self._folder / f"{self.stem}.corrected")
                self.failure = None
            except (Error, OSError) as error:
                cause = error if isinstance(error, OSError) else error.__context__
                self.failure = f"{cause.strerror}." if isinstance(cause, OSError) else str(error)
            return True

    def _write(self, stem: Path) -> None:
        """Replaces only the file that it wrote itself, and that nobody has changed since."""
        own = self.path if self.path and _signature(self.path) == self._written else None
        path = own or _reserve(stem)
        try:
            with atomic_write(path) as file:
                modelfile.write(self.explainer.model.record, file)
        except Error:
            if not own:
                path.unlink()
            raise
        self.path, self._written = path, _signature(path)


def _reserve(stem: Path) -> Path:
    """An empty file under the first free name. It is private, since a model holds its data."""
    paths = numbered(str(stem), ".model")
    while True:
        path = next(paths)
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)
            return path


def _signature(path: Path) -> tuple[int, int, int] | None:
    try:
        found = path.lstat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns
