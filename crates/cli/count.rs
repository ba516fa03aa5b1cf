//! `sudoku count`.

use anyhow::{Result, ensure};
use serde_json::json;
use sudoku_core::{Count, Goal, Report};

use crate::common::input::InputArgs;
use crate::common::options::{self, Format, SolverArgs, ThreadArgs};
use crate::common::output::Status;
use crate::common::page::{Page, Task};
use crate::common::pipeline::Pipeline;

/// Count the solutions of each puzzle
///
/// Prints a line a puzzle: N if exact, N+ at the limit, N+? if time ran out after N, or unsupported or invalid.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku count --limit 2 puzzles.txt       1 is a proper puzzle, 2+ an ambiguous one
  sudoku count ................            The 288 grids of side 4
  sudoku count --limit none --timeout 10s --backend dlx puzzles.txt")]
pub struct Args {
    /// Stop counting at this many
    #[arg(long, value_name = "N|none", value_parser = options::limit, default_value = "1000000")]
    limit: u128,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    threads: ThreadArgs,

    /// The form of the results
    #[arg(long, value_enum, default_value = "line")]
    format: Format,

    /// Report the time, the steps and the backend's counters
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Status> {
    ensure!(
        args.solver.solver()?.capabilities().can_count(),
        "{} cannot count: it is incomplete, so it cannot prove that it has found every solution",
        args.solver.backend
    );
    let pipeline = Pipeline::new(&args.input, &args.threads, args.format);
    let summary = pipeline.chunks(
        || args.solver.solver(),
        |solver, chunk, page| {
            let results = solver.run_batch(chunk.puzzles(), Goal::Count(args.limit));
            chunk.answer(page, |index, task, page| match &results[index] {
                Ok(report) => write(&args, report, task, page),
                Err(error) => page.error(task, error),
            });
        },
    );
    Ok(summary?.conclude(args.stats))
}

#[inline]
fn write(args: &Args, report: &Report, task: Task, page: &mut Page) {
    let count = report.count();
    page.stats.merge(report.stats());
    match count {
        Count::Interrupted(_, reason) => page.stopped(task, reason),
        Count::Exact(0) => page.note_clash(task),
        _ => {}
    }
    match count {
        _ if args.format == Format::Json => {
            let mut object = match count {
                Count::Interrupted(_, reason) => json!({ "status": "interrupted", "reason": reason }),
                Count::Exact(_) => json!({ "status": "exact" }),
                _ => json!({ "status": "limit" }),
            };
            // Past 64 bits it is a string, since few readers of JSON would keep the digits of such a number.
            object["count"] = u64::try_from(count.found())
                .map_or_else(|_| json!(count.found().to_string()), |found| json!(found));
            page.object(task, object, args.stats.then_some(report.stats()));
        }
        // The usual answers skip the formatter, which would cost a tenth as much as finding them.
        Count::Exact(found @ ..10) => page.text.extend([b'0' + found as u8, b'\n']),
        Count::AtLeast(found @ ..10) => page.text.extend([b'0' + found as u8, b'+', b'\n']),
        _ => page.line(count),
    }
}
