"""The default strategy on whole tasks."""

import math
import random
from itertools import product

import pytest

import proofwalk
from support import CASES

BITS = range(6)
MODES = ":- modeh(1, t(+n)).\n" + "".join(
    f":- modeb(1, b{k}(+n)). :- determination(t/1, b{k}/1). b{k}(N) :- N >> {k} /\\ 1 =:= 1.\n"
    for k in BITS
)


def task(holds, count=128, wrong=(), more=""):
    labels = {n: bool(holds(n)) != (n in wrong) for n in range(count)}
    pos, neg = ([f"t({n})" for n in labels if labels[n] == side] for side in (True, False))
    return proofwalk.Task(MODES + more, pos, neg)


def bodies(model):
    return {frozenset(rule.clause[8:-1].replace("(A)", "").split(", ")) for rule in model.rules}


def two_rules(n):
    return n & 3 == 3 or n & 28 == 12


TWO_RULES = {frozenset({"b0", "b1"}), frozenset({"b2", "b3", "\\+b4"})}


@pytest.mark.parametrize("wrong", [(), (0,), (3,), (12,)])
def test_a_wrong_label_leaves_rules_and_exceptions_alone(wrong):
    with proofwalk.learn(task(two_rules, wrong=wrong)) as model:
        assert {frozenset(b.replace(" ", "") for b in body) for body in bodies(model)} == TWO_RULES
        assert [one.example for one in model.uncovered] == ["t(0)"] * (wrong == (0,))


def test_a_small_exact_answer_of_alephs_is_kept(run):
    run("init", "beings")
    assert run("learn", "beings", "--json").json["chosen"].startswith("Aleph's answer")
    assert "The auto strategy chose Aleph's answer" in run("learn", "beings").stdout


@pytest.mark.parametrize(
    ("more", "named"),
    [(":- set(evalfn, coverage).", "evalfn"), ("prune(_) :- fail.", "prune/1")],
)
def test_a_prescribed_search_is_alephs(more, named):
    with proofwalk.learn(task(two_rules, more=more)) as model:
        assert model.explainer.model.chosen == f"Aleph's search, since the task states {named}"
        assert bodies(model) == {frozenset({"b0", "b1"})}


def test_stated_limits_win():
    with proofwalk.learn(task(two_rules), settings={"clauselength": 3}) as model:
        assert max(map(len, bodies(model))) == 2
    with proofwalk.learn(task(two_rules, wrong=[3]), settings={"noise": 0}) as model:
        assert model.train.fp == 0 and model.train.fn == 1  # t(67) has the bits of t(3)


def test_an_undecided_example_does_not_pass_a_negation():
    more = """:- modeb(1, odd(+n)). :- determination(t/1, odd/1).
        odd(0) :- throw(unknown). odd(N) :- N mod 3 =:= 1."""
    with proofwalk.learn(task(lambda n: n % 3 != 1, more=more)) as model:
        assert [model.predict(f"t({n})") for n in range(3)] == ["undecided", "no", "yes"]
        assert [one.example for one in model.uncovered] == ["t(0)"]


def test_labels_drawn_by_lot_get_no_rule():
    draw = random.Random(0)
    with proofwalk.learn(task(lambda _: draw.random() < 0.5, 64 * 4)) as model:
        assert not model.rules
        assert "better than chance" in model.uncovered[0].reason


def test_rare_positives_get_a_rule():
    with proofwalk.learn(task(lambda n: n & 31 == 31 and n < 700, 2048)) as model:
        assert model.train.tp == 21


def test_positives_alone_never_give_the_bare_head():
    types = "n(N) :- between(0, 63, N)."
    alone = proofwalk.Task(MODES + types, [f"t({n})" for n in range(64) if n & 3 == 3], [])
    with proofwalk.learn(alone) as model:
        assert bodies(model) == {frozenset({"b0", "b1"})}
    with proofwalk.learn(proofwalk.Task(MODES + types, ["t(0)", "t(64)"], [])) as model:
        assert (model.rules, len(model.uncovered)) == ([], 2)


def test_a_spent_time_limit_is_the_reason():
    with proofwalk.learn(CASES / "exception", strategy="aleph", time=1e-9) as model:
        assert {one.reason[:16] for one in model.uncovered} == {"The time ran out"}
    with proofwalk.learn(CASES / "exception", time=1e-9) as model:
        assert len(model.uncovered) == model.train.fn
    with pytest.raises(proofwalk.Error, match="above 0"):
        proofwalk.learn(CASES / "exception", time=0)


def test_no_rule_is_kept_for_a_head_that_a_more_general_one_takes_in():
    modes = ":- modeh(1, t(+x, +x, +x)). :- modeb(1, p(+x)). :- modeb(1, q(+x)). "
    cases = sorted(product(range(6), repeat=3), key=lambda case: len(set(case)))
    sides = [[f"t{c}" for c in cases if (c[0] < 2 or c[2] > 4) == side] for side in (True, False)]
    with proofwalk.learn(proofwalk.Task(modes + "p(0). p(1). q(5).", *sides)) as model:
        assert sorted(rule.clause for rule in model.rules) == [
            "t(A, B, C) :- p(A).",
            "t(A, B, C) :- q(C).",
        ]


def test_a_closure_is_learned_over_facts_that_run_in_a_circle():
    edges = ["ab", "bc", "ca", "cd", "de", "fg", "gh", "he"]
    reach = {*product("abc", "abcde"), *map(tuple, ["de", "fg", "fh", "fe", "gh", "ge", "he"])}
    pairs = list(product("abcdefgh", repeat=2))
    task = proofwalk.Task(
        ":- modeh(1, t(+x, +x)). :- modeb(*, edge(+x, -x)). :- modeb(*, t(+x, +x)). "
        + "".join(f"edge({a}, {b}). " for a, b in edges),
        *(
            [f"t({a}, {b})" for a, b in pairs if ((a, b) in reach) == side]
            for side in (True, False)
        ),
    )
    with proofwalk.learn(task) as model:
        assert [rule.clause for rule in model.rules] == [
            "t(A, B) :- edge(A, B).",
            "t(A, B) :- edge(A, C), t(C, B).",
        ]


def test_programs_whose_numbers_explode_do_not_stop_the_search():
    task = proofwalk.Task(
        """:- modeh(1, f(+n, -n)). :- modeb(1, f(+n, -n)). :- modeb(1, zero(+n)).
        :- modeb(1, inc(+n, -n)). :- modeb(1, dec(+n, -n)). :- modeb(1, mult(+n, +n, -n)).
        zero(0). inc(X, Y) :- Y is X + 1. dec(X, Y) :- X > 0, Y is X - 1.
        mult(X, Y, Z) :- Z is X * Y.""",
        [f"f({n}, {math.factorial(n)})" for n in range(7)],
        [f"f{pair}" for pair in [(0, 0), (1, 2), (2, 1), (2, 3), (3, 3), (4, 12), (5, 20)]],
    )
    with proofwalk.learn(task) as model:
        assert [model.predict(f"f(8, {n})") for n in (40320, 40321)] == ["yes", "no"]


def test_append_is_learned_among_predicates_that_build_lists():
    draw = random.Random(0)
    pairs = [[draw.choices(range(9), k=draw.randrange(4)) for _ in "ab"] for _ in range(30)]
    wrong = ((a, b, c) for a, b in pairs for c in (b + a, b, a[1:] + b) if c != a + b)
    task = proofwalk.Task(
        """:- modeh(1, app(+l, +l, -l)). :- modeb(1, app(+l, +l, -l)). :- modeb(1, empty(+l)).
        :- modeb(1, head(+l, -e)). :- modeb(1, tail(+l, -l)). :- modeb(1, cons(+e, +l, -l)).
        :- modeb(1, same(+l, -l)).
        head([H|_], H). tail([_|T], T). empty([]). cons(H, T, [H|T]). same(L, L).""",
        [f"app{a, b, a + b}" for a, b in pairs],
        [f"app{case}" for case in wrong],
    )
    with proofwalk.learn(task) as model:
        assert len(model.rules) == 2
        assert model.predict("app([1,2,3,4,5], [6], [1,2,3,4,5,6])") == "yes"
        assert "Rule" not in repr(model.review())  # The base case serves every example.


def test_a_rule_that_recursion_takes_in_is_dropped():
    pairs = [*product(range(7), repeat=2)]
    pairs.sort(key=lambda pair: pair[1] - pair[0] != 2)
    goals = {f"anc(p{a}, p{b})": a < b for a, b in pairs}
    goals |= {f"dad(p{a}, p{b})": b == a + 1 for a, b in pairs}
    task = proofwalk.Task(
        ":- modeh(1, anc(+p, +p)). :- modeh(1, dad(+p, +p)). :- modeb(*, anc(+p, +p)). "
        ":- modeb(*, parent(+p, -p)). " + "".join(f"parent(p{n}, p{n + 1}). " for n in range(6)),
        *([goal for goal in goals if goals[goal] == side] for side in (True, False)),
    )
    with proofwalk.learn(task) as model:
        assert model.train.accuracy == 1
        assert sum(rule.clause.startswith("anc") for rule in model.rules) == 2


def test_an_exact_rule_for_a_repeated_variable_is_not_traded_for_a_looser_one():
    people = [f"p{n}" for n in range(30)]
    desks = [(a, a) for a in people] + [*zip(people[:3], people[20:], strict=False)]
    bosses = [*zip(people[15:], people, strict=False)]
    facts = [f"staff({a})." for a in people[:20]] + [f"desk({a}, {b})." for a, b in desks]
    facts += (f"boss({a}, {b})." for a, b in bosses)
    true = [*desks[:20], *bosses, ("p1", "p29")]
    false = [*desks[20:], *zip(people, people[3:], strict=False)]
    task = proofwalk.Task(
        ":- modeh(1, t(+p, +p)). :- modeb(1, staff(+p)). :- modeb(1, desk(+p, +p)). "
        f":- modeb(1, boss(+p, +p)). {' '.join(facts)}",
        *([f"t({a}, {b})" for a, b in side] for side in (true, false)),
    )
    with proofwalk.learn(task) as model:
        assert (model.train.fp, model.train.fn) == (0, 1)


def test_a_class_needs_no_condition_against_the_cases_of_an_earlier_one():
    def grade(n):
        return "top" if n & 3 == 3 else "mid" if n & 4 else "low"

    modes = ":- modeh(1, t(+n, #grade)). :- default_class(t(_, low)).\n" + MODES.split("\n", 1)[1]
    goals = {f"t({n}, {g})": grade(n) == g for g in ("top", "mid", "low") for n in range(128)}
    sides = ([goal for goal in goals if goals[goal] == side] for side in (True, False))
    with proofwalk.learn(proofwalk.Task(modes.replace("t/1", "t/2"), *sides)) as model:
        assert model.train.accuracy == 1
        assert [rule.clause for rule in model.rules] == [
            "t(A, top) :- b0(A), b1(A).",
            "t(A, mid) :- b2(A), \\+t(A, top).",
            "t(A, low) :- \\+t(A, top), \\+t(A, mid).",
        ]
