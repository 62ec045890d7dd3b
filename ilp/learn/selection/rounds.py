"""The loop of learning: select rules, refine the conditions that they use, and select again."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from proofwalk.ilp.learn.conditions.objective import Conjunction
from proofwalk.ilp.learn.conditions.source import Condition, Source, Use
from proofwalk.ilp.running.budget import Budget


class Selector(Protocol):
    """A way to choose rules, whatever their conditions mean."""

    def select(
        self, conditions: Sequence[Condition], start: Sequence[Conjunction]
    ) -> list[Conjunction]:
        """Rules that cost no more than `start`."""

    def cost(self, rules: Sequence[Conjunction]) -> float:
        """What `select` makes small."""

    def uses(self, conditions: Sequence[Condition], rules: Sequence[Conjunction]) -> list[Use]:
        """The conditions of `rules`, those most worth refining first."""


def improvements(
    source: Source, selector: Selector, rules: list[Conjunction], budget: Budget
) -> Iterator[list[Conjunction]]:
    """`rules`, and then the rules after each round, until a round gains nothing."""
    yield rules
    for _ in range(source.rounds):
        if budget.expired:
            return
        known = source.conditions
        source.refine(selector.uses(known, rules))
        if len(source.conditions) == len(known):
            return
        before, rules = selector.cost(rules), selector.select(source.conditions, rules)
        yield rules
        if selector.cost(rules) == before:
            return
