"""Recursive programs for labels of which a few may be wrong: one rule is added, swapped or dropped
at a time, while that lowers the sum of literals and mistakes. Each base case is also tried afresh
with each step, since the examples may show no base case."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain, groupby, islice, product
from operator import or_

from proofwalk.ilp.learn.programs.cover import Rule
from proofwalk.ilp.learn.programs.recursion import LONGEST, MOST_RULES, Recursion

NOISE = 0.15  # the share of labels that a program may take for wrong
ENOUGH = 600  # rules to choose from, past which no longer ones are made
MOST_TRIED = 1000  # programs in one move


class NoisyRecursion(Recursion):
    def nearest(self, most_rules: float) -> list[Rule] | None:
        """The best program found, if it has few mistakes."""
        self._slack = int(NOISE * (len(self._pos) + len(self._neg)))
        self._best, self._cost = list[int](), min(len(self._pos), len(self._neg))
        self._tried: set[frozenset[int]] = set()
        self._engine.call("programs:start", self._template, self._inputs, 0)
        steps: dict[int, int] = {}
        for _ in self._grow(min(self._language.most_literals, LONGEST)):
            bases, steps = (dict(chain(*kind.values())) for kind in (self._bases, self._steps))
            self._covers = bases | steps
            pairs = map(list, product(bases, steps if most_rules > 1 else ()))
            while self._improve(self._moves(min(most_rules, MOST_RULES))) or self._improve(pairs):
                pass
            if self._cost == self._size(self._best) or len(self._rules) > ENOUGH:
                break
        if not self._best or self._cost - self._size(self._best) > self._slack:
            return None
        return [self._rules[n] for n in sorted(self._best, key=lambda n: (n in steps, n))]

    def _moves(self, most: float) -> Iterator[list[int]]:
        for dropped in [*self._best, *[None] * (len(self._best) < most)]:
            rest = [number for number in self._best if number != dropped]
            yield rest
            yield from ([*rest, number] for number in self._covers if number not in self._best)

    def _improve(self, programs: Iterable[list[int]]) -> bool:
        """Whether one of `programs` became the best."""
        before, hopeful = self._cost, sorted(filter(self._is_hopeful, programs), key=self._size)
        for size, group in groupby(islice(hopeful, MOST_TRIED), self._size):
            batch = list(group)
            self._tried.update(map(frozenset, batch))
            while size < self._cost and not self._language.spent:
                if not (found := self._first_fit(batch, self._cost - size - 1)):
                    break
                index, wrong = found
                self._best, self._cost, batch = batch[index], size + wrong, batch[index + 1 :]
        return self._cost < before

    def _is_hopeful(self, program: list[int]) -> bool:
        """A positive with no rule to start from is a mistake already."""
        missed = self._positives & ~reduce(or_, map(self._covers.__getitem__, program), 0)
        cheaper = self._size(program) + missed.bit_count() < self._cost
        return cheaper and frozenset(program) not in self._tried

    def _size(self, program: list[int]) -> int:
        return sum(len(self._rules[number]) for number in program)
