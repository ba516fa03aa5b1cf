//! DIMACS CNF.

use std::io::{self, Write};

use sudoku_core::{Candidate, Error, Grid, Outcome, Problem, Puzzle, Reason};
use sudoku_sat::{AtMostOne, Cnf, Encoding, SumEncoding};

use crate::answer::{invalid, invalid_at, options_of, solution};
use crate::names;

fn formula(puzzle: &Puzzle, encoding: Encoding, at_most_one: AtMostOne) -> Result<Cnf, Error> {
    if encoding == Encoding::Reduced && !puzzle.is_classic() {
        return Cnf::of_problem(&Problem::new(puzzle)?, at_most_one, SumEncoding::default());
    }
    puzzle.require_classic(&format!("the {encoding:?} encoding").to_lowercase())?;
    Ok(Cnf::new(puzzle, encoding, at_most_one))
}

/// The digit in a cell of the puzzle that a variable stands for, if it does.
fn shown_option(cnf: &Cnf, variable: usize) -> Option<Candidate> {
    cnf.cover().options().get(variable - 1).copied().filter(|option| cnf.cover().is_shown(option.cell()))
}

pub(crate) fn write(
    puzzle: &Puzzle,
    encoding: Encoding,
    at_most_one: AtMostOne,
    forbidden: &[Grid],
    out: &mut impl Write,
) -> io::Result<()> {
    let cnf = formula(puzzle, encoding, at_most_one).map_err(io::Error::other)?;
    let how = format!("{encoding:?} encoding, {at_most_one:?} at-most-one").to_lowercase();
    writeln!(out, "c {}: {how}", names::title(puzzle))?;
    for (option, name) in names::options(cnf.cover()).iter().enumerate() {
        writeln!(out, "c {} {name}", option + 1)?;
    }
    writeln!(out, "p cnf {} {}", cnf.variable_count(), cnf.clause_count() + forbidden.len())?;
    // Other variables may have several values for one grid. This line tells a model counter to ignore them.
    let shown: Vec<usize> =
        (1..=cnf.variable_count()).filter(|&it| shown_option(&cnf, it).is_some()).collect();
    if shown.len() < cnf.variable_count() {
        writeln!(
            out,
            "c p show {}0",
            shown.iter().map(|variable| format!("{variable} ")).collect::<String>()
        )?;
    }
    for solution in forbidden {
        for option in options_of(cnf.cover(), solution) {
            write!(out, "-{} ", option + 1)?;
        }
        writeln!(out, "0")?;
    }
    cnf.try_for_each_clause(|clause| {
        for literal in clause {
            write!(out, "{literal} ")?;
        }
        writeln!(out, "0")
    })
}

pub(crate) fn decode(
    puzzle: &Puzzle,
    encoding: Encoding,
    at_most_one: AtMostOne,
    answer: &str,
) -> Result<Outcome, Error> {
    const HINT: &str = "was it made with another encoding?";
    let cnf = formula(puzzle, encoding, at_most_one)?;
    let variables = cnf.variable_count();
    let mut chosen = Vec::new();
    let mut has_model = false;
    for (index, line) in answer.lines().enumerate().filter(|(_, line)| !line.starts_with('c')) {
        for word in line.split_whitespace() {
            let literal: isize = match word {
                "s" | "v" | "SAT" | "SATISFIABLE" => continue,
                "UNSAT" | "UNSATISFIABLE" => return Ok(Outcome::Unsolvable),
                "INDET" | "INDETERMINATE" | "UNKNOWN" => return Ok(Outcome::Unknown(Reason::GaveUp)),
                _ => word
                    .parse()
                    .map_err(|_| invalid_at(index, format!("`{word}` is neither a literal nor a verdict")))?,
            };
            if literal.unsigned_abs() > variables {
                return Err(invalid_at(
                    index,
                    format!("the formula has {variables} variables, so no literal {literal}; {HINT}"),
                ));
            }
            has_model = true;
            if literal > 0 {
                chosen.extend(shown_option(&cnf, literal.unsigned_abs()));
            }
        }
    }
    // A solver that was stopped may say so only in a comment, as CaDiCaL does.
    if !has_model && answer.lines().any(|line| line.split_whitespace().eq(["c", "UNKNOWN"])) {
        return Ok(Outcome::Unknown(Reason::GaveUp));
    }
    if !has_model {
        return Err(invalid("the answer has no model, and does not say that there is none"));
    }
    solution(puzzle, chosen).map_err(|error| invalid(format!("{error}; {HINT}")))
}
