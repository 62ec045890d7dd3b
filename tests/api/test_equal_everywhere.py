"""A model gives a row one class and one probability, wherever it runs."""

import subprocess

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from proofwalk import RuleClassifier, learn
from proofwalk.prolog.bridge import find_swipl
from support.sql import DIALECTS, run_sql

TRAINING, NEW = 150, 30


def random_table(seed, classes):
    """Each kind of column has gaps, and a say in the class."""
    random, size = np.random.default_rng(seed), TRAINING + NEW
    days, colours = random.integers(0, 900, size), random.integers(0, 3, size)
    numbers, flags = random.normal(size=size).round(2), random.random(size) < 0.5
    frame = pd.DataFrame(
        {
            "Net sum": numbers,
            "joined": pd.Timestamp("2022-01-01") + pd.to_timedelta(days, "D"),
            "it's": np.array(["Dark red", "O'Neil", "été"])[colours],
            "member": np.where(flags, "yes", "no"),
        }
    )
    gaps = random.random(frame.shape) < 0.12
    signs = np.column_stack([numbers > 0, days > 400, colours == 1, flags])
    score = np.where(gaps, random.integers(2, size=4), signs) @ random.uniform(1, 2, 4)
    labels = pd.qcut(score + random.normal(0, 0.3, size), len(classes), classes)
    return frame.mask(gaps), pd.Series(labels, name="kind").astype(str)


def in_plain_prolog(model, folder, goal):
    """For each new row, the labels for which the exported program proves `goal`."""
    model.export(folder / "rules.pl")
    each = f"between(0, {NEW - 1}, N), atom_concat(new, N, R)"
    query = f"forall(({each}), (findall(C, {goal}, Cs), sort(Cs, S), write(S), nl))"
    command = [find_swipl(), "-q", "-g", query, "-t", "halt", folder / "rules.pl"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def assert_rows_agree(model, folder, new, labels, probabilities):
    expected = labels, pytest.approx(probabilities.tolist())
    rows = model.predict_rows(new)
    assert ([row.label for row in rows], [row.probability for row in rows]) == expected
    for dialect in DIALECTS:
        rows = run_sql(model, folder, dialect, {"table": new})
        assert ([r["predicted"] for r in rows], [r["probability"] for r in rows]) == expected


@pytest.mark.parametrize(
    ("classes", "positive"),
    [(["a", "b"], "a"), (["Bad", "Good"], "Good"), (["No", "Yes"], "Yes"), ([*"abcd"], None)],
)
@pytest.mark.parametrize("form", ["crisp", "weighted"])
@settings(max_examples=1, deadline=None, phases=[Phase.generate])
@given(seed=st.integers(0, 10_000))
def test_every_way_to_predict_agrees(tmp_path_factory, form, classes, positive, seed):
    folder, (frame, labels) = tmp_path_factory.mktemp("equal"), random_table(seed, classes)
    seen, new = frame[:TRAINING].assign(kind=labels), frame[TRAINING:]
    if positive == "a":  # Neither says yes, so the rarer is positive.
        positive = min(classes, key=list(seen.kind).count)
    classifier = RuleClassifier(form=form).fit(frame[:TRAINING], seen.kind)
    predicted, shares = list(classifier.predict(new)), classifier.predict_proba(new)
    own = shares.max(axis=1)
    asked = shares[:, classes.index(positive)] if positive else own
    with learn(seen, target="kind", form=form) as model:
        assert model.rules
        assert_rows_agree(model, folder, new, predicted, asked)
    is_flag = positive == "Yes"
    with classifier.to_model(new) as model:
        assert_rows_agree(model, folder, new, predicted, asked if is_flag else own)
        claims = [f"new{n}" + ("" if is_flag else f", '{c}'") for n, c in enumerate(predicted)]
        found = [model.predictions(f"kind({claim})")[0] for claim in claims]
        assert [each.verdict == "yes" for each in found] == [c != "No" for c in predicted]
        assert [each.probability for each in found] == pytest.approx(asked if is_flag else own)
        goal = f"(member(C, {classes}), kind(R, C))"
        goal = "(kind(R) -> C = 'Yes' ; C = 'No')" if is_flag else goal
        assert in_plain_prolog(model, folder, goal) == [f"[{label}]" for label in predicted]


def test_a_classifiers_model_reads_other_spellings_as_the_classifier_does(tmp_path):
    frame = pd.DataFrame({"member": [True, False] * 30, "town": ["Évry Sud", "Ulm", "Ulm"] * 20})
    classifier = RuleClassifier().fit(frame, frame.member & (frame.town != "Ulm"))
    new = pd.DataFrame({"member": ["Y", "1", "no", "unknown"], "town": "évry  SUD"})
    assert classifier.predict(new).tolist() == [True, True, False, False]
    with classifier.to_model() as model:
        labels, shares = ["True", "True", "False", "False"], classifier.predict_proba(new)[:, 1]
        assert_rows_agree(model, tmp_path, new, labels, shares)
