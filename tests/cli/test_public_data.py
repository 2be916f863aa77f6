"""Public files, as they were published."""

from pathlib import Path

import pandas as pd
import pytest

import shoal

# The target, and a score that the model must beat on its own rows.
TABLES = {
    "ENB2012_data.csv": ("Y1,Y2", "r2", 0.97),
    "adult.data": ("15", "accuracy", 0.85),
    "adult.test": ("15", "accuracy", 0.85),
    "heart_scale": (None, "accuracy", 0.8),
    "housing.csv": ("median_house_value", "r2", 0.8),
    "magic04.data": ("11", "accuracy", 0.86),
    "pendigits.tes": ("17", "accuracy", 0.98),
    "pendigits.tra": ("17", "accuracy", 0.98),
    "penguins.csv": ("species", "accuracy", 0.97),
    "penguins_raw.csv": ("Sex", "accuracy", 0.85),
    "titanic.csv": ("2", "accuracy", 0.8),
    "winequality-red.csv": ("quality", "accuracy", 0.55),
    "winequality-white.csv": ("quality", "accuracy", 0.55),
}
FANN_SETS = {
    "building": ("r2", 0.8),
    "mushroom": ("accuracy", 0.99),
    "robot": ("r2", 0.3),
    "thyroid": ("accuracy", 0.97),
    "two-spiral": ("accuracy", 0.6),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_trains_untouched(cli, public_data, name):
    target, metric, least = TABLES[name]
    path = public_data / "tables" / name
    cli("train", path, *(["--target", target] if target else []), "-o", "m.shoal")
    assert cli.json("eval", "m.shoal", path)[metric] > least


@pytest.mark.parametrize("name", FANN_SETS)
def test_a_fann_set_trains_untouched(cli, public_data, name):
    metric, least = FANN_SETS[name]
    training, test = (public_data / "fann" / f"{name}.{part}" for part in ("train", "test"))
    cli("train", training, "-o", "m.shoal")
    assert cli.json("eval", "m.shoal", training)[metric] > least
    assert cli.json("eval", "m.shoal", test)["rows"] == int(test.read_text().split()[0])


def test_magic_scores_on_held_out_rows_and_python_agrees(cli, public_data):
    lines = (public_data / "tables/magic04.data").read_text().splitlines(keepends=True)
    Path("test.csv").write_text("".join(lines[4::5]))
    del lines[4::5]
    Path("train.csv").write_text("".join(lines))
    cli("train", "train.csv", "--target", 11, "-o", "m.shoal")
    assert cli.json("eval", "m.shoal", "test.csv")["accuracy"] >= 0.86
    rows = pd.read_csv("test.csv", header=None).iloc[:, :10].to_numpy()
    printed = cli("predict", "m.shoal", "test.csv").stdout.split()[1:]
    assert list(shoal.load("m.shoal").predict(rows)) == printed


def test_labels_that_gained_a_full_stop_are_called_unknown(cli, public_data):
    cli("train", public_data / "tables/adult.data", "--target", 15, "--epochs", 1, "-o", "m.shoal")
    message = cli("eval", "m.shoal", public_data / "tables/adult.test", status=1).stderr
    assert "unknown" in message
    assert "<=50K." in message


def test_parity_trains_and_is_learned_from_all_its_rows(cli, public_data):
    """Held-out rows of a parity table cannot be guessed, so early stopping ends it at once."""
    path = public_data / "fann/parity8.train"
    assert cli.json("train", path, "-o", "m.shoal")["rows"] == 256
    flags = "--no-early-stopping --epochs 500 --preprocessing standard"
    cli("train", path, "-o", "m.shoal", *flags.split())
    assert cli.json("eval", "m.shoal", path)["accuracy"] > 0.95
