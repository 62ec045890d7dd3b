"""The paths that users give: which may be written, and what to say of a wrong one."""

from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from shlex import quote

from ilp.imports import is_table
from ilp.replacing import replacing
from ilp.saving import numbered, saved_at
from prolog.errors import Error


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


def check_writable(path: Path) -> None:
    """Try it before long work, whose result would be lost."""
    with suppress(CancelledError), replacing(path):
        raise CancelledError


def write_anew(stem: str, suffix: str, data: bytes) -> Path:
    """Write under the first name that is free."""
    path = next(each for each in numbered(stem, suffix) if not each.exists())
    with replacing(path) as file:
        file.write(data)
    return path
