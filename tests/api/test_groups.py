"""Rates by group, and importance."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import proofwalk
from proofwalk.ilp.learn.validation.groups import banded
from proofwalk.ilp.store.table import Column


def people(count=160):
    """The label follows the income alone, but the blue earn more."""
    random = np.random.default_rng(0)
    team = np.array(["Blue", "Green"] * (count // 2))
    income = random.integers(0, 60, count) + 30 * (team == "Blue")
    cells = {"team": team, "income": income, "shoe": random.integers(30, 50, count)}
    ids = [f"p{n}" for n in range(count)]
    return pd.DataFrame({"id": ids, **cells, "approved": np.where(income >= 45, "yes", "no")})


ROWS = people()
RATES = (ROWS.approved == "yes").groupby(ROWS.team).mean().to_dict()


@pytest.fixture(scope="module")
def model():
    with proofwalk.learn(ROWS, target="approved", form="crisp") as learned:
        yield learned


def test_score_counts_each_group_of_a_column_that_the_model_never_saw(model):
    test = pd.DataFrame(
        {
            "team": "Blue",
            "shoe": 40,
            "income": [80, 80, 80, 10, 10, 80, 80],
            "approved": ["yes", "no", None, "no", "yes", "yes", "yes"],
            "Town": ["Ulm", "Ulm", "Ulm", "Ulm", "Bonn", "Bonn", None],
        }
    )
    found = {
        g.name: (g.cases, *(m and m.value for m in (g.yes, g.false_positives, g.false_negatives)))
        for g in model.score(test, by="town").by.groups
    }
    assert found == {
        "Bonn": (2, 0.5, None, 0.5),
        "Ulm": (3, 2 / 3, 0.5, 0),
        "(empty)": (1, 1, None, 0),
    }


@pytest.mark.parametrize(("by", "message"), [("taem", "no group column"), ("id", "too many")])
def test_a_bad_group_column_is_refused(model, by, message):
    with pytest.raises(proofwalk.Error, match=message):
        model.score(ROWS, by=by)
    with pytest.raises(proofwalk.Error, match=message):
        proofwalk.cv(ROWS, target="approved", by=by)


def as_prolog():
    modes = [":- modeh(1, approved(+p)).", ":- modeb(1, rich(+p)).", ":- modeb(1, team(+p, #t))."]
    modes += [f":- determination(approved/1, {each})." for each in ("rich/1", "team/2")]
    facts = [f"team({row.id}, {row.team.lower()})." for row in ROWS.itertuples()]
    pos, neg = (ROWS.id[ROWS.approved == label] for label in ("yes", "no"))
    background = "\n".join([*modes, *facts, *(f"rich({each})." for each in pos)])
    return proofwalk.Task(background, *([f"approved({p})" for p in side] for side in (pos, neg)))


@pytest.mark.parametrize("kind", ["table", "database", "prolog"])
def test_cv_gives_rates_by_group(kind, tmp_path):
    ROWS.to_csv(tmp_path / "people.csv", index=False)
    (tmp_path / "people.toml").write_text('[read]\nteam = "ignore"\n')
    data = {"table": tmp_path / "people.csv", "database": tmp_path, "prolog": as_prolog()}[kind]
    target = None if kind == "prolog" else "approved"
    groups = proofwalk.cv(data, target=target, by="team", form="crisp", folds=2, jobs=1).by.groups
    assert {g.name.title(): g.yes.value for g in groups} == pytest.approx(RATES, abs=0.05)
    assert all(g.cases == 80 and g.yes.low < g.yes.value < g.yes.high for g in groups)


def test_several_classes_each_get_their_rates():
    rows = ROWS.assign(approved=pd.cut(ROWS.income, [-1, 29, 59, 99], labels=[*"ABC"]))
    with proofwalk.learn(rows, target="approved", form="crisp") as model:
        found = {(g.label, g.name): g.yes.value for g in model.score(rows, by="team").by.groups}
    assert found == pd.crosstab(rows.approved, rows.team, normalize="columns").stack().to_dict()


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.integers(-20, 20) | st.just(0) | st.just(np.nan), min_size=1, max_size=80))
def test_bands_keep_the_order_of_numbers(cells):
    values = np.array(cells, float)
    bands = banded(Column(values))
    assert (np.diff(bands.values[np.argsort(values)]) >= 0).all()
    assert len(set(bands.categories)) == len(bands.categories) <= 9


def test_an_unused_column_is_not_cleared_while_the_rates_differ(model):
    found = model.because("approved(p0)", "team")
    assert found.answer == "correlated"
    for text in (found.text, model.chat().ask("Does the team matter?").text):
        assert text.startswith("Not directly.")
        assert f"{RATES['Blue']:.1%} of the 80 where that is Blue" in text
        assert f"{RATES['Green']:.1%} of the 80 where it is Green" in text
    assert model.because("approved(p0)", "shoe").answer == "unused"


@pytest.mark.parametrize("form", ["crisp", "weighted"])
def test_importance_is_what_held_out_cases_lose(form):
    with proofwalk.learn(ROWS.drop(columns="team"), target="approved", form=form) as model:
        found = model.importance()
        first = found.features[0]
        assert (first.name, found.cases) == ("income", 160)
        assert (found.auc, first.auc) == (1, 0.5)  # From a perfect ranking to none.
        for question in ("What matters most?", "Which columns are the most important?"):
            assert "Income: " in model.chat().ask(question).text.splitlines()[2]


def test_importance_of_predicates_leaves_the_model_as_it_was():
    with proofwalk.learn(as_prolog()) as model:
        found = model.importance()
        assert ([each.name for each in found.features], found.unused) == (["rich"], ["team"])
        assert 0.15 < found.features[0].auc < 0.4  # The team stands in for part of it.
        low, high = found.features[0].interval
        assert 0 < low < found.features[0].auc < high
        assert model.predict(f"approved({ROWS.id[ROWS.approved == 'yes'].iloc[0]})")
