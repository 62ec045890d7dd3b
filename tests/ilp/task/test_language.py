"""Aleph's language of modes and declarations, from learning to explaining and exporting."""

import subprocess

import pytest

import proofwalk

# The least positive value that is above every negative one.
AT_LEAST = """
:- modeh(1, t(+n)). :- modeb(*, size(+n, -v)). :- modeb(1, gteq(+v, #v)).
:- lazy_evaluate(gteq/2).
size(1, 9). size(2, 7). size(3, 4). size(4, 2).
gteq([_, Neg], Cut) :- !, max_list([0|Neg], Most), Cut is Most + 1.
gteq(X, Cut) :- number(Cut), !, X >= Cut.
gteq(X, X).
"""
PAIRS = ":- modeh(1, t(+n, +n)). :- modeb(1, r(+n, +n)). r(1, 2). r(2, 1). r(3, 4). r(4, 3)."
SPLIT = ":- set(splitvars, true). "


def learn(background, positives, negatives):
    task = proofwalk.Task(background, positives.split(), negatives.split())
    return proofwalk.learn(task, strategy="aleph")


def rules(model):
    return " ".join("".join(rule.clause.split()) for rule in model.rules)


@pytest.mark.parametrize(
    ("background", "positives", "negatives", "expected"),
    [
        (":- mode(1, t(+n)). :- mode(1, q(+n)). q(1). q(2).", "t(1) t(2)", "t(3)", "t(A):-q(A)."),
        (
            ":- modeh(1, t(+l)). :- modeb(1, +l = [-i|-l]). :- modeb(1, q(+i)). q(1). q(2).",
            "t([1,3]) t([2])",
            "t([3,1]) t([])",
            "t(A):-A=[B|C],q(B).",
        ),
        (
            ":- modeh(1, t(f(+n))). :- modeb(1, q(g(+n), -v)). :- modeb(1, +v = #v). "
            "q(g(1), 7). q(g(2), 7). q(g(3), 8).",
            "t(f(1)) t(f(2))",
            "t(f(3))",
            "t(f(A)):-q(g(A),B),B=7.",
        ),
        (
            ":- modeh(1, t(+n)). :- modeb(1, not(q(+n))). :- determination(t/1, not/1). q(3).",
            "t(1) t(2)",
            "t(3)",
            "t(A):-not(q(A)).",
        ),
        (
            ":- modeh(1, t(+n, #c)). :- modeh(1, u(+n, -m)). :- modeb(1, r(+n, -m)). "
            "r(1, a). r(2, b).",
            "t(1,x) u(1,a) t(2,x) u(2,b)",
            "t(3,x) t(1,y) u(1,b)",
            "t(A,x):-r(A,B). u(A,B):-r(A,B).",
        ),
        (AT_LEAST, "t(1) t(2)", "t(3) t(4)", "t(A):-size(A,B),gteq(B,5)."),
        (
            AT_LEAST + ":- positive_only(gteq/2). size(5, 0).",
            "t(1) t(2)",
            "t(5) t(6)",
            "t(A):-size(A,B),gteq(B,1).",
        ),
        (
            SPLIT + ":- modeh(1, t(+n, +n)). :- modeb(1, q(+n)). q(1). q(2).",
            "t(1,1) t(5,2)",
            "t(1,3)",
            "t(A,B):-q(B).",
        ),
        (SPLIT + ":- modeh(1, t(+n, -n)).", "t(1,1) t(2,2)", "t(1,2)", "t(A,B):-A=B."),
        (
            SPLIT + ":- modeh(1, t(+n)). :- modeb(1, r(+n, -n)). :- modeb(1, q(+n)). "
            "r(1, 1). r(2, 5). r(3, 4). q(1). q(5). q(3).",
            "t(1) t(2)",
            "t(3)",
            "t(A):-r(A,B),q(B).",
        ),
    ],
)
def test_a_rule_is_learned_explained_and_exported(
    background, positives, negatives, expected, tmp_path
):
    yes, no = positives.split()[0], negatives.split()[0]
    with learn(background, positives, negatives) as model:
        assert rules(model) == expected
        assert not model.uncovered
        assert model.why(yes)
        model.export(tmp_path / "rules.pl")
    goal = f"{yes}, \\+ {no}"
    subprocess.run(["swipl", "-g", goal, "-t", "halt", tmp_path / "rules.pl"], check=True)


def test_positive_only_hides_the_negatives():
    with learn(AT_LEAST + ":- positive_only(gteq/2).", "t(1) t(2)", "t(3) t(4)") as model:
        assert rules(model) == ""


def test_a_lazy_call_gets_each_row_of_inputs_once_and_the_latest_first():
    background = """
    :- modeh(1, t(+n)). :- modeb(*, r(+n, -v, -w)). :- modeb(*, g(+v, +w, #c)).
    :- lazy_evaluate(g/3).
    r(1, 5, a). r(2, 9, a). r(2, 2, b). r(2, 2, b). r(3, 5, a). r(4, 1, a).
    g([[2, 9, 5], [1]], [[b, a, a], [a]], C) :- member(C, [0, 3]).
    g(X, _, C) :- number(X), ( var(C) -> C = X ; X >= C ).
    """
    with learn(background, "t(1) t(2) t(3)", "t(4)") as model:
        assert rules(model) == "t(A):-r(A,B,C),g(B,C,3)."


@pytest.mark.parametrize(
    ("fault", "warning"),
    [("_ is foo + 1", "gteq/2 ended with"), ("between(1, inf, _), fail", "gteq/2 did not end")],
)
def test_a_faulty_lazy_call_is_reported_once(fault, warning):
    background = f":- set(inferences, 2000). gteq([_, _], _) :- {fault}. {AT_LEAST}"
    with learn(background, "t(1) t(2)", "t(3) t(4)") as model:
        assert sum(warning in each.message for each in model.warnings) == 1


@pytest.mark.parametrize(
    ("declaration", "tried"), [("", 3), (":- commutative(r/2).", 2), (":- symmetric(r/2).", 2)]
)
def test_an_order_that_makes_no_difference_is_tried_once(declaration, tried, tmp_path, run):
    for suffix, text in (
        ("b", f"{PAIRS} {declaration}"),
        ("f", "t(1,2). t(3,4)."),
        ("n", "t(1,3)."),
    ):
        (tmp_path / f"pairs.{suffix}").write_text(text)
    options = "--strategy aleph --set explore=true --set clauselength=2 --json"
    assert run("learn", "pairs", *options.split()).json["nodes"] == tried
