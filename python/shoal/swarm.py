"""A particle swarm for any function of a vector, such as the reward of a network's weights."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._parameters import changed_options

__all__ = ["Minimum", "minimize"]

_OPTIONS = (
    *("n_particles", "inertia", "cognitive", "social", "velocity_fraction", "boundary"),
    *("max_iter", "target_loss", "max_time", "random_state"),
)


@dataclass(frozen=True)
class Minimum:
    """The best position `x` and its fitness `fun`, as in SciPy, and that after each iteration."""

    x: NDArray[np.float32]
    fun: float
    loss_curve: list[float]
    stop_reason: str


def minimize(
    fitness: Callable[[NDArray[np.float32]], ArrayLike],
    n_weights: int,
    *,
    position_limit: float = 2.0,
    bounds: tuple[ArrayLike, ArrayLike] | None = None,
    start: ArrayLike | None = None,
    **options: Any,
) -> Minimum:
    """Search for the vector with the lowest fitness.

    Parameters
    ----------
    fitness
        Gets a float32 array `(n_particles, n_weights)`, and returns a number for each row. A NaN
        is never the best.
    n_weights
        The length of a vector.
    position_limit, bounds
        The swarm stays within `position_limit` of zero, or within `bounds=(low, high)`, each one
        number or one for each weight.
    start
        Where one of the particles begins.
    **options
        As for the estimators: `n_particles` (128), `max_iter` (1,000), `inertia`, `cognitive`,
        `social`, `velocity_fraction`, `boundary`, `target_loss`, `max_time` and `random_state`.
    """
    if unknown := sorted(options.keys() - _OPTIONS):
        raise _core.OptionError(
            f"minimize has no option {unknown[0]}; it takes {', '.join(_OPTIONS)}"
        )
    if not isinstance(n_weights, (int, np.integer)) or n_weights < 1:
        raise _core.OptionError(f"n_weights is {n_weights!r}, but must be a whole number above 0")
    ends = (-position_limit, position_limit) if bounds is None else bounds
    if len(ends) != 2 or any(np.shape(end) not in ((), (n_weights,)) for end in ends):
        raise _core.OptionError(f"bounds must be (low, high), each of 1 or {n_weights} numbers")
    low, high = (np.full(n_weights, end, np.float32).tolist() for end in ends)

    def judge(flat: NDArray[np.float32]) -> NDArray[np.float64]:
        positions = flat.reshape(-1, n_weights)
        values = np.ascontiguousarray(fitness(positions), dtype=np.float64)
        if values.shape not in ((len(positions),), (len(positions), 1)):
            raise _core.DataError(
                f"fitness returned the shape {values.shape} for {len(positions)} particles, "
                "but must return one number for each"
            )
        return values.ravel()

    first = [] if start is None else np.asarray(start, np.float32).ravel().tolist()
    changed = changed_options(SimpleNamespace(**options), None, 0)
    return Minimum(*_core.minimize(judge, low, high, first, json.dumps(changed)))
