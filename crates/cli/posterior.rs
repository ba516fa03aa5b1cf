//! `sudoku posterior`.

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use sudoku_core::{Candidate, Reason};
use sudoku_posterior::{Inference, Posterior, Solutions};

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
  sudoku posterior --format json puzzles.txt")]
pub struct Args {
    /// Be exact up to this many solutions [default: 1000000, or 1000 above 16x16]
    #[arg(long, value_name = "N|none", value_parser = options::limit)]
    limit: Option<u128>,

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

/// From this relative error on, an estimate rests on too few descents to be trusted.
const ROUGH: f64 = 0.25;

pub fn run(args: Args) -> Result<Status> {
    let SolverArgs { backend, timeout, seed } = &args.solver;
    ensure!(
        args.solver.solver()?.capabilities().can_count(),
        "{backend} cannot list solutions: it is incomplete, so it cannot prove that it has found them all"
    );
    let inference = Inference::new().with_seed(*seed).with_budget(options::budget(*timeout));
    let pipeline = Pipeline::new(&args.input, &args.threads, args.format);
    let summary = pipeline.each(
        // Listing gets half the time, so that there is some left for an estimate.
        || Ok(args.solver.solver()?.with_budget(options::budget(timeout.map(|time| time / 2)))),
        |solver, task, page| {
            let limit = args.limit.unwrap_or(if task.puzzle.shape().side() > 16 { 1000 } else { 1_000_000 });
            match inference.clone().with_limit(limit).run(solver, task.puzzle) {
                Ok(posterior) => write(args.format, &posterior, task, page),
                Err(error) => page.error(task, &error),
            }
        },
    );
    Ok(summary?.status)
}

fn write(format: Format, posterior: &Posterior, task: Task, page: &mut Page) {
    let count = match posterior.solutions() {
        Solutions::Exact(0) => {
            page.worsen(Status::Unanswered);
            page.note_clash(task);
            "unsolvable".into()
        }
        Solutions::Exact(1) => "1 solution (exact)".into(),
        Solutions::Exact(count) => format!("{count} solutions (exact)"),
        Solutions::Estimated(estimate) => {
            if interrupt::happened() {
                page.stopped(task, Reason::Cancelled);
            } else if estimate.relative_error() >= ROUGH {
                page.note(task, "a few descents carry this estimate, so it may be far off");
            }
            let (count, error) = (magnitude(estimate.log10()), 100.0 * estimate.relative_error());
            let descents = estimate.descents();
            format!("about {count} solutions (estimate from {descents} descents, standard error {error:.1}%)")
        }
        Solutions::Unknown(found, reason) => {
            page.stopped(task, reason);
            let known = if found > 0 { format!("at least {found} solutions, but ") } else { String::new() };
            format!("unknown: {known}no random descent reached a solution")
        }
        _ => "unknown".into(),
    };
    let clue = posterior.best_clue().map(|clue| {
        format!("best clue: {}, which leaves {}", name(clue, task), solutions_left(posterior, clue))
    });
    match format {
        Format::Json => page.object(task, object(posterior, task), None),
        Format::Line => page.line(count + &clue.map_or(String::new(), |clue| format!("; {clue}"))),
        Format::Grid => {
            page.line(count);
            match posterior.solutions() {
                Solutions::Exact(0) => {}
                Solutions::Exact(1) => page.line("it has probability 1"),
                Solutions::Exact(count) => page.line(format_args!("each has probability 1/{count}")),
                Solutions::Estimated(estimate) => page.line(format_args!(
                    "each has probability about {}; all figures below are estimates",
                    magnitude(-estimate.log10())
                )),
                _ => {}
            }
            clue.into_iter().for_each(|clue| page.line(clue));
            if posterior.marginals(0).is_some() {
                write_grid(posterior, task, page);
                write_marginals(posterior, task, page);
            }
            page.line("");
        }
    }
}

/// A number of any size, from its logarithm.
fn magnitude(log10: f64) -> String {
    if (1.0..5.0).contains(&log10) {
        return format!("{:.0}", 10_f64.powf(log10));
    }
    // The nudge keeps a mantissa that rounds up from showing as 10.000.
    let exponent = (log10 - 0.99995_f64.log10()).floor();
    let mantissa = 10_f64.powf(log10 - exponent);
    if exponent == 0.0 { format!("{mantissa:.3}") } else { format!("{mantissa:.3}e{exponent}") }
}

fn name(clue: Candidate, task: Task) -> String {
    let shape = task.puzzle.shape();
    format!("{}={}", shape.cell_name(clue.cell()), task.symbols.symbol(shape.side(), clue.digit()))
}

fn probability(posterior: &Posterior, clue: Candidate) -> f64 {
    posterior.marginals(clue.cell()).map_or(0.0, |marginals| marginals[clue.digit() - 1])
}

fn solutions_left(posterior: &Posterior, clue: Candidate) -> String {
    let share = probability(posterior, clue);
    match posterior.solutions() {
        Solutions::Exact(count) => format!("{:.0}", count as f64 * share),
        Solutions::Estimated(estimate) => {
            format!("about {}", magnitude((estimate.log10() + share.log10()).max(0.0)))
        }
        _ => "some".into(),
    }
}

/// The digits that a cell may hold, with their probabilities.
fn possible(posterior: &Posterior, cell: usize) -> Vec<(usize, f64)> {
    let marginals = posterior.marginals(cell).unwrap_or_default().iter().copied();
    (1..).zip(marginals).filter(|&(_, probability)| probability > 0.0).collect()
}

/// A settled cell shows its digit, and an open one its entropy on a shade.
fn write_grid(posterior: &Posterior, task: Task, page: &mut Page) {
    let (shape, has_colour) = (task.puzzle.shape(), output::has_colour());
    let show = |cell: usize| {
        if let [(digit, _)] = possible(posterior, cell)[..] {
            return format!("{:^5}", task.symbols.symbol(shape.side(), digit));
        }
        let entropy = posterior.entropy(cell).unwrap_or(0.0);
        let level = ((4.0 * entropy / (shape.side() as f64).log2()) as usize).min(3);
        if has_colour {
            format!("\x1b[30;48;5;{}m {entropy:.1} \x1b[0m", [230, 222, 215, 203][level])
        } else {
            format!("{0}{entropy:.1}{0}", ['░', '▒', '▓', '█'][level])
        }
    };
    let rule = vec!["-".repeat(6 * shape.box_width() - 1); shape.box_height()].join("-+-");
    page.line("");
    for row in 0..shape.side() {
        if row > 0 && row % shape.box_height() == 0 {
            page.line(&rule);
        }
        let cells: Vec<String> = (row * shape.side()..).take(shape.side()).map(show).collect();
        let boxes: Vec<String> = cells.chunks(shape.box_width()).map(|cells| cells.join(" ")).collect();
        page.line(boxes.join(" | ").trim_end());
    }
}

fn write_marginals(posterior: &Posterior, task: Task, page: &mut Page) {
    let shape = task.puzzle.shape();
    let open: Vec<usize> =
        (0..shape.cell_count()).filter(|&cell| possible(posterior, cell).len() > 1).collect();
    let width = shape.cell_name(shape.cell_count() - 1).len();
    if !open.is_empty() {
        page.line(format_args!("\n{:width$}  entropy    digits", "cell"));
    }
    for cell in open {
        let show = |(digit, probability): (usize, f64)| {
            format!("  {}: {:4.1}%", task.symbols.symbol(shape.side(), digit), 100.0 * probability)
        };
        let digits: String = possible(posterior, cell).into_iter().map(show).collect();
        let entropy = posterior.entropy(cell).unwrap_or(0.0);
        page.line(format_args!("{:width$}  {entropy:.2} bits{digits}", shape.cell_name(cell)));
    }
}

fn object(posterior: &Posterior, task: Task) -> Value {
    // A number that no float holds is a string.
    let number =
        |log10: f64| if log10.abs() < 300.0 { json!(10_f64.powf(log10)) } else { json!(magnitude(log10)) };
    let mut object = match posterior.solutions() {
        Solutions::Exact(count) => json!({
            "status": if count == 0 { "unsolvable" } else { "exact" },
            "solutions": count as u64,
            "probability": posterior.solution_probability(),
        }),
        Solutions::Estimated(estimate) => json!({
            "status": "estimate",
            "solutions": number(estimate.log10()),
            "probability": number(-estimate.log10()),
            "relative_error": estimate.relative_error(),
            "descents": estimate.descents(),
        }),
        Solutions::Unknown(found, reason) => {
            json!({ "status": "unknown", "solutions": null, "at_least": found as u64, "reason": reason })
        }
        _ => json!({ "status": "unknown", "solutions": null }),
    };
    let cells = 0..task.puzzle.shape().cell_count();
    object["exact"] = json!(matches!(posterior.solutions(), Solutions::Exact(_)));
    object["cells"] = json!(cells.clone().map(|cell| posterior.marginals(cell)).collect::<Option<Vec<_>>>());
    object["entropy"] = json!(cells.map(|cell| posterior.entropy(cell)).collect::<Option<Vec<_>>>());
    object["best_clue"] = json!(
        posterior
            .best_clue()
            .map(|clue| json!({ "clue": name(clue, task), "probability": probability(posterior, clue) }))
    );
    object
}
