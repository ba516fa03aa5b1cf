"""A rule of one's own has the solutions that the function accepts, wherever it goes."""

import pickle

import pytest

import sudoku_lab as lab

EMPTY = lab.read("." * 16)
GRIDS = [grid.cells for grid in lab.solutions(EMPTY)]
PRODUCT = EMPTY.with_predicate("product", "r1c1 r2c3 r4c4", lambda a, b, c: a * b == c)
ONE_ODD = EMPTY.with_steps("one odd", range(0, 16, 5), 0, lambda odd, it: odd + it % 2, lambda odd: odd == 1)
RISING = EMPTY.with_steps("rising", ["R1C1", 6, 9], 0, lambda last, it: it if it > last else None)


@pytest.mark.parametrize("backend", ["auto", "csp", "sat", "milp", "backtrack"])
@pytest.mark.parametrize(
    ("puzzle", "holds"),
    [
        (PRODUCT, lambda cells: cells[0] * cells[6] == cells[15]),
        (ONE_ODD, lambda cells: sum(digit % 2 for digit in cells[::5]) == 1),
        (RISING, lambda cells: cells[0] < cells[6] < cells[9]),
    ],
)
def test_it_has_the_solutions_that_pass(puzzle, holds, backend):
    found = sorted(grid.cells for grid in lab.solutions(puzzle, backend=backend))
    assert found and found == sorted(filter(holds, GRIDS))


def test_it_prints_draws_exports_and_pickles():
    assert ".NFA~" in str(PRODUCT) and lab.count(str(PRODUCT)) == lab.count(PRODUCT)
    assert "product" in PRODUCT._repr_svg_()
    assert "the rule product" in lab.verify(PRODUCT, "1243342143122134").fault
    assert len(lab.export(PRODUCT, "rows").rows) > len(lab.export(EMPTY, "rows").rows)
    assert lab.export(PRODUCT).variable_count > lab.export(EMPTY).variable_count
    assert pickle.loads(pickle.dumps(PRODUCT)) == PRODUCT


def test_it_is_given_the_digits_of_the_board_and_may_read_extra_cells():
    puzzle = lab.read(".Shape~1x2~0-2.Var~A").with_predicate(
        "sum", "r1c1 r1c2 VA", lambda a, b, c: a + b == c
    )
    assert sorted(map(str, lab.solutions(puzzle))) == ["01 1", "02 2", "10 1", "20 2"]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: EMPTY.with_predicate("x", [0, 1], lambda a, b: a / (b - 2)), ZeroDivisionError),
        (lambda: EMPTY.with_predicate("x", [0, 1], lambda a: True), TypeError),
        (lambda: EMPTY.with_steps("x", [0, 1], 0, lambda state, digit: {}[digit]), KeyError),
        (lambda: EMPTY.with_steps("x", [0, 1], 0, max, lambda state: state.nothing), AttributeError),
        (lambda: EMPTY.with_steps("x", [0, 1], 0, lambda state, digit: [digit]), TypeError),
        (lambda: EMPTY.with_predicate("x", ["r5c1"], bool), lab.Invalid),
        (lambda: EMPTY.with_predicate("x", [-1], bool), lab.Invalid),
        (lambda: EMPTY.with_predicate("x", [], bool), lab.Invalid),
        (lambda: EMPTY.with_predicate("x", range(16), max), lab.Unsupported),
        (
            lambda: EMPTY.with_steps("x", range(16), 0, lambda state, digit: 5 * state + digit),
            lab.Unsupported,
        ),
        (lambda: lab.read("." * 625).with_predicate("x", [0], bool), lab.Unsupported),
    ],
)
def test_a_fault_is_raised(call, error):
    with pytest.raises(error):
        call()
