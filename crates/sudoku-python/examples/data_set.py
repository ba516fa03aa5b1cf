"""Builds a rated data set with no symmetric duplicate, augments it, and grades a model by difficulty.

Usage: python data_set.py [COUNT]     It needs numpy and pandas.
"""

import sys
from typing import Any

import numpy
import pandas
from numpy.typing import NDArray

import sudoku_lab as lab

COPIES = 4
SHARPENING = 1.05
LEVELS = {"singles": 2.3, "patterns": 6.4, "chains": numpy.inf}
"""The highest rating of each level."""


def distinct_puzzles(count: int) -> NDArray[Any]:
    """At most so many puzzles, shaped (n, 81), of which no two are equal under symmetry."""
    puzzles = numpy.asarray(lab.generate_batch(count, seed=1)).reshape(-1, 81)
    _, firsts = numpy.unique(lab.canonical_batch(puzzles), axis=0, return_index=True)
    return puzzles[numpy.sort(firsts)]


def stand_in(puzzles: NDArray[Any]) -> NDArray[Any]:
    """Scores shaped (n, 81, 9), as a network gives them. Nothing is learned.

    Again and again the scores are sharpened, and those of each digit in each house, and of each cell, are scaled
    to add up to 1.
    """
    givens = puzzles.reshape(-1, 3, 3, 3, 3, 1)  # By band, row, stack and column.
    scores: NDArray[Any] = ((givens == 0) | (givens == numpy.arange(1, 10))).astype("float32")
    row, column, box, cell = (3, 4), (1, 2), (2, 4), (5,)
    for _ in range(200):
        scores **= SHARPENING
        for axes in (row, column, box, cell):
            scores /= scores.sum(axis=axes, keepdims=True) + 1e-30
    return scores.reshape(-1, 81, 9)


def main(count: str = "2000") -> None:
    puzzles = distinct_puzzles(int(count))
    solutions = lab.solve_batch(puzzles)
    ratings = pandas.DataFrame(lab.rate_batch(puzzles))["rating"]

    # Split first, so that no copy of a test puzzle is trained on.
    split = len(puzzles) * 4 // 5
    inputs, targets = lab.symmetric_copies(
        puzzles[:split].repeat(COPIES, axis=0), solutions[:split].repeat(COPIES, axis=0), seed=2
    )
    print(f"{len(inputs)} pairs to train on, of which {lab.grade(inputs, targets).correct.sum()} are right")

    tests = puzzles[split:]
    table = pandas.DataFrame(vars(lab.grade(tests, stand_in(tests))))
    table["level"] = pandas.cut(ratings[split:].to_numpy(), [0, *LEVELS.values()], labels=list(LEVELS))
    print(
        table.groupby("level").agg(
            puzzles=("correct", "size"), correct=("correct", "mean"), blanks=("blank_accuracy", "mean")
        )
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
