"""The words for a goal that does not hold."""

from proofwalk.explain.dialogue.speech import SHOWN, more
from proofwalk.explain.language.wording import Wording
from proofwalk.explain.proofs.failures import Attempt, gist
from proofwalk.explain.proofs.step import Step


def told(wording: Wording, step: Step) -> str:
    """An `absent` step, with what holds instead or with the rules that come nearest."""
    reasons = step.reasons
    if not reasons:
        return step.text if isinstance(step, Attempt) else f"{step.text} {_nothing(step)}"
    lines = [f"{number}. {one.text}" for number, one in enumerate(reasons, 1)]
    if isinstance(step, Attempt):
        return "\n".join([step.text, *lines]) if reasons[1:] else step.text
    if not isinstance(reasons[0], Attempt):
        claim = step.text.removesuffix(".")
        short = gist(step) or reasons
        if len(short) > 2:
            return "\n".join([f"{claim}:", *lines])
        return f"{claim}: {', and '.join(wording.statement(one.term) for one in short)}."
    if not reasons[1:]:
        return f"{step.text} {reasons[0].text}"
    lines[SHOWN:] = [f"… and {rest}." for rest in more(len(reasons) - SHOWN)]
    return "\n".join([f"{step.text} The nearest rule comes first:", *lines])


def untold(step: Step) -> list[Step]:
    """The rules that `told` only counts."""
    return [one for one in step.reasons[SHOWN:] if isinstance(one, Attempt)]


def _nothing(step: Step) -> str:
    if step.goal in step.denied_above:
        return "That leads back to where we were, and a circle proves nothing."
    return "No fact or rule says otherwise."
