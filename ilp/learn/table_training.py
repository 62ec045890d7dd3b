"""Gives the model of a table its rules: from the columns, unless Aleph's search is asked for."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from proofwalk.ilp.corrections.enforcement import Unsatisfiable, called
from proofwalk.ilp.learn import table_learner
from proofwalk.ilp.learn.relational_learner import stated_problem, unpaid
from proofwalk.ilp.model import jobs
from proofwalk.ilp.model.model import Model
from proofwalk.ilp.model.record import Uncovered
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.running.executor import Executor
from proofwalk.ilp.running.interruption import Found
from proofwalk.ilp.store.clauses import clauses, goal, read_rule, rule_list
from proofwalk.ilp.store.rules import RuleList
from proofwalk.ilp.store.table import Table
from proofwalk.ilp.task.explicit import aleph_only_options, explicit_settings
from proofwalk.ilp.task.settings import read_settings
from proofwalk.ilp.task.task import Declared
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term, arguments

CHOSEN = "rules by description length, with thresholds on the table's columns"
_TWO_THRESHOLDS = Declared("clauselength", 5)
_NONE = "no conditions, since none tell the classes apart better than chance would"
_CHANCE = "No rule for it does better than chance would. Add rows, or a column that bears on it."
_OUTRANKED = "A rule for another class holds for it. Check its label, or add rows like it."


def learn(
    model: Model,
    table: Table,
    strategy: str,
    limit: float | None,
    executor: Executor | None,
    progress: Callable[[Any], None],
) -> None:
    def tell(rules: RuleList) -> list[str]:
        texts = list(model.worker.call("rules:texts", clauses(rules, table)))
        progress(Found(texts))
        return texts

    start = time.perf_counter()
    if strategy == "auto" and not model.worker.run(aleph_only_options, model.task):
        limits, budget = _limits(model, table), Budget(limit)
        away = executor if executor and executor.remote and not limit else None
        rules = _still_good(model, table) or table_learner.learn(table, limits, budget, away, tell)
        if limits.start and _wrong(model, table, rules):
            rules = table_learner.learn(table, replace(limits, start=()), budget, away)
        tells = any(rule.conditions for rule in rules.rules)
        learned = jobs.Learned(
            [], [], chosen=CHOSEN if tells or explicit_settings(model.task) else _NONE
        )
    else:
        rules, learned = _searched(model, table, strategy, limit, progress)
    if wrong := _wrong(model, table, rules):
        raise Unsatisfiable.of(wrong, model.worker.call("rules:goal_texts", wrong))
    model.adopt(replace(learned, rules=tell(rules), seconds=time.perf_counter() - start))
    model.contents.uncovered = _uncovered(model, table, rules, learned.uncovered)


def _still_good(model: Model, table: Table) -> RuleList | None:
    """The rules from before the corrections, if they meet them all."""
    constraints = model.task.constraints
    is_banned = any(called(rule) & constraints.forbidden for rule in constraints.start)
    if not constraints.start or constraints.fixed or constraints.avoided or is_banned:
        return None
    rules = rule_list(constraints.start, table)
    return None if rules is None or _wrong(model, table, rules) else rules


def _limits(model: Model, table: Table) -> table_learner.Limits:
    settings = read_settings(model.task)[0]
    problem = stated_problem(model.task, settings, 0, 0, _strict(model))
    limits = replace(problem, rules=settings.max_clauses, variables=settings.max_vars - 1)
    constraints = model.task.constraints
    fixed = [read[0] for clause in constraints.fixed if (read := read_rule(clause, table))]
    if len(fixed) < len(constraints.fixed):
        raise Error(
            "A table's rule can only compare a row's cells with values. Write a condition such "
            "as `region(A, north)`, `region(A, X), X \\== north`, `age(A, X), X > 30` or "
            "`\\+ age(A, _)`."
        )
    if any(called(rule) & constraints.forbidden for rule in constraints.fixed):
        raise Unsatisfiable("A rule must use a column that is forbidden. Undo one of the two.")
    start = (
        read_rule(c, table) for c in constraints.start if not called(c) & constraints.forbidden
    )
    return table_learner.Limits(
        limits,
        settings.minposfrac,
        tuple(_row(table, each) for each in constraints.true + constraints.false),
        frozenset(name for name, _ in constraints.forbidden | constraints.avoided),
        tuple(fixed),
        tuple(read[0] for read in start if read and read[0].conditions),
    )


def _row(table: Table, example: Term) -> int:
    return table.ids.index(arguments(example)[0])


def _wrong(model: Model, table: Table, rules: RuleList) -> list[Term]:
    """The demanded examples that `rules` get wrong."""

    def holds(example: Term) -> bool:
        [label] = rules.classify(table.take(np.array([_row(table, example)])))
        return label == (table.positive or arguments(example)[-1])

    constraints = model.task.constraints
    return [each for each in constraints.true if not holds(each)] + [
        *filter(holds, constraints.false)
    ]


def _strict(model: Model) -> bool:
    return "noise" in explicit_settings(model.task) and read_settings(model.task)[0].noise == 0


def _searched(
    model: Model, table: Table, strategy: str, limit: float | None, progress: Callable[[Any], None]
) -> tuple[RuleList, jobs.Learned]:
    if not model.store.is_whole:
        raise Error(
            f"Aleph's search cannot hold {len(table):,} rows of this width. Use fewer rows, "
            "or leave out --strategy and the settings of that search."
        )
    task = replace(model.task, settings=(_TWO_THRESHOLDS, *model.task.settings))
    learned = model.worker.run(jobs.search, task, strategy, [], limit, progress=progress)
    found: list[Term] = model.worker.run(jobs.install, model.task, learned.rules)
    *order, default = table_learner.class_order(table)
    rules = [read[0] for clause in found if (read := read_rule(clause, table))]
    ordered = (rule for label in order for rule in rules if rule.label == label)
    return RuleList(tuple(ordered), default), learned


def _uncovered(
    model: Model, table: Table, rules: RuleList, searched: Sequence[Uncovered]
) -> list[Uncovered]:
    rows, labels = table.examples(True)
    missed = rules.places(table)[rows] != labels
    rows, labels = rows[missed].tolist(), labels[missed].tolist()
    goals = [goal(table, table.ids[r], table.classes[c]) for r, c in zip(rows, labels, strict=True)]
    taken = (rules.deciding(table) < len(rules.rules)).tolist()
    reasons = {each.example: each.reason for each in searched}
    is_free = not (explicit_settings(model.task) or searched or rules.rules)
    usual = _CHANCE if is_free else unpaid(model.task, _strict(model))
    gaps = _gaps(table, rules)
    return [
        Uncovered(text, gaps.get(row) or (_OUTRANKED if taken[row] else reasons.get(text, usual)))
        for row, text in zip(rows, model.worker.call("rules:goal_texts", goals), strict=True)
    ]


def _gaps(table: Table, rules: RuleList) -> dict[int, str]:
    """The reason for each row that fails a rule of its own class only on empty cells."""
    found: dict[int, str] = {}
    for number, rule in enumerate(rules.rules, 1):
        needed = (c.column for c in rule.conditions if c.relation != "empty")
        empty = {name: np.isnan(table.columns[name].values) for name in needed}
        might = table.labels.equals(rule.label) & ~rule.holds(table)
        for condition in rule.conditions:
            might &= condition.holds(table) | empty.get(condition.column, False)
        for row in np.flatnonzero(might).tolist():
            names = " and ".join(name for name, is_empty in empty.items() if is_empty[row])
            found.setdefault(row, f"Rule {number} needs a value for {names}. Fill in the row.")
    return found
