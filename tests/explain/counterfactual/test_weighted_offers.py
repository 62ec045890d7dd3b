"""Counterfactuals and what-ifs of weighted rules, as a reader meets them."""

import itertools

import numpy as np
import pandas as pd
import pytest

import proofwalk

RULES = """
points(late(_), 0, -2).
points(late(A), 1, 20) :- plan(A, monthly).
points(late(A), 2, -12) :- age(A, B), B >= 40.
points(late(A), 3, 9) :- debt(A, B), B > 5.
"""
MOVED = "The probability that ann is late would"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("weighted")
    rows = {"id": ["ann", *(f"p{n}" for n in range(119))], "age": rng.integers(20, 60, 120)}
    rows |= {"plan": rng.choice(["monthly", "yearly"], 120), "debt": rng.integers(0, 10, 120)}
    frame = pd.DataFrame(rows | {"late": rng.choice(["yes", "no"], 120)})
    frame.loc[0, ["age", "plan", "debt"]] = 30, "monthly", 8
    frame["branch"] = np.where(frame.age < 30, "campus", "town")
    (folder / "rules.pl").write_text(RULES)
    with proofwalk.learn(frame, target="late", rules=folder / "rules.pl") as model:
        yield model


def test_each_change_crosses_the_cutoff_and_gives_the_probability_of_its_what_if(model):
    found = model.counterfactuals("late(ann)")
    assert {frozenset(each.add) for each in found} == {
        frozenset(["plan(ann,yearly)", "debt(ann,5)"]),
        frozenset(["plan(ann,yearly)", "age(ann,40)"]),
    }
    assert found.exhausted
    for each, shown in zip(found, found.as_json()["changes"], strict=True):
        answer = model.what_if("late(ann)", each.add)
        assert shown["probability"] == answer.after < 0.5 <= answer.before
        assert f"{MOVED} fall from" in each.text


def test_a_what_if_says_how_far_it_moved_though_the_verdict_stays(model):
    answer = model.what_if("late(ann)", "debt(ann, 1)")
    assert f"That does not change the answer. {MOVED} fall from" in answer.text
    assert 0.5 < answer.as_json()["probability"] < answer.as_json()["probability_before"]
    assert f"{MOVED} stay at" in model.what_if("late(ann)", "debt(ann, 9)").text
    chat = model.chat()
    chat.ask("is ann late?")
    assert answer.text in chat.ask("what if the debt of ann were 1?").text


def test_a_negotiation_keeps_to_constraints_and_ends_truthfully(model):
    chat = model.chat()
    chat.ask("is ann late?")
    assert MOVED in chat.ask("what would change that?").text
    assert "No other change would do it" in chat.ask("debt cannot change").text
    chat.ask("debt can change")
    assert "change would do it within your constraints" in chat.ask("plan cannot change").text


@pytest.mark.parametrize("method", ["xor", "euc", "gen"])
def test_the_numeric_methods_cross_the_cutoff_too(model, method):
    assert "found no allowed change" in model.counterfactuals("late(ann)", method).note
    moved = (model.counterfactuals(f"late(p{n})", method) for n in range(20))
    found = next(each for each in moved if each.found)
    assert (found[0].probability >= 0.5) != bool(found.verdict)


def test_the_columns_rule_out_the_same_pairs_as_prolog(model):
    columns, prolog = model.explainer.store.cooccurrence(), model.explainer.prolog.cooccurrence
    named = [("category", "branch", "campus"), ("category", "plan", "yearly")]
    bounds = [("bound", "age", n, side) for n in (22, 29, 30, 58) for side in ("=<", ">=")]
    pairs = [*itertools.product(named, bounds), *itertools.product(bounds, named)]
    answers = [columns.allowed(one, [other], 0, 10) for one, other in pairs]
    assert answers == [prolog.allowed(one, [other], 0, 10) for one, other in pairs]
    assert 0 in answers
    assert columns.partner(named[0], bounds[-1]) == prolog.partner(named[0], bounds[-1]) == 29
