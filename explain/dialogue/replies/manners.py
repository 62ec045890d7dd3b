"""Moves that explain nothing: taking a stand on the claim, help, and what cannot be answered."""

from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.replies import amending, steering
from proofwalk.explain.dialogue.speech import HELP, Speech
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import variables

GUIDE = """Ask in your own words, or pick a choice. You can ask:
- what the rules are, or about one rule;
- whether something holds, why, why not, or whether it is because of something;
- for more about a reason, or for another reason;
- what would change the outcome, what if a fact were different, or for a near miss;
- what you should check: doubtful labels and rules;
- what a thing is, or what a word means;
- for a picture, for words, or to go back.
You can also correct a verdict or a fact, or say what a rule must or must not use."""


def accept(state: State, request: Request) -> Speech:
    if amending.is_deciding(state, request):
        return amending.keep(state)
    claim = _claim(state)
    text = f"Good: we agree that {claim}." if claim else "Good."
    text += " Is there anything else that you would like to know?"
    return Speech(text, [speech.RULES] if claim else speech.openers(state.explainer))


def reject(state: State, request: Request) -> Speech:
    if amending.is_deciding(state, request):
        return amending.discard(state)
    text = "I can only report what follows from the model's rules and facts, which may be wrong."
    if state.focus == Focus():
        return Speech(text, speech.openers(state.explainer))
    if claim := _claim(state):
        text = f"You doubt that {claim}. {text}"
    return Speech(f"{text} Check the step that you doubt.", steering.retell(state).offers)


def _claim(state: State) -> str:
    """What the reader takes a stand on, if the last thing said was a verdict or its reasons."""
    focus, wording = state.focus, state.explainer.wording
    if focus.goal is None or focus.answer is None or focus.topic or variables(focus.goal):
        return ""
    if focus.answer.verdict == Verdict.UNDECIDED or state.explainer.change:
        return ""
    if state.context.act == Act.COUNTERFACTUAL:
        return ""
    denied = focus.goal == focus.claim and not focus.answer.proof
    return (wording.negated if denied else wording.statement)(focus.goal)


def unclear(state: State, request: Request) -> Speech:
    """Its candidates are sentences, to be understood when they come back."""
    understand = state.explainer.understander.understand
    offers = [(line, understand(line, state.context)) for line in request.candidates]
    offers = offers or [*state.offers.items()] or speech.openers(state.explainer)
    if request.guess:
        doubt = f"{request.doubt} Did you mean: {request.guess[0]}"
        return Speech(doubt, [request.guess, *offers, HELP])
    return Speech(request.doubt or "I did not understand that.", [*offers, HELP])


def guide(state: State, _: Request) -> Speech:
    return Speech(GUIDE, speech.openers(state.explainer))


def end(state: State, _: Request) -> Speech:
    return Speech("Goodbye.", speech.openers(state.explainer))
