"""Linguistic terms: words such as "pale" and "black" for the values of a numeric feature."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

LEVELS = {2: ("low", "high"), 3: ("low", "medium", "high")}


class Trapezoid(NamedTuple):
    """Membership rises from 0 at `a` to 1 at `b`, and falls from 1 at `c` to 0 at `d`."""

    a: float
    b: float
    c: float
    d: float

    def membership(self, value: float) -> float:
        if self.b <= value <= self.c:
            return 1.0
        if self.a < value < self.b:
            return (value - self.a) / (self.b - self.a)
        return (self.d - value) / (self.d - self.c) if self.c < value < self.d else 0.0

    def cut(self, alpha: float) -> tuple[float, float]:
        """The values whose membership is at least `alpha`."""
        return self.a + alpha * (self.b - self.a), self.d - alpha * (self.d - self.c)


@dataclass(frozen=True)
class Scale:
    """The terms of the predicate `feature`, from low to high and with no gaps.

    `less` and `more` are its comparatives.
    """

    feature: str
    noun: str
    terms: dict[str, Trapezoid]
    unit: str = ""
    definition: str = ""
    less: str = "lower"
    more: str = "higher"

    @classmethod
    def of_values(cls, feature: str, noun: str, values: Sequence[float]) -> "Scale | None":
        """Terms that peak at the quartiles of `values`, if these differ."""
        ordered = sorted(values)
        if len(set(ordered)) < 3:
            return None
        low, high = ordered[0], ordered[-1]
        peaks = sorted({ordered[len(ordered) * quarter // 4] for quarter in (1, 2, 3)})
        peaks = peaks if peaks[1:] else [low, high]
        edges = [(low, low), *pairwise(peaks), (high, high)]
        shapes = (Trapezoid(*rise, *fall) for rise, fall in pairwise(edges))
        return cls(feature, noun, dict(zip(LEVELS[len(peaks)], shapes, strict=True)))

    @cached_property
    def low(self) -> float:
        return min(shape.a for shape in self.terms.values())

    @cached_property
    def high(self) -> float:
        return max(shape.d for shape in self.terms.values())

    @cached_property
    def spans(self) -> dict[str, tuple[float, float]]:
        """For each term, the values that no other term fits better. Neighbours share an end."""
        inner = (_crossing(*pair) for pair in pairwise(self.terms.values()))
        return dict(zip(self.terms, pairwise([self.low, *inner, self.high]), strict=True))

    def term(self, value: float) -> str | None:
        """The term that fits `value` best, the higher of two; None outside every term."""
        fitting = [name for name, (low, high) in self.spans.items() if low <= value <= high]
        return fitting[-1] if fitting else None

    def nearest(self, low: float = -math.inf, high: float = math.inf) -> list[str]:
        """The run of terms that is most like an interval: Stepin's linguistic approximation.

        Each α-cut, in steps of 0.01, votes for the run with the highest Jaccard similarity.
        """
        low, high = max(low, self.low), min(high, self.high)
        if low >= high:
            return [name] if low == high and (name := self.term(low)) else []
        names, shapes = list(self.terms), list(self.terms.values())
        met = [i for i, (a, d) in enumerate(self.spans.values()) if a < high and low < d]
        runs = [(first, last) for first in met[:2] for last in met[-2:] if first <= last]

        if not runs[1:]:
            return names[met[0] : met[-1] + 1] if met else []

        def vote(alpha: float) -> tuple[int, int]:
            def jaccard(run: tuple[int, int]) -> float:
                start, end = shapes[run[0]].cut(alpha)[0], shapes[run[1]].cut(alpha)[1]
                return (min(end, high) - max(start, low)) / (max(end, high) - min(start, low))

            return max(runs, key=jaccard)

        first, last = max(runs, key=[vote(step / 100) for step in range(1, 101)].count)
        return names[first : last + 1]


def _crossing(one: Trapezoid, above: Trapezoid) -> float:
    fall, rise = one.d - one.c, above.b - above.a
    if not fall or not rise:
        return above.b if fall else one.c
    return float(f"{(one.d * rise + above.a * fall) / (fall + rise):.12g}")
