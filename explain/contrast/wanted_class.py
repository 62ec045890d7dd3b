"""The goal whose counterfactuals give a case the class that a reader names."""

from proofwalk.explain.contrast.rivals import read_class, read_label
from proofwalk.explain.prover import Prover
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, variables


def goal_to_flip(prover: Prover, goal: Term, to: str | None) -> Term:
    """The goal whose flipped verdict gives the case of `goal` the class `to`, if one is named."""
    if to is not None and prover.model.sides:
        wanted = read_class(to, prover.model.sides) == prover.model.sides[0]
        if not variables(goal) and bool((answer := prover.answer(goal)).proof) == wanted:
            raise Error(f"{answer.text} Name the other class.")
    elif to is not None:
        label = read_label(prover, to)
        if prover.classes.label(goal) is None:
            raise Error(f"{prover.knowledge.text(goal)} is not the class of a case. Name a case.")
        goal = prover.classes.with_label(goal, label)
        if not variables(goal) and (proof := prover.answer(goal).proof):
            raise Error(f"{proof.text} Name another class.")
    return prover.case(goal)
