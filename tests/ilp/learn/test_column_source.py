"""A table's conditions mean the same as bitsets and as clauses."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from proofwalk.ilp.learn.bitsets import bitset_of
from proofwalk.ilp.learn.conditions.columns import ColumnSource
from proofwalk.ilp.learn.conditions.objective import Objective
from proofwalk.ilp.learn.selection.crisp import CrispSelector
from proofwalk.ilp.learn.selection.rounds import improvements
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.store.clauses import read_rule
from proofwalk.ilp.store.table import Column, Table


@settings(max_examples=10, deadline=None)
@given(st.integers(0, 1000))
def test_each_round_costs_no_more_and_its_clauses_cover_what_its_bitsets_do(seed):
    draw = np.random.default_rng(seed)
    size, kind = draw.integers(0, 90, 200).astype(float), draw.choice(list("abc"), 200)
    labels = (size >= np.where(kind == "a", 33, 71)) ^ (draw.random(200) < 0.05)
    size[draw.random(200) < 0.1] = np.nan
    columns = {"size": Column(size), "kind": Column.of_texts(kind.tolist())}
    classes = Column.of_texts(np.where(labels, "yes", "no").tolist())
    table = Table([f"r{n}" for n in range(200)], columns, classes, positive="yes")
    pos, neg = np.flatnonzero(labels), np.flatnonzero(~labels)
    source = ColumnSource(table, "yes", np.ones(200, bool), pos, neg)
    selector = CrispSelector(Objective((1 << len(pos)) - 1, (1 << len(neg)) - 1), Budget())

    rounds = list(improvements(source, selector, selector.select(source.conditions), Budget()))

    costs = [selector.cost(rules) for rules in rounds]
    assert rounds[-1] and costs == sorted(costs, reverse=True)
    for rule in [*rounds[-1], *(selector.objective.rule([each]) for each in source.conditions)]:
        holds = read_rule(source.clause(rule.body), table)[0].holds(table)
        assert (bitset_of(holds[pos]), bitset_of(holds[neg])) == (rule.pos, rule.neg)
