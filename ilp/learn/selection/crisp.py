"""Crisp rules for one head, from any source: the set with the shortest description."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from proofwalk.ilp.aleph.coverage import indexes
from proofwalk.ilp.learn.conditions.objective import Conjunction, Objective, covered
from proofwalk.ilp.learn.conditions.source import Condition, Source, Use
from proofwalk.ilp.learn.selection.beam import Beam
from proofwalk.ilp.learn.selection.chance import TOY, beat_chance
from proofwalk.ilp.learn.selection.local_search import CAUTIONS, DEPTH, LocalSearch
from proofwalk.ilp.learn.selection.rounds import improvements
from proofwalk.ilp.model.uncovered import Cause, Noise, OutsideBias, Reason
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.task.explicit import explicit_limits, wants_exact_fit
from proofwalk.ilp.task.task import Task

DISCOUNTS = (2, 4, 8)


class Selection(NamedTuple):
    rules: list[Conjunction]
    forced: list[Conjunction]  # further rules, for needed positives that those miss
    by_chance: bool  # whether rules were found, and then put down to chance
    nodes: int


@dataclass
class CrispSelector:
    """A `Selector` by description length. `nodes` counts the allowed rules that it has met."""

    objective: Objective
    budget: Budget
    nodes: int = 0

    def select(
        self, conditions: Sequence[Condition], start: Sequence[Conjunction] = ()
    ) -> list[Conjunction]:
        search = LocalSearch(self.objective, conditions, self.budget)
        rules = search.best(start)
        self.nodes += len(search.met)
        return rules

    def cost(self, rules: Sequence[Conjunction]) -> float:
        return self.objective.description_length(rules)

    def uses(self, conditions: Sequence[Condition], rules: Sequence[Conjunction]) -> list[Use]:
        uses = []
        for rule in rules:
            others = [other for other in rules if other is not rule]
            (pos, neg), bodies = covered(others), [other.body for other in others]
            for each in filter(rule.body.__contains__, conditions):
                rest = self.objective.rule(rule.body - {each})
                uses.append(Use(each, rest.body, bodies, rest.pos & ~pos, rest.neg & ~neg))
        return uses


def crisp_rules(
    source: Source,
    objective: Objective,
    budget: Budget,
    *,
    discounted: bool,
    tested: bool,
    confirm: Callable[[Conjunction], bool] = lambda _: True,
    report: Callable[[list[Conjunction]], object] = lambda _: None,
) -> Selection:
    """If no rule pays its price, `discounted` rules are tried, since few positives can pay for
    little. `tested` rules must beat chance. A rule that `confirm` refuses is dropped at the end,
    and `report` is given the rules so far after each round."""
    full = replace(objective, accepts=source.accepts)
    selector = CrispSelector(full, budget)
    if objective.needed or objective.barred:
        source.separate(objective.needed, objective.barred)
    first = selector.select(source.conditions)
    for discount in DISCOUNTS if discounted else ():
        if first:
            break
        weight = full.weight / discount if source.overlapping else full.weight
        selector.objective = replace(full, price=full.price / discount, weight=weight)
        pos, neg = covered(first := selector.select(source.conditions))
        if source.overlapping and pos.bit_count() <= 2 * neg.bit_count():
            first = []  # Among so many conditions, chance gives rules as precise as these.
    for rules in improvements(source, selector, first, budget):
        report(rules)
    by_chance = tested and bool(rules) and not beat_chance(source, selector.objective, rules)
    rules = [] if by_chance else list(filter(confirm, rules))
    forced = _forced(selector.objective, source.conditions, rules)
    return Selection(rules, forced, by_chance, selector.nodes)


def no_rule_pays(task: Task, examples: int) -> Reason:
    """Why a positive has no rule after a search that ran to its end."""
    if wants_exact_fit(task):
        return OutsideBias(explicit_limits(task))
    if len(task.targets) > 1 and any(mode.predicate in task.targets for mode in task.body_modes):
        return Cause.MUTUAL_RECURSION
    return Noise(explicit_limits(task), examples <= TOY)


def _forced(
    objective: Objective, conditions: Sequence[Condition], rules: list[Conjunction]
) -> list[Conjunction]:
    """For each needed positive that `rules` miss, the most general of the least wrong rules."""
    loose, forced = replace(objective, minpos=1, noise=math.inf, minacc=0), list[Conjunction]()
    for index in indexes(objective.needed & objective.pos):
        pos, neg = covered(rules + forced)
        if not pos >> index & 1 and (its := [c for c in conditions if c.pos >> index & 1]):
            pos, neg, beam = objective.pos & ~pos, objective.neg & ~neg, Beam(loose, its)
            met = [loose.rule([each]) for each in its]
            for wanted, caution in [*((pos, each) for each in CAUTIONS), (1 << index, 0)]:
                met += beam.grow(wanted, neg, caution, (), DEPTH)

            def merit(rule: Conjunction, pos: int = pos, neg: int = neg) -> tuple[float, ...]:
                return -(rule.neg & neg).bit_count(), loose.gain(rule, pos, 0), rule.pos.bit_count()

            forced += sorted(filter(loose.allows, met), key=merit, reverse=True)[:1]
    return forced
