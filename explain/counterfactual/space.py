"""The numbers of one case as a point, and the classifier's verdict on other points."""

import math
import operator
from dataclasses import dataclass
from functools import cache

from proofwalk.explain import blackbox
from proofwalk.explain.counterfactual.checklist import Attribute, Checklist
from proofwalk.explain.counterfactual.limits import Limits
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import cell
from proofwalk.explain.fuzzy import terms
from proofwalk.explain.language.scales import Scale
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Compound, Term, arguments, compound, predicate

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

    def __init__(self, explainer: Explainer, goal: Term, wanted: Verdict, limits: Limits) -> None:
        self.explainer, self.goal, self.wanted, self.limits = explainer, goal, wanted, limits
        footing = explainer.footing(predicate(goal))
        names = [
            *dict.fromkeys(
                [*terms.features(explainer.lexicon, explainer.model.task), *explainer.scales]
            )
        ]
        # A black box may turn on any feature, but rules only on those that they name.
        used = [name for name in names if (name, 2) in footing.relations and not explainer.ask]
        self.axes = self._axes(used) or self._axes(names)
        if not self.axes:
            raise Error(
                f"{explainer.knowledge.text(goal)} has no numeric features for this method to "
                "change. Ask without a method."
            )
        self.now = tuple(axis.now for axis in self.axes)
        self.flips, self.confirmed = cache(self._flips), cache(self._confirmed)
        self._rules = None if explainer.ask else Checklist.of(footing, goal)
        attributes = dict(self._rules.attributes) if self._rules else {}
        patterns = (cell(axis.scale.feature, axis.case) for axis in self.axes)
        self._tests = [cache(attributes.pop(each, Attribute(each)).bits) for each in patterns]
        self._others = sum(each.bits(each.now) for each in attributes.values())

    def change(self, point: Point) -> Change:
        moved = self.moved(point)
        return Change((*(a.fact(v) for a, v in moved),), (*(a.fact(a.now) for a, _ in moved),))

    def moved(self, point: Point) -> list[tuple[Axis, float]]:
        return [(a, value) for a, value in zip(self.axes, point, strict=True) if value != a.now]

    def distance(self, point: Point) -> float:
        return math.hypot(*map(Axis.share, self.axes, point))

    def distinct(self, at: int, values: list[float]) -> list[float]:
        """`values` for one axis, less those that the rules cannot tell from an earlier one."""
        if not self._rules or any(limit.also for limit in self.limits.each):
            return values
        firsts = {self._tests[at](value): value for value in reversed(values)}
        return [value for value in values if value in firsts.values()]

    def pruned(self, point: Point) -> Point:
        """`point` without the changes that it does not need, the smallest going first."""
        for at in sorted(range(len(point)), key=lambda n: self.axes[n].share(point[n])):
            if self.flips(fewer := (*point[:at], self.now[at], *point[at + 1 :])):
                point = fewer
        return point

    def _flips(self, point: Point) -> bool:
        if self._rules:
            tests = sum(map(operator.call, self._tests, point), self._others)
            if self._rules.holds(self._rules.goal, tests) != bool(self.wanted):
                return False
        if self.limits.each:
            change = self.change(point)
            if not self.limits.allows(change.add, change.remove):
                return False
        return point != self.now and (bool(self._rules) or self.confirmed(point))

    def _confirmed(self, point: Point) -> bool:
        """Whether the prover gives the wanted verdict, or the black box if there is one."""
        explainer, change = self.explainer, self.change(point)
        if explainer.ask:
            return blackbox.confirms(explainer, self.goal, self.wanted, change)
        return explainer.footing(predicate(self.goal)).verdict(self.goal, change) == self.wanted

    def _axes(self, names: list[str]) -> list[Axis]:
        explainer, axes = self.explainer, dict[str, Axis]()
        footing, label = explainer.footing(predicate(self.goal)), explainer.classes.label(self.goal)
        cases = [thing for thing in arguments(self.goal) if thing != label]
        for facts in footing.facts([cell(name, c) for name in names for c in cases]):
            match facts:
                case [Compound(name, (case, int() | float() as now)) as fact, *_] if (
                    name not in axes
                ):
                    own = (
                        footing if (name, 2) in footing.relations else explainer.footing((name, 2))
                    )
                    relation = own.relations.get((name, 2))
                    numbers = relation.columns[1].numbers if relation else []
                    scale = explainer.scales.get(name) or terms.from_data(
                        explainer.lexicon, name, numbers
                    )
                    if scale:
                        axes[name] = _axis(scale, case, now, self.limits.span(fact), numbers)
        return [*axes.values()]


def _axis(
    scale: Scale, case: Term, now: float, span: tuple[float, float], numbers: list[float]
) -> Axis:
    low, high = max(span[0], min(scale.low, now)), min(span[1], max(scale.high, now))
    digits = max(map(_digits, (now, *numbers[:: len(numbers) // 50 + 1])))
    return Axis(scale, case, now, *((low, high) if low <= high else (now, now)), digits)


def _digits(value: Term) -> int:
    if not isinstance(value, float):
        return 0
    return next((n for n in range(9) if round(value, n) == value), 9)
