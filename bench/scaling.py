"""Time and memory against rows, on 10 float32 columns.

Memory is the peak beyond what the caller holds, over the size of the data.
"""

from __future__ import annotations

import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import shoal
from report import print_head, print_row, timed
from workloads import PLAIN_RUN, Workload

SETTINGS: dict[str, dict[str, Any]] = {
    "10-32-2, 3 plain epochs": {"hidden_layer_sizes": (32,), "max_iter": 3, **PLAIN_RUN},
    "defaults": {},
}


def memory(field: str) -> int:
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", status)[0])


def measure(rows: int, options: dict[str, Any]) -> tuple[float, float]:
    X, y = Workload((10, 2), None, rows, 1).data()
    Path("/proc/self/clear_refs").write_text("5", encoding="utf-8")  # forgets the peak so far
    held = memory("VmRSS")
    seconds, _ = timed(lambda: shoal.MLPClassifier(**options).fit(X, y))
    return seconds, (memory("VmHWM") - held) / X.nbytes


def main() -> None:
    print_head("Settings", "Million rows", "Seconds", "Per million rows", "Memory")
    for name, options in SETTINGS.items():
        for millions in (1, 3, 10):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                seconds, extra = process.submit(measure, millions * 10**6, options).result()
            print_row(name, str(millions), seconds, seconds / millions, extra)


if __name__ == "__main__":
    main()
