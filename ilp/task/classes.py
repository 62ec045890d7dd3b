"""Targets that sort cases into classes: those whose head mode has one constant."""

from collections.abc import Iterable

from proofwalk.ilp.task.task import Mode
from proofwalk.prolog.terms import Predicate, Term, Var, arguments, compound, predicate


class Classes:
    """In `species(r7, setosa)` the label is `setosa`, and `species(r7, virginica)` is a rival."""

    def __init__(self, heads: Iterable[Mode] = ()) -> None:
        self.places: dict[Predicate, int] = {}
        for mode in heads:
            signs = [predicate(marker) for marker in arguments(mode.template)]
            if set(signs) == {("+", 1), ("#", 1)} and signs.count(("#", 1)) == 1:
                self.places[mode.predicate] = signs.index(("#", 1))

    def label(self, goal: Term) -> Term | None:
        place = self.places.get(predicate(goal))
        return None if place is None else arguments(goal)[place]

    def with_label(self, goal: Term, label: Term = Var("Class")) -> Term:  # noqa: B008
        """The same case in another class; by default, in whichever it has."""
        parts = list(arguments(goal))
        parts[self.places[predicate(goal)]] = label
        return compound(predicate(goal)[0], *parts)

    def are_rivals(self, goal: Term, other: Term) -> bool:
        label = self.label(other)
        alike = label is not None and predicate(goal) == predicate(other) and goal != other
        return (
            alike and not isinstance(label, Var) and self.with_label(other) == self.with_label(goal)
        )
