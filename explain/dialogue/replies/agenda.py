"""What is still unexplained about the claim in focus, as choices."""

from proofwalk.explain.dialogue import speech
from proofwalk.explain.dialogue.moves import Act, Request
from proofwalk.explain.dialogue.speech import Offer, Speech
from proofwalk.explain.dialogue.state import State
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.terms import predicate, variables

NEAR_MISS = "Show me a near miss", Request(Act.NEAR_MISS)
REMINDING = (
    *(Act.WHETHER, Act.WHY, Act.WHY_NOT, Act.BECAUSE, Act.NEAR_MISS, Act.ALTERNATIVE),
    *(Act.BACK, Act.ACCEPT, Act.REJECT),
)


def unexplained(state: State) -> list[Offer]:
    """The questions not yet answered, if the claim is the model's own verdict on one case."""
    explainer, claim, answer = state.explainer, state.focus.claim, state.focus.answer
    if claim is None or answer is None or answer.verdict == Verdict.UNDECIDED:
        return []
    if variables(claim) or predicate(claim) not in explainer.model.task.targets:
        return []
    cause = speech.why(explainer, claim) if answer.proof else speech.WHY_NOT
    questions = (cause, speech.CHANGE, NEAR_MISS)
    return [offer for offer in questions if (offer[1].act, claim) not in state.answered]


def choices(state: State, act: Act, said: Speech) -> list[Offer]:
    """The choices after `said`: its own, then what is unexplained, then the way back."""
    focus = state.focus
    elsewhere = focus.topic or focus.steps[1:] or state.explainer.change
    bargaining = act == Act.ALTERNATIVE and state.asked == Act.COUNTERFACTUAL
    reminds = act in REMINDING and not elsewhere and not bargaining
    back = [speech.BACK] if state.can_go_back else []
    return [*said.offers, *(unexplained(state) if reminds else []), *back]
