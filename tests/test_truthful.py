"""Sentences that are easily false: "no", "none", "never" and "that holds"."""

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
