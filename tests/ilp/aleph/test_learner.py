"""What the learner finds, on small synthetic tasks."""

import os
from pathlib import Path

import pytest

import proofwalk
from proofwalk.ilp.aleph.runner import AlephTimeout, run_aleph
from proofwalk.ilp.model.search_result import Progress
from proofwalk.prolog.errors import Error
from support import CASES
from support.learning import FAMILY, TRADE_OFF, learn, reasons, rules


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, ["t(A):-narrow(A)"]),
        ({"noise": 1}, ["t(A):-wide(A)"]),
        ({"noise": 1, "minacc": 0.9}, ["t(A):-narrow(A)"]),
        ({"noise": 1, "evalfn": "accuracy", "explore": True}, ["t(A):-narrow(A)", "t(A):-wide(A)"]),
        ({"noise": 1, "samplesize": 2}, ["t(A):-wide(A)"]),
        ({"minpos": 3}, []),
        ({"minscore": 2.5}, []),
        ({"nodes": 2}, []),
    ],
)
def test_settings_decide_which_rule_is_acceptable(settings, expected):
    assert rules(learn(TRADE_OFF, "1234", "56789", **settings)) == expected


@pytest.mark.parametrize("limit", [{"i": 2}, {"clauselength": 3}, {"newvars": 1}, {"language": 1}])
def test_each_limit_of_the_language_shuts_out_a_long_chain(limit):
    assert rules(learn(FAMILY, "12", "3", **{"i": 3, **limit})) == []


@pytest.mark.parametrize("search", ["bf", "df", "heuristic"])
def test_every_search_finds_a_long_chain(search):
    model = learn(FAMILY, "12", "3", i=3, search=search)
    assert rules(model) == ["t(A):-parent(A,B),parent(B,C),tall(C)"]


def test_a_seed_that_nothing_generalises_is_listed_with_its_reason_and_never_memorised():
    heard = []
    model = learn(TRADE_OFF, "1230", "56", heard.append)
    assert (rules(model), model.train.tp) == (["t(A):-narrow(A)"], 2)
    assert reasons(model) == {
        "t(3)": "All that the modes find about it with i=2 also holds of the negative example "
        "t(5). Check the labels, add a mode that tells them apart, or raise i or noise.",
        "t(0)": "No body mode finds a fact about it. Check the modes and the determinations.",
    }
    assert heard == [Progress(2, 4, 1), Progress(3, 4, 1), Progress(4, 4, 1)]


def test_a_search_that_was_cut_short_says_so():
    reason = reasons(learn(TRADE_OFF, "12", "56", nodes=2))["t(1)"]
    assert reason == "The search stopped after 2 clauses. Try a larger value of nodes."


def test_a_positive_that_the_background_proves_is_not_uncovered():
    assert reasons(learn(TRADE_OFF + "t(3).", "123", "56")) == {}


def test_head_constants_outputs_and_nested_modes():
    background = """
    :- modeh(1, t(f(+item, #size, -item))). :- modeb(1, next(+item, box(-item))).
    :- modeb(1, any(+item)). any(_).
    next(a, box(b)). next(b, box(c)). next(c, box(d)).
    """
    model = learn(background, ["f(a,big,b)", "f(b,big,c)"], ["f(c,small,d)"])
    assert rules(model) == ["t(f(A,big,B)):-next(A,box(B))"]


@pytest.mark.parametrize(
    ("last", "rule"),
    [("p(b).", "t(A,B):-p(A),q(B)"), ("p(X) :- X == b.", "t(A,B):-q(B),p(A)")],
)
def test_a_rule_follows_the_order_of_its_head_only_where_that_is_safe(last, rule):
    background = f""":- modeh(1, t(+x, +x)). :- modeb(1, q(+x)). :- modeb(1, p(+x)).
    q(c). q(d). p(a). {last}"""
    assert rules(learn(background, ["a,c", "b,d"], ["a,a", "c,c"])) == [rule]


def test_examples_with_thousands_of_distinct_values_are_covered_like_a_few():
    background = ":- modeh(1, t(+n, +side)). :- modeb(1, even(+n)). even(N) :- N mod 2 =:= 0."
    model = learn(background, *([f"{n},a" for n in range(first, 5000, 2)] for first in (0, 1)))
    assert (rules(model), model.train.tp, model.train.tn) == (["t(A,B):-even(A)"], 2500, 2500)


def test_one_and_one_point_zero_are_different_constants():
    background = ":- modeh(1, t(+x)). :- modeb(1, w(+x, #n)). w(a,1). w(b,1). w(c,1.0). w(d,1.0)."
    assert rules(learn(background, "cd", "ab")) == ["t(A):-w(A,1.0)"]


@pytest.mark.parametrize("trouble", ["odd(c) :- odd(c), _ is 1.", "odd(c) :- _ is 1 / 0."])
def test_an_undecided_negative_counts_against_a_rule(trouble):
    background = f":- modeh(1, t(+x)). :- modeb(1, odd(+x)). odd(a). odd(b). {trouble}"
    model = learn(background, "ab", "cd", inferences=5000)
    assert rules(model) == []
    assert sum("undecided" in warning.message for warning in model.warnings) == 1


def test_a_rule_is_refused_if_only_backtracking_between_its_components_meets_an_error():
    background = """
    :- modeh(1, t(+x)). :- modeb(1, p(+x)). :- modeb(1, q(+x)).
    p(a). p(b). p(c). p(c) :- _ is 1 / 0.
    q(a). q(b). q(d).
    """
    model = learn(background, "ab", "cd")
    assert (rules(model), model.train.undecided) == ([], 0)


def test_a_stated_depth_hides_deep_proofs():
    background = """
    :- modeh(1, t(+x)). :- modeb(1, p(+x)).
    p(X) :- q(X). q(X) :- r(X). r(X) :- s(X). s(a). s(b).
    """
    assert rules(learn(background, "ab", "c", depth=2)) == []
    assert rules(learn(background, "ab", "c", depth=10)) == ["t(A):-p(A)"]


def test_a_background_that_changes_the_database_sways_no_other_example():
    background = """
    :- modeh(1, t(+x)). :- modeb(1, fresh(+x)). :- dynamic used/0.
    fresh(X) :- \\+ used, assertz(used), X \\== c.
    """
    assert rules(learn(background, "ab", "c")) == ["t(A):-fresh(A)"]


def test_list_membership_is_learned_with_recursion():
    background = """
    :- mode(*, t(+any, +list)). :- modeb(1, +list = [-any | -list]). :- set(i, 3).
    :- determination(t/2, t/2). :- determination(t/2, (=)/2).
    """
    positives = ["3,[4,2,3]", "3,[3]", "3,[2,3]", "1,[1,2]", "2,[1,2]", "2,[2]"]
    model = learn(background, positives, ["0,[1,2]", "0,[1]", "3,[]", "1,[2]"])
    assert rules(model) == ["t(A,B):-B=[A|C]", "t(A,B):-B=[C|D],t(A,D)"]
    assert model.uncovered == []


@pytest.mark.parametrize("case", ["recursion", "sloppy-settings"])
def test_cases_have_no_error_on_their_test_examples(case):
    with proofwalk.learn(CASES / case, strategy="aleph", test=CASES / case / "test") as model:
        assert (model.train.accuracy, model.test.accuracy) == (1, 1)


def test_what_the_search_cannot_honour_is_named():
    model = learn(":- modeh(1, t(+x)).\n:- modeb(1, p(+x)). p(a).", "ab", "")
    assert [str(warning) for warning in model.warnings] == [
        "task.b:1: With no negative examples, a rule may accept everything. "
        "Add some, or set evalfn to posonly.",
        "task.b:1: t/1 has no determinations, so every body mode is used. "
        "To choose among them, add lines such as `:- determination(t/1, p/1).`",
    ]


def test_a_bottom_clause_too_large_to_build_is_refused():
    background = """:- modeh(1, t(+x)). :- modeb(*, some(+x, -n)).
    :- modeb(1, three(+n, +n, +n)). some(_, N) :- between(1, 200, N). three(1, 2, 3)."""
    with pytest.raises(Error, match="task.b:2: This mode has 8,000,000 combinations of inputs"):
        learn(background, "ab", "c")


@pytest.mark.parametrize(
    ("name", "options", "nodes"),
    [
        ("trains_art2", [], 154),
        ("metabolism", [], 8650),
        ("metabolism", ["--set", "noise=3"], 6186),
        ("metabolism", ["--set", "search=df", "--set", "nodes=300"], 5819),
        ("mutagenesis", [], 95001),
        ("alz_amine", [], 99707),
    ],
)
def test_the_search_visits_as_many_nodes_as_aleph_5_reports(run, shared, name, options, nodes):
    task = shared / "datasets" / name
    assert run("learn", task, "--strategy", "aleph", "--json", *options).json["nodes"] == nodes


@pytest.fixture
def stand_in(tmp_path):
    """A program with Aleph's commands, which reports the setting `say` in its theory."""
    folder = tmp_path / "it's here"
    folder.mkdir()
    (folder / "aleph_orig.pl").write_text("""
        :- dynamic setting/2.
        read_all(_).
        set(Name, Value) :- assertz(setting(Name, Value)).
        induce :- setting(say, wait), !, sleep(60).
        induce :- setting(say, _), writeln('[total clauses constructed] [42]').
        write_rules(File) :-
            setting(say, Said), tell(File), format("t(a). t(A) :- p(A, ~q).", [Said]), told.
    """)
    for suffix in "bf":
        (folder / f"task.{suffix}").touch()
    return folder, folder / "task"


def test_aleph_gets_settings_as_data_and_its_facts_are_set_aside(stand_in, capfd):
    found = run_aleph(*stand_in, {"say": "halt(3)"})
    assert (found.rules, found.memorised, found.nodes) == ("t(A):-p(A,halt(3)).\n", 1, 42)
    assert capfd.readouterr() == ("", "[total clauses constructed] [42]\n")


def test_each_way_for_aleph_to_fail_is_an_error(stand_in):
    with pytest.raises(Error, match="Aleph stopped without a theory"):
        run_aleph(*stand_in)
    with pytest.raises(AlephTimeout):
        run_aleph(*stand_in, {"say": "wait"}, timeout=0.3)
    with pytest.raises(Error, match="Aleph is not here"):
        run_aleph(Path(os.devnull), stand_in[1])
