"""A model is right if an outside solver finds in it just the puzzle's solutions."""

import pytest
from ortools.sat.python import cp_model

import sudoku_lab as lab

VARIANT = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R3C1~R3C2~R3C3"
OVERLAPPING_BRANCHES = ".Shape~1x2~2~Raw.Or.~R1C1_1.~R1C2_1.End"
CHAOS = ".Shape~3x3.NoBoxes.ChaosConstruction.~R1C1_1~R1C2_2"


def solutions_of(model, variables, of_digits):
    """The values of the variables, once for each way to set those that stand for digits."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    while solver.solve(model) == cp_model.OPTIMAL:
        values = {key: solver.value(variable) for key, variable in variables.items()}
        yield values
        chosen = [variables[key] for key in of_digits if values[key]]
        model.add(sum(chosen) < len(chosen))


@pytest.mark.parametrize("puzzle", [VARIANT, OVERLAPPING_BRANCHES, CHAOS])
def test_the_clauses_have_the_solutions_of_a_variant(puzzle):
    formula = lab.export(puzzle)
    model = cp_model.CpModel()
    variables = {number: model.new_bool_var("") for number in range(1, formula.variable_count + 1)}
    for clause in formula.clauses:
        model.add_bool_or([variables[literal] if literal > 0 else ~variables[-literal] for literal in clause])
    found = [
        formula.decode(number if value else -number for number, value in values.items())
        for values in solutions_of(model, variables, formula.names)
    ]
    assert found and sorted(map(str, found)) == sorted(map(str, lab.solutions(puzzle)))
    with pytest.raises(lab.Invalid):
        formula.decode([])


def test_the_rows_have_the_solutions_of_a_variant():
    program = lab.export(VARIANT, "rows")
    model = cp_model.CpModel()
    variables = {name: model.new_int_var(*bounds, name) for name, bounds in program.bounds.items()}
    for terms, relation, right in program.rows:
        left = sum(factor * variables[name] for name, factor in terms.items())
        model.add(left == right if relation == "==" else left <= right)
    found = [program.decode(values) for values in solutions_of(model, variables, program.integers)]
    assert found and sorted(map(str, found)) == sorted(map(str, lab.solutions(VARIANT)))


def test_rules_are_data():
    assert lab.read("." * 16).rules == []
    assert lab.read(VARIANT).rules == [{"cage": {"sum": 3, "cells": [0, 1]}}, {"thermometer": [8, 9, 10]}]
    assert lab.read("." * 81, rules="anti-knight").rules == ["anti_knight"]
