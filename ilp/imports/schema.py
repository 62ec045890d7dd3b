"""The tables of a SQLite file or of a folder, with the keys that they declare."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from ilp.imports import TABLES
from ilp.imports.cells import Reading, infer, texts
from ilp.imports.frames import folded, read_frame, tidy
from prolog.errors import Error

MAX_CELLS = 10_000_000
Id = tuple[str, ...] | None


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
    """Rows are known by their place in a frame. `plain` columns are stated to be mere values,
    and `kinds` are stated ways to read them."""

    frames: dict[str, pd.DataFrame] = field(default_factory=dict)
    keys: dict[str, tuple[str, ...]] = field(default_factory=dict)
    references: list[Reference] = field(default_factory=list)
    plain: set[tuple[str, str]] = field(default_factory=set)
    kinds: dict[tuple[str, str], str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    _ids: dict[tuple[str, tuple[str, ...]], list[Id]] = field(default_factory=dict)
    _read: dict[tuple[str, str], tuple[Reading, pd.Series]] = field(default_factory=dict)

    def outgoing(self, table: str) -> list[Reference]:
        return [each for each in self.references if each.table == table]

    def values(self, table: str) -> list[str]:
        """The columns that take part in no key."""
        keyed = set(self.keys.get(table, ())).union(
            *(each.columns for each in self.outgoing(table)),
            *(each.parent_columns for each in self.references if each.parent == table),
        )
        free = (column for column in self.frames[table].columns if column not in keyed)
        return [column for column in free if self.kinds.get((table, column)) != "ignore"]

    def read(self, table: str, column: str) -> tuple[Reading, pd.Series]:
        """How a column is read, and its values by the row's place."""
        if (table, column) not in self._read:
            cells = self.frames[table][column].rename(f"{table}.{column}")
            try:
                reading = infer(cells, self.kinds.get((table, column), ""))
                self._read[table, column] = reading, reading.values(cells).reset_index(drop=True)
            except Error as error:
                raise Error(f"In row {error.line}: {error.message}") from None
        return self._read[table, column]

    def ids(self, table: str, columns: tuple[str, ...]) -> list[Id]:
        """What each row has in `columns`, as text. None if any of it is missing."""
        if (table, columns) not in self._ids:
            parts = (texts(self.frames[table][c].astype(object)).fillna("") for c in columns)
            rows = zip(*(part.tolist() for part in parts), strict=True)
            self._ids[table, columns] = [None if "" in row else row for row in rows]
        return self._ids[table, columns]

    def parents(self, reference: Reference) -> list[int | None]:
        """For each row, the row that it refers to."""
        columns = reference.parent_columns or self.keys[reference.parent]
        rows = {key: row for row, key in enumerate(self.ids(reference.parent, columns)) if key}
        return [rows.get(key or ()) for key in self.ids(reference.table, reference.columns)]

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
            with closing(sqlite3.connect(_address(path), uri=True)) as db:
                database = _read_sqlite(db)
        except sqlite3.Error as error:
            raise Error(f"SQLite cannot read this: {error}. Give a SQLite database.") from None
    if not database.frames:
        raise Error("This holds no tables. Give a SQLite file or a folder of CSV files.")
    return database


def _address(path: Path) -> str:
    """Even a reader makes files beside a database in WAL mode, unless it is called immutable."""
    path = path.resolve()
    with suppress(OSError), path.open("rb") as file:
        if file.read(19)[18:] == b"\2" and not Path(f"{path}-wal").exists():  # Nobody has it open.
            return f"{path.as_uri()}?mode=ro&immutable=1"
    return f"{path.as_uri()}?mode=ro"


def _read_sqlite(file: sqlite3.Connection) -> Database:
    """Views and generated columns are left out: they add nothing, and may repeat the target."""
    if sqlite3.sqlite_version_info < (3, 37):
        raise Error("This needs a Python with SQLite 3.37 or newer. Or save the tables as CSV.")
    # One transaction, so that all tables are of one moment.
    file.executescript("PRAGMA trusted_schema = OFF; BEGIN")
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
