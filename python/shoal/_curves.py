"""Presents curves, their times and their covariates to the library as a table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from . import _core
from ._core import DataError
from ._tables import (
    Array,
    Inputs,
    add_array,
    add_series,
    as_frame,
    column_names,
    frame_table,
    seconds_of,
)

_SHAPES = "(cases, channels, steps), (cases, steps), or a list of (channels, steps) arrays"


def curve_inputs(
    X: Any,
    times: Any,
    covariates: Any,
    like: _core.Model | _core.Table | None,
    *,
    naming: bool = False,
) -> Inputs:
    """A frame with names is read as a wide file, whose steps are matched to those of `like`.

    With `naming`, covariates all get names.
    """
    frame = None if isinstance(X, np.ndarray) else as_frame(X)
    if frame is not None and times is None and column_names(frame):
        table = _core.from_wide_form(frame_table(frame), like)
        return Inputs(table, _add_covariates(table, covariates, naming))
    X, names = _split_frames(X if frame is None else frame.to_numpy())
    values, lengths = _pack(X)
    steps = np.full(len(values), values.shape[2]) if lengths is None else lengths
    table = _core.Table(len(steps))
    stamps, shared, dated = (None, False, False) if times is None else _pack_times(times, steps)
    _core.add_curves(table, values, lengths, stamps, shared, dated, names)
    return Inputs(table, _add_covariates(table, covariates, naming))


def _split_frames(X: Any) -> tuple[Any, list[str]]:
    """Cases that are frames with names have a column for each channel."""
    first = as_frame(X[0]) if isinstance(X, (list, tuple)) and X else None
    names = first is not None and column_names(first)
    if not names:
        return X, []
    cases = []
    for number, frame in enumerate(map(as_frame, X), 1):
        if frame is None or set(frame.columns) != set(names):
            raise DataError(f"case {number} must be a frame with the columns {names}, like case 1")
        cases.append(frame.select(names).to_numpy().T)
    return cases, names


def _as_numbers(values: Any) -> Array:
    if sparse.issparse(values):
        raise TypeError("sparse input is not supported for curves; call toarray() on it")
    if isinstance(values, np.ma.MaskedArray):
        return np.asarray(np.ma.filled(values.astype(np.float64), np.nan))
    array = np.asarray(values)
    if array.dtype.kind == "c":
        raise DataError("Complex data not supported")
    plain = array.dtype.kind in "iub" or array.dtype in (np.float32, np.float64)
    aligned = array.dtype.isnative and not any(step % array.itemsize for step in array.strides)
    return array if plain and aligned else array.astype(np.float64)


def _pack(X: Any) -> tuple[Array, NDArray[np.int64] | None]:
    """A block of cases as it is, or one long case and the lengths to cut it into."""
    if not isinstance(X, (list, tuple)) and not sparse.issparse(X):
        X = np.asanyarray(X)
    if isinstance(X, (list, tuple)) or (X.ndim == 1 and X.dtype == object):
        return _pack_list([case if type(case) is np.ndarray else _as_numbers(case) for case in X])
    values = _as_numbers(X)
    if values.ndim not in (2, 3):
        raise DataError(f"X has the shape {values.shape}. Reshape your data to {_SHAPES}")
    if 0 in values.shape[1:]:
        raise DataError(
            f"X has 0 feature(s) (shape={values.shape}) while a minimum of 1 is required."
        )
    return (values if values.ndim == 3 else values[:, None, :]), None


def _pack_list(cases: list[Array]) -> tuple[Array, NDArray[np.int64]]:
    if not cases:
        raise DataError("X has no cases")
    cases = [case[None] if case.ndim == 1 else case for case in cases]
    for number, case in enumerate(cases, 1):
        if case.ndim != 2:
            raise DataError(f"case {number} has the shape {case.shape}, but X must be {_SHAPES}")
        if len(case) != len(cases[0]):
            raise DataError(
                f"case {number} has {len(case)} channels, but case 1 has {len(cases[0])}; "
                "each is (channels, steps)"
            )
    lengths = np.array([case.shape[1] for case in cases], dtype=np.int64)
    return _as_numbers(np.concatenate(cases, axis=1))[None], lengths


def _pack_times(times: Any, steps: Array) -> tuple[NDArray[np.float64], bool, bool]:
    """The times in one run, whether all cases share them, and whether they are dates."""
    if not hasattr(times, "__len__") or len(times) == 0:
        raise DataError("times must be one grid, or one for each case")
    shared = np.ndim(next(iter(times))) == 0
    if not shared and len(times) != len(steps):
        raise DataError(f"X has {len(steps)} cases, but times has {len(times)}")
    block = shared or (isinstance(times, np.ndarray) and times.ndim == 2)
    counts = np.shape(times)[-1] if block else np.array([len(own) for own in times])
    if (wrong := np.flatnonzero(steps != counts)).size:
        case = wrong[0]
        count = np.broadcast_to(counts, steps.shape)[case]
        raise DataError(f"case {case + 1} has {steps[case]} steps, but {count} times")
    flat = np.asarray(times).ravel() if block else np.concatenate(list(times))
    if flat.ndim != 1:
        raise DataError("a case's times must have one dimension, which its channels share")
    if flat.dtype.kind == "O" and hasattr(flat[0], "timestamp"):
        return np.array([moment.timestamp() for moment in flat]), shared, True
    if flat.dtype.kind in "OU" and not _spells_numbers(flat):
        flat = flat.astype("timedelta64[us]" if hasattr(flat[0], "days") else "datetime64[us]")
    seconds = seconds_of(flat) if flat.dtype.kind in "Mm" else flat
    return np.ascontiguousarray(seconds, dtype=np.float64), shared, flat.dtype.kind == "M"


def _spells_numbers(values: Array) -> bool:
    try:
        values.astype(np.float64)
    except (TypeError, ValueError):
        return False
    return True


def _add_covariates(table: _core.Table, covariates: Any, naming: bool) -> list[str]:
    if covariates is None:
        return []
    names: list[str] | None
    columns: list[Any]
    add: Callable[[_core.Table, Any, str], None]
    if isinstance(covariates, dict):
        names, columns, add = list(covariates), [*map(np.asarray, covariates.values())], add_array
    elif (frame := as_frame(covariates)) is not None:
        names, columns, add = column_names(frame), list(frame.iter_columns()), add_series
    else:
        matrix = np.asanyarray(covariates)
        names, columns, add = None, list(matrix.reshape(len(matrix), -1).T), add_array
    names = names or [f"covariate {i + 1}" if naming else "" for i in range(len(columns))]
    if "curves" in names:
        raise DataError('a covariate may not be named "curves"')
    for name, column in zip(names, columns, strict=True):
        if len(column) != table.rows:
            raise DataError(f"X has {table.rows} cases, but the covariates have {len(column)} rows")
        add(table, column, name)
    return names
