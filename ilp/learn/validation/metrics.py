"""Scores of verdicts and of probabilities. `truth` says which cases are positive."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from proofwalk.ilp.model.estimate import Measure

Flags = NDArray[np.bool_]
Numbers = NDArray[np.float64]
Z = 1.96  # standard errors on each side of a 95% interval
BINS = 10


def share(hits: float, total: float) -> Measure:
    """With Wilson's interval, which also holds for few cases and near 0 or 1."""
    if not total:
        return Measure(0.0, 0.0, 1.0)
    value, padded = float(hits / total), float(total) + Z**2
    middle = (float(hits) + Z**2 / 2) / padded
    half = Z * math.sqrt(hits * (1 - value) + Z**2 / 4) / padded
    return Measure(value, max(0.0, min(value, middle - half)), min(1.0, max(value, middle + half)))


def f1(truth: Flags, given: Flags) -> Measure:
    """F1 is 2J / (1 + J), where J is the share of hits among hits and mistakes."""
    j = share((truth & given).sum(), (truth | given).sum())
    return Measure(*(2 * each / (1 + each) for each in (j.value, j.low, j.high)))


def _placements(truth: Flags, scores: Numbers) -> Numbers:
    """For each case, the share of the other side's cases against which it is ranked rightly."""
    found = np.empty(len(truth))
    for side, signed in ((truth, scores), (~truth, -scores)):
        others = np.sort(signed[~side])
        below = others.searchsorted(signed[side]) + others.searchsorted(signed[side], "right")
        found[side] = below / (2 * len(others))
    return found


def auc(truth: Flags, scores: Numbers, folds: Sequence[int] = ()) -> Measure | None:
    """The chance that a positive is ranked above a negative, or None if a side has no case.

    With a column for each class in both arguments, it is the mean over the classes that occur,
    each against the rest. The interval is Wilson's, for as many cases as would give DeLong's
    variance. `folds` are the sizes of runs of cases that different rules scored.
    """
    if not (parts := _by_class(truth, scores, folds)):
        return None
    value, influence = _mean_auc(parts)
    variance, spread = float(influence @ influence), value * (1 - value)
    fewest = min(min(its.sum(), (~its).sum()) for its, _ in parts)
    cases = spread / variance if spread and variance else float(fewest)
    return share(value * cases, cases)


def auc_gain(
    truth: Flags, scores: Numbers, others: Numbers, folds: Sequence[int] = ()
) -> tuple[float, float]:
    """How much higher the AUC of `scores` is than that of `others`, and its standard error."""
    if not (parts := _by_class(truth, scores, folds)):
        return 0.0, 0.0
    (one, moved), (other, also) = _mean_auc(parts), _mean_auc(_by_class(truth, others, folds))
    return one - other, float(np.linalg.norm(moved - also))


def _by_class(truth: Flags, scores: Numbers, folds: Sequence[int]) -> list[tuple[Flags, Numbers]]:
    columns = zip(*(each.reshape(len(truth), -1).T for each in (truth, scores)), strict=True)
    return [
        (its, _within_folds(its, ranked, folds))
        for its, ranked in columns
        if 0 < its.sum() < len(its)
    ]


def _within_folds(truth: Flags, scores: Numbers, folds: Sequence[int]) -> Numbers:
    """Across folds the AUC comes out too low: a fold with more positives leaves its rules fewer.

    So cases are compared within their folds, unless one of those lacks a side.
    """
    ends = np.cumsum(folds[:-1], dtype=int)
    sides, ranked = np.split(truth, ends), np.split(scores, ends)
    if all(0 < its.sum() < len(its) for its in sides):
        return np.concatenate([*map(_placements, sides, ranked)])
    return _placements(truth, scores)


def _mean_auc(parts: list[tuple[Flags, Numbers]]) -> tuple[float, Numbers]:
    value = float(np.mean([placed[its].mean() for its, placed in parts]))
    return value, np.mean([_influence(its, placed) for its, placed in parts], axis=0)


def _influence(truth: Flags, placed: Numbers) -> Numbers:
    """How far each case moves the AUC."""
    moved: Numbers = (placed - placed[truth].mean()) / np.where(truth, truth.sum(), (~truth).sum())
    return moved


def calibration_error(truth: Flags, probabilities: Numbers) -> float:
    """The mean gap between probability and observed rate, over ten bins of equal width (ECE)."""
    bins = np.linspace(0, 1, BINS + 1)[1:-1].searchsorted(probabilities)
    return float(abs(np.bincount(bins, truth - probabilities)).sum() / len(truth))


def lift(truth: Flags, scores: Numbers) -> float | None:
    """The rate of positives in the top tenth, over that in all. Ties share the last places."""
    if not truth.any():
        return None
    room = math.ceil(len(truth) / 10)
    last = np.sort(scores)[-room]
    above = truth[scores > last]
    hits = above.sum() + (room - len(above)) * truth[scores == last].mean()
    return float(hits / room / truth.mean())


def best_f1_cutoff(truth: Flags, probabilities: Numbers) -> float:
    """The probability from which a yes gives the best F1: a round one between two that occur."""
    values, places = np.unique(probabilities, return_inverse=True)
    hits, given = (np.bincount(places, each)[::-1].cumsum()[::-1] for each in (truth, None))
    best = int(np.argmax(hits / (given + truth.sum())))
    low, high = float(values[best - 1]) if best else 0.0, float(values[best])
    middles = (round((low + high) / 2, digits) for digits in range(2, 17))
    return next((each for each in middles if low < each < high), high)
