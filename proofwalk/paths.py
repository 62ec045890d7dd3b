"""The paths that users give: which may be written, and what to say of a wrong one."""

import posixpath
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from shlex import quote

from proofwalk.ilp.data.readers import DATABASES, ONTOLOGIES, TABLES, is_table
from proofwalk.ilp.files.atomic import atomic_write
from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.model.saving import numbered, saved_at
from proofwalk.ilp.task.sources import read_bytes
from proofwalk.media.album import FOLDER as PICTURES
from proofwalk.prolog.errors import Error

EXPORTED = b"exported by proofwalk"  # in the first comment of an exported program


def model_to_open(path: Path) -> Path:
    """`path`, unless it is plainly something else than a model."""
    if path.is_file():
        return path
    if Path(f"{path}.model").is_file():
        raise Error(f"There is no such model. Did you mean {path}.model?", str(path))
    if path.is_dir() or Path(f"{path}.b").is_file():
        raise Error(f"This is no model. Make one: proofwalk learn {quote(str(path))}", str(path))
    if path.name.rstrip(".").endswith(")") and not path.exists():
        raise Error("There is no such model. Give the model first, then the goal.", str(path))
    return path


def check_for_model(path: Path) -> None:
    """Refuse a path that is meant for something else, or that cannot be written."""
    if is_table(path) or path.suffix == ".pl":
        kind = "a table" if is_table(path) else "Prolog, which `export` writes"
        raise Error(f"That is a name for {kind}. End a model's name with .model.", str(path))
    if path.suffix != ".model" and path.is_file() and path.stat().st_size and not saved_at(path):
        raise Error("This file is no model, and would be lost. Choose another path.", str(path))
    check_writable(path)


def check_for_export(record: ModelRecord, path: Path) -> None:
    """Refuse one of the task's own files, also if it has been moved or edited since learning."""
    record.sources.protect(path)
    places = path.absolute(), path.resolve()
    if path.is_file() and any(_is_task_file(record, one) for one in places):
        raise Error("This is one of the task's own files. Choose another path.", str(path))


def _is_task_file(record: ModelRecord, path: Path) -> bool:
    """A model holds no path, so a file is known by its name, and by the files beside it."""
    sources, data = record.sources, read_bytes(path)
    if path.name in {Path(name).name for name in sources.texts}:
        return EXPORTED not in data[:200]
    if data in record.pictures.values():
        return True
    names = {
        *sources.texts,
        *(f"{sources.stem}{end}" for end in (*TABLES, *DATABASES, *ONTOLOGIES)),
    }
    return any(
        (inside in record.pictures or posixpath.dirname(inside) == PICTURES)
        and any((folder / name).is_file() for name in names)
        for folder in path.parents
        for inside in [path.relative_to(folder).as_posix()]
    )


def check_writable(path: Path) -> None:
    """Try it before long work, whose result would be lost."""
    with suppress(CancelledError), atomic_write(path):
        raise CancelledError


def write_anew(stem: str, suffix: str, data: bytes) -> Path:
    """Write under the first name that is free."""
    path = next(each for each in numbered(stem, suffix) if not each.exists())
    with atomic_write(path) as file:
        file.write(data)
    return path
