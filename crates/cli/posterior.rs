//! `sudoku posterior`.

use anyhow::{Result, ensure};
use sudoku_kit::{Answer, Candidate, Candidates, Probabilities, Reason, formats};

use crate::common::input::InputArgs;
use crate::common::interrupt;
use crate::common::options::{self, Format, SolverArgs, ThreadArgs};
use crate::common::output::{self, Status};
use crate::common::page::{Page, Task};
use crate::common::pipeline::Pipeline;

/// Show how likely each digit is in each cell, over all solutions
///
/// Prints the number of solutions, a grid shaded by entropy, the probabilities of the open cells, and the clue
/// that narrows the puzzle most. Past the limit, or half the time-out, the figures are estimates and say so.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku posterior 1.....2.........             Every figure is exact
  sudoku posterior --limit 100 puzzle.txt       Estimates, if there are more solutions than that
  sudoku posterior --candidates draft.iss       A setter's true candidates
  sudoku posterior --format json puzzles.txt")]
pub struct Args {
    /// Be exact up to this many solutions [default: 1000000, or 1000 above 16x16]
    #[arg(long, value_name = "N|none", value_parser = options::limit)]
    limit: Option<u128>,

    /// Show only which digits each cell can hold, which is exact for any number of solutions
    #[arg(long, conflicts_with = "limit")]
    candidates: bool,

    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    threads: ThreadArgs,

    /// The form of the results; a line has just the number of solutions and the best clue
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,

    #[command(flatten)]
    input: InputArgs,
}

/// From the least entropy to the most: a shade, and a background of the terminal's 256 colours.
const SHADES: [(char, u8); 4] = [('░', 230), ('▒', 222), ('▓', 215), ('█', 203)];

pub fn run(args: Args) -> Result<Status> {
    let mut kit = args.solver.kit()?;
    ensure!(
        kit.solver().capabilities().can_count(),
        "{} cannot list solutions: it is incomplete, so it cannot prove that it has found them all",
        args.solver.backend
    );
    let pipeline = Pipeline::new(&args.input, &args.threads, args.format);
    let summary = pipeline.each(kit, &|kit, task, page| {
        let written = if args.candidates {
            kit.candidates(task.subject()).map(|answer| write_candidates(args.format, &answer, task, page))
        } else {
            kit.posterior(task.subject(), args.limit).map(|answer| write(args.format, &answer, task, page))
        };
        if let Err(error) = written {
            page.error(task, &error);
        }
    });
    Ok(summary.status)
}

fn write_candidates(format: Format, candidates: &Candidates, task: Task, page: &mut Page) {
    if format == Format::Grid && candidates.status().is_success() {
        page.line(formats::board_frame(task.puzzle, &candidates.words()));
    } else {
        page.answer(task, format, candidates);
    }
}

fn write(format: Format, probabilities: &Probabilities, task: Task, page: &mut Page) {
    let is_estimate = probabilities.status() == sudoku_kit::Status::Estimate;
    if is_estimate && interrupt::happened() {
        page.account(task, sudoku_kit::Status::Unknown(Reason::Cancelled));
    } else if probabilities.is_rough() {
        page.note(task, "a few descents carry this estimate, so it may be far off");
    }
    if format != Format::Grid {
        return page.answer(task, format, probabilities);
    }
    page.account(task, probabilities.status());
    page.line(probabilities.describe_count());
    if let Some(each) = probabilities.describe_probability() {
        page.line(each + if is_estimate { "; all figures below are estimates" } else { "" });
    }
    if let Some(clue) = probabilities.describe_best_clue() {
        page.line(clue);
    }
    if probabilities.status().is_success() {
        write_grid(probabilities, task, page);
        write_marginals(probabilities, task, page);
    }
    page.line("");
}

/// A settled cell shows its digit, and an open one its entropy on a shade.
fn write_grid(probabilities: &Probabilities, task: Task, page: &mut Page) {
    let shape = task.puzzle.shape();
    let has_colour = output::has_colour();
    let show = |cell: usize| {
        if let Some(digit) = probabilities.candidates(cell).single() {
            return format!("{:^5}", task.symbols.symbol(shape.side(), digit));
        }
        let entropy = probabilities.posterior().entropy(cell).unwrap_or(0.0);
        let level = SHADES.len() as f64 * entropy / (shape.side() as f64).log2();
        let (shade, colour) = SHADES[(level as usize).min(SHADES.len() - 1)];
        if has_colour {
            format!("\x1b[30;48;5;{colour}m {entropy:.1} \x1b[0m")
        } else {
            format!("{shade}{entropy:.1}{shade}")
        }
    };
    let cells: Vec<String> = (0..shape.cell_count()).map(show).collect();
    page.line(format_args!("\n{}", formats::board_frame(task.puzzle, &cells).trim_end()));
}

fn write_marginals(probabilities: &Probabilities, task: Task, page: &mut Page) {
    let shape = task.puzzle.shape();
    let open: Vec<usize> =
        (0..shape.cell_count()).filter(|&cell| probabilities.candidates(cell).len() > 1).collect();
    let board = task.puzzle.board();
    let width = board.cells().map(|cell| board.cell_name(cell).len()).max().unwrap_or(0);
    if !open.is_empty() {
        page.line(format_args!("\n{:width$}  entropy    digits", "cell"));
    }
    for cell in open {
        let show = |digit: usize| {
            let percent = 100.0 * probabilities.of(Candidate::new(cell, digit));
            format!("  {}: {percent:4.1}%", task.symbols.symbol(shape.side(), digit))
        };
        let digits: String = probabilities.candidates(cell).iter().map(show).collect();
        let entropy = probabilities.posterior().entropy(cell).unwrap_or(0.0);
        page.line(format_args!("{:width$}  {entropy:.2} bits{digits}", board.cell_name(cell)));
    }
}
