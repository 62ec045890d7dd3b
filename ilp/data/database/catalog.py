"""A database: its tables, and the keys that link their rows."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_lowercase, ascii_uppercase

import pandas as pd

from proofwalk.ilp.data.cells.ids import id_texts
from proofwalk.ilp.data.cells.inference import infer
from proofwalk.ilp.data.cells.values import read_values
from proofwalk.ilp.task.schema import Reading
from proofwalk.prolog.errors import Error

Id = tuple[str, ...] | None
_LOWER = str.maketrans(ascii_uppercase, ascii_lowercase)


@dataclass(frozen=True)
class Reference:
    """A foreign key. Without `parent_columns`, it refers to the key of `parent`.

    `rows` has the parent row of each row, if SQLite has matched them. Otherwise text is matched.
    """

    table: str
    columns: tuple[str, ...]
    parent: str
    origin: str
    parent_columns: tuple[str, ...] = ()
    rows: list[int | None] | None = field(default=None, compare=False, repr=False)


@dataclass
class Database:
    """Rows are known by their place in a frame. `plain` columns are stated to be mere values,
    and `kinds` are stated ways to read them. `labels` name the rows of lookup tables.
    SQLite keeps the `enforced` keys unique, and ignores the case of A to Z in `caseless` ones."""

    frames: dict[str, pd.DataFrame] = field(default_factory=dict)
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    references: list[Reference] = field(default_factory=list)
    plain: set[tuple[str, str]] = field(default_factory=set)
    kinds: dict[tuple[str, str], str] = field(default_factory=dict)
    labels: set[tuple[str, str]] = field(default_factory=set)
    enforced: set[tuple[str, tuple[str, ...]]] = field(default_factory=set)
    caseless: set[tuple[str, str]] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # the notes on possible leaks
    _ids: dict[tuple[str, tuple[str, ...]], list[Id]] = field(default_factory=dict)
    _read: dict[tuple[str, str], tuple[Reading, pd.Series]] = field(default_factory=dict)

    def outgoing(self, table: str) -> list[Reference]:
        return [each for each in self.references if each.table == table]

    def values(self, table: str) -> list[str]:
        """The columns that take part in no key, and any key that is also a label."""
        keyed = set(self.keys.get(table, ())).union(
            *(each.columns for each in self.outgoing(table)),
            *(each.parent_columns for each in self.references if each.parent == table),
        )
        keyed -= {column for each, column in self.labels if each == table}
        free = (column for column in self.frames[table].columns if column not in keyed)
        return [column for column in free if self.kinds.get((table, column)) != "ignore"]

    def label(self, table: str, column: str) -> None:
        """Read a column as categories, although no two of its cells may be alike."""
        self.labels.add((table, column))
        self.kinds[table, column] = "category"
        self._read.pop((table, column), None)

    def read(self, table: str, column: str) -> tuple[Reading, pd.Series]:
        """How a column is read, and its values by the row's place."""
        if (table, column) not in self._read:
            cells = self.frames[table][column].rename(f"{table}.{column}")
            try:
                reading = infer(cells, self.kinds.get((table, column), ""))
                self._read[table, column] = (
                    reading,
                    read_values(reading, cells).reset_index(drop=True),
                )
            except Error as error:
                raise Error(f"In row {error.line}: {error.message}") from None
        return self._read[table, column]

    def ids(self, table: str, columns: tuple[str, ...]) -> list[Id]:
        """What each row has in `columns`, as text. None if any of it is missing."""
        if (table, columns) not in self._ids:
            parts = (id_texts(self.frames[table][c]).fillna("") for c in columns)
            rows = zip(*(part.tolist() for part in parts), strict=True)
            self._ids[table, columns] = [None if "" in row else row for row in rows]
        return self._ids[table, columns]

    def referred(self, reference: Reference) -> tuple[str, ...]:
        return reference.parent_columns or self.keys[reference.parent]

    def parents(self, reference: Reference) -> list[int | None]:
        """For each row, the row that it refers to."""
        if reference.rows is not None:
            return reference.rows
        columns = self.referred(reference)
        known = self.collated(reference.parent, columns, self.ids(reference.parent, columns))
        rows = {key: row for row, key in enumerate(known) if key}
        ids = self.collated(reference.parent, columns, self.ids(reference.table, reference.columns))
        return [rows.get(key or ()) for key in ids]

    def collated(self, table: str, columns: tuple[str, ...], ids: Iterable[Id]) -> Iterable[Id]:
        """`ids` in the form in which they are compared with that key of `table`."""
        if not any((table, column) in self.caseless for column in columns):
            return ids
        cases = [_LOWER if (table, column) in self.caseless else {} for column in columns]
        return (key and tuple(map(str.translate, key, cases)) for key in ids)

    def steps(self, tables: list[str]) -> dict[str, int]:
        """How many joins lie between `tables` and each table that they reach."""
        found, waiting = dict.fromkeys(tables, 0), list(tables)
        for table in waiting:
            for ends in ({each.table, each.parent} for each in self.references):
                for other in sorted(ends - found.keys()) if table in ends else ():
                    found[other] = found[table] + 1
                    waiting.append(other)
        return found

    def drop(self, table: str, column: str | None = None) -> None:
        """Forget a table, or one of its columns, and the references that need it."""
        if column is None:
            del self.frames[table]
        else:
            self.frames[table] = self.frames[table].drop(columns=column)
        self.references = [
            each
            for each in self.references
            if not (each.table == table and column in (None, *each.columns))
            and not (each.parent == table and column in (None, *each.parent_columns))
        ]
