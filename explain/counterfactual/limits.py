"""What a counterfactual may change: a task's topoi and a reader's constraints."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from proofwalk.explain.facts.goals import fits, with_argument
from proofwalk.prolog.dates import day_number, magnitude
from proofwalk.prolog.terms import Term, arguments, predicate

Kind = Literal["fixed", "never", "keep", "up", "down", "range"]


@dataclass(frozen=True)
class Limit:
    """A rule about the facts that fit `pattern`, in which a variable stands for anything.

    They are `fixed`, `never` added, or always kept; or their last number goes only `up`, only
    `down`, or to a value in the `range`. A limit is broken only if those in `also` are too.
    A limit on a kind takes in its subkinds, if `above` gives the kinds that a kind belongs to.
    If it `is_date`, its bounds are day numbers.
    """

    pattern: Term
    kind: Kind = "fixed"
    low: float = -math.inf
    high: float = math.inf
    text: str = ""
    also: tuple["Limit", ...] = ()
    above: Callable[[Term], Iterable[Term]] | None = field(default=None, compare=False)
    is_date: bool = False

    def covers(self, fact: Term) -> bool:
        """Whether the limit is about `fact`."""
        is_alike = predicate(fact) == predicate(self.pattern)
        kinds = self.above(arguments(fact)[-1]) if self.above and is_alike else ()
        wider = (with_argument(fact, -1, kind) for kind in kinds)
        return any(fits(each, self.pattern) for each in (fact, *wider))

    def span(self, now: float) -> tuple[float, float]:
        """The values that a number may be given, ends included."""
        low = now if self.kind in ("up", "fixed", "keep") else self.low
        return low, now if self.kind in ("down", "fixed", "keep") else self.high

    def to(self, value: float | date, upper: bool) -> "Limit":
        """With `value` as its `upper` bound, or as its lower one."""
        if isinstance(value, date):
            return replace(self, is_date=True).to(day_number(value), upper)
        limit = replace(self, kind="range")
        return replace(limit, high=value) if upper else replace(limit, low=value)

    def short_of(self, value: float | date, upper: bool, now: float | None) -> "Limit":
        """With a bound that just leaves out `value`."""
        if isinstance(value, date):
            return replace(self, is_date=True).short_of(day_number(value), upper, None)
        if isinstance(value, int) and not isinstance(now, float):
            return self.to(value + (-1 if upper else 1), upper)
        return self.to(math.nextafter(value, -math.inf if upper else math.inf), upper)

    def forbids(self, add: Sequence[Term], remove: Sequence[Term]) -> bool:
        new, old = [*filter(self.covers, add)], [*filter(self.covers, remove)]
        if self.kind in ("fixed", "never", "keep"):
            broken = bool({"never": new, "keep": old and not new}.get(self.kind, new + old))
        else:
            before, after = dict(map(measure, old)), dict(map(measure, new))
            broken = not before.keys() <= after.keys() or not all(
                self._admits(before.get(rest), value) for rest, value in after.items()
            )
        return broken and all(other.forbids(add, remove) for other in self.also)

    def _admits(self, old: float | None, new: float | None) -> bool:
        if new is None:
            return True
        low, high = (self.low, self.high) if old is None else self.span(old)
        return low <= new <= high


@dataclass(frozen=True)
class Limits:
    """`allows` has the last word. `span` lets a search skip what it would refuse."""

    each: tuple[Limit, ...] = ()

    def allows(self, add: Sequence[Term], remove: Sequence[Term]) -> bool:
        return not any(limit.forbids(add, remove) for limit in self.each)

    def span(self, fact: Term) -> tuple[float, float]:
        """The values that may replace the last number of `fact`, ends included."""
        now = measure(fact)[1]
        firm = (limit for limit in self.each if limit.covers(fact) and not limit.also)
        spans = [limit.span(now) for limit in firm if now is not None]
        lows, highs = zip((-math.inf, math.inf), *spans, strict=True)
        return max(lows), min(highs)


def measure(fact: Term) -> tuple[tuple[Term, ...], float | None]:
    """The other arguments of `fact`, and its last number or day number if it has one."""
    values = arguments(fact)
    for at, value in reversed([*enumerate(values)]):
        if (number := magnitude(value)) is not None:
            return values[:at] + values[at + 1 :], number
    return values, None
