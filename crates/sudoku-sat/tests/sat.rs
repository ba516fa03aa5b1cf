//! The encodings, and the backend with every option.

use std::time::{Duration, Instant};

use sudoku_core::{Budget, Cancel, Count, Digits, Goal, Grid, Puzzle, Reason, Rng, Shape, conformance};
use sudoku_sat::{AtMostOne, Cnf, Encoding, factory};

#[test]
fn every_encoding_conforms() {
    for encoding in ["reduced", "minimal", "extended"] {
        for amo in ["pairwise", "sequential"] {
            conformance::check(&factory(), &format!("sat:encoding={encoding},amo={amo}")).unwrap();
        }
    }
}

#[test]
fn presolving_conforms() {
    for spec in ["sat:presolve=singles", "sat:presolve=probing"] {
        conformance::check(&factory(), spec).unwrap();
    }
}

#[test]
fn each_way_of_writing_sums_conforms() {
    conformance::check(&factory(), "sat:sum=partial-sums,derive=on").unwrap();
}

#[test]
fn steps_are_conflicts() {
    let mut solver = factory().solver("sat").unwrap();
    let easy = solver.run(&"1.....2..3.....4".parse().unwrap(), Goal::Solve).unwrap();
    assert_eq!(easy.stats().steps(), 0);
    // Four cells of a row have three digits, which no unit clause shows.
    let three = Digits::up_to(3);
    let marks = (0..81).map(|cell| if cell < 4 { three } else { Shape::CLASSIC.digits() });
    let pigeons = Puzzle::from_pencilmarks(Shape::CLASSIC, marks).unwrap();
    let mut traced = 0;
    let report =
        solver.trace(&pigeons, Goal::Solve, |event| traced += u64::from(event.kind() == "conflict")).unwrap();
    assert!(report.count() == Count::Exact(0) && traced > 3);
    assert_eq!(solver.run(&pigeons, Goal::Solve).unwrap().stats().steps(), traced);
    solver.set_budget(Budget::unlimited().with_steps(2));
    assert_eq!(solver.count(&pigeons, 2), Ok(Count::Interrupted(0, Reason::StepLimit)));
}

#[test]
fn a_kept_solver_conforms() {
    for spec in ["sat:incremental=on", "sat:incremental=on,encoding=minimal,amo=sequential,presolve=singles"]
    {
        conformance::check(&factory(), spec).unwrap();
    }
}

#[test]
fn the_encodings_have_their_textbook_sizes() {
    let size = |encoding, at_most_one| {
        let cnf = Cnf::new(&Grid::empty(Shape::CLASSIC).into(), encoding, at_most_one);
        (cnf.variable_count(), cnf.clause_count())
    };
    assert_eq!(size(Encoding::Minimal, AtMostOne::Pairwise), (729, 8829));
    assert_eq!(size(Encoding::Extended, AtMostOne::Pairwise), (729, 11988));
    assert_eq!(size(Encoding::Extended, AtMostOne::Sequential), (729 + 324 * 8, 324 * 24));
    // Half of the pairs of a box are pairs of a line too.
    assert_eq!(size(Encoding::Reduced, AtMostOne::Pairwise), (729, 11988 - 81 * 18));
}

#[test]
fn a_watched_solver_counts_as_an_unwatched_one() {
    let mut rng = Rng::new(7);
    let puzzles: Vec<Puzzle> =
        (0..40).map(|_| conformance::planted(Shape::CLASSIC, 0.42, &mut rng).0).collect();
    let expected = factory().solver("sat").unwrap().count_batch(&puzzles, 30);
    for spec in ["sat", "sat:incremental=on", "sat:presolve=probing"] {
        let mut solver =
            factory().solver(spec).unwrap().with_budget(Budget::unlimited().with_cancel(Cancel::new()));
        assert_eq!(solver.count_batch(&puzzles, 30), expected);
    }
}

#[test]
fn a_kept_solver_forgets_blocking_clauses_and_outlasts_its_renewal() {
    let puzzles = vec!["1234341221..43..".parse::<Puzzle>().unwrap(), "1234............".parse().unwrap()];
    let puzzles: Vec<Puzzle> = puzzles.into_iter().cycle().take(100).collect();
    let counts = factory().solver("sat:incremental=on").unwrap().count_batch(&puzzles, 100);
    assert!(counts.chunks(2).all(|pair| pair == [Ok(Count::Exact(1)), Ok(Count::Exact(12))]));
}

/// Twelve cells of a row share eleven digits. Refuting that takes clause learning exponentially long.
fn pigeonhole() -> Puzzle {
    let shape = Shape::new(4, 6).unwrap();
    let marks = |cell| if cell < 12 { Digits::up_to(11) } else { shape.digits() };
    Puzzle::from_pencilmarks(shape, (0..shape.cell_count()).map(marks)).unwrap()
}

#[test]
fn a_time_out_stops_varisat_and_spares_the_rest_of_the_batch() {
    let budget = Budget::unlimited().with_time(Duration::from_secs(1));
    let (easy, solution) = conformance::planted(pigeonhole().shape(), 0.9, &mut Rng::new(1));
    for spec in ["sat", "sat:incremental=on"] {
        let (mut solver, start) =
            (factory().solver(spec).unwrap().with_budget(budget.clone()), Instant::now());
        let reports = solver.run_batch(&[pigeonhole(), easy.clone()], Goal::Solve);
        assert_eq!(reports[0].as_ref().unwrap().count(), Count::Interrupted(0, Reason::Timeout));
        assert_eq!(reports[1].as_ref().unwrap().solution(), Some(&solution));
        assert!(start.elapsed() < Duration::from_secs(10));
    }
}

#[test]
#[cfg(feature = "cadical")]
fn cadical_conforms() {
    for spec in ["sat:engine=cadical", "sat:engine=cadical,incremental=on"] {
        conformance::check(&factory(), spec).unwrap();
    }
}

#[test]
#[cfg(not(feature = "cadical"))]
fn cadical_names_its_feature() {
    assert!(
        factory().solver("sat:engine=cadical").unwrap_err().to_string().contains("the feature `cadical`")
    );
}
