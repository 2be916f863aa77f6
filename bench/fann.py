"""FANN's own training, through its C interface."""

from __future__ import annotations

import ctypes
import time
from collections.abc import Sequence
from ctypes import c_char_p, c_float, c_uint, c_void_p
from pathlib import Path
from typing import Any

ALGORITHMS = {"rprop": 2, "quickprop": 3}
SIGMOID, SIGMOID_SYMMETRIC = 3, 5  # at FANN's steepness, Shoal's logistic and bipolar


def _call(name: str, result: Any, *arguments: Any) -> Any:
    function = getattr(ctypes.CDLL("libfloatfann.so.2"), name)
    function.restype = result
    return function(*arguments)


def train(
    path: Path, sizes: Sequence[int], solver: str, epochs: int, seed: int
) -> tuple[float, float]:
    """The lowest mean squared error within `epochs`, and the seconds that it took to get there."""
    data = c_void_p(_call("fann_read_train_from_file", c_void_p, c_char_p(bytes(path))))
    layers = (c_uint * len(sizes))(*sizes)
    network = c_void_p(_call("fann_create_standard_array", c_void_p, len(sizes), layers))
    _call("srand", None, seed + 1)
    # From its default weights, FANN stays at chance on parity and the spirals.
    _call("fann_init_weights", None, network, data)
    _call("fann_set_training_algorithm", None, network, ALGORITHMS[solver])
    _call("fann_set_activation_function_hidden", None, network, SIGMOID_SYMMETRIC)
    _call("fann_set_activation_function_output", None, network, SIGMOID)
    epoch = ctypes.CDLL("libfloatfann.so.2").fann_train_epoch
    epoch.restype = c_float
    start = time.perf_counter()
    curve = [(epoch(network, data), time.perf_counter() - start) for _ in range(epochs)]
    _call("fann_destroy", None, network)
    _call("fann_destroy_train", None, data)
    return min(curve)
