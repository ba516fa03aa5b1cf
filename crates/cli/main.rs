//! The `sudoku` command: one file a subcommand, over the plumbing in `common`.
//!
//! It holds arguments and presentation. The answers come from `sudoku-kit`.

mod backends;
mod bench;
mod canonical;
mod common;
mod convert;
mod count;
mod diagnose;
mod explain;
mod export;
mod generate;
mod hint;
mod manual;
mod minimize;
mod posterior;
mod rate;
mod reasoning;
mod report;
mod results;
mod solve;
mod trace;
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
  sudoku rate hard                  Rate a built-in set

With no INPUT, puzzles are read from standard input, except by `bench`.

Exit status:
  0    every puzzle got the answer asked for
  1    a puzzle was unsolvable, unknown, timed out or failed `verify`
  2    bad usage, an invalid or unsupported puzzle, or a file that cannot be read or written
  130  interrupted";

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Verify(verify::Args),
    Backends(backends::Args),
    Bench(Box<bench::Args>),
    Report(report::Args),
    Convert(convert::Args),
    Export(export::Args),
    Posterior(posterior::Args),
    Hint(hint::Args),
    Explain(explain::Args),
    Rate(rate::Args),
    Diagnose(diagnose::Args),
    Generate(generate::Args),
    Minimize(minimize::Args),
    Canonical(canonical::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

fn main() -> ExitCode {
    let result = match parse().command {
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Backends(args) => backends::run(args),
        Command::Bench(args) => bench::run(*args),
        Command::Report(args) => report::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Export(args) => export::run(args),
        Command::Posterior(args) => posterior::run(args),
        Command::Hint(args) => hint::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Rate(args) => rate::run(args),
        Command::Diagnose(args) => diagnose::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Minimize(args) => minimize::run(args),
        Command::Canonical(args) => canonical::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Man(args) => manual::man(args),
    };
    output::earn(result.unwrap_or_else(|error| {
        output::note(format_args!("{error:#}"));
        Status::Invalid
    }));
    ExitCode::from(output::exit_code())
}

/// As `Cli::parse`, but a complaint that quotes an argument passes on none of its control characters.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let has_controls =
            std::env::args_os().any(|argument| argument.to_string_lossy().contains(char::is_control));
        if !has_controls || !error.use_stderr() {
            error.exit();
        }
        for line in error.render().to_string().lines().filter(|line| !line.is_empty()) {
            output::note(line);
        }
        std::process::exit(Status::Invalid as i32)
    })
}
