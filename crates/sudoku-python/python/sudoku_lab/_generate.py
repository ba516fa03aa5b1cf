"""New puzzles."""

from typing import cast

from . import _native
from ._arguments import LARGEST_NUMBER, chosen_seed, session, whole
from ._batch import or_raise
from ._errors import SudokuError
from ._native import Puzzle
from ._reading import Box, Names, box_name, names


def generate(
    size: int | None = None,
    *,
    box: Box = None,
    rules: Names = (),
    rating: tuple[float | None, float | None] = (None, None),
    clues: tuple[int | None, int | None] = (None, None),
    symmetry: str = "none",
    technique: str | None = None,
    seed: int | None = None,
    index: int = 0,
    timeout: float | None = None,
) -> Puzzle:
    """Make a puzzle with exactly one solution; by default a minimal 9x9.

    The options are those of `sudoku generate`, and a range includes its ends. With a `seed`, the puzzle is the
    one that the command prints at this `index`. It raises `Unknown` if none was found.
    """
    try:
        [puzzle] = generate_batch(
            1,
            size,
            box=box,
            rules=rules,
            rating=rating,
            clues=clues,
            symmetry=symmetry,
            technique=technique,
            seed=seed,
            index=index,
            timeout=timeout,
            threads=1,
        )
    except SudokuError as error:
        raise error.failures.get(0, error) from None
    return puzzle


def generate_batch(
    count: int,
    size: int | None = None,
    *,
    box: Box = None,
    rules: Names = (),
    rating: tuple[float | None, float | None] = (None, None),
    clues: tuple[int | None, int | None] = (None, None),
    symmetry: str = "none",
    technique: str | None = None,
    seed: int | None = None,
    index: int = 0,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Puzzle]:
    """Make the puzzles that `sudoku generate --count` prints for this `seed`, from the one at `index` on.

    The options are those of `generate`. `numpy.asarray` of the result is shaped like (n, 9, 9). It fails as
    `solve_batch` does.

    >>> generate_batch(3, 4, seed=1)[2] == generate(4, seed=1, index=2)
    True
    """
    wish = {
        "size": None if size is None else whole("size", size),
        "boxes": box_name(box),
        "rules": names(rules),
        "symmetry": symmetry,
        "clues": tuple(None if end is None else whole("clues", end) for end in clues),
        "rating": tuple(None if end is None else str(end) for end in rating),
        "technique": technique,
    }
    first = whole("index", index, most=min(LARGEST_NUMBER, LARGEST_NUMBER + 1 - whole("count", count)))
    maker = _native.Batch(session("auto", timeout, chosen_seed(seed), threads))
    return cast(list[Puzzle], or_raise(*maker.generate(wish, first, count)))
