"""XOR and EUC: the rules for the wanted class, ranked by how like the case their terms are."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence
from operator import getitem

from proofwalk.explain.counterfactual.space import Axis, Point, Space
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import Term, Var, arguments, head_and_body, predicate, subterms

MOST_TRIES = 2_000
ABOVE, BELOW = ("at least", "greater than"), ("at most", "less than")
OPEN = -math.inf, math.inf
Box = dict[str, tuple[float, float]]


def xor(case: Sequence[float], rule: Sequence[float]) -> float:
    """The share of bits that differ."""
    return sum(one != other for one, other in zip(case, rule, strict=True)) / len(case)


def ranked(space: Space, method: str) -> list[Point]:
    """For each rule, the nearest point within it that flips the verdict. The best rule is first."""
    label = space.explainer.classes.label
    rules = [*map(head_and_body, space.explainer.model.clauses)]
    edges = [e for _, body in rules for e in _bounds([t for g in body for t in subterms(g)])]
    own = space.wanted == Verdict.YES
    boxes = [_box(body) for head, body in rules if (label(head) == label(space.goal)) == own]
    scores: dict[Point, tuple[float, float]] = {}
    # A plain no has no rule: it is whatever the rules leave.
    for box in boxes or [{}]:
        values = [_values(axis, edges, box.get(axis.scale.feature, OPEN)) for axis in space.axes]
        if point := next(filter(space.flips, _outwards(space, values)), None):
            score = _score(space, method, box, point), space.distance(point)
            point = space.pruned(point)
            scores[point] = min(score, scores.get(point, score))
    return sorted(scores, key=scores.__getitem__)


def _score(space: Space, method: str, box: Box, point: Point) -> float:
    case: list[float] = []
    rule: list[float] = []
    for axis, value in zip(space.axes, point, strict=True):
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
    features = {v: str(name) for name, _, v in reversed(pairs) if isinstance(v, Var)}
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
    step = 10**-axis.digits
    beside = [n + d for name, _, n in edges if name == axis.scale.feature for d in (-step, 0, step)]
    amid = [sum(ends) / 2 for ends in axis.scale.spans.values()]
    values = {axis.now, *map(axis.snap, (*beside, *amid, axis.low, axis.high))}
    return sorted((v for v in values if span[0] <= v <= span[1]), key=axis.share)


def _outwards(space: Space, given: list[list[float]]) -> Iterator[Point]:
    """The combinations of values: those that change fewest features first, then the nearest."""
    values = [space.distinct(at, column) for at, column in enumerate(given)]
    if not all(values):
        return
    squares = [[a.share(v) ** 2 for v in own] for a, own in zip(space.axes, values, strict=True)]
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
