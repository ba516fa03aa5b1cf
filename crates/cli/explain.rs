//! `sudoku explain`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sudoku_kit::Answer;
use sudoku_kit::files::require_distinct;

use crate::common::file::OutputFile;
use crate::common::interrupt;
use crate::common::options::Format;
use crate::common::output::{self, Status};
use crate::reasoning::{self, StepArgs};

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
    let format = args.steps.format();
    Ok(args.steps.run(|kit, task, page| {
        let walkthrough = kit.explain(task.subject())?;
        if walkthrough.grid().is_some() {
            reasoning::note_caveats(walkthrough.is_unique(), task, page);
        }
        if format == Format::Grid {
            walkthrough
                .replay(|number, step| reasoning::write_with_board(&format!("{number}. "), step, page));
            page.account(task, walkthrough.status());
            page.line(walkthrough.ending());
        } else {
            page.answer(task, format, &walkthrough);
        }
        Ok(())
    }))
}

fn write_page(args: &StepArgs, path: &Path) -> Result<Status> {
    require_distinct(&args.input.paths(), &[path])?;
    let entry = args.input.open().single()?;
    let mut kit = args.kit();
    let file = OutputFile::create(path)?;
    let walkthrough = kit.explain(&entry)?;
    if walkthrough.grid().is_none() {
        output::note("the puzzle has no solution, so no page was written");
    } else if !interrupt::happened() {
        file.commit(|out| out.write_all(walkthrough.to_html().as_bytes()))?;
        if !walkthrough.status().is_success() {
            output::note("the steps do not finish the puzzle; the page shows how far they get");
        }
    }
    Ok(walkthrough.status().into())
}
