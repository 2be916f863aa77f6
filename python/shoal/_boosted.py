"""Networks that are trained one after another, each on the rows that the last got wrong."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from ._estimators import ATTRIBUTES_DOC, Classifier, Estimator, Regressor
from ._options import BOOSTING_DOC, NETWORK_DOC, BoostingOptions
from ._tables import Array

_DOC = f"""
    Parameters
    ----------{BOOSTING_DOC.rstrip()}{NETWORK_DOC}{ATTRIBUTES_DOC}n_estimators_ : int
        The networks that were kept.
    estimator_weights_, estimator_errors_ : ndarray
        Their votes, and their weighted errors on the training rows.
    validation_errors_ : ndarray
        The ensemble's error on the validation rows after each round with a vote, kept or not.
    """


class _Boosted(Estimator, BoostingOptions):
    def staged_predict(self, X: Any) -> Iterator[Array]:
        """The predictions of the first network, of the first two, and so on."""
        return self._stages(X, values=not self._classifies)

    def _stages(self, X: Any, *, values: bool) -> Iterator[Array]:
        stages = self._fitted().stages(self._matching_inputs(X).table, values, self.n_jobs)
        return (self._present(*stage, values=values) for stage in stages)

    def _describe(self, about: dict[str, Any], label_dtype: np.dtype[Any] | None) -> None:
        super()._describe(about, label_dtype)
        self.n_estimators_ = len(about["members"])
        self.estimator_weights_ = np.array(about["boosting"]["votes"])
        self.estimator_errors_ = np.array(about["boosting"]["errors"])
        self.validation_errors_ = np.array(about["boosting"]["round_errors"])


class BoostedClassifier(Classifier, _Boosted):
    __doc__ = f"""AdaBoost (SAMME) of small neural networks, on weighted rows.

    Probabilities are the classes' shares of the vote, calibrated on the validation rows.
    {_DOC}classes_ : ndarray
        The labels, sorted.
    """

    def staged_predict_proba(self, X: Any) -> Iterator[Array]:
        """The probabilities after each network, with the calibration of the whole model."""
        return self._stages(X, values=True)


class BoostedRegressor(Regressor, _Boosted):
    __doc__ = f"""AdaBoost.R2 of small neural networks, which predicts their weighted median.
    {_DOC}"""
