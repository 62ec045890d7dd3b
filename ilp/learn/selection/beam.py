"""Rules over bitsets, and the beam search for one rule. Nothing here knows what a test means."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

import numpy as np
from numpy.typing import NDArray

WIDTH = 6  # of the beam
BARRED = 20  # false positives, which a barred one is worth to the beam


@dataclass(frozen=True, eq=False)
class Test:
    """What a rule may require: the examples that pass it, its literals and new variables, and
    what it adds to a description, counted in literals."""

    pos: int
    neg: int
    size: int
    bulk: float
    variables: int = 0


@dataclass(frozen=True)
class Rule:
    """Tests, and the examples that pass them all."""

    tests: frozenset[Test]
    pos: int
    neg: int
    price: float

    @property
    def size(self) -> int:
        return 1 + sum(test.size for test in self.tests)


@dataclass(frozen=True)
class Problem:
    """The examples, what a false positive costs beside a false negative, what a literal
    costs, and the limits on a rule, under the names of the settings."""

    pos: int
    neg: int
    weight: float = 1
    price: float = 1.01
    rules: float = math.inf
    clauselength: float = math.inf
    variables: float = math.inf
    noise: float = math.inf
    minacc: float = 0
    minpos: int = 2
    accepts: Callable[[frozenset[Test]], bool] = bool
    barred: int = 0  # negatives that no rule may cover
    needed: int = 0  # positives that get a rule, whether or not it pays

    def rule(self, tests: Iterable[Test]) -> Rule:
        chosen = frozenset(tests)
        pos = reduce(and_, (test.pos for test in chosen), self.pos)
        neg = reduce(and_, (test.neg for test in chosen), self.neg)
        return Rule(chosen, pos, neg, self.price * (1 + math.fsum(test.bulk for test in chosen)))

    def allows(self, rule: Rule) -> bool:
        p, n = rule.pos.bit_count(), rule.neg.bit_count()
        within = p >= self.minpos and n <= self.noise and p >= self.minacc * (p + n)
        return (
            within and not rule.neg & self.barred and bool(rule.tests) and self.accepts(rule.tests)
        )

    def gain(self, rule: Rule, pos: int, neg: int) -> float:
        """By how much `rule` shortens a description that leaves `pos` and `neg` uncovered."""
        wrong = self.weight * (rule.neg & neg).bit_count()
        return (rule.pos & pos).bit_count() - wrong - rule.price

    def is_clear(self, rule: Rule, pos: int, neg: int) -> bool:
        """Whether its gain is three standard errors above nothing."""
        examples = (rule.pos & pos).bit_count() + (rule.neg & neg).bit_count()
        return self.gain(rule, pos, neg) > 3 * math.sqrt(examples)


class Grower:
    """Grows rules from `tests`, of which the earlier wins a tie."""

    def __init__(self, problem: Problem, tests: Sequence[Test]) -> None:
        self._problem, self._tests = problem, tests
        self._pos = _Columns([test.pos & problem.pos for test in tests], problem.pos)
        self._neg = _Columns([test.neg & problem.neg for test in tests], problem.neg)
        self._sizes = np.array([test.size for test in tests])
        self._variables = np.array([test.variables for test in tests])
        self._prices = np.array([problem.price * test.bulk for test in tests])

    def grow(
        self, pos: int, neg: int, caution: float, start: Iterable[Test], depth: int
    ) -> list[Rule]:
        """The rules on the way to covering much of `pos` and little of `neg`, allowed or not.

        To the beam, a false positive is `caution` times as bad as it is. With no caution, it
        looks for a larger share of `pos` than of `neg`, which is all that noisy labels may show.
        """
        beam, met = [self._problem.rule(start)], list[Rule]()
        seen: set[tuple[int, int]] = set()
        for _ in range(depth):
            steps = [step for rule in beam for step in self._steps(rule, pos, neg, caution)]
            steps.sort(key=lambda step: -step[0])
            beam, parents = [], len(met) + 2 * WIDTH
            for _, parent, index in steps:
                rule = self._problem.rule([*parent.tests, self._tests[index]])
                if (cover := (rule.pos & pos, rule.neg & neg)) not in seen:
                    seen.add(cover)
                    met.append(rule)
                    beam += [rule] * bool(cover[1] and len(beam) < WIDTH)
                    if len(met) == parents:
                        break
        return met

    def _steps(
        self, rule: Rule, pos: int, neg: int, caution: float
    ) -> list[tuple[float, Rule, int]]:
        """The best tests to add, each with its score."""
        odds = pos.bit_count() / max(neg.bit_count(), 1)
        problem, pos, neg = self._problem, rule.pos & pos, rule.neg & neg
        p = self._pos.counts(pos)
        room = self._sizes <= problem.clauselength - rule.size
        room &= self._variables <= problem.variables - sum(test.variables for test in rule.tests)
        fit = np.flatnonzero(room & (p >= problem.minpos))
        n = self._neg.counts(neg, fit)
        useful = n < neg.bit_count()
        fit, n = fit[useful], n[useful]
        if barred := neg & problem.barred:
            n = n + BARRED * self._neg.counts(barred, fit)
        p, price = p[fit], self._prices[fit] + rule.price
        wrong = caution * problem.weight * n
        # p²/(p + wrong) is near p - wrong for a precise rule, but never below 0 for a rough one.
        scores = (p * (p / (p + wrong)) if caution else p - odds * n) - price
        best = np.argsort(-scores, kind="stable")[: 3 * WIDTH]
        return [(scores[each], rule, fit[each]) for each in best]


class _Columns:
    """Bitsets side by side, so that all of them are counted at once."""

    def __init__(self, bitsets: Sequence[int], examples: int) -> None:
        self._length = examples.bit_length() // 64 + 1
        self._words = np.ascontiguousarray(self._packed(bitsets).T)

    def counts(self, examples: int, among: NDArray[np.intp] | None = None) -> NDArray[np.int32]:
        [mask] = self._packed([examples])
        rows = np.flatnonzero(mask)
        words = self._words[rows]
        words &= mask[rows, None]
        counts: NDArray[np.int32] = np.bitwise_count(words).sum(axis=0, dtype=np.int32)
        return counts if among is None else counts[among]

    def _packed(self, bitsets: Sequence[int]) -> NDArray[np.uint64]:
        data = b"".join(each.to_bytes(8 * self._length, "little") for each in bitsets)
        return np.frombuffer(data, "<u8").reshape(-1, self._length)
