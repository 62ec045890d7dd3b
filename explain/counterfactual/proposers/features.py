"""The numeric features of one case as a point, for the methods that measure distances."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from proofwalk.explain.counterfactual.domains import Domain
from proofwalk.explain.counterfactual.edits import Edit, Edits
from proofwalk.explain.counterfactual.minimiser import without_spares
from proofwalk.explain.counterfactual.oracle import Oracle
from proofwalk.explain.facts.goals import cell, with_argument
from proofwalk.explain.language.scales import Scale
from proofwalk.prolog.terms import Compound, Term, arguments

Point = tuple[float, ...]


@dataclass(frozen=True)
class Axis:
    """The feature in `fact`, which is `now` and may go from `low` to `high` by `step`."""

    scale: Scale
    domain: Domain
    fact: Term
    now: float
    low: float
    high: float
    step: float
    _edits: dict[float, Edit] = field(default_factory=dict)

    def edit(self, value: float) -> Edit:
        if value not in self._edits:
            new = with_argument(self.fact, 1, self.domain.value(value))
            self._edits[value] = Edit(self.fact, new)
        return self._edits[value]

    def share(self, value: float) -> float:
        """The change to `value`, as a share of the feature's range."""
        return abs(value - self.now) / (self.scale.high - self.scale.low)

    def snap(self, value: float) -> float:
        """The nearest allowed value, at the precision of the data."""
        if value == self.now:
            return value
        if self.domain.skips_numbers:
            value = self.domain.at(round(self.domain.steps(value)))
        return min(max(round(round(value / self.step) * self.step, 12), self.low), self.high)


class Features:
    """A point has one number for each of the `axes`."""

    def __init__(self, oracle: Oracle, axes: Sequence[Axis]) -> None:
        self.axes, self._oracle = axes, oracle
        self.flips = cache(lambda point: bool(e := self.edits(point)) and oracle.flips(e))

    def moved(self, point: Point) -> list[tuple[Axis, float]]:
        return [(a, value) for a, value in zip(self.axes, point, strict=True) if value != a.now]

    def edits(self, point: Point) -> Edits:
        return tuple(axis.edit(value) for axis, value in self.moved(point))

    def point(self, edits: Edits) -> Point:
        values = {edit.old: arguments(edit.new)[-1] for edit in edits if edit.new}
        given = ((axis, values.get(axis.fact)) for axis in self.axes)
        return tuple(v if isinstance(v, int | float) else axis.now for axis, v in given)

    def distance(self, point: Point) -> float:
        return math.hypot(*map(Axis.share, self.axes, point))

    def distinct(self, at: int, values: list[float]) -> list[float]:
        """`values` for one axis, less those that the rules cannot tell from an earlier one."""
        formula = self._oracle.formula
        if not formula or any(limit.also for limit in self._oracle.limits.each):
            return values
        firsts = {formula.toggled(self.axes[at].edit(v)): v for v in reversed(values)}
        return [value for value in values if value in firsts.values()]

    def pruned(self, point: Point) -> Point:
        """`point` without the moves that it does not need, the smallest going first."""
        moves = sorted(self.moved(point), key=lambda move: Axis.share(*move))
        edits = tuple(axis.edit(value) for axis, value in moves)
        return self.point(without_spares(edits, self._oracle.flips))


def axes(
    oracle: Oracle,
    names: Iterable[str],
    things: Sequence[Term],
    scale_of: Callable[[str, Sequence[float]], Scale | None],
) -> Iterator[Axis]:
    """An axis for each feature in `names` that gives one of `things` a number and has a scale."""
    seen = set()
    for facts in oracle.space.facts([cell(name, thing) for name in names for thing in things]):
        match facts:
            case [Compound(name, (_, int() | float() as now)) as fact, *_] if name not in seen:
                domain = oracle.space.relation((name, 2)).domains[1]
                if domain.numbers and (scale := scale_of(name, domain.numbers)):
                    seen.add(name)
                    low, high = oracle.limits.span(fact)
                    low, high = max(low, min(scale.low, now)), min(high, max(scale.high, now))
                    span = (low, high) if low <= high else (now, now)
                    yield Axis(scale, domain, fact, now, *span, float(domain.step))
