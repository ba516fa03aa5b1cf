//! The line protocol: a puzzle a line in, an answer a line out.

use std::io;
use std::time::Duration;

use sudoku_core::{Count, Grid, Puzzle, Reason};

use super::clip;
use super::process::{self, Ending, Limit, Run};
use crate::measurement::{Finding, Verdict};
use crate::sets::Numbered;
use crate::{Campaign, Task};

/// What a program made of a batch.
pub(crate) struct Reply {
    pub(crate) time: Duration,
    pub(crate) was_stopped: bool,
    /// The claims, not yet checked. If it was stopped, they are those of the lines that it had finished.
    pub(crate) claims: Vec<Finding>,
}

/// Runs the command on puzzles of one shape.
pub(crate) fn run(
    campaign: &Campaign,
    command: &str,
    puzzles: &[&Numbered],
    limit: Limit,
) -> io::Result<Reply> {
    let input: String = puzzles.iter().map(|numbered| format!("{}\n", numbered.puzzle)).collect();
    let mut shell = process::shell(command);
    // A classic line does not say which way its boxes lie.
    match puzzles.first().filter(|first| first.puzzle.is_classic()) {
        Some(first) => shell.env("SUDOKU_BOX", first.puzzle.shape().to_string()),
        None => shell.env_remove("SUDOKU_BOX"),
    };
    let run = process::run(shell, input.as_bytes(), limit, &campaign.cancel)?;

    let was_stopped = run.ending == Ending::Stopped;
    let finished = if was_stopped { run.output.rfind('\n').unwrap_or(0) } else { run.output.len() };
    let lines: Vec<&str> =
        run.output[..finished].lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let claims = match failure(&run, lines.len(), puzzles.len()) {
        // There is no telling which line belongs to which puzzle.
        Some(why) => vec![Finding::because(Verdict::Error, why); puzzles.len()],
        None => {
            let answers = lines.iter().zip(puzzles);
            answers.map(|(line, numbered)| claim(line, &numbered.puzzle, campaign.plan.task)).collect()
        }
    };
    Ok(Reply { time: run.time, was_stopped, claims })
}

fn failure(run: &Run, printed: usize, wanted: usize) -> Option<String> {
    let said = run.said();
    match run.ending {
        Ending::Stopped => None,
        Ending::Flooded => Some("it was stopped for printing without end".into()),
        // Like `sudoku`, a solver may exit with 1 or 2 to say that some puzzle had no answer.
        Ending::Exited(status) if printed == wanted && matches!(status.code(), Some(0..=2)) => None,
        Ending::Exited(status) if status.success() => {
            Some(format!("it printed {printed} lines for {wanted} puzzles{said}"))
        }
        Ending::Exited(status) => Some(format!("it crashed ({status}){said}")),
    }
}

/// What a line of output claims.
fn claim(line: &str, puzzle: &Puzzle, task: Task) -> Finding {
    let verdict = match line {
        "unknown" => Some(Verdict::GaveUp),
        "unsupported" => Some(Verdict::Unsupported),
        "unsolvable" => Some(Verdict::of(Count::Exact(0), task)),
        _ if task == Task::Solve => None,
        _ => count(line).map(|count| Verdict::of(count, task)).filter(|&verdict| verdict != Verdict::Wrong),
    };
    match (verdict, grid(line, puzzle)) {
        (Some(verdict), _) => Finding::plain(verdict),
        (None, Some(grid)) if task == Task::Solve => Finding::solved(grid),
        _ => Finding::because(Verdict::Wrong, format!("`{}` is no answer to the task {task}", clip(line))),
    }
}

fn count(line: &str) -> Option<Count> {
    let digits = line.trim_end_matches(['+', '?']);
    let found = digits.parse().ok()?;
    match &line[digits.len()..] {
        "" => Some(Count::Exact(found)),
        "+" => Some(Count::AtLeast(found)),
        "+?" => Some(Count::Interrupted(found, Reason::Timeout)),
        _ => None,
    }
}

/// The line as a grid, in the puzzle's shape if it has as many cells.
fn grid(line: &str, puzzle: &Puzzle) -> Option<Grid> {
    if !puzzle.shape().is_regular() {
        return Grid::from_line(puzzle.shape(), line).ok();
    }
    let grid: Grid = line.parse().ok()?;
    Some(Grid::from_values(puzzle.shape(), grid.values()).unwrap_or(grid))
}
