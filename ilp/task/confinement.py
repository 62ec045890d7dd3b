"""Which files a task may read: those in its folder, and in folders that the user allows."""

import os
from collections.abc import Iterable
from pathlib import Path
from shlex import quote
from typing import TypeAlias

from proofwalk.prolog.errors import Error

Allow: TypeAlias = str | Path | Iterable[str | Path]
EVERYWHERE = (Path("/"),)


class OutsideError(Error):
    """A task names, or links to, a file that it may not read."""


def allowed_folders(allow: Allow, trusted: bool = False) -> tuple[Path, ...]:
    """The folders that a task may read besides its own."""
    folders = [Path(each) for each in ([allow] if isinstance(allow, str | Path) else allow)]
    for folder in folders:
        if not folder.is_dir():
            raise Error("--allow takes a folder, and this is none. Check the path.", str(folder))
    return EVERYWHERE if trusted else tuple(folder.resolve() for folder in folders)


def confined(path: Path, *folders: Path) -> Path:
    """`path`, if it lies in one of `folders` once its links are followed."""
    real = Path(os.path.realpath(path))
    if any(real.is_relative_to(folder.resolve()) for folder in folders):
        return path
    shown, parent = os.path.normpath(path), os.path.relpath(real.parent)
    is_link = real != Path(os.path.realpath(path.parent), path.name)
    where = f"links to {real}, outside" if is_link else "lies outside"
    raise OutsideError(
        f"{shown} {where} the task's folder, and the model would carry a copy of it. "
        "Copy it into the folder and give its path from there.",
        option=f"Or, to let the task read that folder, add --allow {quote(parent)}",
    )
