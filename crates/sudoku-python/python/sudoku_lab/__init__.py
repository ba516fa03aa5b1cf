"""Every way of solving Sudoku, with a harness that compares them fairly.

>>> import sudoku_lab
>>> print(sudoku_lab.solve("1.....2..3.....4", backend="dlx"))
1243342143122134

A puzzle is any text that the command line reads, nested lists, an array or a `Puzzle`. A `backend` is a spec
such as `"csp:val=lcv"`, and a `timeout` is seconds for each puzzle. A result that is a dict has the keys of the
command's `--format json`.
"""

from ._batch import Grades, canonical_batch, count_batch, grade, rate_batch, solve_batch, symmetric_copies
from ._bench import bench
from ._errors import Invalid, SudokuError, Unknown, Unsupported
from ._export import Clauses, Rows, export
from ._generate import generate, generate_batch
from ._native import Grid, Puzzle
from ._reading import load, read
from ._setting import diagnose, finish, minimize, sudokupad_link
from ._single import (
    Verdict,
    backends,
    candidates,
    count,
    explain,
    hint,
    is_unique,
    posterior,
    rate,
    solutions,
    solve,
    trace,
    verify,
)

__all__ = [
    "Clauses",
    "Grades",
    "Grid",
    "Invalid",
    "Puzzle",
    "Rows",
    "SudokuError",
    "Unknown",
    "Unsupported",
    "Verdict",
    "backends",
    "bench",
    "candidates",
    "canonical_batch",
    "count",
    "count_batch",
    "diagnose",
    "explain",
    "export",
    "finish",
    "generate",
    "generate_batch",
    "grade",
    "hint",
    "is_unique",
    "load",
    "minimize",
    "posterior",
    "rate",
    "rate_batch",
    "read",
    "solutions",
    "solve",
    "solve_batch",
    "sudokupad_link",
    "symmetric_copies",
    "trace",
    "verify",
]
