"""Boards that are not square, that start at 0, that overlap or that have extra cells."""

import pickle

import numpy
import pytest

import sudoku_lab as lab

WIDE = lab.read(".Shape~2x3~3.~R1C1_1~R1C2_2~R2C1_2")
FROM_ZERO = lab.read(".Shape~4x4~0-3.~R1C1_0~R2C3_1~R3C2_2~R4C4_3")
EXTRA = lab.read(".Shape~2x2.Var~A.SameValues~2~R1C2~VA.~R1C1_1")
OVERLAP = lab.read(".Shape~6x6.Grids~2x2~R1C3~R3C1.~R1C3_1")
BOARDS = [WIDE, FROM_ZERO, EXTRA, OVERLAP]


def test_lists_and_arrays_are_the_board_as_it_is_shown():
    assert (WIDE.tolist(), lab.solve(WIDE).tolist()) == ([[1, 2, 0], [2, 0, 0]], [[1, 2, 3], [2, 3, 1]])
    assert (FROM_ZERO.tolist()[0], lab.solve(FROM_ZERO).tolist()[0]) == ([0, -1, -1, -1], [0, 1, 3, 2])
    assert (FROM_ZERO.digits, FROM_ZERO.allowed[:2]) == ([0, 1, 2, 3], [[0], [0, 1, 2, 3]])
    grid = lab.solve(EXTRA)
    assert (grid.tolist(), grid.cells, str(grid)) == ([[1, 2], [2, 1]], [1, 2, 2, 1, 2], "1221 2")
    assert EXTRA.extra_cells == {"VA": [4]} and WIDE.extra_cells == {}
    assert lab.solve(OVERLAP).tolist()[0][:3] == [0, 0, 1] and OVERLAP.allowed[0] == []


@pytest.mark.parametrize("puzzle", BOARDS)
def test_a_solution_is_taken_back_in_every_form(puzzle):
    grid = lab.solve(puzzle)
    forms = [grid, str(grid), grid.cells, numpy.array(grid.cells)]
    if not puzzle.extra_cells:
        forms += [grid.tolist(), numpy.asarray(grid)]
    assert all(lab.verify(puzzle, form) and lab.Grid(puzzle, form) == grid for form in forms)
    assert all(lab.grade([puzzle] * len(forms), forms).correct)
    assert lab.solve_batch([puzzle, str(puzzle)]) == [grid, grid]
    for item in (puzzle, grid):
        assert numpy.asarray(item).tolist() == item.tolist()
        assert pickle.loads(pickle.dumps(item)) == item
        assert item._repr_svg_().startswith("<svg")


def test_scores_count_from_the_lowest_digit():
    scores = numpy.eye(4)[lab.solve(FROM_ZERO).cells]
    assert lab.grade([FROM_ZERO], scores[None]).correct.all()
    assert all(lab.grade([FROM_ZERO], [scores.tolist()]).correct)


def test_a_gap_is_neither_right_nor_wrong():
    cells = lab.solve(OVERLAP).cells
    cells[3] = 0
    grades = lab.grade([OVERLAP], [cells])
    assert (grades.cell_accuracy, grades.blank_accuracy) == ([27 / 28], [26 / 27])


@pytest.mark.parametrize("puzzle", BOARDS)
def test_counts_candidates_and_exports_agree_with_the_solutions(puzzle):
    grids = list(lab.solutions(puzzle))
    assert lab.count_batch([puzzle]) == [lab.posterior(puzzle)["solutions"]] == [len(grids)]
    columns = zip(*(grid.cells for grid in grids), strict=True)
    seen = [sorted(set(column) & set(puzzle.digits)) for column in columns]
    assert lab.candidates(puzzle)["candidates"] == seen
    width = len(puzzle.tolist()[0])
    names = [f"r{cell // width + 1}c{cell % width + 1}" for cell in range(numpy.asarray(puzzle).size)] + [
        "x1"
    ]
    chosen = {f"{name}d{digit}" for name, digit in zip(names, grids[0].cells, strict=False)}
    program, formula = lab.export(puzzle, "rows"), lab.export(puzzle)
    assert program.decode({name: name in chosen for name in program.bounds}) == grids[0]
    assert formula.decode(number for number, name in formula.names.items() if name in chosen) == grids[0]


@pytest.mark.parametrize("puzzle", BOARDS)
def test_they_are_explained(puzzle):
    steps = lab.explain(puzzle)["steps"]
    assert lab.hint(puzzle)["steps"] == steps[:1]
    assert all("rules" in step and step["rating"] is None for step in steps)
    assert "rating" not in lab.rate(puzzle)


@pytest.mark.parametrize("puzzle", BOARDS)
def test_what_is_classic_only_refuses_them(puzzle):
    with pytest.raises(lab.Unsupported):
        lab.read(lab.solve(puzzle))
    for call in (
        lab.canonical_batch,
        lambda it: lab.symmetric_copies(it, lab.solve_batch(it)),
    ):
        with pytest.raises(lab.Unsupported):
            call([puzzle])


def test_an_explanation_that_is_cut_short_says_what_it_had():
    with pytest.raises(lab.Unknown) as caught:
        lab.explain(lab.load("killer")[0], timeout=1e-9)
    assert (caught.value.result["status"], caught.value.result["steps"]) == ("unknown", [])


def test_rows_alone_lack_the_extra_cells():
    with pytest.raises(lab.Invalid, match="extra cells last"):
        lab.verify(EXTRA, [[1, 2], [2, 1]])


def test_they_are_benchmarked():
    functions = {"functions": {"one": lab.solve}, "batch_functions": {"all": lab.solve_batch}}
    rows = lab.bench({"odd": BOARDS}, "csp", **functions, functions_take_variants=True, rounds=1)
    assert [row["solved"] for row in rows] == [4, 4, 4]
