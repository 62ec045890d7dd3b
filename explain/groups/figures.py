"""The figures of a group: statistics of a column, and the model's scores."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from proofwalk.explain.groups.population import Group
from proofwalk.ilp.learn.validation.metrics import auc

STATISTICS: dict[str, Callable[[NDArray[np.float64]], float]] = {
    "mean": np.mean,
    "median": np.median,
    "min": np.min,
    "max": np.max,
    "sum": np.sum,
    "std": lambda values: float(np.std(values, ddof=1)) if len(values) > 1 else 0.0,
}
METRICS = ("accuracy", "precision", "recall", "specificity", "f1", "auc")


def confusions(group: Group) -> NDArray[np.intp]:
    """The cases by label and by verdict. The last column has those without a verdict."""
    population, rows = group.population, group.rows
    size = len(population.classes)
    cells = population.labels[rows] * (size + 1) + population.verdicts[rows] % (size + 1)
    return np.bincount(cells, minlength=size * (size + 1)).reshape(size, size + 1)


def score(group: Group, metric: str, place: int | None) -> float | None:
    """For the class at `place`, or else the mean over the classes for which it is defined."""
    population, counts = group.population, confusions(group)
    places = [*range(len(counts))] if place is None else [place]
    if metric == "accuracy":
        return float(counts.trace() / len(group))
    if metric == "auc":
        if population.probabilities is None:
            return None
        truth = population.labels[group.rows, None] == places
        found = auc(truth, population.probabilities[group.rows][:, places])
        return found.value if found else None
    hits, actual, given = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)[:-1]
    undecided = counts[:, -1].sum() - counts[:, -1]
    part, whole = {
        "precision": (hits, given),
        "recall": (hits, actual),
        "specificity": (len(group) - actual - (given - hits) - undecided, len(group) - actual),
        "f1": (2 * hits, actual + given),
    }[metric]
    shares = [part[each] / whole[each] for each in places if whole[each]]
    return float(np.mean(shares)) if shares else None
