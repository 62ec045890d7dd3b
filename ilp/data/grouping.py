"""The column that `--by` names, whether or not it is learned from."""

from dataclasses import replace

import pandas as pd

from proofwalk.ilp.data.cells.inference import infer
from proofwalk.ilp.data.cells.values import as_column, read_values
from proofwalk.ilp.data.files.frames import find_column
from proofwalk.ilp.store.table import Column
from proofwalk.prolog.errors import Error


def group_column(frame: pd.DataFrame, by: str) -> Column:
    """Numbers or dates, or else categories as the user spells them."""
    cells = frame[find_column(by, frame, "group column")]
    try:
        reading = infer(cells)
    except Error:  # Its cells are of mixed kinds.
        reading = None
    if not reading or reading.kind not in ("number", "date", "time", "flag"):
        reading = infer(cells, "category")
    column = as_column(read_values(reading, cells))
    names = column.categories and tuple(reading.labels.get(c, c) for c in column.categories)
    return replace(column, categories=names, is_date=reading.kind == "date")
