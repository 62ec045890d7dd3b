"""Writing CSV that a spreadsheet shows and never runs."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ilp.modelfile import replacing
from prolog.errors import Error

_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)\s*[=+@-]|[\t\r]")


def write_csv(rows: Iterable[Iterable[str]], path: Path) -> None:
    """A cell that starts like a formula gets a quote before it."""
    if path.suffix.lower() != ".csv":
        raise Error("This is written as CSV. End the file's name with .csv.", str(path))
    inert = cache(lambda cell: f"'{cell}" if _FORMULA.match(cell) else cell)
    text = io.StringIO()
    csv.writer(text).writerows(map(inert, row) for row in rows)
    with replacing(path) as file:
        file.write(text.getvalue().encode())
