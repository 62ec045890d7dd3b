"""One reader's dialogue with a model: each act, and the handler that answers it."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from threading import Lock

from explain.dialogue import claims, speech, topics
from explain.dialogue.moves import Act, Reply, Request
from explain.dialogue.speech import BACK, HELP, SHOW, WORDS, Speech
from explain.dialogue.state import Focus, State
from explain.explainer import Explainer
from ilp.outcomes import Verdict
from media.drawing import Drawing
from prolog.errors import Error
from prolog.terms import compound

TURNS_KEPT = 200
ABOUT_NO_GOAL = (Act.HELP, Act.END, Act.UNCLEAR)
GUIDE = """Ask in your own words, or pick a choice. You can ask:
- what the rules are, or about one rule;
- whether something holds, and why;
- for more about a reason, or for another reason;
- what a thing is, or what a word means;
- for a picture, for words, or to go back."""


def _retell(state: State) -> Speech:
    if topic := state.focus.topic:
        return HANDLERS[topic.act](state, topic)
    return claims.reasons(state) if state.focus.steps else claims.verdict(state)


def _why(state: State, request: Request) -> Speech:
    """A new example is one not yet explained, and of the rule in view if there is one."""
    if request.afresh:
        rule = state.focus.topic and state.focus.topic.rule
        seen = {focus.steps[0].goal for focus in (*state.trail, state.focus) if focus.steps}
        for one in state.explainer.examples:
            if one.positive and one.verdict and one.goal not in seen and rule in (None, *one.rules):
                return claims.why(
                    state, Request(Act.WHY, state.explainer.knowledge.parse(one.goal))
                )
        return Speech("I have no further example.", [speech.RULES], Act.UNCLEAR)
    return claims.why(state, request)


def _drill_down(state: State, request: Request) -> Speech:
    """While the rules are the topic, "tell me more" is about a rule."""
    topic = state.focus.topic
    pointed = request.goal is not None or (request.reason is not None and state.focus.steps)
    if topic and topic.act == Act.GLOBAL and not pointed:
        first = min(state.rules_told, default=1) if request.reason is None else request.reason + 1
        said = topics.rules(state, Request(Act.GLOBAL, rule=topic.rule or first))
        return replace(said, act=said.act or Act.GLOBAL)
    return claims.drill_down(state, request)


def _alternative(state: State, request: Request) -> Speech:
    topic = state.focus.topic
    if request.goal is None and topic and topic.act == Act.GLOBAL:
        return topics.other_rules(state)
    return claims.alternative(state, request)


def _back(state: State, request: Request) -> Speech:
    if request.afresh:
        vars(state).update(vars(State(state.explainer)))
    focus = state.focus
    if not state.can_go_back:
        offers = speech.openers(state.explainer) if focus == Focus() else _retell(state).offers
        return Speech("This is where we started.", offers)
    if focus.steps[1:] and not focus.topic:
        state.move(replace(focus, steps=focus.steps[:-1]))
    else:
        state.focus = state.trail.pop()
    return _retell(state)


def _picture(state: State, request: Request) -> Speech:
    state.pictures = not request.in_words
    if request.thing is not None or request.predicate:
        said = topics.define(state, request)
    elif request.goal is not None or request.reason is not None:
        said = claims.drill_down(state, request)
    elif request.rule or state.focus == Focus():
        said = topics.rules(state, request)
    else:
        said = _retell(state)
    if said.act == Act.UNCLEAR:
        return said
    if request.in_words:
        return replace(said, act=None)
    drawing = _drawing(state)
    text = drawing.alt if drawing else f"I have no picture of that. {said.text}"
    return Speech(text, [*(offer for offer in said.offers if offer != SHOW), WORDS])


def _drawing(state: State) -> Drawing | None:
    explainer, focus = state.explainer, state.focus
    if topic := focus.topic:
        if topic.thing is not None:
            return explainer.illustrator.thing(topic.thing)
        if topic.act == Act.GLOBAL and explainer.rules:
            if topic.rule:
                return explainer.illustrator.rule(explainer.model.clauses[topic.rule - 1])
            return explainer.illustrator.model(explainer.model.clauses)
    elif focus.answer and focus.answer.proof:
        return explainer.drawing(focus.steps[-1] if focus.steps else focus.answer.proof)
    elif focus.answer and focus.answer.verdict == Verdict.NO and focus.claim is not None:
        return explainer.illustrator.goal(compound("\\+", focus.claim))
    return None


def _reject(state: State, _: Request) -> Speech:
    text = "I can only report what follows from the model's rules and facts, which may be wrong."
    if state.focus == Focus():
        return Speech(text, speech.openers(state.explainer))
    return Speech(f"{text} Check the step that you doubt.", _retell(state).offers)


def _unclear(state: State, request: Request) -> Speech:
    """Its candidates are sentences, to be understood when they come back."""
    understand = state.explainer.understander.understand
    offers = [(line, understand(line, state.context)) for line in request.candidates]
    offers = offers or [*state.offers.items()] or speech.openers(state.explainer)
    return Speech(request.doubt or "I did not understand that.", [*offers, HELP])


def _saying(text: str) -> Callable[[State, Request], Speech]:
    return lambda state, _: Speech(text, speech.openers(state.explainer))


HANDLERS: dict[Act, Callable[[State, Request], Speech]] = {
    Act.GLOBAL: topics.rules,
    Act.DEFINE: topics.define,
    Act.WHETHER: claims.whether,
    Act.WHY: _why,
    Act.WHY_NOT: claims.why_not,
    Act.DRILL_DOWN: _drill_down,
    Act.ALTERNATIVE: _alternative,
    Act.BACK: _back,
    Act.PICTURE: _picture,
    Act.ACCEPT: _saying("Good. Is there anything else that you would like to know?"),
    Act.REJECT: _reject,
    Act.HELP: _saying(GUIDE),
    Act.END: _saying("Goodbye."),
    Act.UNCLEAR: _unclear,
}
_cannot = _saying("I cannot answer that kind of question. I can say what holds, and why.")


def _rehearse(state: State) -> None:
    """Draw one proof unseen, so that the reader's first question waits for no index."""
    for _, request in speech.openers(state.explainer)[1:]:
        with suppress(Error, RecursionError):
            _picture(state, request)


class Chat:
    """A dialogue. `opening` greets the reader, and `turns` are the latest lines and replies."""

    def __init__(self, explainer: Explainer) -> None:
        self._state = state = State(explainer)
        self._understand = explainer.understander.understand
        self._turns: deque[tuple[str, Reply]] = deque(maxlen=TURNS_KEPT)
        self._lock = Lock()
        _rehearse(State(explainer))
        greeting = f"This model has {speech.count(len(explainer.rules), 'rule')}. Ask me about it."
        self.opening = self._reply(
            Request(Act.HELP), Speech(greeting, [*speech.openers(state.explainer), HELP])
        )

    @property
    def turns(self) -> list[tuple[str, Reply]]:
        with self._lock:
            return list(self._turns)

    def ask(self, line: str) -> Reply:
        """The reply to `line`, whatever it holds."""
        state = self._state

        def respond() -> tuple[str, Reply]:
            request = state.offers.get(line.strip()) or self._understand(line, state.context)
            if request.in_words:
                state.pictures = False
            return line, self._reply(request, HANDLERS.get(request.act, _cannot)(state, request))

        return self._turn(line, respond)

    def visit(self, root: str, path: Sequence[int] = ()) -> Reply:
        """The reply for the step at `path` in the proof of `root`, as if it had been asked for."""
        state, explainer = self._state, self._state.explainer

        def respond() -> tuple[str, Reply]:
            said = claims.visit(state, explainer.knowledge.goal(root), path)
            line = speech.why(explainer, state.focus.goal or "")[0]
            return line, self._reply(Request(Act.WHY), said)

        return self._turn(root, respond)

    def _turn(self, line: str, respond: Callable[[], tuple[str, Reply]]) -> Reply:
        with self._lock:
            state, focus = self._state, self._state.focus
            try:
                line, reply = respond()
            except (Error, RecursionError) as error:
                state.focus = focus
                doubt = str(error) if isinstance(error, Error) else "That is nested too deeply."
                request = Request(Act.UNCLEAR, doubt=doubt)
                reply = self._reply(request, _unclear(state, request))
            self._turns.append((line, reply))
            return reply

    def _reply(self, request: Request, said: Speech) -> Reply:
        state, act = self._state, said.act or request.act
        explainer, focus = state.explainer, state.focus
        if request.act in (Act.WHETHER, Act.WHY, Act.WHY_NOT, Act.DRILL_DOWN):
            state.asked = Act.WHY if request.act == Act.DRILL_DOWN else request.act
        state.offers = dict([*said.offers, *([BACK] if state.can_go_back else [])])
        reply = Reply(act, None, said.text, choices=tuple(state.offers), explainer=explainer)
        if focus.steps:
            reply = replace(reply, root=focus.steps[0].goal, path=focus.path)
        if act in ABOUT_NO_GOAL:
            return reply
        goal = None if focus.topic else focus.goal
        if act not in HANDLERS and request.goal is not None:
            goal = request.goal
        if goal is not None:
            asked = focus.steps[-1].asked if focus.steps and goal == focus.goal else goal
            reply = replace(reply, goal=explainer.knowledge.text(asked))
        if state.pictures is False or act not in HANDLERS or act in (Act.ACCEPT, Act.REJECT):
            return reply
        drawing = _drawing(state) if state.pictures else None
        if drawing:
            pictures = [node.picture for node in drawing.nodes]
        elif focus.topic and focus.topic.thing is not None:
            pictures = [explainer.illustrator.picture(focus.topic.thing)]
        else:
            pictures = [] if goal is None else [*explainer.illustrator.pictures(goal)]
        return replace(reply, drawing=drawing, pictures=(*dict.fromkeys(filter(None, pictures)),))
