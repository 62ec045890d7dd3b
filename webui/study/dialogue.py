"""A dialogue that keeps to one case, and to what a participant's condition offers."""

from collections import deque
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from proofwalk.explain.contrast.because import Cause
from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.chat import Chat
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing import grammar
from proofwalk.explain.dialogue.parsing.linking import link
from proofwalk.explain.dialogue.queries import Ask, Cases, Composed, Outcome, Parse, Query, goal_of
from proofwalk.explain.dialogue.reply import Draft, Reply
from proofwalk.explain.facts.goals import positive
from proofwalk.prolog.terms import Compound, Term, predicate, subterms
from proofwalk.webui.study.design import Design, StudyCondition

ALWAYS = {
    *(Act.WHETHER, Act.WHY, Act.WHY_NOT, Act.PICTURE, Act.BACK),
    *(Act.ACCEPT, Act.REJECT, Act.HELP, Act.END, Act.UNCLEAR),
}
DRILLING = {Act.DRILL_DOWN, Act.ALTERNATIVE, Act.DEFINE, Act.BECAUSE}
CHANGING = {Act.COUNTERFACTUAL, Act.WHAT_IF, Act.CONSTRAIN}
DRAWN = {Act.WHY, Act.WHY_NOT, Act.DRILL_DOWN, Act.ALTERNATIVE, Act.DEFINE, Act.BACK, Act.PICTURE}
OF_LABELS = {Ask.LABELS, Ask.MISTAKES, Ask.SCORES}
OF_ALL = {queries.Importance(): Ask.IMPORTANCE, queries.Scores(): Ask.SCORES}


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

    def __init__(self, design: Design, condition: StudyCondition, goal: str) -> None:
        explainer = design.explainer
        self._condition, self._case = condition, explainer.knowledge.parse(goal)
        self._hidden = {explainer.knowledge.parse(p.goal) for p in design.pages if p.verdict}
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
        if condition.groups:
            self._guide += ", and about groups of cases"
        if condition.labels:
            self._guide += ", and what the data records"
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
            reply = Reply(declined.args[0], None, text, choices=tuple(self._state.choices))
            self.shown.append(Turn(line, reply, allowed=False, words=text))

    def _show(self, line: str, reply: Reply) -> Turn:
        if reply.act not in DRAWN or self._state.context.act == Act.COUNTERFACTUAL:
            reply = replace(reply, drawing=None)  # It would only repeat the proof.
        if self._condition.show != "pictures" or not reply.drawing:
            return Turn(line, reply, True, reply.text)
        if reply.caption is None:
            return Turn(line, replace(reply, drawing=None), True, reply.text)
        return Turn(line, reply, True, reply.caption)

    def _parse(self, line: str, context: Context) -> Parse:
        parsed = super()._parse(line, context)
        if parsed.query.act == Act.DRILL_DOWN and not self._condition.drill_down:
            parsed = self._as_why(line, context) or parsed
        query = parsed.query
        if self._condition.groups and isinstance(query, queries.Importance | queries.Scores):
            query = Composed((OF_ALL[query],))
        if isinstance(query, queries.Unclear) and query.guess:
            # The verdict can decide whether a guess is taken or offered, so both are declined.
            if not self._may_ask(queries.Whether(goal_of(query.guess.query))):
                raise Declined(query.act)
            query = replace(query, guess=None)  # It is worded by the verdict, and gives that away.
        if not self._may_ask(query):
            raise Declined(query.act)
        goal = goal_of(query) or ""
        is_rival = query.act == Act.WHY_NOT and self._classes.label(goal) is not None
        if is_rival and not self._condition.counterfactuals:
            # Asked about the claim in focus, "why not?" adds no offer of what would change it.
            self._state.take_up(goal)
            query = queries.WhyNot()
        return replace(parsed, query=query)

    def _as_why(self, line: str, context: Context) -> Parse | None:
        """Where no reason may be opened, "why?" and "why not setosa?" are about the claim."""
        plain = super()._parse(line, replace(context, reasons=()))
        if plain.query == queries.DrillDown():
            return Parse(queries.Why()) if grammar.WHY(link(self._state.actual, line)) else None
        return plain if plain.query.act in (Act.WHY, Act.WHY_NOT) else None

    def _is_own(self, goal: Term | None) -> bool:
        """Whether `goal` is about the case on the page."""
        if goal is None or not self._any_class:
            return goal == self._case
        return goal == self._case or self._classes.are_rivals(goal, self._case)

    def _may_ask(self, query: Query) -> bool:
        targets = self._state.actual.model.task.targets
        act, named, show = query.act, [goal_of(query)], self._condition.show
        match query:
            case Composed():
                return self._may_compose(query)
            case queries.Example() | queries.Restart():
                return False
            case (
                queries.Define(predicate=name)
                | queries.Picture(queries.Define(predicate=name))
                | queries.Counterfactual(feature=name)
                | queries.Because(cause=Cause(predicate=name))
            ) if name in targets:
                return False
            case queries.Picture(in_words=in_words) if show == ("pictures" if in_words else "text"):
                return False
            case queries.Because(cause=cause):
                named.append(cause.fact)
            case queries.WhatIf(change=change):
                named += [*change.add, *change.remove]
            case queries.Alternative() if self._state.context.act == Act.COUNTERFACTUAL:
                act = Act.COUNTERFACTUAL
            case queries.NearMiss(other=other) if self._any_class:
                if other in self._state.actual.labels:
                    act = Act.WHY  # "Why this class rather than that?"
        # Any other goal of the target could be a case to predict, or stand for one.
        parts = (part for term in named if term is not None for part in subterms(term))
        cases = {p for p in parts if isinstance(p, Compound) and predicate(p) in targets}
        return act in self._acts and all(map(self._is_own, cases))

    def _may_compose(self, query: Composed) -> bool:
        """Groups leave out the cases to predict. A new case could stand for one of them."""
        condition, sides = self._condition, [query.cases, *filter(None, [query.versus])]
        tests = [test for s in sides for each in (s.conditions, *s.either) for test in each]
        compares = bool(query.by or query.versus)  # A comparison gives the recorded rates too.
        reads_labels = any(test.column in (Outcome.LABEL, Outcome.MISTAKE) for test in tests)
        changes = query.suppose or query.offer is not None or Ask.COUNTERFACTUAL in query.ask
        row = self._state.actual.wording.row(self._case)
        own = [Cases()] * (query.offer is not None)
        own += [] if row is None else [Cases(ids=(row,)), Cases(previous=True)]
        return (
            not any(side.described for side in sides)
            and (condition.groups or (query.cases in own and not compares))
            and (condition.labels or not (compares or reads_labels or OF_LABELS & {*query.ask}))
            and (condition.counterfactuals or not changes)
        )

    def _may_see(self) -> bool:
        """A line can be understood as one act and answered as another, so judge where it led."""
        focus = self._state.focus
        in_sight = {positive(step.term) for step in (*focus.steps, *focus.reasons)}
        is_group = self._condition.groups and focus.claim is None
        if not (is_group or self._is_own(focus.claim)) or in_sight & self._hidden:
            return False
        if focus.topic and focus.topic.act != Act.DEFINE:
            return False
        return self._condition.drill_down or not (focus.topic or focus.steps[1:])

    def _reply(self, query: Query, draft: Draft) -> Reply:
        state = self._state
        if query.act == Act.HELP:
            draft = Draft(f"{self._guide}.", state.offered)
        elif self.shown and not self._may_see():
            raise Declined(draft.act or query.act)
        state.pictures = self._condition.show != "text"
        reply = super()._reply(query, draft)
        state.choices = {
            line: one
            for line, one in state.choices.items()
            if self._may_ask(one) and one.act != Act.PICTURE
            if self._condition.drill_down or goal_of(one) is None or self._is_own(goal_of(one))
        }
        return replace(reply, choices=tuple(state.choices))
