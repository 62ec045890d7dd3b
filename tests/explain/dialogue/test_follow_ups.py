"""Handlers whose answer depends on what was said before, or on how the question was put."""

import pytest

from proofwalk.explain.dialogue import queries
from proofwalk.explain.dialogue.protocol import HANDLERS
from proofwalk.explain.facts.changes import Change
from proofwalk.explain.facts.goals import negation

TRAINS = """
:- modeh(1, east(+train)). :- modeb(*, has_car(+train, -car)). :- modeb(1, closed(+car)).
has_car(a, a1). has_car(a, a2). has_car(b, b1). has_car(c, c1). closed(a1).
"""
SIZES = """
:- modeh(1, size(+box, #size)). :- modeb(1, weight(+box, -number)).
weight(a, 1). weight(b, 5). weight(c, 9).
"""
SIZE_RULES = """
size(X, small) :- weight(X, W), W < 3.
size(X, medium) :- weight(X, W), W >= 3, W < 7.
size(X, large) :- weight(X, W), W >= 7.
"""


class Talk:
    """Gives queries straight to their handlers."""

    def __init__(self, model):
        self.state, self.term = model.chat()._state, model.explainer.knowledge.parse

    def __call__(self, query):
        return HANDLERS[type(query)](self.state, query).text


@pytest.fixture
def talk(given):
    rule = "east(T) :- has_car(T, C), closed(C)."
    return Talk(given(TRAINS, rule, "east(a).", "east(b). east(c)."))


def test_another_near_miss_is_another_until_none_is_left(talk):
    talk(queries.NearMiss(talk.term("east(a)")))
    first = talk.state.context.other
    assert "next most similar" in talk(queries.NearMiss(another=True))
    assert {first, talk.state.context.other} == {talk.term("east(b)"), talk.term("east(c)")}
    assert "No further example" in talk(queries.NearMiss(another=True))


@pytest.mark.parametrize(("car", "about"), [("b1", "east(b)"), ("a2", "east(a)")])
def test_a_what_if_after_a_near_miss_is_about_the_case_with_that_part(talk, car, about):
    talk(queries.NearMiss(talk.term("east(a)"), other="b"))
    talk(queries.WhatIf(change=Change((talk.term(f"closed({car})"),))))
    assert talk.state.focus.claim == talk.term(about)
    assert talk.state.focus.answer.proof


def test_a_denied_verdict_is_answered_as_it_was_asked(talk):
    a, b = (negation(talk.term(f"east({one})")) for one in "ab")
    assert talk(queries.Whether(a)).startswith("No:")
    assert talk(queries.Whether(b)).startswith("Yes:")
    assert talk.state.focus.claim == talk.term("east(b)")
    assert "not so" not in talk(queries.Why(b))
    assert talk(queries.Why(a)).startswith("No.")


def test_one_of_several_is_not_shown_as_all(talk):
    cars = talk.term("has_car(a, Car)")
    shown = talk(queries.Picture(queries.DrillDown(cars)))
    assert "2 cases" in shown and "a1" in shown and "a2" in shown
    assert "2 cases" in talk(queries.Why(cars))


def test_a_counterfactual_reaches_the_class_that_is_named(given):
    talk = Talk(given(SIZES, SIZE_RULES, "size(a, small). size(b, medium). size(c, large)."))
    talk(queries.Whether(talk.term("size(a, small)")))
    assert "Nothing needs to change" in talk(queries.Counterfactual(to="small"))
    talk(queries.Counterfactual(to="large"))
    [offer] = talk.state.context.made
    assert offer.add[0].args[1] >= 7
