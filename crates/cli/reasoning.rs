//! What `hint` and `explain` share: their options, their notes, and how a step is written.

use std::time::Duration;

use sudoku_kit::{Error, Kit, Step};

use crate::common::board;
use crate::common::input::InputArgs;
use crate::common::options::{self, Format, ThreadArgs};
use crate::common::output::{self, Status};
use crate::common::page::{Page, Task};
use crate::common::pipeline::Pipeline;

#[derive(clap::Args)]
pub struct StepArgs {
    /// The form of the steps; grid adds the candidates [default: line, or grid on a terminal]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// The time allowed for each puzzle, such as 2s or 100ms
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,

    #[command(flatten)]
    threads: ThreadArgs,

    #[command(flatten)]
    pub input: InputArgs,
}

impl StepArgs {
    pub fn format(&self) -> Format {
        self.format.unwrap_or(if output::is_terminal() { Format::Grid } else { Format::Line })
    }

    pub fn kit(&self) -> Kit {
        options::kit(self.timeout)
    }

    /// Has `answer` write the result of each puzzle, unless it fails.
    pub fn run(&self, answer: impl Fn(&mut Kit, Task, &mut Page) -> Result<(), Error> + Sync) -> Status {
        let pipeline = Pipeline::new(&self.input, &self.threads, self.format());
        let summary = pipeline.each(self.kit(), &|kit, task, page| {
            if let Err(error) = answer(kit, task, page) {
                page.error(task, &error);
            }
        });
        summary.status
    }
}

/// Says what a reader of the steps of a puzzle that may have a solution should know.
pub fn note_caveats(is_unique: Option<bool>, task: Task, page: &mut Page) {
    if is_unique == Some(false) {
        page.note(task, "this puzzle has more than one solution, so logic cannot finish it");
    }
    let shape = task.puzzle.shape();
    if shape.value(1) == 1 && task.symbols.symbol(shape.side(), 1) != "1" {
        page.note(task, "steps number the symbols from 1, in their order");
    }
}

/// Writes a step after `label`, and then its candidates.
pub fn write_with_board(label: &str, step: Step, page: &mut Page) {
    page.line(format_args!("{label}{step}"));
    page.line(board::draw(step, output::has_colour()));
}
