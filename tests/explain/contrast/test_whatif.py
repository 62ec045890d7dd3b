import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.cli import EXAMPLES
from support import ROOT

BOBBY = "tracks_down(bobby, dandelion)"
MARIA = "approved(maria)"
EDGES = [(a, b) for a in "abcd" for b in "abcd"]
STATED = {("a", "b"), ("b", "c"), ("c", "a")}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    rules = tmp_path_factory.mktemp("graph") / "rules.pl"
    rules.write_text("t(X) :- path(X, d).")
    background = """:- modeh(1, t(+node)). node(d). edge(a, b). edge(b, c). edge(c, a).
        path(X, Y) :- path(X, Z), edge(Z, Y). path(X, Y) :- edge(X, Y)."""
    with proofwalk.learn(proofwalk.Task(background, "t(a)."), rules=rules) as model:
        yield model


def leaves(step):
    return [leaf for one in step.premises for leaf in leaves(one)] or [step]


def deciding(side):
    return [point.text for point in side.points if point.deciding]


def test_loans_are_written_by_the_script_and_their_rules_learned(loans, tmp_path):
    runpy.run_path(str(ROOT / "scripts" / "loans.py"))["main"](tmp_path)
    for name in ("applicants.pl", "task.f", "task.n"):
        assert (tmp_path / name).read_text() == (EXAMPLES / "loans" / name).read_text()
    assert [rule.clause for rule in loans.rules] == [
        "approved(A) :- age(A, B), B=<30, income(A, C), C>=2000.",
        "approved(A) :- job(A, qualified), income(A, B), B>=2500.",
        "approved(A) :- account(A), income(A, B), B>=3000.",
    ]
    assert not loans.warnings


def test_proof_opens_later_under_the_change_and_the_model_stays(beings):
    goal = "tracks_down(argo, dandelion)"
    answer = beings.what_if(goal, add=["is_a(argo, rabbit)"], remove=["is_a(argo, dog)"])
    assert answer.text.startswith("Suppose that Argo is a rabbit (instead of a dog). That turns")
    assert beings.predict(goal) == "no"
    supposed = [leaf for leaf in leaves(answer.proof) if leaf.supposed]
    assert [(one.goal, one.kind, one.source) for one in supposed] == [
        ("is_a(argo,rabbit)", "fact", "supposed")
    ]
    assert beings.why("is_a(argo, dog)").file == "task.b"


def test_new_name_is_known_only_while_it_is_supposed(beings):
    assert beings.what_if("tracks_down(zed, dandelion)", add="is_a(zed, sheep)").verdict == "yes"
    with pytest.raises(proofwalk.Error, match="nothing called zed"):
        beings.predict("tracks_down(zed, dandelion)")


@settings(max_examples=40)
@for_all(st.sets(st.sampled_from(EDGES), max_size=4))
def test_tables_follow_the_change_and_forget_it(graph, toggled):
    edges, reached = STATED ^ toggled, set()
    for _ in range(4):
        reached |= {b for a, b in edges if a == "a" or a in reached}
    add, remove = ([f"edge({a},{b})" for a, b in s] for s in (toggled - STATED, toggled & STATED))
    answer = graph.what_if("t(a)", add, remove)
    assert bool(answer.verdict) == ("d" in reached)
    assert graph.predict("t(a)") == "no"
    if answer.proof:
        assert {one.goal for one in leaves(answer.proof)} <= {f"edge({a},{b})" for a, b in edges}


def test_threads_do_not_see_each_others_changes(graph):
    def ask(number):
        answer = graph.what_if("t(a)", ["edge(c, d)"] * (number % 2))
        return answer.proof and leaves(answer.proof)[-1].goal

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(24))) == [None, "edge(c,d)"] * 12


def test_change_holds_in_a_task_with_state(given):
    model = given(":- dynamic seen/1. q(b). p(X) :- q(X), assertz(seen(X)), seen(X).")
    proof = model.what_if("t(a)", add=["q(a)"]).proof
    assert [one.goal for one in leaves(proof) if one.supposed] == ["q(a)"]
    assert model.predict("t(a)") == model.predict("seen(a)") == "no"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"add": ["isa(bobby, fox)"]}, "no isa/2. Did you mean is_a/2"),
        ({"add": ["is_a(bobby)"]}, "no is_a/1. Did you mean is_a/2"),
        ({"add": ["is_a(X, fox)"]}, "X stands for anything"),
        ({"add": ["is_a(a, b) :- halt"]}, "not a single fact"),
        ({"remove": ["is_a(bobby, fox)"]}, r"no fact is_a\(bobby,fox\)"),
        ({"remove": ["is(bobby, herbivore)"]}, r"derived.*such as is_a\(bobby,rabbit\)"),
        ({"add": ["is_a(bobby, rabbit)"], "remove": ["is_a(bobby, rabbit)"]}, "both"),
    ],
)
def test_bad_change_is_refused(beings, change, message):
    with pytest.raises(proofwalk.Error, match=message):
        beings.what_if(BOBBY, **change)


def test_commands(run, beings_file):
    gone = run("what-if", beings_file, BOBBY, "--remove", "is_a(bobby, rabbit)", "--json").json
    assert (gone["verdict"], gone["proof"]) == ("no", None)
    near = run("near-miss", beings_file, BOBBY, "--json").json
    assert (near["other"]["goal"], near["rule"]) == ("tracks_down(argo,dandelion)", 2)


def test_supposition_lasts_for_follow_ups_and_says_when_it_ends(loans):
    chat = loans.chat()
    chat.ask("does Maria get a loan?")
    reply = chat.ask("what if her income were 3000?")
    assert "income of 3000 (instead of 2200). That does not change" in reply.text
    both = chat.ask("what if she also had a qualified job?").text
    assert "(instead of unqualified)" in both and both.endswith("Maria gets a loan.")
    why = chat.ask("why?").text
    assert why.startswith("Still supposing") and "3000, which is at least 2500" in why
    assert "This is supposed." in chat.ask("tell me more about reason 1").text
    assert chat.ask("does Maria get a loan?").text == (
        "Back to the actual facts: nothing is supposed now.\n"
        "No: the model predicts that Maria does not get a loan."
    )
    assert chat.ask("go back").text.startswith("Still supposing")
    assert chat.ask("stop supposing").text.startswith("Back to the actual facts")


def test_kind_is_replaced_in_the_dialogue(beings):
    chat = beings.chat()
    chat.ask("why does Bobby track down the dandelion?")
    assert "given fact" in chat.ask("what if Bobby were not a herbivore?").text
    assert chat.ask("what if Bobby were a fox?").text == (
        "Suppose that Bobby is a fox (instead of a rabbit). That turns the answer from yes to no.\n"
        "No: the model predicts that Bobby does not track down the dandelion."
    )
    other = chat.ask("what if Argo were a rabbit, would he track down the dandelion?")
    assert other.text.endswith("Yes: the model predicts that Argo tracks down the dandelion.")


def test_near_miss_marks_the_deciding_difference(beings, loans):
    near = beings.near_miss(BOBBY)
    assert deciding(near.case) == ["Bobby is a herbivore."]
    assert deciding(near.other) == ["Argo is not a herbivore."]
    assert [node.label for node in near.drawing.nodes] == [
        "Bobby and the dandelion",
        "Argo and the dandelion",
    ]
    near = loans.near_miss(MARIA)
    assert loans.predict(near.other.goal) == "yes"
    assert [point.deciding for point in near.case.points] == [True, False]
    assert deciding(near.case) == ["Maria has an age of 35, which is more than 30."]
    chat = loans.chat()
    chat.ask("does Maria get a loan?")
    assert chat.ask("show me a near miss").text == near.text
    versus = chat.ask("why does Tom get a loan but not Maria?").text
    assert "Tom has a qualified job." in versus and "most similar" not in versus
    assert "same verdict" in chat.ask("why does Tom get a loan but not Aisha?").text


def test_near_miss_is_the_nearest_and_may_not_exist(given):
    sizes = "size(a, 10). size(b, 1). size(c, 7). size(d, 4)."
    rule = "t(X) :- size(X, N), N > 8."
    assert given(sizes, rule, "t(a).", "t(b). t(c). t(d).").near_miss("t(a)").other.goal == "t(c)"
    assert given(sizes, rule).near_miss("t(a)").other is None


def test_near_miss_compares_parts_and_keeps_to_the_class(given):
    modes = """:- modeh(1, t(+ship, #class)). :- modeb(*, carries(+ship, -crate)).
        :- modeb(1, weight(+crate, -kilos)). """
    weights = {"a": 4, "b": 1, "c": 9, "d": 6}
    facts = "".join(f"carries({x}, {x}1). weight({x}1, {n}). " for x, n in weights.items())
    rules = """t(X, heavy) :- carries(X, C), weight(C, W), W > 5.
        t(X, light) :- carries(X, C), weight(C, W), W =< 5."""
    model = given(modes + facts, rules, "t(a, light). t(b, light). t(c, heavy). t(d, heavy).")
    assert model.near_miss("t(a, heavy)").other.goal == "t(d,heavy)"


def test_near_miss_says_when_it_compared_only_some(given):
    facts = "".join(f"size(x{n}, {n}). " for n in range(9000))
    negatives = "".join(f"t(x{n}). " for n in range(8999))
    model = given(facts, "t(X) :- size(X, N), N > 8998.", "t(x8999).", negatives)
    assert "that I compared: " in model.near_miss("t(x8999)").text
