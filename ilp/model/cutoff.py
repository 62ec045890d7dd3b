"""The cut-off that a user asks for: outright, by the costs of mistakes, or by a recall."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real

from proofwalk.ilp.store.scorecard import Scorecard
from proofwalk.prolog.errors import Error

Costs = str | Sequence[float]  # of a false positive and of a false negative: "1:5" or (1, 5)
_NEAREST = 1e-12  # how near a cut-off may come to 0 or to 1


@dataclass(frozen=True)
class Aim:
    """Either the cut-off itself, or the share of the positives that it must find."""

    probability: float | None = None
    recall: float = 1

    @classmethod
    def of(
        cls, cutoff: float | None = None, costs: Costs | None = None, recall: float | None = None
    ) -> "Aim | None":
        """What these options ask for, if any is given."""
        if sum(each is not None for each in (cutoff, costs, recall)) > 1:
            raise Error("A cut-off, costs and a recall each set the cut-off. Give only one.")
        if recall is not None:
            if not (isinstance(recall, Real) and 0 < recall <= 1):
                raise Error("The recall must be above 0 and at most 1, such as 0.8.")
            return cls(recall=float(recall))
        if costs is not None:
            return cls(_break_even(costs))
        if cutoff is not None and not (isinstance(cutoff, Real) and 0 < cutoff < 1):
            raise Error("The cut-off must be a probability above 0 and below 1, such as 0.3.")
        return None if cutoff is None else cls(float(cutoff))

    def cutoff(self, positives: Iterable[float]) -> float:
        """The cut-off, given the probability of each positive example.

        For a recall it is the highest that reaches it.
        """
        if self.probability is not None:
            return self.probability
        ranked = sorted(positives, reverse=True)
        last = float(ranked[max(math.ceil(round(self.recall * len(ranked), 9)), 1) - 1])
        return _inside(last - _NEAREST)


def check_takes_cutoff(scorecard: Scorecard | None) -> None:
    if scorecard is None:
        raise Error(
            "Crisp rules say yes wherever a rule holds, so they have no cut-off. "
            "Learn with --form weighted."
        )
    if scorecard.classes:
        raise Error(
            "A cut-off is for two classes. With more, a case gets its likeliest class. "
            "Leave out the cut-off, or learn one class against the rest."
        )


def _break_even(costs: Costs) -> float:
    """The probability from which a yes costs less on average than a no."""
    try:
        false_yes, false_no = map(float, costs.split(":") if isinstance(costs, str) else costs)
    except (TypeError, ValueError):
        false_yes = false_no = math.nan
    if not (0 < false_yes < math.inf and 0 < false_no < math.inf):
        raise Error(
            "Give the costs of a false positive and of a false negative as two numbers above 0, "
            "such as 1:5."
        )
    return _inside(1 / (1 + false_no / false_yes))


def _inside(probability: float) -> float:
    return min(max(probability, _NEAREST), 1 - _NEAREST)
