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
    labels = pd.qcut(score + random.normal(0, 0.3, size), classes, ["a", "b", "c", "d"][:classes])
    names = labels.rename_categories(["no", "yes"]) if classes == 2 else labels
    return frame.mask(gaps), pd.Series(names, name="kind").astype(str)


def in_plain_prolog(model, folder, goal):
    """For each new row, the labels for which the exported program proves `goal`."""
    model.export(folder / "rules.pl")
    each = f"between(0, {NEW - 1}, N), atom_concat(new, N, R)"
    query = f"forall(({each}), (findall(C, {goal}, Cs), sort(Cs, S), print(S), nl))"
    command = [find_swipl(), "-q", "-g", query, "-t", "halt", folder / "rules.pl"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("form", ["crisp", "weighted"])
@settings(max_examples=1, deadline=None, phases=[Phase.generate])
@given(seed=st.integers(0, 10_000))
def test_every_way_to_predict_agrees(tmp_path_factory, form, classes, seed):
    folder, (frame, labels) = tmp_path_factory.mktemp("equal"), random_table(seed, classes)
    classifier = RuleClassifier(form=form).fit(frame[:TRAINING], labels[:TRAINING])
    given_labels, shares = (
        classifier.predict(new := frame[TRAINING:]),
        classifier.predict_proba(new),
    )
    places = 1 if classes == 2 else np.searchsorted(classifier.classes_, given_labels)
    expected = list(given_labels), pytest.approx(shares[np.arange(NEW), places].tolist())
    data, positive = frame.assign(kind=labels)[:TRAINING], {"pos": "yes"} if classes == 2 else {}
    with learn(data, target="kind", form=form, **positive) as model:
        assert model.rules
        rows = model.predict_rows(new)
        assert ([row.label for row in rows], [row.probability for row in rows]) == expected
        for dialect in DIALECTS:
            rows = run_sql(model, folder, dialect, {"table": new})
            assert ([r["predicted"] for r in rows], [r["probability"] for r in rows]) == expected
    with classifier.to_model(new) as model:
        claims = [f"new{n}" + f", {c}" * (classes > 2) for n, c in enumerate(given_labels)]
        found = [model.predictions(f"kind({claim})")[0] for claim in claims]
        holds = [classes > 2 or label == "yes" for label in given_labels]
        assert [each.verdict == "yes" for each in found] == holds
        assert [each.probability for each in found] == expected[1]
        goal = (
            "(kind(R) -> C = yes ; C = no)"
            if classes == 2
            else "(member(C, [a,b,c,d]), kind(R, C))"
        )
        assert in_plain_prolog(model, folder, goal) == [f"[{label}]" for label in given_labels]
