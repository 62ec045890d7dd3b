"""The metrics, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.metrics import f1_score, roc_auc_score

from proofwalk.ilp.learn.validation import metrics


def cases(seed, size=200):
    """Probabilities with many ties, and labels drawn from them."""
    random = np.random.default_rng(seed)
    probabilities = random.integers(1, 30, size) / 31
    return random.random(size) < probabilities, probabilities


@pytest.mark.parametrize("seed", range(5))
def test_scores_equal_those_of_scikit_learn(seed):
    truth, p = cases(seed)
    assert metrics.auc(truth, p).value == pytest.approx(roc_auc_score(truth, p))
    assert metrics.f1(truth, p > 0.4).value == pytest.approx(f1_score(truth, p > 0.4))
    rates, means = calibration_curve(truth, p, n_bins=10)
    gap = np.average(abs(rates - means), weights=np.histogram(p, 10, (0, 1))[0])
    assert metrics.calibration_error(truth, p) == pytest.approx(gap)
    best = max(f1_score(truth, p >= each) for each in set(p))
    assert f1_score(truth, p >= metrics.best_f1_cutoff(truth, p)) == pytest.approx(best)


def test_auc_of_several_classes_is_the_mean_of_each_against_the_rest():
    p = np.random.default_rng(0).dirichlet([1, 1, 1], 90)
    labels = np.where(np.arange(90) % 2, p.argmax(axis=1), np.arange(90) % 3)
    found = metrics.auc(labels[:, None] == np.arange(3), p)
    assert found.value == pytest.approx(roc_auc_score(labels, p, multi_class="ovr"))


@pytest.mark.parametrize(("hits", "total"), [(0, 7), (3, 10), (40, 40)])
def test_a_share_has_wilsons_interval(hits, total):
    found = metrics.share(hits, total)
    expected = binomtest(hits, total).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("score", [metrics.auc, lambda truth, p: metrics.f1(truth, p > 0.5)])
def test_an_interval_holds_the_true_score_about_19_times_in_20(score):
    true = score(*cases(1000, 100_000)).value
    found = [score(*cases(seed)) for seed in range(300)]
    assert 0.91 < np.mean([each.low <= true <= each.high for each in found]) < 0.99


def test_tied_cases_share_the_top_tenth():
    truth = np.arange(20) < 5
    assert metrics.lift(truth, np.zeros(20)) == 1
    assert metrics.lift(truth, truth * 1.0) == 4


def test_one_side_alone_has_no_auc():
    assert metrics.auc(np.ones(4, bool), np.arange(4.0)) is None


def test_rules_that_give_only_the_base_rate_of_their_folds_rank_at_chance():
    truth, rates = np.array([1, 1, 0, 1, 0, 0], bool), np.repeat([1 / 3, 2 / 3], 3)
    assert metrics.auc(truth, rates, [3, 3]).value == 0.5
