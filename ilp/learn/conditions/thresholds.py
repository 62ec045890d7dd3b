"""Where to cut a number's values so as to part the positives from the negatives."""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from proofwalk.prolog.dates import roundest_day

TAIL = 0.01, 0.03  # quantiles between which a rare, extreme value is cut off


class Gap(NamedTuple):
    """Two values. A threshold between them is as round as they allow."""

    low: float
    high: float
    of_dates: bool = False  # Then all are day numbers.

    @property
    def at_least(self) -> float:
        """A bound that `high` is at least, and `low` is not."""
        return (roundest_day if self.of_dates else _roundest)(self.low, self.high)

    @property
    def at_most(self) -> float:
        """A bound that `low` is at most, and `high` is not."""
        if self.of_dates:
            return self.at_least - 1  # the last of a year or a month
        return 0 - _roundest(-self.high, -self.low)


def best_gaps(
    values: NDArray[Any], is_positive: NDArray[np.bool_], most: int, of_dates: bool = False
) -> list[Gap]:
    """The gap of least Gini impurity in each of `most` stretches of `values`, the purest first.

    A gap between two values that only one and the same class has is never the best.
    """
    distinct, counts = np.unique(values, return_counts=True)
    positives = np.diff(np.sort(values[is_positive]).searchsorted(distinct, "right"), prepend=0)
    p, size = np.cumsum(positives)[:-1], np.cumsum(counts)[:-1]
    rest_p, rest = positives.sum() - p, counts.sum() - size
    impurity = p * (size - p) / size + rest_p * (rest - rest_p) / rest
    share = positives / counts
    gaps = np.flatnonzero((share[:-1] != share[1:]) | (share[1:] % 1 > 0))
    width = max(math.ceil(len(gaps) / most), 1)
    stretches = (gaps[start : start + width] for start in range(0, len(gaps), width))
    best = [each[impurity[each].argmin()] for each in stretches]
    return [
        Gap(distinct[n].item(), distinct[n + 1].item(), of_dates)
        for n in sorted(best, key=impurity.__getitem__)
    ]


def even_gaps(values: NDArray[Any], cuts: int, of_dates: bool = False) -> list[Gap]:
    """Ranges around `cuts` quantiles and in the tails. No label is seen, so none is overfitted.

    A value that fills such a range gives the gap on each side of it.
    """
    ordered, distinct = np.sort(values), np.unique(values).tolist()
    pairs = list(itertools.pairwise(distinct))
    if len(pairs) > cuts:
        step = 1 / (cuts + 1)
        spans = [(step * (n - 0.3), step * (n + 0.3)) for n in range(1, cuts + 1)]
        ends = ordered[
            (np.array([TAIL, *spans, (1 - TAIL[1], 1 - TAIL[0])]) * len(values)).astype(int)
        ]
        tied = {low for low, high in ends.tolist() if low == high}
        pairs = [*(pair for pair in pairs if not tied.isdisjoint(pair)), *map(tuple, ends.tolist())]
    return [Gap(low, high, of_dates) for low, high in sorted(pairs) if low < high]


def _roundest(low: float, high: float) -> float:
    """The roundest number above `low` and up to `high`; of several, the nearest to the middle."""
    if low < 0 <= high:
        return 0
    for digits in itertools.count(-math.ceil(math.log10(max(abs(low), abs(high))))):
        for near in ((low + high) / 2, high):
            if low < (value := round(near, digits)) <= high:
                return int(value) if value % 1 == 0 else value
    raise AssertionError
