"""Networks whose inputs and first weights are functions of time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import accuracy_score, r2_score

from ._core import OptionError
from ._curves import curve_inputs
from ._estimators import ATTRIBUTES_DOC, Classifier, Estimator, Regressor
from ._options import NETWORK_DOC, PROCESS_DOC, ProcessOptions
from ._tables import Array, Inputs, as_inputs, column_table

if TYPE_CHECKING:
    from typing_extensions import Self

Floats = NDArray[np.float64]

_DOC = f"""
    Curves are an array `(cases, channels, steps)` or `(cases, steps)`, or a list of
    `(channels, steps)` arrays. NaN is a gap. `times` is one grid or one for each case, as numbers
    or dates. `covariates` is an array, a data frame or a dict of columns, with a row for each case.

    Parameters
    ----------{PROCESS_DOC.rstrip()}{NETWORK_DOC}{ATTRIBUTES_DOC}n_channels_, channel_names_
        The names are empty unless the curves had some.
    basis_, n_basis_, coefficient_scaling_, alpha_
        What was given or chosen.
    """


class WeightFunctions(NamedTuple):
    """A unit's sum is the integral of `weights` times the channels, less its threshold.

    `band_weights` times the bands' log powers add to that, as do the length and the covariates.
    """

    times: Floats
    weights: Floats  # (channels, units, times)
    thresholds: Floats
    frequencies: Floats
    band_weights: Floats  # (channels, units, frequencies)


class Sensitivity(NamedTuple):
    times: Floats
    over_time: Floats  # (channels, times)
    frequencies: Floats
    over_frequency: Floats  # (channels, frequencies)


class _Process(Estimator, ProcessOptions):
    # With metadata routing on, scikit-learn then passes these along unasked.
    __metadata_request__fit: ClassVar = {"times": True, "covariates": True}
    __metadata_request__score: ClassVar = {"times": True, "covariates": True}

    def fit(  # type: ignore[override]
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        times: Any = None,
        covariates: Any = None,
        eval_set: tuple[Any, ...] | None = None,
        groups: Any = None,
    ) -> Self:
        """Train on curves. Cases of one of the `groups` are never parted by a split.

        `eval_set` is `(X, y)` to validate on, followed by their times and covariates if needed.
        """
        resume = self.warm_start is True and self.__sklearn_is_fitted__()
        columns = {
            "weights": column_table(sample_weight, "sample_weight"),
            "groups": column_table(groups, "groups"),
        }
        inputs = curve_inputs(
            X, times, covariates, self._model if resume else None, naming=not resume
        )
        validation = None
        if eval_set is not None:
            given: tuple[Any, ...] = eval_set[0] if len(eval_set) == 1 else eval_set
            if not 2 <= len(given) <= 4:
                raise OptionError("eval_set must be (X, y), then their times and covariates")
            curves, targets, *more = (*given, None, None)
            validation = curve_inputs(curves, more[0], more[1], inputs.table), targets
        return self._train(inputs, y, columns, eval_set=validation, resume=resume)

    def weight_functions(self, member: int = 0, n_points: int = 201) -> WeightFunctions:
        """The first layer of one of the averaged or boosted networks, in the data's units."""
        if member < 0 or n_points < 0:
            raise OptionError("member and n_points may not be negative")
        profile = self._fitted().weight_functions(member, n_points)
        channels, units, times, over_time, frequencies, over_frequency, thresholds = profile
        return WeightFunctions(
            times,
            over_time.reshape(channels, units, len(times)),
            thresholds,
            frequencies,
            over_frequency.reshape(channels, units, len(frequencies)),
        )

    def sensitivity(self) -> Sensitivity:
        """How much the outputs move with each channel at each time, and in each frequency band."""
        channels, _, times, over_time, frequencies, over_frequency, _ = self._fitted().sensitivity()
        return Sensitivity(
            times,
            over_time.reshape(channels, len(times)),
            frequencies,
            over_frequency.reshape(channels, len(frequencies)),
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        tags.input_tags.sparse = False
        tags.input_tags.allow_nan = True
        return tags

    def _describe(self, about: dict[str, Any], label_dtype: np.dtype[Any] | None) -> None:
        super()._describe(about, label_dtype)
        # A curve has any number of steps.
        for name in ("n_features_in_", "feature_names_in_"):
            self.__dict__.pop(name, None)
        curves = about["curves"]
        self.n_channels_: int = curves["channels"]
        self.channel_names_: list[str] = curves["channel_names"]
        self.basis_: str = curves["basis"]
        self.n_basis_: int = max(curves["functions"], curves["bands"])
        self.coefficient_scaling_: str = curves["scaling"]
        self.alpha_: float = curves["alpha"]

    def _matching_inputs(self, X: Any) -> Inputs:
        return as_inputs(X)

    def _inputs(self, X: Any, times: Any, covariates: Any) -> Inputs:
        return curve_inputs(X, times, covariates, self._fitted())


class ProcessClassifier(Classifier, _Process):
    __doc__ = f"""A few averaged process neural networks that predict classes from curves.
    {_DOC}classes_ : ndarray
        The labels, sorted.
    """

    def predict(self, X: Any, times: Any = None, covariates: Any = None) -> Array:
        return super().predict(self._inputs(X, times, covariates))

    def predict_proba(self, X: Any, times: Any = None, covariates: Any = None) -> Floats:
        """The probability of each of `classes_`, or of each label."""
        return super().predict_proba(self._inputs(X, times, covariates))

    def predict_log_proba(self, X: Any, times: Any = None, covariates: Any = None) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X, times, covariates))

    def score(
        self, X: Any, y: Any, sample_weight: Any = None, times: Any = None, covariates: Any = None
    ) -> float:
        """The accuracy."""
        predicted = self.predict(X, times, covariates)
        return float(accuracy_score(y, predicted, sample_weight=sample_weight))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags


class ProcessRegressor(Regressor, _Process):
    __doc__ = f"""A few averaged process neural networks that predict numbers from curves.
    {_DOC}"""

    def predict(self, X: Any, times: Any = None, covariates: Any = None) -> Floats:
        return super().predict(self._inputs(X, times, covariates))

    def score(
        self, X: Any, y: Any, sample_weight: Any = None, times: Any = None, covariates: Any = None
    ) -> float:
        """The coefficient of determination."""
        return float(r2_score(y, self.predict(X, times, covariates), sample_weight=sample_weight))
