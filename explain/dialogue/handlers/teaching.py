"""Keeps the words that a reader teaches."""

from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.queries import Teach
from proofwalk.explain.dialogue.reply import Draft
from proofwalk.explain.dialogue.state import State
from proofwalk.explain.language.messages import readings as messages


def teach(state: State, query: Teach) -> Draft:
    """A model that is read-only stays as it is, and the word lasts for this dialogue."""
    state.taught[query.word] = query.meaning
    saved = ""
    if state.latest.save:
        state.actual.model.record.sources.teach(query.word, query.meaning)
        saved = state.latest.save(state.actual)
    text = messages.taught(query.word, query.meaning, saved)
    return Draft(text, choices.openers(state.explainer))
