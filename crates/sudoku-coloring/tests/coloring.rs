//! The backend `coloring`.

use sudoku_coloring::factory;
use sudoku_core::{Budget, Goal, Puzzle, Rng, Shape, Solver, Symmetry, conformance};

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
    assert!((4000..30_000).contains(&events), "{events}");
}

#[test]
#[ignore = "needs the public sets"]
fn it_solves_top1465() {
    assert!(solved(factory().solver("coloring").unwrap(), 1_000_000, &sample("top1465", 1000)) >= 990);
}

/// Shuffled copies of `size` random puzzles of a public set.
fn sample(set: &str, size: usize) -> Vec<Puzzle> {
    let folder = std::env::var("SUDOKU_SHARED").expect("SUDOKU_SHARED names the folder of the public sets");
    let bytes = std::fs::read(format!("{folder}/datasets/{set}.txt")).unwrap();
    let (text, mut rng) = (String::from_utf8_lossy(&bytes), Rng::new(1));
    let mut lines: Vec<&str> =
        text.lines().filter(|line| line.len() > 80 && !line.starts_with('#')).collect();
    rng.shuffle(&mut lines);
    let shuffled = |line: &&str| Symmetry::random(Shape::CLASSIC, &mut rng).apply(&line.parse().unwrap());
    lines[..size].iter().map(shuffled).collect()
}

/// How many of a sample are solved within a limit on steps, which stands in for one on time.
fn solved(mut solver: Solver, steps: u64, puzzles: &[Puzzle]) -> usize {
    solver.set_budget(Budget::unlimited().with_steps(steps));
    let is_solved = |puzzle: &&Puzzle| {
        let outcome = solver.solve(puzzle).unwrap();
        outcome.solution().inspect(|grid| puzzle.verify(grid).unwrap()).is_some()
    };
    puzzles.iter().filter(is_solved).count()
}
