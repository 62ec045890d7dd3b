"""XOR and EUC: the rules for the wanted class, ranked by how like the case their terms are."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from operator import getitem

from proofwalk.explain.counterfactual.oracle import Oracle
from proofwalk.explain.counterfactual.proposers.features import Axis, Features, Point
from proofwalk.explain.counterfactual.search import Ending, Proposal
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.prolog.terms import Term, Var, arguments, predicate, subterms

MOST_TRIES = 2_000
ABOVE, BELOW = ("at least", "greater than"), ("at most", "less than")
OPEN = -math.inf, math.inf
Box = dict[str, tuple[float, float]]  # the range that a rule leaves to each feature


def xor(case: Sequence[float], rule: Sequence[float]) -> float:
    """The share of bits that differ."""
    return sum(one != other for one, other in zip(case, rule, strict=True)) / len(case)


def propose(
    features: Features,
    method: str,
    bodies: Sequence[tuple[Sequence[Term], bool]],
    _oracle: Oracle,
    _most: int,
) -> Proposal:
    """For each rule, the nearest point within it that flips the verdict. The best rule is first.

    `bodies` has each rule's conditions, and whether meeting them would give the wanted verdict.
    """
    edges = [e for body, _ in bodies for e in _bounds([t for g in body for t in subterms(g)])]
    scores: dict[Point, tuple[float, float]] = {}
    # A plain no has no rule: it is whatever the rules leave.
    for box in [_box(body) for body, is_wanted in bodies if is_wanted] or [{}]:
        values = [_values(axis, edges, box.get(axis.scale.feature, OPEN)) for axis in features.axes]
        if point := next(filter(features.flips, _outwards(features, values)), None):
            score = _score(features, method, box, point), features.distance(point)
            point = features.pruned(point)
            scores[point] = min(score, scores.get(point, score))
    ranked = sorted(scores, key=scores.__getitem__)
    return Proposal([*map(features.edits, ranked)], Ending.HEURISTIC)


def _score(features: Features, method: str, box: Box, point: Point) -> float:
    case: list[float] = []
    rule: list[float] = []
    for axis, value in zip(features.axes, point, strict=True):
        scale = axis.scale
        terms = scale.nearest(*box.get(scale.feature, (value, value)))
        # Of several terms that a rule admits, the one nearest the case stands for it.
        term = min(terms, key=lambda t: abs(sum(scale.spans[t]) / 2 - axis.now), default=None)
        for name, shape in scale.terms.items():
            rule.append(name == term)
            crisp = name == scale.term(axis.now)
            case.append(crisp if method == "xor" else shape.membership(axis.now))
    return xor(case, rule) if method == "xor" else math.dist(case, rule)


def _bounds(goals: Sequence[Term]) -> Iterator[tuple[str, bool, float]]:
    """Each comparison in `goals`: its feature, whether it is a lower bound, and its number."""
    pairs = [(predicate(g)[0], *arguments(g)) for g in goals if len(arguments(g)) == 2]
    features: dict[Term, str] = {v: str(n) for n, _, v in reversed(pairs) if isinstance(v, Var)}
    for name, left, right in pairs:
        side = COMPARISONS.get(str(name), name)
        if side in ABOVE + BELOW and left in features and isinstance(right, int | float):
            yield features[left], side in ABOVE, right


def _box(body: Sequence[Term]) -> Box:
    box: Box = {}
    for feature, above, bound in _bounds(body):
        low, high = box.get(feature, OPEN)
        box[feature] = (max(low, bound), high) if above else (low, min(high, bound))
    return box


def _values(
    axis: Axis, edges: Iterable[tuple[str, bool, float]], span: tuple[float, float]
) -> list[float]:
    """The values worth trying, nearest first: beside each threshold, and amid each term."""
    step = axis.step
    beside = [n + d for name, _, n in edges if name == axis.scale.feature for d in (-step, 0, step)]
    amid = [sum(ends) / 2 for ends in axis.scale.spans.values()]
    values = {axis.now, *map(axis.snap, (*beside, *amid, axis.low, axis.high))}
    return sorted((v for v in values if span[0] <= v <= span[1]), key=axis.share)


def _outwards(features: Features, given: list[list[float]]) -> Iterator[Point]:
    """The combinations of values: those that change fewest features first, then the nearest."""
    values = [features.distinct(at, column) for at, column in enumerate(given)]
    if not all(values):
        return
    squares = [[a.share(v) ** 2 for v in own] for a, own in zip(features.axes, values, strict=True)]
    # Each combination is reached once: no place before the `last` one that moved moves again.
    heap = [(0, 0.0, (0,) * len(values), 0)]
    for _ in range(MOST_TRIES):
        if not heap:
            return
        moved, distance, places, last = heapq.heappop(heap)
        yield tuple(map(getitem, values, places))
        for n, at in enumerate(places[last:], last):
            if at + 1 < len(values[n]):
                near, far = squares[n][at : at + 2]
                further = (*places[:n], at + 1, *places[n + 1 :])
                heapq.heappush(heap, (moved + (not near), distance + far - near, further, n))
