"""A study's database. Nothing in it says who a participant is."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from proofwalk.prolog.errors import Error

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
# A digest of the facts. Databases from before this table gain it when their study next starts.
FACTS = "CREATE TABLE IF NOT EXISTS facts (digest TEXT NOT NULL)"
ADVICE = "Undo the change, or move this file away to start afresh."


class Participant(NamedTuple):
    id: int
    condition: str
    page: int


class Store:
    """Each method returns only when its change is on the disk. Repeating one changes nothing."""

    def __init__(self, path: Path, title: str, design: str, conditions: Iterable[str]) -> None:
        self._lock, self._path = threading.Lock(), path
        try:
            path.touch(0o600)
            self._database = sqlite3.connect(path, timeout=60, check_same_thread=False)
            self._database.execute("PRAGMA synchronous = EXTRA")
            if not self._database.execute("SELECT 1 FROM sqlite_master").fetchall():
                script = f"BEGIN; {SCHEMA} PRAGMA user_version = {VERSION}; COMMIT;"
                self._database.executescript(script)
            _check_version(self._database, path)
            with self._transaction() as run:
                taken = run("SELECT design FROM study, participants LIMIT 1").fetchone()
                if taken and taken[0] != design:
                    other = "other rules, cases, conditions or questions"
                    raise Error(f"These answers were given to {other}. {ADVICE}", str(path))
                run(FACTS)
                run("DELETE FROM study")
                run("DELETE FROM conditions")
                run("INSERT INTO study VALUES (?, ?)", (title, design))
                for name in conditions:
                    run("INSERT INTO conditions VALUES (?)", (name,))
        except (OSError, sqlite3.Error) as error:
            advice = "Move this file away, or put the study in a folder that you can write to."
            raise Error(f"Answers cannot be stored: {error}. {advice}", str(path)) from None

    @contextmanager
    def _transaction(self) -> Iterator[Callable[..., sqlite3.Cursor]]:
        with self._lock, self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield self._database.execute

    def hold_to_facts(self, digest: str, openings: dict[str, str]) -> None:
        """Refuse other facts than those that participants have seen.

        Where no digest was stored, the activity that last opened each case must be in `openings`.
        """
        with self._transaction() as run:
            held = run("SELECT digest FROM facts, participants LIMIT 1").fetchone()
            seen = dict(run("SELECT goal, activity FROM events WHERE turn = 0 ORDER BY rowid"))
            if held[0] != digest if held else not seen.items() <= openings.items():
                raise Error(f"These answers were given to other facts. {ADVICE}", str(self._path))
            run("DELETE FROM facts")
            run("INSERT INTO facts VALUES (?)", (digest,))

    def find(self, secret: str) -> Participant | None:
        with self._transaction() as run:
            query = "SELECT id, condition, page FROM participants WHERE secret = ?"
            row = run(query, (secret,)).fetchone()
        return Participant(*row) if row else None

    def enrol(self, secret: str) -> None:
        """Draws one of the conditions that have the fewest participants."""
        with self._transaction() as run:
            sizes = run(
                "SELECT name, count(id) FROM conditions "
                "LEFT JOIN participants ON condition = name GROUP BY name"
            ).fetchall()
            fewest = min(size for _, size in sizes)
            condition = secrets.choice([name for name, size in sizes if size == fewest])
            run(
                "INSERT OR IGNORE INTO participants (secret, condition, started) VALUES (?, ?, ?)",
                (secret, condition, time.time()),
            )

    def answer(
        self, who: Participant, goal: str, answers: dict[str, tuple[str, int]], last: bool
    ) -> bool:
        """Ends the page that `who` is on, with each question's answer and score.

        False if that page has ended with other answers, which stay.
        """
        now = time.time()
        with self._transaction() as run:
            turn = "UPDATE participants SET page = page + 1, finished = ? WHERE id = ? AND page = ?"
            if run(turn, (now if last else None, who.id, who.page)).rowcount:
                for question, given in answers.items():
                    row = (who.id, goal, question, *given, now)
                    run("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)", row)
            query = "SELECT question, answer, score FROM answers WHERE participant = ? AND goal = ?"
            return answers == {row[0]: row[1:] for row in run(query, (who.id, goal))}

    def log(self, **event: object) -> None:
        """The keywords are the columns of `events`."""
        with self._transaction() as run:
            places = ", ".join(f":{name}" for name in event)
            run(f"INSERT OR IGNORE INTO events ({', '.join(event)}) VALUES ({places})", event)

    def lines(self, who: Participant, goal: str) -> list[str]:
        """What started each turn of a dialogue."""
        with self._transaction() as run:
            query = "SELECT said FROM events WHERE participant = ? AND goal = ? ORDER BY turn"
            return [said for (said,) in run(query, (who.id, goal))]


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view of the database at `path`, which a running study may be writing."""
    if not path.is_file():
        raise Error("There are no answers yet. Run `proofwalk study` first.", str(path))
    with closing(sqlite3.connect(":memory:")) as copy:
        try:
            with closing(sqlite3.connect(path, timeout=60)) as database:
                _check_version(database, path)
                database.backup(copy)  # A long read would keep participants waiting.
            copy.row_factory = sqlite3.Row
            yield copy
        except sqlite3.DatabaseError as error:
            advice = "Check the file, or use a copy of it."
            raise Error(f"The answers cannot be read: {error}. {advice}", str(path)) from None


def _check_version(database: sqlite3.Connection, path: Path) -> None:
    version = database.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise Error("A newer proofwalk wrote this database. Upgrade proofwalk.", str(path))
    if version != VERSION:
        raise Error("This is not a study's database. Move it away.", str(path))
