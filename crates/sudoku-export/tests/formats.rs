//! Each format, read back by plain code that knows only the format.

use std::collections::BTreeSet;

use sudoku_core::{Outcome, Puzzle, Reason};
use sudoku_export::Format;

const SOLUTION: &str = "1243342143122134";

fn puzzle() -> Puzzle {
    "1.....2..3.....4".parse().unwrap()
}

fn text(format: Format) -> String {
    let mut text = Vec::new();
    format.write(&puzzle(), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The outcome or the error.
fn decoded(format: Format, answer: &str) -> String {
    format.decode(&puzzle(), answer).map_or_else(|error| error.to_string(), |outcome| outcome.to_string())
}

fn exact_covers<'a>(open: &BTreeSet<&str>, options: &[&'a str]) -> Vec<Vec<&'a str>> {
    let Some(item) = open.iter().find(|item| item.starts_with('r')) else {
        return if open.is_empty() { vec![vec![]] } else { vec![] };
    };
    let mut covers = Vec::new();
    for &option in options {
        let items: BTreeSet<&str> = option.split(' ').collect();
        if items.contains(item) && items.is_subset(open) {
            covers.extend(
                exact_covers(&(open - &items), options).into_iter().map(|rest| [vec![option], rest].concat()),
            );
        }
    }
    covers
}

#[test]
fn the_one_exact_cover_is_the_solution() {
    let text = text(Format::Dlx);
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with('|')).collect();
    let covers = exact_covers(&lines[0].split(' ').collect(), &lines[1..]);
    assert_eq!(covers.len(), 1);
    let rotated = |option: &&str| format!(" {} {} (1 of 2)\n", &option[5..], &option[..4]);
    let listing: String = covers[0].iter().map(rotated).collect();
    assert_eq!(decoded(Format::Dlx, &format!("1:\n{listing}2:\nr1c2 r1d4\n")), SOLUTION);
    assert_eq!(decoded(Format::Dlx, "Altogether 0 solutions, 9 updates."), "unsolvable");
}

fn colourings(colours: &mut Vec<usize>, edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    if colours.len() == 20 {
        return vec![colours.clone()];
    }
    let mut found = Vec::new();
    for colour in 0..4 {
        if !edges.iter().any(|edge| edge[1] == colours.len() + 1 && colours[edge[0] - 1] == colour) {
            colours.push(colour);
            found.extend(colourings(colours, edges));
            colours.pop();
        }
    }
    found
}

#[test]
fn every_colouring_is_the_solution() {
    let text = text(Format::Graph);
    let edges = text.lines().filter_map(|line| line.strip_prefix("e "));
    let edges: Vec<Vec<usize>> =
        edges.map(|edge| edge.split(' ').map(|end| end.parse().unwrap()).collect()).collect();
    assert!(text.contains(&format!("\np edge 20 {}\n", edges.len())));
    let colourings = colourings(&mut Vec::new(), &edges);
    assert_eq!(colourings.len(), 24);
    for colours in colourings {
        let list: String = colours.iter().map(|colour| format!("{colour} ")).collect();
        let pairs: String =
            (0..20).rev().map(|vertex| format!("l {} {}\n", vertex + 1, colours[vertex])).collect();
        assert_eq!(decoded(Format::Graph, &list), SOLUTION);
        assert_eq!(decoded(Format::Graph, &format!("s col 4\n{pairs}")), SOLUTION);
    }
}

#[test]
fn a_solution_file_is_read_within_tolerance() {
    let line = |(cell, digit)| format!("{cell} r{}c{}d{digit} 0.9999999 0\n", cell / 4 + 1, cell % 4 + 1);
    let values: String = SOLUTION.chars().enumerate().map(line).collect();
    assert_eq!(
        decoded(Format::Mps, &format!("Optimal - objective value 0\n{values}** 9 r1c2d1 1e-9 0")),
        SOLUTION
    );
    let stopped = Format::Lp.decode(&puzzle(), "Stopped on time (no integer solution)\n1 r1c2d2 0.6 0");
    assert_eq!(stopped, Ok(Outcome::Unknown(Reason::GaveUp)));
}

#[test]
fn a_bad_answer_is_an_error_that_names_its_fault() {
    let cases = [
        (Format::Lp, "", "sets no variable"),
        (Format::Lp, "Optimal\n0 r1c2d5 1 0", "line 2: a 4x4 puzzle has no digit 5 at r1c2"),
        (Format::Lp, "r1c2d2", "line 1: no value follows"),
        (Format::Lp, "r1c1d2 1", "r1c1 holds both 1 and 2"),
        (Format::Lp, "r1c2d2 1", "r1c3 is blank"),
        (Format::Dlx, "", "has no option"),
        (Format::Dlx, "r0c1 r0d1", "line 1: a 4x4 puzzle has no digit 1 at r0c1"),
        (Format::Graph, "1 2 3", "neither 20 colours"),
        (Format::Graph, "1\nred", "line 2: `red` is not"),
        (Format::Graph, &format!("{}0 1 2 3", "4 ".repeat(16)), "r1c1 has colour 4"),
    ];
    for (format, answer, fault) in cases {
        assert!(decoded(format, answer).contains(fault), "{}", decoded(format, answer));
    }
}

#[test]
fn a_full_disk_is_an_error() {
    assert!(Format::Graph.write(&puzzle(), &mut [0; 100][..]).is_err());
}

#[test]
#[cfg(feature = "sat")]
fn dimacs_has_a_true_header_and_every_verdict_is_read() {
    use sudoku_export::{AtMostOne, Encoding};

    let format = Format::Dimacs(Encoding::Extended, AtMostOne::Pairwise);
    let clauses = text(format).lines().filter(|line| line.ends_with(" 0")).count();
    assert!(text(format).contains(&format!("\np cnf 64 {clauses}\n")));
    let literal = |(cell, digit): (usize, u8)| format!("{} ", 4 * cell + usize::from(digit - b'0'));
    let model: String = SOLUTION.bytes().enumerate().map(literal).collect();
    assert_eq!(decoded(format, &format!("c UNSAT?\ns SATISFIABLE\nv -2 {model}\nv 0\n")), SOLUTION);
    assert_eq!(decoded(format, "UNSAT\n"), "unsolvable");
    assert_eq!(decoded(format, "s UNKNOWN\n"), "unknown");
    assert!(decoded(format, "s SATISFIABLE\n").contains("has no model"));
    let reduced = Format::Dimacs(Encoding::Reduced, AtMostOne::Pairwise);
    assert!(decoded(reduced, &model).contains("another encoding"));
}
