"""Whether one column tells the classes apart so well that it may be known only with them."""

import numpy as np

from ilp.imports import GIVEAWAY
from ilp.tables.table import Column, Mask

FEWEST = 10  # rows of each class, below which a clean split says little
STRAYS = 0.02  # of a class
GAP = 1 / 3  # of the column's range


def is_computed(column: Column, its: Mask) -> bool:
    """Whether it is empty or 0 in one class alone, or has numbers far apart for the two.

    A cause leaves no such mark: its values run up to the threshold from both sides.
    """
    if min(its.sum(), (~its).sum()) < FEWEST:
        return False
    blanks = [np.isnan(column.values)]
    if column.categories is None:
        blanks.append(blanks[0] | (column.values == 0))
        varies = len(np.unique(column.values)) > FEWEST
        if varies and _gap(column, its) > GAP * np.ptp(column.values[~blanks[0]]):
            return True
    return any(abs(blank[its].mean() - blank[~its].mean()) >= 1 - STRAYS for blank in blanks)


def doubt(name: str, column: Column, its: Mask) -> str:
    """A note, if the column alone decides which rows are `its`."""
    if min(its.sum(), (~its).sum()) < FEWEST:
        return ""
    if column.categories is None:
        parts = _gap(column, its) > 0
    else:
        parts = not np.isnan(column.values).any() and len(column.categories) <= FEWEST
        parts &= not np.isin(column.values[its], column.values[~its]).any()
    if not (parts or is_computed(column, its)):
        return ""
    return (
        f"{name} {GIVEAWAY}. If it is only known afterwards, "
        f'write "{name}" = "ignore" under [read].'
    )


def _gap(column: Column, its: Mask) -> float:
    """Between the numbers of the two sides. It is NaN if any is missing."""
    one, other = column.values[its], column.values[~its]
    return float(max(one.min() - other.max(), other.min() - one.max()))
