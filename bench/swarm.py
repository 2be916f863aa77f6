"""Million particles a second on the 1-10-1 network and 101 rows of the swarm paper.

Shoal, pyswarms and the serial loop run whole iterations. JAX has the faster of two layouts. On
the CPU it only evaluates the fitness. On a GPU it runs whole iterations, in one compiled loop.
"""

from __future__ import annotations

import argparse
import subprocess
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

import shoal
from report import best_time, print_head, print_row
from workloads import PLAIN_RUN, two_peaks

X, Y = (values.astype(np.float32).ravel() for values in two_peaks())
WEIGHTS = 31


def fitness_by_row(library: Any, swarm: Any) -> Any:
    """A row of weights for each particle."""
    units = library.tanh(X[:, None] * swarm[:, None, :10] + swarm[:, None, 10:20])
    outputs = (units * swarm[:, None, 20:30]).sum(axis=2) + swarm[:, 30:]
    return ((outputs - Y) ** 2).mean(axis=1)


def fitness_by_column(swarm: Any) -> Any:
    """A column for each particle, with the units unrolled so that XLA fuses them."""
    units = (swarm[20 + i] * jnp.tanh(X[:, None] * swarm[i] + swarm[10 + i]) for i in range(10))
    return ((sum(units, swarm[30]) - Y[:, None]) ** 2).mean(axis=0)


def fitness_in_chunks(swarm: Any) -> Any:
    """XLA keeps that form in registers only for a few particles at a time."""
    return jax.lax.map(fitness_by_column, swarm)


def rate(work: Callable[[], object], evaluations: int) -> float:
    work()
    return evaluations / best_time(work, budget=1)[0] / 1e6


def shoal_rate(particles: int, iterations: int, device: str) -> float:
    options = {"n_particles": particles, "max_iter": iterations, "device": device, **PLAIN_RUN}
    model = shoal.MLPRegressor((10,), "tanh", solver="pso", polish=False, **options)
    return rate(partial(model.fit, X[:, None], Y), particles * iterations)


def jax_fitness_rate(fitness: Any, shape: tuple[int, ...], iterations: int) -> float:
    """Many evaluations in one call, so that dispatch costs nothing."""
    swarms = jax.random.uniform(
        jax.random.key(0), (min(iterations, 100), *shape), minval=-2, maxval=2
    )
    evaluate = jax.jit(partial(jax.lax.map, fitness))
    return rate(lambda: evaluate(swarms).block_until_ready(), swarms.size // WEIGHTS)


def jax_swarm_rate(particles: int, iterations: int, by_row: bool) -> float:
    judge = partial(fitness_by_row, jnp) if by_row else fitness_by_column
    shape, axis = ((particles, WEIGHTS), 0) if by_row else ((WEIGHTS, particles), 1)

    def step(state: Any, schedule: Any) -> Any:
        (x, v, best, fitness), (key, inertia) = state, schedule
        own, social = 2.05 * jax.random.uniform(key, (2, *x.shape))
        leader = jax.lax.dynamic_index_in_dim(best, fitness.argmin(), axis)
        v = inertia * v + own * (best - x) + social * (leader - x)
        v = v.clip(-1, 1)
        x = (x + v).clip(-2, 2)
        new = judge(x)
        better = jnp.expand_dims(new < fitness, 1 - axis)
        return (x, v, jnp.where(better, x, best), jnp.minimum(new, fitness)), None

    @jax.jit
    def fly(key: Any) -> Any:
        x = jax.random.uniform(key, shape, minval=-2, maxval=2)
        schedule = jax.random.split(key, iterations), jnp.linspace(0.9, 0.4, iterations)
        return jax.lax.scan(step, (x, 0 * x, x, judge(x)), schedule)[0][3].min()

    return rate(lambda: fly(jax.random.key(0)).block_until_ready(), particles * iterations)


def pyswarms_rate(particles: int) -> float:
    from pyswarms.single import GlobalBestPSO

    iterations = max(2, 20_000 // particles)
    limits = np.full(WEIGHTS, -2.0), np.full(WEIGHTS, 2.0)

    def fly() -> None:
        swarm = GlobalBestPSO(
            particles, WEIGHTS, {"c1": 2.05, "c2": 2.05, "w": 0.7}, limits, velocity_clamp=(-1, 1)
        )
        swarm.optimize(
            lambda x: fitness_by_row(np, x.astype(np.float32)), iterations, verbose=False
        )

    return rate(fly, particles * iterations)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    device = parser.parse_args().device
    jax.config.update("jax_platforms", device)
    print_head(
        "Particles",
        "Shoal",
        "JAX",
        "JAX, usual form",
        "pyswarms",
        "Serial",
        "x JAX",
        "x usual",
        "x serial",
    )
    for particles in (32, 128, 1024, 4096, 65_536):
        iterations = 1000 if device == "cuda" else min(1000, 2**21 // particles)
        ours = shoal_rate(particles, iterations, device)
        usual = jax_fitness_rate(partial(fitness_by_row, jnp), (particles, WEIGHTS), iterations)
        if device == "cuda":
            best = max(jax_swarm_rate(particles, iterations, by_row) for by_row in (False, True))
        else:
            best = max(
                usual,
                jax_fitness_rate(fitness_in_chunks, (particles // 32, WEIGHTS, 32), iterations),
            )
        serial = float(subprocess.check_output(["swarm_table", str(particles)])) / 1e6
        # pyswarms makes a table of all pairs of particles, which at the last size is 32 GiB.
        library = pyswarms_rate(particles) if device == "cpu" and particles <= 4096 else None
        print_row(
            str(particles),
            ours,
            best,
            usual,
            library,
            serial,
            ours / best,
            ours / usual,
            ours / serial,
        )


if __name__ == "__main__":
    main()
