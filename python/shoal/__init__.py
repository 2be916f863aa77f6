"""Small and medium neural networks, trained fast and accurate by default."""

from ._core import DataError, DivergenceError, ModelError, OptionError, ShoalError, __version__
from ._estimators import MLPClassifier, MLPRegressor, load
from ._listener import OmissionWarning, UnusedOptionWarning
from ._network import Network

__all__ = [
    "DataError",
    "DivergenceError",
    "MLPClassifier",
    "MLPRegressor",
    "ModelError",
    "Network",
    "OmissionWarning",
    "OptionError",
    "ShoalError",
    "UnusedOptionWarning",
    "__version__",
    "load",
]
