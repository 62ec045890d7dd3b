import pytest

import proofwalk
from proofwalk.explain.counterfactual.counterfactuals import counterfactuals
from proofwalk.explain.counterfactual.limits import Limit, Limits

PAY = """
:- modeb(1, pay(+thing, -amount)). :- modeb(1, gift(+thing, -amount)).
pay(a, 1000). pay(b, 1100). pay(c, 1200). pay(d, 1300). pay(e, 1400). pay(f, 1500).
pay(g, 1600). pay(h, 2400). gift(a, 10). gift(b, 700).
"""


def changes(found):
    return [(each.add, each.remove) for each in found]


def test_the_case_changes_to_the_nearest_concept(beings):
    found = beings.counterfactuals("tracks_down(bobby, fluffy)")
    assert (found.verdict, found.complete, found.note) == ("no", True, "")
    assert changes(found)[0] == (["is_a(bobby,dog)"], ["is_a(bobby,rabbit)"])
    assert "If Bobby were a fox instead of a rabbit, Bobby would track down Fluffy." in found.texts
    assert beings.predict("tracks_down(bobby, fluffy)") == "no"


def test_a_kind_that_is_added_is_said_to_be_added(beings):
    text = beings.counterfactuals("tracks_down(argo, argo)").text
    assert text == "If Argo were a herbivore as well, Argo would track down Argo."


def test_the_command_lists_changes(run, beings_file):
    reply = run("counterfactuals", beings_file, "tracks_down(bobby, dandelion)", "--json").json
    assert reply["verdict"] == "yes"
    assert reply["changes"][0] == {
        "add": ["is_a(bobby,dog)"],
        "remove": ["is_a(bobby,rabbit)"],
        "text": "If Bobby were a dog instead of a rabbit, "
        "Bobby would not track down the dandelion.",
    }


def test_a_number_moves_to_the_next_round_value_past_the_threshold(given):
    model = given(PAY, "t(X) :- pay(X, P), P * 12 > 21000.")
    assert changes(model.counterfactuals("t(a)")) == [(["pay(a,1800)"], ["pay(a,1000)"])]
    assert changes(model.counterfactuals("t(h)")) == [(["pay(h,1700)"], ["pay(h,2400)"])]


def test_numbers_move_together_when_limits_stop_each_alone(given):
    model = given(PAY, "t(X) :- pay(X, P), gift(X, G), P + G >= 2000.")
    parse = model.explainer.knowledge.parse
    caps = (Limit(parse(f), "range", high=n) for f, n in [("pay(_,_)", 1500), ("gift(_,_)", 600)])
    found = counterfactuals(model.explainer, parse("t(a)"), Limits(tuple(caps)))
    assert sorted(found[0].add) in (["gift(a,500)", "pay(a,1500)"], ["gift(a,600)", "pay(a,1400)"])


def test_the_parts_of_other_cases_leave_effort_for_the_next_rule(given):
    others = "".join(f"has(s{n},c{n}). ore(c{n}). shut(c{n}). " for n in range(5000))
    model = given(
        ":- modeb(*, has(+thing, -part)). :- modeb(1, ore(+part)). :- modeb(1, shut(+part)).\n"
        f"has(a, c). ore(c). old(s1). big(s1). {others}",
        "t(X) :- has(X, Y), ore(Y), shut(Y). t(X) :- old(X), big(X).",
    )
    found = [sorted(each.add) for each in model.counterfactuals("t(a)")]
    assert found[0] == ["shut(c)"]
    assert ["big(a)", "old(a)"] in found


def test_every_proof_is_broken_however_many(given):
    facts = [f"has(a,{name})" for name in "bcdefghijk"]
    model = given("".join(f"{fact}. " for fact in facts), "t(X) :- has(X, _).")
    assert changes(model.counterfactuals("t(a)")) == [([], facts)]


def test_a_new_part_is_invented_when_none_would_do(given):
    modes = ":- modeb(*, car(+thing, -car)). :- modeb(1, long(+car)). :- dynamic long/1."
    model = given(f"{modes} car(b, c1). car(b, c2). q(a).", "t(X) :- car(X, C), \\+ long(C).")
    assert (["car(a,new_car)"], []) in changes(model.counterfactuals("t(a)"))


def test_a_stated_target_may_go_but_none_is_added(given):
    model = given("t(b). p(c). q(a).")
    assert changes(model.counterfactuals("t(b)")) == [([], ["t(b)"])]
    assert changes(model.counterfactuals("t(a)")) == [(["p(a)"], [])]


def test_the_world_changes_only_when_the_case_cannot(given):
    found = given("open(shop). q(a).", "t(_) :- open(shop).").counterfactuals("t(a)")
    assert changes(found) == [([], ["open(shop)"])]
    assert (
        found.note
        == "No change to the case would alter the verdict, so the above is about other facts."
    )


@pytest.mark.parametrize(
    ("rules", "complete", "text"),
    [
        ("t(X) :- p(X), X = b.", True, "No change to the facts would alter the verdict."),
        (
            "t(X) :- p(X), \\+ (p(X), repeat, fail) .\nt(X) :- q(X), repeat, fail.",
            False,
            "The search gave up before it found a change.",
        ),
    ],
)
def test_none_is_told_from_giving_up(given, rules, complete, text):
    found = given("p(b). q(b). r(a).", rules).counterfactuals("t(a)")
    assert (len(found), found.complete, found.text) == (0, complete, text)


def test_no_change_makes_a_circle_where_the_data_has_none(given):
    line = "".join(f"parent(p{n}, p{n + 1}). " for n in range(12))
    modes = ":- modeh(1, t(+person, +person)). :- modeb(*, parent(+person, -person)). "
    model = given(modes + line, "t(X, Y) :- parent(X, Y).", "t(p0, p1).")
    assert changes(model.counterfactuals("t(p1, p0)")) == [(["parent(p1,p0)"], ["parent(p0,p1)"])]
    assert changes(model.counterfactuals("t(p0, p2)")) == [(["parent(p0,p2)"], [])]


def test_of_many_things_that_would_do_one_is_offered(given):
    modes = ":- modeb(*, has(+thing, -tool)). :- modeb(1, sharp(+tool)). "
    tools = "".join(f"has(b, k{n}). has(c, k{n}). sharp(k{n}). " for n in range(500))
    model = given(f"{modes}{tools} has(a, spoon).", "t(X) :- has(X, T), sharp(T).")
    found = model.counterfactuals("t(a)")
    assert found.complete
    assert changes(found)[:2] == [(["has(a,k0)"], []), (["sharp(spoon)"], [])]


def test_no_fact_about_a_list_is_changed(given):
    model = given("empty([]).", "t(X) :- empty(X).", "t([]).")
    assert model.counterfactuals("t([2])").text == (
        "No change to the facts would alter the verdict, "
        "short of changing what holds of lists as such."
    )


def test_no_fact_of_arithmetic_is_changed(given):
    model = given(
        ":- modeh(1, t(+int)). :- modeb(1, even(+int)). even(2).", "t(X) :- even(X).", "t(2)."
    )
    assert not model.counterfactuals("?- t(3).") and not model.counterfactuals("t(2)")


def test_a_costly_rule_does_not_hide_a_simple_one(given):
    facts = "".join(f"has(a, {name}). " for name in "bcdefghijklmn")
    costly = "t(X) :- has(X, A), has(X, B), has(X, C), has(X, D), A + B + C + D == none."
    found = given(f"{facts} p(b).", f"{costly} t(X) :- p(X).").counterfactuals("t(a)")
    assert (changes(found), found.complete) == ([(["p(a)"], [])], True)


def test_a_case_far_from_every_rule_gets_all_the_changes_it_needs(given):
    facts = "".join(f"f{n}(a, 0). f{n}(b, 9). " for n in range(8))
    body = ", ".join(f"f{n}(X, V{n}), V{n} >= 5" for n in range(8))
    found = given(facts, f"t(X) :- {body}.").counterfactuals("t(a)")
    assert (found.complete, found.exhausted) == (True, True)
    assert [each.add for each in found] == [[f"f{n}(a,5)" for n in range(8)]]


def test_a_goal_with_variables_is_refused(beings):
    with pytest.raises(proofwalk.Error, match="Give each variable a value"):
        beings.counterfactuals("tracks_down(X, bobby)")


def test_numbers_that_name_the_cases_are_no_amounts(given):
    model = given(
        ":- modeb(*, edge(+thing, -thing)). :- modeb(1, red(+thing)). "
        "edge(1, 2). edge(2, 3). edge(3, 4). red(3).",
        "t(X) :- edge(X, Y), red(Y).",
        "t(2).",
    )
    assert ([], ["red(3)"]) in changes(model.counterfactuals("t(2)"))
    assert (["red(2)"], []) in changes(model.counterfactuals("t(1)"))


def test_facts_about_numbers_are_said_to_be_left_alone(given):
    model = given(":- modeb(1, zero(+int)). zero(0).", "t(X) :- zero(X).", "t(0).")
    assert model.counterfactuals("t(0)").note.endswith("what holds of numbers as such.")


def test_a_class_is_not_offered_in_the_place_of_an_individual(given):
    model = given(
        "is_a(b, male). is_a(male, person). is_a(a, male). is_a(c, male). child(c, b). "
        "is(X, Y) :- is_a(X, Y). is(X, Z) :- is_a(X, Y), is(Y, Z).",
        "t(X) :- child(X, Y), is(Y, person).",
    )
    added = [fact for each in model.counterfactuals("t(a)") for fact in each.add]
    assert "child(a,b)" in added
    assert "child(a,male)" not in added


def test_an_amount_in_the_head_is_still_an_amount(given):
    model = given(
        ":- modeh(1, fast(+road, +speed)). :- modeb(1, limit(+road, -speed)). limit(r, 30).",
        "fast(R, S) :- limit(R, L), S > L.",
        "fast(r, 40).",
    )
    assert changes(model.counterfactuals("fast(r, 20)")) == [(["limit(r,19)"], ["limit(r,30)"])]


def test_a_recursive_condition_leaves_effort_for_the_one_before_it(given):
    places = "".join(f"in(t{n}, c{n % 6}). " for n in range(30)) + "in(c0, europe). in(c1, asia). "
    model = given(
        f"{places} in(A, B) :- in(A, C), in(C, B). home(a, t1). home(b, t0).",
        "t(X) :- home(X, Y), in(Y, europe).",
    )
    assert model.counterfactuals("t(a)")[0].add[0].startswith("home(a,")
