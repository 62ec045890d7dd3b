"""The values that one argument of a predicate takes in the data."""

import itertools
import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Sequence, Set
from datetime import date
from decimal import Decimal
from functools import cached_property

from proofwalk.ilp.task.task import Place
from proofwalk.prolog.dates import day_number, from_day_number, magnitude
from proofwalk.prolog.terms import Term

MANY = 8  # A pattern in fewer distinct values, such as their being round, may be chance.
AMPLE = 10  # How often something must be expected before its absence is taken for a rule.
MOST_CODES = 3
WIDEST_LEVELS = 20
SAMPLES = 12  # numbers from the data that are tried
PRECISE = 200  # distinct numbers that are read to tell the precision


class Domain:
    """It `is_measure` if its values are amounts or dates. `numbers` has dates as day numbers."""

    def __init__(self, values: Sequence[Term], places: Sequence[Place], ids: Set[Term]) -> None:
        """`places` are the modes' marks for it. Numbers of the types in `ids` are only names."""
        self.counts = Counter(values)
        self._commonest = max(self.counts.values(), default=1)
        self.types = {place.type for place in places}
        self.signs = {place.sign for place in places}
        self.is_date = bool(values) and isinstance(values[0], date)
        self.numbers = sorted(self._numbers(values))
        is_name = self.signs & {"+", "#"} or self.types & ids
        self.is_measure = len(self.numbers) * 2 > len(values) and not is_name

    @property
    def is_unique(self) -> bool:
        """Whether no value occurs twice."""
        return self._commonest == 1

    def rarity(self, value: Term) -> float:
        """From 0 for a typical value to 1 for one that the data does not have."""
        if self.is_measure and (number := magnitude(value)) is not None:
            return float(not self.numbers[0] <= number <= self.numbers[-1])
        return 1 - self.counts[value] / self._commonest

    @property
    def spread(self) -> float:
        return self.numbers[-1] - self.numbers[0] or abs(self.numbers[0]) or 1

    @cached_property
    def step(self) -> Decimal:
        """The precision of the data: 100 for round incomes, 0.01 for prices, 1 for dates."""
        if self.is_date:
            return Decimal(1)
        distinct = sorted(set(self.numbers) - {0})
        distinct = distinct[:: len(distinct) // PRECISE + 1]
        digits = [int(Decimal(str(n)).normalize().as_tuple().exponent) for n in distinct]
        finest = max(min(digits, default=0), math.floor(math.log10(self.spread)) - 4)
        return Decimal(10) ** (finest if len(distinct) >= MANY else min(finest, 0))

    @cached_property
    def levels(self) -> list[float]:
        """The few small whole numbers that ample data keeps to, if they have gaps: 3, 6 and 7."""
        if self.is_date or not 1 < len(self.counts) < MANY or not self._is_whole:
            return []
        levels = sorted(set(self.numbers))
        is_ample = len(self.numbers) >= AMPLE * len(levels)
        return levels if is_ample and len(levels) <= self.spread <= WIDEST_LEVELS else []

    @property
    def skips_numbers(self) -> bool:
        """Whether some numbers within the range of the data are taken to be impossible."""
        return bool(self.levels or self._codes)

    def steps(self, number: float) -> Decimal:
        """`number` counted in steps. From one of the `levels` to the next is one step."""
        if (levels := self.levels) and number > levels[0]:
            below = bisect_right(levels, number) - 1
            width = levels[below + 1] - levels[below] if levels[below + 1 :] else 1
            return Decimal(str(levels[0] + below + (number - levels[below]) / width))
        return Decimal(str(number)) / self.step

    def at(self, steps: int) -> float:
        """The number that is so many `steps` or, where negative numbers are codes, such a code."""
        if (levels := self.levels) and (place := int(steps - levels[0])) > 0:
            return levels[min(place, len(levels) - 1)] + max(0, place + 1 - len(levels))
        number = float(steps * self.step) if self.step < 1 else steps * int(self.step)
        if number < 0 and self._codes:
            return max((code for code in self._codes if code <= number), default=self.numbers[0])
        return number

    def value(self, number: float) -> Term:
        """`number` as the data would write it, since Prolog tells 3 from 3.0."""
        if self.is_date:
            return from_day_number(number)
        return int(number) if self._is_whole and number == int(number) else float(number)

    def near(self, thresholds: Iterable[Term]) -> tuple[Term, ...]:
        """The values at and beside `thresholds`, and the median. The most typical come first."""
        return self._typical_first({*self._beside(self._numbers(thresholds)), self._median})

    def candidates(self, thresholds: Iterable[Term]) -> tuple[Term, ...]:
        """The values at and beside `thresholds`, some from the data, and two far beyond it."""
        low, high, distinct = self.numbers[0], self.numbers[-1], sorted(set(self.numbers))
        far = (round(self.steps(n)) for n in (low - self.spread, high + 10 * self.spread))
        ends = self._beside(map(self.at, far))
        some = distinct[:: math.ceil(len(distinct) / SAMPLES)]
        beside = self._beside(self._numbers(thresholds))
        return self._typical_first({*some, *beside, min(ends), max(ends)})

    def _numbers(self, values: Iterable[Term]) -> Iterable[float]:
        if self.is_date:
            return (day_number(v) for v in values if isinstance(v, date))
        return (v for v in values if type(v) is int or (type(v) is float and math.isfinite(v)))

    def _beside(self, thresholds: Iterable[float]) -> set[float]:
        """None is negative unless the data has such numbers."""
        found = set()
        for threshold in thresholds:
            steps = self.steps(threshold)
            found |= {self.at(math.ceil(steps) - 1), self.at(math.floor(steps) + 1)}
            if (threshold < 0 and self._codes) or (self.levels and steps % 1):
                continue
            if threshold == int(threshold) or not self._is_whole:
                found.add(threshold)
        return found if self.is_date or self.numbers[0] < 0 else {max(n, 0) for n in found}

    def _typical_first(self, numbers: Collection[float]) -> tuple[Term, ...]:
        median = self._median
        return tuple(map(self.value, sorted(numbers, key=lambda n: (abs(n - median), n))))

    @property
    def _median(self) -> float:
        return self.numbers[len(self.numbers) // 2]

    @cached_property
    def _codes(self) -> set[float]:
        """A few negative numbers well below many counts stand for "not asked" and the like."""
        negative = set(itertools.takewhile(lambda number: number < 0, self.numbers))
        are_few = 0 < len(negative) <= MOST_CODES and max(negative) < -self.step
        are_counts = self._is_whole and 0 in self.counts and len(self.counts) >= MANY
        return negative if are_few and are_counts else set()

    @cached_property
    def _is_whole(self) -> bool:
        return all(isinstance(number, int) for number in self.numbers)
