//! The backend `coloring`.

use sudoku_coloring::factory;
use sudoku_core::{Goal, conformance};

#[test]
fn every_option_conforms() {
    for spec in ["coloring", "coloring:ties=first"] {
        conformance::check(&factory(), spec).unwrap();
    }
}

#[test]
fn a_full_search_takes_back_every_guess() {
    let (mut depth, mut guesses) = (0.0, 0);
    let mut solver = factory().solver("coloring").unwrap();
    let report = solver.trace(&"................".parse().unwrap(), Goal::Count(1000), |event| {
        if !matches!(event.kind(), "guess" | "backtrack") {
            return;
        }
        let is_guess = event.kind() == "guess";
        depth += f64::from(is_guess);
        assert_eq!(event.values().next(), Some(("depth", depth)));
        depth -= f64::from(!is_guess);
        guesses += u64::from(is_guess);
    });
    assert_eq!(report.unwrap().stats().counters().next(), Some(("guesses", guesses)));
    assert!(depth == 0.0 && guesses >= 288);
}

#[test]
fn a_long_trace_thins_out() {
    let (mut solver, mut events) = (factory().solver("coloring").unwrap(), 0);
    solver.trace(&".".repeat(81).parse().unwrap(), Goal::Count(100_000), |_| events += 1).unwrap();
    assert!((4000..40_000).contains(&events), "{events}");
}
