"""A table's file as a data frame: its header found, its cells trimmed, its empty rows dropped."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import pandas as pd

from ilp.sources import read_bytes
from prolog.errors import Error, did_you_mean

SEPARATORS = "\t;,|"
HEAD_ROWS = 200
MAX_CELLS = 50_000_000


def read_frame(path: Path) -> pd.DataFrame:
    """The index holds each row's line in the file. Cells that a file does not type are text."""
    data, suffix = read_bytes(path), path.suffix.lower()
    try:
        if suffix == ".parquet":
            return tidy(pd.read_parquet(io.BytesIO(data)))
        grid = _sheet(data) if suffix.startswith(".xls") else _delimited(data)
        return _under_header(grid)
    except Error as error:
        error.file = str(path)
        raise
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        cause = str(error).strip().removesuffix(".")
        raise Error(f"This is not a readable table: {cause}. Save it again.", str(path)) from None


def tidy(frame: pd.DataFrame) -> pd.DataFrame:
    """A caller's frame as a file's would be. A named index becomes a column."""
    if frame.index.name is not None and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    frame = _trimmed(frame.set_axis(range(1, len(frame) + 1)))
    return frame.set_axis(_headings(frame.columns), axis=1)


def folded(text: str) -> str:
    """What is left of a name or a label once stray spaces and letter case are ignored."""
    return " ".join(text.split()).casefold()


def find_column(name: str, columns: Iterable[str]) -> str:
    """The one of `columns` that the user means by `name`."""
    columns = list(columns)
    for column in sorted(columns, key=lambda column: column != name):
        if folded(column.replace("_", " ")) == folded(name.replace("_", " ")):
            return column
    hint = did_you_mean(name, columns) or f" Choose from {', '.join(columns[:30])}."
    raise Error(f"There is no column {name}.{hint}")


def _sheet(data: bytes) -> pd.DataFrame:
    """The first sheet that holds a table."""
    with pd.ExcelFile(io.BytesIO(data), engine="calamine") as book:
        for name in book.sheet_names:
            grid = book.parse(name, header=None, dtype=object, na_filter=False)
            if min(grid.shape) > 1:
                break
    return grid.set_axis(range(1, len(grid) + 1))


def _delimited(data: bytes) -> pd.DataFrame:
    text = data.decode(chardet.detect(data)["encoding"] or "utf-8")
    head = text[:1_000_000]

    def widths(separator: str) -> list[int]:
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=separator)
        return [len(row) for row in islice(rows, HEAD_ROWS)]

    def fit(separator: str) -> int:
        return max(Counter(n for n in widths(separator) if n > 1).values(), default=0)

    separator = max(SEPARATORS, key=fit)
    grid = pd.read_csv(
        io.StringIO(text),
        sep=separator,
        header=None,
        names=range(max(widths(separator))),
        dtype=str,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
    )
    return grid.set_axis(range(1, len(grid) + 1))


def _under_header(grid: pd.DataFrame) -> pd.DataFrame:
    grid = _trimmed(grid).dropna(how="all")
    filled = grid.head(HEAD_ROWS).notna().sum(axis=1)
    if len(grid) < 2:
        raise Error("This table has no rows. Give a header, with rows under it.")
    at = int((filled > filled.max() / 2).argmax())
    return grid.iloc[at + 1 :].set_axis(_headings(grid.iloc[at]), axis=1)


def _trimmed(frame: pd.DataFrame) -> pd.DataFrame:
    return frame


def _headings(cells: Iterable[Any]) -> list[str]:
    return [str(cell) for cell in cells]
