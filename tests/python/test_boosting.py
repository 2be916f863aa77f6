import numpy as np
import pandas as pd
import pytest
from sklearn import base, ensemble, linear_model

import shoal

LINEAR = {
    "hidden_layer_sizes": (),
    "solver": "lm",
    "alpha": 0,
    "early_stopping": False,
    "preprocessing": "standard",
}


class LeastSquares(base.ClassifierMixin, base.BaseEstimator):
    """What a linear network learns under squared error."""

    def fit(self, X, y, sample_weight):
        self.classes_ = np.unique(y)
        self.model_ = linear_model.LinearRegression().fit(
            X, y[:, None] == self.classes_, sample_weight
        )
        return self

    def predict(self, X):
        return self.classes_[self.model_.predict(X).argmax(axis=1)]


def test_samme_matches_scikit_learns(blobs):
    X, _ = blobs
    y = np.digitize(X[:, 0] + np.sin(2 * X[:, 1]), [-0.7, 0.7])
    ours = shoal.BoostedClassifier(n_estimators=4, boost_rate=0.5, **LINEAR).fit(X, y)
    peer = ensemble.AdaBoostClassifier(LeastSquares(), n_estimators=4, learning_rate=0.5).fit(X, y)
    np.testing.assert_allclose(ours.estimator_errors_, peer.estimator_errors_, rtol=1e-5)
    np.testing.assert_allclose(ours.estimator_weights_, peer.estimator_weights_, rtol=1e-5)
    np.testing.assert_array_equal(list(ours.staged_predict(X)), list(peer.staged_predict(X)))


def test_r2_follows_druckers_rule(blobs):
    X, _ = blobs
    y = X[:, 0] + X[:, 1] ** 2
    weights, votes, guesses = np.ones(len(y)), [], []
    for _ in range(4):
        guesses.append(linear_model.LinearRegression().fit(X, y, weights).predict(X))
        losses = abs(guesses[-1] - y) / abs(guesses[-1] - y).max()
        error = np.average(losses, weights=weights)
        votes.append(np.log((1 - error) / error) / 4)
        weights *= (error / (1 - error)) ** ((1 - losses) / 4)
    ours = shoal.BoostedRegressor(n_estimators=4, boost_rate=0.25, **LINEAR).fit(X, y)
    np.testing.assert_allclose(ours.estimator_weights_, votes, rtol=1e-3)
    medians = [
        np.quantile(row, 0.5, weights=votes, method="inverted_cdf") for row in np.transpose(guesses)
    ]
    np.testing.assert_allclose(ours.predict(X), medians, atol=5e-3)


def test_the_best_prefix_on_the_validation_rows_is_kept(shop):
    y = shop.pop("buys").mask(np.arange(len(shop)) % 6 == 0, "yes")
    model = shoal.BoostedClassifier((8,), n_estimators=15, boost_rate=1)
    model.fit(shop[:300], y[:300], eval_set=(shop[300:], y[300:]))
    errors = [np.mean(stage != y[300:]) for stage in model.staged_predict(shop[300:])]
    assert len(errors) == model.n_estimators_ < len(model.validation_errors_)
    np.testing.assert_allclose(errors, model.validation_errors_[: len(errors)])
    assert errors[-1] == pytest.approx(model.validation_errors_.min())
    *_, last = model.staged_predict_proba(shop)
    np.testing.assert_array_equal(last, model.predict_proba(shop))


def test_the_program_and_python_boost_alike(cli, shop):
    shop.to_csv("shop.csv", index=False)
    cli(
        "train",
        "shop.csv",
        "-t",
        "price",
        "-o",
        "m.shoal",
        "--n-estimators",
        3,
        "--solver",
        "rprop",
    )
    y = shop.pop("price")
    loaded, model = shoal.load("m.shoal"), shoal.BoostedRegressor(n_estimators=3, solver="rprop")
    assert type(loaded) is shoal.BoostedRegressor
    assert loaded.get_params() == model.get_params()
    np.testing.assert_array_equal(loaded.predict(shop), model.fit(shop, y).predict(shop))


def test_a_grown_table_has_its_rows_with_a_little_noise(cli, shop):
    shop.drop(columns="day").to_csv("shop.csv", index=False)
    cli("grow", "shop.csv", "-t", "buys", "--rows", 5000, "--noise", 0.02, "-o", "large.csv")
    small, large = pd.read_csv("shop.csv"), pd.read_csv("large.csv")
    pd.testing.assert_frame_equal(large[:500], small)
    copies = pd.concat([small] * 10, ignore_index=True)
    pd.testing.assert_frame_equal(
        large[["town", "member", "buys"]], copies[["town", "member", "buys"]]
    )
    assert large.visits.isna().equals(copies.visits.isna())
    assert (large.price - copies.price)[500:].std() == pytest.approx(0.02 * small.price.std(), 0.05)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"loss": "quantile"}, "move the quantile"), ({"warm_start": True}, "cannot train on")],
)
def test_misfits_are_refused(blobs, options, message):
    with pytest.raises(shoal.OptionError, match=message):
        shoal.BoostedRegressor(**options).fit(*blobs)
