"""Whether rules tell more of the labels than a search finds in any noise."""

import math
from collections.abc import Sequence

from proofwalk.ilp.learn.selection.beam import Problem, Rule, Test
from proofwalk.ilp.learn.selection.crisp import covered

TOY = 25  # examples, up to which no rules could show that, so they are taken at their word
DOUBT = 1.5  # nats that a theory must save beyond its cost


def beat_chance(
    problem: Problem, tests: Sequence[Test], rules: Sequence[Rule], doubt: float = DOUBT
) -> bool:
    """Whether the first few `rules`, or one test, save more nats on the labels than it takes to
    pick their tests out of all. A weak signal shows best in one test, and is buried in many."""
    positives, negatives = problem.pos.bit_count(), problem.neg.bit_count()

    def pays(theory: Sequence[Rule]) -> bool:
        p, n = (side.bit_count() for side in covered(theory))
        saved = _nats(positives, negatives) - _nats(p, n) - _nats(positives - p, negatives - n)
        ways = math.prod(math.comb(len(tests), len(rule.tests)) for rule in theory)
        return saved > math.log(ways) - math.lgamma(len(theory) + 1) + doubt

    return (
        positives + negatives <= TOY
        or any(pays(rules[:end]) for end in range(1, len(rules) + 1))
        or any(pays([problem.rule([test])]) for test in tests)
    )


def _nats(p: int, n: int) -> float:
    return -sum(count * math.log(count / (p + n)) for count in (p, n) if count)
