//! The variants and large grids in `$SUDOKU_SHARED`, with their known answers.
#![cfg(feature = "default")]

use std::fs;
use std::time::Duration;

use sudoku_kit::formats::{Hints, Reader};
use sudoku_kit::{Budget, Count, ErrorKind, Puzzle, Rule, registry, solver};

fn shared(name: &str) -> String {
    format!("{}/{name}", std::env::var("SUDOKU_SHARED").unwrap())
}

fn puzzles(name: &str) -> Vec<Puzzle> {
    let reader = Reader::new(fs::File::open(shared(name)).unwrap(), Hints::default().with_variants());
    reader.map(|entry| entry.unwrap().into_puzzle()).collect()
}

/// Each variant with its count, and its solution if it has just one.
fn known(name: &str) -> Vec<(Puzzle, String, Option<String>)> {
    let puzzles = puzzles(&format!("variants/{name}"));
    let answers = fs::read_to_string(shared(&format!("variants/{name}.out"))).unwrap();
    assert_eq!(puzzles.len(), answers.lines().count());
    let join = |(puzzle, answer): (Puzzle, &str)| {
        let mut words = answer.split(' ').map(String::from);
        (puzzle, words.next().unwrap(), words.next())
    };
    puzzles.into_iter().zip(answers.lines()).map(join).collect()
}

#[test]
#[ignore = "needs the public sets"]
fn public_sets_auto_counts_the_published_variants() {
    let mut auto = solver("auto").unwrap();
    // The later of the hardest killers would take a test build minutes.
    let files = [
        ("killers.txt", usize::MAX),
        ("killers-hardest.txt", 3),
        ("hard-lines.txt", usize::MAX),
        ("mixed.txt", usize::MAX),
        ("setters.txt", usize::MAX),
    ];
    for (puzzle, count, solution) in
        files.into_iter().flat_map(|(name, most)| known(name).into_iter().take(most))
    {
        let mut found = Vec::new();
        let report = auto.enumerate(&puzzle, 2, |grid| {
            found.push(grid.clone());
            std::ops::ControlFlow::Continue(())
        });
        assert_eq!(report.unwrap().count().to_string(), count, "{puzzle}");
        assert!(found.iter().all(|grid| puzzle.verify(grid).is_ok()), "{puzzle}");
        assert!(solution.is_none_or(|solution| found[0].to_string() == solution), "{puzzle}");
    }
}

#[test]
#[ignore = "needs the public sets"]
fn public_sets_auto_counts_the_whole_language() {
    let mut auto = solver("auto").unwrap();
    for (puzzle, count, board) in known("published.txt") {
        let mut found = Vec::new();
        let report = auto.enumerate(&puzzle, 2, |grid| {
            found.push(grid.clone());
            std::ops::ControlFlow::Continue(())
        });
        assert!(found.iter().all(|grid| puzzle.verify(grid).is_ok()), "{puzzle}");
        // The counts are those of ISS, which misses some sandwiches whose crust is 0.
        let is_sandwich = |rule: &Rule| matches!(rule, Rule::Sandwich { .. });
        if puzzle.shape().value(1) == 0 && puzzle.rules().iter().any(is_sandwich) {
            let known = sudoku_kit::read_grid(&board.unwrap(), puzzle.shape()).unwrap();
            assert!(!found.is_empty() && puzzle.verify(&known).is_ok(), "{puzzle}");
            continue;
        }
        assert_eq!(report.unwrap().count().to_string(), count, "{puzzle}");
        // The known solutions leave out the extra cells.
        assert!(board.is_none_or(|board| found[0].to_string().starts_with(&board)), "{puzzle}");
    }
}

#[test]
#[ignore = "needs the public sets"]
fn public_sets_no_backend_miscounts_a_planted_variant() {
    let planted = [known("planted.txt"), known("planted.jsonl")].concat();
    for factory in registry().factories() {
        let must_finish = ["csp", "sat"].contains(&factory.name());
        let brief = Budget::unlimited().with_time(Duration::from_millis(15));
        let mut solver = solver(factory.name()).unwrap().with_budget(if must_finish {
            Budget::unlimited()
        } else {
            brief
        });
        for (puzzle, count, _) in &planted {
            let count: u128 = count.parse().unwrap();
            let is_right = if solver.capabilities().can_count() {
                solver.count(puzzle, u128::MAX).map(|found| match found {
                    Count::Interrupted(found, _) => found <= count,
                    found => found == Count::Exact(count),
                })
            } else {
                solver
                    .solve(puzzle)
                    .map(|outcome| outcome.solution().is_none_or(|grid| puzzle.verify(grid).is_ok()))
            };
            match is_right {
                Ok(is_right) => assert!(is_right, "{factory:?} on {puzzle}"),
                Err(error) => assert!(!must_finish && error.kind() == ErrorKind::Unsupported, "{error}"),
            }
        }
    }
}

#[test]
#[ignore = "needs the public sets"]
fn public_sets_auto_solves_large_grids_in_the_hard_region() {
    // A limit on steps, since a test build is slow and the machine may be busy.
    let mut auto = solver("auto").unwrap().with_budget(Budget::unlimited().with_steps(200_000));
    for name in ["36x36-50", "49x49-40", "64x64-40"] {
        for puzzle in &puzzles(&format!("datasets/large/{name}.txt"))[..2] {
            assert_eq!(puzzle.verify(auto.solve(puzzle).unwrap().solution().unwrap()), Ok(()));
        }
    }
}
