//! The backend `tensor`.

use sudoku_core::{Count, Digits, Goal, Grid, Puzzle, Reason, Shape, conformance};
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
