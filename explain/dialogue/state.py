"""What a dialogue remembers: its focus, the way there, and what has been said."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from proofwalk.explain.correcting import Preview
from proofwalk.explain.counterfactual.limits import Limit
from proofwalk.explain.dialogue.latest import Latest
from proofwalk.explain.dialogue.moves import Act, Context, Request
from proofwalk.explain.dialogue.speech import Speech
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.proofs.answers import Answer
from proofwalk.explain.proofs.step import Step
from proofwalk.prolog.terms import Predicate, Term, Var, arguments, predicate, variables

LONGEST_TRAIL, THINGS_KEPT = 100, 20


@dataclass(frozen=True)
class Focus:
    """A claim, and the `steps` down its proof once its reasons have been asked for.

    A `topic` is a request for rules or a definition. It stands in front of the claim, whose
    reasons can still be pointed at. `world` gives the answers, and may suppose other facts.
    """

    claim: Term | None = None
    answer: Answer | None = None
    steps: tuple[Step, ...] = ()
    topic: Request | None = None
    world: Explainer | None = field(default=None, compare=False)

    @property
    def goal(self) -> Term | None:
        """The denial of the claim, and each rule that misses it, are about the claim."""
        if not self.steps or (
            self.steps[-1].kind == "absent" and self.steps[-1].asked == self.claim
        ):
            return self.claim
        return self.steps[-1].term

    @property
    def reasons(self) -> list[Step]:
        return self.steps[-1].reasons if self.steps else []

    @property
    def rule(self) -> int | None:
        """The learned rule that was spoken of last."""
        if self.topic and self.topic.act == Act.GLOBAL:
            return self.topic.rule
        steps = self.steps or (self.answer.proof if self.answer else None,)
        return next((step.rule for step in reversed(steps) if step and step.rule), None)

    @property
    def path(self) -> tuple[int, ...]:
        """The indexes that lead to the step in focus, as far as it lies in the first proof."""
        path = []
        for above, step in pairwise(self.steps):
            if above.first is not above:
                break
            path.append(above.reasons.index(step.first))
        return tuple(path)


@dataclass
class State:
    """`pictures` is the reader's wish for drawings or for words alone, once there is one.

    `told` holds the arguments and `rules_told` the rules given so far, and `ways` the search for
    further proofs of each goal. `asked` is the act of the latest question about a goal, and
    `answered` holds each act with the claim that it was answered for. `aside` is the latest speech,
    if it brought its own drawing. `made` holds the offers for each claim, and `limits` the reader's
    constraints. `actual` is the version of `latest` that the reader knows of, and `pending` a
    correction with its preview, neither kept nor discarded yet.
    """

    latest: Latest
    actual: Explainer
    pending: tuple[Request, Preview] | None = None
    focus: Focus = Focus()
    trail: deque[Focus] = field(default_factory=lambda: deque(maxlen=LONGEST_TRAIL))
    things: tuple[Term, ...] = ()
    offers: dict[str, Request] = field(default_factory=dict)
    pictures: bool | None = None
    asked: Act = Act.WHETHER
    told: set[tuple[str, ...]] = field(default_factory=set)
    rules_told: set[int] = field(default_factory=set)
    ways: dict[str, Iterator[Step | None]] = field(default_factory=dict)
    answered: set[tuple[Act, Term | None]] = field(default_factory=set)
    aside: Speech | None = None
    made: dict[Term | None, list[Change]] = field(default_factory=dict)
    limits: tuple[Limit, ...] = ()
    method: str | None = None  # of the offers, if the reader named one
    feature: Predicate | None = None  # the only one that they may change, likewise

    @property
    def explainer(self) -> Explainer:
        return self.focus.world or self.actual

    @property
    def context(self) -> Context:
        focus, targets = self.focus, self.actual.model.task.targets
        why = Act.WHY_NOT if focus.steps and focus.steps[0].kind == "absent" else Act.WHY
        claims = (one.claim or "" for one in (focus, *reversed(self.trail)))
        return Context(
            goal=focus.goal,
            reasons=tuple(reason.term for reason in focus.reasons),
            things=self.things,
            choices=tuple(self.offers),
            act=focus.topic.act if focus.topic else why if focus.reasons else self.asked,
            claim=focus.claim,
            made=tuple(self.made.get(focus.claim, ())),
            limits=self.limits,
            missed=tuple(one.rule if one.kind == "absent" else None for one in focus.reasons),
            rule=focus.rule,
            case=next((c for c in claims if predicate(c) in targets and not variables(c)), None),
            holds=bool(focus.answer and focus.answer.proof),
            supposed=bool(self.explainer.change),
            pending=bool(self.pending),
        )

    @property
    def can_go_back(self) -> bool:
        return bool(self.trail) or (len(self.focus.steps) > 1 and not self.focus.topic)

    def turn_to(self, explainer: Explainer) -> None:
        """Go on about the same claim with another model, of which nothing has been told yet."""
        claim, self.actual, self.aside = self.focus.claim, explainer, None
        self.focus = Focus()
        for told in (self.trail, self.told, self.rules_told, self.ways, self.answered, self.made):
            told.clear()
        if claim is not None:
            self.focus = Focus(claim, explainer.answer(claim))

    def move(self, focus: Focus) -> None:
        """Only a change of subject leaves a trail: within a proof, back is up."""
        if focus.answer is self.focus.answer and not focus.topic:
            while focus.answer and self.trail and self.trail[-1].answer is focus.answer:
                self.trail.pop()
        elif self.focus not in (focus, Focus()):
            self.trail.append(self.focus)
        self.focus = replace(focus, world=focus.world or self.explainer)
        named = (focus.topic.thing,) if focus.topic else arguments(focus.goal or "")
        things = (thing for thing in named if thing is not None and not isinstance(thing, Var))
        self.things = tuple(dict.fromkeys((*things, *self.things)))[:THINGS_KEPT]
