//! Gives the creator, and a search that keeps the hardest of ordinary puzzles, the same time on one thread.
//!
//! `cargo run --release -p sudoku-generate --example creator [SECONDS [SEEDS [PAYOFF...]]]`
//!
//! A payoff is `rating` or a backend's spec. Steps are reported over shuffles that neither search has seen.

use std::error::Error;
use std::time::Duration;

use sudoku_core::{Budget, Goal, Puzzle, Rng, Shape, Solver, Symmetry};
use sudoku_generate::{Creator, Generator, Payoff};
use sudoku_logic::rate;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let seconds: f64 = args.next().map_or(Ok(9.0), |text| text.parse())?;
    let seeds: u64 = args.next().map_or(Ok(5), |text| text.parse())?;
    let mut payoffs: Vec<String> = args.collect();
    if payoffs.is_empty() {
        payoffs = vec!["rating".into(), "dlx".into()];
    }
    let budget = Budget::unlimited().with_time(Duration::try_from_secs_f64(seconds)?);
    println!(
        "| payoff | seed | ordinary puzzles tried | the hardest of them | the creator's |\n|---|---|---|---|---|"
    );
    for name in payoffs {
        let (payoff, mut solver) = match name.as_str() {
            "rating" => (Payoff::Rating, None),
            spec => (Payoff::Steps(spec.into()), Some(sudoku_solvers::solver(spec)?)),
        };
        for seed in 1..=seeds {
            let generator = Generator::new(Shape::CLASSIC).with_seed(seed);
            let (ordinary, tried) = hardest_ordinary(&generator, &mut solver, &budget)?;
            let bred = Creator::new(generator.with_budget(budget.clone()), payoff.clone()).puzzle(0)?;
            let [ordinary, bred] = [ordinary, bred].map(|puzzle| hardness(&puzzle, &mut solver, 1000, 2));
            println!("| {name} | {seed} | {tried} | {} | {} |", ordinary?.1, bred?.1);
        }
    }
    Ok(())
}

fn hardest_ordinary(
    generator: &Generator,
    solver: &mut Option<Solver>,
    budget: &Budget,
) -> Result<(Puzzle, u64)> {
    let watch = budget.start();
    let (mut best, mut highest, mut tried) = (generator.puzzle(0)?, f64::MIN, 0);
    while watch.check().is_ok() {
        let puzzle = generator.puzzle(tried)?;
        let (mut value, _) = hardness(&puzzle, solver, 8, 1)?;
        // Like the creator, it takes more shuffles only of a puzzle that may be the best.
        if solver.is_some() && value > 0.8 * highest {
            (value, _) = hardness(&puzzle, solver, 64, 1)?;
        }
        if value > highest {
            (best, highest) = (puzzle, value);
        }
        tried += 1;
    }
    Ok((best, tried))
}

/// The solver's mean steps or, without one, the rating: as a number to compare, and as text.
fn hardness(puzzle: &Puzzle, solver: &mut Option<Solver>, shuffles: u32, seed: u64) -> Result<(f64, String)> {
    let Some(solver) = solver else {
        let grade = rate(puzzle, &Budget::unlimited().start()).map_err(|reason| reason.to_string())?;
        let (rating, beyond) = (grade.rating(), !grade.is_exact());
        return Ok((
            rating.value() + f64::from(beyond),
            format!("{rating}{}", if beyond { "+" } else { "" }),
        ));
    };
    let (mut rng, mut steps) = (Rng::new(seed), 0);
    for _ in 0..shuffles {
        steps += solver
            .run(&Symmetry::random(puzzle.shape(), &mut rng).apply(puzzle), Goal::Solve)?
            .stats()
            .steps();
    }
    let mean = steps as f64 / f64::from(shuffles);
    Ok((mean, format!("{mean:.0}")))
}
