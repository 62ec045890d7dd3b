"""What the data says about the values in one place of a predicate."""

import math
from collections import Counter
from collections.abc import Collection, Sequence, Set
from decimal import Decimal
from functools import cached_property

from proofwalk.ilp.task.task import Place
from proofwalk.prolog.terms import Term

MANY = 8  # With fewer distinct numbers, their being round may be chance.
SAMPLES = 12
PRECISE = 200  # distinct numbers that tell the precision


class Column:
    def __init__(self, values: Sequence[Term], places: Sequence[Place], ids: Set[Term]) -> None:
        """The numbers of the types in `ids` name things, and are no amounts."""
        self.counts = Counter(values)
        self._commonest = max(self.counts.values(), default=1)
        self.types = {place.type for place in places}
        self.signs = {place.sign for place in places}
        numbers = (v for v in values if type(v) is int or (type(v) is float and math.isfinite(v)))
        self.numbers: list[float] = sorted(numbers)
        is_name = self.signs & {"+", "#"} or self.types & ids
        self.is_measure = len(self.numbers) * 2 > len(values) and not is_name

    def rarity(self, value: Term) -> float:
        """From 0 for a typical value to 1 for one that the data does not have."""
        if self.is_measure and isinstance(value, int | float):
            return float(not self.numbers[0] <= value <= self.numbers[-1])
        return 1 - self.counts[value] / self._commonest

    @property
    def spread(self) -> float:
        return self.numbers[-1] - self.numbers[0] or abs(self.numbers[0]) or 1

    @cached_property
    def step(self) -> Decimal:
        """The precision of the data: 100 for round incomes, 0.01 for prices."""
        distinct = sorted(set(self.numbers) - {0})
        distinct = distinct[:: len(distinct) // PRECISE + 1]
        digits = [int(Decimal(str(n)).normalize().as_tuple().exponent) for n in distinct]
        finest = max(min(digits, default=0), math.floor(math.log10(self.spread)) - 4)
        return Decimal(10) ** (finest if len(distinct) >= MANY else min(finest, 0))

    def steps(self, number: float) -> Decimal:
        return Decimal(str(number)) / self.step

    def at(self, steps: int) -> float:
        return self.number(steps * self.step)

    def number(self, value: float | Decimal) -> float:
        """`value` in the data's own type, since Prolog tells 3 from 3.0."""
        return int(value) if self._whole and value == int(value) else float(value)

    def candidates(self, marks: Collection[float]) -> tuple[float, ...]:
        """Numbers to try, typical first: at and beside each of `marks`, in the data, beyond it."""
        low, high, distinct = self.numbers[0], self.numbers[-1], sorted(set(self.numbers))
        far = (round(self.steps(n)) for n in (low - self.spread, high + 10 * self.spread))
        ends = self.beside([*map(self.at, far)])
        some = distinct[:: math.ceil(len(distinct) / SAMPLES)]
        return self.typical_first({*some, *self.beside(marks), min(ends), max(ends)})

    def beside(self, marks: Collection[float]) -> set[float]:
        """The numbers at and next to `marks`. None is negative unless the data has such."""
        found = set()
        for mark in filter(math.isfinite, marks):
            near = self.steps(mark)
            found |= {self.at(math.ceil(near) - 1), self.at(math.floor(near) + 1)}
            if mark == int(mark) or not self._whole:
                found.add(self.number(mark))
        return {max(n, self.number(0)) for n in found} if self.numbers[0] >= 0 else found

    def typical_first(self, numbers: Collection[float]) -> tuple[float, ...]:
        return tuple(sorted(numbers, key=lambda number: (abs(number - self.middle), number)))

    @property
    def middle(self) -> float:
        return self.numbers[len(self.numbers) // 2]

    @cached_property
    def _whole(self) -> bool:
        return all(isinstance(number, int) for number in self.numbers)
