"""The goal whose counterfactuals give a case the class that a reader names."""

from proofwalk.explain.contrast.rivals import read_class, read_label
from proofwalk.explain.explainer import Explainer
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, variables


def goal_to_flip(explainer: Explainer, goal: Term, to: str | None) -> Term:
    """The goal whose flipped verdict gives the case of `goal` the class `to`, if one is named."""
    if to is not None and explainer.sides:
        wanted = read_class(to, explainer.sides) == explainer.sides[0]
        if not variables(goal) and bool((answer := explainer.answer(goal)).proof) == wanted:
            raise Error(f"{answer.text} Name the other class.")
    elif to is not None:
        label = read_label(explainer, to)
        if explainer.classes.label(goal) is None:
            raise Error(
                f"{explainer.knowledge.text(goal)} is not the class of a case. Name a case."
            )
        goal = explainer.classes.with_label(goal, label)
        if not variables(goal) and (proof := explainer.answer(goal).proof):
            raise Error(f"{proof.text} Name another class.")
    return explainer.case(goal)
