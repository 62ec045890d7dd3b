"""What passes in a dialogue: a reader's request as understood, and the reply."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from proofwalk.explain.counterfactual.limits import Limit
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.proofs.measures import Measures
from proofwalk.ilp.task.correction import Correction
from proofwalk.media.album import Picture
from proofwalk.media.drawing import Drawing
from proofwalk.prolog.terms import Predicate, Term


class Act(StrEnum):
    GLOBAL = "global"
    WHY = "why"
    WHY_NOT = "why-not"
    WHETHER = "whether"
    DRILL_DOWN = "drill-down"
    BACK = "back"
    PICTURE = "picture"
    DEFINE = "define"
    ALTERNATIVE = "alternative"
    WHAT_IF = "what-if"
    COUNTERFACTUAL = "counterfactual"
    NEAR_MISS = "near-miss"
    BECAUSE = "because"
    CONSTRAIN = "constrain"
    CORRECT = "correct"
    REVIEW = "review"
    ACCEPT = "accept"
    REJECT = "reject"
    HELP = "help"
    END = "end"
    UNCLEAR = "unclear"


EXPLAINING = (Act.WHY, Act.WHY_NOT, Act.DRILL_DOWN, Act.ALTERNATIVE)


class Lost(str):
    """A doubt about what a line says, which a guess may settle. Others are about the model."""


LOST = Lost("I did not follow that.")


@dataclass(frozen=True)
class Context:
    """What a line may point back at.

    `goal` is in focus and `reasons` were given for it, in order. `things` are those mentioned so
    far, the latest first. `choices` are the sentences last offered, and `act` is the question
    that "and Argo?" repeats. `claim` is the goal whose proof the focus lies in. The offers
    `made` for it and the reader's `limits` are in the order in which they were said. `missed`
    has, for each reason, the number of the rule that it shows not to apply, if any. `rule` is
    the number of the rule in view, and `case` the latest claim that is a verdict of the model.
    `holds` is whether the claim has a proof under the facts in view, which may be `supposed`.
    A correction is `pending` until it is kept or discarded.
    """

    goal: Term | None = None
    reasons: tuple[Term, ...] = ()
    things: tuple[Term, ...] = ()
    choices: tuple[str, ...] = ()
    act: Act = Act.WHETHER
    claim: Term | None = None
    made: tuple[Change, ...] = ()
    limits: tuple[Limit, ...] = ()
    missed: tuple[int | None, ...] = ()
    rule: int | None = None
    case: Term | None = None
    holds: bool = False
    supposed: bool = False
    pending: bool = False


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
    guess: "tuple[str, Request] | None" = None
    taken: str = ""
    chosen: str = ""


@dataclass(frozen=True)
class Stance:
    """A claim, the reasons just given for it, and what it denies if it is a no; as sentences."""

    claim: str
    reasons: tuple[str, ...] = ()
    denied: str | None = None


@dataclass(frozen=True)
class Reply:
    """One short answer, and the sentences that could be typed next.

    `root` is the goal whose proof is being walked, and `path` leads from it through the steps'
    reasons to the step in focus. `cited` are the goals that `text` gives as reasons.
    """

    act: Act
    goal: str | None
    text: str
    pictures: tuple[Picture, ...] = ()
    choices: tuple[str, ...] = ()
    drawing: Drawing | None = None
    root: str | None = None
    path: tuple[int, ...] = ()
    stance: Stance | None = None
    explainer: Explainer | None = field(default=None, compare=False)
    cited: tuple[Term, ...] = ()

    @property
    def measures(self) -> Measures | None:
        """None unless the reply explains. Its depth is how far down the proof its reasons lie."""
        if not self.cited or not self.explainer:
            return None
        depth = 1 + (len(self.path) if self.act in EXPLAINING else 0)
        return self.explainer.measure(self.text, self.cited, depth)

    def as_json(self) -> dict[str, Any]:
        return {
            "act": self.act,
            "goal": self.goal,
            "text": self.text,
            "pictures": [picture.as_json() for picture in self.pictures],
            "choices": list(self.choices),
        }

    def __repr__(self) -> str:
        return "\n".join([self.text, *(f"  > {choice}" for choice in self.choices)])
