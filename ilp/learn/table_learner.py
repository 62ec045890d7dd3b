"""Rules by description length for a table, one class at a time. It needs no Prolog."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from proofwalk.ilp.learn.bitsets import bitset_of
from proofwalk.ilp.learn.conditions.columns import ColumnSource
from proofwalk.ilp.learn.conditions.objective import LITERAL, Conjunction, Objective
from proofwalk.ilp.learn.selection.crisp import crisp_rules
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.running.executor import Executor
from proofwalk.ilp.store.rules import RowRule, RuleList
from proofwalk.ilp.store.scorecard import EVEN
from proofwalk.ilp.store.table import Mask, Rows, Table

SAMPLE = 5_000  # rows of each side on which rules are compared
FEW = 1_000  # rows, above which gains by chance grow, and a literal's price with them


@dataclass(frozen=True)
class Limits:
    """What the rules for a table must keep to."""

    objective: Objective = Objective()
    minposfrac: float = 0
    firm: tuple[int, ...] = ()  # rows that must get their own class
    banned: frozenset[str] = frozenset()  # columns that no new rule may test
    kept: tuple[RowRule, ...] = ()  # rules to add to
    monotone: Mapping[str, int] = field(default_factory=dict)  # as `Task.monotone`
    # Only for weighted rules, as in `UserConstraints`:
    fixed: tuple[RowRule, ...] = ()
    extends: bool = True
    cutoff: float = EVEN


def learn(
    table: Table,
    limits: Limits | None = None,
    budget: Budget | None = None,
    executor: Executor | None = None,
    report: Callable[[RuleList], object] = lambda _: None,
) -> RuleList:
    """Rules for one class after another, each from the rows that the earlier ones leave.

    `report` is given the rules so far after each class.
    """
    limits, budget, (*order, default) = (
        limits or Limits(),
        budget or Budget(),
        table.ranked_classes(),
    )
    rules, given = list[RowRule](), limits.objective
    firm = np.isin(np.arange(len(table)), limits.firm)
    usable = {name: column for name, column in table.columns.items() if name not in limits.banned}
    for place, label in enumerate(order):
        in_class = table.labels.equals(label)
        rules += (kept := [rule for rule in limits.kept if rule.label == label])
        left = RuleList(tuple(rules), default).deciding(table) == len(rules)
        if not ((left & in_class).any() and (left & ~in_class).any()):
            continue
        # Among several classes the default is a rule, and each earlier class adds a literal.
        objective = replace(
            given,
            rules=given.rules - len(rules) - (table.positive is None),
            clauselength=given.clauselength - len({rule.label for rule in rules}),
            minpos=max(given.minpos, math.ceil(limits.minposfrac * in_class.sum())),
        )
        job = _ClassJob(
            replace(table, columns=usable),
            label,
            left,
            firm,
            objective,
            budget.share(1 / (len(order) - place)),
            discounted=not kept and bool(left.sum() < FEW),
            # Once one class has rules, the labels are known not to be random.
            tested=not rules and given.price >= LITERAL,
            monotone=limits.monotone,
        )
        rules += executor.map(_learn_class, [job])[0] if executor else _learn_class(None, job)
        report(RuleList(tuple(rules), default))
    if table.positive and not rules and _is_majority(table.labels.equals(table.positive), limits):
        rules = [RowRule(table.positive, ())]
    return RuleList(tuple(rules), default)


def _is_majority(in_class: Mask, limits: Limits) -> bool:
    """Whether to give every row the class, for want of a rule."""
    objective, share = limits.objective, in_class.mean()
    allowed = (~in_class).sum() <= objective.noise and share >= objective.minacc
    return bool(allowed and share > 0.5 and in_class[list(limits.firm)].all())


@dataclass(frozen=True)
class _ClassJob:
    """All that it takes to learn one class's rules from the rows `left`, in any process."""

    table: Table
    label: str
    left: Mask
    firm: Mask
    objective: Objective
    budget: Budget
    discounted: bool
    tested: bool
    monotone: Mapping[str, int]


def _learn_class(_: object, job: _ClassJob) -> list[RowRule]:
    given, in_class = job.objective, job.table.labels.equals(job.label)
    all_pos, all_neg = (np.flatnonzero(job.left & side) for side in (in_class, ~in_class))
    # A limit on what a rule covers must hold on all rows, and not only on a sample.
    whole = given.noise < math.inf or given.minacc or given.minpos > 2
    pos, neg = (rows if whole else _sample(rows, job.firm) for rows in (all_pos, all_neg))
    objective = replace(
        given,
        pos=(1 << len(pos)) - 1,
        neg=(1 << len(neg)) - 1,
        needed=bitset_of(job.firm[pos]),
        barred=bitset_of(job.firm[neg]),
        weight=len(all_neg) / len(neg) * len(pos) / len(all_pos),
        price=given.price * math.sqrt(max(1, 2 * min(len(pos), len(neg)) / FEW)),
    )
    source = ColumnSource(job.table, job.label, job.left, pos, neg, monotone=job.monotone)

    def confirm(rule: Conjunction) -> bool:
        """A rule that fits only the sample is wrong on most of all the rows that it covers."""
        if len(pos) + len(neg) == len(all_pos) + len(all_neg):
            return True
        return bool(in_class[source.rule(rule.body).holds(job.table) & job.left].mean() >= 0.5)

    chosen = crisp_rules(
        source, objective, job.budget, discounted=job.discounted, tested=job.tested, confirm=confirm
    )
    forced = (_tightened(source.rule(rule.body), source, job) for rule in chosen.forced)
    return [*(source.rule(rule.body) for rule in chosen.rules), *forced]


def _tightened(rule: RowRule, source: ColumnSource, job: _ClassJob) -> RowRule:
    """A rule that a firm row forced, with more conditions until it does more good than harm."""
    rows, wrong = (
        np.flatnonzero(rule.holds(job.table) & job.left),
        ~job.table.labels.equals(job.label),
    )
    room = min(job.objective.variables, (job.objective.clauselength - 1) // 2)
    while len(rule.conditions) < room and wrong[rows].mean() > 0.5:
        part = job.table.take(rows)
        masks = {test: test.holds(part) for test in source.tests.values()}
        fitting = (test for test in masks if masks[test][job.firm[rows]].all())
        best = min(fitting, key=lambda test: masks[test][wrong[rows]].sum())
        if masks[best][wrong[rows]].all():
            break
        rule, rows = RowRule(rule.label, (*rule.conditions, best)), rows[masks[best]]
    return rule


def _sample(rows: Rows, firm: Mask) -> Rows:
    return np.union1d(np.random.default_rng(0).permutation(rows)[:SAMPLE], rows[firm[rows]])
