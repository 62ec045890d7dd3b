"""Running a model's exported SQL."""

import sqlite3
from contextlib import closing

import duckdb

DIALECTS = ("sqlite", "duckdb")


def run_sql(model, folder, dialect, tables):
    """The query's rows as dicts, over `tables`, which are data frames by name."""
    model.export(folder / "rules.sql", dialect=dialect)
    with closing(sqlite3.connect(":memory:") if dialect == "sqlite" else duckdb.connect()) as base:
        for name, frame in tables.items():
            if dialect == "sqlite":
                frame.to_sql(name, base, index=False)
            else:
                base.register(name, frame)
        found = base.execute((folder / "rules.sql").read_text("utf-8"))
        return [
            dict(zip((each[0] for each in found.description), row, strict=True))
            for row in found.fetchall()
        ]
