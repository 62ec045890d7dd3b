"""The conditions on one column that are worth trying."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from proofwalk.ilp.learn.conditions.numeric import rounded
from proofwalk.ilp.store.rules import Condition
from proofwalk.ilp.store.table import Column, Mask, Rows, plain

CATEGORIES = 100  # of a column: those with the most positives, and those with the most negatives


def conditions(name: str, column: Column, rows: Mask, its: Mask, cuts: int) -> Iterator[Condition]:
    """Those that may part the `rows` that are `its` from the others, with up to `cuts` cuts."""
    known = rows & ~np.isnan(column.values)
    if known.any() and (rows & ~known).any():
        yield from (Condition(name, "empty"), Condition(name, "filled"))
    values, counts = np.unique(column.values[known], return_counts=True)
    positives = np.diff(
        np.sort(column.values[known & its]).searchsorted(values, "right"), prepend=0
    )
    if column.categories is None:
        for gap in _gaps(positives, counts, cuts):
            low, high = values[gap : gap + 2].tolist()
            yield Condition(name, ">=", plain(rounded(low, high)))
            yield Condition(name, "=<", plain(-rounded(-high, -low)))
        return
    for value in values[np.argsort(-positives, kind="stable")[:CATEGORIES]]:
        yield Condition(name, "==", column.categories[int(value)])
    if len(column.categories) > 2:
        for value in values[np.argsort(positives - counts, kind="stable")[:CATEGORIES]]:
            yield Condition(name, "\\==", column.categories[int(value)])


def _gaps(positives: NDArray[np.intp], counts: NDArray[np.intp], most: int) -> Rows:
    """The purest gap between values in each of `most` stretches; the purest of all come first."""
    p, size = np.cumsum(positives)[:-1], np.cumsum(counts)[:-1]
    rest_p, rest = positives.sum() - p, counts.sum() - size
    impurity = p * (size - p) / size + rest_p * (rest - rest_p) / rest
    share = positives / counts
    gaps = np.flatnonzero((share[:-1] != share[1:]) | (share[1:] % 1 > 0))
    best = [each[impurity[each].argmin()] for each in np.array_split(gaps, most) if len(each)]
    return np.array(sorted(best, key=impurity.__getitem__), np.intp)
