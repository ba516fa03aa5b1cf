//! Exact posteriors against known counts, and estimates against exact ones.

use std::time::Duration;

use sudoku_core::{Budget, Cancel, Grid, Puzzle, Reason, Rng, Shape, Solver, conformance};
use sudoku_posterior::{Estimate, Inference, Posterior, Solutions};

fn solver() -> Solver {
    sudoku_dlx::factory().solver("dlx").unwrap()
}

fn estimate(posterior: &Posterior) -> Estimate {
    let Solutions::Estimated(estimate) = posterior.solutions() else { panic!("{:?}", posterior.solutions()) };
    estimate
}

#[test]
fn the_limit_itself_is_still_exact() {
    let empty = "................".parse().unwrap();
    let run = |limit| Inference::new().with_limit(limit).run(&mut solver(), &empty).unwrap();
    assert_eq!(run(288).solutions(), Solutions::Exact(288));
    assert_eq!(run(288).solution_probability(), Some(1.0 / 288.0));
    assert!((287.9..300.0).contains(&estimate(&run(287)).value()));
}

#[test]
fn one_solution_or_none_needs_no_clue() {
    let run = |line: &str| Inference::new().run(&mut solver(), &line.parse().unwrap()).unwrap();
    let unique = run("1.....2..3.....4");
    assert_eq!(unique.marginals(1), Some(&[0.0, 1.0, 0.0, 0.0][..]));
    assert_eq!((unique.entropy(1), unique.best_clue()), (Some(0.0), None));
    for none in [run("14....2..3.....4"), run("11..............")] {
        assert_eq!(none.solutions(), Solutions::Exact(0));
        assert_eq!((none.marginals(0), none.solution_probability(), none.best_clue()), (None, None, None));
    }
}

#[test]
fn no_clue_leaves_fewer_solutions_than_the_best() {
    let puzzle = conformance::planted(Shape::new(3, 2).unwrap(), 0.25, &mut Rng::new(1)).0;
    let left = |cell: usize, digit: usize| {
        let mut givens = puzzle.givens().clone();
        givens.set(cell, digit);
        solver().count(&givens.into(), u128::MAX).unwrap().found()
    };
    let blanks = (0..36).filter(|&cell| puzzle.givens().get(cell).is_none());
    let counts = blanks.flat_map(|cell| (1..=6).map(move |digit| left(cell, digit)));
    let clue = Inference::new().run(&mut solver(), &puzzle).unwrap().best_clue().unwrap();
    assert_eq!(Some(left(clue.cell(), clue.digit())), counts.filter(|&count| count > 0).min());
}

#[test]
fn estimates_agree_with_exact_answers() {
    for (height, width, share) in [(2, 3, 0.25), (3, 2, 0.25), (3, 3, 0.4)] {
        let puzzle = conformance::planted(Shape::new(height, width).unwrap(), share, &mut Rng::new(2)).0;
        let exact = Inference::new().run(&mut solver(), &puzzle).unwrap();
        let rough = Inference::new().with_limit(1).run(&mut solver(), &puzzle).unwrap();
        let ratio = estimate(&rough).value() * exact.solution_probability().unwrap();
        assert!(matches!(exact.solutions(), Solutions::Exact(2..)));
        assert!((ratio - 1.0).abs() <= 4.0 * estimate(&rough).relative_error() + 1e-9, "{ratio}");
        for cell in 0..puzzle.shape().cell_count() {
            let mut pairs = exact.marginals(cell).unwrap().iter().zip(rough.marginals(cell).unwrap());
            assert!(pairs.all(|(exact, rough)| (exact - rough).abs() < 0.03));
        }
    }
}

#[test]
fn it_estimates_the_grids_of_side_9() {
    let posterior = Inference::new().run(&mut solver(), &Grid::empty(Shape::CLASSIC).into()).unwrap();
    assert!((estimate(&posterior).value() / 6.671e21 - 1.0).abs() < 0.05);
    assert!(estimate(&posterior).relative_error() < 0.01);
}

#[test]
fn an_interrupted_run_proves_nothing() {
    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = Budget::unlimited().with_cancel(cancel);
    let unsolvable: Puzzle = "14....2..3.....4".parse().unwrap();
    let budgets = [(Budget::unlimited().with_time(Duration::from_millis(1)), Reason::Timeout)];
    for (budget, reason) in budgets.into_iter().chain([(stopped.clone(), Reason::Cancelled)]) {
        let posterior =
            Inference::new().with_budget(budget).run(&mut solver().with_budget(stopped.clone()), &unsolvable);
        assert_eq!(posterior.unwrap().solutions(), Solutions::Unknown(0, reason));
    }
}

#[test]
fn true_candidates_are_the_digits_that_some_solution_of_a_variant_has() {
    let solver = &mut sudoku_csp::csp().solver("csp").unwrap();
    for puzzle in conformance::planted_variants() {
        let exact = Inference::new().run(solver, &puzzle).unwrap();
        assert_eq!(exact.solutions(), Solutions::Exact(solver.count(&puzzle, u128::MAX).unwrap().found()));
        let candidates = Inference::new().true_candidates(solver, &puzzle).unwrap();
        assert!(candidates.is_exact());
        for cell in 0..puzzle.shape().cell_count() {
            let shares = exact.marginals(cell).unwrap_or_default().iter().zip(1..);
            let seen = shares.filter(|&(&share, _)| share > 0.0).map(|(_, digit)| digit);
            assert!(candidates.possible(cell).iter().eq(seen), "{puzzle}");
        }
    }
}

#[test]
fn true_candidates_that_run_out_of_time_refute_nothing() {
    let empty = Grid::empty(Shape::CLASSIC).into();
    let stopped = Inference::new().with_budget(Budget::unlimited().with_poll(|| true));
    let candidates = stopped.true_candidates(&mut solver(), &empty).unwrap();
    assert!(!candidates.is_exact());
    assert!((0..81).all(|cell| (candidates.possible(cell) | candidates.undecided(cell)).len() == 9));
}

#[test]
fn estimates_keep_the_rules_of_a_variant() {
    let solver = &mut sudoku_csp::csp().solver("csp").unwrap();
    for text in
        [".Shape~4x4.AntiKnight", ".Shape~4x4.NoBoxes", ".Shape~4x4.Cage~5~R2C2~R2C3.Thermo~R4C1~R4C2"]
    {
        let puzzle = Puzzle::from_iss(text).unwrap();
        let count = solver.count(&puzzle, u128::MAX).unwrap().found() as f64;
        let rough = estimate(&Inference::new().with_limit(1).run(solver, &puzzle).unwrap());
        assert!((rough.value() / count - 1.0).abs() < 0.05, "{text}: {rough:?}");
    }
}

#[test]
fn gaps_and_hidden_cells_count_for_nothing() {
    let solver = &mut sudoku_dlx::factory().solver("dlx").unwrap();
    for text in [".Shape~6x6.Grids~2x2~R1C1~R3C3.~R1C1_1", ".Shape~2x3~0-3.Var~A"] {
        let puzzle = Puzzle::from_iss(text).unwrap();
        let count = solver.count(&puzzle, u128::MAX).unwrap().found() as f64;
        let posterior = Inference::new().with_limit(1).run(solver, &puzzle).unwrap();
        assert!((estimate(&posterior).value() / count - 1.0).abs() < 0.05, "{text}");
        let candidates = Inference::new().true_candidates(solver, &puzzle).unwrap();
        assert!(candidates.is_exact());
        for cell in 0..puzzle.shape().cell_count() {
            let is_cell = puzzle.board().has_cell(cell);
            let total: f64 = posterior.marginals(cell).unwrap().iter().sum();
            assert!(
                (total - f64::from(is_cell)).abs() < 1e-9 && candidates.possible(cell).is_empty() != is_cell
            );
        }
    }
}

#[test]
fn estimates_of_9x9_variants_agree_with_exact_counts() {
    const WITHIN_REACH: u128 = 30_000;
    let solver = &mut sudoku_csp::csp().solver("csp").unwrap();
    for text in [
        ".Thermo~R1C1~R1C2~R1C3~R2C3.Thermo~R9C9~R9C8~R9C7~R8C7.Cage~10~R4C4~R4C5~R4C6.Cage~17~R7C4~R7C5",
        ".Arrow~R1C1~R2C2~R3C3~R4C4.Renban~R5C5~R5C6~R5C7~R6C7.Whisper~5~R1C7~R2C7~R3C7~R3C8",
    ] {
        let mut puzzle = Puzzle::from_iss(text).unwrap();
        let report = solver.run(&puzzle, sudoku_core::Goal::Solve).unwrap();
        let mut givens: Vec<(usize, usize)> = report.solution().unwrap().filled().collect();
        Rng::new(1).shuffle(&mut givens);
        let mut count = WITHIN_REACH;
        while count == WITHIN_REACH {
            for (cell, digit) in givens.drain(..2) {
                puzzle = puzzle.with_allowed(cell, sudoku_core::Digits::only(digit));
            }
            count = solver.count(&puzzle, WITHIN_REACH).unwrap().found();
        }
        assert!(count > 100, "{text} has only {count} solutions left");
        let rough = estimate(&Inference::new().with_limit(1).run(solver, &puzzle).unwrap());
        assert!((rough.value() / count as f64 - 1.0).abs() < 0.05, "{text}: {rough:?} for {count}");
    }
}
