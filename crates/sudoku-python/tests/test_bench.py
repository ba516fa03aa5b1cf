import csv
import json

import numpy
import pandas
import pytest

import sudoku_lab as lab

QUICK = {"sample": 4, "rounds": 1, "timeout": 60}


def test_rows_are_those_of_the_files(tmp_path):
    files = {form: tmp_path / form for form in ("out", "html", "csv", "puzzles_csv", "markdown", "latex")}
    rows = lab.bench(["easy", "unsolvable"], ["dlx", "csp"], functions={"mine": lab.solve}, **QUICK, **files)
    table = pandas.DataFrame(rows)
    assert len(table) == 6 and set(table["backend"]) == {"dlx", "csp", "mine"} and all(table["solved"] == 4)
    assert list(table.columns) == next(csv.reader(files["csv"].read_text().splitlines()))
    assert json.loads(files["out"].read_text())["finished"]
    assert all("mine" in file.read_text() for file in files.values())


def crash(_puzzle):
    raise RuntimeError("out of luck")


def give_up(_puzzle):
    raise lab.Unknown


def test_a_function_is_verified_like_the_rest():
    functions = {
        "rows": lambda puzzle: lab.solve(puzzle).tolist(),
        "text": lambda puzzle: str(lab.solve(puzzle)),
        "idle": lambda puzzle: puzzle.tolist(),
        "denier": lambda _puzzle: None,
        "crash": crash,
        "modest": give_up,
    }
    with pytest.warns(UserWarning, match="out of luck"):
        rows = lab.bench("easy", [], functions=functions, per_puzzle=True, **QUICK)
    assert {(row["backend"], row["outcome"]) for row in rows} == {
        ("rows", "solved"),
        ("text", "solved"),
        ("idle", "wrong"),
        ("denier", "wrong"),
        ("crash", "error"),
        ("modest", "gave up"),
    }


def test_a_batch_function_is_called_and_timed_once_a_round_and_verified_row_by_row():
    sizes = []

    def network(puzzles):
        sizes.append(len(puzzles))
        scores = numpy.eye(9)[lab.solve_batch(numpy.asarray(puzzles)) - 1]
        scores[0] = 0
        return scores

    functions = {"network": network, "short": lambda _puzzles: [], "crash": crash}
    with pytest.warns(UserWarning, match="0 answers to 4 puzzles"):
        rows = lab.bench("easy", [], batch_functions=functions, **QUICK | {"rounds": 2})
    assert sizes == [4, 4]
    assert {row["backend"]: (row["solved"], row["faults"]) for row in rows} == {
        "network": (3, 1),
        "short": (0, 4),
        "crash": (0, 4),
    }


@pytest.mark.parametrize("takes_variants", [False, True])
def test_a_function_gets_variants_only_if_it_asks(takes_variants):
    functions = {"mine": lambda puzzle: lab.count(puzzle, 2)}
    [row] = lab.bench(
        "diagonal", [], functions=functions, functions_take_variants=takes_variants, task="unique", **QUICK
    )
    assert (row["solved"], row["unsupported"]) == ((4, 0) if takes_variants else (0, 4))


def test_mistakes_are_found_before_the_run(tmp_path):
    puzzles = tmp_path / "puzzles.txt"
    puzzles.write_text("1.....2..3.....4")
    with pytest.raises(ValueError, match="not overwritten"):
        lab.bench(puzzles, html=puzzles)
    with pytest.raises(OSError, match="cannot write"):
        lab.bench(puzzles, csv=tmp_path / "missing" / "file")
    for mistake in [{"task": "guess"}, {"backends": []}, {"backends": "nothing"}, {"rounds": 0}]:
        with pytest.raises(ValueError):
            lab.bench(puzzles, **mistake)
