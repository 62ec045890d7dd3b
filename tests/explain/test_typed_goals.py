"""Goals about a table, with ids and categories typed as the table has them."""

import pandas as pd
import pytest

import proofwalk


@pytest.fixture(scope="module")
def model():
    rows = range(60)
    plans, ages = ["Basic", "Gold Plus"] * 30, [20 + row for row in rows]
    frame = pd.DataFrame(
        {
            "id": [f"L-{row}" if row % 2 else f"Q{row} x" for row in rows],
            "plan": plans,
            "age": ages,
            "ok": ["Yes" if age > 50 else "No" for age in ages],
        }
    )
    with proofwalk.learn(frame, target="ok", id="id") as learned:
        yield learned


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ok(L-7)", "ok('L-7')"),
        ("ok(l-7)", "ok('L-7')"),
        ("L-7", "ok('L-7')"),
        ("ok(Q8 x)", "ok('Q8 x')"),
        ("ok('Q8 x')", "ok('Q8 x')"),
        ("plan(L-7, Gold Plus)", "plan('L-7','gold plus')"),
        ("plan(L-7, 'Gold Plus')", "plan('L-7','gold plus')"),
        ("plan(Row, X)", "plan(A,B)"),
        ("age(L-7, 27)", "age('L-7',27)"),
    ],
)
def test_a_goal_is_read_in_the_spelling_of_the_facts(model, typed, meant):
    knowledge = model.explainer.knowledge
    assert knowledge.text(knowledge.goal(typed)) == meant


@pytest.mark.parametrize("typed", ["ok(L-8)", "ok(Q9 x)", "ok(99)", "basic"])
def test_an_unknown_id_gets_no_verdict(model, typed):
    with pytest.raises(proofwalk.Error, match=r"knows (nothing|no case) called"):
        model.why(typed)
