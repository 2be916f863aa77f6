import enum
import os
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._listener import Listener

__version__: str
_Floats = NDArray[np.float32]
_Doubles = NDArray[np.float64]
_Profile = tuple[int, int, _Doubles, _Doubles, _Doubles, _Doubles, _Doubles]

class ShoalError(ValueError): ...
class OptionError(ShoalError): ...
class DataError(ShoalError): ...
class ModelError(ShoalError): ...
class DeviceError(ShoalError): ...
class DivergenceError(ShoalError): ...

class Unit(enum.Enum):
    plain = 0
    boolean = 1
    category = 2
    seconds = 3

class Task(enum.Enum):
    classification = 0
    multilabel = 1
    regression = 2

class Table:
    def __init__(self, rows: int, /) -> None: ...
    @property
    def rows(self) -> int: ...
    @property
    def columns(self) -> int: ...
    def add_numbers(self, matrix: NDArray[Any], name: str, unit: Unit, /) -> None: ...
    def add_words(
        self, codes: NDArray[np.int32], words: list[str], name: str, unit: Unit, /
    ) -> None: ...

class Dataset:
    def __init__(
        self,
        inputs: Table,
        targets: Table,
        task: Task,
        weights: Table | None = None,
        groups: Table | None = None,
        times: Table | None = None,
        classes: Table | None = None,
    ) -> None: ...

class Model:
    @staticmethod
    def load(path: str | os.PathLike[str], /) -> Model: ...
    def save(self, path: str | os.PathLike[str], /) -> None: ...
    def describe(self) -> str: ...
    def sensitivity(self) -> _Profile: ...
    def weight_functions(self, member: int, points: int, /) -> _Profile: ...
    @property
    def task(self) -> Task: ...
    @property
    def loss_curve(self) -> list[float]: ...
    @property
    def validation_curve(self) -> list[float]: ...
    def predict(
        self, table: Table, probabilities: bool, n_jobs: int | None
    ) -> tuple[NDArray[np.float64], NDArray[np.int32]]: ...
    def stages(
        self, table: Table, probabilities: bool, n_jobs: int | None
    ) -> Iterator[tuple[NDArray[np.float64], NDArray[np.int32]]]: ...

class Network:
    def __init__(self, sizes: list[int], activation: str, n_jobs: int | None) -> None: ...
    def initial_weights(self, seed: int, /) -> _Floats: ...
    def forward(self, weights: _Floats, inputs: _Floats, /) -> _Floats: ...
    def backward(self, weights: _Floats, inputs: _Floats, gradient: _Floats, /) -> _Floats: ...
    def squared_error(
        self, weights: _Floats, inputs: _Floats, targets: _Floats, row_weights: _Floats, /
    ) -> tuple[float, _Floats]: ...
    def log_loss(
        self, weights: _Floats, inputs: _Floats, labels: NDArray[np.int32], row_weights: _Floats, /
    ) -> tuple[float, _Floats]: ...

def train(
    data: Dataset,
    validation: Dataset | None,
    options: str,
    start: Model | None,
    incremental: bool,
    listener: Listener,
) -> tuple[Model, str]: ...
def minimize(
    judge: Callable[[_Floats], NDArray[np.float64]],
    low: list[float],
    high: list[float],
    start: list[float],
    options: str,
    /,
) -> tuple[_Floats, float, list[float], str]: ...
def add_curves(
    table: Table,
    values: NDArray[Any],
    lengths: NDArray[np.int64] | None,
    times: _Doubles | None,
    shared: bool,
    dated: bool,
    names: list[str],
) -> None: ...
def from_wide_form(table: Table, like: Model | Table | None) -> Table: ...
def read_curves(
    path: str | os.PathLike[str],
    form: str | None,
    target: str,
    covariates: list[str],
    case: str,
    time: str,
    channels: list[str],
    header: bool | None,
    encoding: str,
) -> dict[str, Any]: ...
def plan_windows(
    steps: int, size: int, stride: int, blocks: bool, /
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
def describe_options() -> str: ...
def simd_target() -> str: ...
def measure_peak(rounds: int, /) -> float: ...
