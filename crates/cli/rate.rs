//! `sudoku rate`.

use std::time::Duration;

use anyhow::Result;

use crate::common::input::InputArgs;
use crate::common::options::{self, Format, ThreadArgs};
use crate::common::output::Status;
use crate::common::pipeline::Pipeline;

/// Rate each puzzle on the Sudoku Explainer scale
///
/// Prints a line a puzzle: the rating and the hardest technique, such as `4.2 xy-wing`; a lower bound such as
/// `9.0+ beyond` if the techniques run out; or unsolvable, ambiguous, unknown, unsupported or invalid.
///
/// The scale also has these 9x9 variants: both diagonals, disjoint groups, windoku, Latin squares, asterisk, centre
/// dot, girandola, anti-king, anti-knight and non-consecutive. The line of any other is solved, stuck or unknown, and
/// then the number of steps of each kind, from the hardest.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku rate 1.....2..3.....4
  sudoku generate --count 1000 | sudoku rate | sort -n | uniq -c")]
pub struct Args {
    /// The time allowed for each puzzle, such as 2s or 100ms
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    threads: ThreadArgs,

    /// The form of the results
    #[arg(long, value_enum, default_value = "line")]
    format: Format,

    /// Report the time
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Status> {
    let pipeline = Pipeline::new(&args.input, &args.threads, args.format);
    let summary =
        pipeline.each(options::kit(args.timeout), &|kit, task, page| match kit.rate(task.subject()) {
            Ok(difficulty) => page.answer(task, args.format, &difficulty),
            Err(error) => page.error(task, &error),
        });
    Ok(summary.conclude(args.stats))
}
