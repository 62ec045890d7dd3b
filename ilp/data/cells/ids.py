"""Cells as the ids of rows, exact to the last digit."""

import numpy as np
import pandas as pd

from proofwalk.ilp.data.cells.values import first_line, texts
from proofwalk.prolog.errors import Error

_SCIENTIFIC = r"-?\d[.,]\d+[eE]\+\d+"  # as a spreadsheet saves a long number


def id_texts(cells: pd.Series) -> pd.Series:
    """7 and 7.0 are one id, and bytes are written in hexadecimal."""
    ids = texts(pd.Series(cells.tolist(), cells.index, object))
    is_binary = cells.name in cells.attrs.get("compound", ())
    return ids.str.replace(r"^x'(\w*)'$", r"\1", regex=True) if is_binary else ids


def refuse_rounded(cells: pd.Series) -> None:
    """Ids that have been floating-point numbers may have lost their last digits."""
    if cells.dtype.kind == "f" or cells.attrs.get("workbook"):
        is_single = str(cells.dtype).lower().startswith(("float32", "float["))
        largest = 2 ** (np.finfo(np.float32 if is_single else np.float64).nmant + 1)
        marks = (isinstance(c, int | float) and abs(c) > largest for c in cells.tolist())
        rounded = pd.Series(list(marks), cells.index, bool)
    else:
        rounded = texts(cells).str.fullmatch(_SCIENTIFIC, na=False)
    if rounded.any():
        line = first_line(rounded)
        raise Error(
            f"The id {cells[line]} in the column {cells.name} is a floating-point number, too long "
            "to have kept all its digits. Export the column again, as text.",
            line=line,
        )
