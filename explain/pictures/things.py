"""Tells the things in a goal from its values, and finds the facts around a thing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache

from proofwalk.explain.facts.background import Knowledge
from proofwalk.explain.facts.goals import anything
from proofwalk.explain.language.wording import Wording
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.terms import String, Term, arguments, predicate

MOST_FACTS = 250


@dataclass(frozen=True)
class Parts:
    """A goal's arguments. Things become boxes; the rest is written on a box or an arrow."""

    things: dict[Term, str]  # each with the noun of its type
    values: tuple[Term, ...]
    constants: dict[int, str]  # the nouns of the `#` values, by their index in `values`
    details: dict[int, str]  # and those of the others
    case: Term | None  # the thing of the type that the model classifies


class Things:
    """A thing is what some mode takes as an input, or a name that `stands_alone`."""

    def __init__(
        self,
        task: Task,
        knowledge: Knowledge,
        wording: Wording,
        stands_alone: Callable[[str], bool],
    ) -> None:
        self._stands_alone = stands_alone
        self._knowledge, self._vocabulary = knowledge, wording.vocabulary
        heads = [[place.type for place, _ in mode.places()] for mode in task.head_modes]
        self._cases = {types[0] for types in heads if len(types) == 1}
        self._examples = {kind for types in heads for kind in types}
        self._inputs = {p.type for m in task.modes for p, _ in m.places() if p.sign == "+"}
        self._roles = cache(lambda key: self._vocabulary.roles(anything(*key)))
        self.parts = lru_cache(4096)(self._parts)
        self.about = lru_cache(256)(lambda things: knowledge.around(things, MOST_FACTS))

    def net(self) -> list[Term]:
        """The links of the semantic net."""
        links = (anything(name, 2) for name in self._knowledge.links)
        return [fact for link in links for fact in self._knowledge.facts(link, MOST_FACTS)]

    def _parts(self, goal: Term) -> Parts:
        things: dict[Term, str] = {}
        values: list[Term] = []
        constants: dict[int, str] = {}
        details: dict[int, str] = {}
        case = None
        for value, role in zip(arguments(goal), self._roles(predicate(goal)), strict=True):
            if self._is_thing(value, role.type, role.signs):
                things[value] = role.noun
                if case is None and role.type in self._cases:
                    case = value
            else:
                (constants if role.signs == "#" else details)[len(values)] = role.noun or "value"
                values.append(value)
        return Parts(things, tuple(values), constants, details, case)

    def _is_thing(self, value: Term, kind: str, signs: str) -> bool:
        if isinstance(value, int | float | date | String):
            return kind in self._examples and signs != "#" and not self._is_number(kind)
        if not signs or (signs != "#" and (not kind or kind in self._inputs)):
            return True
        return isinstance(value, str) and self._stands_alone(value)

    def _is_number(self, kind: str) -> bool:
        return self._vocabulary.noun(kind) == "number"


def is_flat(goal: Term) -> bool:
    return not any(map(arguments, arguments(goal)))
