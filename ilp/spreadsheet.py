"""Writing CSV that a spreadsheet shows and never runs."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ilp.modelfile import replacing
from prolog.errors import Error

_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)\s*[=+@-]|[\t\r]")
_QUOTED = re.compile(r'[,;"\t\r\n]')


def write_csv(rows: Iterable[Iterable[str]], path: Path) -> None:
    if path.suffix.lower() != ".csv":
        raise Error("This is written as CSV. End the file's name with .csv.", str(path))
    written = cache(_cell)  # Long cells repeat, so this is faster than the csv module.
    text = "".join([",".join(map(written, row)) + "\r\n" for row in rows])
    with replacing(path) as file:
        file.write(text.encode())


def _cell(text: str) -> str:
    """What starts like a formula gets an apostrophe before it."""
    text = f"'{text}" if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if _QUOTED.search(text) else text
