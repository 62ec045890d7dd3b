"""What the data and the modes say about the facts of one predicate."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from proofwalk.explain.counterfactual.columns import MANY, Column
from proofwalk.explain.facts.background import IS_A
from proofwalk.ilp.task.task import Mode, Place
from proofwalk.prolog.terms import Compound, Predicate, Term, arguments


class Relation:
    """`at` is the place whose value can be replaced, if there is one."""

    def __init__(
        self,
        key: Predicate,
        values: list[Sequence[Term]],
        modes: list[Mode],
        ids: set[Term],
        cases: set[str],
    ) -> None:
        """The numbers of the types in `ids` or `cases` are names, and those in `ids` are keys."""
        name, arity = key
        self._values = values
        self.columns = [
            Column(each, _places(modes, at), ids | cases) for at, each in enumerate(values)
        ]
        self.is_link = name in IS_A and arity == 2
        measures = [at for at in range(1, arity) if self.columns[at].is_measure]
        at = measures[-1] if measures else arity - 1
        self.single = (
            at > 0
            and not self.is_link
            and (bool(measures) or all(_gives_one(mode, at) for mode in modes))
            and 0 < self._count(*range(arity)) == self._count(*{*range(arity)} - {at})
        )
        self.at = at if self.single or self.is_link or measures else None
        self.measure = self.columns[at] if measures else None
        # An attribute is better changed than dropped; a tie to another thing is not.
        is_tie = not measures and at > 0 and "-" in self.columns[at].signs and self._is_key(at)
        self.is_attribute = self.at is not None and not is_tie
        # The subject belongs to the thing at `at`, as an order does to its customer.
        self.is_owned = self.single and bool(self.columns[at].types & ids)
        # Each value of such a place belongs to one subject, as a car does to its train.
        self.parts = {
            at
            for at, column in enumerate(self.columns)
            if at and "-" in column.signs and at != self.at
            if self._count(0, at) == len(column.counts)
        }

    @cached_property
    def is_order(self) -> bool:
        """Whether many facts follow on from others and none leads back, as with parents."""
        if len(self.columns) != 2 or self.measure:
            return False
        starts, ends = self._values
        if sum(end in self.columns[0].counts for end in ends) < MANY:
            return False
        order = TopologicalSorter[Term]()
        for start, end in zip(starts, ends, strict=True):
            order.add(start, end)
        try:
            order.prepare()
        except CycleError:
            return False
        return True

    def paths(self, types: set[str]) -> Iterator[tuple[int, int, str]]:
        """The places from and to which a case extends: to `peers` of `types`, or to `parts`."""
        for (start, one), (end, other) in itertools.permutations(enumerate(self.columns), 2):
            is_thing = not (self.is_link or other.is_measure or "#" in other.signs)
            if is_thing and (start == 0 or "+" in one.signs):
                alike = other.types & types if other.types else one.counts.keys() & other.counts
                yield start + 1, end + 1, "peers" if alike else "parts"
            elif is_thing and self.is_owned and start == self.at and not other.types & types:
                yield start + 1, end + 1, "parts"

    def _count(self, *places: int) -> int:
        """How many different values the facts have in `places`, taken together."""
        return len({*zip(*(self._values[at] for at in places), strict=True)})

    def _is_key(self, at: int) -> bool:
        return len(self.columns[at].counts) * 2 > self.columns[at].counts.total()


def _places(modes: Sequence[Mode], at: int) -> list[Place]:
    marks = (arguments(mode.template)[at] for mode in modes)
    plain = (m for m in marks if isinstance(m, Compound) and m.name in ("+", "-", "#"))
    return [place for mark in plain for place, _ in Mode(None, mark).places()]


def _gives_one(mode: Mode, at: int) -> bool:
    """Whether `mode` makes the place an attribute, and not a thing that there may be more of."""
    signs = {place.sign for place in _places([mode], at)}
    return signs <= {"#"} or (mode.recall == 1 and signs == {"-"})
