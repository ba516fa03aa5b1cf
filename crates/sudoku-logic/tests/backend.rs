//! The backend: conformance, its options, and its budgets on large grids.

use std::time::{Duration, Instant};

use sudoku_core::conformance::{check, planted};
use sudoku_core::{Budget, Goal, Outcome, Reason, Rng, Shape};
use sudoku_logic::{Logic, Position, Technique, factory};

#[test]
fn conforms_with_each_switch_turned() {
    check(&factory(), "logic").unwrap();
    for option in factory().options() {
        let turned = if option.default() == "on" { "off" } else { "on" };
        check(&factory(), &format!("logic:{}={turned}", option.name())).unwrap();
    }
}

#[test]
fn never_picks_among_several_solutions() {
    let outcome = factory().solver("logic").unwrap().solve(&"1...............".parse().unwrap());
    assert_eq!(outcome, Ok(Outcome::Unknown(Reason::GaveUp)));
}

#[test]
fn counts_its_deductions_by_technique() {
    let report =
        factory().solver("logic").unwrap().run(&"1.....2..3.....4".parse().unwrap(), Goal::Solve).unwrap();
    assert_eq!(report.stats().steps(), 12);
    assert_eq!(report.stats().counters().collect::<Vec<_>>(), [("hidden-single", 4), ("full-house", 8)]);
}

#[test]
fn every_technique_stops_in_time_on_the_largest_grid() {
    let time = Duration::from_millis(10);
    for share in [0.0, 0.45, 0.7] {
        let position = Position::new(&planted(Shape::new(8, 8).unwrap(), share, &mut Rng::new(1)).0);
        for technique in Technique::all() {
            let (logic, start) =
                (Logic::new().with_techniques([technique]).assuming_unique(true), Instant::now());
            let _ = logic.hints(&position, &Budget::unlimited().with_time(time).start());
            assert!(start.elapsed() < time + Duration::from_millis(500), "{technique} overran at {share}");
        }
    }
}
