"""A jitted `lax.scan` over the epoch, compiled before it is timed.

The usual form holds a row for each sample. XLA is often faster with a column for each, and on a
full batch that is cut into chunks that stay in cache, so those forms are tried too.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from contenders import Forms
from workloads import CHUNK_ROWS, Workload


def initial_weights(workload: Workload, by_column: bool) -> Any:
    random = np.random.default_rng(0)
    weights = []
    for inputs, outputs in pairwise(workload.sizes):
        matrix = random.uniform(-1, 1, (inputs, outputs)) * np.sqrt(6 / (inputs + outputs))
        weights.append((jnp.asarray(matrix.T if by_column else matrix), jnp.zeros(outputs)))
    return weights


def loss_and_gradient(workload: Workload, by_column: bool) -> Any:
    activation = jax.nn.relu if workload.batch else jax.nn.sigmoid
    axis = 0 if by_column else 1

    def loss(weights: Any, units: Any, labels: Any) -> Any:
        for layer, (matrix, bias) in enumerate(weights):
            units = activation(units) if layer else units
            units = matrix @ units + bias[:, None] if by_column else units @ matrix + bias
        chosen = jax.nn.one_hot(labels, workload.sizes[-1], axis=axis)
        return -(chosen * jax.nn.log_softmax(units, axis=axis)).sum() / len(labels)

    return jax.value_and_grad(loss)


def mini_batches(workload: Workload, by_column: bool) -> Callable[[], float]:
    X, y = map(jnp.asarray, workload.data())
    differentiate, adam = loss_and_gradient(workload, by_column), optax.adam(workload.rate)

    @jax.jit
    def epoch(state: Any, X: Any, y: Any, batches: Any) -> Any:
        def step(state: Any, rows: Any) -> Any:
            weights, moments = state
            loss, gradient = differentiate(weights, X[rows].T if by_column else X[rows], y[rows])
            change, moments = adam.update(gradient, moments)
            return (optax.apply_updates(weights, change), moments), loss

        return jax.lax.scan(step, state, batches)

    def train() -> float:
        weights, random = initial_weights(workload, by_column), np.random.default_rng(0)
        state = weights, adam.init(weights)
        for _ in range(workload.epochs):
            # NumPy shuffles faster than JAX, which sorts.
            order = random.permutation(workload.rows).astype(np.int32)
            state, losses = epoch(state, X, y, order.reshape(-1, workload.batch or 1))
        return float(np.mean(np.asarray(losses)))

    return train


def full_batch(workload: Workload, by_column: bool, chunk_rows: int) -> Callable[[], float]:
    features, labels = workload.data()
    chunks = features.reshape(-1, chunk_rows, workload.sizes[0])
    X = jnp.asarray(chunks.swapaxes(1, 2) if by_column else chunks)
    y = jnp.asarray(labels.reshape(-1, chunk_rows))
    differentiate = loss_and_gradient(workload, by_column)

    @jax.jit
    def epoch(weights: Any, X: Any, y: Any) -> Any:
        parts = jax.lax.map(lambda chunk: differentiate(weights, *chunk), (X, y))
        loss, gradient = jax.tree.map(lambda part: part.mean(axis=0), parts)
        return jax.tree.map(lambda w, g: w - workload.rate * g, weights, gradient), loss

    def train() -> float:
        weights = initial_weights(workload, by_column)
        for _ in range(workload.epochs):
            weights, loss = epoch(weights, X, y)
        return float(loss)

    return train


def forms(workload: Workload, _threads: int) -> Forms:
    for name, by_column in (("usual", False), ("columns", True)):
        if workload.batch:
            train = mini_batches(workload, by_column)
        else:
            name = "columns in chunks" if by_column else name
            train = full_batch(workload, by_column, CHUNK_ROWS if by_column else workload.rows)
        train()
        yield name, workload.epochs, train
