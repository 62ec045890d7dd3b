"""The reply to "is it because of X?"."""

from dataclasses import replace

from proofwalk.explain.contrast.arguments import debate
from proofwalk.explain.contrast.because import Cause, because
from proofwalk.explain.contrast.usage import users
from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Request
from proofwalk.explain.dialogue.replies import claims
from proofwalk.explain.dialogue.speech import RULES, SHOW, Speech
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.facts.goals import anything
from proofwalk.prolog.terms import Predicate, variables


def answer(state: State, request: Request) -> Speech:
    """With no goal named, it is about the claim, however far down its proof the reader is."""
    explainer = state.explainer
    if request.goal is not None and request.goal != state.focus.claim:
        claims.take_up(state, request.goal)
    claim, verdict = state.focus.claim, state.focus.answer
    cause = Cause(request.cause, request.predicate, request.thing)
    is_general = claim is None or variables(claim) or state.focus.topic
    if request.predicate and request.goal is None and is_general:
        return _in_general(state, request.predicate)
    if claim is None or verdict is None:
        return claims.verdict(state)
    state.move(replace(state.focus, steps=state.focus.steps[:1], topic=None))
    why = speech.why(explainer, claim) if verdict.proof else speech.WHY_NOT
    argued = debate(explainer, claim)
    drawing = argued.drawing if argued.attacks else None
    return Speech(because(explainer, claim, cause).text, [why, SHOW, RULES], drawing=drawing)


def _in_general(state: State, name: Predicate) -> Speech:
    explainer, title = state.explainer, speech.title(name)
    if rules := users(explainer, anything(*name)):
        return Speech(f"Yes. The model uses {title}, through {rules}.", speech.openers(explainer))
    return Speech(f"No. The model never uses {title}.", speech.openers(explainer))
