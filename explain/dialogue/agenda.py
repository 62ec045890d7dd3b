"""The standing choices: what is still unexplained about the claim, and the way back."""

from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.dialogue.queries import Choice
from proofwalk.explain.dialogue.state import State
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import variables

REMINDING = (
    *(Act.WHETHER, Act.WHY, Act.WHY_NOT, Act.BECAUSE, Act.NEAR_MISS, Act.ALTERNATIVE),
    *(Act.BACK, Act.ACCEPT, Act.REJECT),
)


def standing_choices(state: State, act: Act) -> list[Choice]:
    """Those that follow a handler's own, in a reply of the kind `act`."""
    focus = state.focus
    is_elsewhere = focus.topic or focus.steps[1:] or state.explainer.change
    is_negotiating = act == Act.ALTERNATIVE and state.asked == Act.COUNTERFACTUAL
    reminds = act in REMINDING and not is_elsewhere and not is_negotiating
    return [*(_unexplained(state) if reminds else []), *[choices.BACK] * state.can_go_back]


def _unexplained(state: State) -> list[Choice]:
    """The questions not yet answered, if the claim is the model's own verdict on one case."""
    claim, answer = state.focus.claim, state.focus.answer
    if claim is None or answer is None or answer.verdict == Verdict.UNDECIDED:
        return []
    if variables(claim) or not state.actual.is_target(claim):
        return []
    why = choices.why(state.explainer, claim) if answer.proof else choices.WHY_NOT
    questions = (why, choices.CHANGE, choices.NEAR_MISS)
    return [one for one in questions if (one.query.act, claim) not in state.answered]
