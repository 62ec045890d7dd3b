"""A dialogue that keeps to one case, and to what a participant's condition offers."""

import re
from collections import deque
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from proofwalk.explain.dialogue.chat import Chat
from proofwalk.explain.dialogue.hearing import cues
from proofwalk.explain.dialogue.moves import Act, Context, Reply, Request
from proofwalk.explain.dialogue.replies import claims, steering
from proofwalk.explain.dialogue.speech import Speech
from proofwalk.explain.facts.goals import positive
from proofwalk.prolog.terms import Compound, Term, predicate, subterms
from proofwalk.webui.study.design import Condition, Design

ALWAYS = {
    *(Act.WHETHER, Act.WHY, Act.WHY_NOT, Act.PICTURE, Act.BACK),
    *(Act.ACCEPT, Act.REJECT, Act.HELP, Act.END, Act.UNCLEAR),
}
DRILLING = {Act.DRILL_DOWN, Act.ALTERNATIVE, Act.DEFINE, Act.BECAUSE}
CHANGING = {Act.COUNTERFACTUAL, Act.WHAT_IF, Act.CONSTRAIN}
DRAWN = {Act.WHY, Act.WHY_NOT, Act.DRILL_DOWN, Act.ALTERNATIVE, Act.DEFINE, Act.BACK, Act.PICTURE}


class Turn(NamedTuple):
    """`words` are as much of the reply's text as is shown."""

    line: str
    reply: Reply
    allowed: bool
    words: str


class Declined(Exception):
    """Carries the act that the condition does not offer."""


class Dialogue(Chat):
    """`shown` starts with the explanation of `goal`. The same lines always give the same turns."""

    def __init__(self, design: Design, condition: Condition, goal: str) -> None:
        explainer = design.explainer
        self._condition, self._case = condition, explainer.knowledge.parse(goal)
        self._hidden = {explainer.knowledge.parse(one.goal) for one in design.pages if one.verdict}
        # Any class of the case may be asked about, unless one of them is still to be predicted.
        self._classes = explainer.classes
        self._any_class = not any(self._classes.are_rivals(self._case, g) for g in self._hidden)
        self._acts = set(ALWAYS)
        self._guide = "You can ask why the model decided this case as it did"
        if condition.drill_down:
            self._acts |= DRILLING
            self._guide += ", and why a reason holds"
        if condition.counterfactuals:
            self._acts |= CHANGING
            self._guide += ", and what would change the decision"
        self.shown: list[Turn] = []
        super().__init__(explainer)
        self.shown.append(self._show("", self.visit(goal)))

    def take(self, line: str) -> None:
        state = vars(self._state)
        before = {k: copy(v) if isinstance(v, deque | dict | set) else v for k, v in state.items()}
        try:
            self.shown.append(self._show(line, self.ask(line)))
        except Declined as declined:
            state.update(before)
            text = f"That is not part of this study. {self._guide}."
            reply = Reply(declined.args[0], None, text, choices=tuple(self._state.offers))
            self.shown.append(Turn(line, reply, allowed=False, words=text))

    def _show(self, line: str, reply: Reply) -> Turn:
        if reply.act not in DRAWN or self._state.context.act == Act.COUNTERFACTUAL:
            reply = replace(reply, drawing=None)  # It would only repeat the proof.
        if self._condition.show != "pictures" or not reply.drawing:
            return Turn(line, reply, True, reply.text)
        # A drawing replaces only the words that it stands for: those about the step in focus.
        drawn = reply.drawing.alt if reply.act == Act.PICTURE else steering.retell(self._state).text
        if drawn not in reply.text:
            return Turn(line, replace(reply, drawing=None), True, reply.text)
        return Turn(line, reply, True, reply.text.replace(drawn, "").strip())

    def _understand(self, line: str, context: Context) -> Request:
        request = super()._understand(line, context)
        if request.act == Act.DRILL_DOWN and not self._condition.drill_down:
            request = self._as_why(line, context) or request
        # Whether a guess is taken or only offered can depend on the verdict, so both are declined.
        guessed = request.guess[1].goal if request.guess else None
        if not self._may_ask(request) or not self._may_ask(Request(Act.WHETHER, guessed)):
            raise Declined(request.act)
        is_rival = request.goal is not None and self._classes.label(request.goal) is not None
        if request.act == Act.WHY_NOT and is_rival and not self._condition.counterfactuals:
            # Asked about the claim in focus, "why not?" adds no offer of what would change it.
            claims.take_up(self._state, request.goal or "")
            request = replace(request, goal=None)
        # A guess is worded by the verdict, which it would give away.
        return replace(request, guess=None)

    def _as_why(self, line: str, context: Context) -> Request | None:
        """Where no reason may be opened, "why?" and "why not setosa?" are about the claim."""
        plain = super()._understand(line, replace(context, reasons=()))
        if plain.act == Act.DRILL_DOWN and plain.goal is plain.reason is None:
            words = " ".join(re.findall(r"\w+", line.lower()))
            return Request(Act.WHY) if cues.WHY.pattern.search(words) else None
        return plain if plain.act in (Act.WHY, Act.WHY_NOT) else None

    def _is_own(self, goal: Term | None) -> bool:
        """Whether `goal` is about the case on the page."""
        if goal is None or not self._any_class:
            return goal == self._case
        return goal == self._case or self._classes.are_rivals(goal, self._case)

    def _may_ask(self, request: Request) -> bool:
        targets = self._state.actual.model.task.targets
        # Any other goal of the target could be a case to predict, or stand for one.
        named = (request.goal, request.cause, *request.add, *request.remove)
        parts = (part for term in named if term is not None for part in subterms(term))
        cases = {p for p in parts if isinstance(p, Compound) and predicate(p) in targets}
        act, show = request.act, self._condition.show
        if act == Act.ALTERNATIVE and self._state.context.act == Act.COUNTERFACTUAL:
            act = Act.COUNTERFACTUAL
        if act == Act.NEAR_MISS and self._any_class and request.thing in self._state.actual.labels:
            act = Act.WHY  # "Why this class rather than that?"
        shown = show != "pictures" if request.in_words else show != "text" or act != Act.PICTURE
        return (
            shown
            and act in self._acts
            and all(map(self._is_own, cases))
            and request.predicate not in targets
            and not request.afresh
        )

    def _may_see(self) -> bool:
        """A line can be understood as one act and answered as another, so judge where it led."""
        focus = self._state.focus
        in_sight = {positive(step.term) for step in (*focus.steps, *focus.reasons)}
        if not self._is_own(focus.claim) or in_sight & self._hidden:
            return False
        if focus.topic and focus.topic.act != Act.DEFINE:
            return False
        return self._condition.drill_down or not (focus.topic or focus.steps[1:])

    def _reply(self, request: Request, said: Speech) -> Reply:
        state = self._state
        if request.act == Act.HELP:
            said = Speech(f"{self._guide}.", [*state.offers.items()])
        elif self.shown and not self._may_see():
            raise Declined(said.act or request.act)
        state.pictures = self._condition.show != "text"
        reply = super()._reply(request, said)
        state.offers = {
            line: offer
            for line, offer in state.offers.items()
            if self._may_ask(offer) and offer.act != Act.PICTURE
            if self._condition.drill_down or offer.goal is None or self._is_own(offer.goal)
        }
        return replace(reply, choices=tuple(state.offers))
