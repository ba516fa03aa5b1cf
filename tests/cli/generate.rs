//! `generate`, `minimize` and `canonical` as a user runs them, and the sets in `datasets/` that they made.

use std::collections::BTreeSet;

use sudoku_core::{Budget, Puzzle, Rng, Symmetry};
use sudoku_logic::{Ending, Logic, Technique};

use crate::support::{self, sudoku};

/// The lines of a run that must succeed.
fn lines(args: &str, input: &str) -> Vec<String> {
    let (out, messages, code) = sudoku(args, input);
    assert_eq!(code, 0, "{args}: {messages}");
    out.lines().map(Into::into).collect()
}

/// The number that each line starts with.
fn numbers(args: &str, input: &str) -> Vec<f64> {
    lines(args, input).iter().map(|line| line.split([' ', '+']).next().unwrap().parse().unwrap()).collect()
}

fn are_unique(puzzles: &str) -> bool {
    lines("count --limit 2", puzzles).iter().all(|count| count == "1")
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    for request in [
        "--count 40",
        "--count 4 --rating 4..5",
        "--count 3 --size 12",
        "--count 3 --method mcts --iterations 70",
    ] {
        let run = |rest: &str| lines(&format!("generate {request} {rest}"), "");
        let puzzles = run("--seed 5 --threads 1");
        assert_eq!(puzzles, run("--seed 5 --threads 3"));
        assert_ne!(puzzles, run("--seed 6"));
        assert!(are_unique(&puzzles.join("\n")) && BTreeSet::from_iter(&puzzles).len() == puzzles.len());
    }
    assert_ne!(lines("generate", ""), lines("generate", ""));
}

#[test]
fn by_default_there_is_one_minimal_puzzle() {
    let puzzles = lines("generate --seed 1", "");
    assert_eq!((puzzles.len(), puzzles[0].len()), (1, 81));
    assert_eq!(lines("minimize", &puzzles[0]), puzzles);
}

#[test]
fn json_has_the_solution_and_the_rating_where_there_is_one() {
    for (request, is_rated) in [
        ("--size 9", true),
        ("--method mcts --iterations 5", true),
        ("--size 6 --rule killer", false),
        ("--size 12", false),
        ("--size 12 --rating ..2", true),
    ] {
        let made = support::object(&format!("generate --seed 1 {request}"), "");
        let puzzle = made.to_string();
        assert_eq!(made["solution"], lines("solve", &puzzle)[0], "{request}");
        let rating = is_rated.then(|| numbers("rate", &puzzle)[0]);
        assert_eq!(made["rating"].as_f64(), rating, "{request}");
    }
}

#[test]
fn options_shape_the_puzzles() {
    let puzzles =
        lines("generate --seed 1 --count 5 --symmetry rotate180 --clues 30..31 --rating 2.6..4.4", "");
    assert!(numbers("rate", &puzzles.join("\n")).iter().all(|rating| (2.6..=4.4).contains(rating)));
    for puzzle in puzzles {
        let given: Vec<bool> = puzzle.chars().map(|symbol| symbol != '.').collect();
        assert!(given.iter().eq(given.iter().rev()) && (30..=31).contains(&puzzle.replace('.', "").len()));
    }
    let tall = lines("generate --seed 1 --box 3x2 --count 9", "").join("\n");
    assert_eq!(lines("count --box 3x2", &tall), ["1"; 9]);
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    for (request, status, cause) in [
        ("--clues ..16", 2, "17 clues"),
        ("--rating 5..4", 2, "ends before"),
        ("--rating hard", 2, "not a rating"),
        ("--size 7", 2, "boxes"),
        ("--size 9 --box 2x3", 2, "side 6"),
        ("--rule anti-king --size 4", 2, "no 4x4 grid keeps"),
        ("--rule jigsaw --box 2x3", 2, "no boxes"),
        ("--rule killer --size 25", 2, "at most 16"),
        ("--rule killer --rating 3..", 2, "classic"),
        ("--rule latin --technique x-wing", 2, "classic"),
        ("--rule diagonal --method mcts", 2, "classic"),
        ("--rule diagonal --format grid", 2, "cannot show"),
        ("--technique jellyfish --size 4 --timeout 50ms", 1, "few puzzles need jellyfish"),
        ("--iterations 5", 2, "mcts"),
        ("--method mcts --backend dxl", 2, "no backend"),
        ("--size 4 --rating 7..", 1, "tries"),
        ("--clues 17 --timeout 50ms", 1, "time ran out"),
    ] {
        let (out, message, code) = sudoku(&format!("generate {request}"), "");
        assert!(out.is_empty() && code == status && message.contains(cause), "{request}: {code}, {message}");
    }
}

#[test]
fn minimize_and_canonical_give_a_line_a_puzzle() {
    let (out, _, code) = sudoku("minimize", "1...............\n11..............");
    assert_eq!((out.as_str(), code), ("ambiguous\nunsolvable\n", 1));
    let puzzle: Puzzle = lines("generate --seed 1", "")[0].parse().unwrap();
    let disguised = Symmetry::random(puzzle.shape(), &mut Rng::new(1)).apply(&puzzle);
    let (out, _, code) = sudoku("canonical", &format!("{puzzle}\n{disguised}\n1.....2..3.....4"));
    let forms: Vec<&str> = out.lines().collect();
    assert_eq!((forms[0], forms[0].len(), forms[2], code), (forms[1], 81, "unsupported", 2));
}

#[test]
fn variants_are_unique_and_minimal_and_have_their_rules() {
    for (request, text) in [
        ("diagonal", ".Diagonal~1.Diagonal~-1"),
        ("windoku", ".Windoku"),
        ("disjoint", ".DisjointSets"),
        ("anti-knight --clues ..16", ".AntiKnight"),
        ("anti-king", ".AntiKing"),
        ("non-consecutive --size 6", ".AntiConsecutive"),
        ("latin --size 5", ".Shape~5x5"),
        ("jigsaw --size 5", ".Jigsaw"),
        ("jigsaw,diagonal --size 7", ".Diagonal"),
        ("killer --size 4", ".Cage"),
        ("killer,jigsaw --size 6", ".Jigsaw"),
    ] {
        let puzzles = lines(&format!("generate --seed 1 --count 3 --rule {request}"), "");
        assert!(puzzles.iter().all(|puzzle| puzzle.contains(text)), "{request}: {puzzles:?}");
        assert_eq!(lines("count --backend sat --limit 2", &puzzles.join("\n")), ["1"; 3], "{request}");
        assert_eq!(lines("minimize", &puzzles.join("\n")), puzzles);
    }
}

#[test]
fn minimize_keeps_the_rules_and_canonical_refuses_them() {
    let full = &lines("generate --seed 1 --rule diagonal --clues 81", "")[0];
    let minimal = &lines("minimize", full)[0];
    assert!(minimal.starts_with(".Diagonal") && minimal.matches('_').count() < 25);
    assert_eq!(lines("solve", minimal), lines("solve", full));
    let (out, message, _) = sudoku("canonical", full);
    assert!(out == "unsupported\n" && message.contains("diagonal"));
}

#[test]
fn a_puzzle_needs_the_technique_that_it_was_made_for() {
    for technique in [Technique::FullHouse, Technique::NakedPair, Technique::WWing] {
        let puzzle = lines(&format!("generate --seed 1 --technique {technique}"), "")[0].parse().unwrap();
        let explanation = Logic::new().assuming_unique(true).explain(&puzzle, &Budget::unlimited().start());
        let last_tried =
            Technique::all().filter(|&it| explanation.steps().iter().any(|step| step.technique() == it));
        assert_eq!((last_tried.last(), explanation.ending()), (Some(technique), Ending::Solved));
    }
}

/// The puzzles of a set, a line each.
fn set(name: &str) -> String {
    let puzzles = support::set(name);
    assert!(puzzles.len() >= 50 && BTreeSet::from_iter(&puzzles).len() == puzzles.len());
    puzzles.join("\n")
}

#[test]
fn the_graded_sets_are_minimal_and_have_their_grades() {
    for (name, range) in [("easy", 1.0..=1.5), ("medium", 2.6..=5.4), ("hard", 8.0..=10.0)] {
        assert!(numbers("rate", &set(name)).iter().all(|rating| range.contains(rating)), "{name}");
        assert_eq!(lines("minimize", &set(name)).join("\n"), set(name));
    }
}

#[test]
fn the_other_sets_are_what_their_names_say() {
    assert!(are_unique(&set("16x16")) && set("16x16").lines().all(|line| line.len() == 256));
    assert!(numbers("count", &set("many-solutions")).iter().all(|count| (100.0..=5000.0).contains(count)));
    assert!(numbers("count", &set("unsolvable")).iter().all(|&count| count == 0.0));
    let singles = Logic::new().with_techniques([Technique::HiddenSingle, Technique::NakedSingle]);
    for puzzle in set("unsolvable").lines() {
        assert_eq!(
            singles.explain(&puzzle.parse().unwrap(), &Budget::unlimited().start()).ending(),
            Ending::Stuck
        );
    }
}

#[test]
fn the_variant_sets_are_unique_and_the_killers_have_no_givens() {
    for (name, text) in [("diagonal", ".Diagonal"), ("jigsaw", ".Jigsaw"), ("killer", ".Cage")] {
        assert!(are_unique(&set(name)) && set(name).lines().all(|line| line.contains(text)), "{name}");
    }
    for line in set("killer").lines() {
        assert!(
            line.split('.').skip(1).all(|cage| cage.starts_with("Cage") && cage.matches('R').count() >= 2)
        );
    }
}

#[test]
fn the_adversarial_set_is_harder_than_the_hard_one() {
    let adversarial = set("adversarial");
    assert!(are_unique(&adversarial));
    let bred_for_rating: Vec<&str> = adversarial.lines().take(30).collect();
    assert!(numbers("rate", &bred_for_rating.join("\n")).iter().all(|&rating| rating >= 9.0));
    let mean_steps = |puzzles: &str| {
        let results = lines("solve --backend dlx --stats --format json", puzzles);
        let steps = |line: &String| {
            serde_json::from_str::<serde_json::Value>(line).unwrap()["stats"]["steps"].as_f64()
        };
        results.iter().map(|line| steps(line).unwrap()).sum::<f64>() / results.len() as f64
    };
    assert!(mean_steps(&adversarial) > 2.0 * mean_steps(&set("hard")));
}
