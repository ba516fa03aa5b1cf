//! Whatever one command prints, the next reads as the same puzzle, or refuses.

use sudoku_core::{Puzzle, Rng, Shape};
use sudoku_formats::{Format, Hints, Reader, Symbols};
use sudoku_generate::Generator;

use crate::support::*;

/// The commands whose JSON is about the puzzle that they were given.
const QUESTIONS: [&str; 9] = [
    "solve",
    "solve --all",
    "count",
    "rate",
    "hint",
    "explain",
    "posterior",
    "posterior --candidates",
    "verify -",
];

/// A proper puzzle of each kind of shape, with the options that generate it. The seeds come from one seed.
fn samples() -> Vec<(String, Puzzle)> {
    let mut rng = Rng::new(11);
    let mut samples = Vec::new();
    for boxes in ["2x2", "2x3", "3x2", "4x2", "3x3", "5x2"] {
        let seed = rng.below(1000) as u64;
        let shape: Shape = boxes.parse().unwrap();
        let fewest = shape.cell_count() / 2;
        let generator = Generator::new(shape).with_clues(fewest..=usize::MAX).with_seed(seed);
        samples
            .push((format!("--box {boxes} --clues {fewest}.. --seed {seed}"), generator.puzzle(0).unwrap()));
    }
    for options in ["--box 3x2 --rule killer", "--size 5 --rule jigsaw", "--size 4 --rule latin"] {
        let options = format!("{options} --seed {}", rng.below(1000));
        let puzzle = Puzzle::from_iss(sudoku(&format!("generate {options}"), "").0.trim()).unwrap();
        samples.push((options, puzzle));
    }
    samples
}

/// What the next command reads. It is told the boxes only if the first one's messages said so.
fn read_back((text, messages, _): &Outcome) -> Option<Puzzle> {
    let advice = messages.split_once("with --box ").map(|(_, rest)| rest[..3].parse::<Shape>().unwrap());
    let mut reader = Reader::new(text.as_bytes(), Hints::default().with_variants().with_shape(advice));
    let first = reader.next()?.ok()?;
    assert!(reader.next().is_none(), "{text}");
    Some(first.into_puzzle())
}

fn as_json(puzzle: &Puzzle) -> String {
    Format::Json.write(puzzle, Symbols::default()).unwrap()
}

/// Formats may say one rule in different ways, so puzzles are the same if their givens and solutions are.
fn essence(puzzle: &Puzzle) -> (String, Vec<String>) {
    let mut solutions = Vec::new();
    let listing = sudoku_solvers::solver("csp").unwrap().enumerate(puzzle, 2, |grid| {
        solutions.push(grid.to_string());
        std::ops::ControlFlow::Continue(())
    });
    listing.unwrap();
    (puzzle.givens().to_string(), solutions)
}

#[test]
fn a_result_in_json_passes_its_puzzle_on() {
    for (options, puzzle) in samples() {
        for command in QUESTIONS {
            let input = match command {
                "verify -" => sudoku("solve --format json", &as_json(&puzzle)).0,
                _ => as_json(&puzzle),
            };
            let outcome = sudoku(&format!("{command} --format json"), &input);
            let expected = Some(essence(&puzzle));
            assert_eq!(
                read_back(&outcome).as_ref().map(essence),
                expected,
                "{options} | {command}: {outcome:?}"
            );
            assert!(outcome.0.contains("\"shape\":"), "{options} | {command}");
        }
    }
}

#[test]
fn a_puzzle_that_is_made_is_read_back_from_every_format() {
    for (options, puzzle) in samples() {
        let minimal = sudoku_generate::minimize(&puzzle, &mut Rng::new(0), &Default::default()).unwrap();
        for format in ["line", "grid", "json"] {
            let generated = sudoku(&format!("generate {options} --format {format}"), "");
            let minimized = sudoku(&format!("minimize --format {format}"), &as_json(&puzzle));
            let canonical = sudoku(&format!("canonical --format {format}"), &as_json(&puzzle));
            for (outcome, expected) in [
                (generated, Some(puzzle.clone()).filter(|puzzle| puzzle.is_classic() || format != "grid")),
                (minimized, Some(minimal.clone())),
                (canonical, sudoku_generate::canonical(&puzzle).ok()),
            ] {
                let read = read_back(&outcome);
                assert_eq!(
                    read.as_ref().map(essence),
                    expected.as_ref().map(essence),
                    "{options}: {outcome:?}"
                );
            }
        }
    }
}

#[test]
fn a_conversion_is_read_back_or_refused() {
    for (options, puzzle) in samples() {
        for (format, _) in Format::NAMES.iter().filter(|&&(_, format)| format != Format::Svg) {
            let outcome = sudoku(&format!("convert --to {format}"), &as_json(&puzzle));
            let expected = (outcome.2 == 0).then(|| essence(&puzzle));
            assert_eq!(
                read_back(&outcome).as_ref().map(essence),
                expected,
                "{options} as {format}: {outcome:?}"
            );
            assert!(outcome.2 == 0 || !["line", "json", "iss"].contains(format));
        }
    }
}

#[test]
fn verify_takes_the_shape_from_the_puzzle() {
    for (options, puzzle) in samples() {
        let folder = Folder::new();
        folder.write("puzzle", as_json(&puzzle));
        for format in ["line", "grid", "json"] {
            let solution = sudoku(&format!("solve --format {format}"), &as_json(&puzzle)).0;
            assert_eq!(folder.sudoku("verify puzzle -", &solution).0, "ok\n", "{options}: {solution}");
        }
    }
}

#[test]
fn tall_boxes_survive_three_commands() {
    let generated = sudoku("generate --box 3x2 --seed 1 --format json", "").0;
    assert_eq!(sudoku("count", &sudoku("solve --format json", &generated).0).0, "1\n");
}
