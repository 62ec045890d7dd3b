"""The table behind files that `init` wrote, so that they are learned as the table was."""

import re
from ast import literal_eval
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import numpy as np

from proofwalk.ilp.model.record import ModelRecord
from proofwalk.ilp.model.table_record import with_table
from proofwalk.ilp.store.table import Column, Table, Value
from proofwalk.ilp.store.table_task import files
from proofwalk.ilp.task.schema import Schema
from proofwalk.prolog.dates import magnitude

_PART = r"('(?:[^'\\\n]|\\.)*'|[\w.+-]+)"
_DATE = r"date\(\d+, \d+, \d+\)"
_FACT = re.compile(rf"^{_PART}\({_PART}(?:, ({_DATE}|{_PART[1:]})?\)\.$", re.MULTILINE)
_MODE = re.compile(rf"^:- modeb\(1, {_PART}\(\+row, ([-#])", re.MULTILINE)


def with_its_table(record: ModelRecord) -> ModelRecord:
    """The task with its table, unless it has been edited into something that no table gives."""
    stem = record.sources.stem
    texts = {f"{stem}.{end}": record.sources.get(f"{stem}.{end}") or "" for end in "bfn"}
    try:
        table = _table(*texts.values())
    except (ValueError, SyntaxError, KeyError, CycleError):
        return record
    again = files(table, stem)
    if len(table.classes) < 2 or any(_lines(again[name]) != _lines(texts[name]) for name in texts):
        return record
    with suppress(KeyError):
        return _with_schema(record, table)
    return with_table(replace(record, schema=Schema()), table)


def _with_schema(record: ModelRecord, table: Table) -> ModelRecord:
    """With the classes' own names. Raises KeyError unless the schema has each column and class."""
    schema = record.schema
    columns = tuple(schema.columns[name] for name in table.columns)
    if any(table.columns[each.name].is_date and each.kind != "date" for each in columns):
        raise KeyError
    names = {label: label for label in (schema.target.labels if schema.target else ())}
    if positive := table.positive and schema.positive:
        names = {"yes" if label == positive else "no": label for label in names}
    classes = Column.of_texts(names[str(table.labels.cell(row))] for row in range(len(table)))
    schema = replace(schema, source="table", tables=(replace(schema.tables[0], columns=columns),))
    table = replace(table, labels=classes, positive=positive)
    return with_table(replace(record, schema=schema), table)


def _table(background: str, positives: str, negatives: str) -> Table:
    cells: defaultdict[str, dict[str, Value]] = defaultdict(dict)
    for name, row, value in _FACT.findall(background):
        cells[name][str(_value(row))] = _value(value)
    yes, no = _FACT.findall(positives), _FACT.findall(negatives)
    [(target, _, is_classed), *_] = yes
    labels = {str(_value(row)): "no" for _, row, _ in no}
    labels |= {str(_value(row)): str(_value(label or "yes")) for _, row, label in yes}
    # Each column lists its known cells in the order of the rows.
    order = TopologicalSorter[str](dict.fromkeys(labels, ()))
    for rows in cells.values():
        for before, after in pairwise(rows):
            order.add(after, before)
    ids = list(order.static_order())
    columns = {
        str(_value(name)): Column.of_texts(map(cells[name].get, ids))
        if sign == "#"
        else _measured([*map(cells[name].get, ids)])
        for name, sign in _MODE.findall(background)
    }
    classes = Column.of_texts([labels[row] for row in ids])
    return Table(ids, columns, classes, str(_value(target)), None if is_classed else "yes")


def _measured(cells: list[Value | None]) -> Column:
    is_date = any(isinstance(cell, date) for cell in cells)
    return Column(np.array([*map(magnitude, cells)], float), is_date=is_date)


def _value(text: str) -> Value:
    if text.startswith("date("):
        return date(*literal_eval(text.removeprefix("date")))
    value: Value = text if text[:1].isalpha() else literal_eval(text)
    return value


def _lines(text: str) -> set[str]:
    return {line for line in text.splitlines() if line and not line.startswith("%")}
