import json
import math
import pickle

import hypothesis
from hypothesis import strategies as st

import proofwalk
from proofwalk.explain.proofs import deep_json
from support import CASES


def goals(steps):
    return [step.goal for step in steps]


def test_a_proof_drills_down_to_facts_with_pictures(beings):
    step = beings.why("tracks_down(bobby, dandelion)")
    assert (step.kind, step.text) == ("learned", "Bobby tracks down the dandelion.")
    assert goals(step.premises) == ["is(bobby,herbivore)", "is(dandelion,plant)"]
    fact = step.premises[0].premises[0]
    assert (fact.goal, fact.kind, fact.file) == ("is_a(bobby,rabbit)", "fact", "task.b")
    assert [(one.name, one.borrowed_from) for one in fact.pictures] == [
        ("bobby", "rabbit"),
        ("rabbit", None),
    ]
    assert beings.why("tracks_down(argo, argo)") is None


def test_a_proof_follows_the_branch_that_prolog_takes(given):
    model = given(
        """n(a, 7). n(b, 1). owes(b, 3).
        size(X, S) :- n(X, N), N > 5, !, S = big.
        size(X, S) :- n(X, N), ( N > 2 -> S = medium ; S = small ).
        p(X) :- size(X, _), \\+ owes(X, _), findall(N, n(X, N), _)."""
    )
    premises = model.why("p(a)").premises
    assert [(step.goal, step.kind) for step in premises] == [
        ("size(a,big)", "rule"),
        ("\\+owes(a,A)", "absent"),
        ("findall(A,n(a,A),[7])", "builtin"),
    ]
    assert goals(premises[0].premises) == ["n(a,7)", "7>5", "big=big"]
    small = model.why("size(b, small)")
    assert goals(small.premises) == ["n(b,1)", "small=small"]
    assert "\\+1>2" in goals(small.reasons[-1].reasons)


def test_a_premise_is_retraced_as_it_was_called(given):
    model = given("q(X) :- nonvar(X), !. q(X) :- r(X). r(b). p(a) :- q(Y), Y == b.")
    assert goals(model.why("p(a)").premises[0].premises) == ["r(b)"]


def test_a_tabled_proof_is_a_shortest_one(given):
    model = given(
        "e(a, b). e(b, a). e(b, c). e(c, d). e(b, d). r(X, Z) :- r(X, Y), r(Y, Z). "
        "r(X, Y) :- e(X, Y). p(X) :- r(X, d)."
    )
    assert goals(model.why("r(a, d)").premises) == ["r(a,b)", "r(b,d)"]
    assert goals(model.why("r(b, d)").premises) == ["e(b,d)"]


def test_a_long_chain_folds_except_at_full_depth():
    with proofwalk.learn(CASES / "deep-taxonomy") as model:
        chain = model.why("has_spine(a0_24)").premises[0]
        assert len(chain.premises) == 2
        assert [step.kind for step in chain.reasons] == ["fact"] * 25
        assert len(list(chain.outline(math.inf))) == 50


def test_a_proof_deeper_than_python_recurses_is_shown_whole(given, run, tmp_path):
    depth = 2_000
    model = given(f"down(0). down(N) :- N > 0, M is N - 1, down(M). p(a) :- down({depth}).")
    proof = model.why("t(a)")
    lines = proof.lines(math.inf)
    assert len(lines) == 3 * depth + 3 and max(map(len, lines)) < 500
    fields = proof.as_json(math.inf)
    text = deep_json.dumps(fields)
    assert text.count('"goal"') == len(lines)
    assert deep_json.dumps(pickle.loads(pickle.dumps(deep_json.inner_first(fields)))[-1]) == text
    model.save(tmp_path / "m.model")
    (tmp_path / "goals").write_text("t(a)")
    assert text in run("why", "m.model", "--goals", "goals", "--depth", "all").stdout


@hypothesis.given(
    st.recursive(
        st.none() | st.integers() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=8,
    )
)
@hypothesis.settings(max_examples=10)
def test_deep_json_is_written_as_shallow_json_is(value):
    nested, levels = value, 12_000
    for _ in range(levels):
        nested = [nested]
    assert deep_json.dumps(nested) == "[" * levels + json.dumps(value) + "]" * levels
