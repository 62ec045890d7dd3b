import pickle
import subprocess
import sys
from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from proofwalk import RuleClassifier


@pytest.fixture(scope="module")
def fruit():
    rows = [(colour, weight) for colour in ("Red", "green", None) for weight in (1, 2, 8, 9, None)]
    X = pd.DataFrame(rows * 6, columns=["Colour", "Net weight"])
    return X, ((X["Colour"] == "Red") & (X["Net weight"] > 5)).rename("ripe")


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_passes_every_check_of_scikit_learn():
    results = check_estimator(RuleClassifier(), on_fail=None)
    assert len(results) > 50
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize(
    "form", [pd.DataFrame.copy, pd.DataFrame.convert_dtypes, pd.DataFrame.to_numpy]
)
def test_takes_text_and_missing_values(fruit, form):
    X, y = form(fruit[0]), fruit[1]
    fitted = pickle.loads(pickle.dumps(clone(RuleClassifier(max_rules=2)).fit(X, y)))
    assert fitted.predict(X).tolist() == y.tolist()
    assert fitted.predict_proba(X)[[2, 4], 1] == pytest.approx([13 / 14, 1 / 80])


def test_its_model_explains_training_rows_and_new_ones(fruit):
    fitted = RuleClassifier().fit(*fruit)
    new = pd.DataFrame({"Colour": ["Red", "blue", "Red"], "Net weight": [20, 20, None]})
    assert fitted.predict(new).tolist() == [True, False, False]
    with fitted.to_model(new) as model:
        assert [model.predict(f"ripe(new{row})") for row in range(3)] == ["yes", "no", "no"]
        assert (model.train.tp, model.train.accuracy) == (12, 1)
    [sentence] = fitted.sentences()
    assert "net weight is at least 5" in sentence


def test_works_in_a_pipeline_under_grid_search():
    X, y = load_iris(return_X_y=True)
    X[::17, 2] = np.nan
    grid = {"ruleclassifier__max_rules": [2, 4], "ruleclassifier__min_rows": [20]}
    search = GridSearchCV(make_pipeline(SimpleImputer(), RuleClassifier()), grid, cv=3).fit(X, y)
    assert search.best_params_["ruleclassifier__max_rules"] == 4
    assert search.best_score_ > 0.88
    fitted = search.best_estimator_[-1]
    assert fitted.rules_.masks(fitted.table_).sum(axis=1).min() >= 20


@pytest.fixture(scope="module")
def risks():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.integers(0, 10, (600, 4)), columns=[*"abcd"])
    return X, (X.sum(axis=1) + rng.normal(0, 4, len(X)) > 22).rename("risky")


def test_uncertain_labels_get_weighted_rules_and_a_policy_crisp_ones(fruit, risks):
    assert RuleClassifier().fit(*fruit).form_ == "crisp"
    fitted, new = RuleClassifier().fit(*risks), risks[0][:8]
    assert fitted.form_ == "weighted"
    with fitted.to_model(new) as model:
        found = [model.predictions(f"risky(new{row})")[0] for row in range(8)]
    assert [bool(each.verdict) for each in found] == fitted.predict(new).tolist()
    assert [each.probability for each in found] == pytest.approx(fitted.predict_proba(new)[:, 1])


@pytest.mark.parametrize("form", ["crisp", "weighted"])
def test_weights_shift_the_predictions_whatever_their_scale(risks, form):
    X, y = risks
    balanced = RuleClassifier(form=form, class_weight="balanced").fit(X, y).predict(X)
    assert balanced[y].mean() > RuleClassifier(form=form).fit(X, y).predict(X)[y].mean() + 0.1
    weights = np.where(y, 0.5 / y.sum(), 0.5 / (~y).sum())
    assert (RuleClassifier(form=form).fit(X, y, weights).predict(X) == balanced).all()


@pytest.mark.parametrize(("form", "most"), [("crisp", 1), ("crisp", 2), ("weighted", 1)])
def test_max_rules_counts_the_otherwise_of_two_named_classes(risks, form, most):
    X, y = risks[0], risks[1].map({True: "high", False: "low"})
    assert len(RuleClassifier(most, form=form).fit(X, y).sentences()) == most


def test_bad_forms_and_weights_are_value_errors(fruit):
    with pytest.raises(ValueError, match="form must be"):
        RuleClassifier(form="fuzzy").fit(*fruit)
    with pytest.raises(ValueError, match="must be zero or more"):
        RuleClassifier().fit(*fruit, sample_weight=-np.ones(90))


def test_a_missing_extra_gives_the_install_command():
    code = "import sys, proofwalk; sys.modules['pandas'] = None; proofwalk.RuleClassifier"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stderr.endswith("In a clone, run: pip install '.[tables]'\n")


def test_dates_are_compared():
    X = pd.DataFrame({"start": pd.date_range("2023-11-01", periods=40, freq="3D")})
    fitted = RuleClassifier().fit(X, (X.start >= "2024-01-01").rename("late"))
    assert fitted.sentences() == ["A row is late if start is on or after 2024-01-01."]
    assert fitted.predict(pd.DataFrame({"start": ["2025-05-05", None]})).tolist() == [True, False]


TYPES = {
    "date": lambda n: date(2024, 1, 1) + timedelta(days=n),
    "decimal": lambda n: Decimal(n) / 4,
    "duration": lambda n: timedelta(minutes=n),
    "with pd.NA": lambda n: n if n else pd.NA,
    "money": lambda n: f"${n * 100:,}",
}


@pytest.mark.parametrize("name", TYPES)
def test_a_threshold_holds_of_unseen_values_of_any_type(name):
    X = pd.DataFrame({"x": map(TYPES[name], range(100))}, dtype=object)
    y = np.arange(100) > 50
    fitted = RuleClassifier().fit(X[::2], y[::2])
    assert fitted.score(X[1::2], y[1::2]) >= 0.98


@pytest.mark.parametrize(
    ("fitted", "asked"), [(bool, int), (bool, float), (int, bool), (int, object)]
)
def test_booleans_are_ones_and_zeros(fitted, asked):
    X, y = pd.DataFrame({"x": [True, False] * 10}), ["a", "b"] * 10
    new = pd.concat([X.astype(asked), pd.DataFrame({"x": [None]}, dtype=object)])
    for rows in (X.astype(asked), new):
        assert RuleClassifier().fit(X.astype(fitted), y).predict(rows).tolist()[:20] == y


def test_a_cell_that_does_not_fit_is_a_value_error(fruit):
    with pytest.raises(ValueError, match="heavy in the column Net weight is not a number"):
        RuleClassifier().fit(*fruit).predict(fruit[0].assign(**{"Net weight": "heavy"}))
