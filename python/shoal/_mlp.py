"""Networks that are trained apart and averaged."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.utils.metaestimators import available_if

from . import _core
from ._estimators import ATTRIBUTES_DOC, Classifier, Regressor
from ._options import NETWORK_DOC, NetworkOptions
from ._tables import column_table
from ._targets import as_targets

if TYPE_CHECKING:
    from typing_extensions import Self


def _steps_on_any_rows(estimator: NetworkOptions) -> bool:
    return estimator.solver in ("auto", "adam", "sgd", "gd")


class MLPClassifier(Classifier, NetworkOptions):
    __doc__ = f"""A few averaged neural networks that predict classes.

    Labels may be text, booleans or whole numbers. A `y` with several columns of 0 and 1 is
    multilabel. Probabilities are calibrated on the validation rows.

    Parameters
    ----------{NETWORK_DOC}{ATTRIBUTES_DOC}classes_ : ndarray
        The labels, sorted.
    """

    @available_if(_steps_on_any_rows)
    def partial_fit(self, X: Any, y: Any, sample_weight: Any = None, classes: Any = None) -> Self:
        """Run one epoch on these rows, at a constant rate.

        The first call fits the encoders, and needs all the `classes` if `y` lacks some.
        """
        resume = self.__sklearn_is_fitted__()
        if resume and classes is not None and not np.array_equal(np.unique(classes), self.classes_):
            raise _core.DataError(
                f"classes={classes!r} is not the same as {self.classes_!r} before"
            )
        declared = None if resume or classes is None else as_targets(classes, classes=True)
        columns = {
            "weights": column_table(sample_weight, "sample_weight"),
            "classes": declared.table if declared else None,
        }
        self._train(X, y, columns, resume=resume, incremental=True)
        if declared:
            self._describe(json.loads(self._model.describe()), declared.dtype)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags


class MLPRegressor(Regressor, NetworkOptions):
    __doc__ = f"""A few averaged neural networks that predict one or more numbers.

    Unless preprocessing is none, losses are those of the standardised targets.

    Parameters
    ----------{NETWORK_DOC}{ATTRIBUTES_DOC}"""

    @available_if(_steps_on_any_rows)
    def partial_fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Run one epoch on these rows, at a constant rate. The first call fits the encoders."""
        columns = {"weights": column_table(sample_weight, "sample_weight")}
        return self._train(X, y, columns, resume=self.__sklearn_is_fitted__(), incremental=True)
