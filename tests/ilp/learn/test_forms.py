"""Scores on unseen cases, and the choice of form and cut-off, on synthetic data."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, roc_auc_score

import proofwalk
from proofwalk import reports
from proofwalk.ilp.learn.validation import choice
from proofwalk.ilp.learn.validation.predictions import Predictions
from proofwalk.webui.app import create_app
from support.databases import database


def risks(size, seed=0, base=0.0):
    """Each of four flags raises the odds, and none settles the class."""
    random = np.random.default_rng(seed)
    flags = random.random((size, 4)) < 0.5
    odds = (flags - 0.5) @ [2, 1.6, 1.4, 1.2] + base
    frame = pd.DataFrame(np.where(flags, "high", "low"), columns=[*"abcd"])
    return frame.assign(late=np.where(random.logistic(size=size) < odds, "yes", "no"))


def probabilities(model, rows):
    return model.evaluate(rows).predictions.probabilities[:, 0]


@pytest.fixture(scope="module")
def uncertain():
    with proofwalk.learn(risks(500), target="late") as model:
        yield model


def test_uncertain_labels_get_weighted_rules_and_an_estimate_that_new_rows_bear_out(uncertain):
    learned, new = reports.learned(uncertain.explainer), uncertain.evaluate(risks(3000, 1))
    assert (learned["form"], learned["choice"]["reason"]) == ("weighted", "better")
    assert learned["scorecard"]["cutoff"] == 0.5
    assert learned["validation"]["baseline"] == risks(500).late.value_counts(normalize=True).max()
    estimate = uncertain.validation
    assert estimate.accuracy.low < new.counts.accuracy < estimate.accuracy.high
    assert estimate.auc.low < new.ranking.auc < estimate.auc.high


def test_a_test_table_gets_the_auc_of_its_probabilities_and_each_rules_precision(uncertain):
    rows = risks(200, 2)
    scored = uncertain.evaluate(rows)
    expected = roc_auc_score(rows.late == "yes", probabilities(uncertain, rows))
    assert scored.ranking.auc == pytest.approx(expected)
    assert len(scored.precisions) == len(uncertain.rules)
    assert all(rule.cases / 2 < rule.hits < rule.cases for rule in scored.precisions)


def test_the_estimate_is_saved_and_comes_first_everywhere(uncertain, tmp_path):
    uncertain.save(tmp_path / "late.model")
    with proofwalk.load(tmp_path / "late.model") as model:
        assert model.validation == uncertain.validation
        page = create_app(model.explainer).test_client().get("/").text
        for text in (repr(model), page, model.chat().ask("how accurate is it?").text):
            unseen = text.index(f"{model.validation.accuracy.value:.1%}")
            assert unseen < text.lower().rindex("training")


def test_a_correction_drops_the_estimate(uncertain):
    with uncertain.correct(forbid="d/2") as corrected:
        assert corrected.validation is None
    assert uncertain.validation


def test_rare_positives_get_the_cutoff_with_the_best_f1():
    rows = risks(600, base=-2.5)
    with proofwalk.learn(rows, target="late", form="weighted") as model:
        found, truth = probabilities(model, rows), rows.late == "yes"
        cutoff = model.explainer.model.record.theory.cutoff
    assert cutoff < 0.5 and model.validation
    assert f1_score(truth, found >= cutoff) == max(f1_score(truth, found >= p) for p in set(found))


def test_the_estimate_is_for_the_cutoff_that_is_asked_for(uncertain):
    with proofwalk.learn(risks(500), target="late", cutoff=0.95) as model:
        assert model.validation.f1.high < uncertain.validation.f1.low


@pytest.mark.parametrize(
    ("size", "options", "reason"),
    [(200, {}, "exact"), (20, {}, "few cases"), (200, {"settings": {"noise": 3}}, "options")],
)
def test_crisp_rules_stay_for_a_reason(size, options, reason):
    rows = risks(size)
    rows["late"] = np.where((rows.a == "high") & (rows.b == "low"), "yes", "no")
    with proofwalk.learn(rows, target="late", **options) as model:
        learned = reports.learned(model.explainer)
    assert (learned["form"], learned["choice"]["reason"]) == ("crisp", reason)
    assert (learned["validation"] is None) == (reason == "few cases")


def test_a_prolog_task_has_no_estimate(loans):
    assert reports.learned(loans.explainer)["validation"] is None


def test_a_database_of_classes_is_scored_by_cases_and_keeps_all_its_examples(tmp_path):
    kinds = [("cat", "purrs"), ("dog", "barks"), ("hen", "clucks")] * 12
    path = database(
        tmp_path / "farm.db",
        "CREATE TABLE pet (id TEXT PRIMARY KEY, kind TEXT);"
        "CREATE TABLE noise (pet TEXT REFERENCES pet, sound TEXT);",
        pet=[(f"p{n}", kind) for n, (kind, _) in enumerate(kinds)],
        noise=[(f"p{n}", each) for n, (_, sound) in enumerate(kinds) for each in (sound, "eats")],
    )
    with proofwalk.learn(path, target="pet.kind") as model:
        estimate = model.validation
        assert (estimate.cases, estimate.accuracy.value, estimate.auc.value) == (36, 1, 1)
        assert estimate.baseline == pytest.approx(1 / 3)
        assert (model.train.tp, model.train.tn) == (36, 72)


@pytest.mark.parametrize("folds", [1, 5])
def test_choosing_between_two_guesses_does_not_flatter(folds):
    random, truth = np.random.default_rng(0), np.arange(40)[:, None] < 20

    def guess():
        chances = random.random((40, 1))
        return Predictions(np.arange(40), truth, chances > 0.5, chances)

    tries = [
        {form: [guess() for _ in range(folds)] for form in ("crisp", "weighted")}
        for _ in range(200)
    ]
    assert np.mean([choice.estimate(each).auc.value for each in tries]) < 0.51
    assert np.mean([choice.compared(each).reason == "better" for each in tries]) < 0.15


def test_cv_gives_the_mean_auc_of_its_folds():
    result = proofwalk.cv(risks(300), target="late", folds=2)
    each = [roc_auc_score(fold.truth, fold.probabilities) for fold in result.predictions]
    assert reports.validated(result)["auc"] == pytest.approx(np.mean(each))
