//! `sudoku hint`.

use anyhow::Result;
use serde_json::json;
use sudoku_logic::{Logic, Position, Technique};

use crate::common::output::Status;
use crate::reasoning::StepArgs;

/// Give the next deduction that a person could make
///
/// Works on exactly the candidates given, less those that a filled cell rules out. In pencilmarks, a cell with
/// one candidate counts as filled. Prints a line a deduction, or none, solved, unsolvable or unknown.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = long_help())]
pub struct Args {
    /// Look only for this technique, such as x-wing; may be repeated
    #[arg(long, short, value_name = "NAME", value_delimiter = ',')]
    technique: Vec<Technique>,

    /// Give every deduction that applies now
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    steps: StepArgs,
}

const EXAMPLES: &str = "\
Examples:
  sudoku hint 1.....2..3.....4
  sudoku hint --technique x-wing --all --format json pencilmarks.txt";

fn long_help() -> String {
    let names: Vec<&str> = Technique::all().map(Technique::name).collect();
    format!("Techniques, in the order that they are tried:\n{}\n\n{EXAMPLES}", names.join(", "))
}

pub fn run(args: Args) -> Result<Status> {
    let logic = Logic::new();
    let logic =
        if args.technique.is_empty() { logic } else { logic.with_techniques(args.technique.iter().copied()) };
    args.steps.run(|is_unique, watch, task, page| {
        let (logic, position) = (logic.assuming_unique(is_unique), Position::new(task.puzzle));
        if let Some(technique) = args.technique.iter().find(|it| it.needs_uniqueness() && !is_unique) {
            page.note(task, format_args!("{technique} needs a puzzle that is known to have one solution"));
        }
        let found = if args.all {
            logic.hints(&position, watch)
        } else {
            logic.hint(&position, watch).map(Vec::from_iter)
        };
        let status = match &found {
            _ if position.is_solved() => json!({ "status": "solved" }),
            Ok(steps) if steps.is_empty() => {
                page.worsen(Status::Unanswered);
                json!({ "status": "none" })
            }
            Ok(_) => json!({ "status": "found" }),
            &Err(reason) => {
                page.stopped(task, reason);
                json!({ "status": "unknown", "reason": reason })
            }
        };
        let steps = found.unwrap_or_default();
        steps.iter().for_each(|step| args.steps.step("", &position, step, page));
        args.steps.conclude(status, &steps, task, page);
    })
}
