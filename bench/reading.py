"""Seconds to read a large CSV file from the page cache, beside pyarrow and polars.

Shoal's time is that of the whole program, which reads the file and then stops at a target that
does not exist.
"""

from __future__ import annotations

import argparse
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from pyarrow import csv

from report import print_head, print_row, timed


def write_numbers(path: Path, rows: int, digits: int | None) -> None:
    values = np.random.default_rng(0).standard_normal((rows, 10))
    pl.from_numpy(values).write_csv(path, float_precision=digits)


def write_mixed(path: Path, rows: int, quoted: bool) -> None:
    subprocess.run(["shoal", "generate", "--rows", str(rows), "-o", path], check=True)
    days = np.datetime64("2020-01-01") + np.random.default_rng(0).integers(0, 2000, rows)
    frame = pl.read_csv(path).with_columns(day=days)
    frame.write_csv(path, quote_style="non_numeric" if quoted else "necessary")


FILES: dict[str, Callable[[Path, int], None]] = {
    "10 numbers, 4 decimals": partial(write_numbers, digits=4),
    "10 numbers, 17 digits": partial(write_numbers, digits=None),
    "numbers, words and dates": partial(write_mixed, quoted=False),
    "the same, quoted": partial(write_mixed, quoted=True),
}


def read_with_shoal(path: Path) -> None:
    command = ["shoal", "cv", str(path), "--target", "absent"]
    message = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    if "absent" not in message:
        raise RuntimeError(message)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    rows = parser.parse_args().rows
    readers: list[Callable[[Path], object]] = [
        read_with_shoal,
        csv.read_csv,
        partial(pl.read_csv, try_parse_dates=True),
    ]
    print_head("File", "MB", "Shoal", "pyarrow", "polars", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, write in FILES.items():
            write(path, rows)
            ours, *peers = (
                min(timed(partial(read, path))[0] for _ in range(3)) for read in readers
            )
            print_row(name, str(path.stat().st_size // 10**6), ours, *peers, min(peers) / ours)


if __name__ == "__main__":
    main()
