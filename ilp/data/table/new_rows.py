"""Rows that a table's model has not seen, read as its own rows were."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from proofwalk.ilp.data.cells.reading import texts
from proofwalk.ilp.data.files.frames import find_column
from proofwalk.ilp.data.table.rows import Layout, opened
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.store import scores
from proofwalk.ilp.store.clauses import rule_list
from proofwalk.ilp.store.outcomes import Counts
from proofwalk.ilp.store.rules import RuleList
from proofwalk.ilp.store.table import Column, Table
from proofwalk.prolog.errors import Error, did_you_mean


class NewRows(NamedTuple):
    layout: Layout
    rules: RuleList
    table: Table
    unseen: dict[int, list[tuple[str, str]]]  # by row: columns, and labels that are new to them


def read(model: Model, data: Any, labelled: bool = False) -> NewRows:
    """If `labelled`, only the rows that have a class are kept, with that class."""
    own = model.contents.table
    if not (own and model.contents.layout):
        raise Error(
            "This model was not learned from one table. Give it new cases with --facts, or add "
            "them to its database with no class, and learn again."
        )
    if (rules := rule_list(model.clauses, own)) is None:
        raise Error("These rules do more than test columns. Give them new cases with --facts.")
    layout = Layout.from_json(model.contents.layout)
    used = {condition.column for rule in rules.rules for condition in rule.conditions}
    with opened(data, layout.fields[0].heading) as frame:
        table = layout.table(frame, used)
        unseen = {} if labelled else _unseen(layout, frame)
        if labelled:
            labels = layout.target.reading.values(frame[find_column(layout.target.heading, frame)])
            if not (strange := labels[~labels.isin(own.classes)].dropna()).empty:
                label, line = strange.iloc[0], int(strange.index[0])
                hint = did_you_mean(label, own.classes) or " Correct or remove the row."
                raise Error(f"The model knows no class {label}.{hint}", line=line)
            if not labels.count():
                raise Error(f"No row has its {layout.target.heading}. Fill in the classes.")
            places = labels.map({label: place for place, label in enumerate(own.classes)})
            table = replace(table, labels=Column(np.asarray(places, float), own.classes))
            table = table.take(np.flatnonzero(labels.notna()))
    return NewRows(layout, rules, table, unseen)


def _unseen(layout: Layout, frame: pd.DataFrame) -> dict[int, list[tuple[str, str]]]:
    found: dict[int, list[tuple[str, str]]] = {}
    for field in layout.fields:
        if field.reading.kind == "category":
            cells = frame[find_column(field.heading, frame)]
            labels = field.reading.values(cells)
            rows = np.flatnonzero(labels.notna() & ~labels.isin(field.reading.labels))
            for row, text in zip(rows.tolist(), texts(cells.iloc[rows]), strict=True):
                found.setdefault(row, []).append((field.name, text))
    return found


def score(model: Model, data: Any) -> Counts:
    _, rules, table, _ = read(model, data, labelled=True)
    return scores.counts(table, *(scores.outcomes(rules, table, side) for side in (True, False)))
