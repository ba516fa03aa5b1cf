//! `sudoku verify`.

use std::ffi::OsString;

use anyhow::{Result, bail, ensure};
use sudoku_kit::formats::{Entry, ReadError};
use sudoku_kit::{Answer, Grid, Refusal, Shape, Verdict};

use crate::common::input::{Fault, HintArgs, Input};
use crate::common::options::Format;
use crate::common::output::{self, Status};

/// Check solutions against their puzzles
///
/// Prints a line a pair: ok, or what is wrong, such as the rule that is broken. Where the puzzles are a line each,
/// so are the solutions: words or an empty line are a wrong answer.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku solve puzzles.txt | sudoku verify puzzles.txt -
  sudoku verify 1.....2..3.....4 1243342143122134
  sudoku verify both.csv           A table with a puzzle and its solution in each row
  sudoku verify run.csv --answers prediction --stats")]
pub struct Args {
    /// The puzzles: a file, `-`, a built-in set, or one typed in place
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    puzzles: OsString,

    /// Their solutions, in the same order [default: those beside the puzzles]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    solutions: Option<OsString>,

    /// The column of the solutions to check, by name or number from 1, or their key in JSON
    #[arg(long, value_name = "NAME|N")]
    answers: Option<String>,

    /// End with how many were right, as on a terminal
    #[arg(long)]
    stats: bool,

    /// The form of the results
    #[arg(long, value_enum, default_value = "line")]
    format: Format,

    #[command(flatten)]
    hints: HintArgs,
}

/// An entry that may be damaged, or `None` past the end of its input.
type Slot = Option<Result<Entry, Fault>>;

const MISSING: &str = "the answer is missing";

pub fn run(args: Args) -> Result<Status> {
    ensure!(
        args.puzzles != "-" || args.solutions.as_deref() != Some("-".as_ref()),
        "only one input can be standard input"
    );
    let hints = args.hints.hints();
    let with_answers = hints.clone().with_answers(args.answers);
    let mut puzzles =
        Input::new(&[args.puzzles], if args.solutions.is_some() { hints } else { with_answers.clone() });
    let mut puzzle = next(&mut puzzles)?;
    let mut answers = args.solutions.map(|source| {
        let hints = match &puzzle {
            Some(Ok(first)) if first.spans_lines() => with_answers,
            Some(Ok(first)) => with_answers.by_line(first.puzzle().shape()),
            _ => with_answers.by_line(Shape::CLASSIC),
        };
        Answers { input: Input::new(&[source], hints.for_answers()), is_in_step: false }
    });
    let (mut right, mut total) = (0, 0);
    let mut worst = Status::Answered;
    loop {
        let verdict = match (&mut answers, puzzle) {
            (Some(answers), puzzle) => answers.judge(puzzle)?,
            (None, Some(Ok(entry))) => Some(judge_beside(&entry, puzzles.name())?),
            (None, Some(Err(fault))) => Some(unreadable(&fault)),
            (None, None) => None,
        };
        let Some(verdict) = verdict else { break };
        total += 1;
        right += u64::from(verdict.status().is_success());
        worst = worst.max(verdict.status().into());
        output::earn(worst);
        output::print(
            if args.format == Format::Json { verdict.to_json() } else { verdict.to_string() } + "\n",
        );
        puzzle = next(&mut puzzles)?;
    }
    if args.stats || output::is_terminal() {
        output::note(format_args!("{right} of {total} right"));
    }
    Ok(worst)
}

/// The next entry. A source that cannot be read at all ends the run, since no pair could be trusted.
fn next(input: &mut Input) -> Result<Slot> {
    match input.next() {
        Some(Err(fault)) if !fault.is_puzzle => bail!(fault.message),
        entry => Ok(entry),
    }
}

fn line(item: &Result<Entry, Fault>) -> usize {
    item.as_ref().map_or_else(|fault| fault.line, Entry::line)
}

fn text(answer: &Result<Entry, Fault>) -> Option<&str> {
    answer.as_ref().map_or_else(|fault| fault.answer_text.as_deref(), Entry::answer_text)
}

/// Whether the answer is bare digits for a board that they cannot show: one with gaps, extra cells or a 0.
fn needs_shape(puzzle: &Entry, answer: &Result<Entry, Fault>) -> bool {
    let has_own_puzzle = answer.as_ref().is_ok_and(|answer| answer.solution().is_some());
    !puzzle.puzzle().shape().is_regular() && text(answer).is_some() && !has_own_puzzle
}

/// Reads an answer again, as a grid of its puzzle's board.
fn judge_text(puzzle: &Entry, answer: &Result<Entry, Fault>) -> Box<dyn Answer> {
    Box::new(match sudoku_kit::read_grid(text(answer).unwrap_or_default(), puzzle.puzzle().shape()) {
        Ok(grid) => sudoku_kit::verify(puzzle, &grid),
        Err(error) => Verdict::wrong(Some(puzzle.into()), &error.to_string()),
    })
}

/// Solutions in an input of their own.
struct Answers {
    input: Input,
    /// Whether the last answer had the line number of its puzzle.
    is_in_step: bool,
}

impl Answers {
    /// Judges the next answer. There is nothing to say once both inputs have ended.
    fn judge(&mut self, puzzle: Slot) -> Result<Option<Box<dyn Answer>>> {
        let answer = self.next_for(&puzzle)?;
        Ok(Some(match (puzzle, answer) {
            (None, None) => return Ok(None),
            (None, Some(_)) => Box::new(Verdict::wrong(None, "there is no puzzle for this solution")),
            (Some(Err(fault)), _) => unreadable(&fault),
            (Some(Ok(entry)), None) => Box::new(Verdict::wrong(Some((&entry).into()), MISSING)),
            (Some(Ok(entry)), Some(answer)) if needs_shape(&entry, &answer) => judge_text(&entry, &answer),
            (Some(Ok(entry)), Some(Err(fault))) => failed(&entry, &fault),
            // An answer may be a bare grid, or a record of a puzzle with its solution.
            (Some(Ok(entry)), Some(Ok(answer))) => match answer.solution() {
                Some(stated) => judge_stated(&entry, stated, self.input.name())?,
                None => Box::new(sudoku_kit::verify(&entry, answer.puzzle().givens())),
            },
        }))
    }

    /// The next answer, past any empty lines at the end, and any titles or empty lines that both inputs have.
    fn next_for(&mut self, puzzle: &Slot) -> Result<Slot> {
        loop {
            let answer = next(&mut self.input)?;
            match (puzzle, &answer) {
                (None, Some(Err(fault))) if fault.is_missing_answer => {}
                (Some(puzzle), Some(Err(fault))) if self.is_in_step && fault.line < line(puzzle) => {}
                _ => {
                    self.is_in_step = puzzle.as_ref().map(line) == answer.as_ref().map(line);
                    return Ok(answer);
                }
            }
        }
    }
}

/// Judges the solution that stands beside a puzzle.
fn judge_beside(entry: &Entry, source: &str) -> Result<Box<dyn Answer>> {
    if let Some(stated) = entry.solution() {
        return judge_stated(entry, stated, source);
    }
    let message = format!(
        "{source}:{}: no solution stands beside this puzzle: pass SOLUTIONS or --answers",
        entry.line()
    );
    output::note(&message);
    Ok(Box::new(Refusal::new(sudoku_kit::Status::Invalid, output::printable(&message))))
}

fn judge_stated(entry: &Entry, stated: Result<&Grid, &ReadError>, source: &str) -> Result<Box<dyn Answer>> {
    match stated {
        Ok(solution) => Ok(Box::new(sudoku_kit::verify(entry, solution))),
        Err(error) if error.is_puzzle() => Ok(failed(entry, &Fault::new(source, error))),
        Err(error) => bail!("{source}:{error}"),
    }
}

/// The verdict on an answer that is no grid.
fn failed(entry: &Entry, fault: &Fault) -> Box<dyn Answer> {
    if !fault.is_repeat {
        output::note(&fault.message);
    }
    let cause = if fault.is_missing_answer { MISSING } else { "the solution is not a grid" };
    Box::new(Verdict::wrong(Some(entry.into()), cause))
}

fn unreadable(fault: &Fault) -> Box<dyn Answer> {
    if !fault.is_repeat {
        output::note(&fault.message);
    }
    Box::new(fault.refusal())
}
