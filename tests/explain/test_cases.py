"""Whole tasks: the rules are right, the proofs are true, and plain Prolog agrees."""

import math

import pytest

import proofwalk
from proofwalk.cli import EXAMPLES
from support import CASES, TESTS
from support.proof_checks import steps, swipl


def check_proofs(model, task, folder, *extra):
    covered = [example.goal for example in model.explainer.examples if example.verdict]
    assert covered
    lines = [f"rule(({rule.clause.rstrip('.')}))." for rule in model.rules]
    lines += [line for goal in covered for line in steps(model.why(goal).as_json(math.inf))]
    (folder / "steps").write_text("\n".join([*lines, *extra]))
    return swipl(TESTS / "support/check_proofs.pl", "--", task, folder / "steps")


def plain_verdicts(model, goals, folder):
    model.export(folder / "model.pl")
    asks = "".join(f":- ({goal} -> writeln(yes) ; writeln(no)).\n" for goal in goals)
    (folder / "ask.pl").write_text(f":- encoding(utf8).\n:- [model].\n{asks}")
    return swipl("-g", "halt", folder / "ask.pl").split()


def assert_truthful(model, task, folder):
    assert check_proofs(model, task, folder) == "checked"
    goals = [example.goal for example in model.explainer.examples]
    verdicts = [model.predict(goal) for goal in goals]
    assert plain_verdicts(model, goals, folder) == verdicts
    assert [example.verdict for example in model.explainer.examples] == verdicts


@pytest.mark.parametrize("case", sorted(path.name for path in CASES.iterdir()))
def test_a_case_is_solved_and_truthfully_explained(case, tmp_path):
    with proofwalk.learn(CASES / case, test=CASES / case / "test") as model:
        assert (model.train.accuracy, model.test.accuracy) == (1, 1)
        assert_truthful(model, CASES / case / "task.b", tmp_path)


def test_mutagenesis_is_truthfully_explained(shared, tmp_path):
    task = shared / "datasets/mutagenesis/task.b"
    with proofwalk.learn(task) as model:
        assert_truthful(model, task, tmp_path)


def test_beings_gives_the_papers_rules(beings, tmp_path):
    assert sorted(rule.clause for rule in beings.rules) == [
        "tracks_down(A, B) :- is(A, carnivore), is(B, herbivore).",
        "tracks_down(A, B) :- is(A, herbivore), is(B, plant).",
    ]
    assert_truthful(beings, EXAMPLES / "beings/task.b", tmp_path)


def test_the_checker_rejects_a_false_step(beings, tmp_path):
    false = "step(rule, is(bobby, plant), [is_a(bobby, rabbit)])."
    assert "false(" in check_proofs(beings, EXAMPLES / "beings/task.b", tmp_path, false)


def test_the_checker_wants_the_guard_before_a_cut(given, tmp_path):
    (task := tmp_path / "task.b").write_text(
        """age(a, 30). age(b, 12). p(X) :- adult(X), age(X, N), band(N, high).
        adult(X) :- age(X, N), N < 18, !, fail. adult(_).
        band(N, low) :- N < 20, !. band(N, middle) :- N < 25, !. band(_, high)."""
    )
    model = given(task.read_text())
    assert check_proofs(model, task, tmp_path) == "checked"
    for false in ("guarded(adult(a), []).", "step(absent, \\+ (age(b, N), N < 18), [])."):
        assert "false(" in check_proofs(model, task, tmp_path, false)


def test_an_export_keeps_prologs_order_under_a_cut(given, tmp_path):
    model = given(
        """e(a, z). e(z, m). e(m, b). e(b, a). r(X, Y) :- e(X, Y). r(X, Z) :- e(X, Y), r(Y, Z).
        p(X) :- once((r(a, Y), Y \\== z)), X = Y. p(X) :- missing(X, Unused)."""
    )
    assert plain_verdicts(model, ["t(z)", "t(m)", "t(b)"], tmp_path) == ["no", "yes", "no"]
