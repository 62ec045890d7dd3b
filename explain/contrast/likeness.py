"""How far apart two cases are, by the facts about the things in them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, TypeAlias

from explain.pictures.things import MOST_FACTS
from prolog.errors import Error
from prolog.terms import String, Term, arguments, predicate, subterms

if TYPE_CHECKING:
    from explain.answers import Example
    from explain.explainer import Explainer

Trait: TypeAlias = float | Counter[object]  # a single measure, or how often each pattern occurs
Profile: TypeAlias = dict[object, Trait]
PROFILES_KEPT = 100_000
MOST_AHEAD = 5000  # examples
AT_ONCE = 20  # profiles to a call
_MARKS = ((True,), (False,))  # stand for the thing itself, and for any other


class Likeness:
    """Each predicate adds between 0 and 1 to a distance, however many facts it has."""

    def __init__(self, explainer: "Explainer") -> None:
        self._explainer, self._things = explainer, explainer.illustrator.things
        self._profiles: dict[Term, Profile] = {}
        self._links = lru_cache(PROFILES_KEPT)(self._read_links)
        self._about = lru_cache(PROFILES_KEPT)(lambda thing: self._things.about((thing,)))

    @cached_property
    def cases(self) -> list[tuple["Example", Term]]:
        examples = self._explainer.examples
        listed = String(f"[{','.join(f'({one.goal})' for one in examples)}]")
        goals = self._explainer.model.worker.call("questions:parsed", listed)
        return list(zip(examples, goals, strict=True))

    def read_ahead(self) -> None:
        """Do the work that the first near miss would wait for, unless there is very much of it."""
        with suppress(Error, OSError):
            if self._explainer.train.total <= MOST_AHEAD:
                self._read_profiles(self._subjects)

    def nearest(self, goal: Term, others: list[Term]) -> Term:
        """The columns of a large table narrow the choice, so that few rows need to reach Prolog."""
        if partial := self._explainer.model.partial:
            near = partial.near(arguments(goal), (arguments(other)[0] for other in others))
            others = [other for other in others if arguments(other)[0] in near]
            partial.fetch(near)
        self._read_profiles(thing for other in others for thing in arguments(other))
        return min(others, key=self.distance_from(goal))

    def distance_from(self, goal: Term) -> Callable[[Term], float]:
        """The distance of each argument from its counterpart, and of the links between them."""
        apart = cache(self.apart)

        def distance(other: Term) -> float:
            links = _unlike(self._links(goal), self._links(other))
            return links + sum(map(apart, arguments(goal), arguments(other)))

        return distance

    def apart(self, thing: Term, rival: Term) -> float:
        one, other = self._profile(thing), self._profile(rival)
        total = float(len(one.keys() ^ other.keys()))
        for key, mine in one.items():
            theirs = other.get(key)
            if isinstance(mine, Counter) and isinstance(theirs, Counter):
                total += _unlike(mine, theirs)
            elif isinstance(mine, float) and isinstance(theirs, float):
                total += min(abs(mine - theirs) / (self._spans.get(key) or 1), 1)
            elif theirs is not None:
                total += 1
        return total

    @cached_property
    def _subjects(self) -> dict[Term, None]:
        held = (goal for _, goal in self.cases if self._explainer.knowledge.is_held(goal))
        return dict.fromkeys(thing for goal in held for thing in arguments(goal))

    @cached_property
    def _spans(self) -> dict[object, float]:
        values = defaultdict(list)
        self._read_profiles(self._subjects)
        for thing in self._subjects:
            for key, trait in self._profile(thing).items():
                if isinstance(trait, float):
                    values[key].append(trait)
        return {key: max(seen) - min(seen) for key, seen in values.items()}

    def _profile(self, thing: Term) -> Profile:
        self._read_profiles([thing])
        return self._profiles[thing]

    def _read_profiles(self, things: Iterable[Term]) -> None:
        new = [thing for thing in dict.fromkeys(things) if thing not in self._profiles]
        for batch in (new[at : at + AT_ONCE] for at in range(0, len(new), AT_ONCE)):
            owns = self._around([(thing,) for thing in batch])
            parts = [
                tuple(one for one in self._others(own) if one != it and one not in self._subjects)
                for it, own in zip(batch, owns, strict=True)
            ]
            for thing, own, more in zip(batch, owns, self._around(parts), strict=True):
                self._profiles[thing] = self._profile_of(thing, dict.fromkeys([*own, *more]))

    def _around(self, groups: list[tuple[Term, ...]]) -> list[list[Term]]:
        self._explainer.knowledge.fetch(*groups)
        return list(self._explainer.model.worker.call("surroundings:each", groups, MOST_FACTS))

    def _profile_of(self, thing: Term, facts: dict[Term, None]) -> Profile:
        """The `facts` about `thing` and its parts, with the names of other things left out."""
        knowledge = self._explainer.knowledge
        unnamed = self._others(facts)
        patterns = defaultdict[object, list[list[Term]]](list)
        for fact in facts:
            masked = [(one == thing,) if one in unnamed else one for one in arguments(fact)]
            patterns[predicate(fact)].append(masked)
        kinds = Counter[object]([*subterms(thing), *knowledge.ancestors(thing)])
        return {"kinds": kinds, **{key: _trait(found) for key, found in patterns.items()}}

    def _read_links(self, goal: Term) -> Counter[object]:
        """The predicates that join two arguments, directly or through a third thing."""
        links = Counter[object]()
        for (at, one), (to, other) in combinations(enumerate(arguments(goal)), 2):
            ends = {(predicate(f)[0], x) for f in self._about(other) for x in arguments(f)}
            for fact in self._about(one):
                name = predicate(fact)[0]
                if any((name, thing) in ends for thing in self._things.parts(fact).things):
                    links[at, to, name] = 1
        return links

    def _others(self, facts: Iterable[Term]) -> dict[Term, None]:
        """The things in `facts`. A concept is a value rather than a thing."""
        named = dict.fromkeys(one for fact in facts for one in self._things.parts(fact).things)
        return {one: None for one in named if not self._explainer.knowledge.is_kind(one)}


def _trait(patterns: list[list[Term]]) -> Trait:
    values = [value for value in patterns[0] if not isinstance(value, tuple)]
    if len(patterns) == len(values) == 1 and isinstance(values[0], int | float):
        return float(values[0])
    return Counter(
        tuple(one for one in pattern if not isinstance(one, float | tuple) or one in _MARKS)
        for pattern in patterns
    )


def _unlike(one: Counter[object], other: Counter[object]) -> float:
    """The Jaccard distance of two multisets."""
    shared = sum(min(count, other[key]) for key, count in one.items() if key in other)
    either = one.total() + other.total() - shared
    return 1 - shared / either if either else 0
