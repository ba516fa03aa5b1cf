//! The backend `tensor`.

use sudoku_core::{
    Budget, Count, Digits, Goal, Grid, Puzzle, Reason, Rng, Shape, Solver, Symmetry, conformance,
};
use sudoku_tensor::factory;

#[test]
fn every_option_conforms() {
    for spec in ["tensor", "tensor:order=greedy", "tensor:order=cells", "tensor:order=digits"] {
        conformance::check(&factory(), spec).unwrap();
    }
}

#[test]
fn it_counts_the_grids_of_side_6() {
    for shape in ["2x3", "3x2"] {
        let empty = Grid::empty(shape.parse().unwrap()).into();
        let count = factory().solver("tensor:memory=100").unwrap().count(&empty, u128::MAX);
        assert_eq!(count, Ok(Count::Exact(28_200_960)));
    }
}

/// Each cell may keep its digit or take its partner, which makes many small puzzles that share nothing.
#[test]
fn it_counts_far_more_than_could_be_listed() {
    for (bits, expected) in [(2, Count::Exact(1 << 64)), (3, Count::AtLeast(u128::MAX))] {
        let (shape, side) = (Shape::new(1 << bits, 4).unwrap(), 4_usize << bits);
        let value = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            (row % (1 << bits) * 4 + (row >> bits)) ^ column
        };
        let marks =
            (0..side * side).map(|cell| Digits::only(value(cell) + 1) | Digits::only((value(cell) ^ 1) + 1));
        let puzzle = Puzzle::from_pencilmarks(shape, marks).unwrap();
        assert_eq!(factory().solver("tensor").unwrap().count(&puzzle, u128::MAX), Ok(expected));
    }
}

#[test]
fn it_stops_at_its_memory_cap() {
    for goal in [Goal::Solve, Goal::Count(u128::MAX)] {
        let (mut solver, mut largest) = (factory().solver("tensor:memory=4").unwrap(), 0.0_f64);
        let record = |event: sudoku_core::Event| largest = largest.max(event.values().next().unwrap().1);
        let report = solver.trace(&".".repeat(81).parse().unwrap(), goal, record).unwrap();
        assert_eq!(report.count(), Count::Interrupted(0, Reason::MemoryCap));
        let counters: Vec<_> = report.stats().counters().collect();
        assert_eq!(counters[1], ("peak-entries", largest as u64));
        assert!(counters[2].0 == "peak-bytes" && (1 << 19..=4 << 20).contains(&counters[2].1));
    }
}

#[test]
#[ignore = "needs the public sets"]
fn it_solves_the_hardest_and_matches_the_known_counts() {
    assert_eq!(solved(factory().solver("tensor").unwrap(), 4_000_000, &sample("hardest-11plus", 200)), 200);
    let path = format!("{}/datasets/counts.txt", std::env::var("SUDOKU_SHARED").unwrap());
    let (mut solver, mut total) = (factory().solver("tensor").unwrap(), 0);
    for line in std::fs::read_to_string(path).unwrap().lines() {
        let fields: Vec<&str> = line.split(':').collect();
        let count = solver.count(&fields[0].parse().unwrap(), u128::MAX).unwrap();
        assert_eq!(count.to_string(), fields[1]);
        total += count.found();
    }
    assert_eq!(total, 5260);
}

/// Shuffled copies of `size` random puzzles of a public set.
fn sample(set: &str, size: usize) -> Vec<Puzzle> {
    let folder = std::env::var("SUDOKU_SHARED").expect("SUDOKU_SHARED names the folder of the public sets");
    let bytes = std::fs::read(format!("{folder}/datasets/{set}.txt")).unwrap();
    let (text, mut rng) = (String::from_utf8_lossy(&bytes), Rng::new(1));
    let mut lines: Vec<&str> =
        text.lines().filter(|line| line.len() > 80 && !line.starts_with('#')).collect();
    rng.shuffle(&mut lines);
    let shuffled = |line: &&str| Symmetry::random(Shape::CLASSIC, &mut rng).apply(&line.parse().unwrap());
    lines[..size].iter().map(shuffled).collect()
}

/// How many of a sample are solved within a limit on steps, which stands in for one on time.
fn solved(mut solver: Solver, steps: u64, puzzles: &[Puzzle]) -> usize {
    solver.set_budget(Budget::unlimited().with_steps(steps));
    let is_solved = |puzzle: &&Puzzle| {
        let outcome = solver.solve(puzzle).unwrap();
        outcome.solution().inspect(|grid| puzzle.verify(grid).unwrap()).is_some()
    };
    puzzles.iter().filter(is_solved).count()
}
