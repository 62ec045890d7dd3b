"""Writing CSV that a spreadsheet shows and never runs."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from proofwalk.ilp.files.atomic import atomic_write
from proofwalk.prolog.errors import Error

_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)\s*[=+@-]|[\t\r]")
_MARK = re.compile(r'[=+@,;"\t\r\n-]')
_QUOTED = re.compile(r'[,;"\t\r\n]')


def write_csv(rows: Iterable[Iterable[str]], path: Path) -> None:
    if path.suffix.lower() != ".csv":
        raise Error("This is written as CSV. End the file's name with .csv.", str(path))
    # Column by column, since long cells repeat and most columns need no change at all.
    columns = map(_column, zip(*rows, strict=True))
    text = "\r\n".join([*map(",".join, zip(*columns, strict=True)), ""])
    with atomic_write(path) as file:
        file.write(text.encode())


def _column(cells: tuple[str, ...]) -> Iterable[str]:
    return map(cache(_cell), cells) if _MARK.search("".join(set(cells))) else cells


def _cell(text: str) -> str:
    """What starts like a formula gets an apostrophe before it."""
    text = f"'{text}" if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if _QUOTED.search(text) else text
