"""Batches from lists, arrays, frames and tensors. NumPy is imported only for whoever brings an array."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from . import _native
from ._errors import Invalid
from ._native import Grid, Puzzle
from ._reading import Box, PuzzleLike, as_text, box_name, read

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

TEXT_OR_OBJECT = "OSTU"
"""The kinds of NumPy's types that are no numbers."""


class ArrayLike(Protocol):
    """An array, a matrix, a `DataFrame` or a tensor."""

    def __array__(self) -> Any: ...


Puzzles = Iterable[PuzzleLike] | ArrayLike


@dataclass(frozen=True)
class Batch:
    """Puzzles as the native module takes them."""

    puzzles: _native.Puzzles
    shape: tuple[int, ...] | None = None
    """That of the array of numbers that they came in, if they did."""

    @property
    def size(self) -> int:
        """The cells of each puzzle of an array."""
        return math.prod((self.shape or ())[1:])

    def array(self, cells: bytearray) -> NDArray[numpy.uint8]:
        import numpy

        return numpy.frombuffer(cells, numpy.uint8).reshape(self.shape)

    def alike(self, items: Sequence[Puzzle | Grid | None]) -> Any:
        """Results as a list for a list, and as an array for an array."""
        return items if self.shape is None else self.array(_native.cells(items, self.size))


def batch(puzzles: Puzzles, box: Box) -> Batch:
    rows = rows_of(puzzles, masked=0)
    if not isinstance(rows, list):
        return Batch(_native.Puzzles.of_cells(*_cells(rows), box_name(box)), rows.shape)
    if box is not None:
        rows = [read(puzzle, box=box) for puzzle in rows]
    ready = (str, Puzzle)
    return Batch(_native.Puzzles.of_list([row if isinstance(row, ready) else as_text(row) for row in rows]))


def rows_of(given: Any, masked: float) -> list[Any] | NDArray[Any]:
    """A plain array if it is an array of numbers, and else a list."""
    if isinstance(given, str | bytes | Puzzle | Grid):
        raise Invalid("a batch is a list or an array: put a single one in a list, and give a file to `load`")
    if not hasattr(given, "__array__"):
        return list(given)
    import numpy

    array = _plain(given, masked)
    if array.ndim == 0 or array.dtype.kind not in "biuf" + TEXT_OR_OBJECT:
        raise Invalid(f"a batch has rows of numbers or texts, and is not {array.dtype} shaped {array.shape}")
    if array.dtype.kind not in TEXT_OR_OBJECT:
        return array
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    rows: list[Any] = (array.astype(str) if array.dtype.kind == "S" else array).tolist()
    # A frame whose columns may lack values gives its numbers as objects.
    if not isinstance(given, numpy.ndarray) and array.ndim == 2 and all(type(it) is int for it in array.flat):
        return numpy.array(rows)
    return rows


def _plain(given: Any, masked: float) -> NDArray[Any]:
    import numpy

    if numpy.ma.is_masked(given):
        if given.dtype.kind in TEXT_OR_OBJECT:
            return numpy.array(given.tolist(), dtype=object)
        return numpy.where(given.mask, masked, numpy.asarray(given))
    try:
        return numpy.asarray(given)
    except (TypeError, RuntimeError):
        # A tensor refuses if it is on a GPU or has a gradient.
        if not hasattr(given, "tolist"):
            raise
        return numpy.array(given.tolist())


def _cells(array: NDArray[Any]) -> tuple[bytes, int]:
    """A byte for each cell, and the side of the puzzles."""
    import numpy

    side = math.isqrt(math.prod(array.shape[1:]))
    if array.shape[1:] not in [(side * side,), (side, side)]:
        raise Invalid(f"an array of puzzles is shaped like (n, 81) or (n, 9, 9), not {array.shape}")
    if array.dtype.kind == "b":
        raise Invalid("an array of puzzles holds numbers, not bool")
    if array.dtype.kind == "f":
        strays = ~numpy.isin(array, range(side + 1))
    else:
        # Seen as unsigned, a negative number is a large one, so one pass finds all that a byte would wrap.
        strays = array.view(array.dtype.str.replace("i", "u")) > side
    if strays.any():
        place = tuple(int(indices[0]) for indices in strays.nonzero())
        raise Invalid(
            f"the array holds {array[place]} at {list(place)}, but a cell is a digit from 0 to {side}"
        )
    return array.astype("uint8", copy=False).tobytes(), side
