"""The numbers of one case as a point, and the classifier's verdict on other points."""

import math
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from explain.contrast import blackbox
from explain.contrast.changes import Change
from explain.contrast.limits import Limits
from explain.graded import reading
from explain.graded.terms import Scale
from ilp.outcomes import Verdict
from prolog.errors import Error
from prolog.terms import Term, Var, arguments, compound

if TYPE_CHECKING:
    from explain.explainer import Explainer

Point = tuple[float, ...]
UNMENTIONED, SLIGHT = 0.009, 0.05


@dataclass(frozen=True)
class Axis:
    """A feature of `case` that is `now` and may go from `low` to `high`."""

    scale: Scale
    case: Term
    now: float
    low: float
    high: float
    digits: int

    def fact(self, value: float) -> Term:
        return compound(self.scale.feature, self.case, value)

    def share(self, value: float) -> float:
        """The change to `value`, as a share of the feature's range."""
        return abs(value - self.now) / (self.scale.high - self.scale.low)

    def snap(self, value: float) -> float:
        """The nearest allowed value that is as short to write as the data's."""
        value = min(max(round(value, self.digits), self.low), self.high)
        return self.now if value == self.now else int(value) if value == int(value) else value


class Space:
    """A point `flips` if it is allowed and gives `goal` the verdict that is `wanted`."""

    def __init__(self, explainer: "Explainer", goal: Term, wanted: Verdict, limits: Limits) -> None:
        self.explainer, self.goal, self.wanted, self.limits = explainer, goal, wanted, limits
        found = reading.from_data(explainer.lexicon, explainer.model.task, explainer.knowledge)
        scales = {scale.feature: scale for scale in found} | explainer.scales
        self.axes = [axis for scale in scales.values() if (axis := self._axis(scale))]
        if not self.axes:
            raise Error(
                f"{explainer.knowledge.text(goal)} has no numeric features for this method to "
                "change. Ask without a method."
            )
        self.now = tuple(axis.now for axis in self.axes)
        self.flips = cache(self._flips)

    def change(self, point: Point) -> Change:
        moved = self.moved(point)
        return Change((*(a.fact(v) for a, v in moved),), (*(a.fact(a.now) for a, _ in moved),))

    def moved(self, point: Point) -> list[tuple[Axis, float]]:
        return [(a, value) for a, value in zip(self.axes, point, strict=True) if value != a.now]

    def distance(self, point: Point) -> float:
        return math.hypot(*(axis.share(value) for axis, value in self.moved(point)))

    def pruned(self, point: Point) -> Point:
        """`point` without the changes that it does not need, the smallest going first."""
        for at in sorted(range(len(point)), key=lambda n: self.axes[n].share(point[n])):
            if self.flips(fewer := (*point[:at], self.now[at], *point[at + 1 :])):
                point = fewer
        return point

    def _flips(self, point: Point) -> bool:
        change = self.change(point)
        if not (change and self.limits.allows(change.add, change.remove)):
            return False
        world = self.explainer.supposing(change)
        if world.ask:
            given = blackbox.label(world, self.goal)
            return blackbox.agrees(world.classes, self.goal, self.wanted, given)
        [reply] = world.model.worker.call("questions:verdicts", [self.goal])
        return Verdict(reply["verdict"]) == self.wanted

    def _axis(self, scale: Scale) -> Axis | None:
        facts = self.explainer.knowledge.facts
        label = self.explainer.classes.label(self.goal)
        for case in (thing for thing in arguments(self.goal) if thing != label):
            for fact in facts(compound(scale.feature, case, Var("Value")), 1):
                if isinstance(now := arguments(fact)[1], int | float):
                    low, high = self.limits.span(fact)
                    low, high = max(low, min(scale.low, now)), min(high, max(scale.high, now))
                    sample = facts(compound(scale.feature, Var("Case"), Var("Value")), 50)
                    digits = max(_digits(arguments(one)[1]) for one in (fact, *sample))
                    return Axis(
                        scale, case, now, *((low, high) if low <= high else (now, now)), digits
                    )
        return None


def _digits(value: Term) -> int:
    if not isinstance(value, float):
        return 0
    return next((n for n in range(9) if round(value, n) == value), 9)
