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
    from scipy.special import stdtrit  # scipy.stats takes much longer to import.

    return float(stdtrit(freedom, 0.975))
