"""The table behind files that `init` wrote, so that they are learned as the table was."""

import json
import re
from ast import literal_eval
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

import numpy as np

from proofwalk.ilp.model.modelfile import Contents
from proofwalk.ilp.store.storing import migrated
from proofwalk.ilp.store.table import Column, Table, Value
from proofwalk.ilp.store.task import files, with_table
from proofwalk.prolog.dates import magnitude

LAYOUT_MARK = "% How new rows are read: "
_PART = r"('(?:[^'\\\n]|\\.)*'|[\w.+-]+)"
_DATE = r"date\(\d+, \d+, \d+\)"
_FACT = re.compile(rf"^{_PART}\({_PART}(?:, ({_DATE}|{_PART[1:]})?\)\.$", re.MULTILINE)
_MODE = re.compile(rf"^:- modeb\(1, {_PART}\(\+row, ([-#])", re.MULTILINE)


def reopened(contents: Contents) -> Contents:
    """The task with its table, unless it has been edited into something that no table gives."""
    stem = contents.sources.stem
    texts = {f"{stem}.{end}": contents.sources.get(f"{stem}.{end}") or "" for end in "bfn"}
    try:
        table = _table(*texts.values())
    except (ValueError, SyntaxError, KeyError, CycleError):
        return contents
    again = files(table, stem)
    if len(table.classes) < 2 or any(_lines(again[name]) != _lines(texts[name]) for name in texts):
        return contents
    if saved := re.search(f"^{LAYOUT_MARK}(.*)", texts[f"{stem}.b"], re.MULTILINE):
        with suppress(ValueError, KeyError, TypeError):
            return _laid_out(contents, table, migrated(json.loads(saved[1])))
    return with_table(contents, table)


def _laid_out(contents: Contents, table: Table, layout: dict[str, Any]) -> Contents:
    """With the classes' own names. Raises KeyError if a column or a class has been added."""
    fields, labels = {f["name"]: f for f in layout["fields"]}, layout["target"]["reading"]["labels"]
    names = {label: label for label in labels}
    if positive := table.positive and layout["positive"]:
        names = {"yes" if label == positive else "no": label for label in labels}
    classes = Column.of_texts(names[str(table.labels.cell(row))] for row in range(len(table)))
    contents = replace(contents, layout=layout | {"fields": [fields[n] for n in table.columns]})
    return with_table(contents, replace(table, labels=classes, positive=positive))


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
