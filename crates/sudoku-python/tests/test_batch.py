import numpy
import pytest

import sudoku_lab as lab

SMALL = "1.....2..3.....4"
PUZZLES = lab.load("hard")[:40] + lab.load("unsolvable")[:5] + lab.load("easy")
ARRAY = numpy.array([puzzle.tolist() for puzzle in PUZZLES])


@pytest.mark.parametrize("threads", [1, 3])
def test_a_list_gives_what_solve_does(threads):
    mixed = [*map(str, PUZZLES), SMALL, lab.load("killer")[0], PUZZLES[0].tolist(), ARRAY[1]]
    assert lab.solve_batch(mixed, threads=threads) == [lab.solve(puzzle) for puzzle in mixed]
    assert lab.count_batch(mixed, threads=threads) == [lab.count(puzzle) for puzzle in mixed]


@pytest.mark.parametrize(
    "array",
    [ARRAY, ARRAY.reshape(-1, 81), ARRAY.astype("uint8"), ARRAY.astype(">i2"), ARRAY.transpose(0, 2, 1)[::2]],
)
def test_an_array_gives_an_array_of_its_shape(array):
    solutions = lab.solve_batch(array)
    grids = [lab.solve(puzzle) for puzzle in array]
    assert solutions.shape == array.shape and solutions.flags.writeable
    assert solutions.reshape(-1, 9, 9).tolist() == [
        grid.tolist() if grid else [[0] * 9] * 9 for grid in grids
    ]
    assert lab.count_batch(array, 2) == [int(grid is not None) for grid in grids]


def test_other_shapes_and_none_at_all():
    tall = lab.generate(box="3x2", seed=1)
    assert lab.solve_batch(numpy.array([tall.tolist()]), box="3x2")[0].tolist() == lab.solve(tall).tolist()
    assert lab.solve_batch([str(tall)], box="3x2") == [lab.solve(tall)]
    assert lab.solve_batch([]) == [] and lab.solve_batch(ARRAY[:0]).shape == (0, 9, 9)


@pytest.mark.parametrize(
    "array",
    [ARRAY + 256, ARRAY - 1, ARRAY / 2, ARRAY[:, :8], ARRAY[0, 0], ARRAY[:, :7, :7] * 0, ARRAY[:, :0, :0]],
)
def test_a_bad_array_is_refused(array):
    with pytest.raises(ValueError):
        lab.solve_batch(array)


def test_one_failure_costs_no_other_result():
    with pytest.raises(lab.Invalid, match="puzzle 1: ") as caught:
        lab.solve_batch([SMALL, "nonsense", SMALL, ""])
    assert caught.value.results == [lab.solve(SMALL), None, lab.solve(SMALL), None]
    assert list(caught.value.failures) == [1, 3]

    with pytest.raises(lab.Unknown) as caught:
        lab.count_batch(["." * 81, SMALL], None, timeout=0.3)
    assert caught.value.results[1] == 1 and list(caught.value.failures) == [0]


def test_a_map_of_regions_is_no_puzzle_in_a_batch_either():
    regions = "".join(str(row) * 9 for row in range(1, 10))
    with pytest.raises(ValueError, match="region") as alone:
        lab.solve(regions)
    with pytest.raises(ValueError) as batched:
        lab.solve_batch([regions])
    assert str(batched.value.failures[0]) == str(alone.value)
