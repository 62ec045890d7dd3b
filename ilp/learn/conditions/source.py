"""What a selector of rules needs from a source of conditions.

A set of examples is a bitset: an `int` whose bit n stands for the nth positive, or negative.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from proofwalk.prolog.terms import Term

NEGATION = 0.25  # the extra cost of a negated condition, so that a plain one wins a tie


@dataclass(frozen=True, eq=False)
class Condition:
    """Something that a rule may require. Only its source knows what it means."""

    pos: int  # the positives that meet it
    neg: int  # the negatives that meet it
    size: int  # its literals, which count towards `clauselength`
    cost: float  # what it adds to a description, in literals
    variables: int = 0  # that it brings into a rule


Body = frozenset[Condition]


class Use(NamedTuple):
    """A condition's place in a theory. It decides the examples that meet the `rest` of its rule
    and none of the `other_rules`: these are `pos` and `neg`."""

    condition: Condition
    rest: Body
    other_rules: list[Body]
    pos: int
    neg: int


class Source(Protocol):
    """The conditions for one head. Refining them only ever adds to them."""

    rounds: int  # of refinement that are worth their time
    overlapping: bool  # whether many conditions say nearly the same, as chains of literals do

    @property
    def conditions(self) -> list[Condition]:
        """All that were found so far. The earlier of two wins a tie."""

    def refine(self, uses: Sequence[Use]) -> None:
        """Add variants of the conditions in use that suit the examples which they decide."""

    def separate(self, pos: int, neg: int) -> None:
        """Add conditions that tell these few examples apart."""

    def accepts(self, body: Body) -> bool:
        """Whether the task's bias allows a rule with this body."""

    def clause(self, body: Body) -> Term:
        """The rule with this body."""
