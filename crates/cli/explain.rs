//! `sudoku explain`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;
use sudoku_core::Count;
use sudoku_logic::{Ending, Logic, Position};

use crate::common::file::OutputFile;
use crate::common::interrupt;
use crate::common::output::{self, Status};
use crate::reasoning::{self, StepArgs, html};

/// Solve as a person does, step by step
///
/// Prints a line a step, and then the grid reached after one of the words solved, stuck, unsolvable or unknown.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku explain 1.....2..3.....4
  sudoku explain --format line puzzle.txt                       Only the sentences
  sudoku generate --rating 4..6 | sudoku explain --html steps.html")]
pub struct Args {
    /// Instead write a self-contained page that steps through one puzzle
    #[arg(long, value_name = "FILE", conflicts_with = "format")]
    html: Option<PathBuf>,

    #[command(flatten)]
    steps: StepArgs,
}

pub fn run(args: Args) -> Result<Status> {
    if let Some(path) = &args.html {
        return write_page(&args.steps, path);
    }
    args.steps.run(|is_unique, watch, task, page| {
        let explanation = Logic::new().assuming_unique(is_unique).explain(task.puzzle, watch);
        let mut position = Position::new(task.puzzle);
        for (step, number) in explanation.steps().iter().zip(1..) {
            args.steps.step(&format!("{number}. "), &position, step, page);
            position.apply(step);
        }
        let mut object = match explanation.ending() {
            Ending::Solved => json!({ "status": "solved" }),
            Ending::Broken => json!({ "status": "unsolvable" }),
            Ending::Interrupted(reason) => {
                page.stopped(task, reason);
                json!({ "status": "unknown", "reason": reason })
            }
            _ => json!({ "status": "stuck" }),
        };
        page.worsen(if position.is_solved() { Status::Answered } else { Status::Unanswered });
        object["grid"] = task.symbols.line(position.values()).into();
        args.steps.conclude(object, explanation.steps(), task, page);
    })
}

fn write_page(args: &StepArgs, path: &Path) -> Result<Status> {
    let puzzle = args.input.open().single()?.into_puzzle();
    let watch = args.watch();
    let file = OutputFile::create(path)?;
    let count = reasoning::solutions(&mut sudoku_solvers::solver("auto")?, &puzzle, &watch);
    if count == Some(Count::Exact(0)) {
        output::note("the puzzle has no solution, so no page was written");
        return Ok(Status::Unanswered);
    }
    let explanation = Logic::new().assuming_unique(count == Some(Count::Exact(1))).explain(&puzzle, &watch);
    if interrupt::happened() {
        return Ok(Status::Unanswered);
    }
    file.commit(|out| out.write_all(html::page(&puzzle, &explanation).as_bytes()))?;
    if explanation.ending() == Ending::Solved {
        return Ok(Status::Answered);
    }
    output::note("the steps do not finish the puzzle; the page shows how far they get");
    Ok(Status::Unanswered)
}
