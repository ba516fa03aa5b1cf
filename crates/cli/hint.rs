//! `sudoku hint`.

use std::ffi::OsString;

use anyhow::{Result, ensure};
use sudoku_kit::logic::Technique;
use sudoku_kit::{Answer, Hint, HintRequest};

use crate::common::input::Input;
use crate::common::options::Format;
use crate::common::output::Status;
use crate::common::page::{Page, Task};
use crate::reasoning::{self, StepArgs};

/// Give the next deduction that a person could make
///
/// Works on exactly the candidates given, less those that a filled cell rules out. In pencilmarks, a cell with
/// one candidate counts as filled. Prints a line a deduction, or none, solved, unsolvable or unknown; or
/// `wrong` and the entries that are.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, after_long_help = long_help())]
pub struct Args {
    /// Look only for this technique, such as x-wing; may be repeated
    #[arg(long, short, value_name = "NAME", value_delimiter = ',')]
    technique: Vec<Technique>,

    /// Give every deduction that applies now
    #[arg(long)]
    all: bool,

    /// Go on from a player's grid, or say which of its entries are wrong
    #[arg(long, value_name = "GRID", value_hint = clap::ValueHint::FilePath)]
    entries: Option<OsString>,

    #[command(flatten)]
    steps: StepArgs,
}

const EXAMPLES: &str = "\
Examples:
  sudoku hint 1.....2..3.....4
  sudoku hint 1.....2..3.....4 --entries 123...2..3.....4
  sudoku hint --technique x-wing --all --format json pencilmarks.txt";

fn long_help() -> String {
    let names: Vec<&str> = Technique::all().map(Technique::name).collect();
    let of_variants: Vec<&str> =
        Technique::of_variants().filter(|it| it.rating().is_none()).map(Technique::name).collect();
    let (names, of_variants) = (names.join(", "), of_variants.join(", "));
    format!(
        "Techniques, in the order that they are tried:\n{names}\n\nVariants also have:\n{of_variants}\n\n{EXAMPLES}"
    )
}

pub fn run(args: Args) -> Result<Status> {
    let request = args.request()?;
    Ok(args.steps.run(|kit, task, page| {
        args.write(&kit.hint_with(task.subject(), &request)?, task, page);
        Ok(())
    }))
}

impl Args {
    fn request(&self) -> Result<HintRequest> {
        let mut request = HintRequest::new().with_all(self.all);
        if !self.technique.is_empty() {
            request = request.with_techniques(self.technique.iter().copied());
        }
        if let Some(source) = &self.entries {
            let input = &self.steps.input;
            ensure!(source != "-" || !input.reads_standard_input(), "only one input can be standard input");
            let entries =
                Input::new(std::slice::from_ref(source), input.hints.hints().for_answers()).single()?;
            request = request.with_entries(entries.puzzle().givens().clone());
        }
        Ok(request)
    }

    fn write(&self, hint: &Hint, task: Task, page: &mut Page) {
        if hint.status() != sudoku_kit::Status::Unsolvable {
            reasoning::note_caveats(hint.is_unique(), task, page);
            let unusable =
                self.technique.iter().find(|it| it.needs_uniqueness() && hint.is_unique() != Some(true));
            if !task.puzzle.is_classic() && self.technique.iter().any(|it| it.needs_uniqueness()) {
                page.note(task, "techniques that assume one solution are not used in a variant");
            } else if let Some(technique) = unusable {
                page.note(
                    task,
                    format_args!("{technique} needs a puzzle that is known to have one solution"),
                );
            }
        }
        if self.steps.format() == Format::Grid && hint.status() == sudoku_kit::Status::Found {
            for step in hint.steps() {
                reasoning::write_with_board("", step, page);
            }
        } else {
            page.answer(task, self.steps.format(), hint);
        }
    }
}
