"""A puzzle's model, for a solver of one's own. It is what `sudoku export` writes, read back as data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, overload

from . import _native
from ._native import Grid, Puzzle
from ._reading import PuzzleLike, read


@dataclass(frozen=True)
class Clauses:
    """A formula in conjunctive normal form, over the variables from 1 to `variable_count`."""

    puzzle: Puzzle
    variable_count: int
    clauses: list[list[int]] = field(repr=False)
    """Lists of literals, of which a negative one is negated."""
    names: dict[int, str] = field(repr=False)
    """The variables that put a digit in a cell, such as `r1c2d3`. The others only help to state the rules, and may
    have several values for one solution."""

    def decode(self, literals: Iterable[int]) -> Grid:
        """The solution in which these literals are true. It raises `Invalid` if that is none."""
        return _native.decode(self.puzzle, "dimacs", " ".join(["v", *map(str, literals), "0"]))


@dataclass(frozen=True)
class Rows:
    """A linear program with no objective. Its variables have names, such as `r1c2d3` for a 3 in r1c2."""

    puzzle: Puzzle
    bounds: dict[str, tuple[int, int]] = field(repr=False)
    """The least and the greatest value of each variable."""
    integers: list[str] = field(repr=False)
    """The variables that must be whole. Those that are no digit in a cell may have several values for one solution."""
    rows: list[tuple[dict[str, int], str, int]] = field(repr=False)
    """Each row's coefficients, its relation `==` or `<=`, and its right side."""

    def decode(self, values: Mapping[str, float]) -> Grid:
        """The solution in which the variables have these values. It raises `Invalid` if that is none."""
        lines = [f"{index} {name} {float(value)} 0" for index, (name, value) in enumerate(values.items())]
        return _native.decode(self.puzzle, "mps", "\n".join(["Optimal - objective value 0", *lines]))


@overload
def export(puzzle: PuzzleLike, to: Literal["clauses"] = ...) -> Clauses: ...
@overload
def export(puzzle: PuzzleLike, to: Literal["rows"]) -> Rows: ...
@overload
def export(puzzle: PuzzleLike, to: Literal["dimacs", "lp", "mps", "minizinc", "dlx", "graph"]) -> str: ...
def export(puzzle: PuzzleLike, to: str = "clauses") -> Clauses | Rows | str:
    """State a puzzle with all its rules: as `clauses`, as `rows`, or as the text of a format of `sudoku export`.

    >>> export("1.....2..3.....4", "rows").rows[0]
    ({'r1c1d1': 1, 'r1c1d2': 1, 'r1c1d3': 1, 'r1c1d4': 1}, '==', 1)
    """
    source = read(puzzle)
    if to == "clauses":
        return _clauses(source)
    if to == "rows":
        return _rows(source)
    return _native.export(source, to)


def _clauses(puzzle: Puzzle) -> Clauses:
    variable_count = 0
    clauses = []
    names = {}
    for line in _native.export(puzzle, "dimacs").splitlines():
        match line.split():
            case ["c", number, name] if number.isdigit():
                names[int(number)] = name
            case ["c", "p", "show", *shown, "0"]:
                names = {int(number): names[int(number)] for number in shown}
            case ["c", *_]:
                pass
            case ["p", "cnf", variables, _]:
                variable_count = int(variables)
            case [*literals, "0"]:
                clauses.append([int(literal) for literal in literals])
            case _:
                raise AssertionError(f"DIMACS has no line such as {line!r}")
    return Clauses(puzzle, variable_count, clauses, names)


def _rows(puzzle: Puzzle) -> Rows:
    relations = {}
    terms: dict[str, dict[str, int]] = {}
    right_sides = {}
    bounds = {}
    integers = {}
    are_integers = False
    # A line that is not indented is a heading, and the other lines of each section have a form of their own.
    for line in _native.export(puzzle, "mps").splitlines():
        match line.split():
            case words if not line.startswith(" ") or words[0] == "N":
                pass
            case ["E" | "L" as relation, row]:
                relations[row] = "==" if relation == "E" else "<="
                terms[row] = {}
            case [_, "'MARKER'", marker]:
                are_integers = marker == "'INTORG'"
            case ["rhs", row, number]:
                right_sides[row] = int(number)
            case ["FX" | "UP" as kind, "bound", variable, number]:
                bounds[variable] = (int(number) if kind == "FX" else 0, int(number))
            case [variable, row, number]:
                terms[row][variable] = terms[row].get(variable, 0) + int(number)
                integers[variable] = are_integers
            case _:
                raise AssertionError(f"MPS has no line such as {line!r}")
    rows = [(terms[row], relation, right_sides[row]) for row, relation in relations.items()]
    return Rows(puzzle, bounds, [variable for variable, is_whole in integers.items() if is_whole], rows)
