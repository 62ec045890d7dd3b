"""The pool's conditions say what plain Prolog says, on synthetic tasks."""

import os
import random
import subprocess
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.ilp.aleph.bottom import Saturator
from proofwalk.ilp.aleph.coverage import Component, Coverage
from proofwalk.ilp.learn.conditions.chain_pool import ChainPool
from proofwalk.ilp.learn.conditions.chains import Chain, Form
from proofwalk.ilp.learn.conditions.thresholds import Gap, best_gaps
from proofwalk.ilp.running.budget import Budget
from proofwalk.ilp.task.reader import load_task
from proofwalk.ilp.task.settings import read_settings
from proofwalk.ilp.task.task import Place
from proofwalk.prolog.bridge import find_swipl
from proofwalk.prolog.terms import encode
from proofwalk.prolog.worker import Worker
from support import TESTS
from support.random_tasks import ORACLE, tasks

SIZES = """
:- modeb(*, size(+node, -amount)). :- modeb(*, rank(+node, -grade)).
size(a, 1). size(a, 7.5). size(b, unknown). size(c, 3). size(d, -2). size(d, none).
rank(a, 1). rank(b, 2). rank(c, 2). rank(e, 5).
"""


def in_worker(job, sources):
    with (
        mock.patch.dict(os.environ, PYTHONPATH=f"{Path(__file__).parent}:{TESTS}"),
        Worker() as worker,
    ):
        return worker.run(job, sources)


def rules_and_covers(engine, sources):
    """Conditions, negated too and in pairs, each with the examples that it must and may cover."""
    task = load_task(engine, sources)
    chosen = read_settings(task)[0]
    saturator = Saturator(engine, task, chosen)
    coverage = Coverage(engine, saturator.bottom(0).head.shape, grouped=True)
    pool = ChainPool(engine, task, chosen, saturator, coverage, Budget())
    with mock.patch("proofwalk.ilp.learn.conditions.chain_pool.STARTING", 250):
        found = pool.initial()
    found += [each for one in found[:1] for each in pool.refine(one, one.pos, one.neg)]
    found = found[:: len(found) // 60 + 1]

    def bits(pos, neg):
        return pos | neg << task.positives

    everything, results = bits(coverage.root.pos, coverage.root.neg), []
    for one, other in zip(found, found[1:] + found[:1], strict=True):
        yes, unsure = bits(one.pos, one.neg), bits(one.undecided_pos, one.undecided_neg)
        results.append((pool.clause([one]), yes, unsure))
        results.append((pool.clause([], [one]), everything & ~yes & ~unsure, unsure))
        if not (unsure or other.undecided_pos or other.undecided_neg):
            results.append((pool.clause([one, other]), yes & bits(other.pos, other.neg), 0))
            results.append((pool.clause([one], [other]), yes & ~bits(other.pos, other.neg), 0))
    return results


@settings(max_examples=8)
@given(tasks())
def test_conditions_and_their_negations_cover_what_plain_prolog_does(tmp_path_factory, task):
    declarations, background, positives, negatives = task
    sources = proofwalk.Task(declarations + background + SIZES, positives, negatives).sources()
    found = in_worker(rules_and_covers, sources)

    program = tmp_path_factory.mktemp("oracle") / "oracle.pl"
    lines = [":- style_check(-singleton).", ":- dynamic candidate/1.", ":- table path/2."]
    lines += [f"example({example})." for example in positives + negatives]
    lines += [f"candidate({encode(clause)})." for clause, _, _ in found]
    program.write_text("\n".join([*lines, background, *SIZES.split("\n")[2:], ORACLE]))
    plain = subprocess.check_output([find_swipl(), "-g", "main", "-t", "halt", program], text=True)

    for (clause, yes, unsure), verdicts in zip(found, plain.split(), strict=True):
        ours = "".join("nyu"[(yes >> n & 1) + 2 * (unsure >> n & 1)] for n in range(len(verdicts)))
        # The order of a table's answers is free, and with it whether an error is met first.
        if "path" not in encode(clause) or "u" not in ours + verdicts:
            assert ours == verdicts, encode(clause)


def learned(background, good, total=60, **settings):
    sides = ([f"t(r{n})" for n in range(total) if good(n) == side] for side in (True, False))
    task = proofwalk.Task(":- modeh(1, t(+room)).\n" + background, *sides)
    with proofwalk.learn(task, settings=settings) as model:
        return ["".join(rule.clause.split()) for rule in model.rules]


HEAT = ":- modeb(1, heat(+room, -degrees)).\n" + " ".join(
    f"heat(r{n}, {3 * n + 0.5})." for n in range(60)
)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", "t(A):-heat(A,B),B>=60,B=<120."),
        ("heat(elsewhere, unknown).", "t(A):-heat(A,B),number(B),B>=60,B=<120."),
    ],
)
def test_an_interval_has_round_ends_and_is_safe_on_other_values(more, expected):
    assert learned(f"{HEAT} {more}", lambda n: 20 <= n < 40) == [expected]


def test_a_task_with_its_own_meaning_for_a_comparison_gets_no_threshold():
    rules = learned(f"{HEAT} X >= Y :- X == Y.", lambda n: n >= 20)
    assert not any(">=" in rule for rule in rules)


def test_a_stated_depth_keeps_thresholds_out_of_reach():
    assert not any(">=" in rule for rule in learned(HEAT, lambda n: n >= 20, i=1))


def test_the_same_measure_of_two_arguments_is_compared():
    pairs = [(a, b) for a in range(0, 60, 5) for b in range(0, 60, 7)]
    sides = ([f"t(r{a}, r{b})" for a, b in pairs if (a > b) == side] for side in (True, False))
    with proofwalk.learn(
        proofwalk.Task(":- modeh(1, t(+room, +room))." + "\n" + HEAT, *sides)
    ) as model:
        [rule] = model.rules
    assert "".join(rule.clause.split()) in (
        "t(A,B):-heat(A,C),heat(B,D),C>D.",
        "t(A,B):-heat(B,C),heat(A,D),D>C.",
    )


def survey(engine, sources):
    task = load_task(engine, sources, False, (), {})
    [mode] = Saturator(engine, task, read_settings(task)[0]).body_modes["t", 1]
    template = mode.template
    single = engine.candidates.single(template, ["+", "-"])
    return single, engine.candidates.mixed(template, 2)


def test_a_long_relation_is_surveyed_to_its_last_fact():
    facts = "".join(f"heat({n},1).\n" for n in range(120_000)) + "heat(last, unknown)."
    modes = ":- modeh(1, t(+room)). :- modeb(1, heat(+room, -degrees)).\n"
    task = proofwalk.Task(modes + facts, ["t(1)"], ["t(2)"])
    assert in_worker(survey, task.sources()) == (True, True)


def test_a_check_for_a_number_goes_unsaid_beside_a_limit(given):
    rule = "t(X) :- age(X, Y), number(Y), Y >= 18, Y =< 65."
    model = given(":- modeb(1, age(+thing, -years)). age(a, 30).", rule)
    assert "has an age of at least 18 and at most 65" in model.rules[0].text


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (17.5, 21, 20),
        (-3, 4, 0),
        (0.121, 0.138, 0.13),
        (3, 4, 4),
        (-26, -24.5, -25),
        (0, 0.07, 0.04),
    ],
)
def test_a_threshold_is_the_roundest_number_in_its_gap(low, high, expected):
    assert Gap(low, high).at_least == expected


@given(st.lists(st.floats(-1e14, 1e14), min_size=2, max_size=2, unique=True).map(sorted))
def test_a_threshold_stays_in_its_gap(gap):
    assert gap[0] < Gap(*gap).at_least <= gap[1]
    assert gap[0] <= Gap(*gap).at_most < gap[1]


@given(st.lists(st.tuples(st.integers(0, 30), st.booleans()), min_size=2, max_size=60))
def test_at_least_and_at_most_are_cut_in_the_same_gaps_and_the_purest_first(rows):
    values, labels = map(np.array, zip(*rows, strict=True))

    def impurity(upper):
        return sum(labels[side].var() * side.sum() for side in (upper, ~upper))

    gaps = best_gaps(values, labels, 4)
    assert all(((values >= gap.at_least) != (values <= gap.at_most)).all() for gap in gaps)
    if len(set(values)) > 1 and len(set(labels)) > 1:
        least = min(impurity(values >= cut) for cut in np.unique(values)[1:])
        assert impurity(values >= gaps[0].at_least) == pytest.approx(least)


def test_a_chain_does_not_step_back_along_the_key_that_it_came_by():
    head = Form(-1, (Place("+", "buyer"),), ("t", 1))
    forth = Form(-2, (Place("+", "buyer"), Place("-", "order")), ("has", 2), inverse=("of", 2))
    back = Form(-3, (Place("+", "order"), Place("-", "buyer")), ("of", 2), single=True)
    chain = Chain.bare(Component(None, (-1, "H0"), (-1, "H0")), head).add(forth, ("H0", ""))
    assert not [*chain.wirings(back, chain.fresh)]
    assert [*chain.wirings(back._replace(single=False), chain.fresh)]


def test_a_threshold_is_cut_again_for_its_own_rule():
    draw = random.Random(0)
    cases = [(f"p{n}", draw.randrange(100), n % 5 == 0) for n in range(800)]
    facts = "".join(f"size({p}, {size}). " + f"rare({p}). " * rare for p, size, rare in cases)
    goals = {f"t({p})": size >= (52 if rare else 60) for p, size, rare in cases}
    task = proofwalk.Task(
        f":- modeh(1, t(+p)). :- modeb(1, size(+p, -s)). :- modeb(1, rare(+p)). {facts}",
        *([goal for goal in goals if goals[goal] == side] for side in (True, False)),
    )
    with proofwalk.learn(task) as model:
        assert (model.train.accuracy, len(model.rules)) == (1, 2)
