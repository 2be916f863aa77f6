from __future__ import annotations

import json
import os

from . import _core
from ._boosted import BoostedClassifier, BoostedRegressor
from ._mlp import MLPClassifier, MLPRegressor


def load(
    path: str | os.PathLike[str],
) -> MLPClassifier | MLPRegressor | BoostedClassifier | BoostedRegressor:
    """Read a model file from any of Shoal's interfaces, as a fitted estimator."""
    model = _core.Model.load(path)
    about = json.loads(model.describe())
    options = about["options"]
    for name in ("hidden_layer_sizes", "inertia"):
        if isinstance(options[name], list):
            options[name] = tuple(options[name])
    numbers = model.task is _core.Task.regression
    estimator: MLPClassifier | MLPRegressor | BoostedClassifier | BoostedRegressor
    if options.get("n_estimators") is None:
        estimator = MLPRegressor() if numbers else MLPClassifier()
    else:
        estimator = BoostedRegressor() if numbers else BoostedClassifier()
    estimator.set_params(
        **{name: options[name] for name in options.keys() & estimator.get_params()}
    )
    estimator._describe(about, None)
    estimator._model = model
    return estimator
