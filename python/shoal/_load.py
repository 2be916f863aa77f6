from __future__ import annotations

import json
import os

from . import _core
from ._boosted import BoostedClassifier, BoostedRegressor
from ._mlp import MLPClassifier, MLPRegressor
from ._process import ProcessClassifier, ProcessRegressor

_Table = MLPClassifier | MLPRegressor | BoostedClassifier | BoostedRegressor
_Loaded = _Table | ProcessClassifier | ProcessRegressor


def load(path: str | os.PathLike[str]) -> _Loaded:
    """Read a model file from any of Shoal's interfaces, as a fitted estimator."""
    model = _core.Model.load(path)
    about = json.loads(model.describe())
    options = about["options"]
    for name in ("hidden_layer_sizes", "inertia"):
        if isinstance(options[name], list):
            options[name] = tuple(options[name])
    numbers = model.task is _core.Task.regression
    estimator: _Loaded
    if "curves" in about:
        estimator = ProcessRegressor() if numbers else ProcessClassifier()
    elif options.get("n_estimators") is None:
        estimator = MLPRegressor() if numbers else MLPClassifier()
    else:
        estimator = BoostedRegressor() if numbers else BoostedClassifier()
    estimator.set_params(
        **{name: options[name] for name in options.keys() & estimator.get_params()}
    )
    estimator._describe(about, None)
    estimator._model = model
    return estimator
