"""A SQLite file or a folder of tables as a task."""

from pathlib import Path

import pandas as pd

from ilp.imports import Options, toml_text
from ilp.imports.cells import infer
from ilp.imports.frames import find_column
from ilp.imports.keys import find_place, infer_keys, state_keys
from ilp.imports.leaks import remove_leaks
from ilp.imports.naming import noun_of
from ilp.imports.relations import Background, constant, fact
from ilp.imports.schema import Database, read_database
from ilp.modelfile import Contents
from ilp.sources import Sources
from prolog.errors import Error
from prolog.terms import encode

MOST_CLASSES = 20


def read(path: Path, options: Options) -> Contents:
    try:
        return _contents(path, options)
    except Error as error:
        error.file = error.file or str(path)
        raise


def _contents(path: Path, options: Options) -> Contents:
    database = read_database(path)
    if not options.target or options.pos or options.neg:
        raise Error(
            "A database takes its examples from a column. Give only --target table.column. "
            f"The tables are {', '.join(database.frames)}."
        )
    stem = path.resolve().name if path.is_dir() else path.stem
    places = (path / f"{stem}.toml", path / "task.toml", path.resolve().with_name(f"{stem}.toml"))
    own = next((file for file in places if file.is_file()), None)
    table, column = find_place(options.target, database)
    if own:
        state_keys(database, own)
    if options.id:
        name = options.id.removeprefix(f"{table}.")
        database.keys[table] = (find_column(name, database.frames[table]),)
    labels = _labels(database, table, column)
    infer_keys(database, (table, column))
    remove_leaks(database, table, column, labels)
    background = Background(database, table, column)
    texts = _task(background, labels, noun_of(column))
    texts["toml"] = toml_text(background.sections, own)
    sources = Sources(f"{stem}.b", {f"{stem}.{suffix}": text for suffix, text in texts.items()})
    return Contents(sources, inferred=database.notes)


def _labels(database: Database, table: str, column: str) -> "pd.Series[str]":
    """The class of each row that has one, by the row's place."""
    if column in database.keys.get(table, ()):
        raise Error(f"{column} is in the key of {table}. Choose a column of classes as the target.")
    cells = database.frames[table][column]
    labels = infer(cells).values(cells).reset_index(drop=True).dropna()
    labels = labels.map(lambda value: str(constant(value)))
    if not 1 < (count := labels.nunique()) <= MOST_CLASSES:
        raise Error(
            f"{table}.{column} has {count:,} distinct value{'s' * (count != 1)}. "
            f"Choose a target with 2 to {MOST_CLASSES} classes."
        )
    if unlabelled := len(cells) - len(labels):
        database.notes.append(f"Rows of {table} with no {column} are no examples: {unlabelled:,}.")
    return labels


def _task(background: Background, labels: "pd.Series[str]", noun: str) -> dict[str, str]:
    """The texts, by suffix. The rarest class comes first, and the commonest is the default."""
    head, places = background.head, [f"+{encode(kind)}" for kind in background.types]
    classes = sorted(set(labels), key=lambda label: ((labels == label).sum(), label))
    cases = [(background.cases[row], label) for row, label in labels.items()]
    cases = [(case, label) for case, label in cases if None not in case]
    defaults = []
    if set(classes) == {"yes", "no"}:
        pos, neg = ([case for case, label in cases if label == side] for side in ("yes", "no"))
    else:
        pos = [(*case, each) for each in classes for case, label in cases if label == each]
        neg = [(*case, each) for each in classes for case, label in cases if label != each]
        defaults = [
            f":- default_class({encode(head)}({'_, ' * len(places)}{encode(classes[-1])}))."
        ]
        if len(places) == 1:
            background.sections["columns"][head] = noun
        places.append(f"#{encode(head)}")
    mode = f":- modeh(1, {encode(head)}({', '.join(places)}))."
    lines = {
        "b": [mode, *defaults, *background.declarations, *background.clauses],
        "f": [fact(head, case) for case in pos],
        "n": [fact(head, case) for case in neg],
    }
    return {suffix: "".join(f"{line}\n" for line in its) for suffix, its in lines.items()}
