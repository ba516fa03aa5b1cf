"""Puzzles from texts, lists, arrays and files."""

import json
import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

from . import _native
from ._errors import Invalid, Unsupported
from ._native import Grid, Puzzle


class Array(Protocol):
    """A NumPy array, a tensor, or anything else that can become lists."""

    def tolist(self) -> Any: ...


PuzzleLike = Puzzle | str | Sequence[Any] | Array
Box = str | tuple[int, int] | None
Names = str | Iterable[str]
FilePath = str | os.PathLike[str]


def read(puzzle: PuzzleLike, *, box: Box = None, rules: Names = ()) -> Puzzle:
    """Read one puzzle: any text that the command line reads, nested lists, or an array.

    `box` gives the boxes, height first, where they are not the usual ones. `rules` adds rules of the whole grid,
    such as `"diagonal"`. What is read but not enforced, such as a setter's drawings, gets a warning.

    >>> read([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]])
    <Puzzle 1.....2..3.....4>
    """
    if isinstance(puzzle, Puzzle) and box is None and not rules:
        return puzzle
    result, notes = _native.read(as_text(puzzle), box_name(box), names(rules))
    warn(notes)
    return result


def load(source: FilePath, *, box: Box = None, rules: Names = ()) -> list[Puzzle]:
    """Read all the puzzles of a file, or of a built-in set such as `"hard"` if no file has that name."""
    name = os.fspath(source)
    built_in = None if Path(name).is_file() else _native.set_text(name)
    content = Path(name).read_bytes() if built_in is None else built_in.encode()
    puzzles, notes = _native.read_all(content, name, box_name(box), names(rules))
    warn(notes)
    return puzzles


def as_text(puzzle: PuzzleLike) -> str:
    """Lists go to the reader as JSON, so that they mean just what they would in a file."""
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, Puzzle):
        return puzzle.convert("json")
    if isinstance(puzzle, Grid):
        if not puzzle.puzzle.is_regular:
            raise Unsupported("the digits of an irregular board make no puzzle without its rules")
        # A solution keeps the boxes of its puzzle.
        return json.dumps({"puzzle": puzzle.tolist(), "box": puzzle.puzzle.box})
    try:
        return json.dumps(puzzle, default=_as_list)
    except (ValueError, TypeError, RecursionError) as error:
        raise Invalid(f"this is no puzzle: {error}") from None


def _as_list(value: Any) -> Any:
    if not hasattr(value, "tolist") and hasattr(value, "__array__"):
        value = value.__array__()
    if not hasattr(value, "tolist"):
        raise Invalid(f"expected a text, lists or an array, and found {type(value).__name__}")
    return value.tolist()


def box_name(box: Box) -> str | None:
    return box if box is None or isinstance(box, str) else "x".join(map(str, box))


def names(given: Names) -> list[str]:
    """Names from a list, or from a text that has commas between them."""
    return given.split(",") if isinstance(given, str) else list(given)


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
