"""Sentences that are easily false: "no", "none", "never" and "that holds"."""

import sqlite3
from contextlib import closing

import pytest

import proofwalk

BIRDS = "bird(tweety). bird(X) :- penguin(X). penguin(pingu). same(X, X)."


def last(model, *lines):
    chat = model.chat()
    return [chat.ask(line) for line in lines][-1].text


def test_a_fact_is_told_though_its_predicate_has_rules_too(given):
    model = given(BIRDS, "t(X) :- bird(X).", "t(tweety).")
    assert last(model, "who is tweety?") == "tweety is a bird."
    assert last(model, "draw tweety") == "The facts around tweety. tweety is a bird."


def test_what_no_rule_names_may_still_be_used(given):
    model = given(BIRDS, "t(X) :- bird(X).", "t(tweety).")
    assert last(model, "which rules use penguin?") == (
        "The model has 1 rule, with “penguin” in none. It is used indirectly, through rule 1."
    )


def test_the_rules_that_name_a_value(beings):
    assert last(beings, "which rules use plant?") == (
        "The model has 2 rules, with “plant” named in 1.\nRule 2: A herbivore tracks down a plant."
    )


def test_a_list_says_what_its_cases_are_cases_of(given):
    model = given(":- modeb(*, score(+thing, -n)). score(bob, 1). score(bob, 2). p(a).")
    assert last(model, "does bob have a score over 5?").startswith("In 2 cases, bob has a score:")


@pytest.mark.parametrize(("goal", "cause"), [("t(b)", "zed"), ("u(b)", "tie")])
def test_no_cause_is_denied_where_the_grounds_were_not_followed(given, goal, cause):
    background = """link(a, zed). tie(a, a). thing(b).
    p(X) :- findall(Y, link(X, Y), [_|_]). u(X) :- findall(Y, tie(X, Y), [_|_])."""
    assert given(background).because(goal, cause).answer == "undecided"


def test_no_other_change_is_said_only_of_the_case(given):
    model = given("p(a). q(z).", "t(X) :- p(X), q(z).")
    text = last(model, "t(a)?", "what would change that?", "anything else?")
    assert text.startswith("No other change to the case would do it.")


def test_a_wrong_class_is_one_mistake(given):
    model = given(
        ":- modeh(1, t(+thing, #kind)). p(a). p(b).",
        "t(X, big) :- p(X).",
        "t(a, big). t(b, small).",
        "t(a, small). t(b, big).",
    )
    assert last(model, "what should I check?").endswith("The rules get 1 training example wrong.")


def test_a_list_of_rows_has_no_degree_and_a_row_has_its_noun(tmp_path):
    rows = tmp_path / "t.csv"
    rows.write_text("size,kind\n" + "".join(f"{n}.5,{'xyz'[n // 20]}\n" for n in range(60)))
    with proofwalk.learn(rows, target="kind", fuzzy=True) as model:
        assert "degree" not in last(model, "kind(X, x)?")
        said = last(model, "what would change kind(1, x)?", "I can't change the size")
        assert said.startswith("Noted: row 1's size stays as it is.")


def test_a_category_is_typed_as_the_table_spells_it(tmp_path):
    rows = tmp_path / "t.csv"
    lines = (f"C-{n},{('Basic', 'Pro')[n % 2]},{n % 7},{('yes', 'no')[n % 2]}\n" for n in range(40))
    rows.write_text("id,Plan,Support calls,left\n" + "".join(lines))
    with proofwalk.learn(rows, target="left", id="id") as model:
        assert model.what_if("C-1", ["plan('C-1', 'Basic')"]).verdict == "yes"
        assert last(model, "why C-1?", "left(X)?", "what if it had the plan Basic?").endswith(
            model.why("C-0").text.replace("C-0", "C-1")
        )
        with pytest.raises(proofwalk.Error, match="knows no case called C-99"):
            model.why("C-99")
        with model.correct(forbid="Support calls", require="plan(A, 'Basic')", rule=1) as better:
            subjects = {each.subject for each in better.corrections}
            assert subjects == {"support_calls/2", "plan(A,basic)"}
        model.save(tmp_path / "t.model")
    (facts := tmp_path / "new.pl").write_text("plan('C-77', 'Basic'). plan('C-78', 'PRO').")
    with proofwalk.load(tmp_path / "t.model", facts=facts) as model:
        assert [model.predict(f"left('C-{n}')") for n in (77, 78)] == ["yes", "no"]


def test_a_foreign_key_is_a_name_and_has_one_value(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "shop.db")) as database, database:
        database.execute("create table customers (id integer primary key, vip)")
        database.execute(
            "create table orders (id integer primary key, customer_id references customers, kind)"
        )
        for n in range(1, 41):
            database.execute("insert into customers values (?, ?)", (2 * n, ("no", "yes")[n % 2]))
            database.execute(
                "insert into orders values (?, ?, ?)", (n, 2 * n, ("toy", "wine")[n % 2])
            )
            database.execute("insert into orders values (?, ?, 'toy')", (100 + n, 2 * n))
        database.execute("insert into customers values (100, 'no')")
    with proofwalk.learn(path, target="vip") as model:
        assert model.what_if("2", ["order_customer(order_1, 4)"]).verdict == "no"
        changes = [*model.counterfactuals(2), *model.counterfactuals(100)]
        moves = [
            (c, fact) for c in changes for fact in c.change.add if fact.name == "order_customer"
        ]
        assert (
            changes[0].text.startswith("If the kind of order 1 were toy instead of wine,") and moves
        )
        assert not any("new_" in change.text for change in changes)
        for change, fact in moves:
            assert fact.args[1] % 2 == 0 and f"had customer {fact.args[1]}" in change.text
            assert change.remove or fact.args[0].startswith("new_")
        model.save(tmp_path / "shop.model")
    with proofwalk.load(tmp_path / "shop.model") as model:
        assert model.what_if("4", ["kind(order_2, 'Wine')"]).verdict == "yes"


def test_a_tabled_goal_that_is_not_recursive_is_retraced_as_it_was_called(given):
    model = given(":- table q/1. q(X) :- var(X), X = a. p(X) :- q(Y), X = Y.")
    assert "[rule" in model.why("t(a)").lines(9)[2]
