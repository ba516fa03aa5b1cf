"""Enters an OR-Tools CP-SAT model beside three backends, to prove classic and killer puzzles unique.

Usage: python cp_sat.py [PLOT.png]     It needs ortools, pandas and matplotlib.
"""

import sys
import time

import matplotlib.pyplot as plt
import pandas
from ortools.sat.python import cp_model

import sudoku_lab

SECONDS = 10
"""The time for each puzzle. Nothing stops a function, so the model keeps to it by itself."""


def model_of(puzzle: sudoku_lab.Puzzle) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    """A variable a cell, an all-different constraint a house or cage, and an equation a cage's sum."""
    if puzzle.box is None or not puzzle.is_regular:
        raise sudoku_lab.Unsupported("the model needs a square board with boxes")
    side = puzzle.side
    height, width = puzzle.box
    model = cp_model.CpModel()
    domains = [cp_model.Domain.from_values(digits) for digits in puzzle.allowed]
    cells = [model.new_int_var_from_domain(domain, "") for domain in domains]
    rows = [cells[start : start + side] for start in range(0, side * side, side)]
    for index in range(side):
        top = index // height * height
        left = index % height * width
        model.add_all_different(rows[index])
        model.add_all_different(row[index] for row in rows)
        model.add_all_different(cell for row in rows[top : top + height] for cell in row[left : left + width])
    for rule in puzzle.rules:
        match rule:
            case {"cage": {"sum": total, "cells": members}}:
                model.add_all_different(cells[member] for member in members)
                if total is not None:
                    model.add(sum(cells[member] for member in members) == total)
            case _:
                raise sudoku_lab.Unsupported(f"the model lacks the rule {rule}")
    return model, cells


def count_to_two(puzzle: sudoku_lab.Puzzle) -> int:
    """Finds a solution, forbids it, and looks for another."""
    deadline = time.monotonic() + SECONDS
    model, cells = model_of(puzzle)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # Every entrant gets one thread.
    for found in range(2):
        solver.parameters.max_time_in_seconds = max(deadline - time.monotonic(), 0)
        status = solver.solve(model)
        if status == cp_model.INFEASIBLE:
            return found
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise sudoku_lab.Unknown(solver.status_name(status))
        model.add_forbidden_assignments(cells, [[solver.value(cell) for cell in cells]])
    return 2


def main(plot: str = "cp-sat.png") -> None:
    rows = sudoku_lab.bench(
        ["hard", "killer"],
        ["csp", "dlx", "sat"],
        functions={"cp-sat": count_to_two},
        functions_take_variants=True,
        task="unique",
        sample=10,
        rounds=1,
        timeout=SECONDS,
        per_puzzle=True,
    )
    table = pandas.DataFrame(rows)
    print(table.groupby(["backend", "outcome"])["latency_ns"].agg(["count", "median"]))

    figure, axes = plt.subplots(layout="constrained")
    # An outcome is the number of solutions.
    for backend, unique in table[table["outcome"] == "1"].groupby("backend"):
        times = sorted(unique["latency_ns"] / 1e6)
        axes.plot(range(1, len(times) + 1), times, marker=".", label=backend)
    axes.set(
        title="Proving 10 hard puzzles and 10 killers unique",
        xlabel="puzzles, from the quickest",
        ylabel="milliseconds",
        yscale="log",
    )
    axes.locator_params(axis="x", integer=True)
    figure.legend(loc="outside right upper")
    figure.savefig(plot)


if __name__ == "__main__":
    main(*sys.argv[1:])
