"""Learns from columns: their conditions become the tests from which `auto` selects rules."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ilp.auto import rules as bits
from ilp.auto.budget import Budget
from ilp.auto.noisy import LITERAL, NEGATION
from ilp.auto.numbers import rounded
from ilp.auto.selection import Selector
from ilp.tables.rules import Condition, Rule, RuleList
from ilp.tables.table import Column, Mask, Table, plain

CUTS = 16  # in a numeric column
CATEGORIES = 64  # of a column: the commonest
SEARCHED = 10_000  # rows of a larger table on which rules are sought
NO_LIMITS = bits.Problem(0, 0, price=LITERAL)


def learn(table: Table, limits: bits.Problem = NO_LIMITS, budget: Budget | None = None) -> RuleList:
    """Rules for one class after another, each from the rows that the earlier ones leave.

    Rarer classes come first, and the commonest is the default. `limits` bound the rules.
    """
    budget, rules, left = budget or Budget(), list[Rule](), np.ones(len(table), bool)
    sizes = {label: table.labels.equals(label).sum() for label in table.classes}
    *order, default = sorted(sizes, key=lambda label: (label != table.positive, sizes[label]))
    for place, label in enumerate(order):
        room = replace(limits, rules=limits.rules - len(rules))
        found = _rules(table, label, left, room, budget.share(1 / (len(order) - place)))
        rules += found
        left &= ~table.labels.equals(label)
        for rule in found:
            left &= ~rule.holds(table)
    return RuleList(tuple(rules), default)


def _rules(table: Table, label: str, left: Mask, limits: bits.Problem, budget: Budget) -> list[Rule]:
    its = table.labels.equals(label)
    pos, neg = left & its, left & ~its
    meanings = {}
    for name, column in table.columns.items():
        for condition in _conditions(name, column, pos, neg):
            holds = condition.holds(table)
            bulk = 1 + NEGATION * (condition.relation == "\\==")
            meanings[bits.Test(_bitset(holds[pos]), _bitset(holds[neg]), 1, bulk)] = condition
    if not (meanings and pos.any() and neg.any()):
        return []
    problem = replace(limits, pos=_bitset(pos[pos]), neg=_bitset(neg[neg]))
    return [
        Rule(label, tuple(meanings[test] for test in meanings if test in rule.tests))
        for rule in Selector(problem, list(meanings), budget).select()
    ]


def _conditions(name: str, column: Column, pos: Mask, neg: Mask) -> Iterator[Condition]:
    known = ~np.isnan(column.values) & (pos | neg)
    values, places, counts = np.unique(column.values[known], False, True, True)
    if column.categories is None:
        for gap in _gaps(np.bincount(places, pos[known], len(values)), counts):
            low, high = values[gap : gap + 2].tolist()
            yield Condition(name, ">=", plain(rounded(low, high)))
            yield Condition(name, "=<", plain(-rounded(-high, -low)))
        return
    for value in values[np.argsort(-counts, kind="stable")[:CATEGORIES]]:
        yield Condition(name, "==", column.categories[int(value)])
        if len(values) > 2:
            yield Condition(name, "\\==", column.categories[int(value)])


def _gaps(positives, counts) -> list[int]:
    p, size = np.cumsum(positives)[:-1], np.cumsum(counts)[:-1]
    rest_p, rest = positives.sum() - p, counts.sum() - size
    impurity = p * (size - p) / size + rest_p * (rest - rest_p) / rest
    share = positives / counts
    gaps = np.flatnonzero((share[:-1] != share[1:]) | (share[1:] % 1 > 0))
    stretches = np.array_split(gaps, CUTS)
    return [int(each[impurity[each].argmin()]) for each in stretches if len(each)]


def _bitset(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")
