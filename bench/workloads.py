"""The training workloads, and the data that every contender gets for them."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Features = NDArray[np.float32]
Labels = NDArray[np.int32]

# One textbook network on all rows, for exactly `max_iter` epochs.
PLAIN_RUN: dict[str, Any] = {
    "preprocessing": "none",
    "n_members": 1,
    "early_stopping": False,
    "dropout": 0,
    "alpha": 0,
    "learning_rate": "constant",
    "tol": 0,
}
# The peers may cut a full batch into pieces of this many rows, which stay in cache.
CHUNK_ROWS = 32_000


@dataclass(frozen=True)
class Workload:
    """Shuffled mini-batch Adam with ReLU, or full-batch descent with logistic units."""

    sizes: tuple[int, ...]
    batch: int | None
    rows: int
    epochs: int
    target: float | None = None

    @property
    def name(self) -> str:
        return "-".join(map(str, self.sizes)) + f"/{self.batch or 'full'}"

    @property
    def rate(self) -> float:
        return 1e-3 if self.batch else 0.5

    @property
    def flops_per_row(self) -> int:
        """Forward, gradient and delta products; the first layer passes no delta back."""
        weights = [inputs * outputs for inputs, outputs in pairwise(self.sizes)]
        return 2 * (3 * sum(weights) - weights[0])

    def data(self) -> tuple[Features, Labels]:
        """Normal features, labelled by a random linear rule so that the loss must fall."""
        random = np.random.default_rng(0)
        features = random.standard_normal((self.rows, self.sizes[0]), dtype=np.float32)
        rule = random.standard_normal((self.sizes[0], self.sizes[-1]), dtype=np.float32)
        return features, (features @ rule).argmax(axis=1).astype(np.int32)


TARGETS = (
    Workload((10, 10, 2), None, 4_096_000, 20, target=12),
    Workload((10, 32, 2), 32, 204_800, 10, target=5),
    Workload((10, 100, 2), 200, 204_800, 10, target=3),
    Workload((64, 128, 128, 10), 256, 102_400, 6, target=3),
    Workload((54, 256, 256, 256, 7), 256, 51_200, 5, target=1.7),
    Workload((784, 512, 512, 10), 256, 25_600, 4, target=1.35),
)

# Shapes that fit no vector or tile evenly. They show whether speed falls off a cliff.
NEIGHBOURS = (
    Workload((13, 9, 3), None, 4_096_000, 20),
    Workload((13, 27, 3), 40, 204_800, 10),
    Workload((13, 90, 3), 160, 204_800, 10),
    Workload((57, 117, 139, 11), 250, 100_000, 6),
    Workload((61, 250, 270, 230, 5), 200, 51_200, 5),
    Workload((700, 500, 530, 13), 300, 24_000, 4),
)

WORKLOADS = {workload.name: workload for workload in TARGETS + NEIGHBOURS}


def two_peaks() -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The function that the swarm paper fits, at its 101 points."""
    x = np.linspace(-4, 4, 101)
    return x[:, None], 1.1 * (1 - x + 2 * x**2) * np.exp(-(x**2) / 2)
