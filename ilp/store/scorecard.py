"""The points of weighted rules, and the probabilities that their totals give."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from proofwalk.prolog.terms import Term

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

EVEN = 0.5  # the cut-off unless another is chosen
MOST_POINTS = 1_000_000


@dataclass(frozen=True)
class Scorecard:
    """Each rule that holds adds its `points` once to the `base` of its class.

    A question of yes or no has one base, and no `classes`. Otherwise `base` has an item for each
    of `classes`, and `rule_classes` gives each rule's class as a place among them.
    """

    points: tuple[int, ...]
    base: tuple[int, ...]
    scale: float  # points to one unit of log-odds
    classes: tuple[str | int | float, ...] = ()
    rule_classes: tuple[int, ...] = ()

    def fits(self, rules: int) -> bool:
        """Whether these are sound values for so many rules."""
        return (
            len(self.points) == rules
            and all(abs(each) <= MOST_POINTS for each in (*self.points, *self.base))
            and 1 / MOST_POINTS <= self.scale <= MOST_POINTS
            and len(self.base) == max(len({*self.classes}), 1) >= len(self.classes)
            and len(self.rule_classes) == rules * bool(self.classes)
            and all(0 <= place < len(self.classes) for place in self.rule_classes)
        )

    def place(self, number: int) -> int:
        """Which of the totals the rule with this number adds to."""
        return self.rule_classes[number - 1] if self.classes else 0

    def totals(self, holding: Iterable[int]) -> list[int]:
        """One for each base, if the rules with these numbers hold."""
        totals = list(self.base)
        for number in set(holding):
            totals[self.place(number)] += self.points[number - 1]
        return totals

    def probabilities(self, totals: Sequence[float]) -> list[float]:
        """That of yes alone, or one for each class."""
        rivals = [*totals] if self.classes else [*totals, 0]
        odds = [math.exp((total - max(rivals)) / self.scale) for total in rivals]
        return [each / sum(odds) for each in odds[: len(totals)]]

    def needed(self, cutoff: float) -> int:
        """The least total whose probability reaches `cutoff`, and so gives a yes."""
        least = math.floor(self.scale * math.log(cutoff / (1 - cutoff)))
        return least if self.probabilities([least])[0] >= cutoff else least + 1

    def winner(self, totals: Sequence[int]) -> int:
        """The place of the class with the most points. On a tie it is the first."""
        return totals.index(max(totals))

    def all_totals(self, holding: "Iterable[NDArray[np.bool_]]", size: int) -> "NDArray[np.int64]":
        """`totals` as a row for each of `size` cases, from a mask of the cases for each rule."""
        import numpy as np

        totals = np.tile(np.array(self.base, np.int64), (size, 1))
        for number, mask in enumerate(holding, 1):
            totals[:, self.place(number)] += mask * self.points[number - 1]
        return totals

    def all_probabilities(self, totals: "NDArray[np.int64]") -> "NDArray[np.float64]":
        """`probabilities` for each row of `all_totals`."""
        import numpy as np

        rivals = totals if self.classes else np.column_stack([totals, np.zeros(len(totals))])
        odds = np.exp((rivals - rivals.max(axis=1, keepdims=True)) / self.scale)
        shares: NDArray[np.float64] = odds / odds.sum(axis=1, keepdims=True)
        return shares[:, : len(self.base)]


class RuleSet(NamedTuple):
    """A theory's rules as terms, with their points and cut-off if they are weighted."""

    clauses: Sequence[Term]
    scorecard: Scorecard | None = None
    cutoff: float = EVEN
