//! Both backends, with every option.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use sudoku_core::{Budget, Digits, Goal, Puzzle, Report, Rng, Shape, conformance};
use sudoku_csp::{backtrack, csp};

const NO_SINGLES: &str = "arc=off,hidden-singles=off";

fn run(options: &str, puzzle: &Puzzle, goal: Goal) -> Report {
    csp().solver(&format!("csp:{options}")).unwrap().run(puzzle, goal).unwrap()
}

fn counter(report: &Report, name: &str) -> u64 {
    report.stats().counters().find(|&(counter, _)| counter == name).unwrap().1
}

#[test]
fn backtrack_conforms() {
    conformance::check(&backtrack(), "backtrack").unwrap();
}

#[test]
fn every_option_value_conforms() {
    conformance::check(&csp(), "csp").unwrap();
    for option in csp().options() {
        for value in option.values().split('|').filter(|&value| value != option.default()) {
            conformance::check(&csp(), &format!("csp:{}={value}", option.name())).unwrap();
        }
    }
}

#[test]
fn every_mix_of_rules_gives_the_same_counts() {
    let mut rng = Rng::new(3);
    let puzzles: Vec<Puzzle> =
        (0..4).map(|_| conformance::planted(Shape::CLASSIC, 0.43, &mut rng).0).collect();
    let rules = [("forward", "on"), ("arc", "on"), ("hidden-singles", "on"), ("locked", "on")];
    let rules = rules.into_iter().chain([("naked-sets", "quads"), ("hidden-sets", "quads")]);
    for puzzle in &puzzles {
        let expected = backtrack().solver("backtrack").unwrap().count(puzzle, 500).unwrap();
        for mix in 0..64 {
            let setting =
                |(index, (name, on))| format!("{name}={}", if mix >> index & 1 == 1 { on } else { "off" });
            let options = rules.clone().enumerate().map(setting).collect::<Vec<_>>().join(",");
            assert_eq!(run(&options, puzzle, Goal::Count(500)).count(), expected, "{options} on {puzzle}");
        }
    }
}

/// What a rule removes, before any guess, from a 9x9 grid whose first cells have these pencilmarks.
fn removed(rule: &str, value: &str, first_cells: &[Digits]) -> u64 {
    let marks = first_cells.iter().copied().chain(std::iter::repeat(Digits::up_to(9))).take(81);
    let puzzle = Puzzle::from_pencilmarks(Shape::CLASSIC, marks).unwrap();
    let solver = csp().solver(&format!("csp:{NO_SINGLES},{rule}={value}")).unwrap();
    counter(&solver.with_budget(Budget::unlimited().with_steps(0)).run(&puzzle, Goal::Solve).unwrap(), rule)
}

#[test]
fn each_rule_removes_what_it_should() {
    let (all, low) = (Digits::up_to(9), Digits::up_to(4));
    // In row 1 the digit 1 is confined to box 1, whose six other cells lose it.
    assert_eq!(removed("locked", "on", &[vec![all; 3], vec![all - Digits::only(1); 6]].concat()), 6);
    // Four cells of row 1 hold only 1 to 4, which the other five lose.
    assert_eq!(removed("naked-sets", "quads", &[low; 4]), 20);
    assert_eq!(removed("naked-sets", "triples", &[low; 4]), 0);
    // In row 1 the digits 1 to 4 have only four cells, which lose the other five digits.
    assert_eq!(removed("hidden-sets", "quads", &[all - low; 5]), 20);
    assert_eq!(removed("hidden-sets", "triples", &[all - low; 5]), 0);
}

#[test]
fn restarts_neither_lose_nor_repeat_solutions() {
    let (mut rng, mut restarts) = (Rng::new(4), 0);
    let mut solver = csp().solver(&format!("csp:restarts=on,var=first,{NO_SINGLES}")).unwrap();
    for _ in 0..40 {
        let puzzle = conformance::planted(Shape::CLASSIC, 0.36, &mut rng).0;
        let Some(expected) = run("restarts=off", &puzzle, Goal::Count(2000)).count().exact() else {
            continue;
        };
        let mut seen = BTreeSet::new();
        let report = solver.enumerate(&puzzle, u128::MAX, |grid| {
            assert!(puzzle.verify(grid).is_ok() && seen.insert(grid.clone()));
            ControlFlow::Continue(())
        });
        assert_eq!(seen.len() as u128, expected);
        restarts += counter(&report.unwrap(), "restarts");
    }
    assert!(restarts > 10);
}

#[test]
fn a_full_search_takes_back_every_guess() {
    for factory in [csp(), backtrack()] {
        let (mut solver, mut depth, mut guesses) = (factory.solver(factory.name()).unwrap(), 0.0, 0);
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
        assert_eq!((depth, report.unwrap().stats().steps()), (0.0, guesses));
    }
}
