"""GEN: a genetic search for the nearest point that flips the verdict, with Stepin's parameters."""

import math
from functools import cache
from random import Random

from proofwalk.explain.counterfactual.minimiser import minimised
from proofwalk.explain.counterfactual.oracle import Oracle
from proofwalk.explain.counterfactual.proposers.features import Axis, Features, Point
from proofwalk.explain.counterfactual.search import Ending, Proposal

POPULATION, GENERATIONS, PATIENCE = 30, 1000, 30
ALPHA, CROSSOVER, MUTATION = 0.3, 0.8, 0.1


def propose(features: Features, oracle: Oracle, most: int) -> Proposal:
    """The best point found for each set of changed features, nearest first."""
    random, found = Random(0).random, dict[Point, float]()

    def drawn(axis: Axis) -> float:
        return axis.snap(axis.low + random() * (axis.high - axis.low))

    @cache
    def cost(point: Point) -> float:
        if not features.flips(point):
            return math.inf
        return found.setdefault(point, features.distance(point))

    def parent() -> Point:
        one, other = points[int(random() * POPULATION)], points[int(random() * POPULATION)]
        return one if cost(one) <= cost(other) else other

    def child() -> Point:
        genes, crossed = [], random() < CROSSOVER
        for axis, gene, other in zip(features.axes, parent(), parent(), strict=True):
            if random() < MUTATION:
                gene = drawn(axis)
            elif crossed and gene != other:
                gene = axis.snap(gene + (random() * (1 + 2 * ALPHA) - ALPHA) * (other - gene))
            genes.append(gene)
        return (*genes,)

    def founder() -> Point:
        return tuple(axis.now if random() < 0.5 else drawn(axis) for axis in features.axes)

    points = [founder() for _ in range(POPULATION)]
    best, stale = math.inf, 0
    for _ in range(GENERATIONS):
        elite = min(points, key=cost)
        best, stale = (cost(elite), 0) if cost(elite) < best else (best, stale + 1)
        if stale == (PATIENCE if found else 3 * PATIENCE):
            break
        # Until some point flips the verdict there is nothing to select, so all is drawn afresh.
        points = [elite, *(child() if found else founder() for _ in range(POPULATION - 1))]
    nearest = sorted(found, key=cost)[:POPULATION]
    kinds: dict[tuple[str, ...], Point] = {}
    for point in sorted(map(features.pruned, nearest), key=features.distance):
        kinds.setdefault(tuple(axis.scale.feature for axis, _ in features.moved(point)), point)
    best_sets = [
        minimised(oracle, features.edits(point)) for point in [*kinds.values()][: 2 * most]
    ]
    best_sets.sort(key=lambda edits: features.distance(features.point(edits)))
    return Proposal(best_sets, Ending.HEURISTIC)
