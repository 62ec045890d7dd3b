"""Measures and wraps labels without a font, so that a layout is the same on every machine."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache

LEADING = 1.25
# Widths in ems, rounded up from Helvetica's.
WIDTHS = {
    character: width
    for characters, width in [
        (" !',./:;I[\\]fijlt|", 0.28),
        ('"()*-`r{}', 0.36),
        ("0123456789_?abcdeghknopqsuvxyz", 0.56),
        ("%@MWmw", 0.92),
    ]
    for character in characters
}


@dataclass(frozen=True)
class Block:
    """Lines of text at one font size."""

    lines: tuple[str, ...]
    font_size: int

    @property
    def size(self) -> complex:
        widest = max((width(line, self.font_size) for line in self.lines), default=0)
        return complex(widest, len(self.lines) * self.font_size * LEADING)


@lru_cache(4096)
def wrap(text: str, font_size: int, limit: float, most: int) -> Block:
    """`text` in lines no wider than `limit`, cut short with an ellipsis after `most` of them."""
    rest = plain(text)
    lines: list[str] = []
    while rest and len(lines) < most:
        end, used = 0, 0.0
        while end < len(rest) and (used := used + width(rest[end], font_size)) <= limit:
            end += 1
        if end < len(rest) and (space := rest.rfind(" ", 0, end + 1)) > 0:
            end = space
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    if rest:
        lines[-1] += "…"
    return Block(tuple(lines), font_size)


def plain(text: str) -> str:
    """`text` on one line, without the control characters that XML forbids."""
    kept = (c if unicodedata.category(c) not in ("Cc", "Cs") else " " for c in text)
    return " ".join("".join(kept).replace("\ufffe", " ").replace("\uffff", " ").split())


def width(text: str, font_size: int) -> float:
    return font_size * sum(WIDTHS.get(character) or _ems(character) for character in text)


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character == "…":
        return 1.05
    return 0.62 if character.islower() else 0.74
