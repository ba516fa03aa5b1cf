"""Tools for a setter's draft."""

from collections.abc import Iterable

from ._arguments import session
from ._reading import PuzzleLike, read
from ._single import Result, _result


def diagnose(puzzle: PuzzleLike, *, timeout: float | None = None) -> Result:
    """Say why a puzzle is not proper: under `clash` a minimal part of it, or two `solutions` that differ little.

    >>> diagnose(".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7")["clash"]
    '.Cage~3~R1C1~R1C2.~R1C9_2'
    """
    return _result(session("auto", timeout).diagnose(read(puzzle)))


def finish(
    draft: PuzzleLike, add: str | Iterable[str] = "givens", *, timeout: float | None = None, seed: int = 0
) -> Result:
    """Add clues of these kinds to a draft until it has one `solution`, and give that `puzzle`.

    >>> finish(".Shape~4x4.Thermo~R1C1~R2C2", "cages")["clues"]
    0
    """
    kinds = add.split(",") if isinstance(add, str) else list(add)
    return _result(session("auto", timeout, seed).finish(read(draft), kinds))


def minimize(
    puzzle: PuzzleLike, *, rules: bool = False, timeout: float | None = None, seed: int = 0
) -> Result:
    """Give under `minimal` the puzzle without the givens that it does not need, and with `rules` the rules too.

    >>> minimize(".Shape~4x4.Thermo~R1C1~R1C2.~R1C1_1~R2C3_2~R3C2_3~R4C4_4", rules=True)["status"]
    'ok'
    """
    return _result(session("auto", timeout, seed).minimize(read(puzzle), rules))


def sudokupad_link(puzzle: PuzzleLike, *, timeout: float | None = None) -> str:
    """A link that opens the puzzle in SudokuPad, with its solution if it is found to have just one.

    >>> read(sudokupad_link("1.....2..3.....4")) == read("1.....2..3.....4")
    True
    """
    return session("auto", timeout).sudokupad_link(read(puzzle))
