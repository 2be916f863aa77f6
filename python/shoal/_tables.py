"""Presents arrays and data frames to the library as tables. Numbers are not copied."""

from __future__ import annotations

import datetime
import numbers
import os
from dataclasses import dataclass
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils import check_array

from ._core import DataError, Table, Unit

Array = NDArray[Any]


@dataclass(frozen=True)
class Inputs:
    table: Table
    names: list[str] | None = None

    @property
    def width(self) -> int:
        """The columns that options can refer to, which leaves out any curves."""
        return self.table.columns if self.names is None else len(self.names)


def as_inputs(X: Any) -> Inputs:
    if isinstance(X, Inputs):
        return X
    if not isinstance(X, np.ndarray) and (frame := as_frame(X)) is not None:
        return Inputs(frame_table(frame), column_names(frame))
    if not (isinstance(X, np.ndarray) and X.ndim == 2 and X.size and X.dtype.kind != "c"):
        X = check_array(X, dtype=None, accept_sparse="csr", ensure_all_finite=False, input_name="X")
    return Inputs(array_table(densify(X)))


def as_frame(data: Any) -> nw.DataFrame[Any] | None:
    frame = nw.from_native(data, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        return frame.collect()
    return frame if isinstance(frame, nw.DataFrame) else None


def column_names(frame: nw.DataFrame[Any]) -> list[str] | None:
    """As in scikit-learn, only strings are names."""
    names: list[Any] = frame.columns
    if not all(isinstance(name, str) for name in names):
        return None
    return [name or f"Unnamed: {i}" for i, name in enumerate(names)]


def densify(matrix: Any) -> Array:
    if not sparse.issparse(matrix):
        return matrix if isinstance(matrix, np.ma.MaskedArray) else np.asarray(matrix)
    rows, columns = matrix.shape
    if 2 * rows * columns * matrix.dtype.itemsize > (
        os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    ):
        raise DataError(
            f"a sparse {rows} x {columns} matrix does not fit in memory once it is dense; "
            "reduce its columns first, as with sklearn.decomposition.TruncatedSVD"
        )
    return np.asarray(matrix.toarray())


def array_table(matrix: Array, names: list[str] | None = None) -> Table:
    table = Table(len(matrix))
    if names is None and matrix.dtype.kind in "fiub":
        add_numbers(table, matrix, "")
    else:
        for i, column in enumerate(matrix.T):
            add_array(table, column, names[i] if names else "")
    return table


def frame_table(frame: nw.DataFrame[Any]) -> Table:
    table = Table(len(frame))
    names = column_names(frame)
    for i, column in enumerate(frame.columns):
        add_series(table, frame.get_column(column), names[i] if names else "")
    return table


def column_table(values: Any, what: str) -> Table | None:
    """One value for each row, such as weights or groups."""
    if values is None:
        return None
    series = nw.from_native(values, pass_through=True, series_only=True)
    if isinstance(series, nw.Series):
        table = Table(len(series))
        add_series(table, series, what)
        return table
    array = np.asarray(values)
    if array.ndim != 1:
        raise DataError(f"{what} must have one dimension, but its shape is {array.shape}")
    return array_table(array[:, None], [what])


def add_series(table: Table, series: nw.Series[Any], name: str) -> None:
    dtype = series.dtype
    unit = Unit.category if dtype in (nw.Categorical, nw.Enum) else Unit.plain
    if dtype == nw.Boolean:
        add_numbers(table, series.cast(nw.Float32).to_numpy()[:, None], name, Unit.boolean)
    elif unit is Unit.plain and dtype not in (nw.String, nw.Object):
        exact = dtype in (nw.Decimal, nw.Int128, nw.UInt128)
        add_array(table, (series.cast(nw.Float64) if exact else series).to_numpy(), name)
    elif series.implementation.is_pandas_like():
        codes, levels = series.to_native().factorize()
        add_words(table, codes, list(levels), name, unit)
    elif dtype == nw.Object:
        add_array(table, series.to_numpy(), name)
    else:
        text = series.cast(nw.String).fill_null("")
        words = text.unique().to_list()
        codes = text.replace_strict(words, range(len(words)), return_dtype=nw.Int32)
        add_words(table, codes.to_numpy(), words, name, unit)


def add_array(table: Table, column: Array, name: str) -> None:
    kind = column.dtype.kind
    if kind in "fiub":
        add_numbers(table, column[:, None], name)
    elif kind in "Mm":
        unit = Unit.seconds if kind == "M" else Unit.plain
        add_numbers(table, seconds_of(column)[:, None], name, unit)
    elif kind == "c":
        raise DataError("Complex data not supported")
    else:
        add_objects(table, column.tolist(), name)


def seconds_of(values: Array) -> Array:
    """Durations in seconds, and dates in seconds since 1970."""
    if values.dtype.kind == "M":
        values = values.astype("datetime64[us]") - np.datetime64(0, "s")
    return np.asanyarray(values / np.timedelta64(1, "s"))


def add_objects(table: Table, values: list[Any], name: str) -> None:
    if all(type(value) in (float, int, type(None)) for value in values):
        add_numbers(table, np.array(values, dtype=np.float64)[:, None], name)
        return
    levels: dict[str, int] = {}
    codes = [levels.setdefault(spell(value), len(levels)) for value in values]
    add_words(table, np.array(codes), list(levels), name, Unit.plain)


def add_numbers(table: Table, matrix: Array, name: str, unit: Unit = Unit.plain) -> None:
    dtype = matrix.dtype
    if dtype.kind == "b":
        unit = Unit.boolean
    if isinstance(matrix, np.ma.MaskedArray):
        matrix = np.ma.filled(matrix.astype(np.float64), np.nan)
    elif dtype.kind == "f" and dtype.itemsize not in (4, 8):
        matrix = matrix.astype(np.float32 if dtype.itemsize < 4 else np.float64)
    elif not dtype.isnative or any(stride % dtype.itemsize for stride in matrix.strides):
        matrix = matrix.astype(dtype.newbyteorder("="))
    table.add_numbers(matrix, name, unit)


def add_words(table: Table, codes: Array, levels: list[Any], name: str, unit: Unit) -> None:
    words = [spell(level) for level in levels]
    table.add_words(np.ascontiguousarray(codes, dtype=np.int32), words, name, unit)


def spell(value: Any) -> str:
    """A cell as a file would hold it. A missing value is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode()
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, datetime.timedelta):
        return str(value.total_seconds())
    if isinstance(value, (numbers.Number, np.generic, datetime.date, datetime.time)):
        return str(value) if value == value else ""
    if isinstance(value, (dict, list, set, tuple, np.ndarray)):
        raise TypeError(
            f"a cell's argument must be a string or a number, not {type(value).__name__}"
        )
    return str(value)
