"""Turns an estimator's parameters into the library's options."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from ._core import OptionError
from ._options import DEFAULTS, BoostingOptions, Seed
from ._tables import spell


def draw_seed(random_state: Seed) -> Any:
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(2**31))
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(2**31))
    return random_state


def changed_options(estimator: object, names: list[str] | None, columns: int) -> dict[str, Any]:
    """The options that differ from their defaults, as JSON values."""
    options = {}
    for option, default in DEFAULTS.items():
        value = getattr(estimator, option, default)
        if option == "n_estimators" and value is None and isinstance(estimator, BoostingOptions):
            raise OptionError("n_estimators is None, but must be a whole number of at least 1")
        if value is default:
            continue
        value = _plain(draw_seed(value) if option == "random_state" else value)
        if option == "hidden_layer_sizes" and isinstance(value, int):
            value = [value]
        elif option == "verbose" and isinstance(value, int):
            value = value > 0
        elif option in ("categorical_features", "numeric_features") and isinstance(value, list):
            value = _column_references(option, value, names, columns)
        elif option == "missing_values" and value is not None:
            value = [spell(word) for word in (value if isinstance(value, list) else [value])]
        if value != _plain(default) or type(value) is not type(_plain(default)):
            options[option] = value
    return options


def _plain(value: Any) -> Any:
    """What JSON cannot hold becomes a string, which the option then refuses in its own words."""
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value) if math.isfinite(value) else str(value)
    if isinstance(value, Mapping):
        return {spell(key): _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, Iterable) else repr(value)


def _column_references(option: str, given: list[Any], names: list[str] | None, count: int) -> Any:
    """scikit-learn's masks and indices from 0 become the library's names and numbers from 1."""
    if given and all(isinstance(entry, bool) for entry in given):
        given = [index for index, chosen in enumerate(given) if chosen]
    references = []
    for entry in given:
        if isinstance(entry, int):
            if not -count <= entry < count:
                raise OptionError(f"{option} holds index {entry}, but X has {count} columns")
            entry = names[entry] if names else str(entry % count + 1)
        references.append(entry)
    return references
