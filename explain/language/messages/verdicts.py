"""A verdict in words. What the learned rules conclude is told as a prediction, never as history."""

from collections.abc import Sequence

from proofwalk.explain.facts.goals import negation
from proofwalk.explain.language.english import capital, listed
from proofwalk.explain.language.messages.layout import sentences
from proofwalk.explain.language.realiser import Mood, sentence
from proofwalk.explain.language.wording import Wording
from proofwalk.prolog.replies import UndecidedCause
from proofwalk.prolog.terms import Term, predicate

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
    return wording.say(goal, Mood.PREDICTION if predicted else Mood.STATEMENT)


def assertion(wording: Wording, goal: Term, predicted: bool) -> str:
    """The `claim` as it opens a sentence."""
    return capital(claim(wording, goal, True)) if predicted else sentence(wording.clause(goal), "")


def conclusion(wording: Wording, goal: Term) -> str:
    """A prediction as a sentence of its own, where it is clear that the model speaks."""
    return sentence(wording.clause(goal).in_the_present())


def answer(wording: Wording, goal: Term, holds: bool, predicted: bool, dissent: str) -> str:
    """A yes or a no. Where the data has a `dissent`, neither word would be the whole truth."""
    shown = goal if holds else negation(goal)
    if dissent:
        return sentences(f"{assertion(wording, shown, predicted)}.", dissent)
    if holds or predicted:
        return yes_or_no(holds, claim(wording, shown, predicted))
    lead = "That cannot be told:" if wording.vocabulary.is_unknown(goal) else "No: by this model,"
    return f"{lead} {wording.negated(goal)}."


def yes_or_no(is_yes: bool, claim: str) -> str:
    return f"{'Yes' if is_yes else 'No'}: {claim}."


_CAUSES: dict[UndecidedCause, str] = {
    "budget": "the proof did not finish",
    "undefined": "the rules make it neither true nor false",
    "error": "the proof ended in an error",
}


def undecided(wording: Wording, goal: Term, cause: UndecidedCause) -> str:
    claim = wording.statement(goal)
    return f"Undecided: {_CAUSES[cause]}, so the model cannot say whether {claim}."


def data_says(wording: Wording, goal: Term, holds: bool, classes: Sequence[str] = ()) -> str:
    """What the data records: the `classes` of the case, or else whether `goal` `holds`.

    A bare yes would follow a denial, and could be read as agreeing with it.
    """
    if holds and not classes:
        return f"The data says that {wording.statement(goal)}."
    return f"The data says {listed(classes) if classes else 'no'}."


def contrary(wording: Wording, goal: Term, predicted: bool) -> str:
    """The reply to a question which took for granted that `goal` does not hold."""
    name, arity = predicate(goal)
    if predicted and arity == 1 and name in DECISIONS:
        return f"No. The model {DECISIONS[name]} {wording.case(goal)}."
    return f"No. {assertion(wording, goal, predicted)}."
