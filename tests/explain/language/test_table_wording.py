import pytest

import proofwalk
from proofwalk.prolog.terms import head_and_body


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    lines = ["customer_id,MonthlyCharges,AutoPay,OtherDebtors,Age,GoodCustomer"]
    for n in range(240):
        charge, pays = 20 + n * 7 % 100 + 0.62, "yes" if n % 3 == 0 else "no"
        debtors, age = ("none", "guarantor", "partner", "none", "none")[n % 5], 20 + n % 47
        good = 2 if charge >= 70 and pays == "no" else 1
        lines.append(f"C-{n},${charge:.2f},{pays},{debtors},{age if n != 4 else ''},{good}")
    path = tmp_path_factory.mktemp("plans") / "plans.csv"
    path.write_text("\n".join(lines))
    with proofwalk.learn(path, target="GoodCustomer", pos="2") as learned:
        yield learned


def rule(model, body):
    clause = model.explainer.knowledge.parse(f"good_customer(A) :- {body}")
    return model.explainer.wording.worded_rule(*head_and_body(clause)).text


def test_a_rule_uses_the_headings_and_values_plainly(model):
    assert rule(model, r"auto_pay(A, no), other_debtors(A, B), B \== guarantor") == (
        "Good customer is 2 for a customer if auto pay is no and other debtors is not guarantor."
    )


def test_a_rule_of_over_three_conditions_is_a_list(model):
    body = r"auto_pay(A, no), monthly_charges(A, B), B >= 70, B =< 1500, \+ age(A, _)"
    body += r", other_debtors(A, C), C \== guarantor, C \== partner"
    assert rule(model, body).splitlines() == [
        "Good customer is 2 for a customer if all of these hold:",
        "- auto pay is no",
        "- monthly charges is at least $70 and at most $1,500",
        "- age is empty",
        "- other debtors is neither guarantor nor partner",
    ]


def test_a_cell_and_its_comparison_are_one_reason_that_opens_into_both(model):
    proof = model.explainer.why("good_customer('C-10')").proof
    told = {step.text: [below.text for below in step.reasons] for step in proof.reasons}
    assert told == {
        "Auto pay is no.": [],
        "Monthly charges is $90.62, which is at least $70.": [
            "Monthly charges is $90.62.",
            "90.62 is at least 70.",
        ],
    }
    assert len(proof.as_json()["premises"]) == len([*proof.outline(float("inf"))]) - 1 == 3


def test_a_cell_that_stands_alone_names_its_row(model):
    goals = ["age('C-1', 21)", "auto_pay('C-1', no)", r"\+ age('C-4', 30)"]
    assert [*map(model.explainer.say, goals)] == [
        "The age of C-1 is 21.",
        "Auto pay is no for C-1.",
        "The age of C-4 is empty.",
    ]


def test_a_counterfactual_changes_a_cell(model):
    assert "If auto pay were yes instead of no, good customer would not be 2 for C-10." in [
        each.text for each in model.counterfactuals("good_customer('C-10')")
    ]


def test_every_offered_line_is_understood_when_typed(model):
    for opening in ("why good_customer('C-10')?", "why not good_customer('C-1')?"):
        for offered in model.chat().ask(opening).choices:
            chat = model.chat()
            chat.ask(opening)
            reply = chat.ask(offered)
            assert reply.act != "unclear" and "I take that as" not in reply.text, offered
