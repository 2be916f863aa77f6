"""Presents `y` to the library, and turns its labels back into what was given."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from sklearn.utils import column_or_1d

from ._core import DataError, Table, Task
from ._tables import Array, array_table, as_frame, column_names, densify, spell


@dataclass(frozen=True)
class Targets:
    table: Table
    task: Task
    dtype: np.dtype[Any]


def as_targets(y: Any, *, classes: bool) -> Targets:
    values, names = _unpack(y)
    if values.ndim not in (1, 2):
        raise DataError(f"y must have one or two dimensions, but its shape is {values.shape}")
    if values.ndim == 1 or values.shape[1] == 1:
        values = (values if values.ndim == 1 else column_or_1d(values, warn=True))[:, None]
    if not classes:
        return Targets(array_table(values, names), Task.regression, values.dtype)
    values = _as_labels(values)
    task = Task.classification if values.shape[1] == 1 else Task.multilabel
    return Targets(array_table(values, names), task, values.dtype)


def class_array(about: dict[str, Any], dtype: np.dtype[Any] | None) -> Array:
    """The `classes_` of a model's description, in the type of the training labels if known."""
    spellings = about["classes"]
    if about["task"] == "multilabel":
        return np.arange(len(spellings))
    values = about["class_values"] or spellings
    if dtype is not None and dtype.kind == "S":
        values = [value.encode() for value in values]
    return np.array(values, dtype=dtype)


def _unpack(y: Any) -> tuple[Array, list[str] | None]:
    if isinstance(y, np.ndarray):
        return densify(y), None
    if (frame := as_frame(y)) is not None:
        return frame.to_numpy(), column_names(frame)
    series = nw.from_native(y, pass_through=True, series_only=True)
    if isinstance(series, nw.Series):
        name: object = series.name
        return series.to_numpy(), [name] if name and isinstance(name, str) else None
    return densify(y), None


def _as_labels(values: Array) -> Array:
    if values.dtype.kind == "O" and not any(isinstance(v, (str, bytes)) for v in values.flat):
        cells = [value if spell(value) else np.nan for value in values.flat]
        values = np.array(cells).reshape(values.shape)
    if values.dtype.kind == "f" and np.any(np.round(values) != values, where=np.isfinite(values)):
        raise DataError("Unknown label type: continuous. Such targets need MLPRegressor.")
    large = values.dtype.kind in "iu" and values.itemsize == 8 and values.size
    if large and max(int(values.max()), -int(values.min())) > 2**53:
        raise DataError("whole-number labels beyond 2**53 must be given as strings")
    if values.dtype.kind in "Mm":
        raise DataError("Unknown label type: dates and durations must be given as strings")
    return values
