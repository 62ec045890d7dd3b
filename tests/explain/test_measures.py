import pytest

from proofwalk.explain.proofs.measures import Measurer, Measures, Use, complexity


@pytest.mark.parametrize(
    ("length", "shares", "expected"),
    [(46, [1 / 5], 0.187), (130, [2 / 4, 1 / 5, 3 / 4], 0.675), (90, [1 / 4, 1 / 4], 0.383)],
)
def test_the_worked_values_of_the_thesis(length, shares, expected):
    assert round(complexity(length, shares, 3), 3) == expected


def test_other_terms_plug_in_and_a_repeated_one_counts_once():
    measure = Measurer(3, lambda goal: [Use("colour", goal, 5)])
    assert measure("x" * 46, ["black", "black"], 1) == Measures(46, 1, 0.187)


def test_a_step_is_measured_with_its_reasons(loans):
    # 92 characters; one job of two, and the income, among five features.
    assert loans.why(loans.explainer.examples[0].goal).measures() == Measures(92, 1, 0.457)


def test_a_whole_proof_is_as_deep_as_its_longest_branch(beings):
    assert beings.why("tracks_down(argo, bobby)").measures(float("inf")).depth == 3


def test_only_replies_that_explain_have_measures(beings):
    chat = beings.chat()
    lines = ["Why does Argo track down Bobby?", "1", "What are the rules?", "help"]
    lines += ["Why doesn't Wanda track down the tulip?", "What would change that?"]
    replies = [chat.ask(line) for line in lines]
    assert [one.measures and one.measures.depth for one in replies] == [1, 2, 1, None, 1, 1]
    assert replies[0].measures.length == len(replies[0].text)


def test_why_and_why_not_carry_measures_in_json(beings):
    yes, no = "tracks_down(argo, bobby)", "tracks_down(argo, argo)"
    assert beings.explainer.why(yes).as_json()["measures"]["length"] == 66
    assert "measures" not in beings.explainer.why(no).as_json()
    assert beings.why_not(no).as_json()["measures"]["depth"] == 1
