"""Boosted networks: accuracy against rounds, weighting against resampling, time against rows.

Rows 5, 10, 15 and so on are the test set. MAGIC is grown from its training rows alone.
"""

from __future__ import annotations

import subprocess
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import polars as pl

import shoal
from report import print_head, print_row, run_parts, timed
from tables import reference_table
from workloads import PLAIN_RUN

SEEDS = range(5)
ROUNDS = (1, 2, 5, 10, 20)
NETWORKS: dict[str, dict[str, Any]] = {"pendigits": {"hidden_layer_sizes": (10,)}, "magic04": {}}
PAPERS_NETWORK: dict[str, Any] = {"hidden_layer_sizes": (10,), "activation": "logistic"}


@dataclass(frozen=True)
class Split:
    X: Any
    y: Any
    test_X: Any
    test_y: Any

    @staticmethod
    def of(name: str) -> Split:
        X, y = reference_table(name).load()
        X, y = X.to_numpy(), np.unique(y, return_inverse=True)[1]
        test = np.arange(len(y)) % 5 == 4
        return Split(X[~test], y[~test], X[test], y[test])

    def percent_wrong(self, predicted: Any) -> float:
        return 100 * float(np.mean(predicted != self.test_y))

    def grown(self, rows: int) -> tuple[Any, Any]:
        with tempfile.TemporaryDirectory() as folder:
            small, large = Path(folder) / "small.csv", Path(folder) / "large.csv"
            pl.from_numpy(self.X).with_columns(y=self.y).write_csv(small)
            grow = [
                "shoal",
                "grow",
                str(small),
                "--target",
                "y",
                "--rows",
                str(rows),
                "-o",
                str(large),
            ]
            subprocess.run(grow, check=True)
            frame = pl.read_csv(large)
        return frame.drop("y").cast(pl.Float32).to_numpy(order="c"), frame["y"].to_numpy()


def print_errors(split: Split, name: str, model: Any) -> None:
    """Means over the seeds. A model that kept fewer rounds than a column counts whole."""
    runs = []
    for seed in SEEDS:
        seconds, _ = timed(partial(model.set_params(random_state=seed).fit, split.X, split.y))
        boosted = hasattr(model, "staged_predict")
        stages = model.staged_predict(split.test_X) if boosted else [model.predict(split.test_X)]
        errors = [split.percent_wrong(stage) for stage in stages]
        runs.append([*(errors[:rounds][-1] for rounds in ROUNDS), errors[-1], seconds])
    print_row(name, *(fmean(column) for column in zip(*runs, strict=True)))


def accuracy() -> None:
    print_head("Test error, %", *(f"{rounds} rounds" for rounds in ROUNDS), "All", "Seconds")
    for table, network in NETWORKS.items():
        split = Split.of(table)
        models = {
            "one network, rprop to the end": shoal.MLPClassifier(
                solver="rprop", early_stopping=False, **network
            ),
            "one network, adam": shoal.MLPClassifier(n_members=1, n_bins=0, **network),
            "boosted, rprop": shoal.BoostedClassifier(solver="rprop", **network),
            "boosted": shoal.BoostedClassifier(**network),
            "boosted by resampling": shoal.BoostedClassifier(resample=True, **network),
            "the paper's method": shoal.BoostedClassifier(
                solver="gd",
                max_iter=1,
                learning_rate_init=2.0,
                n_estimators=100,
                boost_rate=1,
                round_init="previous",
                **PAPERS_NETWORK,
            ),
        }
        for name, model in models.items():
            print_errors(split, f"{table}: {name}", model)


def epoch_seconds(X: Any, y: Any, weights: Any) -> tuple[float, float]:
    """Without and with weights: the cost of more epochs, which leaves out the set-up.

    The fits take turns and the fastest of each counts, so that other load drops out.
    """
    network = shoal.MLPClassifier(solver="gd", **PAPERS_NETWORK, **PLAIN_RUN)

    def seconds(epochs: int, given: Any) -> float:
        return timed(partial(network.set_params(max_iter=epochs).fit, X, y, given))[0]

    turns = [[[seconds(n, w) for w in (None, weights)] for n in (1, 11)] for _ in range(15)]
    short, long = np.min(turns, axis=0)
    plain, weighted = (long - short) / 10
    return plain, weighted


def scale() -> None:
    split = Split.of("magic04")
    X, y = split.grown(10_000_000)
    weights = np.random.default_rng(0).exponential(size=len(y)).astype(np.float32)
    print_head(
        "Million rows",
        "Epoch, ms",
        "Weighted, ms",
        "Ratio",
        "Weighting, s",
        "Error, %",
        "Resampling, s",
        "Error, %",
    )
    for millions in (1, 3, 10):
        rows = slice(millions * 10**6)
        plain, weighted = epoch_seconds(X[rows], y[rows], weights[rows])
        cells = [1e3 * plain, 1e3 * weighted, weighted / plain]
        for resample in (False, True):
            model = shoal.BoostedClassifier(
                solver="rprop", max_iter=30, n_estimators=5, resample=resample, **PAPERS_NETWORK
            )
            seconds, _ = timed(partial(model.fit, X[rows], y[rows]))
            cells += [seconds, split.percent_wrong(model.predict(split.test_X))]
        print_row(str(millions), *cells)


if __name__ == "__main__":
    run_parts(__doc__, accuracy=accuracy, scale=scale)
