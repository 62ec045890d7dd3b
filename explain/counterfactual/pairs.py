"""Pairs of values that ample data rules out, and the further edits that keep a case clear of them.

A customer with no internet has no online support, and no car is both short and long.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from proofwalk.explain.counterfactual.edits import Edit, Edits
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.ilp.task.task import Mode
from proofwalk.prolog.client import Client
from proofwalk.prolog.terms import Predicate, Term, arguments, compound, predicate

AMPLE = 10  # How often a pair that never occurs would occur, if its values were independent.
KEPT = 10_000


class ValuePairs:
    """Reads the attributes that the modes give a type: flags, categories and numbers."""

    def __init__(self, prolog: Client, modes: Iterable[Mode], count: Callable[[str], int]) -> None:
        """`count` says how many things a type has."""
        self._prolog, self._count = prolog, count
        self._types: dict[Predicate, str] = {}  # of each attribute's subject
        self._categories: set[Predicate] = set()
        for mode in modes:
            places = [place for place, _ in mode.places()]
            signs = "".join(place.sign for place in places)
            is_one_value = signs == "+#" or (signs == "+-" and mode.recall == 1)
            if len(places) == mode.predicate[1] and (signs == "+" or is_one_value):
                self._types[mode.predicate] = places[0].type
                if signs == "+#":
                    self._categories.add(mode.predicate)
        self._attributes = lru_cache(KEPT)(self._read_attributes)
        self._ruled_out: dict[tuple[Term, Term], bool] = {}

    def conflict(self, edits: Edits) -> tuple[Term, Term] | None:
        """A test that one of `edits` makes true, and a fact that the data never has with it."""
        if len(self._ruled_out) > KEPT:
            self._ruled_out = {}
        known = self._ruled_out
        for edit in edits:
            pairs = dict(self._pairs(edit, edits))
            unknown = [pair for pair in pairs if pair not in known]
            if unknown and not any(map(known.get, pairs)):
                flags = any(one == other == "flag" for one, other in map(_kinds, unknown))
                things = self._count(self._types[predicate(edit.new)]) if flags else 0
                allowed = self._prolog.cooccurrence.allowed(unknown, things, AMPLE)
                known.update((p, n == allowed) for n, p in enumerate(unknown[: allowed + 1]))
            if pair := next(filter(known.get, pairs), None):
                return pair[0], pairs[pair]
        return None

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
                new = with_argument(
                    fact, 1, self._prolog.cooccurrence.partner(test, self._tests(fact)[0])
                )
            edits = (*edits, Edit(fact, new))
        return edits

    def _pairs(self, edit: Edit, edits: Edits) -> Iterator[tuple[tuple[Term, Term], Term]]:
        """The tests for the new fact of `edit` and for another of its subject, with that other."""
        kind = self._types.get(predicate(edit.new))
        if kind is None or not (tests := self._tests(edit.new)):
            return
        subject, replaced = arguments(edit.new)[0], dict(e for e in edits if e.old)
        facts = [replaced.get(fact, fact) for fact in self._attributes(subject, kind)]
        facts += [e.new for e in edits if not e.old and arguments(e.new)[:1] == (subject,)]
        for fact in facts:
            if predicate(fact) != predicate(edit.new) and predicate(fact) in self._types:
                pairs = ((one, other) for one in tests for other in self._tests(fact))
                yield from ((pair, fact) for pair in pairs if _kinds(pair) != ("bound", "bound"))

    def _tests(self, fact: Term) -> list[Term]:
        """What other subjects must pass to be like that of `fact`, as cooccurrence.pl takes it."""
        key, (_, *values) = predicate(fact), arguments(fact)
        if not values:
            return [compound("flag", key[0])]
        if key in self._categories:
            return [compound("category", key[0], values[0])]
        if isinstance(values[0], int | float):
            return [compound("bound", key[0], values[0], side) for side in ("=<", ">=")]
        return []

    def _read_attributes(self, subject: Term, kind: str) -> list[Term]:
        keys = (key for key, its in self._types.items() if its == kind)
        found = self._prolog.survey.instances(
            [with_argument(anything(*k), 0, subject) for k in keys]
        )
        return [facts[0] for facts in found if len(facts) == 1]


def _kinds(pair: tuple[Term, Term]) -> tuple[str, str]:
    return predicate(pair[0])[0], predicate(pair[1])[0]
