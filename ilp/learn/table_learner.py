"""Learns from columns: their conditions become the tests from which `auto` selects rules."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from proofwalk.ilp.aleph.coverage import indexes
from proofwalk.ilp.learn.conditions.columns import conditions
from proofwalk.ilp.learn.relational_learner import LITERAL, NEGATION
from proofwalk.ilp.learn.selection import beam as bits
from proofwalk.ilp.learn.selection.chance import beat_chance
from proofwalk.ilp.learn.selection.crisp import Selector, insist, length
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.running.executor import Executor
from proofwalk.ilp.store.rules import Condition, Rule, RuleList
from proofwalk.ilp.store.table import Mask, Rows, Table

CUTS = 16  # offered at first in a numeric column
ROUNDS = 2  # of finer cuts
SEARCHED = 5_000  # rows of each side on which rules are compared
FEW = 1_000  # rows, above which chance gains grow and a literal's price with them


@dataclass(frozen=True)
class Limits:
    """The prices and limits of a `problem`, and the least `share` of its class for a rule."""

    problem: bits.Problem = bits.Problem(0, 0, price=LITERAL)
    share: float = 0
    firm: tuple[int, ...] = ()  # rows that must get their own class
    banned: frozenset[str] = frozenset()  # columns
    fixed: tuple[Rule, ...] = ()
    start: tuple[Rule, ...] = ()  # kept unless they are wrong about a firm row


def class_order(table: Table) -> list[str]:
    """Rarer classes come first, and the commonest is the default."""
    sizes = {label: table.labels.equals(label).sum() for label in table.classes}
    return sorted(sizes, key=lambda label: (label != table.positive, sizes[label]))


def learn(
    table: Table,
    limits: Limits | None = None,
    budget: Budget | None = None,
    executor: Executor | None = None,
    tell: Callable[[RuleList], object] = lambda _: None,
) -> RuleList:
    """Rules for one class after another, each from the rows that the earlier ones leave.

    `tell` hears the rules so far after each class.
    """
    limits, budget, (*order, default) = limits or Limits(), budget or Budget(), class_order(table)
    rules, left, several = list[Rule](), np.ones(len(table), bool), table.positive is None
    firm = np.isin(np.arange(len(table)), limits.firm)
    # By name, so that the order of the columns settles no tie.
    usable = {name: table.columns[name] for name in sorted(table.columns.keys() - limits.banned)}
    for place, label in enumerate(order):
        its, given = table.labels.equals(label), limits.problem
        good = (rule for rule in limits.start if not (rule.holds(table) & left & firm & ~its).any())
        kept = [rule for rule in (*limits.fixed, *good) if rule.label == label]
        for rule in kept:
            rules.append(rule)
            left = left & ~rule.holds(table)
        room = replace(
            given,
            rules=given.rules - len(rules) - several,
            clauselength=given.clauselength - len({rule.label for rule in rules}),
            minpos=max(given.minpos, math.ceil(limits.share * its.sum())),
        )
        if (left & its).any() and (left & ~its).any():
            share = budget.share(1 / (len(order) - place))
            search = _Search(replace(table, columns=usable), label, left, firm, room, share)
            # Once a class has rules, the table is known to be no mere noise.
            job = search, not kept, not rules and given.price >= LITERAL
            for rule in (
                executor.map(_learn_class, [job])[0] if executor else _learn_class(None, job)
            ):
                if any(set(rule.conditions) <= set(each.conditions) for each in limits.fixed):
                    continue  # It would undo a required condition.
                rules.append(rule)
                left = left & ~rule.holds(table)
            tell(RuleList(tuple(rules), default))
    if table.positive and not rules and _is_usual(table.labels.equals(table.positive), limits):
        rules = [Rule(table.positive, ())]
    return RuleList(tuple(rules), default)


def _is_usual(its: Mask, limits: Limits) -> bool:
    """Whether to give every row the class, for want of a rule."""
    problem, wrong = limits.problem, (~its).sum()
    allowed = wrong <= problem.noise and its.mean() >= problem.minacc
    return bool(allowed and its.mean() > 0.5 and its[list(limits.firm)].all())


class _Search:
    """The rules for one class. Cuts are placed on all rows `left`, and compared on a sample."""

    def __init__(
        self, table: Table, label: str, left: Mask, firm: Mask, limits: bits.Problem, budget: Budget
    ) -> None:
        self._table, self._label, self._left, self._budget = table, label, left, budget
        self._its, self._firm = table.labels.equals(label), firm
        pos, neg = np.flatnonzero(left & self._its), np.flatnonzero(left & ~self._its)
        # A stated limit on what a rule covers must hold of every row.
        whole = limits.noise < math.inf or limits.minacc or limits.minpos > 2
        some_pos, some_neg = (rows if whole else _some(rows, firm) for rows in (pos, neg))
        self._sides = table.take(some_pos), table.take(some_neg)
        self._tests: dict[Condition, bits.Test] = {}
        self._problem = replace(
            limits,
            pos=(1 << len(some_pos)) - 1,
            neg=(1 << len(some_neg)) - 1,
            needed=_bitset(firm[some_pos]),
            barred=_bitset(firm[some_neg]),
            weight=len(neg) / len(some_neg) * len(some_pos) / len(pos),
            price=limits.price * math.sqrt(max(1, 2 * min(len(some_pos), len(some_neg)) / FEW)),
        )

    def learn(self, eager: bool, wary: bool) -> list[Rule]:
        if not self._offer(self._conditions(self._table.columns, self._left, CUTS)):
            return []
        self._offer(self._pinning())
        found = self._select([])
        for _ in range(3):  # Few rows may pay for no rule at the full price.
            if eager and not found and self._left.sum() < FEW:
                self._problem = replace(self._problem, price=self._problem.price / 2)
                found = self._select([])
        for _ in range(ROUNDS):
            if self._budget.expired or not self._offer(self._finer(self._rules(found))):
                break
            before, found = length(self._problem, found), self._select(found)
            if length(self._problem, found) == before:
                break
        tests = list(self._tests.values())
        if found and wary and not beat_chance(self._problem, tests, found):
            found = []
        found = self._confirmed(found)
        rules = self._rules(insist(self._problem, tests, found))
        return rules[: len(found)] + [self._tightened(rule) for rule in rules[len(found) :]]

    def _confirmed(self, found: list[bits.Rule]) -> list[bits.Rule]:
        """Those that are mostly right on all rows, as one that fits only the sample is not."""
        if sum(map(len, self._sides)) == self._left.sum():
            return found
        covers = (rule.holds(self._table) & self._left for rule in self._rules(found))
        return [rule for rule, rows in zip(found, covers, strict=True) if self._is_fair(rows)]

    def _tightened(self, rule: Rule) -> Rule:
        """A rule that a firm row forced, with more conditions until it does more good than harm."""
        rows = np.flatnonzero(rule.holds(self._table) & self._left)
        room = min(self._problem.variables, (self._problem.clauselength - 1) // 2)
        while len(rule.conditions) < room and not self._is_fair(rows):
            part, wrong, firm = self._table.take(rows), ~self._its[rows], self._firm[rows]
            masks = {each: each.holds(part) for each in self._tests}
            fitting = (each for each in masks if masks[each][firm].all())
            best = min(fitting, key=lambda each: masks[each][wrong].sum())
            if masks[best][wrong].all():
                break
            rule, rows = Rule(rule.label, (*rule.conditions, best)), rows[masks[best]]
        return rule

    def _is_fair(self, rows: Mask | Rows) -> bool:
        return bool(self._its[rows].mean() >= 0.5)

    def _select(self, start: list[bits.Rule]) -> list[bits.Rule]:
        return Selector(self._problem, list(self._tests.values()), self._budget).select(start)

    def _rules(self, found: list[bits.Rule]) -> list[Rule]:
        names = list(self._table.columns)
        ordered = sorted(self._tests, key=lambda c: (names.index(c.column), c.relation == "=<"))
        return [
            Rule(self._label, tuple(each for each in ordered if self._tests[each] in rule.tests))
            for rule in found
        ]

    def _finer(self, rules: list[Rule]) -> Iterator[Condition]:
        """For each condition, the best cut among the rows on which it decides."""
        covers = [rule.holds(self._table) for rule in rules]
        times = np.sum(covers, axis=0)
        for rule, cover in zip(rules, covers, strict=True):
            for condition in rule.conditions:
                rest = Rule(rule.label, tuple(set(rule.conditions) - {condition}))
                rows = self._left & (times == cover) & rest.holds(self._table)
                yield from self._conditions([condition.column], rows, 1)

    def _pinning(self) -> Iterator[Condition]:
        """Cuts at the cells of the needed rows, which may lie between the usual ones."""
        for row in indexes(self._problem.needed):
            for name, column in self._sides[0].columns.items():
                if column.categories is None and (cell := column.cell(row)) is not None:
                    yield from (Condition(name, ">=", cell), Condition(name, "=<", cell))

    def _conditions(self, names: Iterable[str], rows: Mask, cuts: int) -> Iterator[Condition]:
        for name in names:
            yield from conditions(name, self._table.columns[name], rows, self._its, cuts)

    def _offer(self, offered: Iterable[Condition]) -> bool:
        """Whether any is new."""
        before = len(self._tests)
        for each in offered:
            if each not in self._tests:
                pos, neg = (_bitset(each.holds(side)) for side in self._sides)
                named = int(each.relation not in ("==", "empty", "filled"))
                bulk = 1 + NEGATION * (each.relation in ("\\==", "empty", "filled"))
                self._tests[each] = bits.Test(pos, neg, 1 + named, bulk, named)
        return len(self._tests) > before


def _learn_class(_: object, job: tuple[_Search, bool, bool]) -> list[Rule]:
    search, eager, wary = job
    return search.learn(eager, wary)


def _some(rows: Rows, firm: Mask) -> Rows:
    return np.union1d(np.random.default_rng(0).permutation(rows)[:SEARCHED], rows[firm[rows]])


def _bitset(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")
