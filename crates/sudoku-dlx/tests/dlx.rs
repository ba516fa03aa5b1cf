//! The exact-cover solver on its own, and the backend built on it.

use std::ops::ControlFlow;

use sudoku_core::{Goal, Rng, conformance};
use sudoku_dlx::{Choice, ExactCover, Structure, factory};

#[test]
fn every_option_conforms() {
    for spec in ["dlx", "dlx:structure=cells", "dlx:column=first", "dlx:column=first,structure=cells"] {
        conformance::check(&factory(), spec).unwrap();
    }
}

/// Each solution as a bit set of options.
fn solutions(problem: &ExactCover) -> Vec<u32> {
    let mut found = Vec::new();
    let _ = problem.solve(|options| {
        found.push(options.iter().map(|option| 1 << option).sum());
        ControlFlow::<()>::Continue(())
    });
    found.sort();
    found
}

#[test]
fn random_problems_agree_with_trying_every_subset() {
    let (mut rng, mut total) = (Rng::new(1), 0);
    for _ in 0..300 {
        let mut items: Vec<usize> = (0..6).collect();
        let (mut problem, mut options) = (ExactCover::new(6).unwrap(), Vec::new());
        for _ in 0..11 {
            rng.shuffle(&mut items);
            options.push(items[..1 + rng.below(3)].to_vec());
            problem.add_option(options.last().unwrap()).unwrap();
        }
        let holders =
            |set: u32, item| (0..11).filter(|&o| set >> o & 1 == 1 && options[o].contains(&item)).count();
        let expected: Vec<u32> =
            (0..1 << 11).filter(|&set| (0..6).all(|item| holders(set, item) == 1)).collect();
        total += expected.len();
        for choice in [Choice::Fewest, Choice::First] {
            for structure in [Structure::Links, Structure::Cells] {
                assert_eq!(
                    solutions(&problem.clone().with_choice(choice).with_structure(structure)),
                    expected
                );
            }
        }
    }
    assert!(total > 300);
}

#[test]
fn no_items_have_the_empty_solution() {
    assert_eq!(solutions(&ExactCover::new(0).unwrap()), [0]);
    assert_eq!(solutions(&ExactCover::new(1).unwrap()), []);
}

#[test]
fn bad_options_are_named_and_left_out() {
    let mut problem = ExactCover::new(3).unwrap();
    let mut error = |items: &[usize]| problem.add_option(items).unwrap_err().to_string();
    assert_eq!(error(&[]), "option 0 holds no item");
    assert_eq!(error(&[0, 3]), "option 0 holds item 3, but there are only 3 items");
    assert_eq!(error(&[1, 0, 1]), "option 0 holds item 1 twice");
    assert_eq!(problem.add_option(&[2, 0, 1]), Ok(0));
    assert!(ExactCover::new(usize::MAX).is_err());
}

#[test]
fn a_full_search_takes_back_every_guess() {
    let (mut depth, mut guesses) = (0.0, 0);
    let mut solver = factory().solver("dlx").unwrap();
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
fn an_xv_is_a_cage_of_two() {
    let puzzle = sudoku_core::Puzzle::from_iss(".Shape~4x4.V~R1C1~R1C2").unwrap();
    // Of the twelve ordered pairs of digits, four have the sum 5.
    assert_eq!(factory().solver("dlx").unwrap().count(&puzzle, 1000).unwrap().exact(), Some(288 / 3));
}
