"""The estimators as citizens of scikit-learn."""

import pickle

import numpy as np
import pytest
from sklearn import neural_network
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import shoal

MINI_BATCHES = "Copies of a row fall into several mini-batches, and a weighted row into one."


FOLDS = "Copies of a case count as several in cross-validation, and a weighted case as one."
ANY_LENGTH = "A curve may have any number of steps."


def expected_failures(estimator):
    if isinstance(estimator, (shoal.ProcessClassifier, shoal.ProcessRegressor)):
        return {
            "check_sample_weight_equivalence_on_dense_data": FOLDS,
            "check_classifiers_train": ANY_LENGTH,
            "check_n_features_in": ANY_LENGTH,
            "check_n_features_in_after_fitting": ANY_LENGTH,
        }
    return {
        "check_sample_weight_equivalence_on_dense_data": MINI_BATCHES,
        "check_sample_weight_equivalence_on_sparse_data": MINI_BATCHES,
    }


@parametrize_with_checks(
    [
        shoal.MLPClassifier(),
        shoal.MLPRegressor(),
        shoal.BoostedClassifier(n_estimators=3),
        shoal.BoostedRegressor(n_estimators=3),
        shoal.ProcessClassifier(),
        shoal.ProcessRegressor(),
    ],
    expected_failed_checks=expected_failures,
)
def test_estimator_checks(estimator, check):
    check(estimator)


def test_a_parallel_grid_search_over_a_pipeline_finds_the_better_network(blobs):
    X, _ = blobs
    crossed = X[:, 0] * X[:, 1] > 0
    grid = {"mlpclassifier__hidden_layer_sizes": [(), (32,)]}
    pipeline = make_pipeline(StandardScaler(), shoal.MLPClassifier())
    search = GridSearchCV(pipeline, grid, n_jobs=2, cv=3).fit(X, crossed)
    assert search.best_params_ == {"mlpclassifier__hidden_layer_sizes": (32,)}
    assert search.best_score_ > 0.85


def test_a_clone_and_a_pickle_predict_like_the_original(blobs):
    X, y = blobs
    model = shoal.MLPClassifier(hidden_layer_sizes=(9, 5), class_weight={1: 2}).fit(X, y)
    for copy in (clone(model).fit(X, y), pickle.loads(pickle.dumps(model))):
        np.testing.assert_array_equal(copy.predict_proba(X), model.predict_proba(X))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("solver", ["adam", "sgd"])
def test_a_plain_run_follows_scikit_learns_loss_curve(blobs, solver):
    from safetensors.numpy import load_file

    X, _ = blobs
    y = np.sin(X[:, 0]) + X[:, 1]
    shared = {"hidden_layer_sizes": (7,), "activation": "tanh", "solver": solver, "alpha": 0}
    shared |= {"batch_size": 50, "shuffle": False, "learning_rate_init": 0.01, "tol": 0}
    plain = {"preprocessing": "none", "n_members": 1, "early_stopping": False, "dropout": 0}
    ours = shoal.MLPRegressor(**shared, **plain, learning_rate="constant", max_iter=5).fit(X, y)

    # A run with next to no rate gives away the initial weights.
    clone(ours).set_params(learning_rate_init=1e-30).fit(X, y).save("start.shoal")
    start = load_file("start.shoal")
    peer = neural_network.MLPRegressor(**shared, max_iter=5, warm_start=True).fit(X, y)
    peer.coefs_ = [start[f"members.0.layers.{i}.weight"].astype(float) for i in range(2)]
    peer.intercepts_ = [start[f"members.0.layers.{i}.bias"].astype(float) for i in range(2)]
    np.testing.assert_allclose(ours.loss_curve_, peer.fit(X, y).loss_curve_[5:], rtol=1e-4)
    assert ours.n_iter_ == 5
