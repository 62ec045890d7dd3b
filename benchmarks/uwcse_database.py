"""Cross-validates uwcse as a SQLite database, on the folds of its Prolog form.

    python benchmarks/uwcse_database.py UWCSE

UWCSE has facts.pl, task.f, task.n and folds/1.f, folds/1.n and so on.
"""

import re
import shutil
import sqlite3
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from running import report

SCHEMA = """
CREATE TABLE person (id PRIMARY KEY, professor, student, position, phase, years_in_program);
CREATE TABLE course (id PRIMARY KEY, level);
CREATE TABLE project (id PRIMARY KEY);
CREATE TABLE title (id PRIMARY KEY);
CREATE TABLE quarter (id PRIMARY KEY);
CREATE TABLE projectmember (project REFERENCES project, person REFERENCES person);
CREATE TABLE publication (title REFERENCES title, person REFERENCES person);
CREATE TABLE ta (course REFERENCES course, person REFERENCES person, quarter REFERENCES quarter);
CREATE TABLE taughtby (
    course REFERENCES course, person REFERENCES person, quarter REFERENCES quarter);
CREATE TABLE tempadvisedby (student REFERENCES person, advisor REFERENCES person);
CREATE TABLE pair (
    student REFERENCES person, advisor REFERENCES person, advisedby,
    PRIMARY KEY (student, advisor));
"""


def facts(file: Path) -> defaultdict[str, list[list[str]]]:
    found = defaultdict(list)
    for name, arguments in re.findall(r"(\w+)\((.*)\)\.", file.read_text("utf-8")):
        found[name].append(arguments.split(","))
    return found


def tables(task: Path) -> dict[str, list[list[str | None]] | list[list[str]]]:
    known = facts(task / "facts.pl")
    roles = [{person for (person,) in known[name]} for name in ("professor", "student")]
    cells = [dict(known[name]) for name in ("hasposition", "inphase", "yearsinprogram")]
    links = ("projectmember", "publication", "ta", "taughtby", "tempadvisedby")
    return {
        "person": [
            [who, *("yes" if who in its else "no" for its in roles), *(c.get(who) for c in cells)]
            for who, _ in known["sameperson"]
        ],
        "course": known["courselevel"],
        "project": [row[:1] for row in known["sameproject"]],
        "title": [[each] for each in sorted({row[0] for row in known["publication"]})],
        "quarter": [[q] for q in sorted({row[2] for row in known["ta"] + known["taughtby"]})],
        **{name: known[name] for name in links},
        "pair": [
            [*pair, label]
            for file, label in (("task.f", "yes"), ("task.n", "no"))
            for pair in facts(task / file)["advisedby"]
        ],
    }


def main() -> None:
    task = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        with closing(sqlite3.connect(folder / "uwcse.sqlite")) as file, file:
            file.executescript(SCHEMA)
            for table, rows in tables(task).items():
                marks = ", ".join("?" * len(rows[0]))
                file.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        shutil.copytree(task / "folds", folder / "folds", copy_function=shutil.copyfile)
        data = str(folder / "uwcse.sqlite")
        result = report(folder, "cv", data, "--target", "pair.advisedby", "--jobs", "1")
    print(f"F1 {result['f1']:.3f}, {sum(result['seconds']):.0f} s of learning")


if __name__ == "__main__":
    main()
