"""Small SQLite files and folders of tables."""

import sqlite3
from contextlib import closing

from proofwalk.ilp.data.options import Options
from proofwalk.ilp.data.readers import record_of


def database(path, script, **tables):
    with closing(sqlite3.connect(path)) as file, file:
        file.executescript(script)
        for name, rows in tables.items():
            file.executemany(f"INSERT INTO {name} VALUES ({','.join('?' * len(rows[0]))})", rows)
    return path


def folder(path, **tables):
    for name, text in tables.items():
        (path / f"{name}.csv").write_text(text.replace(" ", "\n"))
    return path


def background(path, target):
    sources = record_of(path, Options(target)).sources
    return sources.texts[sources.entry]
