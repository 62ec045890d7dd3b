"""The values that each attribute of a formula may take, and the limits as part of the formula."""

import math
from typing import Any, NamedTuple

from proofwalk.explain.counterfactual.edits import Edit, change_of
from proofwalk.explain.counterfactual.formula import Attribute, Formula, Literal, negated
from proofwalk.explain.counterfactual.limits import Limit, Limits
from proofwalk.explain.counterfactual.space import MOST_VALUES, EditSpace
from proofwalk.prolog.terms import predicate


class Option(NamedTuple):
    """A value for an attribute, with the tests that it passes. No edit keeps the present one."""

    cost: float
    bits: int
    toggled: int = 0  # the tests whose outcome it changes
    edit: Edit | None = None
    is_loss: bool = False


def within(space: EditSpace, formula: Formula, limits: Limits) -> list[Literal]:
    """For each limit, the literal that is true while it is kept. This adds tests to `formula`."""
    return [negated(_broken(space, formula, limit)) for limit in limits.each]


def options_of(space: EditSpace, each: Attribute) -> list[Option]:
    """The present value, and then the others from the cheapest."""
    relation = space.relations[predicate(each.pattern)]
    values: list[Any] = [True]
    if relation.measure:
        values = [*relation.measure.near(each.thresholds)]
    elif relation.at:
        common = relation.domains[relation.at].counts.most_common(MOST_VALUES)
        values = [*dict.fromkeys([*(value for value, _ in common), *each.thresholds])]
    now, options = each.bits(each.now), []
    for value in (*values, None):
        if space.contains(edit := each.edit(value)):
            cost, bits = space.cost(edit), each.bits(value)
            options.append(Option(cost, bits, bits ^ now, edit, space.is_loss(edit)))
    return [Option(0, now), *sorted(options, key=lambda option: option.cost)]


def _broken(space: EditSpace, formula: Formula, limit: Limit) -> Literal:
    """The literal that is true of the values that `limit` forbids."""
    alone = Limit(limit.pattern, limit.kind, limit.low, limit.high)
    ends = [round(end, 12) for end in (limit.low, limit.high) if math.isfinite(end)]

    def breaks(each: Attribute) -> Literal:
        def test(value: Any) -> bool:
            change = change_of((each.edit(value),))
            return value != each.now and alone.forbids(change.add, change.remove)

        measure = space.relations[predicate(each.pattern)].measure
        each.thresholds += map(measure.value, ends) if measure else ()
        return formula.test(each, test)

    attributes = formula.attributes.values()
    covered = (a for a in attributes if predicate(a.pattern) == predicate(limit.pattern))
    return formula.all(
        [formula.any(map(breaks, covered)), *(_broken(space, formula, o) for o in limit.also)]
    )
