"""Prolog's reader recurses in C, so text that would crash it must be refused beforehand."""

from prolog.errors import Error

MAX_NESTING = 10_000
_BRACKETS = bytes.maketrans(b"[{", b"(("), bytes(set(range(256)) - set(b"()[]{}"))


def check_nesting(text: str, file: str | None = None) -> None:
    if b"(" * MAX_NESTING in text.encode(errors="ignore").translate(*_BRACKETS):
        raise Error(f"A term is nested {MAX_NESTING:,} levels deep. Use a list in its place.", file)
