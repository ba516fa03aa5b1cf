//! A puzzle as input for an outside solver, and that solver's answer as a grid.
//!
//! [`Format::write`] states a puzzle, and [`Format::decode`] reads the answer to it and verifies the grid.
//! DIMACS CNF needs the feature `sat`. It, LP, MPS and MiniZinc take every variant, and the other formats take the rules that
//! only make cells differ, on any board. A model is complete, or is refused.
//!
//! Where a format has names, `r1c2d3` is the digit 3 in row 1 and column 2, `r1c2` is the constraint of
//! that cell, and `r1d3`, `c2d3` and `b1d3` are those of the digit in its row, column and box.
//!
//! ```
//! use sudoku_export::Format;
//!
//! let puzzle = "1.....2..3.....4".parse()?;
//! let mut text = Vec::new();
//! Format::Lp.write(&puzzle, &mut text)?;
//! assert!(String::from_utf8(text)?.contains("r1c2: r1c2d1 + r1c2d2 + r1c2d3 + r1c2d4 = 1"));
//!
//! let answer = Format::Lp.decode(&puzzle, "Infeasible - objective value 0")?;
//! assert_eq!(answer.to_string(), "unsolvable");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
#[cfg(feature = "sat")]
mod dimacs;
mod dlx;
#[cfg(feature = "excerpt")]
#[doc(hidden)]
pub mod excerpt;
mod graph;
mod linear;
mod linear_answer;
mod minizinc;
mod names;
mod program;

use std::io::{self, BufWriter, Write};
use std::str::FromStr;

use sudoku_core::{Cover, Error, ErrorKind, Grid, Origin, Outcome, Primitive, Problem, Puzzle, Reason};
#[cfg(feature = "sat")]
pub use sudoku_sat::{AtMostOne, Encoding};

use crate::program::Program;

/// The input language of a family of solvers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// DIMACS CNF. The answer is a solver's `s` and `v` lines, or MiniSat's result file.
    #[cfg(feature = "sat")]
    Dimacs(Encoding, AtMostOne),
    /// An integer program in CPLEX's LP format. The answer is a solution file as CBC, HiGHS or `glpsol -o` writes it.
    Lp,
    /// The same program in free MPS, with the same answer.
    Mps,
    /// Exact cover, as Knuth's DLX programs read it. The answer is the chosen options, one a line.
    Dlx,
    /// A DIMACS graph, to be coloured with as many colours as there are digits. The answer is each vertex's
    /// colour, in order or as pairs `VERTEX COLOUR`.
    Graph,
    /// [`Format::Lp`] without what the givens decide: the model that `milp` solves.
    ReducedLp,
    /// [`Format::Mps`] without what the givens decide.
    ReducedMps,
    /// A MiniZinc model with global constraints. The answer is what `minizinc` prints.
    MiniZinc,
}

impl Format {
    /// Writes a puzzle, through a buffer of its own. If the format cannot say it, nothing is written, and the error
    /// holds an [`Error`] that says why.
    pub fn write(self, puzzle: &Puzzle, out: impl Write) -> io::Result<()> {
        self.write_without(puzzle, &[], out)
    }

    /// As [`Format::write`], but the model rules out these solutions. So a solver that finds no other has shown them
    /// to be all. Exact cover and graphs cannot say that.
    pub fn write_without(self, puzzle: &Puzzle, solutions: &[Grid], out: impl Write) -> io::Result<()> {
        if let Some(fault) = solutions.iter().find_map(|grid| puzzle.verify(grid).err()) {
            return Err(io::Error::other(answer::invalid(format!(
                "a grid to rule out is no solution: {fault}"
            ))));
        }
        let out = &mut BufWriter::new(out);
        let program = |classic: fn(&Puzzle) -> Cover| {
            Program::new(puzzle, classic, solutions).map_err(io::Error::other)
        };
        match self {
            #[cfg(feature = "sat")]
            Format::Dimacs(encoding, at_most_one) => {
                dimacs::write(puzzle, encoding, at_most_one, solutions, out)
            }
            Format::Lp => linear::write_lp(&program(Cover::full)?, out),
            Format::Mps => linear::write_mps(&program(Cover::full)?, out),
            Format::ReducedLp => linear::write_lp(&program(Cover::reduced)?, out),
            Format::ReducedMps => linear::write_mps(&program(Cover::reduced)?, out),
            Format::MiniZinc => minizinc::write(puzzle, solutions, out),
            Format::Dlx | Format::Graph if !solutions.is_empty() => Err(io::Error::other(Error::new(
                ErrorKind::Unsupported,
                "this format cannot rule out a solution",
            ))),
            Format::Dlx => dlx::write(puzzle, out),
            Format::Graph => graph::write(puzzle, out),
        }?;
        out.flush()
    }

    /// Reads a solver's answer to what [`Format::write`] wrote for this puzzle.
    ///
    /// A solution is verified. That there is none, or that the solver gave up, is taken on its word. It is an
    /// error if the answer says none of these.
    pub fn decode(self, puzzle: &Puzzle, answer: &str) -> Result<Outcome, Error> {
        match self {
            #[cfg(feature = "sat")]
            Format::Dimacs(encoding, at_most_one) => dimacs::decode(puzzle, encoding, at_most_one, answer),
            Format::Lp | Format::Mps | Format::ReducedLp | Format::ReducedMps => {
                linear_answer::decode(puzzle, answer)
            }
            Format::MiniZinc => minizinc::decode(puzzle, answer),
            Format::Dlx => dlx::decode(puzzle, answer),
            Format::Graph => graph::decode(puzzle, answer),
        }
    }

    /// As [`Format::decode`], for a solver that ran under a time limit of its own. A claim of no solution is
    /// then unknown if it [may stem from the limit](Format::may_stem_from_limit).
    pub fn decode_limited(self, puzzle: &Puzzle, answer: &str) -> Result<Outcome, Error> {
        if self.may_stem_from_limit(answer) {
            return Ok(Outcome::Unknown(Reason::GaveUp));
        }
        self.decode(puzzle, answer)
    }

    /// Whether the answer is CBC's `Integer infeasible`, which it also writes when its own time limit falls
    /// in preprocessing. Nothing in the file tells the two apart.
    pub fn may_stem_from_limit(self, answer: &str) -> bool {
        matches!(self, Format::Lp | Format::Mps | Format::ReducedLp | Format::ReducedMps)
            && linear_answer::is_doubtful(answer)
    }

    /// The usual ending of a file in this format, by which some solvers choose their reader.
    pub fn extension(self) -> &'static str {
        match self {
            #[cfg(feature = "sat")]
            Format::Dimacs(..) => "cnf",
            Format::Lp | Format::ReducedLp => "lp",
            Format::Mps | Format::ReducedMps => "mps",
            Format::MiniZinc => "mzn",
            Format::Dlx => "dlx",
            Format::Graph => "col",
        }
    }
}

/// The problem of a variant, for a format that can say only that cells differ. A classic puzzle needs none.
fn distinct_problem(puzzle: &Puzzle, format: &str) -> Result<Option<Problem>, Error> {
    if puzzle.is_classic() {
        return Ok(None);
    }
    let problem = Problem::new(puzzle)?;
    let others = problem.conditions().iter().filter(|it| !matches!(it.primitive(), Primitive::Distinct(_)));
    if others.clone().next().is_none() {
        return Ok(Some(problem));
    }
    let rule = others.map(|condition| condition.origin()).find_map(|origin| match origin {
        Origin::Rule(number) => Some(format!("the rule {}", puzzle.rules()[number].name())),
        _ => None,
    });
    let rule = rule.as_deref().unwrap_or("these rules");
    Err(Error::new(
        ErrorKind::Unsupported,
        format!("the format {format} cannot say {rule}: dimacs, lp, mps and minizinc can"),
    ))
}

/// Reads `dimacs`, `lp`, `mps`, `reduced-lp`, `reduced-mps`, `minizinc`, `dlx` or `graph`. DIMACS gets the reduced,
/// pairwise encoding.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format, Error> {
        match name {
            #[cfg(feature = "sat")]
            "dimacs" => Ok(Format::Dimacs(Encoding::Reduced, AtMostOne::Pairwise)),
            #[cfg(not(feature = "sat"))]
            "dimacs" => Err(answer::invalid("`dimacs` is not compiled in: turn on the feature `sat`")),
            "lp" => Ok(Format::Lp),
            "mps" => Ok(Format::Mps),
            "reduced-lp" => Ok(Format::ReducedLp),
            "reduced-mps" => Ok(Format::ReducedMps),
            "minizinc" => Ok(Format::MiniZinc),
            "dlx" => Ok(Format::Dlx),
            "graph" => Ok(Format::Graph),
            _ => Err(answer::invalid(format!(
                "`{name}` is no format: choose from dimacs, lp, mps, reduced-lp, reduced-mps, minizinc, dlx, graph"
            ))),
        }
    }
}
