"""The commands at work, checked against Python and scikit-learn's metrics."""

import gzip
import io
import os
import pty
import signal
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import shoal

TRAIN = ("train", "shop.csv", "--target", "buys", "-o", "m.shoal")


@pytest.fixture(autouse=True)
def _write_the_table(shop, _work_in_a_fresh_folder):
    shop.to_csv("shop.csv", index=False)


def predictions(cli, *words):
    text = cli("predict", "m.shoal", *words).stdout
    return pd.read_csv(io.StringIO(text))


def test_a_file_and_a_frame_give_the_same_model(cli, shop):
    summary = cli.json(*TRAIN)
    assert summary["rows"] == len(shop)
    assert {"epochs", "train_loss", "train_seconds", "stop_reason"} <= set(summary)
    printed = predictions(cli, "shop.csv", "--proba")
    assert list(printed) == ["prediction", "proba_no", "proba_yes"]
    y = shop.pop("buys")
    for model in (shoal.load("m.shoal"), shoal.MLPClassifier().fit(shop, y)):
        assert list(model.predict(shop)) == list(printed.prediction)
        np.testing.assert_allclose(model.predict_proba(shop), printed.iloc[:, 1:], atol=1e-12)


def test_class_scores_are_scikit_learns(cli, shop):
    cli(*TRAIN, "--epochs", 2)
    printed, scores = (
        predictions(cli, "shop.csv", "--proba"),
        cli.json("eval", "m.shoal", "shop.csv"),
    )
    labels, odds = (shop.buys, printed.prediction), (shop.buys, printed.proba_yes)
    assert scores["accuracy"] == pytest.approx(metrics.accuracy_score(*labels))
    assert scores["balanced_accuracy"] == pytest.approx(metrics.balanced_accuracy_score(*labels))
    assert scores["log_loss"] == pytest.approx(metrics.log_loss(*odds))
    assert scores["roc_auc"] == pytest.approx(metrics.roc_auc_score(*odds))
    assert scores["confusion_matrix"] == metrics.confusion_matrix(*labels).tolist()


def test_weighted_regression_scores_are_scikit_learns(cli, shop):
    shop.assign(w=np.arange(len(shop)) % 4).to_csv("shop.csv", index=False)
    cli("train", "shop.csv", "--target", "price", "--weight", "w", "-o", "m.shoal")
    pair = shop.price, predictions(cli, "shop.csv").prediction
    scores = cli.json("eval", "m.shoal", "shop.csv", "--weight", "w")
    weights = {"sample_weight": np.arange(len(shop)) % 4}
    assert scores["rmse"] == pytest.approx(metrics.root_mean_squared_error(*pair, **weights))
    assert scores["mae"] == pytest.approx(metrics.mean_absolute_error(*pair, **weights))
    assert scores["r2"] == pytest.approx(metrics.r2_score(*pair, **weights))


def test_training_says_what_it_decided_and_flags_override_it(cli, shop):
    shop.assign(buys=shop.buys.mask(shop.index < 3), code=[f"c{i}" for i in shop.index]).to_csv(
        "shop.csv", index=False
    )
    said = cli(*TRAIN).stderr
    for words in ("classification", "3 rows without a target", "code", "town", "day"):
        assert words in said
    cli(*TRAIN, "--categorical", "visits", "--drop", "day")
    types = {c["name"]: c["type"] for c in cli.json("inspect", "m.shoal")["inputs"]}
    assert types["visits"] == "category"
    assert "day" not in types
    assert "Åre" in cli("inspect", "m.shoal").stdout


def test_a_spreadsheets_export_gzip_and_standard_input_give_the_same_bytes(cli, shop):
    cli(*TRAIN)
    clean = Path("m.shoal").read_bytes()
    text = "Sales report\r\n\r\n" + shop.to_csv(
        index=False, sep=";", decimal=",", na_rep="#N/A", lineterminator="\r\n"
    )
    Path("export.csv").write_bytes(text.encode("utf-8-sig"))
    Path("export.gz").write_bytes(gzip.compress(text.encode("cp1252")))
    for source in (["export.csv"], ["export.gz", "--encoding", "cp1252"], ["-"]):
        cli("train", *source, "--target", "buys", "-o", "other.shoal", input=text)
        assert Path("other.shoal").read_bytes() == clean


def test_kept_columns_come_through_unchanged_and_formulas_stay_text(cli, shop):
    cli(*TRAIN, "--epochs", 1)
    keys = ["007", "12345678901234567890123", "1.50", "a,b", "NA", "=1+1"]
    shop.head(len(keys)).assign(key=keys).to_csv("new.csv", index=False)
    cli("predict", "m.shoal", "new.csv", "--keep", "key", "-o", "out.csv")
    kept = pd.read_csv("out.csv", dtype=str, keep_default_na=False)
    assert list(kept.key) == [*keys[:-1], "'=1+1"]


def test_a_level_that_is_spelled_anew_is_reported(cli, shop):
    cli(*TRAIN, "--epochs", 1)
    assert cli("predict", "m.shoal", "shop.csv").stderr == ""
    shop.head(3).assign(town=["BATH", "Cork", "BATH"]).to_csv("new.csv", index=False)
    for command in ("predict", "eval"):
        assert '2 rows of "town": "BATH"' in cli(command, "m.shoal", "new.csv").stderr


def test_several_targets_give_several_predictions(cli):
    cli("train", "shop.csv", "--target", "price,visits", "-o", "m.shoal")
    means = predictions(cli, "shop.csv").mean()
    assert list(means) == pytest.approx([50, 4], abs=1)


def test_cross_validation_scores_each_row_once(cli, shop):
    scores = cli.json("cv", "shop.csv", "--target", "buys", "--folds", 3)
    assert [scores["rows"], len(scores["folds"])] == [len(shop), 3]
    assert scores["accuracy"] > 0.85


@pytest.mark.parametrize("flags", [[], ["--n-members", "1"], ["--solver", "gd"]])
def test_ctrl_c_keeps_the_model_so_far_and_a_terminal_shows_a_bar(cli, flags):
    screen, terminal = pty.openpty()
    endless = ["--epochs", "1000000000", "--no-early-stopping", "--tol", "0", "--max-time", "60"]
    command = [cli.path, *TRAIN, *endless, *flags, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, text=True) as run:
        os.close(terminal)
        shown = b""
        while b"]" not in shown or b"loss" not in shown:
            shown += os.read(screen, 4096)
        run.send_signal(signal.SIGINT)
        assert '"stop_reason":"interrupted"' in run.communicate(timeout=30)[0]
    os.close(screen)
    assert shoal.load("m.shoal").n_iter_ > 0
