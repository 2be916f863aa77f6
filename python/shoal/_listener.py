"""Passes on what the trainer says, as warnings and, if asked, as progress on standard error."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Collection

# From a listener's method, through `_train` and `fit`, to the user's line.
_CALLER = 4


class UnusedOptionWarning(UserWarning):
    """An option was changed from its default but has no effect on this fit."""


class OmissionWarning(UserWarning):
    """Some rows, columns or cells were left out of a fit."""


class Listener:
    def __init__(self, changed_options: Collection[str], *, verbose: bool) -> None:
        self._changed_options = changed_options
        self._verbose = verbose
        self._next_update = 0.0

    def unused_option(self, name: str, reason: str) -> None:
        if name in self._changed_options:
            message = f"{name} has no effect, because {reason}"
            warnings.warn(message, UnusedOptionWarning, stacklevel=_CALLER)

    def note(self, text: str, omission: bool) -> None:
        if self._verbose:
            print(text, file=sys.stderr)
        elif omission:
            warnings.warn(text, OmissionWarning, stacklevel=_CALLER)

    def progress(self, fraction: float, epoch: int, loss: float, validation: float | None) -> None:
        if epoch == 0 or time.monotonic() < self._next_update:
            return
        self._next_update = time.monotonic() + 0.5
        validated = "" if validation is None else f"  valid {validation:.4g}"
        print(f"{fraction:4.0%}  epoch {epoch}  loss {loss:.4g}{validated}", file=sys.stderr)
