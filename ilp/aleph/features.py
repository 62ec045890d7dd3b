"""The table that `induce_features` gives: a row for each example, a column for each feature."""

from pathlib import Path

from proofwalk.ilp.files.spreadsheet import write_csv
from proofwalk.ilp.model.model import Model
from proofwalk.prolog.engine import Engine
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term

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
    model.record.sources.protect(path)
    write_csv(model.worker.run(_table, model.features), path)


def _table(engine: Engine, features: list[Term]) -> list[list[str]]:
    rows = [["example", "set", "label", *engine.rules.texts(features)]]
    for name, labels in _SETS.items():
        columns = [engine.features.column(feature, name) for feature in features]
        for goal, *verdicts in zip(engine.rules.example_texts(name), *columns, strict=True):
            rows.append([goal, *labels, *(_CELLS[verdict] for verdict in verdicts)])
    return rows
