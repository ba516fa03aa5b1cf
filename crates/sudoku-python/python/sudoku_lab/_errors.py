"""The exceptions. The native module raises them too."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any


class SudokuError(Exception):
    """The base of the package's exceptions."""

    results: Any = None
    """From a batch: what it would have returned. Only the places in `failures` are void."""
    failures: Mapping[int, "SudokuError"] = MappingProxyType({})
    """From a batch: the exception of each puzzle that got no answer, by index."""


class Invalid(SudokuError, ValueError):
    """The input is malformed."""


class Unsupported(SudokuError, ValueError):
    """The puzzle may be sound, but this backend or function does not take it."""


class Unknown(SudokuError):
    """Nothing was proved: time ran out, or the method gave up. There may still be a solution."""

    result: Any = None
    """From a function that returns a dict, such as `explain`, that dict as far as it had got."""
