//! Grids, the generator, the minimiser, the canonical form and the creator.

use std::collections::HashSet;
use std::time::Duration;

use sudoku_core::{Budget, Grid, Puzzle, Reason, Rng, Shape, Symmetry};
use sudoku_generate::{
    Creator, Failure, Generator, Layout, Payoff, canonical, minimize, random_grid, solvable,
};
use sudoku_logic::{Rating, rate};

/// Asks a backend that the generator does not use on 9x9, and counts where the generator denies a digit.
fn is_unique(givens: &Grid) -> bool {
    sudoku_solvers::solver("dlx").unwrap().is_unique(&Puzzle::new(givens.clone())).unwrap().unwrap()
}

fn is_minimal(givens: &Grid) -> bool {
    let needed = |(cell, _)| {
        let mut fewer = givens.clone();
        fewer.clear(cell);
        !is_unique(&fewer)
    };
    is_unique(givens) && givens.filled().all(needed)
}

fn rating(puzzle: &Puzzle) -> f64 {
    rate(puzzle, &Budget::unlimited().start()).unwrap().rating().value()
}

fn clues(puzzle: &Puzzle) -> usize {
    puzzle.givens().filled().count()
}

fn at(text: &str) -> Rating {
    text.parse().unwrap()
}

#[test]
fn grids_of_every_shape_are_valid() {
    for shape in (2..=32).flat_map(|height| (2..=32).filter_map(move |width| Shape::new(height, width).ok()))
    {
        let grid = random_grid(shape, &mut Rng::new(1));
        assert_eq!(Puzzle::new(Grid::empty(shape)).verify(&grid), Ok(()), "{shape}");
    }
}

#[test]
fn grids_are_not_shuffles_of_one_pattern() {
    let rng = &mut Rng::new(1);
    let small: HashSet<Grid> = (0..10_000).map(|_| random_grid(Shape::new(2, 2).unwrap(), rng)).collect();
    assert_eq!(small.len(), 288);
    let classes: HashSet<Puzzle> =
        (0..50).map(|_| canonical(&solvable(Shape::CLASSIC, 1.0, rng)).unwrap()).collect();
    assert_eq!(classes.len(), 50);
}

#[test]
fn small_puzzles_are_minimal_and_large_ones_unique() {
    for (shape, count) in [("2x2", 20), ("2x3", 20), ("3x2", 20), ("2x4", 5), ("3x3", 50), ("4x3", 1)] {
        let generator = Generator::new(shape.parse().unwrap());
        for puzzle in (0..count).map(|index| generator.puzzle(index).unwrap()) {
            let check = if puzzle.shape().side() <= 9 { is_minimal } else { is_unique };
            assert!(check(puzzle.givens()), "{puzzle:?}");
        }
    }
}

#[test]
fn layouts_hold_when_dug_and_when_bred() {
    type Map = fn(usize, usize) -> (usize, usize);
    let maps: [(Layout, Map); 8] = [
        (Layout::Rotate180, |row, column| (8 - row, 8 - column)),
        (Layout::Rotate90, |row, column| (column, 8 - row)),
        (Layout::Mirror, |row, column| (row, 8 - column)),
        (Layout::Flip, |row, column| (8 - row, column)),
        (Layout::Diagonal, |row, column| (column, row)),
        (Layout::AntiDiagonal, |row, column| (8 - column, 8 - row)),
        (Layout::Dihedral, |row, column| (column, row)),
        (Layout::Dihedral, |row, column| (8 - row, column)),
    ];
    for (layout, map) in maps {
        let generator = Generator::new(Shape::CLASSIC).with_layout(layout);
        let creator = Creator::new(generator.clone(), Payoff::Steps("dlx".into())).with_iterations(150);
        for puzzle in [generator.puzzle(0).unwrap(), creator.puzzle(0).unwrap()] {
            let mut images = puzzle.givens().filled().map(|(cell, _)| map(cell / 9, cell % 9));
            assert!(images.all(|(row, column)| puzzle.givens().get(row * 9 + column).is_some()), "{layout}");
            assert!(is_unique(puzzle.givens()) && clues(&puzzle) < 50);
        }
    }
}

#[test]
fn ranges_are_met() {
    let generator = Generator::new(Shape::CLASSIC);
    for (low, high) in [("1.0", "1.0"), ("1.2", "1.5"), ("3.0", "4.0"), ("7.0", "8.5")] {
        let puzzle = generator.clone().with_rating(at(low), Some(at(high))).puzzle(0).unwrap();
        assert!(
            (at(low).value()..=at(high).value()).contains(&rating(&puzzle)) && is_unique(puzzle.givens())
        );
    }
    for range in [17..=22, 40..=40, 81..=81] {
        assert!(range.contains(&clues(&generator.clone().with_clues(range.clone()).puzzle(0).unwrap())));
    }
    let easy = Generator::new(Shape::from_side(12).unwrap()).with_rating(at("1.5"), Some(at("2.3")));
    assert!((1.5..=2.3).contains(&rating(&easy.puzzle(0).unwrap())));
}

#[test]
fn requests_that_cannot_be_met_end() {
    let (classic, small) = (Generator::new(Shape::CLASSIC), Generator::new(Shape::new(2, 2).unwrap()));
    for refused in [classic.clone().with_clues(0..=16), classic.clone().with_rating(at("5"), Some(at("4")))] {
        assert!(matches!(refused.puzzle(0), Err(Failure::Error(_))));
    }
    assert_eq!(small.with_rating(at("7"), None).puzzle(0), Err(Failure::NotFound(20_000)));
    let hurried =
        classic.with_clues(17..=17).with_budget(Budget::unlimited().with_time(Duration::from_millis(20)));
    assert_eq!(hurried.puzzle(0), Err(Failure::Interrupted(Reason::Timeout)));
    assert_eq!(Creator::new(hurried, Payoff::Rating).puzzle(0), Err(Failure::Interrupted(Reason::Timeout)));
}

#[test]
fn minimizing_keeps_some_of_the_clues() {
    let run = |puzzle: &Puzzle| minimize(puzzle, &mut Rng::new(1), &Budget::unlimited());
    let puzzle = Generator::new(Shape::CLASSIC).with_clues(45..=45).puzzle(0).unwrap();
    let minimal = run(&puzzle).unwrap();
    assert!(is_minimal(minimal.givens()));
    assert!(minimal.givens().filled().all(|(cell, digit)| puzzle.givens().get(cell) == Some(digit)));
    assert_eq!(run(&"1...............".parse().unwrap()), Err(Failure::Ambiguous));
    assert_eq!(run(&"11..............".parse().unwrap()), Err(Failure::Unsolvable));
}

#[test]
fn the_canonical_form_is_the_least_of_its_class() {
    let rng = &mut Rng::new(2);
    for share in [0.0, 0.03, 0.2, 0.3, 0.3, 0.6, 1.0] {
        let puzzle = solvable(Shape::CLASSIC, share, rng);
        let least = canonical(&puzzle).unwrap();
        let count = |puzzle| sudoku_solvers::solver("auto").unwrap().count(puzzle, 1000).unwrap();
        assert_eq!((clues(&least), count(&least)), (clues(&puzzle), count(&puzzle)));
        for _ in 0..if share < 0.1 { 1 } else { 10 } {
            let image = Symmetry::random(Shape::CLASSIC, rng).apply(&puzzle);
            assert!(least.givens() <= image.givens());
            assert_eq!(canonical(&image).unwrap(), least);
        }
    }
}

#[test]
fn the_creator_beats_as_many_ordinary_puzzles() {
    let generator = Generator::new(Shape::CLASSIC).with_seed(1);
    let bred = Creator::new(generator.clone(), Payoff::Rating).with_iterations(200).puzzle(0).unwrap();
    assert!(is_minimal(bred.givens()));
    assert!((0..200).all(|index| rating(&generator.puzzle(index).unwrap()) < rating(&bred)));
}
