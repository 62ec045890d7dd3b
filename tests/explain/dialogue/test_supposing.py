"""Why, importance, counterfactuals and other values for groups, and new cases."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.explain.counterfactual.limits import Limit
from proofwalk.explain.dialogue.queries import (
    Ask,
    Cases,
    Composed,
    Condition,
    Constrain,
    Counterfactual,
    Outcome,
    Setting,
)
from proofwalk.explain.facts.goals import anything

RANDOM = np.random.default_rng(0)
ROWS = pd.DataFrame(
    {
        "id": [f"p{n}" for n in range(120)],
        "income": RANDOM.integers(10, 90, 120),
        "plan": RANDOM.choice(["basic", "gold", "trial"], 120),
        "shoe": RANDOM.integers(36, 46, 120),
    }
)
RULES = {
    "crisp": "approved(A) :- income(A, B), B >= 50, plan(A, C), C \\== trial.",
    "weighted": """
        points(approved(_), 0, -10).
        points(approved(A), 1, 15) :- income(A, B), B >= 50.
        points(approved(A), 2, -8) :- plan(A, trial).""",
}
REFUSED = Cases((Condition(Outcome.VERDICT, "=", "no"),))


def approved(rows):
    return (rows.income >= 50) & (rows.plan != "trial")


@pytest.fixture(scope="module", params=RULES)
def model(request, tmp_path_factory):
    rules = tmp_path_factory.mktemp("rules") / "rules.pl"
    rules.write_text(RULES[request.param])
    rows = ROWS.assign(approved=np.where(approved(ROWS), "yes", "no"))
    with proofwalk.learn(rows, target="approved", rules=rules) as model:
        yield model


def ask(model, *asks, **parts):
    return model.chat().answer(Composed(asks, **parts))


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.sampled_from("=+-"), st.integers(1, 70), st.booleans(), st.integers(37, 44))
def test_the_verdicts_after_a_change_are_those_of_pandas(model, op, amount, percent, shoe):
    before, percent = ROWS[ROWS.shoe >= shoe], percent and op != "="
    step = before.income * amount / 100 if percent else amount
    after = before.assign(
        income={"=": amount, "+": before.income + step, "-": before.income - step}[op]
    )
    cases, change = Cases((Condition("shoe", ">=", shoe),)), Setting("income", op, amount, percent)
    reply = ask(model, Ask.VERDICT, cases=cases, suppose=(change,))
    turned, yes = (approved(before) != approved(after)).sum(), approved(after).sum()
    assert (f"change for {turned} (" if turned else "No verdict would change") in reply.text
    assert re.findall(r"“yes” for (\d+)", reply.text.split("After:")[1]) == [f"{yes}"] * bool(yes)
    assert reply.query["cases"] == len(before)


def test_a_change_combines_with_what_else_is_asked(model):
    raised = (Setting("income", "+", 100),)
    text = ask(model, Ask.STATISTIC, columns=("income",), statistics=("min",), suppose=raised).text
    assert f"lowest is {ROWS.income.min() + 100}" in text and "In the data" not in text
    row = ROWS[(ROWS.income < 50) & (ROWS.plan == "gold")].iloc[0]
    reply = ask(model, Ask.WHY, cases=Cases(ids=(row.id,)), suppose=raised)
    assert f"is {row.income + 100}, which" in reply.text and "from no to yes" in reply.text
    assert "Give it a value" in ask(model, Ask.VERDICT, suppose=(Setting("plan", "+", 1),)).text


def test_why_counts_the_cases_of_each_rule_and_opens_one(model):
    chat = model.chat()
    reply = chat.answer(Composed((Ask.WHY,), wanted="yes"))
    assert re.search(rf"Rule 1: .* It holds for {approved(ROWS).sum()} \(100.0%\)", reply.text)
    assert chat.ask(reply.choices[0]).act == "why"


def test_importance_ranks_the_columns(model):
    text = ask(model, Ask.IMPORTANCE).text
    assert "1. Income" in text and "2. Plan" in text and "Shoe" not in text
    text = ask(model, Ask.IMPORTANCE, columns=("shoe", "plan")).text
    assert "Plan matters more than shoe" in text and "Shoe: no rule names it" in text


def test_the_change_that_turns_most_verdicts_comes_first(model):
    chat, refused = model.chat(), ROWS[~approved(ROWS)]
    reply = chat.answer(Composed((Ask.COUNTERFACTUAL,), REFUSED))
    lowest, turned = ROWS.income[ROWS.income >= 50].min(), (refused.plan != "trial").sum()
    assert f":\n- If income is {lowest}: {turned} (" in reply.text
    assert f"change for {turned} (" in chat.ask(reply.choices[0]).text


def test_a_group_keeps_to_the_constraints(model):
    chat = model.chat()
    chat.answer(Constrain((Limit(anything("income", 2), "down"),)))
    text = chat.answer(Composed((Ask.COUNTERFACTUAL,), REFUSED)).text
    assert "If plan is" in text and "If income" not in text


def test_an_offer_can_be_taken(loans):
    chat = loans.chat()
    assert "no offer" in chat.answer(Composed((Ask.VERDICT,), offer=1)).text
    offer = chat.answer(Counterfactual(loans.explainer.knowledge.parse("approved(maria)")))
    assert "Suppose offer 1" in offer.choices
    taken = chat.ask("Suppose offer 1")
    assert taken.act == "what-if" and "from no to yes" in taken.text
    assert "no offer 2" in chat.answer(Composed((Ask.VERDICT,), offer=2)).text


def new(**values):
    return Cases(described=tuple(Setting(name, "=", value) for name, value in values.items()))


def test_a_new_case_is_asked_for_a_value_only_if_that_matters(model):
    chat = model.chat()
    reply = chat.answer(Composed((Ask.VERDICT,), new(income=70)))
    assert reply.text.endswith("What is the value of plan?")
    assert "predicts “yes”" in chat.ask("Plan is gold").text
    assert "is 70, which" in chat.ask("Why?").text
    refused = ask(model, Ask.VERDICT, cases=new(income=20)).text
    assert "predicts “no”" in refused and "?" not in refused
    assert "no record" in ask(model, Ask.LABELS, cases=new(income=20)).text


def test_groups_of_a_prolog_task(loans):
    richer = ask(loans, Ask.VERDICT, cases=REFUSED, suppose=(Setting("income", "+", 9000),))
    assert "from “no” to “yes”" in richer.text
    assert "Income: " in ask(loans, Ask.IMPORTANCE).text
    assert "Rule 1" in ask(loans, Ask.WHY).text
    assert "is the smallest for" in ask(loans, Ask.COUNTERFACTUAL, cases=REFUSED).text


def test_a_new_case_keeps_its_values_while_it_is_talked_about(model):
    chat = model.chat()
    chat.answer(Composed((Ask.VERDICT,), new(income=70, plan="trial")))
    assert "instead of trial" in chat.answer(Counterfactual()).text
    taken = chat.ask("Suppose offer 1").text
    assert "\nYes: " in taken and "70" in taken and "trial" not in taken


@pytest.mark.parametrize(
    ("known", "line", "verdict"),
    [
        ({"income": 70}, "gold", "yes"),
        ({"income": 70}, "its plan is trial", "no"),
        ({"plan": "gold"}, "12", "no"),
        ({"plan": "gold"}, "The income is 60.", "yes"),
    ],
)
def test_the_value_that_was_asked_for_can_be_typed(model, known, line, verdict):
    chat = model.chat()
    chat.answer(Composed((Ask.VERDICT,), new(**known)))
    assert f"predicts “{verdict}”" in chat.ask(line).text
