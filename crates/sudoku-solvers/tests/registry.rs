//! What holds for every backend in the registry, whichever features are on.

use std::time::{Duration, Instant};

use sudoku_solvers::conformance::{check, planted};
use sudoku_solvers::{
    Budget, Count, ErrorKind, Grid, Outcome, Puzzle, Rng, Shape, Symmetry, registry, solver,
};

#[test]
fn every_backend_conforms() {
    let registry = registry();
    // `auto` takes every side only if some backend does.
    let takes_all =
        registry.factories().filter(|factory| factory.capabilities().sides().contains(&4)).count() > 1;
    for factory in registry.factories().filter(|factory| takes_all || factory.name() != "auto") {
        check(factory, factory.name()).unwrap();
    }
}

#[test]
fn complete_backends_agree_and_ignore_symmetry() {
    let mut rng = Rng::new(21);
    let mut solvers: Vec<_> = registry()
        .factories()
        .filter(|factory| factory.capabilities().can_count())
        .map(|factory| (factory.name(), solver(factory.name()).unwrap()))
        .collect();
    for (height, width, share) in [
        (2, 2, 0.25),
        (2, 3, 0.35),
        (3, 2, 0.35),
        (4, 2, 0.45),
        (3, 3, 0.42),
        (2, 5, 0.55),
        (3, 4, 0.6),
        (4, 4, 0.68),
    ] {
        let shape = Shape::new(height, width).unwrap();
        for round in 0..8 {
            let mut givens = planted(shape, share, &mut rng).0.givens().clone();
            if round % 2 == 1 {
                let (cell, digits) =
                    (rng.below(shape.cell_count()), Puzzle::new(givens.clone()).candidates());
                givens.set(cell, digits[cell].iter().last().unwrap());
            }
            let puzzle = Puzzle::new(givens);
            let image = Symmetry::random(shape, &mut rng).apply(&puzzle);
            let answers = solvers
                .iter_mut()
                .flat_map(|(name, solver)| [&puzzle, &image].map(|puzzle| (*name, solver.count(puzzle, 10))));
            let counts: Vec<(&str, Count)> = answers
                .filter(|(_, count)| {
                    !count
                        .as_ref()
                        .is_err_and(|error| error.kind() == ErrorKind::Unsupported && shape != Shape::CLASSIC)
                })
                .map(|(name, count)| (name, count.unwrap()))
                .collect();
            assert!(counts.iter().all(|(_, count)| *count == counts[0].1), "{puzzle:?}: {counts:?}");
        }
    }
}

#[test]
#[ignore = "needs a quiet machine"]
fn every_backend_stops_on_every_size() {
    let (mut rng, limit) = (Rng::new(2), Duration::from_millis(50));
    for side in [9, 16, 25, 36, Shape::MAX_SIDE] {
        let shape = Shape::from_side(side).unwrap();
        for puzzle in [Puzzle::new(Grid::empty(shape)), planted(shape, 0.45, &mut rng).0] {
            for factory in registry().factories() {
                let mut solver =
                    solver(factory.name()).unwrap().with_budget(Budget::unlimited().with_time(limit));
                let started = Instant::now();
                let result = solver.solve(&puzzle).map_err(|error| error.kind());
                // The promise is half a second; the rest is room for a test build on a busy machine.
                assert!(started.elapsed() < Duration::from_secs(3), "{} on side {side}", factory.name());
                assert!(
                    matches!(
                        result,
                        Ok(Outcome::Solved(_) | Outcome::Unknown(_)) | Err(ErrorKind::Unsupported)
                    ),
                    "{result:?}"
                );
            }
        }
    }
}

#[cfg(not(feature = "sat"))]
#[test]
fn a_missing_backend_names_its_feature() {
    assert!(solver("sat").unwrap_err().to_string().contains("turn on the feature `sat`"));
}

#[cfg(all(feature = "simd", not(any(feature = "dlx", feature = "csp"))))]
#[test]
fn a_puzzle_that_no_backend_takes_names_a_feature() {
    let error = solver("auto").unwrap().solve(&"1.....2..3.....4".parse().unwrap()).unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("feature `dlx`"));
    let variant = sudoku_solvers::Puzzle::from_iss(".Thermo~R1C1~R1C2").unwrap();
    assert_eq!(
        solver("auto").unwrap().solve(&variant).unwrap_err().to_string(),
        "auto: does not take the rule thermometer: turn on the feature `csp`, `lcg` or `sat`"
    );
}

#[cfg(all(feature = "csp", feature = "sat", feature = "gradient"))]
#[test]
fn auto_proves_what_its_heuristic_cannot() {
    use sudoku_solvers::Digits;

    // Eight cells of a row have seven digits, which outlasts the opening.
    let shape = Shape::from_side(25).unwrap();
    let (_, solution) = planted(shape, 1.0, &mut Rng::new(1));
    let seven: Digits = solution.values().take(7).collect();
    let marks = solution.filled().map(|(cell, digit)| match cell {
        ..8 => seven,
        _ if cell < 15 * 25 || seven.contains(digit) => shape.digits(),
        _ => Digits::only(digit),
    });
    let puzzle = Puzzle::from_pencilmarks(shape, marks).unwrap();
    let report = solver("auto").unwrap().run(&puzzle, sudoku_solvers::Goal::Solve).unwrap();
    assert_eq!(report.count(), Count::Exact(0));
    assert!(report.stats().counters().any(|(name, _)| name == "variables"), "{report:?}");
}
