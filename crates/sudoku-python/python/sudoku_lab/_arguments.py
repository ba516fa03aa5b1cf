"""Checks of the arguments that many functions share."""

import operator

from . import _native
from ._errors import Invalid

LARGEST_NUMBER = 2**64 - 1
NO_LIMIT = 2**128 - 1
USUAL_LIMIT = 1_000_000
MOST_THREADS = 1024


def whole(name: str, value: int, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    """The value, if it is a whole number in this range."""
    if not least <= operator.index(value) <= most:
        raise Invalid(f"{name} must be from {least} to {most}, not {value}")
    return value


def solution_limit(limit: int | None) -> int:
    return NO_LIMIT if limit is None else whole("limit", limit, 1, NO_LIMIT)


def chosen_seed(seed: int | None) -> int:
    return _native.fresh_seed() if seed is None else seed


def session(backend: str, timeout: float | None, seed: int = 0, threads: int | None = 1) -> _native.Session:
    if threads is not None:
        whole("threads", threads, 1, MOST_THREADS)
    return _native.Session(backend, timeout, whole("seed", seed), threads)
