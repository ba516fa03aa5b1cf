//! The techniques against HoDoKu's regression library, and the ratings against Sukaku Explainer's.

use std::collections::BTreeSet;

use sudoku_core::{Budget, Candidate, Digits, Puzzle, Shape};
use sudoku_logic::{Logic, Position, Technique, rate};

fn lines(name: &str) -> Vec<String> {
    let folder = std::env::var("SUDOKU_SHARED").expect("SUDOKU_SHARED names the folder of the public sets");
    let text = std::fs::read(format!("{folder}/datasets/{name}")).unwrap();
    let text = String::from_utf8_lossy(&text);
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(Into::into)
        .collect()
}

/// HoDoKu's codes, and the techniques that are to find the very same deduction.
const CODES: &[(&[&str], &[&str])] = &[
    (&["0000"], &["full-house"]),
    (&["0002"], &["hidden-single"]),
    (&["0003"], &["naked-single"]),
    (&["0100"], &["pointing"]),
    (&["0101"], &["claiming"]),
    (&["0110-1", "0200"], &["naked-pair"]),
    (&["0111-1", "0201"], &["naked-triple"]),
    (&["0202"], &["naked-quad"]),
    (&["0210"], &["hidden-pair"]),
    (&["0211"], &["hidden-triple"]),
    (&["0212"], &["hidden-quad"]),
    (&["0300"], &["x-wing"]),
    (&["0301"], &["swordfish"]),
    (&["0302"], &["jellyfish"]),
    (&["0310", "0320"], &["finned-x-wing"]),
    (&["0311", "0321"], &["finned-swordfish"]),
    (&["0312", "0322"], &["finned-jellyfish"]),
    (&["0400"], &["skyscraper"]),
    (&["0401"], &["two-string-kite"]),
    (&["0402"], &["empty-rectangle"]),
    (&["0402-1", "0403"], &["turbot-fish", "skyscraper", "two-string-kite"]),
    (&["0500", "0501"], &["simple-coloring"]),
    (&["0600-1", "0601-1", "0602-1", "0603-1", "0604-1"], &["unique-rectangle"]),
    (&["0610"], &["bug"]),
    (&["0800"], &["xy-wing"]),
    (&["0801"], &["xyz-wing"]),
    (&["0803"], &["w-wing"]),
];

/// Candidates written as digit, row and column: `436` is the 4 of r3c6.
fn candidates(field: &str) -> BTreeSet<Candidate> {
    let read = |word: &str| word.parse::<usize>().unwrap();
    field
        .split_whitespace()
        .map(read)
        .map(|n| Candidate::new((n / 10 % 10 - 1) * 9 + n % 10 - 1, n / 100))
        .collect()
}

#[test]
#[ignore = "needs the public sets"]
fn public_sets_hodoku_deductions_are_found() {
    let (watch, mut cases, mut missed) = (Budget::unlimited().start(), 0, Vec::new());
    for line in lines("hodoku-reglib.txt") {
        let fields: Vec<&str> = line.split(':').collect();
        let Some((_, names)) = CODES.iter().find(|(codes, _)| codes.contains(&fields[1])) else { continue };
        let (givens, deleted): (Puzzle, _) =
            (fields[3].replace('+', "").parse().unwrap(), candidates(fields[4]));
        let marks = (0..81).map(|cell| {
            givens.allowed(cell)
                - deleted.iter().filter(|it| it.cell() == cell).map(|it| it.digit()).collect::<Digits>()
        });
        let position = Position::new(&Puzzle::from_pencilmarks(Shape::CLASSIC, marks).unwrap());
        let techniques = names.iter().map(|name| name.parse::<Technique>().unwrap());
        let found =
            Logic::new().with_techniques(techniques).assuming_unique(true).hints(&position, &watch).unwrap();
        let (eliminations, placements) = (candidates(fields[5]), candidates(fields[6]));
        cases += 1;
        if !found
            .iter()
            .any(|it| it.eliminations().iter().eq(&eliminations) && it.placements().iter().eq(&placements))
        {
            missed.push(line);
        }
    }
    println!("{cases} cases");
    assert!(cases > 500 && missed.is_empty(), "missed {} of {cases}:\n{}", missed.len(), missed.join("\n"));
}

/// Spearman's coefficient, where ties share their mean rank.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |all: &[f64]| -> Vec<f64> {
        all.iter().map(|x| all.iter().map(|y| f64::from(x.total_cmp(y) as i8)).sum()).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(x, y)| x * y).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
#[ignore = "needs the public sets"]
fn public_sets_ratings_match_sukaku_explainer() {
    let (mut theirs, mut ours) = (Vec::new(), Vec::new());
    for line in lines("se-rated.txt") {
        let fields: Vec<&str> = line.split_whitespace().collect();
        let expected: f64 = fields[2].parse().unwrap();
        let grade = rate(&fields[1].parse().unwrap(), &Budget::unlimited().start()).unwrap();
        assert!(grade.is_exact() || expected > 9.0, "no rating for {line}");
        theirs.push(expected);
        ours.push(grade.rating().value());
    }
    let correlation = rank_correlation(&theirs, &ours);
    println!("rank correlation {correlation:.3} over {} puzzles", ours.len());
    assert!(correlation >= 0.99);
    for (band, least) in
        [(1.0..=3.9, 0.99), (4.0..=4.4, 0.95), (4.5..=6.1, 0.95), (6.2..=7.5, 0.8), (7.6..=9.3, 0.8)]
    {
        let pairs: Vec<_> = theirs.iter().zip(&ours).filter(|(theirs, _)| band.contains(*theirs)).collect();
        let same = pairs.iter().filter(|(theirs, ours)| theirs == ours).count();
        println!("{band:?}: the same on {same} of {}", pairs.len());
        assert!(same as f64 >= least * pairs.len() as f64);
    }
}
