"""One module for each library. Its `forms` yields ways to train a workload, ready to be timed."""

from collections.abc import Callable, Iterator

# A form's name, the epochs that it runs, and a function that trains and returns the last loss.
Forms = Iterator[tuple[str, int, Callable[[], float]]]
