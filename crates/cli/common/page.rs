//! A chunk of puzzles on its way to a worker, and the page of answers on its way back.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;

use sudoku_kit::formats::{Entry, Symbols};
use sudoku_kit::{Answer, Error, Grid, Puzzle, Reason, Refusal, Stats, Subject};

use super::input::{Fault, Input};
use super::options::Format;
use super::output::{self, Status};

/// Consecutive entries of one source.
#[derive(Default)]
pub struct Chunk {
    source: Arc<str>,
    is_alone: bool,
    puzzles: Vec<Puzzle>,
    /// For each entry, the symbols and line of its puzzle, or what is wrong with it.
    slots: Vec<Result<(Symbols, usize), Box<Fault>>>,
    /// The few entries that have notes or a solution, by their index in `puzzles`.
    annotated: Vec<(usize, Entry)>,
}

/// A puzzle and where it came from.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub symbols: Symbols,
    /// The solution that the input gives, unchecked.
    pub stated_solution: Option<&'a Grid>,
    source: &'a str,
    line: usize,
}

impl Task<'_> {
    pub fn subject(self) -> Subject {
        Subject::new(self.puzzle.clone(), self.symbols)
    }
}

impl Chunk {
    /// Takes up to `most` entries in place of its own, and says whether the input had any.
    pub(super) fn refill(&mut self, input: &mut Input, most: usize) -> bool {
        self.puzzles.clear();
        self.slots.clear();
        self.annotated.clear();
        match input.take_some(most) {
            None => return false,
            Some(Err(fault)) => self.slots.push(Err(Box::new(fault))),
            Some(Ok((source, items))) => {
                self.source = source.clone();
                for item in items {
                    match item {
                        Ok(entry) => self.push(entry),
                        Err(error) => self.slots.push(Err(Box::new(Fault::new(source, &error)))),
                    }
                }
            }
        }
        self.is_alone = input.seems_single();
        true
    }

    #[inline]
    fn push(&mut self, entry: Entry) {
        self.slots.push(Ok((entry.symbols(), entry.line())));
        if entry.solution().is_some() || !entry.notes().is_empty() {
            self.annotated.push((self.puzzles.len(), entry.clone()));
        }
        self.puzzles.push(entry.into_puzzle());
    }

    /// Whether it holds the input's only entry, as far as is known, so that the other threads are idle.
    pub fn is_alone(&self) -> bool {
        self.is_alone
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    /// The puzzles that could be read.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// Has `answer` write each puzzle's result, given its index in [`Chunk::puzzles`], and reports the
    /// unreadable entries in their places.
    pub fn answer(&self, page: &mut Page, mut answer: impl FnMut(usize, Task, &mut Page)) {
        let mut index = 0;
        let mut annotated = self.annotated.iter().peekable();
        for slot in &self.slots {
            match *slot {
                Ok((symbols, line)) => {
                    let puzzle = &self.puzzles[index];
                    let mut task =
                        Task { puzzle, symbols, stated_solution: None, source: &self.source, line };
                    if let Some((_, entry)) = annotated.next_if(|&&(own, _)| own == index) {
                        task.stated_solution = entry.solution().and_then(Result::ok);
                        for note in entry.notes() {
                            page.note(task, note);
                        }
                    }
                    answer(index, task, page);
                    index += 1;
                }
                Err(ref fault) => page.fault(fault),
            }
            if !std::mem::take(&mut page.was_cancelled) {
                page.finished = page.text.len();
            }
        }
    }
}

/// What a puzzle that has no proper result prints in its place.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Placeholder {
    /// A word such as `invalid`.
    #[default]
    Word,
    /// That word in a JSON object, with the cause.
    Json,
    /// Nothing, since the output is a document that a stray word would spoil.
    Nothing,
}

/// The results, messages and status of one chunk.
#[derive(Default)]
pub struct Page {
    pub text: Vec<u8>,
    pub stats: Stats,
    pub(super) entries: usize,
    pub(super) messages: Vec<String>,
    pub(super) status: Status,
    placeholder: Placeholder,
    /// The length of the text up to the last result that Ctrl-C did not cut short.
    pub(super) finished: usize,
    was_cancelled: bool,
}

impl Page {
    pub(super) fn new(placeholder: Placeholder, entries: usize, mut text: Vec<u8>) -> Page {
        text.clear();
        Page { placeholder, entries, text, ..Page::default() }
    }

    /// The bytes that it holds.
    pub(super) fn weight(&self) -> usize {
        size_of::<Page>() + self.text.capacity() + self.messages.iter().map(String::len).sum::<usize>()
    }

    pub fn line(&mut self, result: impl Display) {
        writeln!(self.text, "{result}").expect("writing to memory succeeds");
    }

    /// Writes a grid as a line, in the symbols of its puzzle.
    #[inline]
    pub fn grid_line(&mut self, task: Task, grid: &Grid) {
        task.symbols.write_line(grid, &mut self.text);
        self.text.push(b'\n');
    }

    /// Writes an answer as its JSON or else as its line, and accounts for its status.
    pub fn answer(&mut self, task: Task, format: Format, answer: &dyn Answer) {
        self.account(task, answer.status());
        if format == Format::Json { self.line(answer.to_json()) } else { self.line(answer) }
    }

    /// Records how a puzzle went, and says why if it went badly. The caller writes the result.
    pub fn account(&mut self, task: Task, status: sudoku_kit::Status) {
        self.status = self.status.max(status.into());
        match status.reason() {
            Some(Reason::Cancelled) => self.was_cancelled = true,
            Some(reason) => self.note(task, reason),
            None if status == sudoku_kit::Status::Unsolvable => self.note_clash(task),
            None => {}
        }
    }

    /// Adds a message about a puzzle.
    pub fn note(&mut self, task: Task, message: impl Display) {
        self.messages.push(format!("{}:{}: {message}", task.source, task.line));
    }

    /// Names the givens that clash, if that is why the puzzle has no solution.
    pub fn note_clash(&mut self, task: Task) {
        if let Some(clash) = task.puzzle.clash() {
            self.note(task, format_args!("the givens clash: {clash}"));
        }
    }

    /// Says so if the input gives a solution, and it is not the one that was `found`.
    pub fn note_other_solution(&mut self, task: Task, found: Option<&Grid>) {
        let Some(stated) = task.stated_solution.filter(|&stated| Some(stated) != found) else { return };
        match task.puzzle.verify(stated) {
            Ok(()) => self.note(
                task,
                "the input's solution differs and is valid too: the puzzle has several, or further rules",
            ),
            Err(violation) => {
                self.note(task, format_args!("the input's solution differs, and is wrong: {violation}"))
            }
        }
    }

    /// Reports a puzzle that was refused, or on which the backend failed.
    pub fn error(&mut self, task: Task, error: &Error) {
        self.refuse(task, error);
        self.note(task, error);
    }

    /// As `error`, without the message.
    pub fn refuse(&mut self, task: Task, error: &Error) {
        let refusal = Refusal::from(error);
        self.account(task, refusal.status());
        self.stand_in(&refusal);
    }

    fn fault(&mut self, fault: &Fault) {
        self.status = Status::Invalid;
        if fault.is_puzzle {
            self.stand_in(&fault.refusal());
        }
        if !fault.is_repeat {
            self.messages.push(fault.message.clone());
        }
    }

    fn stand_in(&mut self, refusal: &Refusal) {
        match self.placeholder {
            Placeholder::Word => self.line(refusal),
            Placeholder::Json => self.line(refusal.to_json()),
            Placeholder::Nothing => {}
        }
    }

    /// Prints the text so far, for results too long to hold. Only a run on one thread may do this.
    pub fn flush(&mut self) {
        output::earn(self.status);
        output::print(&self.text);
        self.text.clear();
        self.finished = 0;
    }
}
