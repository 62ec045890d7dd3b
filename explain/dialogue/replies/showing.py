"""The reply to "show me", and the drawing of whatever is in focus."""

from dataclasses import replace

from proofwalk.explain.contrast.term_plots import plot
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import claims, steering, topics
from proofwalk.explain.dialogue.speech import SHOW, WORDS, Speech
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.media.drawing import Drawing


def picture(state: State, request: Request) -> Speech:
    state.pictures = not request.in_words
    if request.thing is not None or request.predicate:
        said = topics.define(state, request)
    elif request.goal is not None or request.reason is not None:
        said = claims.drill_down(state, request)
    elif state.aside and not request.rule:
        said = state.aside
    elif request.rule or state.focus == Focus():
        said = topics.rules(state, request)
    else:
        said = steering.retell(state)
    if said.act == Act.UNCLEAR:
        return said
    if request.in_words:
        return replace(said, act=None)
    drawing = said.drawing or drawn(state)
    text = drawing.alt if drawing else f"I have no picture of that. {said.text}"
    offers = [*(offer for offer in said.offers if offer != SHOW), WORDS]
    return Speech(text, offers, drawing=said.drawing)


def drawn(state: State) -> Drawing | None:
    explainer, focus = state.explainer, state.focus
    if topic := focus.topic:
        if topic.thing is not None:
            return explainer.illustrator.thing(topic.thing)
        if topic.act == Act.GLOBAL and explainer.rules:
            if topic.rule:
                return explainer.illustrator.rule(explainer.model.clauses[topic.rule - 1])
            return explainer.illustrator.model(explainer.model.clauses)
    elif focus.answer and focus.answer.tree:
        made = state.made.get(focus.claim)
        if not focus.steps[1:] and (
            terms := plot(explainer, focus.claim, made[-1] if made else None)
        ):
            return terms
        return explainer.drawing(focus.steps[-1] if focus.steps else focus.answer.tree)
    return None
