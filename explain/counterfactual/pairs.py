"""Pairs of values that ample data rules out, and the side changes that keep a case clear of them.

A customer with no internet has no online support, and no car is both short and long.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from proofwalk.explain.counterfactual.domains import AMPLE
from proofwalk.explain.counterfactual.edits import Edit, Edits
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.ilp.store.fact_store import Cooccurrence
from proofwalk.ilp.store.fact_store import ValueTest as Test
from proofwalk.ilp.task.task import Mode
from proofwalk.prolog.client import Client
from proofwalk.prolog.terms import Predicate, Term, arguments, predicate

KEPT = 10_000


class ValuePairs:
    """Reads the attributes that the modes give a type: flags, categories and numbers.

    Two numbers are never a pair.
    """

    def __init__(
        self, prolog: Client, data: Cooccurrence, modes: Iterable[Mode], count: Callable[[str], int]
    ) -> None:
        """`count` says how many things a type has."""
        self._prolog, self._data, self._count = prolog, data, count
        self._types: dict[Predicate, str] = {}  # of each attribute's subject
        self._named: set[Predicate] = set()  # the flags and categories
        for mode in modes:
            places = [place for place, _ in mode.places()]
            signs = "".join(place.sign for place in places)
            if len(places) == mode.predicate[1] and signs in ("+", "+#", "+-"):
                self._types[mode.predicate] = places[0].type
                if signs != "+-":
                    self._named.add(mode.predicate)
        paired = {self._types[key] for key in self._named}
        self._types = {key: kind for key, kind in self._types.items() if kind in paired}
        self._attributes = lru_cache(KEPT)(self._read_attributes)
        self.conflict = lru_cache(KEPT)(self._conflict)
        self._partner = lru_cache(KEPT)(data.partner)
        self._ruled_out: Callable[[Test], dict[Test, bool]] = lru_cache(KEPT)(lambda _: {})

    def completed(self, edits: Edits) -> Edits | None:
        """`edits`, then those that must come with them. None if two of them cannot go together.

        A flag that is in the way goes. A category takes its commonest value that fits, and a
        number its nearest.
        """
        while conflict := self.conflict(edits):
            test, fact = conflict
            if any(edit.new == fact for edit in edits):
                return None
            new: Term = ()
            if arguments(fact)[1:]:
                value = self._partner(test, self._tests(fact)[0])
                new = with_argument(fact, 1, value)
            edits = (*edits, Edit(fact, new))
        return edits

    def _conflict(self, edits: Edits) -> tuple[Test, Term] | None:
        """A test that one of `edits` makes true, and a fact that the data never has with it."""
        for edit in edits:
            if (kind := self._types.get(predicate(edit.new))) is None:
                continue
            subject = arguments(edit.new)[0]
            others = dict(self._attributes(subject, kind))
            for each in edits:
                if predicate(each.fact) in self._types and arguments(each.fact)[0] == subject:
                    others[predicate(each.fact)] = (each.new, self._tests(each.new))
            del others[predicate(edit.new)]
            facts = {test: fact for fact, tests in others.values() for test in tests}
            for test in self._tests(edit.new, edit.old):
                if other := self._first_ruled_out(test, facts, kind):
                    return test, facts[other]
        return None

    def _first_ruled_out(self, test: Test, others: Iterable[Test], kind: str) -> Test | None:
        known = self._ruled_out(test)
        others = [other for other in others if not test[0] == other[0] == "bound"]
        unknown = [other for other in others if other not in known]
        if unknown and not any(map(known.get, others)):
            things = self._count(kind) if any(test[0] == o[0] == "flag" for o in unknown) else 0
            allowed = self._data.allowed(test, unknown, things, AMPLE)
            known.update((each, n == allowed) for n, each in enumerate(unknown[: allowed + 1]))
        return next(filter(known.get, others), None)

    def _tests(self, fact: Term, old: Term = ()) -> list[Test]:
        """A number has a test for each side, or only for the side away from its `old` value."""
        key = predicate(fact)
        match arguments(fact), arguments(old):
            case (_,), _:
                return [("flag", key[0])]
            case (_, value), _ if key in self._named:
                return [("category", key[0], value)]
            case (_, int() | float() as number), (_, int() | float() as before):
                return [("bound", key[0], number, ">=" if number > before else "=<")]
            case (_, int() | float() as number), _:
                return [("bound", key[0], number, side) for side in ("=<", ">=")]
        return []

    def _read_attributes(
        self, subject: Term, kind: str
    ) -> dict[Predicate, tuple[Term, list[Test]]]:
        """The one fact of each attribute of `subject`, with its tests."""
        keys = [key for key, its in self._types.items() if its == kind]
        patterns = [with_argument(anything(*key), 0, subject) for key in keys]
        found = zip(keys, self._prolog.survey.instances(patterns), strict=True)
        return {key: (facts[0], self._tests(facts[0])) for key, facts in found if len(facts) == 1}
