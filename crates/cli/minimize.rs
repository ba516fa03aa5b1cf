//! `sudoku minimize`.

use std::time::Duration;

use anyhow::Result;

use crate::common::input::InputArgs;
use crate::common::options::{self, Format, ThreadArgs};
use crate::common::output::Status;
use crate::common::pipeline::Pipeline;
use crate::results;

/// Remove clues until each that is left is needed
///
/// Prints a line a puzzle: a minimal puzzle with the same solution, or unsolvable, ambiguous, unknown,
/// unsupported or invalid. A variant keeps its rules, unless --rules is given.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku minimize 1243342143122134
  sudoku minimize --seed 2 puzzles.txt     Another order of removal, which may leave fewer clues")]
pub struct Args {
    /// Also remove the rules that are not needed; at a time-out, print what is left by then
    #[arg(long)]
    rules: bool,

    /// The time allowed for each puzzle, such as 2s or 100ms
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,

    /// The seed of the order in which clues are tried
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    threads: ThreadArgs,

    /// The form of the results
    #[arg(long, value_enum, default_value = "line")]
    format: Format,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let pipeline = Pipeline::new(&args.input, &args.threads, args.format);
    let kit = options::kit(args.timeout).with_seed(args.seed);
    let summary = pipeline.each(kit, &|kit, task, page| {
        let minimal =
            if args.rules { kit.minimize_rules(task.subject()) } else { kit.minimize(task.subject()) };
        results::derived(args.format, minimal, task, page);
    });
    Ok(summary.status)
}
