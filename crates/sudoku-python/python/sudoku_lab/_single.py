"""Questions about one puzzle."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import USUAL_LIMIT, session, solution_limit, whole
from ._native import Grid
from ._reading import Names, PuzzleLike, names, read

Result = dict[str, Any]


def _result(text: str) -> Result:
    result: Result = json.loads(text)
    return result


def solve(
    puzzle: PuzzleLike, backend: str = "auto", timeout: float | None = None, *, seed: int = 0
) -> Grid | None:
    """Find a solution, or return `None` if there is none.

    It raises `Unknown` if time runs out or the backend gives up, and a `ValueError` for bad input.

    >>> solve("1.....2..3.....4").tolist()[0]
    [1, 2, 4, 3]
    """
    return session(backend, timeout, seed).solve(read(puzzle))


def count(
    puzzle: PuzzleLike,
    limit: int | None = USUAL_LIMIT,
    *,
    backend: str = "auto",
    timeout: float | None = None,
    threads: int | None = 1,
) -> int:
    """Count the solutions, and stop on reaching `limit`. With `threads=None`, all cores share the search.

    >>> count("." * 16)
    288
    """
    return session(backend, timeout, threads=threads).count(read(puzzle), solution_limit(limit))


def is_unique(puzzle: PuzzleLike, *, backend: str = "auto", timeout: float | None = None) -> bool:
    """Whether there is exactly one solution."""
    return count(puzzle, 2, backend=backend, timeout=timeout) == 1


def solutions(
    puzzle: PuzzleLike,
    limit: int | None = None,
    *,
    backend: str = "auto",
    timeout: float | None = None,
    seed: int = 0,
) -> Iterator[Grid]:
    """Iterate over the solutions, each once, as they are found. `timeout` is the wait for each."""
    return session(backend, timeout, seed).solutions(read(puzzle), solution_limit(limit))


@dataclass(frozen=True)
class Verdict:
    """The answer of `verify`. It is true if the solution is right."""

    fault: str | None
    """The first thing that is wrong, such as the rule that is broken."""

    def __bool__(self) -> bool:
        return self.fault is None


def verify(puzzle: PuzzleLike, solution: PuzzleLike) -> Verdict:
    """Check a full solution against the givens and all the rules.

    >>> verify("1.....2..3.....4", "2143342143122134")
    Verdict(fault='the given 1 at r1c1 was changed to 2')
    """
    return Verdict(_native.verify(read(puzzle), solution))


def hint(
    puzzle: PuzzleLike,
    entries: PuzzleLike | None = None,
    *,
    techniques: Names | None = None,
    all: bool = False,
    timeout: float | None = None,
) -> Result:
    """Give under `steps` the easiest deduction that a person could make, or with `all` every one.

    With a player's `entries` it goes on from them, or lists the wrong ones under `mistakes`.

    >>> hint("1.....2..3.....4", "123...2..3.....4")["mistakes"]
    ['r1c3=3']
    """
    wanted = None if techniques is None else names(techniques)
    return _result(session("auto", timeout).hint(read(puzzle), entries, wanted, all))


def explain(puzzle: PuzzleLike, *, timeout: float | None = None) -> Result:
    """Solve as a person does. The result has the `steps`, and the `grid` that they reach."""
    return _result(session("auto", timeout).explain(read(puzzle)))


def rate(puzzle: PuzzleLike, *, timeout: float | None = None) -> Result:
    """Rate a puzzle on the Sudoku Explainer scale. Only one with exactly one solution gets a `rating`.

    The `status` is `rated`; `beyond` if the rating is a lower bound; `ambiguous`; or `unsolvable`.
    The scale has the 9x9 variants that Sukaku Explainer has. Any other proper variant is `solved` or `stuck`, with
    the `counts` of its kinds of step.

    >>> rate("1.....2..3.....4")["rating"]
    1.2
    """
    return _result(session("auto", timeout).rate(read(puzzle)))


def posterior(
    puzzle: PuzzleLike,
    limit: int | None = None,
    *,
    backend: str = "auto",
    timeout: float | None = None,
    seed: int = 0,
) -> Result:
    """Give under `cells` the probability of each digit in each cell, over all solutions.

    It is exact up to `limit` solutions, by default a million, or a thousand above 16x16. Past that, the `status`
    is `estimate`.
    """
    checked = None if limit is None else solution_limit(limit)
    return _result(session(backend, timeout, seed).posterior(read(puzzle), checked))


def candidates(puzzle: PuzzleLike, *, backend: str = "auto", timeout: float | None = None) -> Result:
    """Give under `candidates` the digits that each cell holds in some solution, however many there are."""
    return _result(session(backend, timeout).candidates(read(puzzle)))


def trace(
    puzzle: PuzzleLike,
    backend: str = "auto",
    timeout: float | None = None,
    *,
    seed: int = 0,
    max_events: int = 100_000,
) -> Result:
    """Solve, and give the method's first `events` beside the result, with the number of all in `total_events`.

    A search that is cut short still has its events, so here unknown is a `status` and no exception.
    """
    most = whole("max_events", max_events)
    answer, events, total = session(backend, timeout, seed).trace(read(puzzle), most)
    return _result(answer) | {"events": [json.loads(event) for event in events], "total_events": total}


def backends() -> list[Result]:
    """List the backends, with their options, their capabilities and the rules that they take."""
    return [_result(backend) for backend in _native.backends()]
