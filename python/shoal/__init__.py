"""Small and medium neural networks, trained fast and accurate by default."""

from . import swarm
from ._boosted import BoostedClassifier, BoostedRegressor
from ._core import (
    DataError,
    DeviceError,
    DivergenceError,
    ModelError,
    OptionError,
    ShoalError,
    __version__,
)
from ._listener import OmissionWarning, UnusedOptionWarning
from ._load import load
from ._mlp import MLPClassifier, MLPRegressor
from ._network import Network

__all__ = [
    "BoostedClassifier",
    "BoostedRegressor",
    "DataError",
    "DeviceError",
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
    "swarm",
]
