"""What belongs to what. No counterfactual moves a foreign key, or joins a part to another case."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import lru_cache

from proofwalk.explain.counterfactual.domains import MANY
from proofwalk.explain.counterfactual.edits import Edit
from proofwalk.explain.counterfactual.relations import Relation
from proofwalk.explain.facts.goals import anything, with_argument
from proofwalk.prolog.terms import Predicate, Term, arguments, predicate

Slot = tuple[Predicate, int]  # one argument of a predicate


class Ownership:
    """`keys` are the foreign keys. An added fact may fill an `exclusive` slot only with a new
    thing, because every thing there has its owner already: a row its key, and a car its train.
    A slot in `shared` may also take a part of the same owner, as in `in_front_of(car, car)`.
    """

    def __init__(
        self,
        relations: dict[Predicate, Relation],
        case_types: Set[str],
        row_types: Set[Term],
        facts: Callable[[list[Term]], list[list[Term]]],
    ) -> None:
        """`row_types` are the types of a database's rows."""
        self._relations, self._case_types, self._facts = relations, case_types, facts
        self._owner = lru_cache(10_000)(self._find_owner)
        # A key into a lookup table, whose rows each have their own label, is just a category.
        labels = (r for r in relations.values() if r.single and _is_label(r))
        rows = row_types - ({kind for r in labels for kind in r.domains[0].types} - case_types)
        self.keys = {k for k, r in relations.items() if r.single and r.domains[-1].types & rows}
        holders = [*self._holders()]
        self.exclusive = {*holders, *((key, 0) for key in self.keys)}
        self._holder: dict[str, Slot] = {}  # for each type of part, the slot that gives its owner
        for key, at in holders:
            subject, part = relations[key].domains[0], relations[key].domains[at]
            self._holder |= dict.fromkeys(part.types - subject.types - case_types, (key, at))
        self.shared = {
            (key, at)
            for key, relation in relations.items()
            for at, domain in enumerate(relation.domains)
            if domain.types & self._holder.keys() and (key, at) not in self.exclusive
            if len(relation.domains) > 1 and (at or relation.domains[1].signs - {"#"})
        }

    def allows(self, edit: Edit, is_new: Callable[[Term], bool]) -> bool:
        """Whether `edit` leaves every row and part with its owner. Either may be removed."""
        key = predicate(edit.fact)
        domains = self._relations[key].domains
        if key in self.keys and edit.old:
            return not edit.new and not domains[0].types & self._case_types
        things = [(at, t) for at, t in enumerate(arguments(edit.new)) if not is_new(t)]
        kept = arguments(edit.old)
        if any((key, at) in self.exclusive and thing not in kept for at, thing in things):
            return False
        parts = [(t, domains[at].types) for at, t in things if (key, at) in self.shared]
        if not parts:
            return True
        parts += [(t, set()) for at, t in things if domains[at].types & self._case_types]
        return len({self._owner(t, min(types, default="")) for t, types in parts} - {None}) <= 1

    def own_parts(self, slot: Slot, case: Sequence[Term]) -> list[Term]:
        """The things of `case` that an added fact may have in an exclusive or a shared `slot`."""
        if slot in self.exclusive:
            return []
        kind = min(self._relations[slot[0]].domains[slot[1]].types)
        return [thing for thing in case if self._owner(thing, kind) not in (None, thing)]

    def _holders(self) -> Iterator[Slot]:
        """The slots in which each of many things occurs once, and none is a subject too."""
        for key, relation in self._relations.items():
            for at, part in enumerate(relation.domains):
                if at in relation.parts and part.is_unique and len(part.counts) >= MANY:
                    is_apart = part.counts.keys().isdisjoint(relation.domains[0].counts)
                    if is_apart and not (part.is_measure or relation.is_link):
                        yield key, at

    def _find_owner(self, thing: Term, kind: str) -> Term | None:
        """The whole of which `thing` is a part, or a part of a part. None if it is loose."""
        seen = set()
        while kind in self._holder and kind not in seen:
            seen.add(kind)
            key, at = self._holder[kind]
            [facts] = self._facts([with_argument(anything(*key), at, thing)])
            if not facts:
                return None
            thing = arguments(facts[0])[0]
            kind = min(self._relations[key].domains[0].types, default="")
        return thing


def _is_label(relation: Relation) -> bool:
    return "#" in relation.domains[-1].signs and relation.domains[-1].is_unique
