//! The backend with every option.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use sudoku_core::{
    Budget, Cancel, Count, ErrorKind, Goal, Grid, Outcome, Puzzle, Reason, Rng, Shape, conformance,
};
use sudoku_milp::factory;

#[test]
fn the_default_conforms() {
    conformance::check(&factory(), "milp").unwrap();
}

#[test]
fn the_full_model_conforms() {
    conformance::check(&factory(), "milp:model=full").unwrap();
}

#[test]
fn it_conforms_without_symmetry_breaking() {
    conformance::check(&factory(), "milp:symmetry=off").unwrap();
}

#[test]
#[cfg(feature = "highs")]
fn highs_conforms() {
    conformance::check(&factory(), "milp:engine=highs").unwrap();
}

#[test]
#[cfg(not(feature = "highs"))]
fn asking_for_highs_names_the_feature() {
    assert!(factory().solver("milp:engine=highs").unwrap_err().to_string().contains("the feature `highs`"));
}

#[test]
fn each_solve_stands_for_its_permutations() {
    let report = factory()
        .solver("milp")
        .unwrap()
        .run(&"................".parse().unwrap(), Goal::Count(1000))
        .unwrap();
    assert_eq!(report.count(), Count::Exact(288));
    // Twelve solutions, and fewer proofs that there are no more.
    assert!(report.stats().counters().any(|(name, total)| name == "solves" && (13..=24).contains(&total)));
}

#[test]
fn pencilmarks_split_digits_into_classes() {
    let shape = Shape::new(2, 2).unwrap();
    for marked in 0..16 {
        let marks =
            (0..16).map(|cell| if cell == marked { [1, 3].into_iter().collect() } else { shape.digits() });
        let (puzzle, mut seen) = (Puzzle::from_pencilmarks(shape, marks).unwrap(), BTreeSet::new());
        let report = factory().solver("milp").unwrap().enumerate(&puzzle, 1000, |grid| {
            assert!(puzzle.verify(grid).is_ok() && seen.insert(grid.clone()));
            ControlFlow::Continue(())
        });
        assert_eq!(report.unwrap().count(), Count::Exact(144));
    }
}

#[test]
fn a_cancel_reaches_microlp_within_one_solve() {
    let (cancel, start) = (Cancel::new(), Instant::now());
    let mut solver = factory()
        .solver("milp:symmetry=off")
        .unwrap()
        .with_budget(Budget::unlimited().with_cancel(cancel.clone()));
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(30));
            cancel.cancel();
        });
        solver.solve(&Grid::empty(Shape::from_side(12).unwrap()).into())
    });
    assert_eq!(outcome, Ok(Outcome::Unknown(Reason::Cancelled)));
    assert!(start.elapsed() < Duration::from_secs(5));
}

#[test]
fn what_cannot_keep_to_a_time_limit_is_refused() {
    let budget = Budget::unlimited().with_time(Duration::from_secs(60));
    let (mut solver, shape) =
        (factory().solver("milp").unwrap().with_budget(budget), Shape::from_side(25).unwrap());
    assert_eq!(solver.solve(&Grid::empty(shape).into()).unwrap_err().kind(), ErrorKind::Unsupported);
    let (easy, _) = conformance::planted(shape, 0.7, &mut Rng::new(1));
    assert_eq!(easy.verify(solver.solve(&easy).unwrap().solution().unwrap()), Ok(()));
}

#[test]
fn each_grid_counts_once() {
    for (text, count) in [
        // Solutions that differ in one cell.
        (".Shape~1x2~3~Raw", 9),
        // Both branches hold for 11.
        (".Shape~1x2~2~Raw.Or.~R1C1_1.~R1C2_1.End", 3),
        // A block of two by two has many flows. Of the 15 sets of its cells, only the diagonals fall apart.
        (".Shape~2x2~2~Raw.ConnectedValues~~1", 13),
    ] {
        let puzzle = Puzzle::from_iss(text).unwrap();
        assert_eq!(factory().solver("milp").unwrap().count(&puzzle, 100), Ok(Count::Exact(count)), "{text}");
    }
}
