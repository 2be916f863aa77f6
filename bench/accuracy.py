"""Default settings against those of scikit-learn's MLP and LightGBM, over five splits."""

from __future__ import annotations

import argparse
import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, geometric_mean
from typing import Any

import lightgbm
import numpy as np
from sklearn import compose, impute, metrics, neural_network, pipeline, preprocessing
from threadpoolctl import threadpool_limits

import shoal
from report import print_head, print_row, timed
from tables import GROUPS, Table

SPLITS = 5
Maker = Callable[[bool, int], Any]


@dataclass(frozen=True)
class Result:
    """Means over the splits. The error is a rate or an RMSE."""

    error: float
    log_loss: float | None
    seconds: float


def make_shoal(classes: bool, threads: int) -> Any:
    return (shoal.MLPClassifier if classes else shoal.MLPRegressor)(n_jobs=threads)


def make_lightgbm(classes: bool, threads: int) -> Any:
    kind = lightgbm.LGBMClassifier if classes else lightgbm.LGBMRegressor
    return kind(n_jobs=threads, verbose=-1)


def make_sklearn(classes: bool, _threads: int) -> Any:
    """With imputed, one-hot, standardised inputs and a standardised target."""
    columns = compose.make_column_selector
    encoder = compose.make_column_transformer(
        (
            pipeline.make_pipeline(impute.SimpleImputer(), preprocessing.StandardScaler()),
            columns(dtype_include="number"),
        ),
        (
            preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False),
            columns(dtype_exclude="number"),
        ),
    )
    if classes:
        return pipeline.make_pipeline(encoder, neural_network.MLPClassifier(random_state=0))
    network = neural_network.MLPRegressor(random_state=0)
    scaled = compose.TransformedTargetRegressor(network, transformer=preprocessing.StandardScaler())
    return pipeline.make_pipeline(encoder, scaled)


def run_split(
    make: Maker, classes: bool, data: tuple[Any, Any], split: int, threads: int
) -> Result:
    """The test rows are every fifth, from `split` on."""
    X, y = data
    test = np.arange(len(y)) % SPLITS == split
    model, rows, targets = make(classes, threads), X[~test], y[~test]
    with threadpool_limits(threads):
        seconds, _ = timed(lambda: model.fit(rows, targets))
    predicted = model.predict(X[test])
    if not classes:
        return Result(metrics.root_mean_squared_error(y[test], predicted), None, seconds)
    loss = metrics.log_loss(y[test], model.predict_proba(X[test]), labels=model.classes_)
    return Result(float(np.mean(predicted != y[test])), loss, seconds)


def run_table(make: Maker, table: Table, thread_counts: Sequence[int]) -> Result:
    """The first split picks the faster thread count for the others."""
    data = table.load()
    trials = {
        threads: run_split(make, table.classes, data, 0, threads) for threads in thread_counts
    }
    threads = min(trials, key=lambda count: trials[count].seconds)
    runs = [trials[threads]]
    runs += [run_split(make, table.classes, data, split, threads) for split in range(1, SPLITS)]
    losses = [run.log_loss for run in runs if run.log_loss is not None]
    error, seconds = fmean(run.error for run in runs), fmean(run.seconds for run in runs)
    return Result(error, fmean(losses) if losses else None, seconds)


def ratios(ours: Result, mlp: Result, trees: Result) -> list[float | None]:
    loss = ours.log_loss / trees.log_loss if ours.log_loss and trees.log_loss else None
    return [ours.error / mlp.error, ours.error / trees.error, loss, ours.seconds / mlp.seconds]


def print_means(name: str, rows: list[list[float | None]]) -> None:
    columns = [[value for value in column if value] for column in zip(*rows, strict=True)]
    print_row(f"**{name}**", "", "", *(geometric_mean(c) if c else None for c in columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", nargs="+", choices=list(GROUPS), default=list(GROUPS))
    groups = parser.parse_args().groups
    warnings.simplefilter("ignore")
    thread_counts = sorted({1, len(os.sched_getaffinity(0))})

    print_head(
        "Table", "Error", "Seconds", "/ MLP", "/ LightGBM", "Log loss / LightGBM", "Time / MLP"
    )
    everything = []
    for group in groups:
        if group == "reference" and "SHOAL_DATA" not in os.environ:
            print_row("reference: skipped without SHOAL_DATA")
            continue
        rows = []
        for table in GROUPS[group]:
            ours, mlp, trees = (
                run_table(make, table, thread_counts)
                for make in (make_shoal, make_sklearn, make_lightgbm)
            )
            rows.append(ratios(ours, mlp, trees))
            print_row(table.name, f"{ours.error:.5g}", f"{ours.seconds:.2f}", *rows[-1])
        print_means(group, rows)
        everything += rows
    print_means("all", everything)


if __name__ == "__main__":
    main()
