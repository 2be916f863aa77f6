"""What the benchmarks share: timing, and printing Markdown tables."""

from __future__ import annotations

import argparse
import time
import warnings
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
Cell = str | float | None


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def best_time(work: Callable[[], T], budget: float = 1.5) -> tuple[float, T]:
    """The fastest of as many runs as start within `budget` seconds."""
    deadline = time.perf_counter() + budget
    best = timed(work)
    while time.perf_counter() < deadline:
        best = min(best, timed(work), key=lambda run: run[0])
    return best


def print_row(*cells: Cell) -> None:
    texts = [f"{cell:.3g}" if isinstance(cell, float) else cell or "" for cell in cells]
    print("| " + " | ".join(texts) + " |", flush=True)


def print_head(*names: str) -> None:
    print_row(*names)
    print_row(*["---"] * len(names))


def run_parts(description: str | None, **parts: Callable[[], None]) -> None:
    """The main function of a benchmark with several tables."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", nargs="+", choices=list(parts), default=list(parts))
    warnings.simplefilter("ignore")
    for name in parser.parse_args().only:
        parts[name]()
        print()
