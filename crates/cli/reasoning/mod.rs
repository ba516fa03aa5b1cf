//! What `hint`, `explain` and `rate` share: whether a puzzle is proper, and how a step is written.

mod board;
pub mod html;

use std::time::Duration;

use serde_json::{Value, json};
use sudoku_core::{Candidate, Count, Puzzle, Shape, Solver, Watch};
use sudoku_logic::{Deduction, Position};

use crate::common::input::InputArgs;
use crate::common::options::{self, Format, ThreadArgs};
use crate::common::output::{self, Status};
use crate::common::page::{Page, Task};
use crate::common::pipeline::Pipeline;

/// Above this side, proving a puzzle unique may take far longer than a hint is worth.
const QUICK_SIDE: usize = 9;
const PATIENCE: Duration = Duration::from_secs(1);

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

    pub fn watch(&self) -> Watch {
        options::budget(self.timeout).start()
    }

    /// Has `answer` reason about each puzzle that may have a solution, telling it if that is known unique.
    pub fn run(&self, answer: impl Fn(bool, &Watch, Task, &mut Page) + Sync) -> anyhow::Result<Status> {
        let (input, threads) = (self.input.open(), self.threads.count());
        let pipeline = Pipeline { input, threads, placeholder: self.format().placeholder() };
        let summary = pipeline.each(
            || Ok(sudoku_solvers::solver("auto")?),
            |solver, task, page| {
                let watch = self.watch();
                let count = solutions(solver, task.puzzle, &watch);
                if count == Some(Count::Exact(0)) {
                    page.worsen(Status::Unanswered);
                    page.note_clash(task);
                    return self.conclude(json!({ "status": "unsolvable" }), &[], task, page);
                }
                if count.and_then(Count::is_unique) == Some(false) {
                    page.note(task, "this puzzle has more than one solution, so logic cannot finish it");
                }
                if task.symbols.symbol(task.puzzle.shape().side(), 1) != "1" {
                    page.note(task, "steps number the symbols from 1, in their order");
                }
                answer(count == Some(Count::Exact(1)), &watch, task, page);
            },
        );
        Ok(summary?.status)
    }

    /// Writes a step as text after `label`, unless the format is JSON.
    pub fn step(&self, label: &str, position: &Position, step: &Deduction, page: &mut Page) {
        let rating = step.rating().map(|rating| format!(" ({rating})")).unwrap_or_default();
        if self.format() != Format::Json {
            page.line(format_args!("{label}{}{rating}: {step}", step.technique()));
        }
        if self.format() == Format::Grid {
            page.line(board::draw(position, step, output::has_colour()));
        }
    }

    /// Writes the object's status or, in JSON, the whole object with the steps.
    pub fn conclude(&self, mut object: Value, steps: &[Deduction], task: Task, page: &mut Page) {
        if self.format() == Format::Json {
            object["steps"] = steps.iter().map(|step| to_json(task.puzzle.shape(), step)).collect();
            page.object(task, object, None);
        } else if let Some(status) = object["status"].as_str().filter(|&status| status != "found") {
            let grid = object["grid"].as_str().map(|grid| format!(" {grid}"));
            page.line(format_args!("{status}{}", grid.unwrap_or_default()));
        }
    }
}

/// The solutions up to two, as far as a short search tells. Hints do without if no backend can count.
pub fn solutions(solver: &mut Solver, puzzle: &Puzzle, watch: &Watch) -> Option<Count> {
    // Half of a time-out is left for the reasoning itself.
    let patience = watch.time_left().map_or(PATIENCE, |left| PATIENCE.min(left / 2));
    let is_quick = puzzle.shape().side() <= QUICK_SIDE;
    solver.set_budget(if is_quick { watch.rest() } else { watch.rest().with_time(patience) });
    solver.count(puzzle, 2).ok()
}

fn to_json(shape: Shape, step: &Deduction) -> Value {
    let names = |candidates: &[Candidate], sign: &str| -> Vec<String> {
        candidates.iter().map(|it| format!("{}{sign}{}", shape.cell_name(it.cell()), it.digit())).collect()
    };
    json!({
        "technique": step.technique().name(),
        "rating": step.rating().map(|rating| rating.value()),
        "placements": names(step.placements(), "="),
        "eliminations": names(step.eliminations(), "<>"),
        "pattern": names(step.pattern(), "#"),
        "text": step.to_string(),
    })
}
