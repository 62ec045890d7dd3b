"""A table's file as a data frame: its header found, its cells trimmed, its empty rows dropped."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from proofwalk.ilp.data.cells.typed import compound, spelled
from proofwalk.ilp.data.naming import claim, folded
from proofwalk.ilp.task.sources import read_bytes
from proofwalk.prolog.errors import Error, did_you_mean

# Before 3, pandas turns an empty cell into the text "None".
if int(pd.__version__.partition(".")[0]) < 3:
    raise Error(f"Tables need pandas 3, and this is pandas {pd.__version__}. Upgrade it.")

SEPARATORS = "\t;,|"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp932", "cp949", "gb18030", "big5")
CODE_PAGES = tuple(f"cp{page}" for page in range(1250, 1258))
# A table has too few words to tell these from the Western encoding.
OTHER_LATIN = ("cp1250", "cp1254", "cp1257")
_WORD = re.compile(r"[^\W\d]{2,}")
HEAD_ROWS = 200
MAX_COLUMNS = 5_000
NO_ROWS = "This table has no rows. Give a header, with rows under it."
# Numbers that can be read in one way only.
DECIMALS = {
    "decimal point": re.compile(r"\D*(\d+\.(\d\d?|\d{4,})|0\.\d+|[\d,]+,\d{3}\.\d+)\D*"),
    "decimal comma": re.compile(r"\D*(\d+,(\d\d?|\d{4,})|0,\d+|[\d.]+\.\d{3},\d+)\D*"),
}


def read_frame(path: Path, column: str | None = None) -> pd.DataFrame:
    """The index holds each row's line in the file. Cells that a file does not type are text.

    Of a workbook, it is the first visible table with that `column`, or else the first.
    """
    data, suffix = read_bytes(path), path.suffix.lower()
    try:
        if suffix == ".parquet":
            return tidy(pq.read_table(io.BytesIO(data)).to_pandas(integer_object_nulls=True))
        return _sheet(data, column) if suffix.startswith(".xls") else _delimited(data)
    except Error as error:
        error.file = str(path)
        raise
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        cause = str(error).strip().removesuffix(".")
        raise Error(f"This is not a readable table: {cause}. Save it again.", str(path)) from None


def tidy(frame: pd.DataFrame) -> pd.DataFrame:
    """A caller's frame as a file's would be. The named levels of its index become columns.

    `attrs["compound"]` says which columns hold binary data, lists or records.
    """
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named) if named else frame
    frame = frame.set_axis(range(1, len(frame) + 1)).set_axis(_headings(frame), axis=1)
    held = {name: what for name, cells in frame.items() if (what := compound(cells))}
    for name in held:
        frame[name] = spelled(frame[name])
    trimmed, kinds = _trimmed(frame), frame.select_dtypes("category").dtypes
    trimmed.attrs["codes"] = [name for name, kind in kinds.items() if not kind.ordered]
    trimmed.attrs["compound"] = held
    return trimmed


def find_column(name: str, columns: Iterable[Any], what: str = "column") -> str:
    """The one of `columns` that the user means by `name`."""
    if name in columns:
        return name
    known = list(map(str, columns))
    for column in known:
        if folded(column.replace("_", " ")) == folded(name.replace("_", " ")):
            return column
    hint = did_you_mean(name, known) or f" Choose from {', '.join(known[:30])}."
    raise Error(f"There is no {what} {name}.{hint}")


def has_column(name: str, frame: pd.DataFrame) -> bool:
    with suppress(Error):
        return bool(find_column(name, frame))
    return False


def _sheet(data: bytes, column: str | None) -> pd.DataFrame:
    from proofwalk.ilp.data.files.workbooks import visible_sheets

    first = None
    for sheet in visible_sheets(data):
        with suppress(Error):  # This sheet holds no table.
            header = _header_line(_trimmed(sheet.grid[(sheet.grid != "").any(axis=1)][:HEAD_ROWS]))
            frame = _under_header(_trimmed(sheet.shown(header)))
            frame.attrs["workbook"] = True
            if frame.shape[1] > 1 and (not column or has_column(column, frame)):
                return frame
            if first is None or first.shape[1] == 1:
                first = frame
    if first is None:
        raise Error(NO_ROWS)
    return first


def _encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS + CODE_PAGES)
    return codecs.lookup(found["encoding"] or "utf-8").name


def _decoded(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if b"\0" not in data[:1000]:
            return data.decode("utf-8-sig")
    text = data.decode(encoding := _encoding(data))
    if encoding not in OTHER_LATIN:
        return text
    western, words = data.decode("cp1252", "replace"), dict.fromkeys(_WORD.findall(text))
    accented = " ".join(word for word in words if not word.isascii())
    if _encoding(accented.encode(encoding)) == "cp1252":
        return western
    for word in _WORD.finditer(text):
        if (other := western[word.start() : word.end()]) != word[0]:
            raise Error(
                f"This file is not Unicode, and a word may be {word[0]} or {other}. "
                "Save it as CSV UTF-8, or as an Excel workbook.",
                line=text.count("\n", 0, word.start()) + 1,
            )
    return western


def _delimited(data: bytes) -> pd.DataFrame:
    text = _decoded(data).replace("\0", "")  # with which fixed-width exports pad their cells
    head = text[:1_000_000]

    def first_rows(separator: str) -> list[list[str]]:
        rows = csv.reader(io.StringIO(head, newline=""), delimiter=separator, skipinitialspace=True)
        return list(islice(rows, HEAD_ROWS))

    def fit(separator: str) -> tuple[int, int]:
        """How many rows it cuts into equally many cells, and into how many."""
        widths = Counter(len(row) for row in first_rows(separator) if len(row) > 1)
        return max(((rows, width) for width, rows in widths.items()), default=(0, 1))

    separator = max(SEPARATORS, key=lambda separator: fit(separator)[0])
    frame = _under_header(_trimmed(_grid(text, separator, fit(separator)[1])))
    cells = {cell.strip() for row in first_rows(separator) for cell in row}
    shown = [style for style, form in DECIMALS.items() if any(map(form.fullmatch, cells))]
    if len(shown) == 1:
        frame.attrs["decimals"] = shown[0]
    elif separator == ";" or (separator != "," and any("," in cell for cell in cells)):
        frame.attrs["decimals"] = ""
    return frame


def _grid(text: str, separator: str, width: int) -> pd.DataFrame:
    """Every line's cells, by the line's number."""
    if width > MAX_COLUMNS:
        raise Error(f"This table has over {MAX_COLUMNS:,} columns. Keep those that matter.")
    names = [str(place) for place in range(width)]
    # Arrow is ten times as fast, but takes only rows of one length, with no space before a quote.
    with suppress(pa.ArrowInvalid):
        if '"' not in text or (f'{separator} "' not in text and text.count('"') % 2 == 0):
            grid: pd.DataFrame = pyarrow.csv.read_csv(
                io.BytesIO(text.encode()),
                pyarrow.csv.ReadOptions(column_names=names),
                pyarrow.csv.ParseOptions(
                    delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
                ),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
            ).to_pandas()
            return grid.set_axis(range(1, len(grid) + 1))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    rows, line = {}, 1
    for row in reader:
        if any(map(str.strip, row[width:])):
            cause = f"This row has {len(row)} cells, and most have {width}."
            raise Error(f'{cause} Put quotes around a cell that holds "{separator}".', line=line)
        if len(row) < width and reader.line_num > line and text.count('"') % 2:
            raise Error("A quote that opens here is never closed. Close or remove it.", line=line)
        rows[line], line = (row + [""] * width)[:width], reader.line_num + 1
    return pd.DataFrame(list(rows.values()), list(rows), dtype="str")


def _header_line(grid: pd.DataFrame) -> int:
    """The header is the first row that fills most columns. Any above it are titles."""
    filled = grid.notna().sum(axis=1)
    filled = filled[filled > 0].head(HEAD_ROWS)
    if len(filled) < 2:
        raise Error(NO_ROWS)
    # A header may lack one name: that of the row numbers.
    enough = max(filled.median() - 1, min(2, filled.max()), filled.max() / 2 + 0.5)
    return int(filled.index[int((filled >= enough).argmax())])


def _under_header(grid: pd.DataFrame) -> pd.DataFrame:
    known = grid.notna().to_numpy()
    grid = grid.loc[np.asarray(known.any(axis=1)), np.asarray(known.any(axis=0))]
    at = grid.index.searchsorted(_header_line(grid.head(HEAD_ROWS)))
    header, rows = grid.iloc[at], grid.iloc[at + 1 :]
    repeated = rows.iloc[:, -1] == header.iloc[-1]
    if repeated.any():
        rows = rows.drop(rows[repeated].index[(rows[repeated] == header).all(axis=1)])
    if rows.empty:
        raise Error(NO_ROWS)
    rows = rows.set_axis(_headings(header), axis=1)
    return pd.DataFrame({name: _typed(cells) for name, cells in rows.items()}, rows.index)


def _typed(cells: pd.Series) -> pd.Series:
    """Objects in the type that they share, unless that is a float too short for a long id."""
    typed = cells.infer_objects()
    return cells if typed.dtype.kind == "f" and typed.abs().max() >= 2**53 else typed


def _trimmed(frame: pd.DataFrame) -> pd.DataFrame:
    def trimmed(cells: pd.Series) -> pd.Series:
        if isinstance(cells.dtype, pd.ArrowDtype) and cells.dtype.kind in "OU":
            cells = pd.Series(pa.array(cells).to_pylist(), cells.index, object)
        if cells.dtype == object or isinstance(cells.dtype, pd.CategoricalDtype):
            stripped = [c.strip() or None if isinstance(c, str) else c for c in cells]
            cells = _typed(pd.Series(stripped, cells.index, object))
        elif isinstance(cells.dtype, pd.StringDtype):
            text = pc.utf8_trim_whitespace(pa.array(cells))
            cells = pd.Series(pc.if_else(pc.equal(text, ""), None, text), cells.index, "str")
        return cells

    return pd.DataFrame({name: trimmed(cells) for name, cells in frame.items()}, frame.index)


def _headings(cells: Iterable[Any]) -> list[str]:
    """A name for every column, and no two the same."""
    names = ("" if pd.isna(cell) is True else normalize("NFC", str(cell)) for cell in cells)
    taken: set[str] = set()
    return [
        claim(" ".join(name.split()) or f"column {place}", taken, " ")
        for place, name in enumerate(names, 1)
    ]
