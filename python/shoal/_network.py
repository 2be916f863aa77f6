"""The engine alone, for people who write their own training loop."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import DataError, OptionError
from ._options import Seed
from ._parameters import draw_seed

Floats = NDArray[np.float32]


class Network:
    """A dense network with linear outputs. Nothing is scaled, validated or averaged.

    Parameters
    ----------
    layer_sizes : sequence of int
        The inputs, the units of each hidden layer, and the outputs.
    activation : str
        The function of the hidden units, as in `MLPClassifier`.
    loss : {"squared_error", "log_loss"}
        Half the squared error summed over the outputs, or softmax cross-entropy on class indices.
    random_state : int, RandomState, Generator or None
        The seed of the initial weights.
    n_jobs : int or None
        The most threads. It never changes a result.
    """

    def __init__(
        self,
        layer_sizes: Sequence[int],
        activation: str = "relu",
        loss: Literal["squared_error", "log_loss"] = "squared_error",
        random_state: Seed = 0,
        n_jobs: int | None = None,
    ) -> None:
        if loss not in ("squared_error", "log_loss"):
            raise OptionError(f"loss is {loss!r}, but must be squared_error or log_loss")
        self._sizes = tuple(operator.index(size) for size in layer_sizes)
        seed = draw_seed(random_state)
        if min(self._sizes, default=1) < 0 or seed < 0:
            raise OptionError("layer sizes and the seed cannot be negative")
        self._settings = (activation, loss, seed, n_jobs)
        self._network = _core.Network(list(self._sizes), activation, n_jobs)
        self._weights = self._network.initial_weights(seed)

    @property
    def layer_sizes(self) -> tuple[int, ...]:
        return self._sizes

    @property
    def weights(self) -> Floats:
        """For each layer, the inputs x outputs matrix row by row, then the biases.

        Change it in place, or assign an array, which is copied.
        """
        return self._weights

    @weights.setter
    def weights(self, values: ArrayLike) -> None:
        if values is not self._weights:
            self._weights = _floats("weights", values, self._weights.shape).copy()

    def forward(self, X: ArrayLike) -> Floats:
        """The raw outputs, one row for each of `X`."""
        return self._network.forward(self._weights, self._inputs(X)).reshape(-1, self._sizes[-1])

    def loss_and_gradient(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> tuple[float, Floats]:
        """The weighted mean loss of the rows, and its gradient by `weights`."""
        inputs = self._inputs(X)
        rows = len(inputs)
        row_weights = np.empty(0, np.float32)
        if sample_weight is not None:
            row_weights = _floats("sample_weight", sample_weight, (rows,))
        if self._settings[1] == "squared_error":
            targets = self._per_output("y", y, rows)
            return self._network.squared_error(self._weights, inputs, targets, row_weights)
        labels = np.ascontiguousarray(y, dtype=np.int32)
        if labels.shape != (rows,) or (labels is not y and np.any(labels != np.asarray(y))):
            raise DataError(f"y must hold a class index for each of the {rows} rows")
        return self._network.log_loss(self._weights, inputs, labels, row_weights)

    def backward(self, X: ArrayLike, output_gradient: ArrayLike) -> Floats:
        """The gradient by `weights` of `(forward(X) * output_gradient).sum()`."""
        inputs = self._inputs(X)
        gradient = self._per_output("output_gradient", output_gradient, len(inputs))
        return self._network.backward(self._weights, inputs, gradient)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._sizes, *self._settings), {"_weights": self._weights.copy()}

    def __repr__(self) -> str:
        return (
            f"Network({self._sizes}, activation={self._settings[0]!r}, loss={self._settings[1]!r})"
        )

    def _inputs(self, X: ArrayLike) -> Floats:
        inputs = np.ascontiguousarray(X, dtype=np.float32)
        if inputs.ndim != 2 or inputs.shape[1] != self._sizes[0]:
            raise DataError(f"X has shape {inputs.shape}, but must be (rows, {self._sizes[0]})")
        return inputs

    def _per_output(self, name: str, values: ArrayLike, rows: int) -> Floats:
        flat = self._sizes[-1] == 1 and np.ndim(values) == 1
        return _floats(name, values, (rows,) if flat else (rows, self._sizes[-1]))


def _floats(name: str, values: ArrayLike, shape: tuple[int, ...]) -> Floats:
    array = np.ascontiguousarray(values, dtype=np.float32)
    if array.shape != shape:
        raise DataError(f"{name} has shape {array.shape}, but must be {shape}")
    return array
