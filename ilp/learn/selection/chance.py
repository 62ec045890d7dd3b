"""Whether rules say more about the labels than a search would find in random ones."""

import math
from collections.abc import Sequence

from proofwalk.ilp.learn.conditions.objective import Conjunction, Objective, covered
from proofwalk.ilp.learn.conditions.source import Source

TOY = 25  # examples, up to which no rule could pass this test, so none is put to it
MARGIN = 1.5  # nats that rules must save beyond their cost


def beat_chance(source: Source, objective: Objective, rules: Sequence[Conjunction]) -> bool:
    """Whether the first few `rules`, or one condition, save more nats on the labels than it takes
    to pick their conditions. A weak signal shows best in one condition, and is buried in many.

    The number of overlapping conditions overstates the choice. So with those no margin is asked
    for, and only a loose fit is doubted.
    """
    positives, negatives = objective.pos.bit_count(), objective.neg.bit_count()
    conditions, margin = source.conditions, 0 if source.overlapping else MARGIN

    def pays(theory: Sequence[Conjunction]) -> bool:
        p, n = (side.bit_count() for side in covered(theory))
        saved = _nats(positives, negatives) - _nats(p, n) - _nats(positives - p, negatives - n)
        ways = math.prod(math.comb(len(conditions), len(rule.body)) for rule in theory)
        return saved > math.log(ways) - math.lgamma(len(theory) + 1) + margin

    right, wrong = (side.bit_count() for side in covered(rules))
    is_tight = 4 * (positives - right + wrong) <= min(positives, negatives)
    return (
        positives + negatives <= TOY
        or (source.overlapping and is_tight)
        or any(pays(rules[:end]) for end in range(1, len(rules) + 1))
        or any(pays([objective.rule([each])]) for each in conditions)
    )


def _nats(p: int, n: int) -> float:
    return -sum(count * math.log(count / (p + n)) for count in (p, n) if count)
