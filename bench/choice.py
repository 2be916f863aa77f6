"""Test error of the full-batch solvers over that of Adam's recipe, which `solver="auto"` rests on.

Each figure is a geometric mean over the problems of its row.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable
from statistics import geometric_mean
from typing import Any

import numpy as np

import shoal
from report import print_head, print_row
from tables import GROUPS

Problem = tuple[Any, Any, bool]  # X, y, and whether y has classes

SOLVERS = ("rprop", "lbfgs", "lm")
FUNCTIONS: list[tuple[int, Callable[..., Any]]] = [
    (1, lambda a: np.sin(6 * a)),
    (2, np.hypot),
    (3, lambda a, b, c: np.sin(3 * a * b) + c**2),
    (5, lambda a, b, c, d, e: 2 * np.sin(3 * a * b) + c**2 + d + e / 2),
]


def error(problem: Problem, rows: int, solver: str) -> float:
    X, y, classes = problem
    order = np.random.default_rng(0).permutation(len(y))
    training, test = order[:rows], order[rows : rows + 4000]
    kind = shoal.MLPClassifier if classes else shoal.MLPRegressor
    model = kind(solver=solver, n_members=4, early_stopping="auto" if solver == "adam" else True)
    predicted = model.fit(X.take(training, axis=0), y[training]).predict(X.take(test, axis=0))
    misses = predicted != y[test] if classes else predicted - y[test]
    return float(np.mean(misses**2) ** (1 if classes else 0.5))


def functions(noise: float) -> list[Problem]:
    random = np.random.default_rng(0)
    problems = []
    for inputs, function in FUNCTIONS:
        X = random.uniform(-1, 1, (9000, inputs))
        y = function(*X.T)
        problems.append((X, y / y.std() + noise * random.normal(size=len(y)), False))
    return problems


def main() -> None:
    warnings.simplefilter("ignore")
    groups = {f"Functions of 1 to 5 inputs, noise {noise}": functions(noise) for noise in (0, 0.3)}
    groups["Reference tables"] = [(*table.load(), table.classes) for table in GROUPS["reference"]]
    print_head("Problems", "Rows", *SOLVERS)
    for name, problems in groups.items():
        for rows in (100, 500, 3000):
            ratios = []
            for problem in (problem for problem in problems if len(problem[1]) > rows):
                adam = error(problem, rows, "adam")
                ratios.append([error(problem, rows, solver) / adam for solver in SOLVERS])
            print_row(name, str(rows), *map(geometric_mean, zip(*ratios, strict=True)))


if __name__ == "__main__":
    main()
