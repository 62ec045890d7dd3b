"""Chooses a set of rules as a whole, by description length: its mistakes plus its price."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import TypeVar

from proofwalk.ilp.aleph.coverage import indexes
from proofwalk.ilp.learn.selection.beam import Grower, Problem, Rule, Test
from proofwalk.ilp.running.budget import Budget

T = TypeVar("T")
CAUTIONS = (2, 8, 32)  # each gives a first theory, from a few broad rules to many narrow ones
PASSES = 3
DEPTH = 7  # tests that one search adds to a rule


def covered(rules: Sequence[Rule]) -> tuple[int, int]:
    return reduce(or_, (r.pos for r in rules), 0), reduce(or_, (r.neg for r in rules), 0)


def length(problem: Problem, rules: Sequence[Rule]) -> float:
    pos, neg = covered(rules)
    missed, wrong = (problem.pos & ~pos).bit_count(), neg.bit_count()
    # A lone false positive may be a wrong label, and must not buy a literal at any weight.
    mistakes = missed + problem.weight * wrong - bool(wrong) * max(problem.weight - 1, 0)
    return round(mistakes + sum(rule.price for rule in rules), 6)


def insist(problem: Problem, tests: Sequence[Test], rules: list[Rule]) -> list[Rule]:
    """`rules`, and for each needed positive that they miss, the most general of the least wrong."""
    loose = replace(problem, minpos=1, noise=math.inf, minacc=0)
    for index in indexes(problem.needed & problem.pos):
        pos, neg = covered(rules)
        if not pos >> index & 1 and (its := [test for test in tests if test.pos >> index & 1]):
            pos, neg, grower = problem.pos & ~pos, problem.neg & ~neg, Grower(loose, its)
            met = [loose.rule([test]) for test in its]
            for wanted, caution in [*((pos, each) for each in CAUTIONS), (1 << index, 0)]:
                met += grower.grow(wanted, neg, caution, (), DEPTH)

            def merit(rule: Rule, pos: int = pos, neg: int = neg) -> tuple[float, ...]:
                return -(rule.neg & neg).bit_count(), loose.gain(rule, pos, 0), rule.pos.bit_count()

            rules = rules + sorted(filter(loose.allows, met), key=merit, reverse=True)[:1]
    return rules


class Selector:
    """Learns from `tests`. `met` gathers the allowed rules that it has come across."""

    def __init__(self, problem: Problem, tests: Sequence[Test], budget: Budget) -> None:
        self._problem, self._budget, self._grower = problem, budget, Grower(problem, tests)
        self._place = {test: place for place, test in enumerate(tests)}
        self._grown: dict[object, list[Rule]] = {}
        self.met: dict[frozenset[Test], Rule] = {}

    def select(self, start: Sequence[Rule] = ()) -> list[Rule]:
        """The shortest description found, which is no longer than `start`; broad rules first."""
        drafts = [list(start), *map(self._cover, CAUTIONS)]
        rules = min(map(self._exchange, drafts), key=self._length)
        for _ in range(PASSES):
            before = self._length(rules)
            self._regrow(rules)
            rules = self._exchange(rules)
            if self._length(rules) == before:
                break
        return sorted(rules, key=lambda rule: -rule.pos.bit_count())

    def _cover(self, caution: float) -> list[Rule]:
        """Adds one rule after another, while they pay."""
        problem, rules = self._problem, list[Rule]()
        while len(rules) < problem.rules:
            pos, neg = self._left(rules)
            found = [r for r in self._grow(pos, neg, caution) if problem.gain(r, pos, neg) > 0]
            if not found:
                found = [r for r in self._grow(pos, neg, 0) if problem.is_clear(r, pos, neg)]
            if not found:
                break

            def merit(rule: Rule, pos: int = pos, neg: int = neg) -> float:
                p, n = (rule.pos & pos).bit_count(), (rule.neg & neg).bit_count()
                return p * p / (p + caution * problem.weight * n) - rule.price

            rules.append(max(found, key=merit))
        return rules

    def _regrow(self, rules: list[Rule]) -> None:
        """Seeks what could join `rules`, or stand in for one: afresh, and from its own tests."""
        for caution in CAUTIONS:
            self._grow(*self._left(rules), caution)
        for rule, others in _each_apart(rules):
            pos, neg = self._left(others)
            self._grow(pos, neg, CAUTIONS[0])
            for start in (rule, *self._shorter(rule)):
                self._grow(pos, neg, 1, start.tests, 1)

    def _exchange(self, rules: list[Rule]) -> list[Rule]:
        """Adds, drops, shortens and swaps rules until no such step helps."""
        while True:
            before = self._length(rules)
            for rule in [*rules, None]:
                if rule is not None:
                    self._keep(self._shorter(rule))
                elif len(rules) >= self._problem.rules:
                    break
                others = [other for other in rules if other is not rule]
                rules = min(others, rules, self._with_best(others), key=self._length)
            if self._length(rules) == before:
                return rules

    def _with_best(self, rules: list[Rule]) -> list[Rule]:
        problem, (pos, neg) = self._problem, self._left(rules)
        best, most = [], 0.0
        for rule in self.met.values():
            p = (rule.pos & pos).bit_count()
            hopeful = p - rule.price > most and p >= problem.minpos
            if hopeful and (gain := problem.gain(rule, pos, neg)) > most:
                best, most = [rule], gain
        return rules + best

    def _grow(
        self, pos: int, neg: int, caution: float, start: Iterable[Test] = (), depth: int = DEPTH
    ) -> list[Rule]:
        key = pos, neg, caution, frozenset(start)
        if key not in self._grown:
            late = self._budget.expired and self.met
            found = [] if late else self._grower.grow(pos, neg, caution, start, depth)
            self._grown[key] = self._keep(found)
        return self._grown[key]

    def _keep(self, rules: Iterable[Rule]) -> list[Rule]:
        return [self.met.setdefault(r.tests, r) for r in rules if self._problem.allows(r)]

    def _shorter(self, rule: Rule) -> list[Rule]:
        tests = sorted(rule.tests, key=self._place.__getitem__)
        return [self._problem.rule(others) for _, others in _each_apart(tests)]

    def _left(self, rules: Sequence[Rule]) -> tuple[int, int]:
        pos, neg = covered(rules)
        problem = self._problem
        # A limit on a rule's negatives counts those that other rules cover too.
        limited = problem.noise < math.inf or problem.minacc
        return problem.pos & ~pos, problem.neg if limited else problem.neg & ~neg

    def _length(self, rules: Sequence[Rule]) -> float:
        return length(self._problem, rules)


def _each_apart(items: list[T]) -> Iterator[tuple[T, list[T]]]:
    return ((item, items[:n] + items[n + 1 :]) for n, item in enumerate(items))
