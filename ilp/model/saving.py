"""Saving a model without losing what the path already holds."""

import fcntl
import os
import re
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from proofwalk.ilp.files.atomic import atomic_write
from proofwalk.ilp.model import modelfile
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.task.correction import Correction
from proofwalk.ilp.task.sources import read_bytes
from proofwalk.prolog.errors import Error


def save_model(
    record: ModelRecord, path: Path, undone: Collection[Correction] = (), in_place: bool = False
) -> str | None:
    """Write the model, after a backup of a file that holds work which the model lacks.

    Returns the sentence that tells the user of the backup, if one was made. `undone` are
    corrections that were taken back on purpose. A model that is saved `in_place` was made from
    the file at `path`, so such work was saved meanwhile, and this save is refused.
    """
    record.sources.protect(path)
    with _locked(path), atomic_write(path) as file:
        modelfile.write(record, file)
        if not path.exists() or not path.stat().st_size:
            return None
        old = saved_at(path)
        if old is None:
            label, held, use = "old", "was no model that proofwalk can open", " as"
        elif not _is_same_task(old, record):
            title = old.sources.title
            label, held, use = title, f"held a model of another task, {title}", " as"
        elif {*old.corrections} - {*record.corrections, *undone}:
            label, held, use = "corrected", "held corrections", ", for use with --corrections"
        else:
            return None
        if in_place:
            message = "Someone else changed this model meanwhile, so nothing was saved. Try again."
            raise Error(message, str(path))
        return f"{path} {held}. It is kept{use} {back_up(path, label)}."


def saved_at(path: Path) -> ModelRecord | None:
    with suppress(Error):
        return modelfile.load(path) if path.is_file() else None
    return None


def numbered(stem: str, suffix: str) -> Iterator[Path]:
    """`a.pl`, `a2.pl`, `a3.pl` and so on."""
    return (Path(f"{stem}{n if n > 1 else ''}{suffix}") for n in count(1))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Saves in one folder take turns. The folder is locked because the file itself is replaced."""
    with ExitStack() as stack:
        with suppress(OSError):  # `replacing` reports a bad path; some file systems have no locks.
            folder = os.open(Path(os.path.realpath(path)).parent, os.O_RDONLY | os.O_DIRECTORY)
            stack.callback(os.close, folder)
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield


def back_up(path: Path, label: str, suffix: str = ".model") -> Path:
    """Copy the file, with its permissions, to a free name. An equal copy is not made twice."""
    data, label = read_bytes(path), re.sub(r"[^\w-]", "_", label)[:50]
    names = numbered(f"{str(path).removesuffix(suffix)}.{label}", suffix)
    copy = next(n for n in names if not n.exists() or (n.is_file() and read_bytes(n) == data))
    if not copy.exists():
        with atomic_write(copy) as file:
            os.fchmod(file.fileno(), path.stat().st_mode)
            file.write(data)
    return copy


def _is_same_task(old: ModelRecord, new: ModelRecord) -> bool:
    """Whether `new` may be an edit of `old`.

    A model holds no path, so this goes by the task's name, its target and its text. A wrong no
    costs only a backup.
    """
    targets = _targets(old), _targets(new)
    if old.sources.title != new.sources.title or (all(targets) and targets[0] != targets[1]):
        return False
    if old.sources.texts == new.sources.texts:
        return True
    before, after = _clauses(old), _clauses(new)
    return 2 * len(before & after) >= min(len(before), len(after))


def _targets(record: ModelRecord) -> set[str]:
    return {rule.partition("(")[0] for rule in record.rules}


def _clauses(record: ModelRecord) -> set[str]:
    """The task's text, cut at full stops and line ends."""
    parts = (re.split(r"\.\s+|\n", text) for text in record.sources.texts.values())
    return {clause.strip() for each in parts for clause in each} - {""}
