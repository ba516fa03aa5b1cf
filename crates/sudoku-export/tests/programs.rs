//! The exports, solved by real programs.

use std::fs;
use std::process::Command;

use sudoku_core::{Digits, Grid, Outcome, Puzzle, Rng, Shape, conformance};
use sudoku_export::Format;

const LINEAR: [(Format, &str); 4] = [
    (Format::Lp, "puzzle.lp"),
    (Format::Mps, "puzzle.mps"),
    (Format::ReducedLp, "puzzle.lp"),
    (Format::ReducedMps, "puzzle.mps"),
];

/// Puzzles, each with whether it has a solution.
fn cases() -> Vec<(Puzzle, bool)> {
    let mut rng = Rng::new(1);
    let mut planted =
        |height, width, share| conformance::planted(Shape::new(height, width).unwrap(), share, &mut rng);
    let solvable = [(2, 2, 0.0), (2, 2, 1.0), (3, 2, 0.4), (3, 3, 0.35), (3, 4, 0.6), (4, 5, 0.7)];
    let mut cases: Vec<_> =
        solvable.map(|(height, width, share)| (planted(height, width, share).0, true)).into();
    let solution: Grid = planted(2, 3, 0.0).1;
    let marks = || solution.values().map(|digit| Digits::only(digit) | Digits::only(digit % 6 + 1));
    cases.push((Puzzle::from_pencilmarks(solution.shape(), marks()).unwrap(), true));
    let no_digit = [Digits::NONE].into_iter().chain(marks().skip(1));
    cases.push((Puzzle::from_pencilmarks(solution.shape(), no_digit).unwrap(), false));
    let unsolvable = ["11..............", "1143342143122134", "14....2..3.....4"];
    cases.extend(unsolvable.map(|line| (line.parse().unwrap(), false)));
    cases
}

/// The same for variants with every rule.
fn variant_cases() -> Vec<(Puzzle, bool)> {
    let no_candidate = Puzzle::from_pencilmarks(Shape::latin(4).unwrap(), [Digits::NONE; 16]).unwrap();
    let planted = conformance::loose_variants(1).into_iter();
    planted
        .map(|(puzzle, solutions)| (puzzle, !solutions.is_empty()))
        .chain([(no_candidate, false)])
        .collect()
}

fn tests_variants(format: Format) -> bool {
    match format {
        #[cfg(feature = "sat")]
        Format::Dimacs(encoding, _) => encoding == sudoku_export::Encoding::Reduced,
        // A variant has one linear model, which `Lp` and `Mps` test.
        Format::ReducedLp | Format::ReducedMps => false,
        _ => true,
    }
}

/// Runs a command that reads the file `input` and writes the file `answer`, on every case.
fn check(format: Format, input: &str, program: &str, arguments: &[&str]) {
    let variants = if tests_variants(format) { variant_cases() } else { Vec::new() };
    for (puzzle, is_solvable) in cases().into_iter().chain(variants) {
        let folder = tempfile::tempdir().unwrap();
        format.write(&puzzle, fs::File::create(folder.path().join(input)).unwrap()).unwrap();
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        let answer = fs::read(folder.path().join("answer")).unwrap_or(output.stdout);
        let answer = String::from_utf8(answer).unwrap();
        match format.decode(&puzzle, &answer) {
            Ok(Outcome::Solved(grid)) if is_solvable => assert_eq!(puzzle.verify(&grid), Ok(())),
            Ok(Outcome::Unsolvable) if !is_solvable => {}
            other => panic!("{format:?} of {puzzle:?} gave {other:?}:\n{answer}"),
        }
    }
}

#[test]
#[ignore = "needs cbc"]
fn cbc_solves_lp_and_mps() {
    for (format, input) in LINEAR {
        check(format, input, "cbc", &[input, "solve", "solution", "answer"]);
    }
}

#[test]
#[ignore = "needs highs"]
fn highs_solves_lp_and_mps() {
    for (format, input) in LINEAR {
        check(format, input, "highs", &[input, "--solution_file", "answer"]);
    }
}

#[test]
#[ignore = "needs glpsol"]
fn glpsol_solves_lp_and_mps() {
    for (format, input) in LINEAR {
        let reader = if format.extension() == "lp" { "--lp" } else { "--freemps" };
        check(format, input, "glpsol", &[reader, input, "-o", "answer"]);
    }
}

#[cfg(feature = "sat")]
fn check_every_encoding(program: &str, arguments: &[&str]) {
    use sudoku_export::{AtMostOne, Encoding};

    for encoding in [Encoding::Reduced, Encoding::Minimal, Encoding::Extended] {
        for at_most_one in [AtMostOne::Pairwise, AtMostOne::Sequential] {
            check(Format::Dimacs(encoding, at_most_one), "puzzle.cnf", program, arguments);
        }
    }
}

#[test]
#[cfg(feature = "sat")]
#[ignore = "needs cadical"]
fn cadical_solves_every_encoding() {
    check_every_encoding("cadical", &["puzzle.cnf"]);
}

#[test]
#[cfg(feature = "sat")]
#[ignore = "needs minisat"]
fn minisat_solves_every_encoding() {
    check_every_encoding("minisat", &["puzzle.cnf", "answer"]);
}

#[test]
#[ignore = "needs minizinc and gecode"]
fn gecode_solves_minizinc() {
    check(
        Format::MiniZinc,
        "puzzle.mzn",
        "minizinc",
        &["--solver", "gecode", "--time-limit", "60000", "puzzle.mzn"],
    );
}
