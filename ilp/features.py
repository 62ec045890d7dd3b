"""The table that `induce_features` gives: a row for each example, a column for each feature."""

import csv
import io
from pathlib import Path

from ilp.model import Model
from ilp.modelfile import replacing
from prolog.engine import Engine
from prolog.errors import Error
from prolog.terms import Term

_SETS = {
    "pos": ("train", "1"),
    "neg": ("train", "0"),
    "test_pos": ("test", "1"),
    "test_neg": ("test", "0"),
}
_CELLS = {"yes": "1", "no": "0", "undecided": ""}


def write(model: Model, path: Path) -> None:
    if model.task.command != "induce_features" or not model.nodes:
        raise Error("This model has no features. Learn it with the command induce_features.")
    if path.suffix.lower() != ".csv":
        raise Error("Features are written as CSV. End the file's name with .csv.", str(path))
    model.contents.sources.protect(path)
    text = io.StringIO()
    csv.writer(text).writerows(model.worker.run(_table, model.features))
    with replacing(path) as file:
        file.write(text.getvalue().encode())


def _table(engine: Engine, features: list[Term]) -> list[list[str]]:
    rows = [["example", "set", "label", *map(_inert, engine.call("rules:texts", features))]]
    for name, labels in _SETS.items():
        columns = [engine.call("features:column", feature, name) for feature in features]
        for goal, *verdicts in zip(engine.call("rules:example_texts", name), *columns, strict=True):
            rows.append([_inert(goal), *labels, *(_CELLS[verdict] for verdict in verdicts)])
    return rows


def _inert(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
