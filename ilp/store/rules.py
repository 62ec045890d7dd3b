"""Rules about a table's rows, and the classes that they give."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from proofwalk.ilp.store.scorecard import Scorecard
from proofwalk.ilp.store.table import Mask, Rows, Table, Value
from proofwalk.prolog.dates import magnitude

Relation = Literal[">=", "=<", ">", "<", "==", "\\==", "empty", "filled"]
ORDERS = {">=": np.greater_equal, "=<": np.less_equal, ">": np.greater, "<": np.less}


@dataclass(frozen=True)
class CellTest:
    """A test of one cell. An empty cell passes only "empty", which like "filled" has no value.

    Dates have the relations of numbers.
    """

    column: str
    relation: Relation
    value: Value = ""

    def holds(self, table: Table) -> Mask:
        column = table.columns[self.column]
        if self.relation in ("empty", "filled"):
            empty: Mask = np.isnan(column.values)
            return empty if self.relation == "empty" else ~empty
        if self.relation == "==":
            return column.equals(self.value)
        if self.relation == "\\==":
            return ~(column.equals(self.value) | np.isnan(column.values))
        passed: Mask = ORDERS[self.relation](column.values, magnitude(self.value) or 0)
        return passed


@dataclass(frozen=True)
class RowRule:
    label: str
    conditions: tuple[CellTest, ...]

    def holds(self, table: Table) -> Mask:
        passed = np.ones(len(table), bool)
        for condition in self.conditions:
            passed &= condition.holds(table)
        return passed


@dataclass(frozen=True)
class RuleList:
    """The first rule that holds gives the class, else `default`. A class's rules are together."""

    rules: tuple[RowRule, ...]
    default: str

    @property
    def order(self) -> list[str]:
        """The classes that a row can get, each prevailing over those after it."""
        return [*dict.fromkeys(rule.label for rule in self.rules), self.default]

    @property
    def fallback(self) -> RowRule:
        return RowRule(self.default, ())

    def places(self, table: Table) -> Rows:
        """For each row, the place among the table's classes of the one that it gets."""
        labels = [table.classes.index(rule.label) for rule in (*self.rules, self.fallback)]
        return np.array(labels, np.intp)[self.deciding(table)]

    def masks(self, table: Table) -> Mask:
        """For each clause, the rows that it proves. With several classes the default has one."""
        rules, given = (
            [*self.rules, *[self.fallback] * (table.positive is None)],
            self.places(table),
        )
        proved = [rule.holds(table) & (given == table.classes.index(rule.label)) for rule in rules]
        return np.array(proved, bool).reshape(len(rules), len(table))

    def deciding(self, table: Table) -> Rows:
        """For each row, the place of its rule. That of the default is `len(rules)`."""
        places = np.full(len(table), len(self.rules))
        for place, rule in reversed(list(enumerate(self.rules))):
            places[rule.holds(table)] = place
        return places

    def classify(self, table: Table) -> list[str]:
        labels = [*(rule.label for rule in self.rules), self.default]
        return [labels[place] for place in self.deciding(table).tolist()]


@dataclass(frozen=True)
class WeightedRules:
    """Rules with points. `labels` are the scorecard's classes, or else those of yes and of no."""

    rules: tuple[RowRule, ...]
    scorecard: Scorecard
    cutoff: float
    labels: tuple[str, ...]

    def masks(self, table: Table) -> Mask:
        """For each rule, the rows that it holds of."""
        holding = [rule.holds(table) for rule in self.rules]
        return np.array(holding, bool).reshape(len(self.rules), len(table))

    def totals(self, table: Table) -> NDArray[np.int64]:
        return self.scorecard.all_totals(self.masks(table), len(table))

    def places(self, table: Table) -> Rows:
        """For each row, the place among the table's classes of the one that it gets."""
        return np.array([*map(table.classes.index, self.labels)], np.intp)[self._given(table)]

    def classify(self, table: Table) -> list[str]:
        return [self.labels[place] for place in self._given(table).tolist()]

    def _given(self, table: Table) -> Rows:
        totals = self.totals(table)
        if self.scorecard.classes:
            return np.asarray(totals.argmax(axis=1))
        return (totals[:, 0] < self.scorecard.needed(self.cutoff)).astype(np.intp)


RowRules = RuleList | WeightedRules
