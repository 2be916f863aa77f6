"""What all the scikit-learn estimators share. They convert and call; the library does the work."""

from __future__ import annotations

import json
import os
import warnings
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import NotFittedError

from . import _core
from ._listener import Listener
from ._parameters import changed_options
from ._tables import Array, Inputs, as_inputs, column_table
from ._targets import as_targets, class_array

if TYPE_CHECKING:
    from typing_extensions import Self

ATTRIBUTES_DOC = """
    Attributes
    ----------
    n_iter_ : int
        The epochs that the first member has run.
    loss_curve_, validation_curve_ : list of float
        Its training loss after each epoch, and its validation loss if it had any.
    stop_reason_ : str
        Why its last fit ended.
    n_features_in_, feature_names_in_, n_outputs_
        As in scikit-learn.
    """


class Estimator(BaseEstimator):
    _classifies: ClassVar[bool]
    _model: _core.Model
    n_jobs: int | None
    preprocessing: str
    warm_start: bool

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        eval_set: tuple[Any, Any] | None = None,
        groups: Any = None,
        time: Any = None,
    ) -> Self:
        """Train on an array, a sparse matrix, or a pandas, polars or Arrow table.

        `eval_set` is `(X, y)` to validate on. Otherwise some rows are held out: whole `groups`
        if they are given, or the latest by `time`.
        """
        resume = self.warm_start is True and self.__sklearn_is_fitted__()
        columns = {
            "weights": column_table(sample_weight, "sample_weight"),
            "groups": column_table(groups, "groups"),
            "times": column_table(time, "time"),
        }
        return self._train(X, y, columns, eval_set=eval_set, resume=resume)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model file that `shoal.load` and the command line read."""
        self._fitted().save(path)

    @property
    def loss_curve_(self) -> list[float]:
        return self._fitted().loss_curve

    @property
    def validation_curve_(self) -> list[float]:
        return self._fitted().validation_curve

    @property
    def loss_(self) -> float:
        return self.loss_curve_[-1]

    @property
    def n_iter_(self) -> int:
        return len(self.loss_curve_)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = self.preprocessing != "none"
        return tags

    def _fitted(self) -> _core.Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet; call fit first.")
        return self._model

    def _train(
        self,
        X: Any,
        y: Any,
        columns: dict[str, _core.Table | None],
        *,
        resume: bool,
        eval_set: tuple[Any, Any] | None = None,
        incremental: bool = False,
    ) -> Self:
        if y is None:
            name = type(self).__name__
            raise ValueError(f"{name} requires y to be passed, but the target y is None")
        inputs = self._matching_inputs(X) if resume else as_inputs(X)
        targets = as_targets(y, classes=self._classifies)
        options = changed_options(self, inputs.names, inputs.width)
        model, self.stop_reason_ = _core.train(
            _core.Dataset(inputs.table, targets.table, targets.task, **columns),
            None if eval_set is None else self._validation_data(eval_set),
            json.dumps(options),
            self._model if resume else None,
            incremental,
            Listener(options, verbose=options.get("verbose") is True),
        )
        if not resume:
            self._describe(json.loads(model.describe()), targets.dtype)
        self._model = model
        return self

    def _validation_data(self, eval_set: Any) -> _core.Dataset:
        # LightGBM and XGBoost take a list of pairs.
        pair = eval_set[0] if len(eval_set) == 1 else eval_set
        if len(pair) != 2 or isinstance(pair[0], tuple):
            raise _core.OptionError("eval_set must be one pair (X, y)")
        targets = as_targets(pair[1], classes=self._classifies)
        return _core.Dataset(as_inputs(pair[0]).table, targets.table, targets.task)

    def _describe(self, about: dict[str, Any], label_dtype: np.dtype[Any] | None) -> None:
        names = [column["name"] for column in about["inputs"]]
        self.n_features_in_ = len(names)
        self.n_outputs_: int = about["members"][0]["sizes"][-1]
        if all(names):
            self.feature_names_in_ = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        if self._classifies:
            self.classes_ = class_array(about, label_dtype)

    def _matching_inputs(self, X: Any) -> Inputs:
        inputs = as_inputs(X)
        named = hasattr(self, "feature_names_in_")
        if named and inputs.names:
            return inputs
        name = type(self).__name__
        if inputs.table.columns != self.n_features_in_:
            raise _core.DataError(
                f"X has {inputs.table.columns} features, but {name} is expecting "
                f"{self.n_features_in_} features as input."
            )
        if named:
            message = f"X does not have valid feature names, but {name} was fitted with them"
            warnings.warn(f"{message}; its columns are taken in order", stacklevel=4)
        return inputs

    def _predict(self, X: Any, *, values: bool) -> Array:
        model = self._fitted()
        table = self._matching_inputs(X).table
        return self._present(*model.predict(table, values, self.n_jobs), values=values)

    def _present(self, numbers: Array, labels: Array, *, values: bool) -> Array:
        """The library's flat results, as scikit-learn shapes them."""
        if values:
            flat = self.n_outputs_ == 1 and not self._classifies
            return numbers if flat else numbers.reshape(-1, self.n_outputs_)
        if self._model.task is _core.Task.classification:
            return self.classes_[labels]
        return labels.reshape(-1, self.n_outputs_).astype(np.int64)


class Classifier(ClassifierMixin, Estimator):
    _classifies = True

    def predict(self, X: Any) -> Array:
        return self._predict(X, values=False)

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """The probability of each of `classes_`, or of each label."""
        return self._predict(X, values=True)

    def predict_log_proba(self, X: Any) -> NDArray[np.float64]:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))


class Regressor(RegressorMixin, Estimator):
    _classifies = False

    def predict(self, X: Any) -> NDArray[np.float64]:
        return self._predict(X, values=True)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
