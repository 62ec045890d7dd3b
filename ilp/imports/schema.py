"""The tables of a SQLite file or of a folder, with the keys that they declare."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from ilp.imports import TABLES
from ilp.imports.frames import folded, read_frame, tidy
from prolog.errors import Error

MAX_CELLS = 10_000_000


@dataclass(frozen=True)
class Reference:
    """A foreign key. Without `parent_columns`, it refers to the key of `parent`."""

    table: str
    columns: tuple[str, ...]
    parent: str
    origin: str
    parent_columns: tuple[str, ...] = ()


@dataclass
class Database:
    """Rows are known by their place in a frame. `plain` columns are stated to be mere values."""

    frames: dict[str, pd.DataFrame] = field(default_factory=dict)
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    references: list[Reference] = field(default_factory=list)
    plain: set[tuple[str, str]] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)

    def outgoing(self, table: str) -> list[Reference]:
        return [each for each in self.references if each.table == table]

    def values(self, table: str) -> list[str]:
        """The columns that take part in no key."""
        keyed = set(self.keys.get(table, ())).union(
            *(each.columns for each in self.outgoing(table)),
            *(each.parent_columns for each in self.references if each.parent == table),
        )
        return [column for column in self.frames[table].columns if column not in keyed]

    def ids(self, table: str, columns: tuple[str, ...]) -> list[tuple[str, ...] | None]:
        """What each row has in `columns`, as text. None if any of it is missing."""
        cells = self.frames[table][list(columns)].astype(object)
        return [
            tuple(map(_id_text, row)) if known else None
            for row, known in zip(cells.to_numpy(), cells.notna().all(axis=1), strict=True)
        ]

    def parents(self, reference: Reference) -> list[int | None]:
        """For each row, the row that it refers to."""
        columns = reference.parent_columns or self.keys[reference.parent]
        rows = {key: row for row, key in enumerate(self.ids(reference.parent, columns)) if key}
        return [rows.get(key or ()) for key in self.ids(reference.table, reference.columns)]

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


def read_database(path: Path) -> Database:
    if path.is_dir():
        files = (file for file in sorted(path.glob("[!.~]*")) if file.suffix.lower() in TABLES)
        database = Database()
        for file in files:
            if file.stem in database.frames:
                raise Error(f"Two files hold a table {file.stem}. Rename one.", str(file))
            database.frames[file.stem] = read_frame(file)
    elif not path.is_file():
        raise Error("There is no such file. Check the path.")
    else:
        try:
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
                database = _read_sqlite(db)
        except sqlite3.Error as error:
            raise Error(f"SQLite cannot read this: {error}. Give a SQLite database.") from None
    if not database.frames:
        raise Error("This holds no tables. Give a SQLite file or a folder of CSV files.")
    return database


def _read_sqlite(file: sqlite3.Connection) -> Database:
    """Views and generated columns are left out: they add nothing, and may repeat the target."""
    database, cells = Database(), 0
    listed = "SELECT name, type FROM pragma_table_list WHERE name NOT GLOB 'sqlite_*' ORDER BY name"
    for table, kind in file.execute(listed).fetchall():
        if kind != "table":
            database.notes.append(f"{table} is left out: it is not an ordinary table.")
            continue
        columns = file.execute("SELECT name, pk FROM pragma_table_info(?)", [table]).fetchall()
        names = [name for name, _ in columns]
        cells += len(names) * file.execute(f"SELECT count(*) FROM {_quoted(table)}").fetchone()[0]
        if cells > MAX_CELLS:
            raise Error(f"This database has over {MAX_CELLS:,} cells. Use a sample.")
        kept = (f"iif(typeof({n}) = 'blob', hex({n}), {n})" for n in map(_quoted, names))
        rows = file.execute(f"SELECT {', '.join(kept)} FROM {_quoted(table)}").fetchall()
        database.frames[table] = tidy(pd.DataFrame(rows, columns=names, dtype=object))
        heading = dict(zip(names, database.frames[table].columns, strict=True))
        if key := [heading[name] for name, at in sorted(columns, key=lambda c: c[1]) if at]:
            database.keys[table] = tuple(key)
    for table in database.frames:
        database.references += _declared(file, database, table)
    return database


def _declared(file: sqlite3.Connection, database: Database, table: str) -> list[Reference]:
    """The foreign keys that lead somewhere. SQLite checks no name in them, nor its case."""
    query = 'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq'
    groups: dict[tuple[int, str], list[tuple[str, str | None]]] = {}
    for number, parent, column, to in file.execute(query, [table]):
        groups.setdefault((number, parent), []).append((column, to))
    tables, found = {folded(name): name for name in database.frames}, []
    for (_, parent), pairs in groups.items():
        if parent := tables.get(folded(parent), ""):
            own, its = ({folded(c): c for c in database.frames[t].columns} for t in (table, parent))
            columns = tuple(own.get(folded(column), "") for column, _ in pairs)
            named = tuple(its.get(folded(to), "") for _, to in pairs if to)
            if all(columns + named) and len(named or database.keys.get(parent, ())) == len(pairs):
                found.append(Reference(table, columns, parent, "the schema", named))
    return found


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _id_text(cell: object) -> str:
    """A column with gaps is often saved as decimals, so 17.0 is 17."""
    return re.sub(r"^(\d+)\.0$", r"\1", str(cell))
