//! `sudoku rate`.

use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use sudoku_core::{Count, Solver};
use sudoku_generate::Failure;
use sudoku_logic::{Technique, rate};

use crate::common::input::InputArgs;
use crate::common::options::{self, Format, ThreadArgs};
use crate::common::output::Status;
use crate::common::page::{Page, Task};
use crate::common::pipeline::Pipeline;
use crate::results;

/// Rate each puzzle on the Sudoku Explainer scale
///
/// Prints a line a puzzle: the rating and the hardest technique, such as `4.2 xy-wing`; a lower bound such as
/// `9.0+ beyond` if the techniques run out; or unsolvable, ambiguous, unknown or invalid.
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
    let summary = pipeline
        .each(|| Ok(sudoku_solvers::solver("auto")?), |solver, task, page| answer(&args, solver, task, page));
    Ok(summary?.conclude(args.stats))
}

fn answer(args: &Args, solver: &mut Solver, task: Task, page: &mut Page) {
    let watch = options::budget(args.timeout).start();
    solver.set_budget(watch.rest());
    let result = match solver.count(task.puzzle, 2) {
        Err(error) => Err(Failure::Error(error)),
        Ok(Count::Exact(0)) => Err(Failure::Unsolvable),
        Ok(Count::Exact(1)) => rate(task.puzzle, &watch).map_err(Failure::Interrupted),
        Ok(Count::Interrupted(_, reason)) => Err(Failure::Interrupted(reason)),
        Ok(_) => Err(Failure::Ambiguous),
    };
    match result {
        Ok(grade) if args.format == Format::Json => {
            let status = if grade.is_exact() { "rated" } else { "beyond" };
            let (rating, technique) = (grade.rating().value(), grade.technique().map(Technique::name));
            page.object(task, json!({ "status": status, "rating": rating, "technique": technique }), None);
        }
        Ok(grade) => page.line(grade),
        Err(failure) => results::failure(args.format, &failure, task, page),
    }
}
