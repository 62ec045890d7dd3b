"""Rows that a table's model has not seen, read as its own rows were."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from proofwalk.ilp.data.cells.values import read_values, texts
from proofwalk.ilp.data.files.frames import find_column, opened
from proofwalk.ilp.data.grouping import group_column
from proofwalk.ilp.data.table.rows import read_rows
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.store import scores
from proofwalk.ilp.store.rules import RowRules
from proofwalk.ilp.store.table import Column, Table
from proofwalk.ilp.task.schema import Schema
from proofwalk.prolog.errors import Error, did_you_mean


class NewRows(NamedTuple):
    rules: RowRules
    table: Table
    unseen: dict[int, list[tuple[str, str]]]  # by row: columns, and labels that are new to them


def read(model: Model, data: Any, encoding: str | None, labelled: bool = False) -> NewRows:
    """If `labelled`, only the rows that have a class are kept, with that class."""
    own, schema = model.record.table, model.record.schema
    if not (own and (target := schema.target) and target.labels):
        raise Error(
            "This model was not learned from one table. Give it new cases with --facts, or add "
            "them to its database with no class, and learn again."
        )
    if (rules := scores.row_rules(model.rule_set, own)) is None:
        raise Error("These rules do more than test columns. Give them new cases with --facts.")
    used = {condition.column for rule in rules.rules for condition in rule.conditions}
    with opened(data, schema.tables[0].columns[0].heading, encoding) as frame:
        table = read_rows(schema, frame, used)
        unseen = {} if labelled else _unseen(schema, frame)
        if labelled:
            labels = read_values(target, frame[find_column(target.heading, frame)])
            if not (strange := labels[~labels.isin(own.classes)].dropna()).empty:
                label, line = strange.iloc[0], int(strange.index[0])
                hint = did_you_mean(label, own.classes) or " Correct or remove the row."
                raise Error(f"The model knows no class {label}.{hint}", line=line)
            if not labels.count():
                raise Error(f"No row has its {target.heading}. Fill in the classes.")
            places = labels.map({label: place for place, label in enumerate(own.classes)})
            table = replace(table, labels=Column(np.asarray(places, float), own.classes))
            table = table.take(np.flatnonzero(labels.notna()))
    return NewRows(rules, table, unseen)


def groups(schema: Schema, data: Any, encoding: str | None, by: str) -> Column:
    """The cells in the column `by` of the rows that have a class."""
    target = schema.target
    assert target
    with opened(data, schema.tables[0].columns[0].heading, encoding) as frame:
        labels = read_values(target, frame[find_column(target.heading, frame)])
        return group_column(frame[labels.notna()], by)


def _unseen(schema: Schema, frame: pd.DataFrame) -> dict[int, list[tuple[str, str]]]:
    found: dict[int, list[tuple[str, str]]] = {}
    for column in schema.columns.values():
        if column.kind == "category":
            cells = frame[find_column(column.heading, frame)]
            labels = read_values(column, cells)
            rows = np.flatnonzero(labels.notna() & ~labels.isin(column.labels))
            for row, text in zip(rows.tolist(), texts(cells.iloc[rows]), strict=True):
                found.setdefault(row, []).append((column.name, text))
    return found
