"""Explanations see through cuts, if-then-else, and goals that are built while a rule runs."""

import pytest

FACTS = "age(a, 30). age(b, 12). shoe(a, 40). shoe(b, 33). "
ADULT = {
    "catch-all": "p(X) :- age(X, N), N < 18, !, fail. p(_).",
    "default": "p(X) :- fee(X, F), F > 0. fee(X, F) :- age(X, N), N < 18, !, F = 0. fee(_, 9).",
    "band": "p(X) :- age(X, N), band(N, B), B == old. band(N, young) :- N < 18, !. band(_, old).",
    "listed": "p(X) :- age(X, N), N < 18, !, fail. p(a). p(b).",
    "if-then-else": "p(X) :- ( age(X, N), N < 18 -> fail ; true ).",
    "cut in a branch": "p(X) :- age(X, N), ( N < 18 -> !, fail ; fail ). p(_).",
    "call": "p(X) :- over(age, X, 17). over(What, X, Limit) :- call(What, X, N), N > Limit.",
    "univ": "p(X) :- member(Name, [age]), G =.. [Name, X, N], G, N > 17.",
    "operator": "p(X) :- age(X, N), G =.. [>, N, 17], call(G).",
    "lambda": "p(X) :- call([Y]>>(age(Y, N), N > 17), X).",
    "arithmetic": "p(X) :- age(X, N), M is 12 * N, K is M + 1, K > 216.",
}


@pytest.mark.parametrize("rules", ADULT.values(), ids=ADULT)
def test_the_deciding_fact_is_found(given, rules):
    model = given(FACTS + rules)
    for case, change in (("a", "age(a,17)"), ("b", "age(b,18)")):
        goal = f"t({case})"
        assert [change] in [each.add for each in model.counterfactuals(goal)]
        assert model.because(goal, "age").answer == "used"
        assert model.because(goal, "shoe").answer in ("unused", "elsewhere")
    assert "a has an age of 30" in "\n".join(model.why("t(a)").lines(9))
    assert "b has an age of 12" in "\n".join(model.why_not("t(b)").lines(9))
    assert model.chat().ask("does the model use age?").text.startswith("Yes")


@pytest.mark.parametrize(
    "rules",
    [
        "fee(gold, 0) :- !. fee(_, 10). p(X) :- tier(X, T), fee(T, F), F < 5.",
        "p(X) :- tier(X, T), ( T == gold -> true ; fail ).",
        "p(X) :- tier(X, T), memberchk(T, [gold]).",
    ],
)
def test_a_value_that_only_a_rule_names_is_offered(given, rules):
    found = given("tier(a, basic). tier(b, plus). " + rules).counterfactuals("t(a)")
    assert (found[0].add, found[0].remove) == (["tier(a,gold)"], ["tier(a,basic)"])


def test_a_fact_is_found_under_maplist(given):
    model = given(FACTS + "p(X) :- L = [X], maplist(age, L, Ns), maplist([N]>>(N > 17), Ns).")
    assert [model.counterfactuals(f"t({x})")[0].add for x in "ab"] == [["age(a,17)"], ["age(b,18)"]]
    assert [model.because(f"t({x})", "age").answer for x in "ab"] == ["used", "used"]


def test_a_guard_is_part_of_the_proof(given):
    step = given(FACTS + ADULT["catch-all"]).why("p(a)")
    assert [guard.goal for guard in step.guards] == ["\\+ (age(a,A),A<18)"]
    assert step.reasons == step.guards and not step.is_leaf
    assert [guard["kind"] for guard in step.as_json()["guards"]] == ["absent"]


def test_the_first_answer_before_a_cut_can_be_changed(given):
    model = given(
        "job(a, clown). job(a, nurse). good(nurse). p(X) :- job(X, J), !, good(J).",
    )
    assert ["job(a,clown)"] in [each.remove for each in model.counterfactuals("t(a)")]
    assert model.because("t(a)", "job(a, clown)").answer == "used"


@pytest.mark.parametrize(
    "rules",
    [
        "p(X) :- age(X, N), nb_setval(n, N), q. q :- nb_getval(n, M), M =:= 1234.",
        "p(X) :- shoe(X, N), assertz(seen(N)), q. q :- seen(M), M * M =:= 1234 * 1234.",
        "p(X) :- age(X, N), M is 7 * N + 3, M =:= 7003.",
        "p(X) :- age(X, N), shoe(X, S), N * S =:= 30 * 977.",
        "p(X) :- age(X, N), M is N + 0, M =\\= 7000. p(X) :- \\+ age(X, _).",
        "q(b). p(X) :- include(q, [X], [_]).",
        "p(X) :- findall(N, age(X, N), Ns), sum_list(Ns, Sum), Sum > 100000.",
    ],
)
def test_what_the_search_cannot_follow_is_not_ruled_out(given, rules):
    found = given(FACTS + rules).counterfactuals("t(a)")
    assert found or (not found.complete and "No change" not in found.note)


def test_a_verdict_that_nothing_changes_is_still_called_so(given):
    found = given(FACTS + "p(X) :- age(X, N), N < 18, !. p(_).").counterfactuals("t(a)")
    assert not found and found.complete


def test_a_cause_in_a_second_proof_is_a_cause(given):
    model = given("p(a). q(a). r(b). s(a).", "t(X) :- p(X). t(X) :- q(X). t(X) :- r(X), s(X).")
    assert model.because("t(a)", "q").text.startswith("Yes. Another proof that")
    assert model.because("t(a)", "s").answer == "elsewhere"
