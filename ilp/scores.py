"""Aleph's evaluation functions. A higher score is better."""

import math
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Context:
    """What a score may know besides the clause."""

    prior: float  # the share of positives among all examples
    m: float | None
    positives: int  # those still uncovered that match the head
    negatives: int  # those that match the head


Score = Callable[[int, int, int, Context], float]


def _mestimate(p: int, n: int, _: int, context: Context) -> float:
    m = math.sqrt(p + n) if context.m is None else context.m
    return (p + m * context.prior) / (p + n + m)


def _wracc(p: int, n: int, _: int, context: Context) -> float:
    total = context.positives + context.negatives
    return p / total - context.positives / total * (p + n) / total


def _entropy(p: int, n: int, _: int, context: Context) -> float:
    return sum(part / (p + n) * math.log2(part / (p + n)) for part in (p, n) if part)


# Each takes the positives covered (at least one), the negatives covered and the clause's length.
SCORES: dict[str, Score] = {
    "coverage": lambda p, n, length, context: p - n,
    "compression": lambda p, n, length, context: p - n - length + 1,
    "accuracy": lambda p, n, length, context: p / (p + n),
    "laplace": lambda p, n, length, context: (p + 1) / (p + n + 2),
    "mestimate": _mestimate,
    "wracc": _wracc,
    "entropy": _entropy,
    "gini": lambda p, n, length, context: -2 * p * n / (p + n) ** 2,
}


def score_to_beat(evalfn: str, context: Context) -> float:
    """The score of memorising the seed, which a rule has to exceed."""
    special = {"accuracy": 0, "wracc": -0.25, "entropy": -0.5, "gini": -0.5}
    return special.get(evalfn, SCORES[evalfn](1, 0, 2, context))
