"""A study's database. Nothing in it says who a participant is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from prolog.errors import Error

VERSION = 1
SCHEMA = """
CREATE TABLE study (
    title TEXT NOT NULL,
    design TEXT NOT NULL        -- a digest of all that must not change once people have taken part
);
CREATE TABLE conditions (name TEXT PRIMARY KEY);  -- in the file's order
CREATE TABLE participants (
    id INTEGER PRIMARY KEY,
    secret TEXT NOT NULL UNIQUE,  -- a digest of the browser's random cookie
    condition TEXT NOT NULL REFERENCES conditions,
    page INTEGER NOT NULL DEFAULT 0,  -- how many pages are done
    started REAL NOT NULL,      -- all times are seconds since 1970
    finished REAL
);
CREATE TABLE answers (
    participant INTEGER NOT NULL REFERENCES participants,
    goal TEXT NOT NULL,         -- the case; empty for a rating of the whole study
    question TEXT NOT NULL,     -- 'prediction', or the name of a scale
    answer TEXT NOT NULL,       -- 'yes' or 'no', or the point chosen
    score INTEGER NOT NULL,     -- 1 if the prediction is the model's verdict, else 0; or the point
    time REAL NOT NULL,
    PRIMARY KEY (participant, goal, question)
);
CREATE TABLE events (           -- one participant and goal make one dialogue
    participant INTEGER NOT NULL REFERENCES participants,
    goal TEXT NOT NULL,
    turn INTEGER NOT NULL,      -- 0 is the explanation that the page opens with
    said TEXT NOT NULL,
    activity TEXT NOT NULL,     -- the act that was understood
    allowed INTEGER NOT NULL,   -- 0 if the condition does not offer it, so that it was declined
    reply TEXT NOT NULL,
    started REAL NOT NULL,
    ended REAL NOT NULL,
    length INTEGER,             -- these three are null unless the reply is an explanation
    depth INTEGER,
    complexity REAL,
    PRIMARY KEY (participant, goal, turn)
);
"""


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the database at `path`, which a running study may be writing."""
    if not path.is_file():
        raise Error("There are no answers yet. Run `proofwalk study` first.", str(path))
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        database.execute("BEGIN")
        _check_version(database, path)
        yield database


def _check_version(database: sqlite3.Connection, path: Path) -> None:
    try:
        version = database.execute("PRAGMA user_version").fetchone()[0]
    except sqlite3.DatabaseError:
        version = 0
    if version > VERSION:
        raise Error("A newer proofwalk wrote this database. Upgrade proofwalk.", str(path))
    if version != VERSION:
        raise Error("This is not a study's database. Move it, or name another.", str(path))
