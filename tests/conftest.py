import json
import os
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pandas as pd
import pytest


class Program:
    """The `shoal` program that was installed beside the package."""

    path = Path(sysconfig.get_path("scripts")) / "shoal"

    def __call__(self, *words, status=0, **keywords):
        command = [self.path, *map(str, words)]
        run = subprocess.run(command, capture_output=True, text=True, timeout=120, **keywords)
        assert run.returncode == status, run.stderr
        return run

    def json(self, *words):
        return json.loads(self(*words, "--json").stdout)


@pytest.fixture(scope="session")
def cli():
    return Program()


@pytest.fixture(autouse=True)
def _work_in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def public_data():
    if "SHOAL_DATA" not in os.environ:
        pytest.skip("SHOAL_DATA is not set")
    return Path(os.environ["SHOAL_DATA"])


@pytest.fixture
def blobs():
    """Two classes on either side of a plane."""
    X = np.random.default_rng(0).normal(size=(400, 4))
    return X, (X[:, 0] + X[:, 1] > 0).astype(int)


@pytest.fixture
def two_peaks():
    """The function that the swarm paper fits."""
    x = np.linspace(-4, 4, 101)
    return x[:, None], 1.1 * (1 - x + 2 * x**2) * np.exp(-(x**2) / 2)


@pytest.fixture
def shop():
    """Every kind of column, with gaps, and a label that needs the number and the category."""
    random = np.random.default_rng(1)
    rows = 500
    frame = pd.DataFrame(
        {
            "price": random.normal(50, 10, rows).round(2),
            "town": random.choice(["Åre", "Bath", "Cork"], rows),
            "member": random.random(rows) < 0.5,
            "day": pd.Timestamp("2020-01-01") + pd.to_timedelta(random.integers(0, 900, rows), "D"),
            "visits": np.where(random.random(rows) < 0.1, np.nan, random.integers(0, 9, rows)),
        }
    )
    frame["buys"] = np.where((frame.price > 50) ^ (frame.town == "Bath"), "yes", "no")
    return frame
