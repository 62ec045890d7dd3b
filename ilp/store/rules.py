"""Rules about a table's rows, and the classes that they give."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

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

    def deciding(self, table: Table) -> Rows:
        """For each row, the place of its rule. That of the default is `len(rules)`."""
        places = np.full(len(table), len(self.rules))
        for place, rule in reversed(list(enumerate(self.rules))):
            places[rule.holds(table)] = place
        return places

    def classify(self, table: Table) -> list[str]:
        labels = [*(rule.label for rule in self.rules), self.default]
        return [labels[place] for place in self.deciding(table).tolist()]
