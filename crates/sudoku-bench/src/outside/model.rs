//! An engine that solves one exported model a process. Only that process is timed.
//!
//! To count, each solution is forbidden and the engine is started again, until it finds no more. All of those runs are
//! charged, and share one time-out.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use sudoku_core::{Count, Grid, Outcome, Puzzle};
use sudoku_export::Format;
use tempfile::TempDir;

use super::clip;
use super::process::{self, Ending, Limit, Run};
use crate::engines::Engine;
use crate::measurement::{Finding, Verdict};
use crate::memory::Gauge;
use crate::{Campaign, Task};

/// Far more than the longest answer to the largest model.
const LONGEST_ANSWER: u64 = 256 << 20;
/// What the work outside the timer may take, such as flattening, unless the time-out is longer.
const UNTIMED_LIMIT: Duration = Duration::from_secs(60);

pub(crate) struct ModelSolver<'a> {
    pub(crate) campaign: &'a Campaign,
    pub(crate) format: Format,
    pub(crate) command: &'a str,
    /// Absent for a command of the user's own.
    pub(crate) engine: Option<&'a Engine>,
    pub(crate) trial: usize,
}

impl ModelSolver<'_> {
    /// What the engine claims, not yet checked, and its time.
    pub(crate) fn solve(&self, puzzle: &Puzzle, gauge: Option<&Gauge>) -> io::Result<(Finding, Duration)> {
        let plan = &self.campaign.plan;
        let mut found: Vec<Grid> = Vec::new();
        let mut spent = Duration::ZERO;
        while (found.len() as u64) < plan.task.limit() {
            let (finding, time) =
                self.solve_once(puzzle, &found, plan.timeout().saturating_sub(spent), gauge)?;
            spent += time;
            match finding.solution {
                _ if plan.task == Task::Solve => return Ok((finding, spent)),
                Some(grid) if found.contains(&grid) => {
                    return Ok((
                        Finding::because(Verdict::Wrong, "it gave a solution that was forbidden"),
                        spent,
                    ));
                }
                Some(grid) => found.push(grid),
                None if finding.verdict == Verdict::Unsolvable => break,
                None => return Ok((finding, spent)),
            }
        }
        Ok((Finding::plain(Verdict::of(Count::Exact(found.len() as u128), plan.task)), spent))
    }

    fn solve_once(
        &self,
        puzzle: &Puzzle,
        forbidden: &[Grid],
        time_left: Duration,
        gauge: Option<&Gauge>,
    ) -> io::Result<(Finding, Duration)> {
        let mut model = Vec::new();
        // Writing to memory fails only where the format cannot state the puzzle.
        if let Err(refusal) = self.format.write_without(puzzle, forbidden, &mut model) {
            return Ok((Finding::because(Verdict::Unsupported, refusal), Duration::ZERO));
        }
        let folder = match self.prepare(&model)? {
            Ok(folder) => folder,
            Err(finding) => return Ok((finding, Duration::ZERO)),
        };
        let folder = folder.path();
        let reads_a_file = self.engine.is_some() || self.command.contains("{model}");
        let run =
            self.run(self.command, folder, if reads_a_file { &[] } else { &model }, time_left, gauge)?;
        let answer = match self.engine.and_then(|engine| engine.after) {
            Some(after) if run.output.contains(SOLUTION_END) => {
                self.run(after, folder, run.output.as_bytes(), self.untimed_limit(), None)?.output
            }
            _ if self.command.contains("{answer}") => read_answer(&folder.join("answer")),
            _ => run.output.clone(),
        };
        Ok((self.claim(puzzle, &run, &answer), run.time))
    }

    /// A folder with the model and all that the engine needs, or the reason why there is none.
    fn prepare(&self, model: &[u8]) -> io::Result<Result<Arc<TempDir>, Finding>> {
        if let Some(folder) = self.engine.and_then(|engine| engine.flattened.get(model)) {
            return Ok(Ok(folder));
        }
        let folder = Arc::new(tempfile::tempdir()?);
        fs::write(folder.path().join("model").with_extension(self.format.extension()), model)?;
        let Some(Engine { before: Some(before), flattened, .. }) = self.engine else { return Ok(Ok(folder)) };
        let run = self.run(before, folder.path(), &[], self.untimed_limit(), None)?;
        Ok(match run.ending {
            Ending::Exited(status) if status.success() => {
                if self.format == Format::MiniZinc {
                    flattened.keep(model, &folder);
                }
                Ok(folder)
            }
            Ending::Stopped => {
                let why = format!("preparing its model took over {:?}", self.untimed_limit());
                Err(Finding::because(Verdict::Unsupported, why))
            }
            _ => Err(Finding::because(Verdict::Error, format!("its model was refused{}", run.last_words()))),
        })
    }

    fn untimed_limit(&self) -> Duration {
        UNTIMED_LIMIT.max(self.campaign.plan.timeout())
    }

    fn run(
        &self,
        command: &str,
        folder: &Path,
        input: &[u8],
        limit: Duration,
        gauge: Option<&Gauge>,
    ) -> io::Result<Run> {
        let path = |name: &str| process::quoted(&folder.join(name).to_string_lossy());
        let command = self.campaign.plan.seeded(command, self.trial);
        let command = command.replace("{model}", &path(&format!("model.{}", self.format.extension())));
        let command = command.replace("{answer}", &path("answer"));
        let mut shell = process::shell(&gauge.map_or(command.clone(), |gauge| gauge.around(&command)));
        // HiGHS leaves a log where it runs. A user's own command may name files where the user is.
        if self.engine.is_some() {
            shell.current_dir(folder);
        }
        process::run(shell, input, Limit::Total(limit), &self.campaign.cancel)
    }

    fn claim(&self, puzzle: &Puzzle, run: &Run, answer: &str) -> Finding {
        let status = match run.ending {
            Ending::Exited(status) => status,
            Ending::Stopped => return Finding::plain(Verdict::Timeout),
            Ending::Flooded => {
                return Finding::because(Verdict::Error, "it was stopped for printing without end");
            }
        };
        // Any command but ours may have given its engine a time limit.
        let decode = if self.engine.is_some() { Format::decode } else { Format::decode_limited };
        // SAT solvers exit with 10 or 20 on success, so the answer tells best whether the run went well.
        let has_failed = !matches!(status.code(), Some(0 | 10 | 20));
        match decode(self.format, puzzle, answer) {
            Ok(Outcome::Solved(grid)) => Finding::solved(grid),
            Ok(Outcome::Unsolvable) => Finding::plain(Verdict::Unsolvable),
            Ok(_) => Finding::plain(Verdict::GaveUp),
            Err(_) if has_failed || answer.trim().is_empty() => {
                Finding::because(Verdict::Error, format!("it left no answer ({status}){}", run.last_words()))
            }
            Err(error) => Finding::because(Verdict::Wrong, clip(&error.to_string())),
        }
    }
}

/// The line that a FlatZinc solver prints after a solution.
const SOLUTION_END: &str = "----------";

/// Anything but a plain file is no answer. Opening a FIFO would wait for a writer that has long gone.
fn read_answer(path: &Path) -> String {
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    file.and_then(|file| process::read(&file, LONGEST_ANSWER).ok()).unwrap_or_default()
}
