"""The rule learner on bare bitsets."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from proofwalk.ilp.learn.conditions.objective import Objective, covered
from proofwalk.ilp.learn.conditions.source import Condition
from proofwalk.ilp.learn.selection.crisp import CrispSelector
from proofwalk.ilp.running.budget import Budget


def select(columns, labels, count, **limits):
    """Each rule as the set of its columns' numbers, and the rules themselves."""
    others = (1 << count) - 1 & ~labels
    tests = [Condition(column & labels, column & others, 1, 1) for column in columns]
    found = CrispSelector(Objective(labels, others, **limits), Budget()).select(tests)
    return {frozenset(map(tests.index, rule.body)) for rule in found}, found


def table(seed, count=400):
    chance = random.Random(seed)
    return [chance.getrandbits(count) for _ in range(12)]


@settings(max_examples=40)
@given(st.integers(0, 1000), st.integers(0, 399))
def test_one_wrong_label_does_not_change_a_clean_theory(seed, wrong):
    c = table(seed)
    labels = c[0] & c[1] | c[2] & c[3] & c[4]
    clean = {frozenset({0, 1}), frozenset({2, 3, 4})}
    assert select(c, labels, 400)[0] == clean
    assert select(c, labels ^ 1 << wrong, 400)[0] == clean


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(0, 3), st.integers(3, 5))
def test_limits_hold_of_every_rule(seed, noise, length):
    c = table(seed)
    labels = (c[0] & c[1] | c[2] & c[3] & c[4]) ^ (c[5] & c[6] & c[7] & c[8] & c[9] & c[10])
    _, found = select(c, labels, 400, noise=noise, clauselength=length, minpos=9, rules=2)
    assert len(found) <= 2
    for rule in found:
        assert rule.neg.bit_count() <= noise and rule.size <= length and rule.pos.bit_count() >= 9


def test_a_long_rule_is_in_reach():
    c = table(0, 4000)
    labels = c[0] & c[1] & c[2] & c[3] & c[4] & c[5]
    names, found = select(c, labels, 4000)
    assert names == {frozenset(range(6))}
    assert covered(found) == (labels, 0)


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_rules_are_found_under_heavy_noise_among_broad_tests(seed):
    chance = random.Random(seed)

    def column(share):
        return sum(1 << n for n in range(10_000) if chance.random() < share)

    c = [column(share) for share in (0.25, 0.75, 0.15, *[0.97] * 40)]
    labels = (c[0] & c[1] | c[2]) ^ column(0.3)
    assert select(c, labels, 10_000)[0] == {frozenset({0, 1}), frozenset({2})}
