//! The backend: conformance, its options, and its budgets on large grids.

use std::time::{Duration, Instant};

use sudoku_core::conformance::{check, planted};
use sudoku_core::{Budget, ErrorKind, Goal, Outcome, Puzzle, Reason, Rng, Shape};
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

#[test]
fn a_grid_within_a_variant_gets_the_classic_techniques() {
    // The grid has no single and no locked candidate.
    let line = ".4652.25.6.4412365.6.14262.4...342.6";
    let givens = line.chars().enumerate().filter(|&(_, symbol)| symbol != '.');
    let givens: String =
        givens.map(|(cell, digit)| format!("~R{}C{}_{digit}", cell / 6 + 1, cell % 6 + 1)).collect();
    let puzzle = Puzzle::from_iss(&format!(".Shape~6x6.Var~A.{givens}~VA_1")).unwrap();
    let report = factory().solver("logic").unwrap().run(&puzzle, Goal::Solve).unwrap();
    assert_eq!(report.solution().unwrap().to_string(), "346521251634412365563142625413134256 1");
    assert!(report.stats().counters().any(|counter| counter == ("skyscraper", 1)));
    let refusal = factory().solver("logic:uniqueness=on").unwrap().solve(&puzzle).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Unsupported);
}
