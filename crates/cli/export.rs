//! `sudoku export`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sudoku_kit::Outcome;
use sudoku_kit::export::Format;

use crate::common::input::InputArgs;
use crate::common::output::{self, Status};

/// Write one puzzle's model for an outside solver, or decode that solver's answer
///
/// With --decode it prints the verified solution, or unsolvable or unknown if the solver said so. Give it the
/// same puzzle and flags both times.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku export --to dimacs puzzle.txt > puzzle.cnf
  cadical puzzle.cnf | sudoku export --to dimacs puzzle.txt --decode -
  sudoku export --to lp 1.....2..3.....4")]
pub struct Args {
    /// The model to write
    #[arg(long, value_enum, value_name = "FORMAT")]
    to: Target,

    /// The clauses of dimacs [default: reduced]
    #[arg(long, value_enum)]
    encoding: Option<Encoding>,

    /// How dimacs says "at most one" [default: pairwise]
    #[arg(long, value_enum)]
    amo: Option<AtMostOne>,

    /// The variables of lp and mps [default: full]
    #[arg(long, value_enum)]
    model: Option<Model>,

    /// Read the solver's answer from this file, or `-` for standard input, and print the grid
    #[arg(long, value_name = "ANSWER")]
    decode: Option<PathBuf>,

    /// The solver ran under a time limit of its own, so CBC's `Integer infeasible` means unknown
    #[arg(long, requires = "decode")]
    limited: bool,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// Clauses for a SAT solver
    Dimacs,
    /// A binary program in CPLEX's LP format
    Lp,
    /// The same in free MPS
    Mps,
    /// A constraint model for MiniZinc
    Minizinc,
    /// Exact cover for Knuth's DLX programs
    Dlx,
    /// A DIMACS graph to colour
    Graph,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Encoding {
    Reduced,
    Minimal,
    Extended,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum AtMostOne {
    Pairwise,
    Sequential,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Model {
    /// Every digit in every cell, with the givens fixed
    Full,
    /// Only the candidates that the givens leave, as in the backend milp
    Reduced,
}

impl Args {
    fn format(&self) -> Result<Format> {
        ensure!(
            self.to == Target::Dimacs || (self.encoding.is_none() && self.amo.is_none()),
            "--encoding and --amo go only with --to dimacs"
        );
        ensure!(
            matches!(self.to, Target::Lp | Target::Mps) || self.model.is_none(),
            "--model goes only with --to lp and --to mps"
        );
        let is_reduced = self.model == Some(Model::Reduced);
        Ok(match self.to {
            #[cfg(feature = "sat")]
            Target::Dimacs => Format::Dimacs(
                match self.encoding {
                    None | Some(Encoding::Reduced) => sudoku_kit::export::Encoding::Reduced,
                    Some(Encoding::Minimal) => sudoku_kit::export::Encoding::Minimal,
                    Some(Encoding::Extended) => sudoku_kit::export::Encoding::Extended,
                },
                match self.amo {
                    None | Some(AtMostOne::Pairwise) => sudoku_kit::export::AtMostOne::Pairwise,
                    Some(AtMostOne::Sequential) => sudoku_kit::export::AtMostOne::Sequential,
                },
            ),
            #[cfg(not(feature = "sat"))]
            Target::Dimacs => anyhow::bail!("`dimacs` is not compiled in: turn on the feature `sat`"),
            Target::Lp if is_reduced => Format::ReducedLp,
            Target::Mps if is_reduced => Format::ReducedMps,
            Target::Lp => Format::Lp,
            Target::Mps => Format::Mps,
            Target::Minizinc => Format::MiniZinc,
            Target::Dlx => Format::Dlx,
            Target::Graph => Format::Graph,
        })
    }
}

pub fn run(args: Args) -> Result<Status> {
    let format = args.format()?;
    let Some(path) = &args.decode else {
        format.write(args.input.open().single()?.puzzle(), Printer)?;
        return Ok(Status::Answered);
    };
    let is_piped = path == Path::new("-");
    ensure!(
        !is_piped || !args.input.reads_standard_input(),
        "the puzzle and the answer cannot both come from standard input"
    );
    let entry = args.input.open().single()?;
    let name = if is_piped { "<stdin>".into() } else { path.to_string_lossy() };
    let answer = if is_piped { io::read_to_string(io::stdin()) } else { std::fs::read_to_string(path) };
    let answer = answer.with_context(|| format!("{name}: cannot read the answer"))?;
    let decode = if args.limited { Format::decode_limited } else { Format::decode };
    if !args.limited && format.may_stem_from_limit(&answer) {
        output::note("CBC also says this when its own time limit stops it: if it had one, add --limited");
    }
    let (line, status) = match decode(format, entry.puzzle(), &answer).context(name.into_owned())? {
        Outcome::Solved(grid) => (entry.symbols().line(&grid), Status::Answered),
        other => (other.to_string(), Status::Unanswered),
    };
    output::earn(status);
    output::print(line + "\n");
    Ok(status)
}

/// Standard output as a stream, with what [`output::print`] does about a closed pipe.
struct Printer;

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        output::print(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
