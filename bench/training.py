"""Training speed beside JAX, PyTorch and scikit-learn, in million rows a second.

Each contender runs in a process of its own, on one core and on all, and its best result counts.
Shoal and the closest peers take turns, so that a change in the machine's load meets them all.
"""

from __future__ import annotations

import argparse
import importlib
import math
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

from report import best_time, print_head, print_row
from workloads import NEIGHBOURS, TARGETS, WORKLOADS, Workload

PEERS = {"jax": "JAX", "torch": "PyTorch", "sklearn": "scikit-learn"}
TURNS = 3


@dataclass(frozen=True, order=True)
class Speed:
    million_rows: float
    cores: int
    form: str

    def __str__(self) -> str:
        return f"{self.million_rows:.3g}" + ("" if self.form == "usual" else f" ({self.form})")


def measure(contender: str, workload: Workload, cores: list[int]) -> list[Speed]:
    os.sched_setaffinity(0, cores)
    module = importlib.import_module(f"contenders.with_{contender}")
    speeds = []
    for form, epochs, train in module.forms(workload, len(cores)):
        seconds, loss = best_time(train)
        # Chance is the bar, with slack for the few steps of a full batch.
        if not loss < math.log(workload.sizes[-1]) * (0.9 if workload.batch else 1.3):
            raise RuntimeError(f"{contender} did not learn {workload.name}: its loss is {loss}")
        speeds.append(Speed(workload.rows * epochs / seconds / 1e6, len(cores), form))
    return speeds


def measure_apart(contender: str, workload: Workload) -> list[Speed]:
    cores = sorted(os.sched_getaffinity(0))
    speeds = []
    for count in sorted({1, len(cores)}):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            speeds += process.submit(measure, contender, workload, cores[:count]).result()
    return speeds


def compete(workload: Workload, peers: list[str]) -> dict[str, list[Speed]]:
    speeds = {name: measure_apart(name, workload) for name in ("shoal", *peers)}
    fastest = max(max(speeds[peer]) for peer in peers).million_rows
    close = [peer for peer in peers if max(speeds[peer]).million_rows > fastest / 1.5]
    for name in ("shoal", *close) * (TURNS - 1):
        speeds[name] += measure_apart(name, workload)
    return speeds


def peak_flops() -> float:
    from shoal import _core

    return max(_core.measure_peak(10**8) for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--neighbours", action="store_true", help="run odd shapes instead")
    parser.add_argument("--only", nargs="+", choices=list(WORKLOADS), metavar="WORKLOAD")
    parser.add_argument("--peers", nargs="+", choices=list(PEERS), default=list(PEERS))
    arguments = parser.parse_args()
    usual = NEIGHBOURS if arguments.neighbours else TARGETS
    workloads = [WORKLOADS[name] for name in arguments.only] if arguments.only else usual

    peak = peak_flops()
    print(f"One core's multiply-add peak is {peak / 1e9:.0f} GFLOP/s.\n")
    names = [PEERS[peer] for peer in arguments.peers]
    print_head(
        "Network/batch", "Shoal", "Share of peak", *names, "Ratio", "To usual forms", "Target"
    )
    for workload in workloads:
        own, *peers = compete(workload, arguments.peers).values()
        ours = max(own)
        others = [speed for speeds in peers for speed in speeds]
        share = ours.million_rows * 1e6 * workload.flops_per_row / (peak * ours.cores)
        print_row(
            workload.name,
            str(ours),
            f"{share:.0%} of {ours.cores}",
            *(str(max(speeds)) for speeds in peers),
            ours.million_rows / max(others).million_rows,
            ours.million_rows / max(s for s in others if s.form == "usual").million_rows,
            workload.target and float(workload.target),
        )


if __name__ == "__main__":
    main()
