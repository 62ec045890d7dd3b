"""Takes from a change all that the flip does not need."""

import math
from collections.abc import Callable
from typing import TypeVar

from proofwalk.explain.counterfactual.edits import Edits
from proofwalk.explain.counterfactual.oracle import Oracle

Part = TypeVar("Part")


def minimised(oracle: Oracle, edits: Edits) -> Edits:
    """`edits` with no spare part, and with each number as near its old value as will do."""
    edits = without_spares(edits, oracle.flips)
    for at in range(len(edits)):
        if (nearer := _tightened(oracle, edits, at)) != edits:
            return minimised(oracle, nearer)
    return edits


def without_spares(
    parts: tuple[Part, ...], flips: Callable[[tuple[Part, ...]], bool]
) -> tuple[Part, ...]:
    """`parts` less those that can be dropped. Earlier ones are dropped first."""
    for at in range(len(parts)):
        if (rest := parts[:at] + parts[at + 1 :]) and flips(rest):
            return without_spares(rest, flips)
    return parts


def _tightened(oracle: Oracle, edits: Edits, at: int) -> Edits:
    """A binary search for the number of one edit, at the precision of the data."""
    if not (move := oracle.space.move(edits[at])):
        return edits
    domain, old, new = move
    sign = 1 if new > old else -1
    near, far = math.floor(sign * domain.steps(old)), math.ceil(sign * domain.steps(new))
    middle, best = far - 1, edits  # Most numbers are beside their threshold already.
    while near < middle:
        edit = oracle.space.with_value(edits[at], domain.value(domain.at(sign * middle)))
        tried = (*edits[:at], edit, *edits[at + 1 :])
        if oracle.flips(tried):
            best, far = tried, middle
        else:
            near = middle
        middle = (near + far) // 2
    return best
