"""A table's rows and rules as Prolog terms, and such rules back again."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import cast

from proofwalk.ilp.store.rules import ORDERS, CellTest, Relation, RowRule, RowRules, RuleList
from proofwalk.ilp.store.table import Column, Table
from proofwalk.ilp.task.class_order import in_order
from proofwalk.prolog.dates import NUMBER_TESTS, comparison
from proofwalk.prolog.terms import (
    Compound,
    Term,
    Var,
    arguments,
    clause_of,
    compound,
    head_and_body,
)

ROW = Var("Row")
# The forms in which Aleph's search finds comparisons: of numbers, and of dates.
COMPARISONS = {"at least": ">=", "at most": "=<"}
DATE_COMPARISONS = {"on or after": "@>=", "on or before": "@=<"}


def goal(table: Table, row: Term, label: str) -> Term:
    """The target for `row`. It names the class `label` only if the table has several."""
    return compound(table.target, row, *[label] * (table.positive is None))


def examples(table: Table, positive: bool) -> list[Term]:
    """The positive or the negative examples, as goals."""
    rows, labels = table.examples(positive)
    pairs = zip(rows.tolist(), labels.tolist(), strict=True)
    return [goal(table, table.ids[row], table.classes[label]) for row, label in pairs]


def clauses(rules: RowRules, table: Table) -> list[Term]:
    """`rules` as Prolog clauses that give each row the same class."""
    plain = [clause_of(goal(table, ROW, rule.label), body_of(rule)) for rule in rules.rules]
    if isinstance(rules, RuleList) and table.positive is None:
        return in_order(plain, goal(table, ROW, rules.default))
    return plain


def rule_list(given: Sequence[Term], table: Table) -> RuleList | None:
    """The rules that mean the same as `given`, if those are only conditions on the columns."""
    read = [read_rule(clause, table) for clause in given]
    parts = [part for part in read if part]
    if len(parts) < len(read):
        return None
    rules = [rule for rule, _ in parts]
    if table.positive is not None:
        [other] = (label for label in table.classes if label != table.positive)
        return RuleList(tuple(rules), other)
    if not rules or rules[-1].conditions:
        return None
    found = RuleList(tuple(rules[:-1]), rules[-1].label)
    order = found.order
    places = [order.index(rule.label) for rule in rules]
    denials = [denied for _, denied in parts] == [order[:place] for place in places]
    return found if denials and places == sorted(places) else None


def body_of(rule: RowRule) -> tuple[Term, ...]:
    body: list[Term] = []
    for condition in rule.conditions:
        name, cell = condition.column, Var(f"Cell {condition.column}")
        if condition.relation == "==":
            body.append(compound(name, ROW, condition.value))
        elif condition.relation == "empty":
            body.append(compound("\\+", compound(name, ROW, Var(f"No {name}"))))
        else:
            body.append(compound(name, ROW, cell))
            if condition.relation != "filled":
                body.append(comparison(condition.relation, cell, condition.value))
    return tuple(dict.fromkeys(body))


def read_rule(clause: Term, table: Table) -> tuple[RowRule, list[str]] | None:
    """The rule, and the classes to which it gives way."""
    head, body = head_and_body(clause)
    row, *rest = arguments(head) or [None]
    label = rest[0] if rest else table.positive
    if not isinstance(row, Var) or label not in table.classes:
        return None
    if head != goal(table, row, str(label)):
        return None
    rivals = {compound("\\+", goal(table, row, each)): each for each in table.classes}
    cells: dict[Term, CellTest] = {}
    conditions, denied = list[CellTest](), []
    for literal in body:
        match literal:
            case Compound() if literal in rivals and table.positive is None:
                denied.append(rivals[literal])
            case Compound(name, (first, str(value))) if first == row and name in table.columns:
                conditions.append(CellTest(name, "==", value))
            case Compound(name, (first, Var() as cell)) if (
                first == row and name in table.columns and cell not in (row, *cells)
            ):
                cells[cell] = CellTest(name, "filled")
                conditions.append(cells[cell])
            case Compound("\\+", (Compound(name, (first, Var() as cell)),)) if (
                first == row and name in table.columns and cell not in (row, *cells)
            ):
                conditions.append(CellTest(name, "empty"))
            case Compound("==" | "\\==" as relation, (cell, str(value))) if cell in cells:
                conditions.append(replace(cells[cell], relation=relation, value=value))
            case Compound(name, (cell, int() | float() | date() as bound)) if cell in cells and (
                order := _order(name, table.columns[cells[cell].column], bound)
            ):
                conditions.append(CellTest(cells[cell].column, order, bound))
            case _:
                return None
    tested = {each.column for each in conditions if each not in cells.values()}
    needed = (
        each for each in conditions if each not in cells.values() or each.column not in tested
    )
    return RowRule(str(label), tuple(needed)), denied


def _order(name: str, column: Column, bound: Term) -> Relation | None:
    """The relation for the comparison `name`, if that and `bound` suit the column."""
    if column.categories is not None or column.is_date != isinstance(bound, date):
        return None
    order = COMPARISONS.get(name, name)
    if column.is_date:
        order = NUMBER_TESTS.get(DATE_COMPARISONS.get(name, name), "")
    return cast(Relation, order) if order in ORDERS else None
