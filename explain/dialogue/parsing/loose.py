"""The loosest reading of a line: the heads' intent, about the cases that it names or the focus.

All ordinary words are passed over. Mentions that the reading has no place for are reported.
"""

from typing import NamedTuple

from proofwalk.explain.contrast.because import Cause
from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.context import Context
from proofwalk.explain.dialogue.parsing.mentions import Linked, Mention
from proofwalk.explain.dialogue.parsing.questions import BARE
from proofwalk.explain.dialogue.parsing.subjects import Subjects
from proofwalk.explain.explainer import Explainer
from proofwalk.prolog.terms import Term, arguments, variables


class Loose(NamedTuple):
    query: queries.Query
    unused: list[Mention]


def read(explainer: Explainer, line: Linked, context: Context, label: str) -> Loose | None:
    """None if `label` cannot be asked of what the line names."""
    named = [*line.of("case", "thing")]
    things = [one.value for one in named if one.value is not None]
    rest = [*line.of("column", "value", "number", "class")]
    if label in BARE:
        return Loose(BARE[label], [*named, *rest, *line.of("negation")])
    if label == "define" and len(things) == 1:
        return Loose(queries.Define(thing=things[0]), rest)
    other = things.pop() if label == "near-miss" and things else None
    goal = _goal(explainer, context, things)
    unused = [one for one in named if one.value not in (*arguments(goal or ""), other)] + rest
    if label == "because" and rest and (key := rest[0].predicate):
        unused = [one for one in unused if one.predicate != key]
        return Loose(queries.Because(goal, Cause(predicate=key)), unused)
    if goal is None:
        return None
    asked = {
        "why": queries.Why(goal),
        "counterfactual": queries.Counterfactual(goal),
        "near-miss": queries.NearMiss(goal, other),
    }
    return Loose(asked[label], unused) if label in asked else None


def _goal(explainer: Explainer, context: Context, things: list[Term]) -> Term | None:
    """The verdict on `things`, or else the one in view."""
    subjects = Subjects(explainer, context, "")
    if not things:
        goal = subjects.verdict()
    else:
        found = (one.goal for one in subjects.in_place(things, False) if one.is_sure)
        goal = next(filter(explainer.is_target, found), None)
    goal = goal and explainer.case(goal)
    return goal if goal and not variables(goal) else None
