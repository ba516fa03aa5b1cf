//! A variant is honoured or refused, whoever is handed it.

use std::panic::catch_unwind;

use sudoku_solvers::conformance::planted_variants;
use sudoku_solvers::*;

fn iss(text: &str) -> Puzzle {
    Puzzle::from_iss(text).unwrap()
}

/// A backend as it could be written before there were variants. It claims whatever the one inside does.
struct Wrapper(Box<dyn Backend>);

impl Backend for Wrapper {
    fn capabilities(&self) -> Capabilities {
        self.0.capabilities()
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        assert!(puzzle.is_classic());
        self.0.search(puzzle, search)
    }

    fn search_batch(&mut self, batch: &mut Batch) {
        assert!(batch.waiting().iter().all(Puzzle::is_classic));
        self.0.search_batch(batch);
    }
}

#[test]
fn a_backend_that_knows_no_rules_never_sees_one() {
    let mut solver = Solver::new(Wrapper(registry().factory("auto").unwrap().backend("auto").unwrap()));
    let classic: Puzzle = ".".repeat(81).parse().unwrap();
    for variant in [iss(".AntiKing"), iss(".NoBoxes"), iss(".Cage~3~R1C1~R1C2")] {
        let outcomes = solver.solve_batch(&[classic.clone(), variant.clone(), classic.clone()]);
        assert!(outcomes[0].is_ok() && outcomes[2].is_ok());
        for error in [outcomes[1].clone().unwrap_err(), solver.count(&variant, 2).unwrap_err()] {
            assert_eq!(error.kind(), ErrorKind::Unsupported);
        }
    }
}

#[test]
fn a_refusal_names_the_rules() {
    let puzzle = iss(".AntiKing.Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6");
    for (spec, rules) in [
        ("simd", "the rules anti-king, cage, thermometer"),
        ("tensor", "the rules cage, thermometer"),
        ("dlx", "the rule thermometer"),
    ] {
        let Ok(mut solver) = solver(spec) else { continue };
        assert_eq!(solver.solve(&puzzle).unwrap_err().to_string(), format!("{spec}: does not take {rules}"));
    }
}

#[test]
fn each_backend_takes_the_rules_that_the_manual_says() {
    for factory in registry().factories().filter(|factory| factory.name() != "auto") {
        let class = match factory.name() {
            "csp" | "lcg" | "sat" | "milp" | "backtrack" => RuleClass::All,
            "dlx" | "anneal" => RuleClass::Cages,
            "simd" => RuleClass::Classic,
            _ => RuleClass::Distinct,
        };
        assert_eq!(factory.capabilities().rules(), class, "{}", factory.name());
        // The conformance suite lets a backend refuse, or an incomplete one fail. These do neither.
        let mut solver = solver(factory.name()).unwrap();
        for (least, text) in [
            (RuleClass::Distinct, ".Shape~6x6.AntiKnight.~R1C1_1"),
            (RuleClass::Distinct, ".Shape~5x5.Jigsaw~0001100111222223334433444.~R1C1_1"),
            (RuleClass::Cages, ".Shape~4x4.Cage~7~R1C2~R1C3.Cage~6~R2C2~R3C2~R3C3"),
            (RuleClass::All, ".Shape~4x4.Thermo~R1C1~R2C2~R3C3.Sandwich~5~R4"),
        ] {
            let puzzle = iss(text);
            // `logic` never picks among several solutions.
            if least <= class && factory.name() != "logic" {
                let outcome = solver.solve(&puzzle).unwrap();
                assert_eq!(
                    outcome.solution().map(|grid| puzzle.verify(grid)),
                    Some(Ok(())),
                    "{factory:?} {text}"
                );
            }
        }
    }
}

#[test]
fn what_cannot_return_an_error_panics_rather_than_drop_a_rule() {
    let variant = iss(".Shape~4x4.Diagonal~1");
    assert!(catch_unwind(|| Cover::full(&variant)).is_err());
    assert!(catch_unwind(|| Cover::reduced(&variant)).is_err());
    assert!(catch_unwind(|| Symmetry::random(variant.shape(), &mut Rng::new(0)).apply(&variant)).is_err());
    assert_eq!(variant.with_allowed(0, Digits::only(1)).rules(), variant.rules());
}

#[cfg(feature = "csp")]
#[test]
fn the_iss_line_keeps_the_solutions() {
    let mut solver = solver("csp").unwrap();
    for puzzle in planted_variants() {
        let line = puzzle.to_string();
        let AnyPuzzle(read) = line.parse().unwrap();
        assert!(line.parse::<Puzzle>().is_err(), "{line}");
        assert_eq!(solver.count(&read, u128::MAX), solver.count(&puzzle, u128::MAX), "{line}");
    }
}

#[test]
fn threads_change_no_count() {
    let sparse = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8..........";
    let puzzles = [
        sparse.parse().unwrap(),
        iss(".Shape~6x6.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~9~R3C3~R4C4.~R6C6_2~R5C1_5"),
    ];
    for spec in ["simd", "csp", "dlx"] {
        let (Ok(mut one), Ok(two)) = (solver(spec), solver(spec)) else { continue };
        let mut two = two.with_threads(2);
        for puzzle in &puzzles {
            for limit in [2, 3000, u128::MAX] {
                assert_eq!(two.count(puzzle, limit), one.count(puzzle, limit), "{spec} {puzzle}");
            }
        }
        let mut brief = two.with_budget(Budget::unlimited().with_time(std::time::Duration::from_millis(20)));
        let count = brief.count(&".".repeat(81).parse().unwrap(), u128::MAX).unwrap();
        assert_eq!(count, Count::Interrupted(count.found(), Reason::Timeout));
    }
}

#[test]
fn a_mirror_image_has_as_many_solutions_whatever_its_rules() {
    let mut solver = registry().solver("csp").unwrap();
    for (puzzle, solutions) in conformance::loose_variants(1) {
        for image in puzzle.mirror_images() {
            assert_eq!(solver.count(&image, u128::MAX).unwrap().found(), solutions.len() as u128, "{puzzle}");
        }
    }
    for (text, images) in [
        (".Diagonal~1.Thermo~R1C1~R1C2.Sandwich~5~R2.Quad~R1C2~1~2", 7),
        (".Shape~6x6.Cage~3~R1C1~R1C2", 3),
        (".Indexing~C~R1C1", 3),
        (".DutchFlatmates", 1),
    ] {
        assert_eq!(iss(text).mirror_images().len(), images, "{text}");
    }
}
