import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from safetensors import safe_open

import shoal

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("name", ["format_1_classes", "format_1_numbers", "format_1_boosted"])
def test_a_model_of_each_released_format_predicts_as_it_did(name):
    model = shoal.load(FIXTURES / f"{name}.shoal")
    rows, expected = pd.read_csv(FIXTURES / "rows.csv"), pd.read_csv(FIXTURES / f"{name}.csv")
    if hasattr(model, "classes_"):
        assert list(model.predict(rows)) == list(expected.pop("prediction"))
        np.testing.assert_allclose(model.predict_proba(rows), expected, atol=1e-5)
    else:
        np.testing.assert_allclose(model.predict(rows), expected, rtol=1e-5)


def test_a_model_of_curves_in_format_2_predicts_as_it_did():
    model = shoal.load(FIXTURES / "format_2_curves.shoal")
    file = shoal.read_curve_file(FIXTURES / "curves.csv")
    expected = pd.read_csv(FIXTURES / "format_2_curves.csv").prediction
    predicted = model.predict(file.X, file.times, file.covariates)
    np.testing.assert_allclose(predicted, expected, atol=1e-4)


def test_another_tool_can_open_the_file_and_run_the_network(blobs):
    X, y = blobs
    options = {"hidden_layer_sizes": (5,), "activation": "relu", "n_members": 1}
    model = shoal.MLPRegressor(preprocessing="none", **options).fit(X, y)
    model.save("m.shoal")
    with safe_open("m.shoal", "numpy") as file:
        about = json.loads(file.metadata()["model"])
        w0, b0, w1, b1 = (
            file.get_tensor(f"members.0.layers.{layer}.{part}")
            for layer in range(2)
            for part in ("weight", "bias")
        )
    assert about["task"] == "regression"
    outputs = np.maximum(X @ w0 + b0, 0) @ w1 + b1
    np.testing.assert_allclose(model.predict(X), outputs[:, 0], atol=1e-5)


def test_a_loaded_model_has_its_parameters_and_saves_the_same_bytes(shop):
    y = shop.pop("buys")
    model = shoal.MLPClassifier(hidden_layer_sizes=(8, 4), alpha=0.5, random_state=3).fit(shop, y)
    model.save("first.shoal")
    loaded = shoal.load("first.shoal")
    assert loaded.get_params() == model.get_params()
    loaded.save("second.shoal")
    assert Path("first.shoal").read_bytes() == Path("second.shoal").read_bytes()


def test_a_missing_or_cut_file_is_refused(blobs):
    with pytest.raises(FileNotFoundError):
        shoal.load("m.shoal")
    shoal.MLPClassifier(max_iter=1).fit(*blobs).save("m.shoal")
    Path("m.shoal").write_bytes(Path("m.shoal").read_bytes()[:-9])
    with pytest.raises(shoal.ModelError, match=r"m\.shoal"):
        shoal.load("m.shoal")
