"""What rules say of a table's labelled rows, counted on the columns."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from proofwalk.ilp.store.clauses import rule_list
from proofwalk.ilp.store.outcomes import Counts, Outcomes
from proofwalk.ilp.store.rules import RuleList
from proofwalk.ilp.store.table import Table
from proofwalk.prolog.errors import Error
from proofwalk.prolog.terms import Term


def column_rules(clauses: Sequence[Term], table: Table) -> RuleList:
    """`clauses` as tests of cells. Raises an Error if they do more than that."""
    if (rules := rule_list(clauses, table)) is None:
        raise Error(
            "Only rules that test the table's columns, as `learn` writes them, can be scored "
            "here. Give such rules."
        )
    return rules


def outcomes(rules: RuleList, table: Table, positive: bool) -> Outcomes:
    """As Prolog would find them, proving the examples of one side."""
    rows, labels = table.examples(positive)
    proved = rules.places(table)[rows] == labels
    yes = defaultdict[int, tuple[int, ...]](tuple)
    default = [rules.fallback] * (table.positive is None)
    for number, rule in enumerate([*rules.rules, *default], 1):
        its = proved & (labels == table.classes.index(rule.label)) & rule.holds(table)[rows]
        for index in np.flatnonzero(its).tolist():
            yes[index] += (number,)
    return Outcomes(len(rows), dict(sorted(yes.items())), frozenset())


def counts(table: Table, pos: Outcomes, neg: Outcomes) -> Counts:
    """Among several classes, a row is a true positive if it has its own class and no other.
    Otherwise it is a false negative."""
    if table.positive is not None:
        return Counts.of(pos, neg)
    rivals = len(table.classes) - 1
    right = len(pos.yes.keys() - {index // rivals for index in (*neg.yes, *neg.undecided)})
    return Counts(right, 0, len(table) - right, 0, 0)
