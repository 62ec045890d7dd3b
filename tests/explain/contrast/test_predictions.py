"""A prediction is never told as history, and a why-not names all that fails and nothing else."""

import pandas as pd
import pytest

import proofwalk
from proofwalk.ilp.store.in_prolog import PrologStore

STEPS = """
:- modeh(1, even(+int)).
:- modeb(1, prev(+int, -int)).
:- determination(even/1, prev/2).
zero(0).
prev(X, Y) :- X > 0, Y is X - 1.
member_of(X, [X|_]).
member_of(X, [_|Rest]) :- member_of(X, Rest).
"""


@pytest.fixture(scope="module")
def churn():
    """Synthetic: customers churn on a monthly contract with high charges, except for C-7."""
    rows = [
        (f"C-{n}", "monthly" if n % 2 else "yearly", 90 + n % 5 if n % 4 > 1 else 20 + n % 5)
        for n in range(120)
    ]
    frame = pd.DataFrame(rows, columns=["customer", "contract", "charges"])
    churns = (frame.contract == "monthly") & (frame.charges > 50) & (frame.customer != "C-7")
    frame["churned"] = churns.map({True: "yes", False: "no"})
    with proofwalk.learn(frame, target="churned", id="customer") as model:
        yield model


def test_a_wrong_prediction_comes_with_what_the_data_says(churn):
    said = "The model predicts that C-7 churns. The data says no."
    assert churn.explainer.why("C-7").text == said
    assert churn.why("C-7").lines()[0].startswith(f"{said}  [")
    assert churn.chat().ask("did C-7 churn?").text == said
    assert churn.chat().ask("why did C-7 churn?").text.startswith(f"{said} That is by rule 1,")


def test_a_right_prediction_is_still_a_prediction(churn):
    assert churn.explainer.why("C-3").text == "Yes: the model predicts that C-3 churns."
    assert churn.why_not("C-4").text == "No: the model predicts that C-4 does not churn."
    assert repr(churn.why("C-3")).startswith("The model predicts that C-3 churns.  [learned rule")
    for answer in (churn.why_not("C-3"), churn.what_if("C-3", add="charges('C-3', 99)")):
        assert not any(line.startswith("C-3 churns") for line in answer.lines())
    assert "churned" not in repr(churn.why("C-3")) + repr(churn.why_not("C-4"))


def test_the_data_says_nothing_of_supposed_facts(churn):
    assert "The data" not in churn.chat().ask("what if C-7 had charges of 95?").text


def test_columns_and_prolog_record_the_same_labels(churn):
    explainer = churn.explainer
    for example in explainer.examples[::7]:
        goal = explainer.knowledge.parse(example.goal)
        for label in (True, False):
            expected = [goal] if label == example.positive else []
            assert explainer.store.recorded(goal, label) == expected
            assert PrologStore.recorded(explainer.store, goal, label) == expected


def test_every_failing_condition_is_named(churn, loans):
    [miss] = churn.why_not("C-4").reasons
    assert "contract" in miss.text and "charges is 24, which is less than" in miss.text
    assert [one.text for one in loans.why_not("approved(maria)").reasons if one.rule == 3] == [
        "Rule 3 does not apply: Maria does not have an account with the bank. "
        "Also, Maria has an income of 2200, below 3000."
    ]


def test_a_question_that_presumes_a_refusal_is_corrected(loans):
    assert loans.chat().ask("Was Tom rejected?").text.startswith("No. The model approves Tom. ")


def test_a_why_not_quotes_no_step_that_never_ran_and_takes_a_lists_own_names():
    with proofwalk.learn(proofwalk.Task(STEPS, "even(2).", "even(0).")) as model:
        assert [step.goal for step in model.why_not("prev(0, Y)").tree.reasons] == ["0=<0"]
        assert model.why_not("member_of(z, [a, b])").verdict == "no"


def test_a_correlation_gives_its_figure_on_request(beings):
    chat = beings.chat()
    chat.ask("why does Argo track down Bobby?")
    reply = chat.ask("is it because of fur?")
    assert "correlated" in reply.text and "r =" not in reply.text and "argument" not in reply.text
    r = beings.because("tracks_down(argo,bobby)", "fur").correlation.r
    assert f"r = {r:.2f}" in chat.ask(reply.choices[0]).text


def weighed(test, background=""):
    """A model of one given rule, which misses the positive example c."""
    facts = "weight(a, 9). weight(b, 1). weight(c, 2).\n"
    modes = ":- modeh(1, heavy(+box)).\n:- modeb(1, weight(+box, -number)).\n"
    task = proofwalk.Task(modes + facts + background, ["heavy(a)", "heavy(c)"], ["heavy(b)"])
    return task, f"heavy(A) :- weight(A, B), {test}.\n"


@pytest.mark.parametrize(
    "test, background", [("B >= 5", ""), ("'at least'(B, 5)", "'at least'(X, Y) :- X >= Y.")]
)
def test_a_value_and_its_limit_are_one_reason_outside_tables(tmp_path, test, background):
    task, rule = weighed(test, background)
    (tmp_path / "rules.pl").write_text(rule)
    with proofwalk.learn(task, rules=tmp_path / "rules.pl") as model:
        assert model.rules[0].text == "A box is heavy if it has a weight of at least 5."
        (reason,) = model.why("heavy(a)").reasons
        assert reason.text == "a has a weight of 9, which is at least 5."
        assert [one.text for one in reason.reasons] == ["a has a weight of 9.", "9 is at least 5."]
        assert model.why_not("heavy(c)").text == (
            "The model predicts that c is not heavy. The data says that c is heavy."
        )
