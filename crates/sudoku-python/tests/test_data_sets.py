import math

import numpy
import pandas
import pytest

import sudoku_lab as lab

SMALL = "1.....2..3.....4"
SOLUTION = "1243342143122134"
CAGED = ".Shape~4x4.Cage~3~R1C1~R1C2"
PUZZLES = lab.generate_batch(12, seed=1)
ARRAY = numpy.asarray(PUZZLES).reshape(-1, 81)
SOLUTIONS = lab.solve_batch(ARRAY)


class Wrapped:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


@pytest.mark.parametrize(
    "options", [{}, {"size": 6, "rules": "killer"}, {"rating": (None, 2), "symmetry": "mirror"}]
)
def test_a_batch_is_generated_as_its_puzzles_are(options):
    singly = [lab.generate(seed=5, index=index, **options) for index in range(2, 6)]
    assert lab.generate_batch(4, seed=5, index=2, threads=3, **options) == singly
    assert lab.generate_batch(0, **options) == []


def test_a_seed_gives_the_puzzles_of_the_command():
    assert (
        str(PUZZLES[0]) == ".4.5...2......17....9.64......7369......1...5.3..4.....6.........2...34.3...5.1.6"
    )


def test_a_batch_is_rated_as_its_puzzles_are():
    mixed = [*PUZZLES, "." * 16, "12....3........."]
    assert lab.rate_batch(mixed) == [lab.rate(puzzle) for puzzle in mixed]
    assert lab.rate_batch(ARRAY) == lab.rate_batch(PUZZLES)
    assert lab.rate_batch([CAGED, SMALL]) == [lab.rate(CAGED), lab.rate(SMALL)]


def test_symmetric_copies_are_solved_pairs_with_the_same_canonical_form():
    puzzles, solutions = lab.symmetric_copies(ARRAY, SOLUTIONS, seed=1)
    assert (puzzles != ARRAY).any(axis=1).all() and (lab.solve_batch(puzzles) == solutions).all()
    forms = lab.canonical_batch(ARRAY)
    assert forms.shape == ARRAY.shape and len(numpy.unique(forms, axis=0)) == len(ARRAY)
    assert (lab.canonical_batch(puzzles) == forms).all()
    assert (numpy.asarray(lab.canonical_batch(PUZZLES)).reshape(-1, 81) == forms).all()


def test_each_pair_has_its_own_symmetry_which_the_seed_decides():
    pairs = [PUZZLES[0]] * 5, [SOLUTIONS[0]] * 5
    copies = lab.symmetric_copies(*pairs, seed=1, threads=1)
    assert len(set(copies[0])) == 5
    assert copies == lab.symmetric_copies(*pairs, seed=1, threads=3) != lab.symmetric_copies(*pairs, seed=2)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lab.symmetric_copies(ARRAY, SOLUTIONS[::-1]),
        lambda: lab.symmetric_copies(ARRAY, SOLUTIONS[1:]),
        lambda: lab.symmetric_copies([CAGED], [SOLUTION]),
        lambda: lab.canonical_batch([SMALL]),
        lambda: lab.grade(ARRAY, SOLUTIONS[1:]),
        lambda: lab.grade(SMALL, SOLUTION),
        lambda: lab.generate_batch(-1),
        lambda: lab.export(SMALL, "nothing"),
    ],
)
def test_a_mistake_of_the_caller_is_refused(call):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        call()


def test_any_solution_is_right_and_a_wrong_one_is_compared_with_the_nearest():
    grids = [str(grid) for grid in lab.solutions(CAGED)]
    assert all(lab.grade([CAGED] * len(grids), grids).correct)
    assert set(lab.grade([CAGED] * len(grids), [grid[:-1] + "." for grid in grids]).cell_accuracy) == {
        15 / 16
    }
    assert "cage" in lab.grade([CAGED], ["3421124321344312"]).fault[0]


@pytest.mark.parametrize("stray", [10, -1, 0, 2.5, math.nan, math.inf, 257])
def test_a_stray_number_costs_one_cell_of_one_row(stray):
    predictions = SOLUTIONS.astype(float)
    predictions[1, 80] = stray
    for given in (predictions, predictions.tolist()):
        grades = lab.grade(ARRAY, given)
        assert grades.correct.tolist() == [index != 1 for index in range(len(ARRAY))]
        assert grades.cell_accuracy[1] == 80 / 81 and "r9c9" in grades.fault[1]


@pytest.mark.parametrize(
    "answer",
    [None, "", "12", "x" * 16, "\ud800", b"\xff", [], [[]], [1, 2], [None] * 16, math.nan, 7, object()],
)
def test_a_malformed_answer_is_wrong(answer):
    grades = lab.grade([SMALL, SMALL], [answer, SOLUTION])
    assert (grades.correct, grades.cell_accuracy) == ([False, True], [0, 1]) and grades.fault[0]


def test_every_form_of_a_prediction_is_taken():
    scores = numpy.eye(9, dtype="float32")[SOLUTIONS - 1] - 5
    texts = ["".join(map(str, row)) for row in SOLUTIONS]
    for predictions in [
        SOLUTIONS / 1,
        SOLUTIONS.reshape(-1, 9, 9),
        scores,
        scores.reshape(-1, 9, 9, 9),
        scores.tolist(),
        list(scores),
        Wrapped(scores),
        pandas.DataFrame(SOLUTIONS),
        pandas.Series(texts),
        lab.solve_batch(PUZZLES),
    ]:
        assert lab.grade(ARRAY, predictions).correct.all()


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_every_kind_of_array_is_a_batch():
    for puzzles in [
        pandas.DataFrame(ARRAY).add_prefix("cell"),
        pandas.DataFrame(ARRAY, dtype="Int64"),
        numpy.ma.array(numpy.where(ARRAY == 0, 7, ARRAY), mask=ARRAY == 0),
        numpy.matrix(ARRAY),
        Wrapped(ARRAY),
        ARRAY / 1,
    ]:
        assert numpy.array_equal(lab.solve_batch(puzzles), SOLUTIONS)
    column = pandas.DataFrame({"puzzle": map(str, PUZZLES)})
    assert lab.solve_batch(column) == lab.solve_batch(column["puzzle"]) == lab.solve_batch(PUZZLES)


def test_a_puzzle_and_a_grid_are_arrays_of_their_digits():
    for item in (lab.read(SMALL), lab.solve(SMALL)):
        assert numpy.asarray(item).tolist() == item.tolist()
        assert numpy.asarray(item, float).dtype == float
