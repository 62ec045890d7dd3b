import json
from itertools import combinations

import pytest
from hypothesis import given as for_all
from hypothesis import strategies as st

import proofwalk
from proofwalk.explain.contrast.dung import preferred
from proofwalk.webui.app import create_app
from support import CASES

BOBBY = "tracks_down(bobby, dandelion)"
CLASSES = """:- modeh(1, t(+thing, #kind)).
wings(a). fur(a). milk(a). wings(b). fur(b). fake(b)."""
CLASS_RULES = """t(X, bird) :- wings(X), \\+ fake(X).
t(X, mammal) :- fur(X). t(X, mammal) :- milk(X)."""


@pytest.fixture(scope="module")
def birds():
    with proofwalk.learn(CASES / "exception" / "task") as model:
        yield model


@pytest.mark.parametrize(
    ("count", "attacks", "extensions"),
    [
        (0, [], [set()]),
        (3, [(0, 1), (1, 2)], [{0, 2}]),
        (2, [(0, 1), (1, 0)], [{0}, {1}]),
        (3, [(0, 1), (1, 2), (2, 0)], [set()]),
        (2, [(0, 0), (0, 1)], [set()]),
        (4, [(0, 1), (1, 0), (0, 2), (1, 2), (2, 3)], [{0, 3}, {1, 3}]),
        (80, [(n + 40, n) for n in range(40)], [set(range(40, 80))]),
    ],
)
def test_textbook_frameworks(count, attacks, extensions):
    assert preferred(count, attacks) == extensions


@for_all(st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=12))
def test_preferred_extensions_are_the_largest_admissible_sets(attacks):
    sets = [frozenset(one) for size in range(7) for one in combinations(range(6), size)]
    admissible = [
        one
        for one in sets
        if all(a not in one and any((c, a) in attacks for c in one) for a, b in attacks if b in one)
    ]
    largest = [one for one in admissible if not any(one < other for other in admissible)]
    assert sorted(map(sorted, preferred(6, attacks))) == sorted(map(sorted, largest))


def test_an_exception_defeats_its_rule(birds):
    assert repr(birds.arguments("flies(b21)")).splitlines() == [
        "A1 (defeated). Rule 1 would say that b21 flies, since b21 is a bird.",
        "A2 (accepted). An exception to rule 1 holds: b21 is injured.",
        "A2 attacks A1.",
        "What stands is A2. No: the model predicts that b21 does not fly.",
    ]


def test_extensions_agree_with_every_verdict(birds):
    for example in birds.explainer.examples:
        debate = birds.arguments(example.goal)
        backed = [a for a in debate.arguments if a.kind == "rule" and a.id in debate.extensions[0]]
        assert bool(backed) == bool(example.verdict)


def test_rival_classes_attack_and_rules_for_one_class_support(given):
    model = given(CLASSES, CLASS_RULES, "t(a, mammal).")
    bat, toy = model.arguments("t(a, mammal)"), model.arguments("t(b, bird)")
    assert [(a.kind, a.rule) for a in bat.arguments] == [("rule", 2), ("rule", 3), ("rival", 1)]
    assert bat.supports == [("A1", "A2"), ("A2", "A1")]
    assert bat.extensions == [["A1", "A2"], ["A3"]]
    assert [a.goal for a in toy.arguments] == ["t(b,bird)", "fake(b)", "t(b,mammal)"]
    assert (toy.verdict, toy.extensions) == ("no", [["A2", "A3"]])


def test_a_rule_behind_a_cut_is_no_argument(given):
    model = given("p(a). q(a).", "t(X) :- q(X), !, fail. t(X) :- p(X).")
    assert model.arguments("t(a)").extensions == [[]]


@pytest.mark.parametrize(
    ("goal", "cause", "answer"),
    [
        ("flies(b62)", "bird", "used"),
        ("flies(b62)", "\\+ injured(b62)", "used"),
        ("flies(b62)", "injured(b62)", "opposite"),
        ("flies(b62)", "small/1", "unused"),
        ("flies(b21)", "injured(b21)", "used"),
        ("flies(b21)", "bird", "elsewhere"),
        ("flies(b21)", "flies", "correlated"),
        ("flies(b16)", "bird", "used"),
        ("flies(b16)", "injured", "elsewhere"),
    ],
)
def test_because_for_a_yes_and_a_no(birds, goal, cause, answer):
    assert birds.because(goal, cause).answer == answer


def test_because_of_a_concept(beings):
    assert beings.because(BOBBY, "rabbit").ground == "is_a(bobby,rabbit)"
    assert beings.because(BOBBY, "fox").text == (
        "No. The model can use “fox”, through rule 1, "
        "but not in the proof that Bobby tracks down the dandelion."
    )
    assert beings.because(BOBBY, "leaf").correlation.used == "is(A,plant)"
    with pytest.raises(proofwalk.Error, match="Did you mean rabbit"):
        beings.because(BOBBY, "rabit")


def test_because_looks_inside_negations_and_at_every_choice(given):
    background = "p(a). odd(X) :- q(X). q(b). part(b, x). part(b, y). red(x). big(y)."
    model = given(background, "t(X) :- p(X), \\+ odd(X). t(X) :- part(X, P), red(P), big(P).")
    assert model.because("t(a)", "q").ground == "\\+q(a)"
    assert model.because("t(b)", "\\+ red(y)")


def test_a_concept_that_only_a_given_rule_names_is_not_called_unused(given):
    model = given("p(a). q(b). hue(X, red) :- q(X).", "t(X) :- p(X). t(X) :- hue(X, _).")
    assert model.because("t(a)", "red").answer == "elsewhere"


def test_a_number_is_correlated_with_a_number(given):
    facts = " ".join(f"pay(e{n}, {n * 10}). debt(e{n}, {100 - n})." for n in range(8))
    examples = " ".join(f"t(e{n})." for n in range(8))
    found = given(facts, "t(X) :- pay(X, P), P > 30.", examples).because("t(e7)", "debt")
    assert (found.answer, found.correlation.examples) == ("correlated", 8)
    assert found.correlation.r == pytest.approx(-1)


def test_because_in_the_dialogue(birds):
    chat = birds.chat()
    chat.ask("does b21 fly?")
    reply = chat.ask("is it because b21 is injured?")
    assert (reply.act, reply.goal) == ("because", "flies(b21)")
    assert reply.text == "Yes. The finding that b21 does not fly rests on this: b21 is injured."


def test_commands(run, beings_file):
    assert run("because", beings_file, BOBBY, "rabbit", "--json").json["answer"] == "used"
    assert run("arguments", beings_file, BOBBY, "--json").json["extensions"] == [["A1"]]


def relations(document, kind):
    """Each node of `kind`: its text, and the texts that lead in and out, less its anchor."""
    nodes = {node["nodeID"]: node for node in document["nodes"]}
    edges = [(nodes[edge["fromID"]], nodes[edge["toID"]]) for edge in document["edges"]]
    return [
        (
            node["text"],
            [a["text"] for a, b in edges if b is node and a["type"] != "YA"],
            [b["text"] for a, b in edges if a is node and b["type"] != "YA"],
        )
        for node in nodes.values()
        if node["type"] == kind
    ]


def test_a_saved_chat_is_anchored(run, beings_file, tmp_path):
    lines = "why does Bobby track down the dandelion?\nI disagree\n"
    run("chat", beings_file, "--save", "talk.aif.json", stdin=lines)
    document = json.loads((tmp_path / "talk.aif.json").read_text())
    claim = "Bobby tracks down the dandelion."
    assert [one["personID"] for one in document["locutions"]] == ["1", "2", "1", "2"]
    assert len(relations(document, "TA")) == 3
    assert relations(document, "RA") == [
        ("Default Inference", ["Bobby is a herbivore.", "The dandelion is a plant."], [claim])
    ]
    assert relations(document, "CA") == [("Default Conflict", [f"It is not so: {claim}"], [claim])]
    forces = relations(document, "YA")
    assert forces[0] == ("Pure Challenging", [f"Reader: {lines.splitlines()[0]}"], [claim])
    assert ("Arguing", ["Default Transition"], ["Default Inference"]) in forces
    assert ("Disagreeing", ["Default Transition"], ["Default Conflict"]) in forces


def test_export_drills_down(beings, birds, tmp_path):
    path = tmp_path / "x.aif.json"
    beings.export(path, BOBBY)
    inferences = relations(json.loads(path.read_text()), "RA")
    assert inferences[1][1:] == (
        ["Bobby is a rabbit.", "A rabbit is a herbivore."],
        ["Bobby is a herbivore."],
    )
    birds.export(path, "flies(b21)")
    assert relations(json.loads(path.read_text()), "CA")[0][1:] == (
        ["b21 does not fly."],
        ["b21 flies."],
    )
    birds.export(path)
    assert birds.rules[0].text in path.read_text()
    with pytest.raises(proofwalk.Error, match=r"\.aif\.json"):
        birds.chat().export(tmp_path / "talk.txt")


def test_the_page_shows_the_arguments_and_offers_the_dialogue(birds):
    client = create_app(birds.explainer).test_client()
    assert "A2 attacks A1." in client.get("/why?goal=flies(b21)").text
    assert client.get("/arguments.json?goal=flies(b21)").json["extensions"] == [["A2"]]
    assert len(client.get("/dialogue.aif.json").json["locutions"]) == 2


def test_a_value_that_passes_by_being_no_other_is_not_called_unused(given):
    model = given("colour(a, red). colour(b, blue).", "t(X) :- \\+ colour(X, blue).")
    assert model.because("t(a)", "colour(a, red)").text.startswith("Not by that value.")


def test_a_near_miss_marks_the_right_one_of_two_like_conditions(given):
    rule = "t(X) :- next(X, Y), \\+ on(_, X), \\+ on(_, Y)."
    model = given("next(a, b). next(c, d). on(e, d).", rule, "t(a).", "t(c).")
    [point] = [one for one in model.near_miss("t(a)").case.points if one.deciding]
    assert point.goal.endswith(",b)")
