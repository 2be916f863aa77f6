"""Arrays, frames and labels in all the forms that callers hold them."""

import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

import shoal


def probabilities(X, y):
    return shoal.MLPClassifier(max_iter=3).fit(X, y).predict_proba(X)


def read_only(array):
    copy = array.copy()
    copy.flags.writeable = False
    return copy


@pytest.mark.parametrize(
    "convert",
    [
        np.asfortranarray,
        read_only,
        np.ndarray.tolist,
        sparse.csr_matrix,
        sparse.coo_array,
        pd.DataFrame,
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
        lambda X: X[::-1].copy()[::-1],
        *(lambda X, to=to: X.astype(to) for to in ("f2", "f4", ">f8", "i1", "u2", "i8", "O", "U4")),
    ],
)
def test_any_form_of_an_array_gives_the_same_model(blobs, convert):
    X, y = np.abs(3 * blobs[0]).round(), blobs[1]
    np.testing.assert_array_equal(probabilities(convert(X), y), probabilities(X, y))


@pytest.mark.parametrize(
    "convert",
    [
        pl.from_pandas,
        pa.Table.from_pandas,
        pd.DataFrame.convert_dtypes,
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.astype({"town": "category"}),
        lambda frame: frame.astype(object),
        lambda frame: pl.from_pandas(frame).cast({"town": pl.Categorical, "day": pl.Date}),
    ],
)
def test_any_form_of_a_frame_gives_the_same_model(shop, convert):
    y = shop.pop("buys")
    shop.loc[::17, ["town", "day"]] = None
    np.testing.assert_array_equal(probabilities(convert(shop), y), probabilities(shop, y))


def test_columns_are_matched_by_name_and_levels_by_spelling(shop):
    y = shop.pop("buys")
    model = shoal.MLPClassifier().fit(shop, y)
    assert list(model.feature_names_in_) == list(shop)
    assert model.score(shop, y) > 0.9

    bath = shop.town == "Bath"
    other = shop[bath].astype({"town": pd.CategoricalDtype(["Oslo", "Bath"])}).iloc[:, ::-1]
    np.testing.assert_array_equal(model.predict_proba(other), model.predict_proba(shop)[bath])
    with pytest.raises(shoal.DataError, match="town"):
        model.predict(shop.drop(columns="town"))


def test_an_identifier_is_left_out_with_a_warning(shop):
    y = shop.pop("buys")
    named = shop.assign(order=[f"order-{i}" for i in range(len(shop))])
    with pytest.warns(shoal.OmissionWarning, match="order"):
        np.testing.assert_array_equal(probabilities(named, y), probabilities(shop, y))


@pytest.mark.parametrize("early_stopping", [True, False])
@pytest.mark.parametrize(
    "labels", [("no", "yes"), ("NA", "None"), (False, True), (-1, 1), (3, 700), (1.0, 2.0)]
)
def test_labels_come_back_as_given(blobs, labels, early_stopping):
    X, y = blobs[0], np.array(labels)[blobs[1]]
    model = shoal.MLPClassifier(early_stopping=early_stopping).fit(X, y)
    model.save("m.shoal")
    predicted = model.predict(X)
    assert predicted.dtype == y.dtype
    assert np.mean(predicted == y) > 0.95
    assert shoal.load("m.shoal").predict(X).tolist() == predicted.tolist()


def test_the_callers_arrays_are_neither_changed_nor_copied():
    X = np.random.default_rng(0).normal(size=(100_000, 10))
    y, weights = X[:, 0].copy(), np.abs(X[:, 1])
    before = [array.copy() for array in (X, y, weights)]
    model = shoal.MLPRegressor(hidden_layer_sizes=(4,), max_iter=1, n_members=1)
    tracemalloc.start()
    model.fit(X, y, weights)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < y.nbytes / 2
    for array, original in zip((X, y, weights), before, strict=True):
        np.testing.assert_array_equal(array, original)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda X, y: (X, y[:-1]), "399"),
        (lambda X, y: (X, 0 * y), "one class"),
        (lambda X, y: (X, y + 0.5), "MLPRegressor"),
        (lambda X, y: (X, y, -np.ones(len(y))), "weight"),
        (lambda X, y: (np.where(X > 2, np.inf, X), y), "inf"),
    ],
)
def test_bad_data_is_named_and_leaves_the_last_fit_alone(blobs, spoil, message):
    model = shoal.MLPClassifier(max_iter=2).fit(*blobs)
    before = model.predict_proba(blobs[0])
    with pytest.raises(shoal.DataError, match=message):
        model.fit(*spoil(*blobs))
    np.testing.assert_array_equal(model.predict_proba(blobs[0]), before)
