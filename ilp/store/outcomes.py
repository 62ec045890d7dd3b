"""Verdicts, and what a model says of its labelled examples."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Verdict(StrEnum):
    """Equal to its string, and true only for yes."""

    YES = "yes"
    NO = "no"
    UNDECIDED = "undecided"

    def __bool__(self) -> bool:
        return self is Verdict.YES

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class Outcomes:
    """For one set of examples, by index: the rules behind each yes, and the undecided.

    A weighted rule may also hold of a no, so `covering` counts its examples, by its number.
    """

    size: int
    yes: dict[int, tuple[int, ...]]
    undecided: frozenset[int]
    covering: dict[int, int] = field(default_factory=dict)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Outcomes":
        yes = {index: tuple(rules) for index, *rules in fields["yes"]}
        covering = dict(Counter(fields["covering"]))
        return cls(fields["size"], yes, frozenset(fields["undecided"]), covering)

    @property
    def no(self) -> int:
        return self.size - len(self.yes) - len(self.undecided)

    def verdict(self, index: int) -> Verdict:
        if index in self.yes:
            return Verdict.YES
        return Verdict.UNDECIDED if index in self.undecided else Verdict.NO

    def covered_by(self, rule: int) -> int:
        return self.covering.get(rule) or sum(rule in rules for rules in self.yes.values())


class Holdings(NamedTuple):
    """For one set of examples: the mask of those whose case each rule holds of, a row for each
    rule, and the place of each example's class among the classes, which is 0 for yes or no."""

    masks: "NDArray[np.bool_]"
    places: "NDArray[np.intp]"


@dataclass(frozen=True)
class Counts:
    """Five counts that add up to the examples."""

    tp: int
    fp: int
    fn: int
    tn: int
    undecided: int

    @classmethod
    def of(cls, positives: Outcomes, negatives: Outcomes) -> "Counts":
        undecided = len(positives.undecided) + len(negatives.undecided)
        return cls(len(positives.yes), len(negatives.yes), positives.no, negatives.no, undecided)

    @property
    def total(self) -> int:
        return self.tp + self.fp + self.fn + self.tn + self.undecided

    @property
    def accuracy(self) -> float:
        return (self.tp + self.tn) / self.total if self.total else 0.0
