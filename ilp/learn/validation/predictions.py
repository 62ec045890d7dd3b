"""What rules say of labelled cases, beside the labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from proofwalk.ilp.learn.validation import metrics
from proofwalk.ilp.learn.validation.metrics import Flags, Numbers
from proofwalk.ilp.model.estimate import Ranking


@dataclass(frozen=True, eq=False)
class Predictions:
    """A row for each case. A question of yes or no has one column, and otherwise each class has.

    `cases` are the ids of a table's rows, or examples as text. An undecided case counts as wrong.
    """

    cases: NDArray[np.object_]
    truth: Flags
    given: Flags
    probabilities: Numbers

    @classmethod
    def joined(cls, parts: Sequence["Predictions"]) -> "Predictions":
        return cls(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))

    def take(self, rows: slice | Flags) -> "Predictions":
        return Predictions(*(each[rows] for each in vars(self).values()))

    @property
    def right(self) -> Flags:
        return np.asarray((self.truth == self.given).all(axis=1))

    @property
    def baseline(self) -> float:
        """The share of the commonest class."""
        shares = self.truth.mean(axis=0)
        return float(max(shares.max(), 1 - shares.sum()))

    def ranking(self) -> Ranking:
        """With several classes, the calibration is that of the likeliest, and there is no lift."""
        if not len(self.cases):
            return Ranking()
        auc = metrics.auc(self.truth, self.probabilities)
        likeliest = np.arange(len(self.cases)), self.probabilities.argmax(axis=1)
        top = self.truth[likeliest], self.probabilities[likeliest]
        lift = metrics.lift(*top) if auc and self.truth.shape[1] == 1 else None
        return Ranking(auc.value if auc else None, metrics.calibration_error(*top), lift)
