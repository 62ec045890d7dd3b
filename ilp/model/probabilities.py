"""From the rules that hold of a case to its probability, for both forms of theory."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofwalk.ilp.store.outcomes import Holdings, Outcomes, Verdict
from proofwalk.ilp.store.scorecard import Scorecard
from proofwalk.prolog.replies import Weighed
from proofwalk.prolog.terms import Term, arguments

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Weighing:
    """What weighted rules make of one goal. Rules go by their numbers, and are of every class.

    `totals` count the rules that hold, and `place` is that of the goal's class among them.
    `terms` has each rule's goal of `points/3`, and `handles` the proof that it holds or fails.
    """

    verdict: Verdict
    holding: tuple[int, ...]
    failing: tuple[int, ...]
    undecided: tuple[int, ...]
    totals: list[int]
    place: int | None  # None for a class that the scorecard lacks
    probabilities: list[float]
    terms: dict[int, Term]
    handles: dict[int, str]

    @classmethod
    def of(cls, scorecard: Scorecard, goal: Term, reply: Weighed) -> "Weighing":
        rules = {rule["number"]: rule for rule in reply["rules"]}
        holding, failing, undecided = (
            tuple(number for number, rule in rules.items() if rule["verdict"] == verdict)
            for verdict in Verdict
        )
        totals = scorecard.totals(holding)
        return cls(
            Verdict(reply["verdict"]),
            holding,
            failing,
            undecided,
            totals,
            place_of(goal, scorecard.classes),
            scorecard.probabilities(totals),
            {number: rule["term"] for number, rule in rules.items()},
            {number: rules[number]["handle"] for number in (*holding, *failing)},
        )

    @property
    def total(self) -> int:
        return 0 if self.place is None else self.totals[self.place]

    @property
    def probability(self) -> float:
        return 0 if self.place is None else self.probabilities[self.place]


@dataclass(frozen=True)
class Rates:
    """The probabilities of crisp rules: Laplace's estimate from each rule's training cases.

    `rows[n]` is for rule n, and `rows[0]` for the cases that no rule covers. A row has the rate of
    yes, or of each class. Of several rules that hold, the one latest in `ranked` counts.
    """

    rows: list[list[float]]
    ranked: list[int]

    @classmethod
    def of_sides(cls, pos: Outcomes, neg: Outcomes, rules: int) -> "Rates":
        counts = [(pos.covered_by(n), neg.covered_by(n)) for n in range(1, rules + 1)]
        return cls._ranking(
            [_smoothed(each)[:1] for each in [(pos.no, neg.no), *counts]], [0] * rules
        )

    @classmethod
    def of_classes(cls, cases: Holdings, classes: int, rule_classes: Sequence[int]) -> "Rates":
        import numpy as np

        masks = [~cases.masks.any(axis=0), *cases.masks]
        counts = (np.bincount(cases.places[mask], minlength=classes).tolist() for mask in masks)
        return cls._ranking([*map(_smoothed, counts)], rule_classes)

    @classmethod
    def _ranking(cls, rows: list[list[float]], places: Sequence[int]) -> "Rates":
        return cls(rows, sorted(range(1, len(rows)), key=lambda n: rows[n][places[n - 1]]))

    def given(self, holding: Iterable[int]) -> list[float]:
        return self.rows[max(holding, key=self.ranked.index, default=0)]

    def all_given(self, masks: "NDArray[np.bool_]") -> "NDArray[np.float64]":
        """`given` as a row for each case, from a mask of the cases for each rule."""
        import numpy as np

        best = np.zeros(masks.shape[1], np.intp)
        for number in self.ranked:
            best[masks[number - 1]] = number
        rates: NDArray[np.float64] = np.array(self.rows)[best]
        return rates


def place_of(goal: Term, classes: Sequence[Term]) -> int | None:
    """The place of the goal's class among `classes`. A question of yes or no has only place 0."""
    if not classes:
        return 0
    return classes.index(label) if (label := arguments(goal)[-1]) in classes else None


def _smoothed(counts: Sequence[int]) -> list[float]:
    return [(count + 1) / (sum(counts) + len(counts)) for count in counts]
