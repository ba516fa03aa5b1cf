//! No deduction of `sudoku-logic` may remove a true candidate. The test is here, where puzzles are made.

use std::collections::HashSet;
use std::ops::ControlFlow;

use sudoku_core::{Budget, Digits, Grid, Puzzle, Rng, Rule, Shape};
use sudoku_generate::{Generator, solvable};
use sudoku_logic::{Deduction, Ending, Logic, Position, Technique};

fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    let mut all = Vec::new();
    let keep = |grid: &Grid| {
        all.push(grid.clone());
        ControlFlow::Continue(())
    };
    sudoku_solvers::solver("auto").unwrap().enumerate(puzzle, 500, keep).unwrap();
    all
}

/// Checks each step of the explanation and, if `thorough`, all else that applies at the start and before
/// each elimination.
fn check(puzzle: &Puzzle, thorough: bool, seen: &mut HashSet<Technique>) -> Ending {
    let (solutions, watch) = (solutions(puzzle), Budget::unlimited().start());
    let logic = Logic::new().assuming_unique(solutions.len() == 1);
    let mut check = |step: &Deduction| {
        for solution in &solutions {
            let is_true = |candidate: &sudoku_core::Candidate| {
                solution.get(candidate.cell()) == Some(candidate.digit())
            };
            let sound = step.placements().iter().all(is_true) && !step.eliminations().iter().any(is_true);
            assert!(sound, "{} is wrong in {puzzle:?}: {step}", step.technique());
        }
        if seen.insert(step.technique()) {
            assert!(step.to_string().contains(", so r"), "{step}");
        }
    };
    let (explanation, mut position) = (logic.explain(puzzle, &watch), Position::new(puzzle));
    for (index, step) in explanation.steps().iter().enumerate() {
        check(step);
        if thorough && (index == 0 || step.placements().is_empty()) {
            logic.hints(&position, &watch).unwrap().iter().for_each(&mut check);
        }
        assert!(position.apply(step));
    }
    explanation.ending()
}

#[test]
fn on_thousands_of_minimal_puzzles() {
    let (generator, mut seen) = (Generator::new(Shape::CLASSIC).with_seed(1), HashSet::new());
    for index in 0..5000 {
        assert_eq!(check(&generator.puzzle(index).unwrap(), index < 60, &mut seen), Ending::Solved);
    }
    let unseen: Vec<_> = Technique::all().filter(|technique| !seen.contains(technique)).collect();
    assert_eq!(unseen, [], "some techniques were never put to the test");
}

#[test]
fn on_other_shapes() {
    for (height, width, count) in [(2, 2, 200), (2, 3, 600), (3, 2, 600), (2, 4, 40), (4, 2, 40), (2, 5, 2)] {
        let generator = Generator::new(Shape::new(height, width).unwrap());
        for index in 0..count {
            check(&generator.puzzle(index).unwrap(), true, &mut HashSet::new());
        }
    }
}

#[test]
fn on_pencilmarks_and_several_solutions() {
    let rng = &mut Rng::new(3);
    for round in 0..300 {
        let shape = [Shape::CLASSIC, Shape::new(2, 3).unwrap(), Shape::new(3, 2).unwrap()][round % 3];
        let solution = solvable(shape, 1.0, rng);
        let marks = solution.givens().values().map(|digit| {
            (0..shape.side() / 3 + 1).map(|_| 1 + rng.below(shape.side())).chain([digit]).collect::<Digits>()
        });
        for puzzle in [Puzzle::from_pencilmarks(shape, marks).unwrap(), solvable(shape, 0.4, rng)] {
            assert_ne!(check(&puzzle, round < 30, &mut HashSet::new()), Ending::Broken);
        }
    }
}

#[test]
fn classic_patterns_hold_on_other_houses_and_peers() {
    use Technique::{FinnedXWing, TurbotFish, WxyzWing, XWing, XyzWing};

    let small = Shape::new(2, 3).unwrap();
    let generators = [
        ("jigsaw", Generator::new(Shape::latin(7).unwrap()).with_regions()),
        ("diagonals", Generator::new(small).with_rules([Rule::RisingDiagonal, Rule::FallingDiagonal])),
        ("anti-knight", Generator::new(small).with_rules([Rule::AntiKnight])),
        ("twins", Generator::new(small).with_grids([(0, 0), (4, 3)])),
    ];
    let watch = Budget::unlimited().start();
    let logic = Logic::new().with_techniques(Technique::all());
    for (name, generator) in generators {
        let mut seen = HashSet::new();
        for index in 0..60 {
            let (puzzle, solution) = generator.puzzle_and_solution(index).unwrap();
            let is_true = |it: &sudoku_core::Candidate| solution.get(it.cell()) == Some(it.digit());
            let mut position = Position::new(&puzzle);
            while let Some(next) = logic.hint(&position, &watch).unwrap() {
                let is_single = matches!(next.technique(), Technique::HiddenSingle | Technique::NakedSingle);
                for step in if is_single { Vec::new() } else { logic.hints(&position, &watch).unwrap() } {
                    let sound =
                        step.placements().iter().all(is_true) && !step.eliminations().iter().any(is_true);
                    assert!(sound, "{step}\n{puzzle:?}");
                    seen.insert(step.technique());
                }
                assert!(position.apply(&next), "{next} changes nothing");
            }
        }
        for technique in [XWing, FinnedXWing, TurbotFish, XyzWing, WxyzWing] {
            assert!(seen.contains(&technique), "{technique} was never tried on {name}");
        }
    }
}
