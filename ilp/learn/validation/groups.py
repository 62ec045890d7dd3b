"""How verdicts and mistakes fall on the groups that a column makes."""

import math
from itertools import pairwise, permutations

import numpy as np

from proofwalk.ilp.learn.conditions.thresholds import Gap
from proofwalk.ilp.learn.validation.metrics import Flags, share
from proofwalk.ilp.model.estimate import Group, Measure
from proofwalk.ilp.store.table import Column

FEW_NUMBERS = 8  # distinct ones, each of which is a group
MOST_GROUPS = 60
FEWEST_CASES = 5  # in a group whose rate is compared with another's
EMPTY = "(empty)"


def banded(column: Column) -> Column:
    """The column as categories with no gap. Many numbers or dates are cut near their quartiles."""
    known = ~np.isnan(column.values)
    distinct, places = np.unique(column.values[known], return_inverse=True)
    if column.categories is not None or len(distinct) <= FEW_NUMBERS:
        names = [str(column.value(each)) for each in distinct]
    else:
        ordered, cuts = np.sort(column.values[known]), set[float]()
        for quartile in (0.25, 0.5, 0.75):
            low, high = (ordered[int(len(ordered) * (quartile + off))] for off in (-0.03, 0.03))
            if low == high:  # A common value starts a band, or ends the first one.
                low, high = distinct[max(distinct.searchsorted(high), 1) - 1 :][:2]
            cuts.add(Gap(float(low), float(high), column.is_date).at_least)
        ends = [column.value(each) for each in sorted(cuts)]
        under, over = ("before", "later") if column.is_date else ("under", "over")
        between = (f"{low} to {under} {high}" for low, high in pairwise(ends))
        names = [f"{under} {ends[0]}", *between, f"{ends[-1]} or {over}"]
        places = np.searchsorted(sorted(cuts), column.values[known], "right")
    values = np.full(len(known), float(len(names)))
    values[known] = places
    return Column(values, (*names, EMPTY))


def rates(bands: Column, truth: Flags, given: Flags, label: str | None = None) -> list[Group]:
    """For each of `bands` that has a case."""

    def rate(hits: Flags) -> Measure | None:
        return share(int(hits.sum()), len(hits)) if len(hits) else None

    groups = []
    for place, name in enumerate(bands.categories or ()):
        its = bands.values == place
        if yes := rate(given[its]):
            mistakes = rate(given[its & ~truth]), rate(~given[its & truth])
            groups.append(Group(name, int(its.sum()), yes, *mistakes, label))
    return groups


def widest_gap(groups: list[Group]) -> tuple[Group, Group] | None:
    """The groups whose rates of yes differ most surely, the higher first, if Newcombe's 95%
    interval for the difference leaves out 0."""

    def least(pair: tuple[Group, Group]) -> float:
        high, low = (each.yes for each in pair)
        return high.value - low.value - math.hypot(high.value - high.low, low.high - low.value)

    pairs = permutations((each for each in groups if each.cases >= FEWEST_CASES), 2)
    return max((pair for pair in pairs if least(pair) > 0), key=least, default=None)
