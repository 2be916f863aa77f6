"""Fails if an include points from a part of the library to one that is not below it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src"
LAYERS = (
    ("core",),
    ("data", "formula"),
    ("curves",),
    ("features", "engine", "cuda"),
    ("model", "solvers", "metrics"),
    ("train",),
    ("cli",),
)
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}


def faults() -> Iterator[str]:
    for path in sorted(SOURCE.glob("*/*")):
        part = path.parent.name
        for used in re.findall(
            r'^#include "(\w+)/', path.read_text(encoding="utf-8"), re.MULTILINE
        ):
            if used not in (part, "shoal") and HEIGHT[used] >= HEIGHT[part]:
                yield f"src/{part}/{path.name} includes from {used}, which is not below {part}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
