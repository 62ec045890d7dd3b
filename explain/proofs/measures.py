"""Objective measures of an explanation: its length, its depth and its perceived complexity."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import NamedTuple

from proofwalk.explain.facts.background import Knowledge
from proofwalk.explain.language.grades import interval
from proofwalk.explain.language.guess import COMPARISONS
from proofwalk.explain.language.scales import Scale
from proofwalk.ilp.task.task import Task
from proofwalk.prolog.terms import Predicate, Term, arguments, predicate, subterms

LENGTH_WEIGHT, LONGEST = 0.5, 150  # λ and σ in Stepin (2023)


@dataclass(frozen=True)
class Measures:
    """`length` is in characters, `depth` in levels of reasons, and `complexity` from 0 to 1."""

    length: int
    depth: int
    complexity: float

    def as_json(self) -> dict[str, float]:
        return asdict(self)


class Use(NamedTuple):
    """A `term` that is said of a `feature`, which has `among` terms in all."""

    feature: Hashable
    term: Hashable
    among: int


def complexity(length: int, shares: Iterable[float], features: int) -> float:
    """Perceived explanation complexity. A share is the part of a feature's terms that is used."""
    variety = sum(shares) / max(features, 1)
    return LENGTH_WEIGHT * min(length, LONGEST) / LONGEST + (1 - LENGTH_WEIGHT) * variety


@dataclass(frozen=True)
class Measurer:
    """A model's number of `features`, and the terms that a goal `uses`."""

    features: int
    uses: Callable[[Term], Iterable[Use]]

    def __call__(self, text: str, goals: Iterable[Term] = (), depth: int = 0) -> Measures:
        """The measures of a `text` that gives `goals` as reasons."""
        used: dict[Hashable, set[Use]] = defaultdict(set)
        for goal in goals:
            for use in self.uses(goal):
                used[use.feature].add(use)
        shares = (min(1, sum(1 / use.among for use in uses)) for uses in used.values())
        return Measures(len(text), depth, round(complexity(len(text), shares, self.features), 3))


def by_modes(task: Task, knowledge: Knowledge, scales: Mapping[str, Scale]) -> Measurer:
    """A feature is a predicate that rules may use, and its terms are its scale's or its # names."""
    places: dict[Predicate, dict[int, str]] = {}
    modes = [mode for mode in task.body_modes if mode.predicate[0] not in COMPARISONS]
    for mode in modes:
        marked = enumerate(place for place, _ in mode.places())
        constants = {index: place.type for index, place in marked if place.sign == "#"}
        places.setdefault(mode.predicate, {}).update(constants)
    templates = {mode.predicate: mode for mode in modes}

    def uses(goal: Term) -> Iterator[Use]:
        for part in subterms(goal):  # A negation holds its goals inside.
            name, arity = predicate(part)
            if arity == 2 and (scale := scales.get(name)):
                terms = _terms(scale, arguments(part)[1], goal)
                yield from (Use((name, 2), term, len(scale.terms)) for term in terms)
            elif mode := templates.get(predicate(part)):
                kinds = places[mode.predicate]
                names = [
                    (kinds[index], value)
                    for index, (_, value) in enumerate(mode.places(part))
                    if index in kinds and isinstance(value, str)
                ]
                among = sum(knowledge.count(kind) or len(knowledge.names) for kind in dict(names))
                for term in names or [("", "")]:
                    yield Use(mode.predicate, term, max(among, 1))

    return Measurer(len(templates), uses)


def _terms(scale: Scale, value: Term, goal: Term) -> list[str]:
    """The term of a number, or those that approximate the limits which `goal` sets a variable."""
    if isinstance(value, int | float):
        return scale.nearest(value, value)
    return scale.nearest(
        *interval(part for part in subterms(goal) if arguments(part)[:1] == (value,))
    )
