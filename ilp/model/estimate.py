"""Scores on cases that the rules were not learned from."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Measure:
    """A share or a score between 0 and 1, with its 95% confidence interval."""

    value: float
    low: float
    high: float
