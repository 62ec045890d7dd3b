"""The proof of a weighted verdict: which rules hold, that the others fail, and the sum."""

from typing import Any, cast

from proofwalk.explain.facts.goals import negation
from proofwalk.explain.language.messages import weighted as messages
from proofwalk.explain.language.messages.layout import sentences
from proofwalk.explain.language.realiser import conjunction, realise
from proofwalk.explain.proofs.cached import lazy
from proofwalk.explain.proofs.failures import Attempt, Failure
from proofwalk.explain.proofs.step import Step
from proofwalk.ilp.store.scorecard import Scorecard, Weighing
from proofwalk.media.drawing import Bar, Drawing, Waterfall
from proofwalk.prolog.replies import ProofStep
from proofwalk.prolog.terms import Term, compound, encode


class Tally(Step):
    """The `step` that says whether `claim` holds, with a reason for each rule of the `card`.

    With several classes, the claim's is set against a `rival`: by default, the best of the others.
    """

    def __init__(
        self,
        step: Step,
        claim: Term,
        card: Scorecard,
        cutoff: float,
        weighing: Weighing,
        rival: int | None = None,
    ) -> None:
        vars(self).update(vars(step), first=self, plain=self, rule=None, file=None, line=None)
        self.claim, self.card, self.cutoff, self.weighing = claim, card, cutoff, weighing
        self.holds, self.probability = step.kind != "absent", weighing.probability
        self.kind = "weighted" if self.holds else "absent"
        self.place = card.classes.index(self._classes.label(claim)) if card.classes else 0
        others = [place for place in range(len(card.base)) if place != self.place]
        best = max(others, key=weighing.totals.__getitem__, default=None)
        self.rival = best if rival is None else rival

    def versus(self, label: Term) -> "Tally":
        rival = self.card.classes.index(label)
        return Tally(self, self.claim, self.card, self.cutoff, self.weighing, rival)

    @property
    def _classes(self) -> Any:
        return self._context.wording.vocabulary.classes

    def label(self, place: int | None) -> str:
        """The name of a class. A question of yes or no has none."""
        classes = self.card.classes
        return self._context.wording.name(classes[place]) if classes and place is not None else ""

    @property
    def head_start(self) -> int:
        """By how many points the claim leads before any rule counts."""
        base = self.card.base
        bar = self.card.needed(self.cutoff) if self.rival is None else base[self.rival]
        return base[self.place] - bar

    @property
    def reasons(self) -> list[Step]:  # type: ignore[override]
        return [*self.rules]

    _steps = reasons  # type: ignore[assignment]

    @property
    def rules(self) -> list["Contribution"]:
        """Those that hold, largest first; then those whose failure favours the verdict."""
        made: dict[int | None, list[Contribution]] = vars(self).setdefault("_rules", {})
        if self.rival not in made:
            rules = (Contribution(self, n + 1) for n in range(len(self.card.points)))
            made[self.rival] = sorted(rules, key=lambda one: one.rank)
        return made[self.rival]

    @property
    def attempts(self) -> list[Step]:
        """How each rule fails that would have counted for the claim."""
        return [one.working for one in self.rules if one.fails and one.lead > 0]

    @property
    def failure(self) -> "Tally":  # type: ignore[override]
        return self

    @property
    def is_leaf(self) -> bool:
        return not self.card.points

    @property
    def odds(self) -> str:
        """The probability beside the cut-off, or beside that of the rival class."""
        if self.rival is None:
            claim = self._context.wording.predicted(self.claim)
            said = messages.against_cutoff(claim, self.probability, self.cutoff, self.holds)
        else:
            other = self.card.probabilities(self.weighing.totals)[self.rival]
            own, rival = self.label(self.place), self.label(self.rival)
            said = messages.against_rival(own, self.probability, rival, other)
        return sentences(said, messages.leaves_out(self.weighing.undecided))

    @property
    def source(self) -> str:
        base, totals = self.card.base, self.weighing.totals
        if self.rival is None:
            return messages.total(base[0], totals[0], self.card.needed(self.cutoff))
        sides = self.place, self.rival
        return messages.totals([(self.label(at), base[at], totals[at]) for at in sides])

    @property
    def start(self) -> str:
        """Where the points begin, in words."""
        base = self.card.base
        if self.rival is None:
            return messages.head_start(base[0], self.card.needed(self.cutoff))
        return messages.head_starts([(self.label(at), base[at]) for at in (self.place, self.rival)])

    def lines(self, depth: float = 1) -> list[str]:
        return [*super().lines(depth), self.odds]

    def figures(self) -> dict[str, Any]:
        card, totals = self.card, [*self.weighing.totals]
        fields = {"probability": self.probability, "base": [*card.base], "totals": totals}
        if card.classes:
            return fields | {"classes": [*card.classes]}
        return fields | {"cutoff": self.cutoff, "needed": card.needed(self.cutoff)}

    def chart(self) -> Drawing:
        """A waterfall from the base to the verdict, in points ahead of the cut-off or the rival."""
        held = [one for one in self.rules if one.holds]
        counted: list[int] = []

        def so_far() -> str:
            share = self.card.probabilities(self.card.totals(counted))[self.place]
            return f"{min(max(share, 0.01), 0.99):.0%}".join(
                ("<" * (share < 0.005) + ">" * (share > 0.995), "")
            )

        level = self.head_start
        bars = [Bar(messages.BASE, level, level, so_far())]
        for one in held:
            counted.append(one.number)
            label = f"{messages.signed(one.points)}{one.label and f' for {one.label}'}: {one.facts}"
            bars.append(Bar(label, level, level := level + one.lead, so_far()))
        bars.append(Bar(self.text, level, level, so_far()))
        rival = self.label(self.rival)
        limit = f"level with {rival}" if rival else f"cut-off {messages.percent(self.cutoff)}"
        claim = self.label(self.place) or self._context.wording.predicted(self.claim)
        caption = messages.waterfall_caption(claim, rival)
        alt = sentences(self.text, self.odds, self.start, *(one.text for one in held))
        # A total of exactly the points needed is a yes, so the line lies just below it.
        chart = Waterfall((*bars,), 0 if rival else -0.5, limit)
        return Drawing((), (), alt, caption, waterfall=chart)


class Contribution(Step):
    """What one rule does in a case. Prolog is asked how only when that is to be told.

    Its `lead` is what it would give the claim over the rival. Its `term` is the tally's.
    """

    concludes = False

    def __init__(self, tally: Tally, number: int) -> None:
        card, context, place = tally.card, tally._context, tally.card.place(number)
        self.holds, self.fails = number in tally.weighing.holding, number in tally.weighing.failing
        self.number, self.points, self.label = number, card.points[number - 1], tally.label(place)
        self.lead = self.points * ((place == tally.place) - (place == tally.rival))
        self.favours = self.lead != 0 and (self.lead > 0) == (tally.holds == self.holds)
        self.rank = not self.holds, not (self.holds or self.favours), -abs(self.lead), number
        head = tally._classes.with_label(tally.claim, card.classes[place]) if self.label else None
        self.call = compound("points", head or tally.claim, number, self.points)
        goal = negation(self.call) if self.fails else self.call
        kind = "learned" if self.holds else "absent" if self.fails else "undecided"
        reply = {"goal": context.worker.questions.text(goal), "term": tally.term, "kind": kind}
        handle = encode(compound("-", compound("ran", (), goal, goal), goal))
        way = cast(ProofStep, reply | {"rule": number, "premises": []})
        super().__init__(context, handle, not self.holds, way)
        self.asked, self.plain = tally.asked, self

    @lazy
    def working(self) -> Step:
        """The proof of the rule's body, or how it fails."""
        step = Step(self._context, self._handle)
        step.term, step.asked = self.term, self.asked
        if self.holds:
            return step
        attempts = Failure(step, self._context, self._handle).attempts
        found: Attempt | None = next((one for one in attempts if one.rule == self.rule), None)
        if found:
            found.name = self.name
        return found or step

    @property
    def name(self) -> str:
        return messages.named(self.number, self.points, self.label)

    @lazy
    def reasons(self) -> list[Step]:
        return self.working.reasons if self.holds or self.fails else []

    @lazy
    def _steps(self) -> list[Step]:
        return self.working._steps if self.holds else []

    @property
    def is_leaf(self) -> bool:
        return not self.reasons

    @property
    def cited(self) -> list[Term]:
        return [goal for reason in self.reasons for goal in reason.cited]

    @lazy
    def facts(self) -> str:
        clauses = [*dict.fromkeys(reason.clause for reason in self.reasons)]
        return realise(conjunction(clauses)) if clauses else ""

    @lazy
    def text(self) -> str:
        if self.holds:
            return messages.applies(self.number, self.points, self.label, self.facts)
        return self.working.text if self.fails else messages.undecided(self.name)

    def figures(self) -> dict[str, Any]:
        return {"points": self.points}
