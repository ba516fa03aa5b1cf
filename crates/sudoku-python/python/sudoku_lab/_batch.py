"""Many puzzles at once, on all cores."""

from __future__ import annotations

import json
import math
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, overload

from . import _native
from ._answers import Answers, Row, answers
from ._arguments import USUAL_LIMIT, chosen_seed, session, solution_limit
from ._arrays import Batch, Puzzles, batch
from ._errors import Invalid, SudokuError
from ._native import Grid
from ._reading import Box, PuzzleLike

if TYPE_CHECKING:
    from collections.abc import Iterable

    import numpy
    from numpy.typing import NDArray

T = TypeVar("T")


@overload
def solve_batch(  # type: ignore[overload-overlap]  # An array is iterable too.
    puzzles: NDArray[Any],
    backend: str = ...,
    timeout: float | None = ...,
    *,
    box: Box = ...,
    seed: int = ...,
    threads: int | None = ...,
) -> NDArray[numpy.uint8]: ...
@overload
def solve_batch(
    puzzles: Iterable[PuzzleLike],
    backend: str = ...,
    timeout: float | None = ...,
    *,
    box: Box = ...,
    seed: int = ...,
    threads: int | None = ...,
) -> list[Grid | None]: ...
@overload
def solve_batch(
    puzzles: Puzzles,
    backend: str = ...,
    timeout: float | None = ...,
    *,
    box: Box = ...,
    seed: int = ...,
    threads: int | None = ...,
) -> Any: ...
def solve_batch(
    puzzles: Puzzles,
    backend: str = "auto",
    timeout: float | None = None,
    *,
    box: Box = None,
    seed: int = 0,
    threads: int | None = None,
) -> NDArray[numpy.uint8] | list[Grid | None]:
    """Solve each puzzle of a list, or of an array or a frame shaped like (n, 81) or (n, 9, 9).

    A list or a tensor gives a list of what `solve` would. An array gives a `uint8` array of the same shape, in
    which a puzzle with no solution is all zeros. If any puzzle gets no answer, the first one's exception is raised
    at the end, with the other answers in its `results`.
    """
    solver = _native.Batch(session(backend, timeout, seed, threads))
    given = batch(puzzles, box)
    if given.shape is None or _is_tensor(puzzles):
        return or_raise(*solver.solve(given.puzzles))
    cells, failures = solver.solve_cells(given.puzzles, given.size)
    return or_raise(given.array(cells), failures)


def count_batch(
    puzzles: Puzzles,
    limit: int | None = USUAL_LIMIT,
    *,
    backend: str = "auto",
    timeout: float | None = None,
    box: Box = None,
    threads: int | None = None,
) -> list[int]:
    """Count the solutions of each puzzle, up to `limit`. It takes puzzles, and fails, as `solve_batch` does."""
    solver = _native.Batch(session(backend, timeout, threads=threads))
    return or_raise(*solver.count(batch(puzzles, box).puzzles, solution_limit(limit)))


def rate_batch(
    puzzles: Puzzles, *, timeout: float | None = None, box: Box = None, threads: int | None = None
) -> list[dict[str, Any]]:
    """Give what `rate` does for each puzzle, as rows that `pandas.DataFrame` takes.

    It takes puzzles, and fails, as `solve_batch` does.

    >>> [row["rating"] for row in rate_batch(["1.....2..3.....4"])]
    [1.2]
    """
    rater = _native.Batch(session("auto", timeout, threads=threads))
    texts, failures = rater.rate(batch(puzzles, box).puzzles)
    return or_raise([json.loads(text or "null") for text in texts], failures)


def canonical_batch(puzzles: Puzzles, *, threads: int | None = None) -> Any:
    """Give the same puzzle for all classic 9x9 puzzles that are equal under symmetry.

    A list gives a list of `Puzzle`s, which a `set` takes. An array gives a `uint8` array of the same shape, which
    `numpy.unique(..., axis=0)` takes. It fails as `solve_batch` does.
    """
    given = batch(puzzles, None)
    forms, failures = _native.Batch(session("auto", None, threads=threads)).canonical(given.puzzles)
    return or_raise(given.alike(forms), failures)


def symmetric_copies(
    puzzles: Puzzles,
    solutions: Answers,
    *,
    seed: int | None = None,
    box: Box = None,
    threads: int | None = None,
) -> tuple[Any, Any]:
    """Give the puzzles and their solutions again, each pair under a random symmetry of its own.

    A symmetry relabels the digits, reorders bands, stacks and the lines within them, and may transpose. Variants are
    unsupported. If `puzzles` is an array, both results are `uint8` arrays of its shape; if not, they are lists of
    `Puzzle`s and of `Grid`s. No solution, as `solve_batch` gives it, stays so, and a wrong one is `Invalid`. It
    fails as `solve_batch` does.

    >>> [puzzle], [solution] = symmetric_copies(["1.....2..3.....4"], ["1243342143122134"], seed=1)
    >>> solve_batch([puzzle]) == [solution]
    True
    """
    given = batch(puzzles, box)
    copier = _native.Batch(session("auto", None, chosen_seed(seed), threads))
    results, failures = copier.symmetric_copies(given.puzzles, _one_each(given, solutions))
    pairs = [pair or (None, None) for pair in results]
    copies = given.alike([puzzle for puzzle, _ in pairs]), given.alike([grid for _, grid in pairs])
    return or_raise(copies, failures)


@dataclass(frozen=True, eq=False)
class Grades:
    """The answer of `grade`: columns with an item for each puzzle. `pandas.DataFrame(vars(grades))` is their table.

    All but `fault` are arrays if the puzzles or the predictions were, and else lists.
    """

    correct: Any
    """Whether the prediction is a solution."""
    cell_accuracy: Any
    """The share of all cells that are right."""
    blank_accuracy: Any
    """The share of the puzzle's blanks that are right."""
    fault: list[str | None]
    """The first thing that is wrong, or `None`."""


def grade(
    puzzles: Puzzles,
    predictions: Answers,
    *,
    timeout: float | None = None,
    box: Box = None,
    threads: int | None = None,
) -> Grades:
    """Judge each prediction by the rules, so that any solution of an ambiguous puzzle is correct.

    Predictions are texts, digits, or scores shaped like (n, 81, 9) or (n, 9, 9, 9), of which the highest in each
    cell counts. A malformed one, such as a 10, NaN, a short text or `None`, is wrong and raises nothing. The cells
    of a wrong one are compared with the nearest solution. A bad puzzle fails as in `solve_batch`.

    >>> grades = grade(["1.....2..3.....4"] * 3, ["1243342143122134", "1...342143122134", None])
    >>> grades.correct, grades.blank_accuracy, grades.fault
    ([True, False, False], [1.0, 0.75, 0.0], [None, 'r1c2 is blank', 'there is no answer'])
    """
    given = batch(puzzles, box)
    grader = _native.Batch(session("auto", timeout, threads=threads))
    results, failures = grader.grade(given.puzzles, _one_each(given, predictions))
    marks = [mark or ("it could not be graded", math.nan, math.nan) for mark in results]
    faults = [fault for fault, _, _ in marks]
    correct: Any = [fault is None for fault in faults]
    cells: Any = [share for _, share, _ in marks]
    blanks: Any = [share for _, _, share in marks]
    if hasattr(puzzles, "__array__") or hasattr(predictions, "__array__"):
        import numpy

        correct, cells, blanks = numpy.array(correct, bool), numpy.array(cells), numpy.array(blanks)
    return or_raise(Grades(correct, cells, blanks, faults), failures)


def _one_each(given: Batch, others: Answers) -> list[Row]:
    rows = answers(others)
    if len(rows) != len(given.puzzles):
        raise Invalid(f"there are {len(given.puzzles)} puzzles, but {len(rows)} answers")
    return rows


def _is_tensor(array: object) -> bool:
    return hasattr(array, "tolist") and not isinstance(array, sys.modules["numpy"].ndarray)


def or_raise(results: T, failures: list[tuple[int, SudokuError]]) -> T:
    if not failures:
        return results
    index, first = failures[0]
    error = type(first)(f"puzzle {index}: {first} ({len(failures)} without an answer; see `results`)")
    error.results = results
    error.failures = dict(failures)
    raise error
