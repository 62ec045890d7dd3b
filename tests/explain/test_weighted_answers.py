"""Explanations of weighted rules: their words, their picture, and plain Prolog's check."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import proofwalk
from proofwalk.explain.language.messages.weighted import percent
from support import TESTS
from support.proof_checks import steps, swipl

FACTS = """
:- modeb(1, tenure(+customer, -number)). :- modeb(*, ticket(+customer, -ticket)).
:- modeb(1, status(+ticket, #status)). :- modeb(1, monthly(+customer)).
:- modeb(1, tall(+customer)).
monthly(ann). monthly(bob). tall(cy).
tenure(ann, 3). tenure(bob, 30). tenure(cy, 40). tenure(di, 5).
ticket(ann, t1). ticket(ann, t2). ticket(bob, t3). ticket(di, t4).
status(t1, open). status(t2, open). status(t3, closed). status(t4, open).
loyal(A) :- tenure(A, T), T >= 24.
"""
CHURN = """
points(churns(_), 0, -6).
points(churns(A), 1, 5) :- ticket(A, B), status(B, open).
points(churns(A), 2, 12) :- monthly(A).
points(churns(A), 3, -8) :- loyal(A).
weighted_rules(scale(10), cutoff(0.5)).
"""
COLOUR = """
points(colour(_, red), 0, 0). points(colour(_, blue), 0, 5). points(colour(_, green), 0, -2).
points(colour(A, red), 1, 9) :- monthly(A).
points(colour(A, blue), 2, -3) :- ticket(A, B), status(B, open).
points(colour(A, green), 3, 11) :- loyal(A).
points(colour(A, red), 4, 2) :- tenure(A, T), T < 10.
weighted_rules(scale(10), cutoff(0.5)).
"""
CUSTOMERS = ("ann", "bob", "cy", "di")


def build(folder, head, rules, positives, negatives):
    (folder / "task.b").write_text(f":- modeh(1, {head}).{FACTS}")
    (folder / "task.f").write_text(positives)
    (folder / "task.n").write_text(negatives)
    (folder / "rules.pl").write_text(rules)
    return proofwalk.learn(folder / "task.b", rules=folder / "rules.pl")


@pytest.fixture(scope="module")
def churn(tmp_path_factory):
    examples = "churns(ann).", "churns(bob). churns(cy). churns(di)."
    with build(tmp_path_factory.mktemp("churn"), "churns(+customer)", CHURN, *examples) as model:
        yield model


@pytest.fixture(scope="module")
def colour(tmp_path_factory):
    examples = "colour(ann, red). colour(cy, green). colour(di, blue).", "colour(ann, blue)."
    folder = tmp_path_factory.mktemp("colour")
    with build(folder, "colour(+customer, #hue)", COLOUR, *examples) as model:
        yield model


def tally(tree):
    held, failed = (
        ",".join(s["goal"] for s in tree.get(key, [])) for key in ("premises", "guards")
    )
    return (
        f"tally(({tree['goal']}), [{held}], [{failed}], {tree['totals']}, {tree['probability']})."
    )


def check(rules, trees, folder):
    (folder / "task.b").write_text(FACTS + rules)
    below = [line for tree in trees for one in tree["premises"] for line in steps(one)]
    (folder / "steps").write_text("\n".join([*map(tally, trees), *below]))
    return swipl(TESTS / "support/check_proofs.pl", "--", folder / "task.b", folder / "steps")


def tree_of(model, goal):
    return model.explainer.why(goal).tree.as_json(math.inf)


def test_plain_prolog_checks_every_yes_and_no(churn, colour, tmp_path):
    trees = [tree_of(churn, f"churns({name})") for name in CUSTOMERS]
    assert check(CHURN, trees, tmp_path) == "checked"
    goals = [f"colour({name}, {hue})" for name in CUSTOMERS for hue in ("red", "blue", "green")]
    assert check(COLOUR, [tree_of(colour, goal) for goal in goals], tmp_path) == "checked"


def test_the_checker_rejects_each_kind_of_false_tally(churn, tmp_path):
    tree = tree_of(churn, "churns(bob)")
    faults = [
        {"totals": [0]},
        {"probability": 0.4},
        {"goal": "churns(bob)"},
        {"guards": []},
        {"premises": tree["premises"][:1]},
    ]
    assert check(CHURN, [tree | one for one in faults], tmp_path).count("false(") == len(faults)


def test_why_gives_the_probability_and_the_rules_largest_first(churn):
    assert churn.chat().ask("why not churns(bob)").text.splitlines() == [
        "The model predicts that bob does not churn. The probability that bob churns is 45%, "
        "below the cut-off of 50%. The rules for and against, largest first:",
        "1. Rule 2 adds 12 points: bob is monthly.",
        "2. Rule 3 takes away 8 points: bob is loyal.",
        "3. Rule 1 (+5 points) does not apply: bob has the ticket t3, "
        "but t3 does not have the status open (t3 has the status closed).",
        "The sum: from -6 to -2 points; a yes needs 0.",
    ]


def test_a_rule_drills_down_to_its_facts(churn):
    chat = churn.chat()
    chat.ask("why churns(ann)")
    assert chat.ask("Tell me more about reason 2").text.splitlines()[1:] == [
        "1. ann has the ticket t1.",
        "2. t1 has the status open.",
    ]
    assert chat.ask("Any other reason?").text.startswith(
        "There is another reason. Rule 3 (-8 points) does not apply"
    )
    assert chat.ask("Any other reason?").text.startswith("There is no other reason")


@pytest.mark.parametrize(
    ("goal", "cause", "finding"),
    [
        ("churns(ann)", "monthly/1", "used"),
        ("churns(bob)", "monthly/1", "against"),
        ("churns(bob)", "tenure/2", "used"),
        ("churns(bob)", "status/2", "used"),
        ("churns(cy)", "monthly(cy)", "opposite"),
    ],
)
def test_a_cause_counts_towards_the_verdict_or_against_it(churn, goal, cause, finding):
    assert churn.because(goal, cause).answer == finding


def test_json_marks_the_premises_that_it_leaves_out(churn):
    answer = churn.why_not("churns(bob)").as_json()
    assert (answer["cutoff"], answer["totals"]) == (0.5, [-2])
    held = [(one["points"], one["premises"]) for one in answer["tally"]["premises"]]
    assert held == [(12, None), (-8, None)]


def test_the_side_with_more_points_stands(churn):
    debate = churn.arguments("churns(bob)")
    standing = [(one.rule, debate.standing(one)) for one in debate.arguments]
    assert standing == [(None, "accepted"), (2, "defeated"), (3, "accepted")]


def test_a_near_miss_names_the_rules_that_differ(churn):
    assert churn.near_miss("churns(di)").text.splitlines()[3:] == [
        "- None.",
        "ann churns. The probability that ann churns is 75%, which reaches the cut-off of 50%.",
        "- Rule 2 adds 12 points: ann is monthly.",
    ]


def test_one_class_is_weighed_against_another(colour):
    assert colour.rather_than("colour(ann, red)", "blue").text.splitlines()[1:4] == [
        "In favour of red:",
        "- Rule 1 adds 9 points to red: ann is monthly.",
        "- Rule 2 takes 3 points from blue: ann has the ticket t1 and t1 has the status open.",
    ]


def test_the_waterfall_runs_from_the_base_to_the_verdict(churn):
    chat = churn.chat()
    chat.ask("why not churns(bob)")
    bars = chat.ask("Show me").drawing.waterfall.bars
    assert [(bar.start, bar.end, bar.note) for bar in bars] == [
        (-6, -6, "35%"),
        (-6, 6, "65%"),
        (6, -2, "45%"),
        (-2, -2, "45%"),
    ]


def test_the_scorecard_gives_points_cases_and_rates(churn, tmp_path):
    assert churn.chat().ask("What are the rules?").text.splitlines()[1:3] == [
        "- Rule 2: +12 points if the customer is monthly. "
        "It holds for 2 training examples, 50% of them positive.",
        "- Rule 3: -8 points if the customer is loyal. "
        "It holds for 2 training examples, 0% of them positive.",
    ]
    churn.export(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert 'aria-label="The scorecard"' in page and "Rule 2 adds 12 points" in page


def test_an_undecided_rule_is_named_if_it_cannot_change_the_verdict(tmp_path):
    rules = CHURN + "points(churns(A), 4, -1) :- endless(A). endless(_) :- repeat, fail."
    with build(tmp_path, "churns(+customer)", rules, "churns(ann).", "churns(cy).") as model:
        assert "That leaves out rule 4: undecided" in model.chat().ask("why churns(ann)").text


@given(st.floats(0.001, 0.999), st.floats(0.0001, 0.01))
def test_a_probability_is_never_printed_as_the_cutoff_that_it_misses(cutoff, gap):
    below = max(cutoff - gap, 0.0002)
    assert float(percent(below, cutoff)[:-1]) < float(percent(cutoff, below)[:-1])


def test_a_large_table_is_explained_under_a_supposed_value(tmp_path):
    rows = (f"c{n},{n % 50},{n % 3},{n % 7},{n % 11},{n % 50 < 20}" for n in range(20_000))
    (tmp_path / "cases.csv").write_text("\n".join(["id,tenure,cars,pets,rooms,churn", *rows]))
    with proofwalk.learn(tmp_path / "cases.csv", target="churn", form="weighted") as model:
        assert not model.explainer.store.is_whole
        chat = model.chat()
        chat.ask("why churn(c3)")
        assert "from yes to no" in chat.ask("what if its tenure was 40?").text
        assert "below the cut-off" in chat.ask("why not?").text
