"""Signals, forks, threads and locales."""

import locale
import multiprocessing
import os
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV

import shoal


def fit_and_predict(X, y):
    return shoal.MLPClassifier(max_iter=5, n_jobs=2).fit(X, y).predict_proba(X)


def test_ctrl_c_ends_a_grid_search(blobs):
    """The timer is a Python thread, so it fires only because `fit` lets go of the GIL."""
    endless = shoal.MLPClassifier(max_iter=10**9, early_stopping=False, tol=0, max_time=60)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        GridSearchCV(endless, {"alpha": [0, 1]}).fit(*blobs)
    signal.signal(signal.SIGINT, earlier)


def test_a_forked_child_trains_like_its_parent(blobs):
    expected = fit_and_predict(*blobs)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_array_equal(pool.apply_async(fit_and_predict, blobs).get(60), expected)


def test_threads_may_fit_at_once(blobs):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: fit_and_predict(*blobs), range(4)))
    np.testing.assert_array_equal(results, [fit_and_predict(*blobs)] * 4)


def test_a_locale_with_a_decimal_comma_changes_nothing(shop, cli, monkeypatch, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_TEST"], check=True)
    shop.to_csv("shop.csv", index=False)
    text = shop.astype({"price": str}).drop(columns="buys")

    def results():
        shoal.MLPClassifier(max_iter=2, alpha=0.5).fit(text, shop.buys).save("m.shoal")
        return Path("m.shoal").read_bytes(), cli("predict", "m.shoal", "shop.csv", "--proba").stdout

    expected = results()
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "de_TEST")
    earlier = locale.setlocale(locale.LC_ALL)
    locale.setlocale(locale.LC_ALL, "de_TEST")
    try:
        assert results() == expected
        assert locale.localeconv()["decimal_point"] == ","
    finally:
        locale.setlocale(locale.LC_ALL, earlier)
