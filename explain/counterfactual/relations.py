"""What the data and the modes say about the facts of one predicate."""

import itertools
from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from proofwalk.explain.counterfactual.domains import MANY, Domain
from proofwalk.ilp.task.task import Mode, Place
from proofwalk.prolog.terms import Compound, Term, arguments


class Relation:
    """The first argument of a fact is its subject.

    `at`: the place whose value can be replaced, if there is one.
    `single`: each subject has only one value there.
    `measure`: the domain of that place, if it holds amounts or dates.
    `is_link`: the facts say what kind a thing is, as `is_a` does.
    `is_attribute`: the value describes the subject, and is not another thing tied to it.
    `parts`: the places in which each value has one subject, as a car has one train.
    """

    def __init__(
        self, values: list[Sequence[Term]], modes: list[Mode], ids: Set[Term], is_link: bool
    ) -> None:
        """`values` has the facts by argument. Numbers of the types in `ids` are only names."""
        self._values, self.is_link, arity = values, is_link, len(values)
        self.domains = [Domain(each, _places(modes, at), ids) for at, each in enumerate(values)]
        measures = [at for at in range(1, arity) if self.domains[at].is_measure]
        at = measures[-1] if measures else arity - 1
        self.single = (
            at > 0
            and not is_link
            and (bool(measures) or all(_gives_one(mode, at) for mode in modes))
            and 0 < self._count(*range(arity)) == self._count(*{*range(arity)} - {at})
        )
        self.at = at if self.single or is_link or measures else None
        self.measure = self.domains[at] if measures else None
        is_output = not measures and at > 0 and "-" in self.domains[at].signs
        is_tie = is_output and len(self.domains[at].counts) * 2 > len(values[at])
        self.is_attribute = self.at is not None and not is_tie
        self.parts = {
            at
            for at, domain in enumerate(self.domains)
            if at and "-" in domain.signs and at != self.at
            if self._count(0, at) == len(domain.counts)
        }

    @cached_property
    def is_acyclic(self) -> bool:
        """Whether many facts follow on from others and none leads back, as with parents."""
        if len(self.domains) != 2 or self.measure:
            return False
        starts, ends = self._values
        if sum(end in self.domains[0].counts for end in ends) < MANY:
            return False
        order = TopologicalSorter[Term]()
        for start, end in zip(starts, ends, strict=True):
            order.add(start, end)
        try:
            order.prepare()
        except CycleError:
            return False
        return True

    def paths(self, types: set[str], is_key: bool) -> Iterator[tuple[int, int, str]]:
        """The places from and to which a case extends: to `peers` of `types`, or to `parts`.

        Places count from 1, as in Prolog. A foreign key is followed backwards too.
        """
        for (start, one), (end, other) in itertools.permutations(enumerate(self.domains), 2):
            is_thing = not (self.is_link or other.is_measure or "#" in other.signs)
            if is_thing and (start == 0 or "+" in one.signs):
                alike = other.types & types if other.types else one.counts.keys() & other.counts
                yield start + 1, end + 1, "peers" if alike else "parts"
            elif is_thing and is_key and start == self.at and not other.types & types:
                yield start + 1, end + 1, "parts"

    def _count(self, *places: int) -> int:
        """How many different values the facts have in `places`, taken together."""
        if len(places) == 1:
            return len(self.domains[places[0]].counts)
        if any(self.domains[at].is_unique for at in places):
            return len(self._values[0])
        return len({*zip(*(self._values[at] for at in places), strict=True)})


def _places(modes: Sequence[Mode], at: int) -> list[Place]:
    marks = (arguments(mode.template)[at] for mode in modes)
    plain = (m for m in marks if isinstance(m, Compound) and m.name in ("+", "-", "#"))
    return [place for mark in plain for place, _ in Mode(None, mark).places()]


def _gives_one(mode: Mode, at: int) -> bool:
    """Whether `mode` makes the place an attribute, and not a thing that there may be more of."""
    signs = {place.sign for place in _places([mode], at)}
    return signs <= {"#"} or (mode.recall == 1 and signs == {"-"})
