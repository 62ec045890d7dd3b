"""A verdict in words. What the learned rules conclude is told as a prediction, never as a fact."""

from proofwalk.explain.language.realiser import sentence
from proofwalk.explain.language.wording import Wording
from proofwalk.prolog.terms import Term, arguments, predicate

# Targets that name a decision, of which the model can be the subject: "the model approves Tom".
DECISIONS = {
    "accepted": "accepts",
    "admitted": "admits",
    "approved": "approves",
    "declined": "declines",
    "flagged": "flags",
    "recommended": "recommends",
    "rejected": "rejects",
    "selected": "selects",
}


def claim(wording: Wording, goal: Term, predicted: bool) -> str:
    """The clause for `goal`, which may be a negation, as a prediction or as a given fact."""
    return wording.statement(goal)


def assertion(wording: Wording, goal: Term, predicted: bool) -> str:
    """The `claim` as it opens a sentence."""
    return sentence(wording.clause(goal), end="")


def contrary(wording: Wording, goal: Term, predicted: bool) -> str:
    """The reply to a question which took for granted that `goal` does not hold."""
    name, arity = predicate(goal)
    if predicted and arity == 1 and name in DECISIONS and arguments(goal):
        return f"No. The model {DECISIONS[name]} {wording.case(goal)}."
    return f"No. {assertion(wording, goal, predicted)}."
