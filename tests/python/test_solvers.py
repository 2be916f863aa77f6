import numpy as np
import pytest
from sklearn import linear_model

import shoal

PLAIN = {"preprocessing": "none", "early_stopping": False, "alpha": 0, "tol": 0}


@pytest.mark.parametrize("solver", ["rprop", "quickprop", "lbfgs", "lm"])
def test_a_weighted_linear_network_is_ridge_regression(blobs, solver):
    X, _ = blobs
    y, weights = X @ [1, -2, 0, 3] + np.sin(9 * X[:, 0]) + 5, np.arange(len(X)) % 4
    ours = shoal.MLPRegressor((), solver=solver, **PLAIN | {"alpha": 30}).fit(X, y, weights)
    ridge = linear_model.Ridge(alpha=30).fit(X, y, weights)
    np.testing.assert_allclose(ours.predict(X), ridge.predict(X), atol=5e-3)


def test_lm_fits_the_two_peaks(two_peaks):
    X, y = two_peaks
    models = [
        shoal.MLPRegressor((10,), solver="lm", random_state=seed, **PLAIN) for seed in range(5)
    ]
    assert np.median([np.mean((m.fit(X, y).predict(X) - y) ** 2) for m in models]) < 1e-6


@pytest.mark.parametrize("solver", ["gd", "quickprop", "rprop", "lbfgs"])
def test_numeric_gradients_take_the_steps_of_backprop(shop, solver):
    y = shop.pop("buys")
    curves = [
        shoal.MLPClassifier((3,), solver=solver, gradient=gradient, max_iter=5)
        .fit(shop, y)
        .loss_curve_
        for gradient in ("backprop", "numeric")
    ]
    np.testing.assert_allclose(*curves, rtol=1e-4)


def test_auto_fits_a_small_curve_by_lm_and_follows_mini_batch_options(two_peaks, capsys):
    X, y = two_peaks
    assert np.mean((shoal.MLPRegressor(verbose=True).fit(X, y).predict(X) - y) ** 2) < 1e-4
    assert "by lm" in capsys.readouterr().err
    for options, rows in (
        ({"batch_size": 16}, X),
        ({}, np.tile(X, 6)),
        ({}, X.astype(int).astype(str)),
    ):
        shoal.MLPRegressor(verbose=True, **options).fit(rows, y)
        assert "by adam" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hidden_layer_sizes": (300, 300)}, "normal matrix .* use lbfgs"),
        ({"loss": "huber"}, "needs the loss squared_error"),
    ],
)
def test_lm_refuses_what_it_cannot_do(two_peaks, options, message):
    with pytest.raises(shoal.OptionError, match=message):
        shoal.MLPRegressor(solver="lm", **options).fit(*two_peaks)
