"""Holds a surrogate's verdicts against those of the black box that it imitates."""

from proofwalk.explain.facts.changes import Change
from proofwalk.explain.prover import Prover
from proofwalk.ilp.model.fidelity import Label
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.ilp.task.classes import Classes
from proofwalk.prolog.terms import Term, encode, predicate, variables

CONFIRMED = "The black box confirms this."
GONE = "This is unconfirmed: a saved model can no longer ask the black box."
REFUSED = "The black box confirms none of the changes that these rules suggest."
SILENT = "This is unconfirmed: the black box gives no answer on these facts."


def case_of(classes: Classes, goal: Term) -> str:
    """The key of the black box's answer: the goal, less its class."""
    return encode(goal if classes.label(goal) is None else classes.with_label(goal, ""))


def label(world: Prover, goal: Term) -> Label | None:
    """The black box's class for the case of `goal`, or its yes or no. None if that is unknown."""
    known = world.model.record.answers.get(case_of(world.classes, goal))
    if known is not None and not world.change:
        return known
    return world.ask(world, goal) if world.ask else None


def agrees(classes: Classes, goal: Term, verdict: Verdict, given: Label | None) -> bool:
    asked = classes.label(goal)
    return given is not None and (given if asked is None else given == asked) == bool(verdict)


def confirms(prover: Prover, goal: Term, verdict: Verdict, change: Change) -> bool:
    """Whether the black box gives `goal` that verdict once `change` is made."""
    return agrees(prover.classes, goal, verdict, label(prover.supposing(change), goal))


def standing(prover: Prover) -> str:
    """What is said with a counterfactual that has been put to the black box, if there is one."""
    return CONFIRMED if prover.ask else GONE if prover.model.record.answers else ""


def remark(world: Prover, goal: Term, verdict: Verdict) -> str:
    """What must be said with this verdict: nothing, if the black box gave the same."""
    model, classes = world.model, world.classes
    is_case = predicate(goal) in model.task.targets and not variables(goal)
    if not (model.record.answers and is_case) or verdict == Verdict.UNDECIDED:
        return ""
    given = label(world, goal)
    if given is None:
        return SILENT if world.ask else GONE
    if classes.label(goal) is None:
        claim = (world.wording.statement if given else world.wording.negated)(goal)
    else:
        goal = classes.with_label(goal, given)
        claim = world.wording.statement(goal)
        verdict = Verdict(world.prolog.questions.verdicts([goal])[0]["verdict"])
    if agrees(classes, goal, verdict, given):
        return CONFIRMED if world.change else ""
    return f"The black box disagrees with these rules here: it says that {claim}."
