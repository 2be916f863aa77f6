"""What the losses, weights and ways of training on achieve, against known answers."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

import shoal


@pytest.fixture
def random():
    return np.random.default_rng(0)


def test_probabilities_match_the_true_ones_and_class_weights_move_only_the_decision(random):
    X = random.normal(size=(8000, 3))
    truth = special.expit(3 * X[:, 0] - 3)
    y = random.random(len(X)) < truth
    even = shoal.MLPClassifier().fit(X, y)
    tilted = shoal.MLPClassifier(class_weight={True: 4}).fit(X, y)
    estimate = even.predict_proba(X)[:, 1]
    assert np.abs(estimate - truth).mean() < 0.025
    np.testing.assert_array_equal(tilted.predict_proba(X)[:, 1], estimate)
    np.testing.assert_array_equal(tilted.predict(X), 4 * estimate > 1 - estimate)


@pytest.mark.parametrize("early_stopping", ["auto", False])
def test_a_rare_class_keeps_its_true_rate(random, early_stopping):
    X = random.normal(size=(20_000, 3))
    y = random.random(len(X)) < special.expit(1.5 * X[:, 0] - 5.5)
    model = shoal.MLPClassifier(early_stopping=early_stopping, max_iter=8).fit(X, y)
    estimate = model.predict_proba(X)[:, 1]
    assert estimate.mean() == pytest.approx(y.mean(), rel=0.15)
    risky = X[:, 0] > 1.5
    assert estimate[risky].mean() == pytest.approx(y[risky].mean(), rel=0.25)


def test_several_labels_and_several_targets_are_learned(blobs):
    X, _ = blobs
    labels = (X[:, :3] > 0).astype(int)
    assert np.mean(shoal.MLPClassifier().fit(X, labels).predict(X) == labels) > 0.95
    targets = np.column_stack([1e6 * X[:, 0] + 1e9, 1e-6 * X[:, 1]])
    assert shoal.MLPRegressor().fit(X, targets).score(X, targets) > 0.98


def test_the_quantile_loss_finds_the_quantile(random):
    X = random.uniform(1, 3, size=(6000, 1))
    y = X[:, 0] * random.normal(size=len(X))
    predicted = shoal.MLPRegressor(loss="quantile", quantile=0.9).fit(X, y).predict(X)
    assert np.abs(predicted - stats.norm.ppf(0.9) * X[:, 0]).mean() < 0.15


def test_the_poisson_loss_finds_the_rate(random):
    X = random.uniform(-2, 2, size=(6000, 1))
    rate = np.exp(X[:, 0])
    predicted = shoal.MLPRegressor(loss="poisson").fit(X, random.poisson(rate)).predict(X)
    assert np.abs(np.log(predicted / rate)).mean() < 0.1


def test_the_huber_loss_resists_outliers(random):
    X = random.normal(size=(3000, 1))
    y = X[:, 0] + 100 * (random.random(len(X)) < 0.05)
    assert np.abs(shoal.MLPRegressor(loss="huber").fit(X, y).predict(X) - X[:, 0]).mean() < 0.3


def test_thousands_of_levels_are_learned(random):
    effects = random.normal(size=3000)
    codes = random.integers(0, len(effects), 30_000)
    X = pd.DataFrame({"shop": [f"s{code}" for code in codes]})
    assert shoal.MLPRegressor().fit(X, effects[codes]).score(X, effects[codes]) > 0.9


def test_a_pickle_goes_on_exactly_like_the_live_model_even_without_some_classes(blobs):
    X, y = blobs
    live = shoal.MLPClassifier().partial_fit(X[y == 0], y[y == 0], classes=[0, 1, 2])
    copy = pickle.loads(pickle.dumps(live))
    for _ in range(20):
        live.partial_fit(X, y)
        copy.partial_fit(X, y)
    np.testing.assert_array_equal(copy.predict_proba(X), live.predict_proba(X))
    assert (list(live.classes_), live.n_iter_) == ([0, 1, 2], 21)
    assert live.score(X, y) > 0.9


def test_partial_fit_and_warm_start_go_on_from_an_early_stopped_fit(blobs):
    X, y = blobs
    model = shoal.MLPClassifier(n_iter_no_change=1, max_iter=500).fit(X, y)
    assert model.stop_reason_ == "early_stopping"
    curve = model.loss_curve_
    assert model.partial_fit(X, y).loss_curve_[:-1] == curve
    assert model.set_params(warm_start=True, max_iter=1).fit(X, y).n_iter_ == len(curve) + 2
    assert model.score(X, y) > 0.95


def test_an_eval_set_decides_which_epoch_is_kept(blobs):
    X, y = blobs
    model = shoal.MLPRegressor().fit(X, y, eval_set=(X, 1 - y))
    assert np.argmin(model.validation_curve_) == 0
    assert model.score(X, y) < shoal.MLPRegressor().fit(X, y, eval_set=(X, y)).score(X, y) - 0.2


def test_groups_stop_validation_from_rewarding_memory(random):
    subjects = np.repeat(np.arange(60), 10)
    X = random.normal(size=(60, 8))[subjects] + random.normal(0, 0.01, (600, 8))
    y = random.normal(size=60)[subjects]
    assert min(shoal.MLPRegressor().fit(X, y).validation_curve_) < 0.05
    assert min(shoal.MLPRegressor().fit(X, y, groups=subjects).validation_curve_) > 0.15


def test_divergence_is_an_error(blobs):
    model = shoal.MLPRegressor(solver="sgd", learning_rate_init=1e4)
    with pytest.raises(shoal.DivergenceError, match=r"epoch \d+.*learning_rate_init"):
        model.fit(*blobs)
