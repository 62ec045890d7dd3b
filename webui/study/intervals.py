"""A mean with its 95% confidence interval, by Student's t."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """The mean of `n` values. One value gives no `interval`."""

    n: int
    mean: float
    interval: tuple[float, float] | None


def estimate(values: Sequence[float]) -> Estimate:
    n, mean = len(values), statistics.fmean(values)
    if n == 1:
        return Estimate(n, mean, None)
    half = critical_t(n - 1) * statistics.stdev(values) / math.sqrt(n)
    return Estimate(n, mean, (mean - half, mean + half))


def critical_t(freedom: int) -> float:
    """The t that 95% of the distribution lies within."""
    low, high = 0.0, math.pi / 2
    for _ in range(45):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < 0.95 else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _within(angle: float, freedom: int) -> float:
    """P(|T| < √freedom · tan angle), by Abramowitz and Stegun's 26.7.3 and 26.7.4."""
    odd, cosine = freedom % 2, math.cos(angle)
    total, term = 0.0, cosine**odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    series = math.sin(angle) * total
    return (angle + series) * 2 / math.pi if odd else series
