"""What rules say of a table's labelled rows, counted on the columns."""

import numpy as np

from proofwalk.ilp.store.clauses import read_rule, rule_list
from proofwalk.ilp.store.outcomes import Counts, Outcomes
from proofwalk.ilp.store.rules import RowRules, WeightedRules
from proofwalk.ilp.store.scorecard import RuleSet
from proofwalk.ilp.store.table import Table
from proofwalk.prolog.errors import Error


def row_rules(given: RuleSet, table: Table) -> RowRules | None:
    """The rules that mean the same as `given`, if those are only conditions on the columns."""
    if not (scorecard := given.scorecard):
        return rule_list(given.clauses, table)
    read = (read_rule(clause, table) for clause in given.clauses)
    rules = tuple(part[0] for part in read if part and not part[1])
    labels = tuple(map(str, scorecard.classes or table.ranked_classes()))
    if len(rules) < len(given.clauses) or not {*labels} <= {*table.classes}:
        return None
    return WeightedRules(rules, scorecard, given.cutoff, labels)


def column_rules(given: RuleSet, table: Table) -> RowRules:
    """As `row_rules`. Raises an Error if the rules do more than test cells."""
    if (rules := row_rules(given, table)) is None:
        raise Error(
            "Only rules that test the table's columns, as `learn` writes them, can be scored "
            "here. Give such rules."
        )
    return rules


def outcomes(rules: RowRules, table: Table, positive: bool) -> Outcomes:
    """As Prolog would find them, proving the examples of one side."""
    rows, labels = table.examples(positive)
    proved = rules.places(table)[rows] == labels
    yes: dict[int, tuple[int, ...]] = dict.fromkeys(np.flatnonzero(proved).tolist(), ())
    covering = {}
    for number, mask in enumerate(rules.masks(table), 1):
        its = mask[rows]
        if isinstance(rules, WeightedRules):
            its &= labels == table.classes.index(rules.rules[number - 1].label)
            if count := int(its.sum()):
                covering[number] = count
            its &= rules.scorecard.points[number - 1] > 0
        for index in np.flatnonzero(its & proved).tolist():
            yes[index] += (number,)
    return Outcomes(len(rows), yes, frozenset(), covering)


def counts(table: Table, pos: Outcomes, neg: Outcomes) -> Counts:
    """Among several classes, a row is a true positive if it has its own class and no other.
    Otherwise it is a false negative."""
    if table.positive is not None:
        return Counts.of(pos, neg)
    rivals = len(table.classes) - 1
    right = len(pos.yes.keys() - {index // rivals for index in (*neg.yes, *neg.undecided)})
    return Counts(right, 0, len(table) - right, 0, 0)
