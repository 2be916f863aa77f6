"""`Network` against a few lines of NumPy in double precision."""

import pickle
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

import shoal


def forward(sizes, weights, X):
    for layer, (inputs, outputs) in enumerate(pairwise(sizes)):
        matrix, bias, weights = np.split(weights, [inputs * outputs, (inputs + 1) * outputs])
        X = (np.tanh(X) if layer else X) @ matrix.reshape(inputs, outputs) + bias
    return X


@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(
    sizes=st.lists(st.integers(1, 40), min_size=2, max_size=4),
    rows=st.integers(1, 300),
    loss=st.sampled_from(["squared_error", "log_loss"]),
)
def test_outputs_losses_and_gradients_match(sizes, rows, loss):
    random = np.random.default_rng(rows)
    network = shoal.Network(sizes, activation="tanh", loss=loss)
    network.weights = random.normal(0, 0.3, network.weights.shape)
    X, row_weights = random.normal(size=(rows, sizes[0])), random.uniform(0.1, 2, rows)
    Y, labels = random.normal(size=(rows, sizes[-1])), random.integers(0, sizes[-1], rows)
    start, direction = network.weights.astype(float), random.normal(size=network.weights.shape)

    def mean_loss(weights):
        outputs = forward(sizes, weights, X)
        if loss == "log_loss":
            losses = -special.log_softmax(outputs, axis=1)[np.arange(rows), labels]
        else:
            losses = ((outputs - Y) ** 2).sum(axis=1) / 2
        return np.average(losses, weights=row_weights)

    def slope(function):
        change = function(start + 1e-6 * direction) - function(start - 1e-6 * direction)
        return pytest.approx(change / 2e-6, rel=1e-3, abs=1e-3)

    np.testing.assert_allclose(network.forward(X), forward(sizes, start, X), atol=1e-4)
    value, gradient = network.loss_and_gradient(X, labels if loss == "log_loss" else Y, row_weights)
    assert value == pytest.approx(mean_loss(start), rel=1e-4, abs=1e-6)
    assert gradient @ direction == slope(mean_loss)
    assert network.backward(X, Y) @ direction == slope(lambda w: (forward(sizes, w, X) * Y).sum())


def test_a_loop_that_changes_the_weights_in_place_learns_and_pickles(blobs):
    X, y = blobs
    network = shoal.Network([4, 8, 2], loss="log_loss")
    for _ in range(200):
        network.weights -= network.loss_and_gradient(X, y)[1]
    assert np.mean(pickle.loads(pickle.dumps(network)).forward(X).argmax(axis=1) == y) > 0.97


def test_wrong_shapes_and_labels_are_refused(blobs):
    X, y = blobs
    network = shoal.Network([4, 2], loss="log_loss")
    with pytest.raises(shoal.DataError, match="shape"):
        network.forward(X[:, :3])
    with pytest.raises(shoal.DataError, match="shape"):
        network.weights = np.zeros(3)
    with pytest.raises(shoal.DataError, match="class"):
        network.loss_and_gradient(X, y + 1)
