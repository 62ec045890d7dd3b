"""Prolog's reader recurses in C, so text that would crash it must be refused beforehand."""

import re

from proofwalk.prolog.errors import Error

MAX_NESTING = 10_000
_BRACKETS = bytes.maketrans(b"[{", b"(("), bytes(set(range(256)) - set(b"()[]{}"))
# No possessive repeats: Python before 3.11.5 matches them wrongly.
_TEXTS = "|".join(rf"{quote}[^{quote}\\]*(?:\\.[^{quote}\\]*)*{quote}" for quote in "'\"`")
QUOTED = rf"(?s)\b0'\\?.|{_TEXTS}|%[^\n]*|/\*.*?\*/"
_STRIDE = 500


def check_nesting(text: str, file: str | None = None) -> None:
    if _is_deep(text) and _is_deep(re.sub(QUOTED, "", text)):
        raise Error(f"A term is nested {MAX_NESTING:,} levels deep. Use a list in its place.", file)


def _is_deep(text: str) -> bool:
    """For speed, the depth is looked at only once in each stride of brackets."""
    brackets, depth = text.encode(errors="ignore").translate(*_BRACKETS), 0
    for start in range(0, len(brackets), _STRIDE):
        depth = max(0, depth + 2 * brackets.count(b"(", start, start + _STRIDE) - _STRIDE)
        if depth >= MAX_NESTING:
            return True
    return False
