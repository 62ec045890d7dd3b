"""The class of each new row of a table, and its reason. A reason is worded once for many rows."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from proofwalk.explain.language.rules import RuleWriter
from proofwalk.explain.prover import Prover
from proofwalk.ilp.extras import needing
from proofwalk.ilp.store.clauses import ROW, body_of, goal
from proofwalk.ilp.store.rules import CellTest, RowRule, RuleList
from proofwalk.ilp.store.table import Table
from proofwalk.prolog.terms import Term

_OPPOSITE: dict[str, Any] = {">=": "<", "=<": ">", "==": "\\==", "\\==": "=="}
_OPPOSITE |= {">": "=<", "<": ">=", "empty": "filled", "filled": "empty"}


class Classified(NamedTuple):
    """A row's id, its class, the reason, and the number of the rule that applies, if one does."""

    id: str
    label: str
    reason: str
    rule: int | None


class Graded(Classified):
    """A row to which a fuzzy model's rule applies."""

    degree: float


def classify(prover: Prover, data: Any, encoding: str | None = None) -> list[Classified]:
    with needing("tables"):
        from proofwalk.ilp.data.table import new_rows
    rules, table, unseen = new_rows.read(prover.model, data, encoding)
    schema = prover.model.schema
    labels, vocabulary = schema.target.labels if schema.target else {}, prover.wording.vocabulary
    flags = schema.named("flag")
    head = goal(table, ROW, rules.default)

    def stated(*conditions: CellTest) -> str:
        return RuleWriter(vocabulary, head, body_of(RowRule("", conditions))).conditions()

    def noun(column: str) -> str:
        return vocabulary.lexicon.noun(column)

    def missed(condition: CellTest, unknown: bool) -> str:
        if unknown and condition.relation != "filled":
            return stated(replace(condition, relation="empty"))
        if condition.column in flags and condition.relation == "==":
            return stated(replace(condition, value="no" if condition.value == "yes" else "yes"))
        return stated(replace(condition, relation=_OPPOSITE[condition.relation]))

    @cache
    def outcome(place: int, failed: int, unknown: bool) -> tuple[str, str, int | None]:
        if not rules.rules:
            return labels[rules.default], "The model gives every row this class.", None
        rule, number = rules.rules[place], place + 1
        if failed < 0:
            why = f"because {stated(*rule.conditions)}" if rule.conditions else "to every row"
            if rule.label != rules.rules[0].label:
                why += ", and no rule for an earlier class applies"
            return labels[rule.label], f"Rule {number} applies {why}.", number
        which = f"Rule {number} does not apply"
        if prover.store.has_one_class:
            which = f"No rule for another class applies; rule {number}, for one, fails"
        elif rules.rules[1:]:
            which = f"No rule applies; rule {number}, for one, fails"
        cause = missed(rule.conditions[failed], unknown)
        return labels[rules.default], f"{which} because {cause}.", None

    grounds = zip(table.ids, _grounds(rules, table), strict=True)
    found = [Classified(row, *outcome(*its)) for row, its in grounds]
    remarks = {
        row: "".join(f" No training row had “{text}” under {noun(name)}." for name, text in news)
        for row, news in unseen.items()
    }
    for row, remark in remarks.items():
        found[row] = found[row]._replace(reason=found[row].reason + remark)
    if not prover.is_fuzzy:
        return found

    def cells(name: str, row: Term) -> list[Term]:
        cell = table.columns[name].cell(row) if isinstance(row, int) else None
        return [] if cell is None else [cell]

    grader = prover.grader(cells)
    every = [*rules.rules, *[rules.fallback] * (prover.store.has_one_class)]
    holds = [rule.holds(table) for rule in every]
    for row, label in enumerate(rules.classify(table)):
        numbers = (n + 1 for n, rule in enumerate(every) if rule.label == label and holds[n][row])
        if strengths := [grader.strength(n, goal(table, row, label)) for n in numbers]:
            best, old = max(strengths, key=lambda each: each.degree), found[row]
            reason = old.reason
            if old.rule:
                reason = outcome(best.rule - 1, -1, False)[1] + remarks.get(row, "")
            found[row] = new = Graded(*old[:2], f"{reason} {best.text}", old.rule and best.rule)
            new.degree = best.degree
    return found


def _grounds(rules: RuleList, table: Table) -> Iterator[tuple[int, int, bool]]:
    """For each row, the first rule that fails the least share of its conditions, the place of the
    first that it fails (or -1), and whether that is for want of a value."""
    fewest = np.full(len(table), np.inf)
    places, failed = np.zeros(len(table), int), np.full(len(table), -1)
    unknown = np.zeros(len(table), bool)
    for place, rule in enumerate(rules.rules):
        fails = [~condition.holds(table) for condition in rule.conditions]
        count = sum(fails, np.zeros(len(table))) / max(len(fails), 1)
        nearer = count < fewest
        fewest[nearer], places[nearer], failed[nearer] = count[nearer], place, -1
        for at, condition in reversed(list(enumerate(rule.conditions))):
            rows = nearer & fails[at]
            failed[rows], unknown[rows] = at, np.isnan(table.columns[condition.column].values[rows])
    return zip(places.tolist(), failed.tolist(), unknown.tolist(), strict=True)
