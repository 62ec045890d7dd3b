"""Moves that explain nothing: taking a stand on the claim, help, and what cannot be answered."""

from explain.dialogue import speech, steering
from explain.dialogue.moves import Request
from explain.dialogue.speech import HELP, Speech
from explain.dialogue.state import Focus, State

GUIDE = """Ask in your own words, or pick a choice. You can ask:
- what the rules are, or about one rule;
- whether something holds, why, why not, or whether it is because of something;
- for more about a reason, or for another reason;
- what would change the outcome, what if a fact were different, or for a near miss;
- what a thing is, or what a word means;
- for a picture, for words, or to go back."""


def accept(state: State, _: Request) -> Speech:
    text = "Good. Is there anything else that you would like to know?"
    return Speech(text, speech.openers(state.explainer))


def reject(state: State, _: Request) -> Speech:
    text = "I can only report what follows from the model's rules and facts, which may be wrong."
    if state.focus == Focus():
        return Speech(text, speech.openers(state.explainer))
    return Speech(f"{text} Check the step that you doubt.", steering.retell(state).offers)


def unclear(state: State, request: Request) -> Speech:
    """Its candidates are sentences, to be understood when they come back."""
    understand = state.explainer.understander.understand
    offers = [(line, understand(line, state.context)) for line in request.candidates]
    offers = offers or [*state.offers.items()] or speech.openers(state.explainer)
    return Speech(request.doubt or "I did not understand that.", [*offers, HELP])


def guide(state: State, _: Request) -> Speech:
    return Speech(GUIDE, speech.openers(state.explainer))


def end(state: State, _: Request) -> Speech:
    return Speech("Goodbye.", speech.openers(state.explainer))


def cannot(state: State, _: Request) -> Speech:
    text = "I cannot answer that kind of question. I can say what holds, and why."
    return Speech(text, speech.openers(state.explainer))
