"""How a table was read. A model keeps this, and so reads new rows in the same way."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from proofwalk.ilp.data.cells.ids import refuse_rounded
from proofwalk.ilp.data.cells.reading import Reading, first_line, texts
from proofwalk.ilp.data.files.frames import find_column, has_column, read_frame, tidy
from proofwalk.ilp.store.table import Column, Table
from proofwalk.prolog.errors import Error


@dataclass(frozen=True)
class Field:
    """A column: its heading in the file, and the name of its predicate."""

    heading: str
    name: str
    reading: Reading

    def column(self, frame: pd.DataFrame) -> Column:
        cells = frame[find_column(self.heading, frame)]
        if self.reading.kind == "flag" and self.reading.labels.get("yes") in ("1", "1.0"):
            # It may be a count that has not been above 1 so far.
            cells = texts(cells).str.replace(r"^[1-9]\d*(\.0)?$", "1", regex=True)
        return as_column(self.reading.values(cells))


def as_column(values: pd.Series) -> Column:
    if values.dtype == float:
        return Column(values.to_numpy())
    places, categories = values.factorize(sort=True)
    return Column(np.where(places < 0, np.nan, places), tuple(categories))


@dataclass(frozen=True)
class Layout:
    """`fields` are learned from. With no `id` column, rows go by their numbers."""

    target: Field
    fields: list[Field]
    id: str | None
    positive: str | None

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Layout":
        target, *fields = (
            Field(each["heading"], each["name"], Reading(**each["reading"]))
            for each in (saved["target"], *saved["fields"])
        )
        return cls(target, fields, saved["id"], saved["positive"])

    def table(self, frame: pd.DataFrame, used: Container[str] | None = None) -> Table:
        """The rows of `frame`, without their classes. Only the `used` columns are read."""
        for field in self.fields:
            if not has_column(field.heading, frame):
                raise Error(
                    f"These rows lack the column {field.heading}, which the model learned from. "
                    "Add it, with empty cells where the value is unknown."
                )
        columns = {f.name: f.column(frame) for f in self.fields if used is None or f.name in used}
        return Table(self._ids(frame), columns, target=self.target.name, positive=self.positive)

    def _ids(self, frame: pd.DataFrame) -> list[str]:
        if not (self.id and has_column(self.id, frame)):
            return list(map(str, range(1, len(frame) + 1)))
        refuse_rounded(cells := frame[find_column(self.id, frame)])
        ids = texts(cells)
        if ids.hasnans:
            message = f"This row has no {self.id}. Give it one, or learn with another --id."
            raise Error(message, line=first_line(ids.isna()))
        if not ids.is_unique:
            line = first_line(ids.duplicated())
            raise Error(
                f"The {self.id} {ids[line]} is also on line {first_line(ids == ids[line])}. "
                "Remove the duplicate id, or learn with another --id.",
                line=line,
            )
        return ids.tolist()


@contextmanager
def opened(data: Any, column: str | None) -> Iterator[pd.DataFrame]:
    """The frame for a path or a caller's frame. Errors about it then name its file."""
    is_path = isinstance(data, str | Path)
    if not (is_path or isinstance(data, pd.DataFrame)):
        raise Error(f"A {type(data).__name__} is no table. Give a path or a pandas data frame.")
    try:
        yield read_frame(Path(data), column) if is_path else tidy(data)
    except Error as error:
        if not error.file and (is_path or error.line):
            error.file = str(data) if is_path else "data frame"
        raise
