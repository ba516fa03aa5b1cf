"""The benchmark harness."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._answers import answers
from ._arguments import LARGEST_NUMBER, USUAL_LIMIT, whole
from ._errors import Invalid
from ._native import Puzzle
from ._reading import FilePath, PuzzleLike, load, read, warn

Sets = FilePath | Iterable[FilePath] | Mapping[str, Iterable[PuzzleLike]]
MOST_REPEATS = 2**16 - 1


def bench(
    sets: Sets | None = None,
    backends: str | Iterable[str] | None = None,
    *,
    functions: Mapping[str, Callable[[Puzzle], Any]] | None = None,
    batch_functions: Mapping[str, Callable[[list[Puzzle]], Any]] | None = None,
    functions_take_variants: bool = False,
    externals: str | Iterable[str] = (),
    task: Literal["solve", "unique", "count"] = "solve",
    limit: int | None = USUAL_LIMIT,
    timeout: float | None = None,
    share: float | None = None,
    sample: int | None = None,
    rounds: int = 3,
    trials: int = 1,
    copies: int = 1,
    seed: int = 0,
    shuffle: bool = True,
    per_puzzle: bool = False,
    out: FilePath | None = None,
    resume: bool = False,
    html: FilePath | None = None,
    csv: FilePath | None = None,
    puzzles_csv: FilePath | None = None,
    markdown: FilePath | None = None,
    latex: FilePath | None = None,
) -> list[dict[str, Any]]:
    """Compare solvers, and return rows that `pandas.DataFrame` takes.

    There is a row for each entrant on each set, or with `per_puzzle` on each puzzle, with the columns of the CSV
    files. A wrong answer or a crash shows in the rows, and gets a warning.

    `sets` are files or built-in sets, or a dict from a name to puzzles; by default all the built-in ones.
    `backends` are specs; by default all that can do the task.

    `functions` enter by name. Each is given a `Puzzle`, and returns its solution as lists, an array or a text, or
    `None` if there is none; for the other tasks, the number of solutions. It may raise `Unknown` to give up, or
    `Unsupported`. Nothing stops it, so a late answer is a time-out. It gets no variants or pencilmarks, unless
    `functions_take_variants`.

    `batch_functions` are given a list of up to 4096 puzzles of one shape, and are timed on it as one. They return
    a count for each, or solutions in any form that `grade` takes, where `None` or a row of zeros says that there
    is none.

    The rest are the options of `sudoku bench`, with times in seconds, and `math.inf` for no bound on the `share`.
    """
    paths = {"html": html, "csv": csv, "puzzles_csv": puzzles_csv, "markdown": markdown, "latex": latex}
    files = {form: Path(path) for form, path in paths.items() if path is not None}
    sources = [] if sets is None or isinstance(sets, Mapping) else _listed(sets)
    _native.require_distinct(sources, list(files.values()), out)
    for file in files.values():
        _require_writable(file)
    if resume and out is None:
        raise Invalid("`resume` needs the file `out`")
    specs = None if backends is None else _listed(backends)
    programs = _listed(externals)
    if specs == [] and not functions and not batch_functions and not programs:
        raise Invalid("there is no entrant")

    plan = {
        "sets": _read_sets(sets, sources),
        "is_quick_look": sets is None,
        "backends": specs,
        "functions": list((functions or {}).items()),
        "batch_functions": [
            (name, _as_rows(function, task)) for name, function in (batch_functions or {}).items()
        ],
        "functions_take_variants": functions_take_variants,
        "externals": programs,
        "task": task,
        "limit": LARGEST_NUMBER if limit is None else whole("limit", limit, 1),
        "timeout": timeout,
        "share": share,
        "sample": None if sample is None else whole("sample", sample, 1),
        "rounds": whole("rounds", rounds, 1, MOST_REPEATS),
        "trials": whole("trials", trials, 1, MOST_REPEATS),
        "copies": whole("copies", copies, 1, MOST_REPEATS),
        "seed": whole("seed", seed),
        "shuffle": shuffle,
    }
    report, notes = _native.Campaign(plan).run(out, resume)
    warn(notes)
    for form, file in files.items():
        file.write_bytes(report.text(form).encode())
    if not report.is_sound():
        warnings.warn(f"a solver gave a wrong answer or crashed\n{report.text('text')}", stacklevel=2)
    return report.rows(per_puzzle)


def _as_rows(function: Callable[[list[Puzzle]], Any], task: str) -> Callable[[list[Puzzle]], list[Any]]:
    """The function, with its answers as the native module takes them."""
    return lambda puzzles: answers(function(puzzles)) if task == "solve" else list(function(puzzles))


def _listed(items: FilePath | Iterable[FilePath]) -> list[str]:
    return [os.fspath(item) for item in ([items] if isinstance(items, str | os.PathLike) else items)]


def _read_sets(sets: Sets | None, sources: list[str]) -> list[tuple[str, list[Puzzle]]]:
    if sets is None:
        named = [(name, _built_in(name)) for name in _native.set_names()]
    elif isinstance(sets, Mapping):
        named = [(name, [read(puzzle) for puzzle in puzzles]) for name, puzzles in sets.items()]
    else:
        named = [(_native.set_name(source, sources), load(source)) for source in sources]
    if not named or not all(puzzles for _, puzzles in named):
        raise Invalid("a benchmark needs a set, and each set a puzzle")
    return named


def _built_in(name: str) -> list[Puzzle]:
    """Unlike `load`, it never takes a file of that name."""
    puzzles, _ = _native.read_all((_native.set_text(name) or "").encode(), name, None, [])
    return puzzles


def _require_writable(file: Path) -> None:
    """Finds out now, and not after the run."""
    if file.is_dir() or not os.access(file if file.exists() else file.parent, os.W_OK):
        raise OSError(f"cannot write {file}")
