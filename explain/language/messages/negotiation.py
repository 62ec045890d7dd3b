"""What a dialogue says while it offers changes and takes the reader's constraints."""

from collections.abc import Sequence

from proofwalk.explain.language.english import listed
from proofwalk.explain.language.messages.layout import bullets, lines, numbered, sentences

SO_ALREADY = "Nothing needs to change."
WHICH_CASE = "Which case do you mean? Ask about one, and then what would change it."
WHICH_CASE_NEXT = "Which case shall we look at?"


def offer(number: int, text: str) -> str:
    return f"Offer {number}: {text}"


def still_stands(number: int, change: str) -> str:
    return f"Offer {number} still stands: {change}."


def blocked_by(topos: str) -> str:
    return f"A rule of thumb stands in the way: “{topos}”. Without it, there is this."


def no_change(
    *,
    further: bool,
    plausible: bool,
    has_topoi: bool,
    feature: str,
    local: bool,
    limited: bool,
    left: str | None,
) -> str:
    """`left` says what a finished search did not touch. It is None if the search gave up."""
    change = f"{'other ' * further}{'plausible ' * plausible}{'allowed ' * has_topoi}change"
    if feature:
        change += f" to {feature} alone"
    elif local and left is not None:
        change += " to the case"
    within = " within your constraints" * limited
    if left is None:
        return f"I found no {change}{within}, though I gave up before trying them all."
    return f"No {change} would do it{within}{left}."


def noted(withdrawn: Sequence[str], added: Sequence[str]) -> str:
    notes = (("Withdrawn", withdrawn), ("Noted", added))
    return sentences(*(f"{word}: {listed(limits)}." for word, limits in notes if limits))


def too_many(most: int) -> str:
    return f"I can keep {most} constraints. Withdraw one first."


def contradiction(new: str, earlier: str | None) -> str:
    if earlier is None:
        return f"That contradicts itself: no number fits “{new}”. I have changed nothing."
    return f"“{new}” contradicts what you said before: “{earlier}”. I have changed nothing."


def constraints(limits: Sequence[str], topoi: Sequence[str]) -> str:
    return lines(
        "Your constraints:" if limits else "You have set no constraints.",
        *numbered(limits),
        "The task's rules of thumb:" if topoi else "",
        *bullets(topoi),
    )
