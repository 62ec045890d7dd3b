"""Hooks and search orders, on one small task."""

import pytest

from proofwalk.prolog.errors import Error
from support.learning import learn, rules

# The positives are 1 to 4. `a` holds of just those; `b` and `c` do only together.
TASK = """:- modeh(1, t(+n)). :- modeb(1, a(+n)). :- modeb(1, b(+n)). :- modeb(1, c(+n)).
:- determination(t/1, a/1). :- determination(t/1, b/1). :- determination(t/1, c/1).
a(X) :- between(1, 4, X). b(X) :- between(1, 5, X). c(X) :- member(X, [1, 2, 3, 4, 6]).
"""
COLOURS = """:- modeh(1, t(+n)). :- modeb(1, part(+n, -p)). :- modeb(1, hue(+p, #colour)).
:- determination(t/1, part/2). :- determination(t/1, hue/2).
part(1, x). part(2, y). part(3, z). hue(x, red). hue(y, red). hue(z, blue).
"""
RED = ["t(A):-part(A,B),hue(B,red)"]


def hooked(hooks, **settings):
    return learn(TASK + hooks, "1234", "56", **settings)


@pytest.mark.parametrize(
    ("hooks", "expected"),
    [
        ("", ["t(A):-a(A)"]),
        ("prune((_ :- a(_))).", ["t(A):-b(A),c(A)"]),
        ("prune((_ :- a(_))). prune((_ :- b(_))).", []),
        ("prune(t(_)).", []),
        ("false :- hypothesis(_, a(_), _).", ["t(A):-a(A),b(A)"]),
        ("aleph_false :- hypothesis(_, _, [4, 0, 2], _).", ["t(A):-a(A),b(A)"]),
        ("prune((_ :- Body)) :- bottom((_ :- First, _)), Body =@= First.", ["t(A):-b(A),c(A)"]),
    ],
)
def test_a_prune_discards_extensions_and_a_constraint_does_not(hooks, expected):
    model = hooked(hooks)
    assert (rules(model), model.warnings) == (expected, [])


def test_a_constraint_is_proved_with_the_candidate_in_force():
    assert rules(hooked("a(7). b(7). false :- t(7).")) == ["t(A):-a(A),c(A)"]


def test_the_cheapest_clause_wins():
    model = hooked("cost(_, [P, N, L], Cost) :- Cost is N - P - L.", evalfn="user")
    assert rules(model) == ["t(A):-a(A),b(A),c(A)"]


@pytest.mark.parametrize("setting", ["evalfn", "refine"])
def test_a_setting_needs_its_hook(setting):
    with pytest.raises(Error, match=f"{setting}=user needs"):
        hooked("", **{setting: "user"})


@pytest.mark.parametrize("start", ["false", "aleph_false"])
def test_refinements_take_their_constants_from_the_bottom_clause(start):
    refine = f"""refine({start}, t(_)). refine(t(X), t(X)). refine(t(X), (t(X) :- never(X))).
    refine(t(X), (t(X) :- part(X, Y), hue(Y, _)))."""
    model = learn(COLOURS + refine, "12", "3", refine="user")
    assert rules(model) == RED


def test_a_refinement_may_shorten_the_bottom_clause():
    refine = "refine(false, Clause) :- bottom(Clause). refine((H :- _, Rest), (H :- Rest))."
    assert rules(hooked(refine, refine="user", clauselength=3)) == ["t(A):-b(A),c(A)"]


def test_with_no_bottom_clause_a_refinement_needs_no_mode():
    refine = "refine(false, (t(X) :- X < 5))."
    assert rules(hooked(refine, refine="user", construct_bottom="false")) == ["t(A):-A<5"]


def test_with_no_bottom_clause_constants_come_from_their_type():
    model = learn(COLOURS + "colour(blue). colour(red).", "12", "3", construct_bottom="false")
    assert rules(model) == RED
    [warning] = learn(COLOURS, "12", "3", construct_bottom="false").warnings
    assert "colour/1, which is never defined" in str(warning)


@pytest.mark.parametrize("settings", [{"search": "id"}, {"search": "ibs"}, {"refine": "auto"}])
def test_other_orders_find_the_rule(settings):
    assert rules(learn(COLOURS, "12", "3", **settings)) == RED


def test_the_beam_widens_until_it_finds_a_rule():
    hooks = "false :- hypothesis(_, Body, _), Body \\= (b(_), c(_))."
    assert rules(hooked(hooks, openlist=1)) == []
    assert rules(hooked(hooks, search="ibs")) == ["t(A):-b(A),c(A)"]


@pytest.mark.parametrize(
    ("hook", "start"),
    [
        ("prune(_) :- _ is 1 / 0.", "hook prune/1 ended with a division by zero"),
        ("false :- repeat, fail.", "constraint does not end"),
    ],
)
def test_a_faulty_hook_is_reported_once_with_its_place(hook, start):
    model = hooked(f"prune(nothing).\n{hook}")
    [warning] = model.warnings
    assert str(warning).startswith(f"task.b:5: The {start}")
    assert rules(model) == ["t(A):-a(A)"]


def test_hooks_run_in_the_sandbox():
    with pytest.raises(Error, match="sandbox stopped a call to getenv/2"):
        hooked("prune(_) :- getenv(no_such_variable, _).")


def test_text_words_a_literal():
    model = hooked("text(a(X), [X, 'fits in', one, hand]). text(t(X), [X, 'is tiny']).")
    assert "is tiny if it fits in one hand" in model.rules[0].text
