//! Steps in variants are true, and say why.

use std::time::Duration;

use sudoku_core::conformance::loose_variants;
use sudoku_core::{Budget, Grid, Puzzle, Reason, Rng};
use sudoku_logic::{Deduction, Ending, Logic, Position, Profile, Technique, rate};

fn holds_in(step: &Deduction, solution: &Grid) -> bool {
    step.placements().iter().all(|it| solution.get(it.cell()) == Some(it.digit()))
        && step.eliminations().iter().all(|it| solution.get(it.cell()) != Some(it.digit()))
}

/// Checks every deduction that applies at each step of the way, and gives their techniques.
fn check(puzzle: &Puzzle, solutions: &[&Grid]) -> Vec<Technique> {
    let watch = Budget::unlimited().start();
    let logic = Logic::new().assuming_unique(solutions.len() == 1);
    // Contradictions are slow to find, so only those that are taken are checked.
    let quick = Technique::all().chain(Technique::of_variants()).filter(|&it| it != Technique::Contradiction);
    let quick = logic.with_techniques(quick);
    let mut position = Position::new(puzzle);
    let mut seen = Vec::new();
    while let Some(next) = logic.hint(&position, &watch).unwrap() {
        // For the same reason, a run of singles is not searched for more.
        let is_single = matches!(next.technique(), Technique::HiddenSingle | Technique::NakedSingle);
        let others = if is_single { Vec::new() } else { quick.hints(&position, &watch).unwrap() };
        for step in others.iter().chain([&next]) {
            assert!(solutions.iter().all(|solution| holds_in(step, solution)), "{step}\n{puzzle:?}");
            assert!(!step.technique().needs_uniqueness() && step.rating().is_none(), "{step}");
            seen.push(step.technique());
        }
        assert!(position.apply(&next), "{next} changes nothing");
        assert!(!position.is_broken(), "{next}\n{puzzle:?}");
    }
    seen
}

#[test]
fn no_step_removes_a_true_candidate_under_any_rule() {
    let mut seen = Vec::new();
    let mut rng = Rng::new(0);
    for (mut puzzle, solutions) in loose_variants(0) {
        let mut solutions: Vec<&Grid> = solutions.iter().collect();
        if solutions.is_empty() {
            continue;
        }
        seen.extend(check(&puzzle, &solutions));
        // Givens that leave one solution leave more to deduce.
        let chosen = solutions[rng.below(solutions.len())];
        for (cell, digit) in chosen.filled() {
            if solutions.iter().any(|solution| solution.get(cell) != Some(digit)) {
                puzzle = puzzle.with_allowed(cell, sudoku_core::Digits::only(digit));
                solutions.retain(|solution| solution.get(cell) == Some(digit));
            }
        }
        seen.extend(check(&puzzle, &solutions));
    }
    let others = [Technique::Pointing, Technique::HiddenPair, Technique::TurbotFish, Technique::XyWing];
    for technique in Technique::of_variants().filter(|it| it.rating().is_none()).chain(others) {
        assert!(seen.contains(&technique), "{technique} was never tried");
    }
}

fn first_step(rules: &str, technique: Technique) -> Deduction {
    let position = Position::new(&Puzzle::from_iss(rules).unwrap());
    Logic::new().with_techniques([technique]).hint(&position, &Budget::unlimited().start()).unwrap().unwrap()
}

#[test]
fn steps_are_said_as_a_player_would() {
    let leftover = ".Cage~6~R1C7~R1C8~R1C9.Cage~15~R2C7~R2C8~R2C9.Cage~17~R3C7~R3C8";
    for (rules, technique, text) in [
        (
            ".Cage~3~R4C1~R4C2",
            Technique::Rule,
            "The cage of 3 at r4c1 holds 1 and 2, so r4c1 and r4c2 are 1/2.",
        ),
        (
            ".Thermo~R1C1~R1C2",
            Technique::Rule,
            "The thermometer on r1c1 and r1c2 rises, so r1c1 is not 9 and r1c2 is not 1.",
        ),
        (
            leftover,
            Technique::InniesAndOuties,
            "The sum of box 3 is 45, and that of the cages at r1c7, r2c7 and r3c7 is 38, which leaves r3c9=7.",
        ),
        (
            ".Shape~4x4~0-3.Cage~1~R1C1~R1C2",
            Technique::Rule,
            "The cage of 1 at r1c1 holds 0 and 1, so r1c1 and r1c2 are 0/1.",
        ),
    ] {
        assert_eq!(first_step(rules, technique).to_string(), text);
    }
}

#[test]
fn a_step_names_its_rule_and_its_cells() {
    let step = first_step(".AntiKing.Cage~3~R4C1~R4C2", Technique::Rule);
    assert_eq!((step.rules(), step.area()), (&[1][..], &[27, 28][..]));
}

#[test]
fn an_impossible_rule_is_broken_and_no_time_is_unknown() {
    let explain = |rules: &str, budget: Budget| {
        Logic::new().explain(&Puzzle::from_iss(rules).unwrap(), &budget.start())
    };
    assert_eq!(explain(".Cage~3~R1C1~R1C2.~R1C1_5", Budget::unlimited()).ending(), Ending::Broken);
    let late = explain(".Cage~3~R1C1~R1C2", Budget::unlimited().with_time(Duration::ZERO));
    assert_eq!(late.ending(), Ending::Interrupted(Reason::Timeout));
    let stuck = explain(".Shape~4x4.Cage~3~R1C1~R1C2", Budget::unlimited());
    assert_eq!(stuck.ending(), Ending::Stuck);
    assert_eq!(Profile::of(&stuck.steps()[..2]).to_string(), "pointing (1), rule (1)");
}

/// Generated puzzles, each with the number that Sukaku Explainer gives it.
const RATED: &[(&str, &str, &str)] = &[
    (
        ".Diagonal~1.Diagonal~-1",
        "......14.2.....5...3......79.6..4..5.......9..1......2.41........21........5...7.",
        "2.9 generalized-intersection",
    ),
    (
        ".DisjointSets",
        ".64............26..2.83..9.4..3.........14.......6.....8..9.1.3.....2....7....9..",
        "4.3 turbot-fish",
    ),
    (
        ".Windoku",
        "...4......7.1.6............6........7..8..1.....9.3.5..5.......4.2...........82.3",
        "4.2 xy-wing",
    ),
    (
        ".NoBoxes",
        "8..1.2.5992...5.4..8.324...5.4.9..87.....361.71....4.....5.6...6.32....5....1.83.",
        "3.0 naked-pair",
    ),
    (
        ".AllDifferent~R2C5~R3C3~R3C7~R5C2~R5C5~R5C8~R7C3~R7C7~R8C5",
        "....3......5..8...........25..8.1.....392...149.....2......6.439...1.86....5.....",
        "5.6 wxyz-wing",
    ),
    (
        ".AllDifferent~R2C2~R2C5~R2C8~R5C2~R5C5~R5C8~R8C2~R8C5~R8C8",
        "....7.1.....1.....9.5.4..7.7....842.85...1..3...4..8.........9....2.......2..36..",
        "4.3 empty-rectangle",
    ),
    (
        ".AllDifferent~R1C1~R1C9~R2C5~R5C2~R5C5~R5C8~R8C5~R9C1~R9C9",
        "2....9...48......3..9.7......5..28..7...6......2...........3.1...6...2......459.8",
        "3.0 naked-pair",
    ),
    (
        ".AntiKing",
        "..1..8.6.3.....59........7....4.7............4.96.1.8...71...4.1.49.....9..7..812",
        "7.1 aic",
    ),
    (
        ".AntiKnight",
        "..1....56.4...1..3..529...........12.8......5..........9.........8.1........2....",
        "4.0 skyscraper",
    ),
    (
        ".AntiConsecutive",
        "3.27.........9..4..47...3.2.8...1.....9............5..42.1................8......",
        "2.5 non-consecutive-places",
    ),
    (
        ".AntiConsecutive",
        ".................5......96.................1.4...6.5.2.....6...9.......1.2.8..6.9",
        "7.0 continuous-loop",
    ),
];

#[test]
fn variants_on_the_scale_get_its_ratings() {
    for (rules, line, grade) in RATED {
        let givens = line.chars().enumerate().filter(|&(_, symbol)| symbol != '.');
        let givens: String =
            givens.map(|(cell, digit)| format!("~R{}C{}_{digit}", cell / 9 + 1, cell % 9 + 1)).collect();
        let puzzle = Puzzle::from_iss(&format!("{rules}.{givens}")).unwrap();
        assert_eq!(rate(&puzzle, &Budget::unlimited().start()).unwrap().to_string(), *grade, "{rules}");
    }
    for rules in
        [".Diagonal~1", ".Shape~6x6.AntiKing", ".AntiKing.Thermo~R1C1~R1C2", ".AllDifferent~R1C1~R5C5"]
    {
        let grade = rate(&Puzzle::from_iss(rules).unwrap(), &Budget::unlimited().start());
        assert_eq!(grade, Err(Reason::Unsupported), "{rules}");
    }
}

#[test]
fn a_rule_says_what_it_asks_of_its_own_cells() {
    for (rules, demand) in [
        (".Zipper~R5C1~R5C2~R5C3", "makes r5c1+r5c3 = r5c2, so"),
        (".Sandwich~33~R8", "adds up 6 cells between the 1 and the 9, so"),
        (".Modular~2~R1C1~R1C2.~R1C1_1", "alternates odd and even digits, so"),
    ] {
        let text = first_step(rules, Technique::Rule).to_string();
        assert!(text.contains(demand), "{text}");
    }
}
