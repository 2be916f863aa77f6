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
from ._curve_files import read_curve_file, read_curves, sliding_windows
from ._listener import OmissionWarning, UnusedOptionWarning
from ._load import load
from ._mlp import MLPClassifier, MLPRegressor
from ._network import Network
from ._process import ProcessClassifier, ProcessRegressor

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
    "ProcessClassifier",
    "ProcessRegressor",
    "ShoalError",
    "UnusedOptionWarning",
    "__version__",
    "load",
    "read_curve_file",
    "read_curves",
    "sliding_windows",
    "swarm",
]
