"""Files of curves, through the program and `read_curves`."""

import io

import numpy as np
import pandas as pd
import pytest

import shoal

TRAIN_PLANTS = ("train", "g.csv", "-t", "thrives", "--case", "plant", "--time", "age")


@pytest.fixture
def growth():
    """The long form, shuffled. A plant thrives if it grows fast for its soil."""
    random = np.random.default_rng(0)
    frames = []
    for plant in range(80):
        days = np.sort(random.uniform(0, 30, random.integers(8, 15))).round(3)
        rate, soil = random.choice([1, 2, 3]), random.choice(["clay", "sand"])
        thrives = "yes" if rate + (soil == "sand") > 2 else "no"
        curves = {"height": rate * days, "leaves": random.integers(9, size=len(days))}
        frames.append(
            pd.DataFrame({"plant": plant, "age": days, **curves, "soil": soil, "thrives": thrives})
        )
    return pd.concat(frames).sample(frac=1, random_state=0)


@pytest.fixture
def spectra():
    random = np.random.default_rng(1)
    waves = np.arange(850, 1050, 5)
    fat = random.uniform(1, 40, 60).round(2)
    values = fat[:, None] * np.exp(-(((waves - 930) / 15) ** 2)) + random.normal(size=(60, 1))
    frame = pd.DataFrame(values.round(4), columns=waves)
    return frame.assign(fat=fat)


def predictions(cli, *words):
    return pd.read_csv(io.StringIO(cli("predict", "m.shoal", *words).stdout))


def test_the_long_form_trains_and_predicts_like_python(cli, growth):
    growth.to_csv("g.csv", index=False)
    notes = cli(*TRAIN_PLANTS, "-o", "m.shoal").stderr
    assert '2 channels ("height", "leaves")' in notes
    assert 'Categories (1): "soil"' in notes
    assert cli.json("eval", "m.shoal", "g.csv")["accuracy"] > 0.95

    growth[["leaves", "soil", "age", "height", "plant"]].to_csv("new.csv", index=False)
    found = predictions(cli, "new.csv", "--proba", "--keep", "plant")
    file = shoal.read_curve_file("g.csv", target="thrives", case="plant", time="age")
    assert list(found.plant) == list(file.cases) == list(growth.plant.unique())
    expected = shoal.load("m.shoal").predict_proba(file.X, file.times, file.covariates)
    np.testing.assert_allclose(found[["proba_no", "proba_yes"]], expected, atol=1e-6)
    with pytest.warns(shoal.OmissionWarning, match="uneven times, 'soil'"):
        shoal.read_curves("g.csv", target="thrives", case="plant", time="age")


def test_a_duplicate_time_names_the_case(cli, growth):
    twin = growth[growth.plant == 7][:1].assign(height=-1)
    pd.concat([growth, twin]).to_csv("g.csv", index=False)
    run = cli(*TRAIN_PLANTS, "-o", "m.shoal", status=1)
    assert '("7"): channel 1 ("height") has a duplicate time' in run.stderr


def test_the_wide_form_keeps_its_axis_and_inspect_shows_what_matters(cli, spectra):
    spectra.to_csv("s.csv", index=False)
    cli(*["train", "s.csv", "-t", "fat", "--basis", "bspline", "--valid", "s.csv", "-o", "m.shoal"])
    spectra.drop(columns="fat").to_csv("new.csv", index=False)
    assert np.abs(predictions(cli, "new.csv").prediction - spectra.fat).mean() < 0.3
    spectra.drop(columns="fat").rename(columns=lambda wave: wave + 1).to_csv("o.csv", index=False)
    assert "give --header" in cli("predict", "m.shoal", "o.csv", status=1).stderr
    assert len(predictions(cli, "o.csv", "--header")) == len(spectra)
    assert "Sensitivity over time, from 850 to 1045" in cli("inspect", "m.shoal").stdout

    weights = pd.read_csv(io.StringIO(cli("inspect", "m.shoal", "--weight-functions").stdout))
    own = weights.query("network == 2 and unit == 3")
    expected = shoal.load("m.shoal").weight_functions(1)
    np.testing.assert_allclose(own["at"], expected.times)
    np.testing.assert_allclose(own.weight, expected.weights[0, 2], rtol=1e-5)
    slopes = pd.read_csv(io.StringIO(cli("inspect", "m.shoal", "--sensitivity").stdout))
    np.testing.assert_allclose(
        slopes.sensitivity, shoal.load("m.shoal").sensitivity().over_time[0], rtol=1e-5
    )


@pytest.mark.parametrize(("name", "separator"), [("s.csv", ","), ("s.tsv", "\t")])
def test_a_file_without_a_header_predicts_with_or_without_its_target(cli, spectra, name, separator):
    steps = spectra.drop(columns="fat")
    pd.concat([spectra.fat, steps], axis=1).to_csv(name, sep=separator, index=False, header=False)
    steps.to_csv("new" + name, sep=separator, index=False, header=False)
    flags = ["-t", 1, "--curves", "wide"] if separator == "," else []
    cli("train", name, *flags, "-o", "m.shoal")
    assert cli.json("eval", "m.shoal", name)["r2"] > 0.99
    assert predictions(cli, name).equals(predictions(cli, "new" + name))


def test_windows_of_one_recording(cli):
    random = np.random.default_rng(2)
    state = np.repeat(np.tile(["idle", "worn"], 5), 600)
    phase = np.cumsum(np.where(state == "worn", 1.3, 0.7))
    shake = np.sin(phase) + random.normal(size=len(state)) / 2
    pd.DataFrame({"time": np.arange(6000) / 1000, "shake": shake, "state": state}).to_csv(
        "r.csv", index=False
    )
    assert cli.json(*["cv", "r.csv", "-t", "state", "--window", "50"])["accuracy"] > 0.9
    cli(*["train", "r.csv", "-t", "state", "--window", "50", "-o", "m.shoal"])
    found = predictions(cli, "r.csv", "--stride", 100, "--keep", "time")
    assert list(found.time[:2]) == [0.049, 0.149]
    assert (found.prediction == state[49::100]).mean() > 0.95


def test_the_sines_are_the_papers(cli):
    cli("generate", "sines", "--rows", 41, "-o", "s.ts")
    X, y = shoal.read_curves("s.ts")
    t = np.linspace(0, 2 * np.pi, 256)
    np.testing.assert_allclose(X[3, 2], 1.6 * np.sin(5.2 * np.pi * (t - 0.8)), atol=1e-5)
    np.testing.assert_allclose(y, np.linspace(-1, 1, 41), atol=1e-12)
    paper = "--hidden 10 --activation logistic --solver gd --basis quadrature --epochs 3000"
    rates = "--learning-rate-init 0.3 --process-rate 1 --threshold-rate 0.3 --alpha 0"
    cli("train", "s.ts", "-o", "m.shoal", *paper.split(), *rates.split())
    assert cli.json("eval", "m.shoal", "s.ts")["rmse"] < 0.01


def test_every_public_file_loads_and_the_two_formats_agree(cli, public_data):
    for path in sorted((public_data / "curves").iterdir()):
        X, y = shoal.read_curves(path)
        assert len(X) == len(y)
        if path.suffix == ".tsv":
            other_X, other_y = shoal.read_curves(path.with_suffix(".ts"))
            np.testing.assert_allclose(X, other_X, atol=1e-6)
            np.testing.assert_array_equal(y, other_y)
        if "TRAIN" in path.name:
            assert cli.json("train", path, "-o", "m.shoal")["rows"] == len(y)


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("GunPoint", 0.95),
        ("ItalyPowerDemand", 0.96),
        ("BasicMotions", 0.975),
        ("JapaneseVowels", 0.98),
        ("DodgerLoopGame", 0.86),
        ("Tecator", -0.7),
    ],
)
def test_defaults_reach_the_known_scores(cli, public_data, name, least):
    train, test = (public_data / f"curves/{name}_{part}.ts" for part in ("TRAIN", "TEST"))
    scores = []
    for seed in range(5):
        cli("train", train, "-o", "m.shoal", "--seed", seed)
        found = cli.json("eval", "m.shoal", test)
        scores.append(found["accuracy"] if "accuracy" in found else -found["rmse"])
    assert np.mean(scores) >= least
