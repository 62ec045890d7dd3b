"""Aleph's commands other than plain `induce`, and learning from positives alone."""

import csv
from dataclasses import replace

import pytest

import proofwalk
from proofwalk.ilp.aleph import maximal
from proofwalk.ilp.running.executor import Local


def task(sets, positives, negatives=(), more=""):
    """Learn t/1, where each predicate of `sets` holds for the numbers beside it."""
    lines = [":- modeh(1, t(+x))."]
    for name, members in sets.items():
        lines += [f":- modeb(1, {name}(+x)).", f":- determination(t/1, {name}/1)."]
        lines += [f"{name}({member})." for member in members]
    examples = ([f"t({n})" for n in each] for each in (positives, negatives))
    return proofwalk.Task("\n".join([*lines, more]), *examples)


def bodies(given, **options):
    with proofwalk.learn(given, strategy="aleph", **options) as model:
        return [rule.clause.removeprefix("t(A) :- ") for rule in model.rules]


# After a, b covers more that is new, and c more in all. d is the best for 7 alone.
SETS = {"a": [1, 2, 3, 4, 8], "b": [5, 6, 7], "c": [2, 3, 4, 5], "d": [1, 2, 3, 4, 6, 7]}
OVERLAPPING = task(SETS, [8, 5, 1, 2, 3, 4, 6, 7], [9])


@pytest.mark.parametrize(
    ("command", "rules"),
    [
        ("induce", ["a(A).", "b(A)."]),
        ("induce_cover", ["a(A).", "c(A).", "d(A)."]),
        ("induce_max", ["d(A).", "a(A).", "c(A)."]),
    ],
)
def test_a_command_is_chosen_by_the_caller_or_the_task(command, rules):
    assert bodies(OVERLAPPING, command=command) == rules
    closed = replace(OVERLAPPING, background=f"{OVERLAPPING.background}\n:- {command}.")
    assert bodies(closed) == rules


def test_an_unknown_command_is_named():
    with pytest.raises(proofwalk.Error, match="no command induce_mx. Did you mean induce_max"):
        bodies(OVERLAPPING, command="induce_mx")


def test_induce_max_ignores_the_order_of_examples():
    backwards = replace(OVERLAPPING, positives=OVERLAPPING.positives[::-1])
    assert bodies(backwards, command="induce_max") == ["d(A).", "a(A).", "c(A)."]


def test_induce_max_finds_the_same_on_two_cores():
    with proofwalk.learn(OVERLAPPING, strategy="aleph") as model:
        core = model.explainer.model
        alone = maximal.search_seeds(core, Local(), None)
        shared = maximal.share_seeds(core, Local(2), range(8))
    assert sorted(shared, key=lambda best: best.seed) == alone


def test_features_are_the_acceptable_clauses(run, tmp_path):
    given = task({"a": [1, 2, 3], "b": [1, 2, 4], "c": [4, 5]}, [1, 2, 4], [3, 5])
    for name, text in given.sources().texts.items():
        (tmp_path / name).write_text(text)
    settings = ["--set", "noise=1", "--set", "explore=true", "--set", "max_features=2"]
    run("learn", "task.b", "--strategy", "aleph", "--features", "out.csv", *settings)
    assert (tmp_path / "out.csv").read_text().splitlines() == [
        "example,set,label,t(A) :- a(A).,t(A) :- b(A).",
        "t(1),train,1,1,1",
        "t(2),train,1,1,1",
        "t(4),train,1,0,1",
        "t(3),train,0,1,0",
        "t(5),train,0,0,0",
    ]


def test_no_cell_runs_as_a_formula(tmp_path):
    background = ":- modeh(1, @@(+x)). :- modeb(1, a(+x)). a(1). a(2)."
    given = proofwalk.Task(background, ["@@(1)", "@@(2)"], ["@@(3)"])
    with proofwalk.learn(given, strategy="aleph", command="induce_features") as model:
        model.export_features(tmp_path / "out.csv")
    header, first, *_ = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert (header[3], first[0]) == ("'@@(A) :- a(A).", "'@@(1)")


def test_only_induce_features_has_features(beings, tmp_path):
    with pytest.raises(proofwalk.Error, match="has no features"):
        beings.export_features(tmp_path / "out.csv")


def test_posonly_prefers_the_narrow_rule_and_leaves_the_negatives_alone():
    sets = {"wide": range(1, 40), "narrow": range(1, 7)}
    given = task(sets, range(1, 6), [6, 30], "x(X) :- between(1, inf, X), (X >= 50 -> ! ; true).")
    with proofwalk.learn(given, strategy="aleph", settings={"evalfn": "posonly"}) as model:
        assert [rule.clause for rule in model.rules] == ["t(A) :- narrow(A)."]
        assert (model.train.total, model.train.accuracy, model.warnings) == (7, 6 / 7, [])


def test_posonly_names_an_undefined_type():
    given = task({"a": [1, 2]}, [1, 2])
    with proofwalk.learn(given, strategy="aleph", settings={"evalfn": "posonly"}) as model:
        [warning] = model.warnings
    assert "x/1 lists no values, so those of the positives are used" in warning.message
