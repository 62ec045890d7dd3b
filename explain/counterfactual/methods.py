"""Counterfactuals by a named method, and for a named class."""

from dataclasses import replace

from proofwalk.explain import blackbox
from proofwalk.explain.contrast.rivals import read_class, read_label
from proofwalk.explain.counterfactual.counterfactuals import (
    MOST,
    Counterfactual,
    Counterfactuals,
    counterfactuals,
)
from proofwalk.explain.counterfactual.genetic import evolved
from proofwalk.explain.counterfactual.limits import Limits
from proofwalk.explain.counterfactual.nearest import ranked
from proofwalk.explain.counterfactual.space import SLIGHT, UNMENTIONED, Axis, Point, Space
from proofwalk.explain.explainer import Explainer
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.language import english
from proofwalk.explain.language.subjunctive import outcome
from proofwalk.ilp.store.outcomes import Verdict
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, variables

METHODS = ("xor", "euc", "gen")


def towards(
    explainer: Explainer, goal: Term, method: str | None, to: str | None
) -> Counterfactuals:
    """The changes that give the case of `goal` the class `to`, or else flip the verdict."""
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
    return by_method(explainer, explainer.case(goal), method)


def by_method(
    explainer: Explainer,
    goal: Term,
    method: str | None,
    allowed: Limits | None = None,
    most: int = MOST,
) -> Counterfactuals:
    """Up to `most` changes, best first. With no `method`, the default search finds them."""
    if method not in (None, *METHODS):
        raise Error(f"There is no method {method}. Use {english.listed(METHODS, 'or')}.")
    if not method or variables(goal):
        return counterfactuals(explainer, goal, allowed, most)
    verdict, remark = explainer.verdict(goal)
    if verdict == Verdict.UNDECIDED:
        return counterfactuals(explainer, goal, allowed, most)
    wanted = Verdict.NO if verdict else Verdict.YES
    space = Space(explainer, goal, wanted, explainer.topoi if allowed is None else allowed)
    result = Counterfactuals(goal, verdict, (), False, remark)
    if explainer.ask and blackbox.confirms(explainer, goal, wanted, Change()):
        return result  # The remark says that the black box gives the wanted answer already.
    found = evolved(space) if method == "gen" else ranked(space, method)
    points = [*filter(space.confirmed, found[:most])]
    if not points:
        note = f"{method.upper()} found no allowed change to the numbers that alters the verdict."
        return replace(result, note=f"{remark} {note}".strip())
    return replace(result, found=tuple(_worded(space, point) for point in points))


def _worded(space: Space, point: Point) -> Counterfactual:
    explainer, change = space.explainer, space.change(point)
    parts = english.listed([_moved(explainer, axis, value) for axis, value in space.moved(point)])
    text = f"If {parts}, {outcome(explainer.wording, space.goal, space.wanted == Verdict.YES)}."
    return Counterfactual.of(explainer, change, text)


def _moved(explainer: Explainer, axis: Axis, value: float) -> str:
    """Only needed changes are left by now, so even one under 0.9% must be said."""
    scale, share = axis.scale, axis.share(value)
    words = scale.more if value > axis.now else scale.less
    if share <= SLIGHT:
        words = f"{'very ' * (share < UNMENTIONED)}slightly {words}"
    elif (term := scale.term(value)) and term != scale.term(axis.now):
        words = term
    numbers = f"{value} {scale.unit}".strip() + f" instead of {axis.now}"
    case = explainer.wording.case(axis.fact(value))
    return f"the {scale.noun} of {case} were {words} ({numbers})"
