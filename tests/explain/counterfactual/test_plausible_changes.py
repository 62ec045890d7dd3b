"""Counterfactuals are things that could happen. All data here is synthetic."""

import random
import sqlite3
from pathlib import Path

import pandas
import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.explain.counterfactual.counterfactuals import counterfactuals
from proofwalk.explain.counterfactual.domains import Domain
from proofwalk.explain.counterfactual.limits import Limit, Limits
from proofwalk.explain.counterfactual.search import Ending

EXAMPLES = Path(proofwalk.__file__).parent / "examples"


def changes(found):
    return [(each.add, each.remove) for each in found]


def test_no_car_joins_another_train_or_is_both_short_and_long():
    with proofwalk.learn(EXAMPLES / "trains") as model:
        for train in ("t2", "t3", "t12"):
            found = model.counterfactuals(f"eastbound({train})")
            assert found.complete and found
            for each in found:
                things = {thing for fact in each.change.add for thing in fact.args}
                assert {t.rstrip("abcd") for t in things if t[1].isdigit()} <= {train}
        assert changes(model.counterfactuals("eastbound(t2)"))[0] == (["short(t2a)"], ["long(t2a)"])


def test_nobody_gets_younger_for_a_loan(loans):
    for example in loans.explainer.examples[::20]:
        for change in loans.counterfactuals(example.goal).changes:
            ages = [f.args[1] for f in (*change.remove, *change.add) if f.name == "age"]
            assert ages == sorted(ages)


def test_rows_are_changed_added_or_removed_and_no_key_moves(tmp_path):
    with sqlite3.connect(path := tmp_path / "clinic.db") as database:
        database.executescript("""
            create table owners (id integer primary key, town);
            create table pets (id integer primary key, owner_id references owners, insured);
            create table claims (id integer primary key, owner_id references owners, cause);""")
        for n in range(1, 61):
            database.execute("insert into owners values (?, 'x')", (n,))
            database.execute("insert into pets values (?, ?, ?)", (n, n, ("no", "yes")[n % 2]))
            for cause in [("flood", "bite")[n % 2], "fall"] * (n < 60):
                database.execute("insert into claims values (null, ?, ?)", (n, cause))
    with proofwalk.learn(path, target="pets.insured") as model:
        for pet in (1, 2, 60):
            found = model.counterfactuals(str(pet))
            assert found
            for each in found:
                assert not [fact for fact in each.add + each.remove if "pet_owner" in fact]
                assert all("(new_" in fact for fact in each.add if "claim_owner" in fact)
                assert "new_" not in each.text


@pytest.fixture(scope="module")
def cars():
    rng, rows = random.Random(0), []
    for _ in range(300):
        fuel = rng.choice(["petrol", "electric"])
        gears = "none" if fuel == "electric" else rng.choice(["manual", "auto"])
        rows.append((fuel, gears, "yes" if gears == "manual" else "no"))
    table = pandas.DataFrame(rows, columns=["fuel", "gears", "stalls"])
    with proofwalk.learn(table, target="stalls") as model:
        goals = (example.goal for example in model.explainer.examples)
        yield model, {model.counterfactuals(g).changes[0].remove[0].args[1]: g for g in goals}


def test_a_value_that_the_data_rules_out_gives_way_to_one_that_it_has(cars):
    model, goals = cars
    [change] = model.counterfactuals(goals["manual"]).changes
    assert [fact.args[1] for fact in change.add] == ["auto"]


def test_a_change_brings_with_it_what_the_data_requires(cars):
    model, goals = cars
    found = model.counterfactuals(goals["none"])
    assert [fact.args[1] for fact in found.changes[0].add] == ["manual", "petrol"]
    assert found.complete and "never combines" in found.note


def test_where_only_an_implausible_change_is_left_the_note_says_so(cars):
    model, goals = cars
    parse = model.explainer.knowledge.parse
    fixed = Limits((Limit(parse("fuel(_, _)")),))
    found = counterfactuals(model.explainer, parse(goals["none"]), fixed)
    assert found.ending is Ending.EXHAUSTED
    assert found.text == "No plausible allowed change to the facts would alter the verdict."


def test_a_number_keeps_to_the_levels_and_codes_of_the_data(given):
    facts = "".join(
        f"grade(c{n}, {(3, 6, 7)[n % 3]}). debts(c{n}, {n % 12 or -9}). " for n in range(60)
    )
    model = given(
        f"{facts} debts(z, 0).", "t(X) :- grade(X, G), G >= 4, debts(X, D), D >= 0.", "t(c1)."
    )
    assert model.counterfactuals("t(c3)")[0].add == ["grade(c3,6)"]
    assert ["debts(c1,-9)"] in [each.add for each in model.counterfactuals("t(c1)")]


@settings(max_examples=50, derandomize=True, deadline=None)
@for_all(st.sets(st.integers(0, 15), min_size=2, max_size=7), st.integers(0, 30))
def test_steps_count_the_values_of_a_domain_in_order(levels, steps):
    domain = Domain([*levels] * 10, [], set())
    number = domain.at(steps)
    assert domain.steps(number) == steps and number < domain.at(steps + 1)
    assert number in levels or not min(levels) <= number <= max(levels)


def test_a_table_of_comparisons_is_left_alone(given):
    model = given(
        ":- modeb(1, first(+thing, -item)). :- modeb(1, geq(+item, +item)). "
        "geq(2, 1). geq(3, 1). first(a, 2) :- true, true.",
        "t(X) :- first(X, N), geq(N, 1).",
    )
    assert model.counterfactuals("t(a)").text.endswith("what holds of numbers as such.")


@pytest.mark.parametrize(
    "body",
    [
        "include([Y]>>bad(Y), [X], [])",
        "exclude(bad, [X, b], [_|_])",
        "partition(bad, [X], [], _)",
        "convlist([Y, Y]>>bad(Y), [X], [])",
        "foldl([Y, N, M]>>(bad(Y) -> M is N + 1 ; M = N), [X], 0, 0)",
    ],
)
def test_built_ins_that_apply_a_predicate_are_followed(given, body):
    model = given("bad(b). bad(c). q(a).", f"ok(X) :- {body}. t(X) :- ok(X).")
    for goal, change in [("t(a)", (["bad(a)"], [])), ("t(c)", ([], ["bad(c)"]))]:
        found = model.counterfactuals(goal)
        assert (changes(found)[0], found.complete) == (change, True)


def test_an_untried_number_might_give_a_smaller_change(given):
    model = given(
        "n(a, 1). n(b, 2). p(b). q(b).",
        "t(X) :- n(X, N), N * 7 + 3 =:= 7003. t(X) :- p(X), q(X).",
    )
    found = model.counterfactuals("t(a)")
    assert len(found[0].add) == 2 and not found.complete
