"""A table is learned from its columns, so its labels and facts are corrected there."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from proofwalk.ilp.store.table import Column, Table
from proofwalk.ilp.task.correction import Cell, Correction
from proofwalk.prolog.dates import day_number
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, arguments, predicate


def corrected(
    table: Table, earlier: Sequence[Cell], terms: Mapping[Correction, Term]
) -> tuple[Table, list[Cell]]:
    """`table` with the `earlier` cells put back and `terms` written, and the cells replaced."""
    for cell in reversed(earlier):
        table = _written(table, cell)
    overwritten = []
    # What is denied comes last, since what is stated may have taken its place already.
    for correction in sorted(terms, key=lambda each: each.kind in ("negative", "remove")):
        name, row, value = _cell(table, correction, terms[correction])
        overwritten.append((name, row, _held(_column(table, name), row)))
        table = _written(table, (name, row, value))
    return table, overwritten


def _cell(table: Table, correction: Correction, term: Term) -> Cell:
    kind, name, (thing, *given) = correction.kind, predicate(term)[0], arguments(term)
    column = table.columns.get(name) if kind in ("add", "remove") else table.labels
    if column is None or thing not in table.ids:
        raise Error(f"{correction.subject} is no cell of the table. Name a row and a column of it.")
    row, value = table.ids.index(thing), given[0] if given else table.positive
    now, is_date = _held(column, row), isinstance(value, date)
    value = day_number(value) if isinstance(value, date) else value
    if kind == "remove":
        return name, row, None if now == value else now
    if kind == "negative":
        return None, row, _other(table.classes, now, correction) if now == value else now
    if (
        not isinstance(value, int | float | str)
        or isinstance(value, str) == (column.categories is None)
        or is_date != column.is_date
    ):
        wanted = "a date, such as 2024-01-31" if column.is_date else "a number"
        wanted = wanted if column.categories is None else "a name, in quotes if need be"
        raise Error(f"{correction.subject} does not fit its column. Give {wanted}.")
    if isinstance(value, str) and value not in (known := column.categories or ()):
        value = value.casefold() if value.casefold() in known else value
    return name if kind == "add" else None, row, value


def _held(column: Column, row: int) -> str | float | None:
    cell = column.cell(row)
    return day_number(cell) if isinstance(cell, date) else cell


def _other(classes: Sequence[str], label: object, correction: Correction) -> str:
    others = [each for each in classes if each != label]
    if len(others) != 1:
        raise Error(f"Without {correction.subject} the row has no class. Say which class it has.")
    return others[0]


def _column(table: Table, name: str | None) -> Column:
    return table.labels if name is None else table.columns[name]


def _written(table: Table, cell: Cell) -> Table:
    name, row, value = cell
    old = _column(table, name)
    values, categories = old.values.copy(), old.categories
    if isinstance(value, str):
        categories = tuple(dict.fromkeys([*(categories or ()), value]))
        value = categories.index(value)
    values[row] = np.nan if value is None else value
    if name is None:
        return replace(table, labels=Column(values, categories))
    return replace(table, columns=table.columns | {name: Column(values, categories, old.is_date)})
