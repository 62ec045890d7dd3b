"""The words for a goal that does not hold."""

from explain.contrast.failures import Attempt
from explain.dialogue.speech import SHOWN, count
from explain.tree import Step
from explain.wording import Wording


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
        if reasons[1:]:
            return "\n".join([f"{claim}:", *lines])
        return f"{claim}: {wording.statement(reasons[0].term)}."
    if not reasons[1:]:
        return f"{step.text} {reasons[0].text}"
    if len(lines) > SHOWN + 1:
        lines[SHOWN:] = [f"… and {count(len(lines) - SHOWN, 'more rule')} that come no nearer."]
    return "\n".join([f"{step.text} The nearest rule comes first:", *lines])


def _nothing(step: Step) -> str:
    if step.goal in step.denied_above:
        return "That leads back to where we were, and a circle proves nothing."
    return "No fact or rule says otherwise."
