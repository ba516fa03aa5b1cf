//! `sudoku solve`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};
use sudoku_kit::files::require_distinct;
use sudoku_kit::{Answer, Count, Error, Goal, Grid, Kit, Report, Solution};

use crate::common::input::InputArgs;
use crate::common::options::{self, Format, SolverArgs, ThreadArgs};
use crate::common::output::{self, Status};
use crate::common::page::{Page, Task};
use crate::common::pipeline::Pipeline;
use crate::trace::Recorder;

/// Print a solution of each puzzle
///
/// Prints a line a puzzle, in input order: the solution, or unsolvable, unknown, unsupported or invalid.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku solve puzzles.txt
  sudoku solve 1.....2..3.....4 --format grid
  sudoku solve --backend csp:val=lcv --timeout 2s --stats puzzles.csv.gz
  sudoku solve --all --limit 10 1.....2.........
  sudoku solve --backend anneal --trace run.jsonl --plot run.svg puzzle.txt")]
pub struct Args {
    #[command(flatten)]
    solver: SolverArgs,

    #[command(flatten)]
    threads: ThreadArgs,

    /// Print every solution, a line each
    #[arg(long)]
    all: bool,

    /// With --all, stop after this many solutions of a puzzle
    #[arg(long, value_name = "N|none", value_parser = options::limit, requires = "all")]
    limit: Option<u128>,

    /// The form of the results [default: line, or grid for one puzzle on a terminal]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// Report the time, the steps and the backend's counters
    #[arg(long)]
    stats: bool,

    /// Record the method's events in this file, as JSON lines
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    trace: Option<PathBuf>,

    /// Draw the method's work on the first puzzle, step by step
    #[arg(long, value_name = "FILE.svg", conflicts_with = "all")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
}

/// How results are written.
#[derive(Clone, Copy)]
struct Style {
    format: Format,
    /// For a person: givens are marked, and a note tells of further solutions.
    is_personal: bool,
    stats: bool,
}

/// `--all` prints its solutions whenever this many bytes of them have gathered.
const LIST_BUFFER: usize = 32 << 10;
/// The note of further solutions is a courtesy, and not worth a longer wait.
const COURTESY_TIME: Duration = Duration::from_secs(1);

pub fn run(args: Args) -> Result<Status> {
    let mut kit = args.solver.kit()?;
    ensure!(
        kit.solver().capabilities().can_count() || !args.all,
        "{} is incomplete, so it cannot list all solutions",
        args.solver.backend
    );
    let outputs: Vec<&Path> = [&args.trace, &args.plot].into_iter().filter_map(Option::as_deref).collect();
    require_distinct(&args.input.paths(), &outputs)?;

    let mut input = if args.all { args.input.open() } else { args.input.open_with_solutions() };
    let leaves_format_open = output::is_terminal() && args.format.is_none() && !args.all;
    let is_personal = leaves_format_open && (input.is_typed() || input.is_single());
    let format = args.format.unwrap_or(if is_personal { Format::Grid } else { Format::Line });
    let style = Style { format, is_personal, stats: args.stats };

    let is_traced = !outputs.is_empty();
    // One puzzle's solutions, or events, may be too many to hold while another thread has the output.
    let threads = if args.all || is_traced { 1 } else { args.threads.count() };
    let pipeline = Pipeline { input, threads, placeholder: format.placeholder() };
    let summary = if args.all {
        pipeline.each(kit, &|kit, task, page| style.list(kit, args.limit.unwrap_or(u128::MAX), task, page))
    } else if is_traced {
        let recorder = Mutex::new(Recorder::create(args.trace.as_deref(), args.plot.as_deref())?);
        let summary = pipeline.each(kit, &|kit, task, page| {
            let result = recorder.lock().expect("no thread panicked").solve(kit, task.puzzle);
            style.result(&result, task, page);
        });
        recorder.into_inner().expect("no thread panicked").finish(&args.solver.backend)?;
        summary
    } else {
        pipeline.chunks(kit, &|kit, chunk, page| {
            let results = kit.solver().run_batch(chunk.puzzles(), Goal::Solve);
            chunk.answer(page, |index, task, page| style.result(&results[index], task, page));
        })
    };
    Ok(summary.conclude(args.stats))
}

impl Style {
    fn list(self, kit: &mut Kit, limit: u128, task: Task, page: &mut Page) {
        let result = kit.solver().enumerate(task.puzzle, limit, |grid| {
            match self.format {
                Format::Line => page.grid_line(task, grid),
                Format::Grid => page.line(self.framed(grid, task)),
                Format::Json => page.line(Solution::listed(task.subject(), grid.clone()).to_json()),
            }
            if page.text.len() > LIST_BUFFER {
                page.flush();
            }
            ControlFlow::Continue(())
        });
        page.flush();
        match &result {
            Ok(report) if is_whole_list(report.count()) => page.stats.merge(report.stats()),
            _ => self.result(&result, task, page),
        }
    }

    /// Writes the report's solution, or why there is none.
    #[inline]
    fn result(self, result: &Result<Report, Error>, task: Task, page: &mut Page) {
        let report = match result {
            Ok(report) => report,
            Err(error) => return page.error(task, error),
        };
        if self.stats {
            page.stats.merge(report.stats());
        }
        match report.solution() {
            // The usual answer is written straight from the report, with no allocation.
            Some(grid) if self.format == Format::Line && task.stated_solution.is_none() => {
                page.grid_line(task, grid)
            }
            _ => self.unusual_result(report, task, page),
        }
    }

    #[inline(never)]
    fn unusual_result(self, report: &Report, task: Task, page: &mut Page) {
        let solution = Solution::new(task.subject(), report).with_stats(self.stats.then_some(report.stats()));
        match solution.grid() {
            Some(grid) if self.format == Format::Grid => page.line(self.framed(grid, task)),
            _ => page.answer(task, self.format, &solution),
        }
        if solution.status().reason().is_none() {
            page.note_other_solution(task, solution.grid());
        }
        if self.is_personal && solution.grid().is_some() {
            note_further_solutions(task, page);
        }
    }

    fn framed(self, solution: &Grid, task: Task) -> String {
        let has_colour = self.is_personal && output::has_colour();
        task.symbols.board(task.puzzle, solution, |cell, text| match task.puzzle.givens().get(cell) {
            Some(_) if has_colour => format!("\x1b[1;36m{text}\x1b[0m"),
            Some(_) if self.is_personal => format!("*{text}"),
            _ => text,
        })
    }
}

/// Whether a list of solutions needs no closing word: it is neither empty nor cut short.
fn is_whole_list(count: Count) -> bool {
    !matches!(count, Count::Exact(0) | Count::Interrupted(..))
}

fn note_further_solutions(task: Task, page: &mut Page) {
    if options::kit(Some(COURTESY_TIME)).solver().is_unique(task.puzzle) == Ok(Some(false)) {
        page.note(task, "this puzzle has more solutions: see `sudoku count` or `sudoku solve --all`");
    }
}
