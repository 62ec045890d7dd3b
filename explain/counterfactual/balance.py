"""What weighted rules must add up to for a goal to get a verdict, as linear inequalities."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from proofwalk.explain.counterfactual.space import EditSpace
from proofwalk.explain.prover import Prover
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.task.classes import Classes
from proofwalk.prolog.terms import Term, predicate


class Margin(NamedTuple):
    """Points to spare: `start`, plus the `gains` of the rules that hold, by their numbers."""

    start: int
    gains: dict[int, int]

    def given(self, holding: Collection[int]) -> int:
        return self.start + sum(gain for number, gain in self.gains.items() if number in holding)

    def opposite(self) -> "Margin":
        """The margin that is negative just when this one is not."""
        return Margin(-self.start - 1, {number: -gain for number, gain in self.gains.items()})


class Balance:
    """`goal` gets the wanted verdict if, for one of the `aims`, no margin is negative.

    A class must beat every rival to be given, and lose to any one to be denied.
    `heads` has, for each rule's number, the case of `goal` in that rule's class.
    """

    def __init__(self, model: Model, classes: Classes, goal: Term, holds: bool) -> None:
        assert model.scorecard
        self.model, card = model, model.scorecard
        numbers = range(1, len(card.points) + 1)
        self.heads = {
            n: classes.with_label(goal, card.classes[card.place(n)]) if card.classes else goal
            for n in numbers
        }

        def lead(own: int, rival: int) -> Margin:
            signs = {own: 1, rival: -1}
            gains = {n: signs.get(card.place(n), 0) * card.points[n - 1] for n in numbers}
            loses_ties = rival < own
            start = card.base[own] - card.base[rival] - loses_ties
            return Margin(start, {n: gain for n, gain in gains.items() if gain})

        if not card.classes:
            start = card.base[0] - card.needed(model.record.theory.cutoff)
            margins = [Margin(start, {n: p for n, p in enumerate(card.points, 1) if p})]
        elif (label := classes.label(goal)) in card.classes:
            own = card.classes.index(label)
            margins = [lead(own, rival) for rival in range(len(card.base)) if rival != own]
        else:
            margins = [Margin(-1, {})]
        self.aims = [margins] if holds else [[margin.opposite()] for margin in margins]
        self.holds = holds

    @classmethod
    def of(cls, prover: Prover, space: EditSpace, goal: Term, holds: bool) -> "Balance | None":
        """None unless weighted rules alone decide `goal`, with no clause of the background."""
        model, key = prover.model, predicate(goal)
        if not model.scorecard or key not in model.task.targets:
            return None
        is_alone = key not in space.relations and len(space.rules[key]) == 1
        return cls(model, prover.classes, goal, holds) if is_alone else None

    def spare(self, holding: Collection[int]) -> int:
        """The points to spare if these rules hold. It is negative short of the wanted verdict."""
        spares = (min((m.given(holding) for m in aim), default=0) for aim in self.aims)
        return max(spares, default=-1)

    def obstacles(self, holding: Collection[int]) -> Iterator[int]:
        """Rules of which one at least must start or cease to hold to give the wanted verdict."""
        for aim in self.aims:
            worst = min(aim, key=lambda margin: margin.given(holding))
            yield from (n for n, gain in worst.gains.items() if (gain < 0) == (n in holding))
