import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

import shoal

PLAIN = {"preprocessing": "none", "early_stopping": False, "alpha": 0, "tol": 0}
TRAIN = ("train", "shop.csv", "-t", "buys", "-o", "m.shoal", "--solver", "pso", "--n-particles", 40)


def mse(model, X, y):
    return np.mean((model.fit(X, y).predict(X) - y) ** 2)


@pytest.mark.parametrize("options", [PLAIN, {}], ids=["plain", "defaults"])
def test_the_papers_experiment(two_peaks, options):
    model = shoal.MLPRegressor((10,), "tanh", solver="pso", n_particles=1024, **options)
    for polish, most in ((False, 1e-3), (True, 1e-5)):
        model.set_params(polish=polish)
        assert (
            np.median([mse(model.set_params(random_state=s), *two_peaks) for s in range(5)]) <= most
        )


def test_the_limits_follow_the_units_of_the_data(two_peaks):
    X, y = two_peaks
    model = shoal.MLPRegressor(solver="pso", n_particles=256, polish=False, **PLAIN)
    assert mse(model, 1e3 * X, 500 + 1e2 * y) < 1e-2 * 1e2**2


def test_the_largest_error_is_chebyshevs():
    # The best straight line through x^2 on [0, 1] is x - 1/8, where least squares has x - 1/6.
    x = np.linspace(0, 1, 41)[:, None]
    model = shoal.MLPRegressor((), loss="max_error", **PLAIN).fit(x, x[:, 0] ** 2)
    np.testing.assert_allclose(model.predict(x), x[:, 0] - 1 / 8, atol=1e-4)
    assert model.loss_ == pytest.approx(1 / 8, abs=1e-4)


def test_the_error_rate_is_what_predict_gets_wrong(shop):
    y, weights = shop.pop("buys"), np.arange(len(shop)) % 3
    options = {"loss": "error_rate", "n_particles": 64, "max_iter": 200, "alpha": 0}
    model = shoal.MLPClassifier(early_stopping=False, **options).fit(shop, y, weights)
    assert 1 - model.score(shop, y, weights) == pytest.approx(model.loss_)
    assert model.loss_ < 0.25
    validated = shoal.MLPClassifier(**options).fit(
        shop[:400], y[:400], eval_set=(shop[400:], y[400:])
    )
    assert 1 - validated.score(shop[400:], y[400:]) == pytest.approx(
        min(validated.validation_curve_)
    )


def test_a_swarm_goes_on_from_trained_weights_and_can_be_boosted(two_peaks):
    model = shoal.MLPRegressor(solver="lm", warm_start=True, **PLAIN)
    before = mse(model, *two_peaks)
    assert mse(model.set_params(solver="pso", polish=False, max_iter=3), *two_peaks) < 1.1 * before
    boosted = shoal.BoostedRegressor(solver="pso", n_particles=32, max_iter=50, n_estimators=3)
    assert mse(boosted, *two_peaks) < 0.01


def test_inertia_is_a_number_or_a_pair(two_peaks):
    model = shoal.MLPRegressor(solver="pso", max_iter=20, polish=False)
    curves = [
        clone(model).set_params(inertia=w).fit(*two_peaks).loss_curve_
        for w in (0.7, (0.7, 0.7), (0.7, 0.2))
    ]
    assert curves[0] == curves[1] != curves[2]
    clone(shoal.MLPRegressor(max_iter=1)).fit(*two_peaks)  # the default pair raises no warning


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"device": "cuda"}, "lm has no GPU path"),
        ({"loss": "max_error", "solver": "lbfgs"}, "needs solver pso"),
        ({"loss": "max_error", "polish": True}, "polish needs a gradient"),
        ({"loss": "error_rate"}, "does not suit a regression"),
        ({"solver": "pso", "inertia": (1, 2, 3)}, "one or two numbers"),
    ],
)
def test_misfits_are_refused(two_peaks, options, message):
    with pytest.raises(shoal.OptionError, match=message):
        shoal.MLPRegressor(**options).fit(np.tile(two_peaks[0], (9, 1)), np.tile(two_peaks[1], 9))


def test_minimize_finds_the_bottom_of_rastrigins_function():
    def rastrigin(x):
        return ((x - 1) ** 2 + 10 - 10 * np.cos(2 * np.pi * (x - 1))).sum(axis=1)

    found = shoal.swarm.minimize(rastrigin, 4, bounds=(-5, [5, 5, 5, 4]), max_iter=400)
    np.testing.assert_allclose(found.x, 1, atol=1e-3)
    assert (found.fun, len(found.loss_curve)) == (rastrigin(found.x[None])[0], 400)
    assert shoal.swarm.minimize(rastrigin, 4, target_loss=5).stop_reason == "target_loss"


def test_minimize_passes_on_errors_and_names_wrong_use():
    with pytest.raises(ZeroDivisionError):
        shoal.swarm.minimize(lambda x: 1 / 0, 2)
    for arguments, message in [
        ({}, "one number for each"),
        ({"bounds": (1, -1)}, "must rise"),
        ({"bounds": ([0, 0, 0], 1)}, "1 or 2 numbers"),
        ({"start": [0, 9]}, "outside its bounds"),
        ({"alpha": 1}, "no option alpha"),
    ]:
        with pytest.raises(shoal.ShoalError, match=message):
            shoal.swarm.minimize(lambda x: x, 2, **arguments)


@pytest.mark.skipif("SHOAL_BUILD" not in os.environ, reason="SHOAL_BUILD is not set")
def test_the_program_trains_through_an_emulated_plug_in(cli, shop):
    shop.to_csv("shop.csv", index=False)
    emulated = os.environ | {"LD_LIBRARY_PATH": f"{os.environ['SHOAL_BUILD']}/tests/emulator"}
    curves = []
    for device in ("cpu", "cuda"):
        cli(
            *TRAIN,
            "--epochs",
            8,
            "--no-polish",
            "--inertia",
            "0.8,0.3",
            "--device",
            device,
            env=emulated,
        )
        curves.append(shoal.load("m.shoal").validation_curve_)
    np.testing.assert_allclose(*curves, rtol=1e-4)


def test_cuda_says_what_is_missing(cli, shop):
    shop.to_csv("shop.csv", index=False)
    hidden = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    built = list(Path(shoal._core.__file__).parent.glob("libshoal_cuda*"))
    missing = "NVIDIA driver" if built else "plug-in"
    assert missing in cli(*TRAIN, "--device", "cuda", status=1, env=hidden).stderr
    code = "import shoal; shoal.MLPRegressor(solver='pso', device='cuda').fit([[0], [1]], [0, 1])"
    run = subprocess.run([sys.executable, "-c", code], env=hidden, capture_output=True, text=True)
    assert "DeviceError" in run.stderr
    assert missing in run.stderr

    alone = [shutil.copy(cli.path, "."), *map(str, TRAIN), "--device", "cuda"]
    assert (
        "plug-in, which is not installed"
        in subprocess.run(alone, capture_output=True, text=True).stderr
    )
