"""The reply to "show me a near miss"."""

from explain.contrast.nearmiss import near_miss
from explain.dialogue import claims, speech
from explain.dialogue.moves import Act, Request
from explain.dialogue.speech import SHOW, Speech
from explain.dialogue.state import State


def nearest(state: State, request: Request) -> Speech:
    explainer = state.explainer
    goal = state.focus.claim if request.goal is None else request.goal
    if goal is None:
        return claims.verdict(state)
    claims.take_up(state, goal)
    found = near_miss(explainer, goal)
    if not found.other:
        return Speech(found.text, claims.verdict(state).offers)
    other = explainer.knowledge.parse(found.other.goal)
    why_not = f"Why is it not true that {explainer.wording.statement(other)}?"
    offer = (
        (why_not, Request(Act.WHY_NOT, other)) if found.verdict else speech.why(explainer, other)
    )
    return Speech(found.text, [SHOW, offer], drawing=found.drawing)
