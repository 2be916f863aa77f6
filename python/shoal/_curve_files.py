"""Curves from files, and from one long recording."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._listener import OmissionWarning
from ._tables import Array, spell

Path = str | os.PathLike[str]


class CurveFile(NamedTuple):
    X: Array | list[Array]
    y: Array | None
    times: Array | list[Array] | None
    covariates: dict[str, Array]
    cases: Array | None
    channels: list[str]


def read_curve_file(
    path: Path,
    *,
    target: str | int | None = None,
    form: str | None = None,
    case: str | int | None = None,
    time: str | int | None = None,
    channels: Sequence[str | int] = (),
    covariates: Sequence[str | int] = (),
    header: bool | None = None,
    encoding: str = "",
) -> CurveFile:
    """Read all of a .ts, UCR or CSV file of curves.

    A column is a name, or a number from 1. `form` is wide, long or ucr, and the long form has the
    columns `case`, `time` and `channels`. What is not given is worked out from the file.

    `X` is an array if the cases have one length, and otherwise a list. `times` is one grid if they
    share it, and otherwise one for each case.
    """
    found = _core.read_curves(
        path,
        form,
        spell(target),
        list(map(spell, covariates)),
        spell(case),
        spell(time),
        list(map(spell, channels)),
        header,
        encoding,
    )
    lengths, width = found["lengths"], found["channels"]
    ends = np.cumsum(lengths)[:-1]
    even = bool((lengths == lengths[0]).all())
    values, stamps = found["values"], found["times"]
    if found["dated"]:
        stamps = np.round(stamps * 1e6).astype("datetime64[us]")
    times = None
    if even:
        X = values.reshape(len(lengths), width, -1)
        if stamps.size:
            times = stamps.reshape(len(lengths), -1)
            times = times[0].copy() if (times == times[0]).all() else times
    else:
        X = [one.reshape(width, -1) for one in np.split(values, ends * width)]
        times = np.split(stamps, ends) if stamps.size else None
    return CurveFile(
        X,
        _column(found["target"], whole=not found["regression"]) if "target" in found else None,
        times,
        {column[0]: _column(column, whole=False) for column in found["columns"]},
        _column(found["cases"], whole=True) if "cases" in found else None,
        found["channel_names"],
    )


def read_curves(path: Path, **layout: Any) -> tuple[Array | list[Array], Array | None]:
    """Read a file of curves as `(X, y)`. It takes the keywords of `read_curve_file`."""
    file = read_curve_file(path, **layout)
    lost = [repr(name) for name in file.covariates]
    if file.times is not None and not _evenly_spaced(file.times):
        lost.insert(0, "the uneven times")
    if lost:
        message = f"read_curves leaves out {', '.join(lost)}; read_curve_file returns all of it"
        warnings.warn(message, OmissionWarning, stacklevel=2)
    return file.X, file.y


def sliding_windows(
    recording: Any, y: Any = None, *, size: int, stride: int | None = None
) -> tuple[Array, Array | None, Array]:
    """Cut a recording `(channels, steps)` into windows, as `(X, y, groups)`.

    A window has the target of its last step. `stride` is half the size unless given. With `y`, the
    windows come in groups that share no steps, to pass to `fit` and to any split. Without it, they
    run on without a break.
    """
    recording = np.atleast_2d(np.asarray(recording))
    steps = recording.shape[-1]
    if recording.ndim != 2 or steps < size:
        raise _core.DataError(
            f"the recording has the shape {recording.shape}, but must be (channels, steps) with at "
            f"least {size} steps"
        )
    if y is not None and len(y) != steps:
        raise _core.DataError(f"the recording has {steps} steps, but y has {len(y)}")
    if size < 0 or (stride is not None and stride < 1):
        raise _core.OptionError("size and stride must be positive")
    starts, groups = _core.plan_windows(steps, size, stride or 0, y is not None)
    windows = np.lib.stride_tricks.sliding_window_view(recording, size, axis=1).swapaxes(0, 1)
    return windows[starts], None if y is None else np.asarray(y)[starts + size - 1], groups


def _column(column: tuple[str, Array, Array | None, list[str]], *, whole: bool) -> Array:
    _, numbers, codes, words = column
    if codes is not None:
        cells = zip(codes.tolist(), numbers.tolist(), strict=True)
        return np.array(
            [
                words[code] if code >= 0 else spell(number).removesuffix(".0")
                for code, number in cells
            ]
        )
    exact = (np.abs(numbers) < 2**53).all() and (numbers % 1 == 0).all()
    return numbers.astype(np.int64) if whole and exact else numbers


def _evenly_spaced(times: Array | list[Array]) -> bool:
    cases = [times] if np.ndim(times[0]) == 0 else times
    gaps = np.concatenate([np.diff(own).astype(np.float64) for own in cases])
    return bool(np.allclose(gaps, gaps[:1], rtol=0.05, atol=0))
