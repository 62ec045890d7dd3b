"""GEN: a genetic search for the nearest point that flips the verdict, with Stepin's parameters."""

import numpy as np

from explain.graded.space import Point, Space

POPULATION, GENERATIONS, PATIENCE = 30, 1000, 30
ALPHA, CROSSOVER, MUTATION = 0.3, 0.8, 0.1


def evolved(space: Space, seed: int = 0) -> list[Point]:
    """The best point found for each set of changed features, nearest first."""
    random = np.random.default_rng(seed)
    low, high = np.array([(axis.low, axis.high) for axis in space.axes], float).T
    shape = POPULATION, len(space.axes)
    genes = np.where(random.random(shape) < 0.5, space.now, random.uniform(low, high, shape))
    found: dict[Point, float] = {}
    best, stale = np.inf, 0
    for _ in range(GENERATIONS):
        points = [
            (*(a.snap(v) for a, v in zip(space.axes, row, strict=True)),) for row in genes.tolist()
        ]
        found |= {point: space.distance(point) for point in points if space.flips(point)}
        costs = np.array([found.get(point, np.inf) for point in points])
        best, stale = (costs.min(), 0) if costs.min() < best else (best, stale + 1)
        if stale == PATIENCE:
            break
        one, other = random.integers(POPULATION, size=(2, 2, POPULATION))
        mothers, fathers = genes[np.where(costs[one] <= costs[other], one, other)]
        blends = mothers + random.uniform(-ALPHA, 1 + ALPHA, shape) * (fathers - mothers)
        children = np.where(random.random((POPULATION, 1)) < CROSSOVER, blends, mothers)
        # Until some point flips the verdict there is nothing to select, so all is drawn afresh.
        mutated = random.random(shape) < (MUTATION if found else 1)
        children = np.where(mutated, random.uniform(low, high, shape), children)
        children[0] = genes[costs.argmin()]
        genes = children.clip(low, high)
    nearest = sorted(found, key=found.__getitem__)[:POPULATION]
    kinds: dict[tuple[str, ...], Point] = {}
    for point in sorted(map(space.pruned, nearest), key=space.distance):
        kinds.setdefault(tuple(axis.scale.feature for axis, _ in space.moved(point)), point)
    return [*kinds.values()]
