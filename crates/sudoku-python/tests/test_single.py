import doctest
import itertools
import pickle
import subprocess
import sys

import numpy
import pytest

import sudoku_lab as lab

SMALL = "1.....2..3.....4"
SOLUTION = "1243342143122134"
ROWS = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]
UNSOLVABLE = "12....3........."
CAGED = ".Shape~4x4.Cage~3~R1C1~R1C2"
EMPTY = "." * 81


@pytest.mark.parametrize(
    "puzzle",
    [
        SMALL,
        "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n",
        ROWS,
        [cell for row in ROWS for cell in row],
        [[str(cell or ".") for cell in row] for row in ROWS],
        [[cell or None for cell in row] for row in ROWS],
        numpy.array(ROWS),
        list(numpy.array(ROWS)),
        lab.read(SMALL),
        lab.solve(SMALL),
    ],
)
def test_every_form_of_a_puzzle_is_solved(puzzle):
    assert str(lab.solve(puzzle)) == SOLUTION


def test_no_solution_is_none_and_unknown_is_an_exception():
    assert lab.solve(UNSOLVABLE) is None
    with pytest.raises(lab.Unknown):
        lab.solve(lab.load("unsolvable")[0], "anneal", 0.01)
    with pytest.raises(lab.Unknown, match="time ran out"):
        lab.count(EMPTY, None, timeout=0.01)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lab.solve(""),
        lambda: lab.solve(SMALL[1:]),
        lambda: lab.solve(f"{SMALL}\n{SMALL}"),
        lambda: lab.solve("\ud800"),
        lambda: lab.solve(None),
        lambda: lab.solve(object()),
        lambda: lab.solve([]),
        lambda: lab.solve(ROWS[1:]),
        lambda: lab.solve([[7, 0, 0, 0], *ROWS[1:]]),
        lambda: lab.solve([[1.5, 0, 0, 0], *ROWS[1:]]),
        lambda: lab.solve(SMALL, "nothing"),
        lambda: lab.solve(SMALL, "csp:var=nothing"),
        lambda: lab.solve(SMALL, timeout=-1),
        lambda: lab.solve(SMALL, timeout=float("nan")),
        lambda: lab.solve(SMALL, seed=-1),
        lambda: lab.solve(CAGED, "logic"),
        lambda: lab.count(SMALL, 0),
        lambda: lab.count(SMALL, backend="anneal"),
        lambda: list(lab.solutions(SMALL, backend="anneal")),
        lambda: lab.verify(SMALL, [[1, 2], [3, 4]]),
        lambda: lab.hint(SMALL, techniques="guessing"),
        lambda: lab.generate(7),
        lambda: lab.generate(10**12),
        lambda: lab.generate(clues=(None, 16)),
        lambda: lab.generate(rules="nothing"),
        lambda: lab.read(SMALL, box=(3, 3)),
        lambda: lab.read(CAGED).convert("sdk"),
    ],
)
def test_bad_input_is_a_value_error_with_a_cause(call):
    with pytest.raises(ValueError, match=r"\w+ \w+"):
        call()


def test_a_solution_draws_itself_and_survives_pickling():
    grid = lab.solve(CAGED)
    assert grid._repr_svg_().startswith("<svg") and grid._repr_svg_() != grid.puzzle._repr_svg_()
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        copy = pickle.loads(pickle.dumps(grid, protocol))
        assert (copy, copy.puzzle) == (grid, lab.read(CAGED))


def test_rules_are_kept():
    assert lab.count(CAGED) == 48
    assert lab.count(lab.read("." * 16, rules="diagonal")) == 48
    assert "cage" in lab.verify(CAGED, "3421124321344312").fault
    assert lab.posterior(CAGED)["cells"][0] == [0.5, 0.5, 0, 0]
    assert lab.candidates(CAGED)["candidates"][0] == [1, 2]


def test_counts():
    assert lab.count("." * 16, 100) == 100
    assert lab.count("." * 16, None, threads=2) == 288
    assert [lab.is_unique(puzzle) for puzzle in (SMALL, UNSOLVABLE, CAGED)] == [True, False, False]


def test_solutions_come_once_each_and_lazily():
    grids = list(lab.solutions(CAGED))
    assert len(set(grids)) == len(grids) == 48 and all(lab.verify(CAGED, grid) for grid in grids)
    assert len(list(itertools.islice(lab.solutions(EMPTY), 1000))) == 1000
    assert list(lab.solutions(UNSOLVABLE)) == []


def test_reasoning():
    assert lab.hint(SMALL)["steps"][0]["placements"] == ["r1c2=2"]
    assert len(lab.hint(SMALL, all=True)["steps"]) > 1
    assert lab.explain(SMALL)["grid"] == SOLUTION
    assert lab.rate("." * 16)["status"] == "ambiguous"


def test_generated_puzzles_follow_the_request_and_the_seed():
    graded = lab.generate(rating=(2.6, 4), seed=1)
    assert 2.6 <= lab.rate(graded)["rating"] <= 4
    assert graded == lab.generate(rating=(2.6, 4), seed=1) != lab.generate(rating=(2.6, 4), seed=1, index=1)
    killer = lab.generate(box=(3, 2), rules=["killer"])
    assert killer.box == (3, 2) and not killer.is_plain and lab.is_unique(killer)
    tall = lab.generate(box="3x2", seed=1)
    assert lab.verify(tall, lab.solve(lab.solve(tall)))


def test_a_trace_has_its_events_even_if_it_is_cut_short():
    whole = lab.trace(lab.load("hard")[0], "csp")
    assert whole["events"][-1]["event"] == "end" and any("cell_name" in event for event in whole["events"])
    cut = lab.trace(lab.load("unsolvable")[0], "anneal", 0.2, max_events=1)
    assert cut["status"] == "unknown" and len(cut["events"]) == 1 <= cut["total_events"]


def test_every_backend_solves():
    names = [backend["name"] for backend in lab.backends()]
    puzzle = lab.generate(clues=(60, None), seed=1)
    assert {"auto", "dlx", "logic"} < set(names) and len({lab.solve(puzzle, name) for name in names}) == 1


def test_a_file_names_the_place_of_a_fault(tmp_path):
    (tmp_path / "bad.txt").write_text(f"{SMALL}\n{'1' * 21}\n")
    with pytest.raises(lab.Invalid, match="bad.txt:2:"):
        lab.load(tmp_path / "bad.txt")


def test_numpy_is_optional():
    program = f"import sys, sudoku_lab; sudoku_lab.solve_batch([{ROWS}]); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_everything_is_documented_and_the_examples_run():
    assert all(getattr(lab, name).__doc__ for name in lab.__all__)
    modules = lab, lab._batch, lab._export, lab._generate, lab._reading, lab._single
    outcomes = [doctest.testmod(module) for module in modules]
    assert all(outcome.attempted and not outcome.failed for outcome in outcomes)
