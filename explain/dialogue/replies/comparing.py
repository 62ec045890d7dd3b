"""The reply to "show me a near miss", "why Tom but not Maria?" and "why red rather than blue?"."""

from proofwalk.explain.contrast.nearmiss import contrasted, near_miss
from proofwalk.explain.contrast.rivals import rather_than
from proofwalk.explain.contrast.similarity import closest
from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import claims
from proofwalk.explain.dialogue.speech import SHOW, Speech
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.facts.goals import with_argument
from proofwalk.prolog.terms import Term, arguments


def nearest(state: State, request: Request) -> Speech:
    explainer = state.explainer
    goal = state.focus.claim if request.goal is None else request.goal
    if goal is None:
        return claims.verdict(state)
    claims.take_up(state, goal)
    if request.thing in explainer.labels and explainer.classes.label(goal) is not None:
        return _rather_than(state, goal, request.thing)
    if request.thing is None or not arguments(goal):
        found = near_miss(explainer, goal)
    else:
        found = contrasted(explainer, goal, _with(state, goal, request.thing))
    if not found.other:
        return Speech(found.text, claims.verdict(state).offers)
    other = explainer.knowledge.parse(found.other.goal)
    offer = (speech.why_not if found.verdict else speech.why)(explainer, other)
    return Speech(found.text, [SHOW, offer], drawing=found.drawing)


def _rather_than(state: State, goal: Term, label: Term) -> Speech:
    explainer = state.explainer
    rival, name = explainer.classes.with_label(goal, label), explainer.wording.name(label)
    offers = [
        (f"Why not {name}?", Request(Act.WHY_NOT, rival)),
        (f"What would make it {name}?", Request(Act.COUNTERFACTUAL, rival)),
    ]
    return Speech(rather_than(explainer, goal, label).text, offers, Act.WHY)


def _with(state: State, goal: Term, thing: Term) -> Term:
    """`goal` with `thing` in place of the argument that is most like it."""
    parts = arguments(goal)
    return with_argument(goal, parts.index(closest(state.explainer, thing, parts)), thing)
