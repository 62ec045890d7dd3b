import json
import math
import subprocess
import zipfile
from itertools import compress, product

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import proofwalk
from proofwalk import reports
from proofwalk.cli import main
from proofwalk.ilp.model.cutoff import Aim
from proofwalk.ilp.store import scores
from proofwalk.ilp.store.scorecard import Scorecard
from proofwalk.prolog.terms import compound

# The task has its own points/3 and between/3. `odd` raises an error, so it is undecided.
BACKGROUND = """
:- modeh(1, t(+n)). :- modeb(1, big(+n)). :- determination(t/1, big/1).
big(a). big(b). big(d). link(a, x). link(a, y). link(c, x).
points(a, b, c). between(a, b, c).
odd(X) :- 1 is X + 1.
"""
CARD = """
points(t(_), 0, -5).
points(t(A), 1, 8) :- big(A).
points(t(A), 2, 4) :- link(A, _).
"""


def given_rules(folder, text, task=None, **options):
    (folder / "given.pl").write_text(text)
    task = (
        proofwalk.Task(BACKGROUND, ["t(a)", "t(b)", "t(c)"], ["t(d)", "t(e)"])
        if task is None
        else task
    )
    return proofwalk.learn(task, rules=folder / "given.pl", **options)


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    with given_rules(tmp_path_factory.mktemp("card"), CARD) as model:
        yield model


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    with given_rules(tmp_path_factory.mktemp("scratch"), CARD) as model:
        yield model.explainer.model


def frame(labels):
    x = np.arange(36) % 9
    return pd.DataFrame(
        {
            "x": np.where(x == 4, np.nan, x),
            "colour": ["red", "blue", "red", "green"] * 9,
            "kind": [labels[each * len(labels) // 9] for each in x],
        }
    )


@pytest.fixture(scope="module")
def three():
    with proofwalk.learn(frame("pqr"), target="kind", form="crisp") as model:
        yield model


def test_each_rule_counts_once(card):
    found = {p.goal: (p.verdict, p.probability) for p in card.predictions("t(X)")}
    for case, total in {"a": 7, "b": 3, "c": -1, "d": 3, "e": -5}.items():
        chance = pytest.approx(1 / (1 + math.exp(-total / 10)))
        assert found[f"t({case})"] == ("yes" if total >= 0 else "no", chance)
    assert [(r.points, r.pos, r.neg) for r in card.rules] == [(8, 2, 1), (4, 2, 0)]
    assert card.predict("points(a, b, c)")
    shown = reports.learned(card.explainer)
    assert (shown["form"], shown["conditions"], shown["rules"][0]["points"]) == ("weighted", 2, 8)
    assert "probability of 0.5" in repr(card)


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.integers(-4, 4), st.sampled_from(["big(A)", "fail", "odd(A)"])), max_size=4
    ),
    st.integers(-3, 3),
    st.floats(0.2, 0.8),
)
def test_a_verdict_is_undecided_only_if_it_could_change(scratch, rules, base, cutoff):
    points = tuple(each for each, _ in rules)
    scratch.adopt([f"t(A) :- {body}." for _, body in rules], Scorecard(points, (base,), 3), cutoff)
    ways = product(*({"big(A)": [1], "fail": [0], "odd(A)": [0, 1]}[body] for _, body in rules))
    totals = (base + sum(compress(points, way)) for way in ways)
    possible = {"yes" if 1 / (1 + math.exp(-total / 3)) >= cutoff else "no" for total in totals}
    expected = possible.pop() if len(possible) == 1 else "undecided"
    goal = compound("t", "a")
    assert scratch.weigh(goal).verdict == expected
    assert scratch.worker.questions.verdicts([goal])[0]["verdict"] == expected
    assert scratch.outcomes["pos"].verdict(0) == expected


def test_crisp_rules_have_the_rates_of_their_cases(tmp_path):
    with given_rules(tmp_path, "t(A) :- big(A).\nt(A) :- link(A, y).") as model:
        found = [model.predictions(f"t({case})")[0].probability for case in "abcde"]
        assert found == pytest.approx([2 / 3, 3 / 5, 2 / 4, 3 / 5, 2 / 4])
        assert model.explainer.model.probabilities("pos") == pytest.approx(found[:3])
        assert model.cutoff is None
        with pytest.raises(proofwalk.Error, match="no cut-off"):
            model.with_cutoff(0.3)


BODIES = ["x(A, B), B >= 3", "x(A, B), B < 7", "colour(A, red)", "\\+ x(A, _)"]


def test_crisp_probabilities_of_several_classes_add_up(three):
    core = three.explainer.model
    rows = core.row_probabilities(core.record.table)
    assert rows.sum(axis=1) == pytest.approx(1)
    asked = [three.predictions(f"kind('2', {label})")[0].probability for label in "pqr"]
    assert asked == pytest.approx(rows[1]) and asked[0] > 0.7


@pytest.fixture(scope="module")
def classes():
    with proofwalk.learn(frame("pqr"), target="kind", form="crisp") as model:
        yield model.explainer.model


@settings(max_examples=15)
@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(-2, 2), st.sampled_from(BODIES)), max_size=4),
    st.permutations("pqr"),
)
def test_columns_and_prolog_give_each_case_the_same_one_class(classes, rules, order):
    places, points = (tuple(rule[at] for rule in rules) for at in (0, 1))
    texts = [f"kind(A, {order[place]}) :- {body}." for place, _, body in rules]
    classes.adopt(texts, Scorecard(points, (0, 1, 0), 2, tuple(order), places))
    table = classes.record.table
    on_columns = scores.column_rules(classes.rule_set, table)
    for role in ("pos", "neg"):
        assert scores.outcomes(on_columns, table, role == "pos") == classes.outcomes[role]
    plain = [
        compound("call", compound("kind", row, label))
        for row, label in zip(table.ids, on_columns.classify(table), strict=True)
    ]
    assert {each["verdict"] for each in classes.worker.questions.verdicts(plain)} == {"yes"}
    assert sum(len(classes.outcomes[role].yes) for role in ("pos", "neg")) == len(table)
    own = classes.row_probabilities(table)[np.arange(len(table)), table.labels.values.astype(int)]
    assert classes.probabilities("pos") == pytest.approx(own)


def test_an_export_runs_in_plain_prolog_and_reads_back(card, tmp_path):
    with card.with_cutoff(0.6) as strict:
        strict.export(tmp_path / "all.pl")
        strict.export(tmp_path / "rules.pl", facts=False)
    query = "forall((member(X, [a,b,c,d,e]), t(X)), write(X))"
    done = subprocess.run(
        ["swipl", "-q", "-g", query, "-t", "halt", tmp_path / "all.pl"],
        capture_output=True,
        text=True,
    )
    assert (done.stdout, done.stderr) == ("a", "")
    text = (tmp_path / "rules.pl").read_text()
    assert "big(a)" not in text
    with given_rules(tmp_path, text) as again:
        assert (again.explainer.model.scorecard, again.cutoff) == (
            card.explainer.model.scorecard,
            0.6,
        )
        assert not again.warnings
    with given_rules(tmp_path, text.replace(">=5", ">=3")) as edited:
        assert edited.predict("t(b)") and not edited.predict("t(c)")


def test_several_classes_read_back(tmp_path):
    text = "points(kind(_, q), 0, 1).\npoints(kind(A, r), 1, 5) :- x(A, B), B >= 6."
    with given_rules(tmp_path, text, frame("pqr"), target="kind") as model:
        assert model.train.tp == 24
        model.export(tmp_path / "out.pl", facts=False)
        with proofwalk.learn(frame("pqr"), target="kind", rules=tmp_path / "out.pl") as again:
            assert again.explainer.model.scorecard == model.explainer.model.scorecard
        with pytest.raises(proofwalk.Error, match="for two classes"):
            model.with_cutoff(0.3)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("points(t(A), 3, 1.5) :- big(A).", "whole numbers"),
        ("points(t(A), 2, 1) :- big(A).", "already a rule 2"),
        ("points(t(A), 0, 1) :- big(A).", "is the base"),
        ("t(A) :- big(A).", "all weighted or all crisp"),
        ("weighted_rules(scale(0), cutoff(0.5)).", "scale"),
        ("weighted_rules(scale(10), cutoff(1)).", "cut-off"),
    ],
)
def test_a_mistake_in_given_points_names_its_line(tmp_path, line, message):
    with pytest.raises(proofwalk.Error, match=message) as caught:
        given_rules(tmp_path, CARD + line)
    assert caught.value.line == 5


def test_the_command_moves_the_cut_off(card, tmp_path):
    card.save(path := tmp_path / "card.model")
    done = CliRunner().invoke(main, ["cutoff", str(path), "--recall", "1", "-o", str(path)])
    assert "3 true and 1 false positives" in done.output
    with proofwalk.load(path) as moved:
        assert moved.cutoff == pytest.approx(1 / (1 + math.exp(0.1)))
        assert moved.predict("t(c)") and not moved.predict("t(e)")
    assert card.cutoff == 0.5 and not card.predict("t(c)")


def test_costs_and_recalls_give_cut_offs():
    assert Aim.of(costs="1:4").cutoff([]) == Aim.of(costs=(2, 8)).cutoff([]) == 0.2
    assert Aim.of(recall=0.7).cutoff(np.arange(10) / 10) == pytest.approx(0.3)


@pytest.mark.parametrize(
    "options",
    [{"cutoff": each} for each in (0, 1, 30, math.nan, "half")]
    + [{"costs": each} for each in ("1", "0:1", "1:inf", "a:b", (1, 2, 3), 5)]
    + [{"recall": 0}, {"recall": 80}, {"recall": 0.5, "cutoff": 0.5}],
)
def test_a_bad_cut_off_is_refused(options):
    with pytest.raises(proofwalk.Error):
        Aim.of(**options)


@pytest.mark.parametrize(
    "damage",
    [{"points": [1]}, {"points": [1, 0.5]}, {"base": []}, {"scale": 0}, {"scale": math.nan},
     {"classes": ["a"]}, {"rule_classes": [0, 0]}, {"base": [10**30]}, {"cutoff": 1}],
)  # fmt: skip
def test_a_damaged_scorecard_is_refused(card, tmp_path, damage):
    card.save(tmp_path / "good.model")
    with zipfile.ZipFile(tmp_path / "good.model") as good:
        entries = {name: good.read(name) for name in good.namelist()}
    saved = json.loads(entries["model.json"])
    theory = saved["model"]["theory"]
    (theory if "cutoff" in damage else theory["scorecard"]).update(damage)
    with zipfile.ZipFile(tmp_path / "bad.model", "w") as bad:
        for name, data in (entries | {"model.json": json.dumps(saved)}).items():
            bad.writestr(name, data)
    with pytest.raises(proofwalk.Error, match="damaged"):
        proofwalk.load(tmp_path / "bad.model")


def test_a_cut_off_keeps_corrections_and_drops_outdated_scores():
    with proofwalk.learn(frame(["no", "yes"]), target="kind", form="weighted") as model:
        with model.with_cutoff(0.01) as moved:
            assert model.validation and not moved.validation
        with model.correct(negative="kind('1')") as corrected:
            with pytest.raises(proofwalk.Error, match="break correction 1"):
                corrected.with_cutoff(1e-9)
            assert corrected.predict("kind('1')") == "no"


def test_weighted_rules_are_not_fuzzy(tmp_path):
    with pytest.raises(proofwalk.Error, match="for crisp rules"):
        given_rules(tmp_path, CARD, fuzzy=True)
