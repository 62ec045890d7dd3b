"""The smallest changes to the facts that flip a verdict."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from explain.contrast.changes import Change
from explain.contrast.limits import Limits
from ilp.outcomes import Verdict
from prolog.terms import Term

if TYPE_CHECKING:
    from explain.explainer import Explainer


@dataclass(frozen=True)
class Counterfactuals:
    """`verdict` is the present one. The search is `complete` unless it gave up."""

    goal: Term
    verdict: Verdict
    changes: tuple[Change, ...]
    texts: tuple[str, ...]  # one sentence for each change
    complete: bool
    text: str  # the first sentence, or why there is none


def counterfactuals(
    explainer: "Explainer", goal: Term, allowed: Limits | None = None, most: int = 5
) -> Counterfactuals:
    """Up to `most` changes, best first. By default the task's own limits apply."""
    raise NotImplementedError
