//! Exact cover as Knuth's DLX programs read it: a line of items, then a line for each option.

use std::io::{self, Write};

use sudoku_core::{Candidate, Constraint, Cover, Error, Outcome, Problem, Puzzle, Reason};

use crate::answer::{invalid, invalid_at, solution};
use crate::distinct_problem;
use crate::names::{self, Place};

fn cover(puzzle: &Puzzle) -> Result<Cover, Error> {
    let variant: Option<Problem> = distinct_problem(puzzle, "dlx")?;
    Ok(variant.map_or_else(|| Cover::full(puzzle), |problem| Cover::of_problem(&problem)))
}

/// Every item is written, so a given is the one option of its cell, and a solution lists every cell.
pub(crate) fn write(puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    let cover = cover(puzzle).map_err(io::Error::other)?;
    let candidates = puzzle.candidates();
    let items = names::constraints(&cover);
    let is_gap =
        |item: usize| matches!(cover.constraints()[item], Constraint::Cell(cell) if !cover.is_shown(cell));
    let primary: Vec<&str> =
        (0..cover.required()).filter(|&item| !is_gap(item)).map(|item| items[item].as_str()).collect();
    let secondary = &items[cover.required()..];
    write!(out, "| {}\n{}", names::title(puzzle), primary.join(" "))?;
    if !secondary.is_empty() {
        write!(out, " | {}", secondary.join(" "))?;
    }
    writeln!(out)?;
    for (option, candidate) in cover.options().iter().enumerate() {
        if cover.is_shown(candidate.cell()) && candidates[candidate.cell()].contains(candidate.digit()) {
            let own: Vec<&str> =
                cover.constraints_of(option).iter().map(|&item| items[item].as_str()).collect();
            writeln!(out, "{}", own.join(" "))?;
        }
    }
    Ok(())
}

/// The option that a line lists, if any. Its items may come in any order, among other words.
fn option(cover: &Cover, line: &str) -> Option<Result<Candidate, String>> {
    let place = line.split_whitespace().find_map(Place::parse)?;
    let digit_item = |word| ['r', 'c', 'b', 's'].into_iter().find_map(|set| names::parse(word, [set, 'd']));
    if let Some([_, value]) = line.split_whitespace().find_map(digit_item) {
        return Some(place.candidate(cover.shape(), value));
    }
    // An option that no other cell competes with has only its cell's item. One such digit is as good as another.
    let mut options = cover.options_of(place.cell(cover.shape())?).iter();
    options
        .find(|&&option| cover.constraints_of(option).len() == 1)
        .map(|&option| Ok(cover.options()[option]))
}

/// Reads the first solution.
pub(crate) fn decode(puzzle: &Puzzle, answer: &str) -> Result<Outcome, Error> {
    let cover = cover(puzzle)?;
    let option = |(index, line)| Some(option(&cover, line)?.map_err(|why| invalid_at(index, why)));
    let options = answer.lines().enumerate().filter_map(option).take(puzzle.board().cells().count());
    let chosen: Vec<_> = options.collect::<Result<_, _>>()?;
    if !chosen.is_empty() {
        solution(puzzle, chosen)
    } else if answer.contains("TIMEOUT!") {
        // The program still goes on to print its total of 0 solutions.
        Ok(Outcome::Unknown(Reason::GaveUp))
    } else if answer.contains("Altogether 0 solutions") {
        Ok(Outcome::Unsolvable)
    } else {
        Err(invalid("the answer has no option such as `r1c1 r1d1 c1d1 b1d1`, nor `Altogether 0 solutions`"))
    }
}
