//! The `sudoku` command: one file a subcommand, over the plumbing in `common`.

mod backends;
mod common;
mod convert;
mod count;
mod manual;
mod solve;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use common::output::{self, Status};

/// Solve Sudoku with every algorithm family, and compare them fairly.
#[derive(Parser)]
#[command(name = "sudoku", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  sudoku bench                      Compare the backends on the built-in sets
  sudoku solve 1.....2..3.....4     Solve a puzzle typed in place
  sudoku count --limit 2 FILE       Check that each puzzle has one solution

Exit status:
  0    every puzzle got the answer asked for
  1    a puzzle was unsolvable, unknown, timed out or failed `verify`
  2    bad usage, or an invalid or unsupported puzzle
  130  interrupted";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Verify(verify::Args),
    Backends(backends::Args),
    Convert(convert::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Backends(args) => backends::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Man(args) => manual::man(args),
    };
    let status = result.unwrap_or_else(|error| {
        output::note(format_args!("{error:#}"));
        Status::Invalid
    });
    ExitCode::from(if common::interrupt::happened() { common::interrupt::EXIT_CODE } else { status as u8 })
}
