"""The record that the patterns of this folder fill in. `parse.py` turns it into a typed query."""

from dataclasses import dataclass
from typing import NamedTuple

from proofwalk.explain.counterfactual.limits import Limit
from proofwalk.explain.dialogue import choices
from proofwalk.explain.dialogue.acts import Act
from proofwalk.explain.explainer import Explainer
from proofwalk.ilp.task.correction import Correction
from proofwalk.prolog.terms import Predicate, Term


class Problem(NamedTuple):
    """What is unclear. It is `guessable` if it is about the line's words, not about the model."""

    text: str
    guessable: bool = False


LOST = Problem("I did not follow that.", guessable=True)


@dataclass(frozen=True)
class Request:
    """A line as understood. With no `goal`, `reason`, `thing` or `predicate`, it means the focus.

    `reason` is an index into the context's reasons, and `rule` a rule's number. `in_words` asks for
    text in place of pictures, `afresh` for a new start or a new example, `scores` for the model's
    accuracy, and `denied` for the cases in which a goal fails. The rules may be asked for by a
    class or a `predicate`, and a counterfactual by a `predicate`. An unclear request says in
    `doubt` what is unclear, and offers `candidates`: sentences that are understood when typed.
    It may also offer a `guess`. A guess that is answered has the sentence that it was `taken` for.
    A number stands for the sentence that it has `chosen`.

    A what-if supposes the facts in `add`, and none of those in `remove`. "Is it because of X?"
    cites a statement as `cause`, or else a `thing` or a `predicate`. A constraint sets `limits`
    on what may be changed, names those to be `lifted`, or asks to have them `listed`.

    A correction brings `corrections`, names kept ones to be `undone`, or has them `listed`.
    Accepting or rejecting `decides` on its preview.
    """

    act: Act
    goal: Term | None = None
    reason: int | None = None
    thing: Term | None = None
    predicate: Predicate | None = None
    rule: int | None = None
    in_words: bool = False
    method: str | None = None
    afresh: bool = False
    scores: bool = False
    denied: bool = False
    doubt: str = ""
    guessable: bool = False
    candidates: tuple[str, ...] = ()
    add: tuple[Term, ...] = ()
    remove: tuple[Term, ...] = ()
    cause: Term | None = None
    limits: tuple[Limit, ...] = ()
    lifted: tuple[Limit, ...] = ()
    listed: bool = False
    corrections: tuple[Correction, ...] = ()
    undone: tuple[Correction, ...] = ()
    decides: bool = False
    guess: "Suggestion | None" = None
    taken: str = ""
    chosen: str = ""


Suggestion = tuple[str, Request]  # a guess, with the sentence that spells it out


def whether(explainer: Explainer, goal: Term) -> Suggestion:
    return choices.whether(explainer, goal).text, Request(Act.WHETHER, goal)


def why(explainer: Explainer, goal: Term) -> Suggestion:
    return choices.why(explainer, goal).text, Request(Act.WHY, goal)


def why_not(explainer: Explainer, goal: Term) -> Suggestion:
    return choices.why_not(explainer, goal).text, Request(Act.WHY_NOT, goal)
