//! `sudoku diagnose`.

use std::time::Duration;

use anyhow::Result;
use sudoku_kit::Answer;

use crate::common::input::InputArgs;
use crate::common::options::{self, ThreadArgs};
use crate::common::output::{self, Status};
use crate::common::pipeline::Pipeline;

/// Say why a puzzle has no solution, or several
///
/// With none, it names a minimal set of rules and givens that clash, and the givens whose removal alone mends the
/// puzzle. With several, it shows two that differ little.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku diagnose draft.iss
  sudoku diagnose --format svg draft.iss > clash.svg")]
pub struct Args {
    /// The time allowed for each puzzle, after which it says what it has
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    threads: ThreadArgs,

    /// The form of the results
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// In words
    Text,
    /// A line a puzzle: the clash as a puzzle, or the two solutions
    Line,
    /// A JSON object a line
    Json,
    /// A drawing, of one puzzle
    Svg,
}

pub fn run(args: Args) -> Result<Status> {
    let kit = options::kit(args.timeout);
    if args.format == Format::Svg {
        let diagnosis = kit.diagnose(&args.input.open().single()?)?;
        output::print(diagnosis.to_svg());
        return Ok(diagnosis.status().into());
    }
    let format = if args.format == Format::Json { options::Format::Json } else { options::Format::Line };
    let summary = Pipeline::new(&args.input, &args.threads, format).each(kit, &|kit, task, page| match kit
        .diagnose(task.subject())
    {
        Ok(diagnosis) if args.format == Format::Line => {
            page.account(task, diagnosis.status());
            page.line(diagnosis.line());
        }
        Ok(diagnosis) => page.answer(task, format, &diagnosis),
        Err(error) => page.error(task, &error),
    });
    Ok(summary.status)
}
