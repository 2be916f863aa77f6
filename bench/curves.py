"""Process networks: accuracy at defaults, speed beside scikit-fda, and the paper's experiment."""

from __future__ import annotations

import os
import subprocess
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.metrics import root_mean_squared_error
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

import shoal
from report import best_time, print_head, print_row, run_parts, timed
from workloads import PLAIN_RUN

SEEDS = range(5)
FUNCTIONS = 15
NETWORK: dict[str, Any] = {
    "hidden_layer_sizes": (32,),
    "activation": "relu",
    "solver": "adam",
    "batch_size": 200,
    "learning_rate_init": 0.01,
    "max_iter": 20,
}


def accuracy() -> None:
    """Every pair of .ts files in the folder."""
    print_head("Set", "Cases", "Accuracy", "RMSE", "Seconds", "Usual choice")
    for path in sorted((Path(os.environ["SHOAL_DATA"]) / "curves").glob("*_TEST.ts")):
        X, y = shoal.read_curves(str(path).replace("_TEST", "_TRAIN"))
        test_X, test_y = shoal.read_curves(path)
        assert y is not None
        numbers = y.dtype.kind == "f"
        scores, times, choices = [], [], Counter[str]()
        for seed in SEEDS:
            model = (shoal.ProcessRegressor if numbers else shoal.ProcessClassifier)(
                random_state=seed
            )
            times.append(timed(partial(model.fit, X, y))[0])
            predicted = model.predict(test_X)
            scores.append(
                root_mean_squared_error(test_y, predicted)
                if numbers
                else fmean(predicted == test_y)
            )
            choices[f"{model.basis_} {model.n_basis_}"] += 1
        score = ["", fmean(scores)] if numbers else [f"{fmean(scores):.1%}", ""]
        name = path.stem.removesuffix("_TEST")
        print_row(name, str(len(y)), *score, fmean(times), choices.most_common(1)[0][0])


def make_curves(cases: int, uneven: bool) -> tuple[Any, Any, Any]:
    """Three noisy waves, on 100 shared steps or on 50 to 150 random ones."""
    random = np.random.default_rng(0)
    factors = random.normal(size=(cases, 3))
    labels = factors[:, 0] * factors[:, 1] > 0

    def sample(own: Any, times: Any) -> Any:
        waves = own @ np.sin(2 * np.pi * np.outer([1, 2, 3], times))
        return waves + 0.1 * random.normal(size=waves.shape)

    if not uneven:
        grid = np.linspace(0, 1, 100)
        return sample(factors, grid), labels, grid
    times = [np.sort(random.random(random.integers(50, 151))) for _ in factors]
    return list(map(sample, factors, times)), labels, times


def expand(X: Any, times: Any) -> Any:
    import skfda

    if isinstance(X, list):
        starts = np.cumsum([0, *map(len, X[:-1])])
        curves = skfda.FDataIrregular(
            starts, np.concatenate(times), np.concatenate(X), domain_range=(0, 1)
        )
    else:
        curves = skfda.FDataGrid(X, times)
    return curves.to_basis(skfda.representation.basis.FourierBasis((0, 1), FUNCTIONS)).coefficients


def fit_peer(X: Any, y: Any, times: Any) -> float:
    if isinstance(X, list):
        # In one call, scikit-fda's time for uneven curves grows much faster than their number.
        parts = [expand(X[i : i + 250], times[i : i + 250]) for i in range(0, len(X), 250)]
    else:
        parts = [expand(X, times)]
    coefficients = np.concatenate(parts, dtype=np.float32)
    network = MLPClassifier(alpha=0, tol=0, n_iter_no_change=1000, random_state=0, **NETWORK)
    return float(network.fit(coefficients, y).loss_)


def speed() -> None:
    print_head("Grid", "Curves", "Shoal, s", "Peers, s", "Ratio", "Shoal's loss", "Theirs")
    for uneven in (False, True):
        thread_counts = {1, len(os.sched_getaffinity(0))}
        for cases in (1000, 100_000):
            X, y, times = make_curves(cases, uneven)
            model = shoal.ProcessClassifier(
                basis="fourier", n_basis=FUNCTIONS, **NETWORK, **PLAIN_RUN
            )
            ours, _ = best_time(partial(model.fit, X, y, times=times))
            runs = []
            for threads in thread_counts:
                with threadpool_limits(threads):
                    runs.append((*best_time(partial(fit_peer, X, y, times), budget=4), threads))
            theirs, loss, threads = min(runs)
            if uneven:  # The large run takes minutes, so the small one picks its threads.
                thread_counts = {threads}
            grid = "uneven" if uneven else "shared"
            print_row(grid, f"{cases:,}", ours, theirs, theirs / ours, model.loss_, loss)


def paper() -> None:
    """Every seventh case is held out, which meets each of the ten frequencies."""
    literal: dict[str, Any] = PLAIN_RUN | {
        "hidden_layer_sizes": (10,),
        "activation": "logistic",
        "solver": "gd",
        "basis": "fourier",
        "n_basis": 81,
        "max_iter": 2000,
        "preprocessing": "standard",
        "learning_rate_init": 0.3,
        "process_rate": 10,
        "threshold_rate": 0.5,
    }
    print_head("Cases", "Model", "Seconds", "Training RMSE", "Held-out RMSE")
    for cases in (100, 1000, 4000):
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}/sines.ts"
            subprocess.run(
                ["shoal", "generate", "sines", "--rows", str(cases), "-o", path], check=True
            )
            X, y = map(np.asarray, shoal.read_curves(path))
        held = np.arange(cases) % 7 == 3
        for name, options in (("the paper's 3-10-1", literal), ("defaults", {})):
            model = shoal.ProcessRegressor(**options)
            seconds, _ = timed(partial(model.fit, X[~held], y[~held]))
            errors = [root_mean_squared_error(y[at], model.predict(X[at])) for at in (~held, held)]
            print_row(f"{cases:,}", name, seconds, *errors)


if __name__ == "__main__":
    run_parts(__doc__, accuracy=accuracy, speed=speed, paper=paper)
