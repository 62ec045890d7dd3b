"""A table's columns as a source of conditions: tests of one cell."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from proofwalk.ilp.aleph.coverage import indexes
from proofwalk.ilp.learn.bitsets import bitset_of
from proofwalk.ilp.learn.conditions.source import NEGATION, Body, Condition, Use
from proofwalk.ilp.learn.conditions.thresholds import best_gaps, even_gaps
from proofwalk.ilp.store.clauses import ROW, body_of, goal
from proofwalk.ilp.store.rules import ORDERS, CellTest, RowRule
from proofwalk.ilp.store.table import Mask, Rows, Table
from proofwalk.prolog.terms import Term, clause_of

CUTS = 16  # offered at first in a numeric column
SORTED = 50_000  # values of a column, at most, from which its quantiles are taken
CATEGORIES = 100  # of a column: those with the most positives, and those with the most negatives
_RISING: dict[object, int] = {">=": 1, ">": 1, "yes": 1, "=<": -1, "<": -1, "no": -1}


class ColumnSource:
    """Conditions for the class `label`. Thresholds are placed on all the `rows`, while a
    condition's bitsets are of the rows `pos` and `neg`, which may be only a sample.

    Thresholds are where they part the classes best, or else spread `evenly` and never refined.
    No test is offered that counts against the class in a `monotone` column.
    """

    overlapping = False

    def __init__(
        self,
        table: Table,
        label: str,
        rows: Mask,
        pos: Rows,
        neg: Rows,
        evenly: bool = False,
        monotone: Mapping[str, int] | None = None,
    ) -> None:
        self.rounds, self._evenly, self._monotone = 0 if evenly else 2, evenly, monotone or {}
        # In order of name, so that the order of the columns settles no tie.
        self._table = replace(table, columns=dict(sorted(table.columns.items())))
        self._label, self._rows, self._in_class = label, rows, table.labels.equals(label)
        self._sides = self._table.take(pos), self._table.take(neg)
        self.tests: dict[Condition, CellTest] = {}
        self._add(test for name in self._table.columns for test in self._tests(name, rows, CUTS))

    @property
    def conditions(self) -> list[Condition]:
        return list(self.tests)

    def refine(self, uses: Sequence[Use]) -> None:
        """Add the best tests of each condition's column on the rows that it decides."""
        bodies = {body for use in uses for body in use.other_rules}
        covers = {body: self.rule(body).holds(self._table) for body in bodies}
        for use in uses:
            rows = self._rows & self.rule(use.rest).holds(self._table)
            for other in use.other_rules:
                rows &= ~covers[other]
            self._add(self._tests(self.tests[use.condition].column, rows, 1))

    def separate(self, pos: int, neg: int) -> None:
        """Add thresholds at the cells of `pos`, which may lie between the usual ones."""
        for row in indexes(pos) if self.tests else ():
            self._add(t for t in tests_of_row(self._sides[0], row) if t.relation in ORDERS)

    def accepts(self, body: Body) -> bool:
        return True

    def clause(self, body: Body) -> Term:
        return clause_of(goal(self._table, ROW, self._label), body_of(self.rule(body)))

    def rule(self, body: Body) -> RowRule:
        """The rule in the form that runs on columns, with an interval's lower end first."""
        tests = (test for condition, test in self.tests.items() if condition in body)
        return RowRule(
            self._label, tuple(sorted(tests, key=lambda t: (t.column, t.relation in ("=<", "<"))))
        )

    def _add(self, tests: Iterable[CellTest]) -> None:
        known = set(self.tests.values())
        for test in dict.fromkeys(tests):
            if test not in known and direction(test, self._monotone) >= 0:
                pos, neg = (bitset_of(test.holds(side)) for side in self._sides)
                variables = int(test.relation not in ("==", "empty", "filled"))
                cost = 1 + NEGATION * (test.relation in ("\\==", "empty", "filled"))
                self.tests[Condition(pos, neg, 1 + variables, cost, variables)] = test

    def _tests(self, name: str, rows: Mask, cuts: int) -> Iterator[CellTest]:
        """Tests of a column that may part the class from the other `rows`."""
        column = self._table.columns[name]
        known = rows & ~np.isnan(column.values)
        if known.any() and (rows & ~known).any():
            yield from (CellTest(name, "empty"), CellTest(name, "filled"))
        values, in_class = column.values[known], self._in_class[known]
        if column.categories is None and self._evenly:
            spaced = values[:: len(values) // SORTED + 1]
            for gap in even_gaps(spaced, cuts, column.is_date):
                yield from (CellTest(name, r, column.value(gap.at_least)) for r in (">=", "<"))
            return
        if column.categories is None:
            for gap in best_gaps(values, in_class, cuts, column.is_date):
                yield CellTest(name, ">=", column.value(gap.at_least))
                yield CellTest(name, "=<", column.value(gap.at_most))
            return
        codes, size = values.astype(np.intp), len(column.categories)
        pos, neg = (np.bincount(codes[side], minlength=size) for side in (in_class, ~in_class))
        present = np.flatnonzero(pos + neg)
        for code in present[np.argsort(-pos[present], kind="stable")[:CATEGORIES]]:
            yield CellTest(name, "==", column.categories[code])
        if size > 2:
            for code in present[np.argsort(-neg[present], kind="stable")[:CATEGORIES]]:
                yield CellTest(name, "\\==", column.categories[code])


def tests_of_row(table: Table, row: int) -> Iterator[CellTest]:
    """The narrowest tests that `row` passes."""
    for name, column in table.columns.items():
        if (cell := column.cell(row)) is None:
            yield CellTest(name, "empty")
        elif column.categories is None:
            yield from (CellTest(name, ">=", cell), CellTest(name, "=<", cell))
        else:
            yield CellTest(name, "==", cell)


def direction(test: CellTest, monotone: Mapping[str, int]) -> int:
    """1 if passing `test` may only count for the positive class, -1 if only against it, or 0."""
    way = test.value if test.relation == "==" else test.relation
    return monotone.get(test.column, 0) * _RISING.get(way, 0)
