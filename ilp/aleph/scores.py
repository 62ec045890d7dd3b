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
    sample: int = 0  # the random examples that posonly has in place of negatives


Score = Callable[[int, int, int, Context], float]


def _estimate(p: int, n: int, m: float | None, prior: float) -> float:
    m = math.sqrt(p + n) if m is None else m
    return (p + m * prior) / (p + n + m)


def _pbayes(p: int, n: int, _: int, context: Context) -> float:
    share, prior = p / (p + n), context.prior
    if share == prior:
        return prior
    return _estimate(p, n, share * (1 - share) / (share - prior) ** 2, prior)


def _posonly(p: int, n: int, length: int, context: Context) -> float:
    return math.log(p) - math.log((n + 1) / (context.sample + 2)) - length / p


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
    "mestimate": lambda p, n, length, context: _estimate(p, n, context.m, context.prior),
    "auto_m": lambda p, n, length, context: _estimate(p, n, None, context.prior),
    "pbayes": _pbayes,
    "posonly": _posonly,
    "wracc": _wracc,
    "entropy": _entropy,
    "gini": lambda p, n, length, context: -2 * p * n / (p + n) ** 2,
    "user": lambda p, n, length, context: math.inf,  # only a bound: the search asks cost/3
}
# Under these, the seed as a fact would have a perfect score. Two positives beat it instead.
PERFECT_FACTS = ("accuracy", "pbayes")


def score_to_beat(evalfn: str, context: Context) -> float:
    """The score of memorising the seed, which a rule has to exceed."""
    if evalfn in PERFECT_FACTS:
        return 0
    if evalfn == "posonly":
        return _posonly(1, 0, 3, context)
    special = {"wracc": -0.25, "entropy": -0.5, "gini": -0.5, "user": -math.inf}
    return special.get(evalfn, SCORES[evalfn](1, 0, 2, context))
