"""How soon the full-batch solvers reach a peer's training error, as medians over seeds."""

from __future__ import annotations

import math
import os
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import numpy as np
from sklearn import neural_network, preprocessing
from threadpoolctl import threadpool_limits

import fann
import shoal
from report import best_time, print_head, print_row, run_parts, timed
from tables import reference_table
from workloads import PLAIN_RUN, two_peaks

SEEDS = range(5)
PEER_EPOCHS = 300
FANN_HIDDEN = {
    "building": (16,),
    "mushroom": (32,),
    "parity8": (16,),
    "robot": (16,),
    "thyroid": (16, 8),
    "two-spiral": (20, 10),
}
LBFGS_NETWORKS = {
    "magic04": ((32,), "tanh"),
    "pendigits": ((100,), "relu"),
    "winequality-white": ((64, 64), "relu"),
    "ENB2012_data": ((20,), "logistic"),
}


def seconds_to_target(model: Any, X: Any, y: Any) -> float:
    """The whole of `fit`. A run that ends short of its target takes for ever."""
    seconds, _ = best_time(lambda: model.fit(X, y), budget=0.05)
    return seconds if model.stop_reason_ == "target_loss" else math.inf


def print_race(names: tuple[str, str], runs: list[tuple[float, float, float]]) -> float:
    """Each run is the peer's error, the peer's seconds and Shoal's."""
    error, theirs, ours = (median(column) for column in zip(*runs, strict=True))
    reached = sum(math.isfinite(run[2]) for run in runs)
    print_row(*names, error, 1e3 * theirs, 1e3 * ours, f"{reached} of {len(runs)}", theirs / ours)
    return float(theirs / ours)


def race_fann(name: str, solver: str) -> float:
    path = Path(os.environ["SHOAL_DATA"]) / "fann" / f"{name}.train"
    numbers = np.array(path.read_text(encoding="utf-8").split(), dtype=np.float32)
    rows, inputs, outputs = map(int, numbers[:3])
    X, y = (np.ascontiguousarray(a) for a in np.hsplit(numbers[3:].reshape(rows, -1), [inputs]))
    sizes = (inputs, *FANN_HIDDEN[name], outputs)
    runs = []
    for seed in SEEDS:
        error, seconds = fann.train(path, sizes, solver, PEER_EPOCHS, seed)
        model = shoal.MLPRegressor(
            FANN_HIDDEN[name],
            "bipolar",
            output_activation="logistic",
            solver=solver,
            max_iter=30 * PEER_EPOCHS,
            target_loss=error * outputs / 2,
            random_state=seed,
            **PLAIN_RUN,
        )
        runs.append((error, seconds, seconds_to_target(model, X, y)))
    return print_race((f"{name} {'-'.join(map(str, sizes))}", solver), runs)


def against_fann() -> None:
    print_head("Set", "Solver", "FANN's MSE", "FANN, ms", "Shoal, ms", "Reached", "Ratio")
    for solver in fann.ALGORITHMS:
        ratios = [race_fann(name, solver) for name in FANN_HIDDEN]
        print_row("**geometric mean**", solver, *[""] * 4, min(ratios) and geometric_mean(ratios))


def race_lbfgs(name: str) -> float:
    table = reference_table(name)
    X, y = table.load()
    X, y = preprocessing.scale(X), y if table.classes else preprocessing.scale(y)
    kind = "MLPClassifier" if table.classes else "MLPRegressor"
    hidden, activation = LBFGS_NETWORKS[name]
    network = {"hidden_layer_sizes": hidden, "activation": activation}
    runs = []
    for seed in SEEDS:
        shared = network | {"solver": "lbfgs", "alpha": 1e-4, "random_state": seed}
        peer = getattr(neural_network, kind)(**shared)
        times = []
        for threads in {1, len(os.sched_getaffinity(0))}:
            with threadpool_limits(threads):
                times.append(timed(partial(peer.fit, X, y))[0])
        options = PLAIN_RUN | shared | {"max_iter": 5000, "target_loss": peer.loss_}
        model = getattr(shoal, kind)(**options)
        runs.append((peer.loss_, min(times), seconds_to_target(model, X, y)))
    return print_race((name, f"{'-'.join(map(str, hidden))} {activation}"), runs)


def against_sklearn() -> None:
    print_head("Table", "Hidden", "Its loss", "scikit-learn, ms", "Shoal, ms", "Reached", "Ratio")
    ratios = [race_lbfgs(name) for name in LBFGS_NETWORKS]
    print_row("**geometric mean**", *[""] * 5, min(ratios) and geometric_mean(ratios))


def fit_two_peaks() -> None:
    x, y = two_peaks()
    print_head("Activation", "Seeds at MSE 1e-6", "Median ms", "Slowest ms")
    for activation in ("tanh", "bipolar"):
        options: dict[str, Any] = PLAIN_RUN | {"solver": "lm", "target_loss": 1e-6 / 2}
        times = [
            seconds_to_target(
                shoal.MLPRegressor((10,), activation, random_state=seed, **options), x, y
            )
            for seed in range(20)
        ]
        reached = [1e3 * seconds for seconds in times if math.isfinite(seconds)]
        print_row(activation, f"{len(reached)} of {len(times)}", median(reached), max(reached))


if __name__ == "__main__":
    run_parts(__doc__, fann=against_fann, lbfgs=against_sklearn, lm=fit_two_peaks)
