"""The beam search for one rule."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from proofwalk.ilp.learn.conditions.objective import Conjunction, Objective
from proofwalk.ilp.learn.conditions.source import Condition

WIDTH = 6  # of the beam
BARRED = 20  # a barred negative counts as this many false positives


class Beam:
    """Grows rules from `conditions`, of which the earlier wins a tie."""

    def __init__(self, objective: Objective, conditions: Sequence[Condition]) -> None:
        self._objective, self._conditions = objective, conditions
        self._pos = _BitMatrix([each.pos & objective.pos for each in conditions], objective.pos)
        self._neg = _BitMatrix([each.neg & objective.neg for each in conditions], objective.neg)
        self._sizes = np.array([each.size for each in conditions])
        self._variables = np.array([each.variables for each in conditions])
        self._prices = np.array([objective.price * each.cost for each in conditions])

    def grow(
        self, pos: int, neg: int, caution: float, start: Iterable[Condition], depth: int
    ) -> list[Conjunction]:
        """The rules on the way to covering much of `pos` and little of `neg`, allowed or not.

        To the beam, a false positive is `caution` times as bad as it is. With no caution, it
        looks for a larger share of `pos` than of `neg`, which is all that noisy labels may show.
        """
        beam, met = [self._objective.rule(start)], list[Conjunction]()
        seen: set[tuple[int, int]] = set()
        for _ in range(depth):
            steps = [step for rule in beam for step in self._steps(rule, pos, neg, caution)]
            steps.sort(key=lambda step: -step[0])
            beam, parents = [], len(met) + 2 * WIDTH
            for _, parent, index in steps:
                rule = self._objective.rule([*parent.body, self._conditions[index]])
                if (cover := (rule.pos & pos, rule.neg & neg)) not in seen:
                    seen.add(cover)
                    met.append(rule)
                    beam += [rule] * bool(cover[1] and len(beam) < WIDTH)
                    if len(met) == parents:
                        break
        return met

    def _steps(
        self, rule: Conjunction, pos: int, neg: int, caution: float
    ) -> list[tuple[float, Conjunction, int]]:
        """The best conditions to add, each with its score."""
        odds = pos.bit_count() / max(neg.bit_count(), 1)
        objective, pos, neg = self._objective, rule.pos & pos, rule.neg & neg
        p = self._pos.counts(pos)
        literals, variables = objective.room(rule)
        room = (self._sizes <= literals) & (self._variables <= variables)
        fit = np.flatnonzero(room & (p >= objective.minpos))
        n = self._neg.counts(neg, fit)
        useful = n < neg.bit_count()
        fit, n = fit[useful], n[useful]
        if barred := neg & objective.barred:
            n = n + BARRED * self._neg.counts(barred, fit)
        p, price = p[fit], self._prices[fit] + rule.price
        wrong = caution * objective.weight * n
        # p²/(p + wrong) is near p - wrong for a precise rule, but never below 0 for a rough one.
        scores = (p * (p / (p + wrong)) if caution else p - odds * n) - price
        best = np.argsort(-scores, kind="stable")[: 3 * WIDTH]
        return [(scores[each], rule, fit[each]) for each in best]


class _BitMatrix:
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
