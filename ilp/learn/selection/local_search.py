"""Local search for a set of rules with a short description."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from proofwalk.ilp.learn.conditions.objective import Conjunction, Objective, covered
from proofwalk.ilp.learn.conditions.source import Condition
from proofwalk.ilp.learn.selection.beam import Beam
from proofwalk.ilp.running.budget import Budget

T = TypeVar("T")
CAUTIONS = (2, 8, 32)  # each gives a first theory, from a few broad rules to many narrow ones
PASSES = 3
DEPTH = 7  # conditions that one search adds to a rule


class LocalSearch:
    """`met` gathers the allowed rules that the search has come across."""

    def __init__(
        self, objective: Objective, conditions: Sequence[Condition], budget: Budget
    ) -> None:
        self._objective, self._budget, self._beam = objective, budget, Beam(objective, conditions)
        self._length = objective.description_length
        self._place = {each: place for place, each in enumerate(conditions)}
        self._grown: dict[object, list[Conjunction]] = {}
        self.met: dict[frozenset[Condition], Conjunction] = {}

    def best(self, start: Sequence[Conjunction] = ()) -> list[Conjunction]:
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

    def _cover(self, caution: float) -> list[Conjunction]:
        """Adds one rule after another, while they pay."""
        objective, rules = self._objective, list[Conjunction]()
        while len(rules) < objective.rules:
            pos, neg = self._left(rules)
            found = [r for r in self._grow(pos, neg, caution) if objective.gain(r, pos, neg) > 0]
            if not found:
                found = [
                    r for r in self._grow(pos, neg, 0) if objective.is_significant(r, pos, neg)
                ]
            if not found:
                break

            def merit(rule: Conjunction, pos: int = pos, neg: int = neg) -> float:
                p, n = (rule.pos & pos).bit_count(), (rule.neg & neg).bit_count()
                return p * p / (p + caution * objective.weight * n) - rule.price

            rules.append(max(found, key=merit))
        return rules

    def _regrow(self, rules: list[Conjunction]) -> None:
        """Grows rules that could join `rules` or replace one, afresh and from that one's body."""
        for caution in CAUTIONS:
            self._grow(*self._left(rules), caution)
        for rule, others in _each_apart(rules):
            pos, neg = self._left(others)
            self._grow(pos, neg, CAUTIONS[0])
            for start in (rule, *self._shorter(rule)):
                self._grow(pos, neg, 1, start.body, 1)

    def _exchange(self, rules: list[Conjunction]) -> list[Conjunction]:
        """Adds, drops, shortens and swaps rules until no such step helps."""
        while True:
            before = self._length(rules)
            for rule in [*rules, None]:
                if rule is not None:
                    self._keep(self._shorter(rule))
                elif len(rules) >= self._objective.rules:
                    break
                others = [other for other in rules if other is not rule]
                rules = min(others, rules, self._with_best(others), key=self._length)
            if self._length(rules) == before:
                return rules

    def _with_best(self, rules: list[Conjunction]) -> list[Conjunction]:
        objective, (pos, neg) = self._objective, self._left(rules)
        best, most = [], 0.0
        for rule in self.met.values():
            p = (rule.pos & pos).bit_count()
            hopeful = p - rule.price > most and p >= objective.minpos
            if hopeful and (gain := objective.gain(rule, pos, neg)) > most:
                best, most = [rule], gain
        return rules + best

    def _grow(
        self,
        pos: int,
        neg: int,
        caution: float,
        start: Iterable[Condition] = (),
        depth: int = DEPTH,
    ) -> list[Conjunction]:
        key = pos, neg, caution, frozenset(start)
        if key not in self._grown:
            late = self._budget.expired and self.met
            found = [] if late else self._beam.grow(pos, neg, caution, start, depth)
            self._grown[key] = self._keep(found)
        return self._grown[key]

    def _keep(self, rules: Iterable[Conjunction]) -> list[Conjunction]:
        return [self.met.setdefault(r.body, r) for r in rules if self._objective.allows(r)]

    def _shorter(self, rule: Conjunction) -> list[Conjunction]:
        conditions = sorted(rule.body, key=self._place.__getitem__)
        return [self._objective.rule(others) for _, others in _each_apart(conditions)]

    def _left(self, rules: Sequence[Conjunction]) -> tuple[int, int]:
        pos, neg = covered(rules)
        objective = self._objective
        # A limit on a rule's negatives counts those that other rules cover too.
        limited = objective.noise < math.inf or objective.minacc
        return objective.pos & ~pos, objective.neg if limited else objective.neg & ~neg


def _each_apart(items: list[T]) -> Iterator[tuple[T, list[T]]]:
    return ((item, items[:n] + items[n + 1 :]) for n, item in enumerate(items))
