"""Writing a file so that a kill or a full disk leaves the old one whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from proofwalk.prolog.errors import Error


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, or of what it links to, once it is written in full."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:50]}.{os.urandom(4).hex()}"
    try:
        mode = target.stat().st_mode if target.exists() else None
        if mode is not None and not target.is_file():
            raise Error("Cannot write here: this is a folder or a device. Name a file.", str(path))
        if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
            raise Error("This file is read-only. Choose another path.", str(path))
        with _drafting(draft) as file:
            if mode is not None:
                os.fchmod(file.fileno(), mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if not draft.exists():  # With `src_dir_fd`, Python follows the link in /proc.
                os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
            draft.replace(target)
    except OSError as error:
        raise Error(
            f"Cannot write here: {error.strerror}. Nothing was changed. Choose another path.",
            str(path),
        ) from None


@contextmanager
def _drafting(draft: Path) -> Iterator[BinaryIO]:
    """Where the system can, the file has no name yet, so it vanishes if the process is killed."""
    try:
        Path("/proc/self/fd").stat()
        file = os.fdopen(os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    except (AttributeError, OSError):
        file = draft.open("xb")
    try:
        with file:
            yield file
    finally:
        with suppress(OSError):
            draft.unlink()
