"""Moves that explain nothing: agreeing, doubting, help, goodbye, and a line that is unclear."""

from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.handlers import corrections, navigation
from proofwalk.explain.dialogue.parsing.parse import parse
from proofwalk.explain.dialogue.queries import Accept, Choice, End, Help, Reject, Unclear
from proofwalk.explain.dialogue.reply import Draft
from proofwalk.explain.dialogue.state import Focus, State
from proofwalk.explain.language.messages import chat
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import variables


def accept(state: State, query: Accept) -> Draft:
    """A plain yes keeps a preview only while that is the question."""
    if choices.KEEP in state.offered:
        return corrections.keep(state, query)
    claim = _claim(state)
    return Draft(chat.agreed(claim), [choices.RULES] if claim else choices.openers(state.explainer))


def reject(state: State, query: Reject) -> Draft:
    if choices.KEEP in state.offered:
        return corrections.discard(state, query)
    if state.focus == Focus():
        return Draft(chat.doubted("", has_steps=False), choices.openers(state.explainer))
    return Draft(chat.doubted(_claim(state), has_steps=True), navigation.retell(state).choices)


def unclear(state: State, query: Unclear) -> Draft:
    meant = [
        Choice(line, parse(state.explainer, line, state.context).query) for line in query.candidates
    ]
    meant = [*query.readings, *meant]
    onward = [*(meant or state.offered or choices.openers(state.explainer)), choices.HELP]
    if query.guess:
        return Draft(chat.did_you_mean(query.doubt, query.guess.text), [query.guess, *onward])
    return Draft(query.doubt or chat.NOT_UNDERSTOOD, onward)


def guide(state: State, _: Help) -> Draft:
    return Draft(chat.GUIDE, choices.openers(state.explainer))


def end(state: State, _: End) -> Draft:
    return Draft(chat.GOODBYE, choices.openers(state.explainer))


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
