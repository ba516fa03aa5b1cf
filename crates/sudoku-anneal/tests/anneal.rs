//! The backend `anneal`.

use sudoku_anneal::factory;
use sudoku_core::{Count, Goal, Reason, conformance};

#[test]
fn every_option_conforms() {
    for spec in ["anneal", "anneal:schedule=linear,candidates=off", "anneal:reheats=off,hot=1,cold=0.2"] {
        conformance::check(&factory(), spec).unwrap();
    }
}

#[test]
fn it_gives_up_where_there_is_no_solution() {
    let puzzle = "14....2..3.....4".parse().unwrap();
    for (spec, sweeps, reheats) in [("anneal:effort=1", 15_625, 7), ("anneal:reheats=off", 2000, 0)] {
        let report = factory().solver(spec).unwrap().run(&puzzle, Goal::Solve).unwrap();
        assert_eq!(report.count(), Count::Interrupted(0, Reason::GaveUp));
        let counters: Vec<_> = report.stats().counters().collect();
        assert_eq!((counters[0], counters[2]), (("sweeps", sweeps), ("reheats", reheats)));
    }
}

#[test]
fn the_trace_cools_to_no_energy_and_follows_the_seed() {
    let trace = |seed| {
        let (mut solver, mut points) = (factory().solver("anneal").unwrap().with_seed(seed), Vec::new());
        let empty = ".".repeat(81).parse().unwrap();
        solver.trace(&empty, Goal::Solve, |event| points.push(event.values().collect::<Vec<_>>())).unwrap();
        points
    };
    let points = trace(1);
    assert!(points[0][0].1 > 20.0 && points[0][1] == ("temperature", 0.42) && points[1][1].1 < 0.42);
    assert_eq!(points.last().unwrap()[0], ("energy", 0.0));
    assert!(points == trace(1) && points != trace(2));
}

#[test]
fn a_schedule_that_warms_is_refused() {
    let error = factory().solver("anneal:cold=2").unwrap_err();
    assert_eq!(error.to_string(), "anneal: `cold` (2) cannot be above `hot` (0.42)");
}

#[test]
fn the_last_snapshot_is_the_solution() {
    let puzzle = "1.....2..3.....4".parse().unwrap();
    let mut digits = [0.0; 16];
    let record = |event: sudoku_core::Event| {
        if let [("cell", cell), ("digit", digit)] = event.values().collect::<Vec<_>>()[..] {
            digits[cell as usize] = digit;
        }
    };
    factory().solver("anneal:snapshots=on").unwrap().trace(&puzzle, Goal::Solve, record).unwrap();
    assert_eq!(digits.map(|digit| digit.to_string()).concat(), "1243342143122134");
}

#[test]
fn cells_in_no_house_move_too() {
    let puzzle = sudoku_core::Puzzle::from_iss(".Shape~2x2~9~Raw.Sum~35~R1C1~R1C2~R2C1~R2C2").unwrap();
    let outcome = factory().solver("anneal").unwrap().solve(&puzzle).unwrap();
    assert_eq!(puzzle.verify(outcome.solution().unwrap()), Ok(()));
}
