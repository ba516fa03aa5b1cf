"""What a model answers, in any form: texts, digits or scores. No single answer is ever an error."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ._arrays import ArrayLike, rows_of
from ._errors import Invalid
from ._native import Grid

if TYPE_CHECKING:
    from numpy.typing import NDArray

Answers = Iterable[Any] | ArrayLike
Row = str | bytes | tuple[bytes] | None
"""An answer as a text, or as the bytes of a `float64` for each cell. In a tuple, those are places of digits from 0."""


def answers(given: Answers) -> list[Row]:
    rows = rows_of(given, masked=math.nan)
    if isinstance(rows, list):
        return [_answer(row) for row in rows]
    if _are_scores(rows.shape[1:]):
        return [(row.tobytes(),) for row in _likeliest(rows)]
    if rows.ndim > 3 or rows.ndim == 3 and rows.shape[1] != rows.shape[2]:
        raise Invalid(
            f"answers are shaped like (n, 81) or (n, 9, 9), and scores (n, 81, 9), not {rows.shape}"
        )
    return [row.tobytes() for row in rows.astype("float64", copy=False)]


def _are_scores(shape: tuple[int, ...]) -> bool:
    """Whether one answer of this shape has, last, a score for each digit of each cell."""
    side = shape[-1] if shape else 0
    return side > 1 and shape in [(side * side, side), (side, side, side)]


def _likeliest(scores: NDArray[Any]) -> NDArray[Any]:
    """The place of the highest score in each cell, or NaN if a score is."""
    import numpy

    return numpy.where(numpy.isnan(scores).any(axis=-1), math.nan, scores.argmax(axis=-1)).astype("float64")


def _answer(row: Any) -> Row:
    if isinstance(row, Grid):
        return _packed(row.cells)
    if isinstance(row, bytes):
        return row.decode(errors="replace")
    if isinstance(row, str):
        return row.encode(errors="replace").decode()
    cells = _as_lists(row)
    if not isinstance(cells, list):
        return None
    if all(isinstance(line, str) and len(line) == len(cells) for line in cells):
        return _answer("\n".join(cells))
    if _are_scores(_shape(cells)):
        lines = cells if len(_shape(cells)) == 3 else [cells]
        return (_packed([_likeliest_of(scores) for line in lines for scores in _listed(line)]),)
    return _packed([_number(cell) for line in cells for cell in _listed(line)])


def _packed(numbers: Sequence[float]) -> bytes:
    return struct.pack(f"{len(numbers)}d", *numbers)


def _as_lists(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_as_lists(item) for item in value]
    return value


def _shape(cells: Any) -> tuple[int, ...]:
    return (len(cells), *_shape(cells[0])) if isinstance(cells, list) and cells else ()


def _listed(line: Any) -> list[Any]:
    return line if isinstance(line, list) else [line]


def _likeliest_of(scores: Any) -> float:
    numbers = [_number(score) for score in _listed(scores)]
    return math.nan if not numbers or any(map(math.isnan, numbers)) else numbers.index(max(numbers))


def _number(cell: Any) -> float:
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan
