//! Answers a stream of puzzles on several threads, in input order and in bounded memory.
//!
//! Each thread takes a chunk, answers it, and hands in its page. Whoever hands in the page that is next
//! prints it, along with any that were waiting behind it.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;
use sudoku_core::Stats;

use super::input::{Input, InputArgs};
use super::options::{Format, ThreadArgs};
use super::output::{self, Status};
use super::page::{Chunk, Page, Placeholder, Task};
use super::{interrupt, progress};

/// Chunks are sized to take about this long: enough to fill a vector's lanes, and little enough that
/// slow puzzles appear promptly and spread over the threads.
const CHUNK_TIME: Duration = Duration::from_millis(8);
/// A thread takes no new chunk while this many bytes wait for an earlier page.
const MOST_WAITING: usize = 8 << 20;

pub struct Pipeline {
    pub input: Input,
    pub threads: usize,
    pub placeholder: Placeholder,
}

/// The totals of a run.
#[derive(Default)]
pub struct Summary {
    pub status: Status,
    entries: u64,
    stats: Stats,
    time: Duration,
}

impl Summary {
    /// The status, after the report of `--stats` if that is wanted.
    pub fn conclude(self, shows_stats: bool) -> Status {
        if shows_stats {
            let each = self.time.div_f64(self.entries.max(1) as f64);
            let counters: String =
                self.stats.counters().map(|(name, total)| format!(", {total} {name}")).collect();
            let (entries, time, steps) = (self.entries, self.time, self.stats.steps());
            let puzzles = if entries == 1 { "puzzle" } else { "puzzles" };
            output::note(format_args!(
                "{entries} {puzzles} in {time:.2?} ({each:.2?} each), {steps} steps{counters}"
            ));
        }
        self.status
    }
}

#[derive(Default)]
struct Printer {
    next: u64,
    waiting: BTreeMap<u64, Page>,
    waiting_bytes: usize,
    /// The stand-ins of cancelled puzzles, which are printed only to keep a later result in its place.
    held: Vec<u8>,
    summary: Summary,
}

impl Pipeline {
    pub fn new(input: &InputArgs, threads: &ThreadArgs, format: Format) -> Pipeline {
        Pipeline { input: input.open(), threads: threads.count(), placeholder: format.placeholder() }
    }

    /// Answers one puzzle at a time. Each thread has its own worker, made by `start`.
    pub fn each<W>(
        self,
        start: impl Fn() -> Result<W> + Sync,
        answer: impl Fn(&mut W, Task, &mut Page) + Sync,
    ) -> Result<Summary> {
        self.chunks(start, |worker, chunk, page| {
            chunk.answer(page, |_, task, page| answer(worker, task, page))
        })
    }

    /// Answers a chunk at a time, for workers that gain from a batch.
    pub fn chunks<W>(
        self,
        start: impl Fn() -> Result<W> + Sync,
        answer: impl Fn(&mut W, &Chunk, &mut Page) + Sync,
    ) -> Result<Summary> {
        let started = Instant::now();
        let template = if self.input.estimate().is_some() {
            "{wide_bar} {human_pos}/{human_len} puzzles, {eta} left"
        } else {
            "{spinner} {human_pos} puzzles in {elapsed}"
        };
        let bar = progress::bar(template, !self.input.is_typed());
        // The number of the next chunk goes with the input, under one lock.
        let source = Mutex::new((self.input, 0));
        let (printer, printed) = (Mutex::new(Printer::default()), Condvar::new());
        let work = || -> Result<()> {
            let (mut worker, mut chunk, mut size, mut spare) = (start()?, Chunk::default(), 1, Vec::new());
            while let Some(number) = take(&source, size, &mut chunk, &bar) {
                let (mut page, began) = (Page::new(self.placeholder, spare), Instant::now());
                answer(&mut worker, &chunk, &mut page);
                let fitting = chunk.len() as f64 * CHUNK_TIME.div_duration_f64(began.elapsed());
                size = (fitting as usize).clamp(1, 16 * chunk.len().max(size / 16).max(1));

                let mut printer = printer.lock().expect("no thread panicked");
                spare = printer.hand_in(number, page, chunk.len(), &bar);
                printed.notify_all();
                drop(printed.wait_while(printer, |printer| printer.waiting_bytes > MOST_WAITING));
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            // If the system grants fewer threads, those do all the work.
            let others: Vec<_> = (1..self.threads)
                .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            others
                .into_iter()
                .fold(work(), |result, other| result.and(other.join().expect("no thread panicked")))
        })?;
        bar.finish_and_clear();
        Ok(Summary { time: started.elapsed(), ..printer.into_inner().expect("no thread panicked").summary })
    }
}

/// Fills the chunk, and gives its number.
fn take(source: &Mutex<(Input, u64)>, size: usize, chunk: &mut Chunk, bar: &ProgressBar) -> Option<u64> {
    let (input, taken) = &mut *source.lock().ok().filter(|_| !interrupt::happened())?;
    match input.take_some(size)? {
        Ok(entries) => chunk.fill(entries),
        Err(fault) => chunk.fill([Err(fault)].into_iter()),
    }
    chunk.source = input.name().clone();
    input.estimate().inspect(|&total| bar.set_length(total));
    *taken += 1;
    Some(*taken - 1)
}

impl Printer {
    /// Takes a page, prints those whose turn has come, and gives back an empty buffer to use again.
    fn hand_in(&mut self, number: u64, page: Page, entries: usize, bar: &ProgressBar) -> Vec<u8> {
        let weight = |page: &Page| {
            size_of::<Page>() + page.text.capacity() + page.messages.iter().map(String::len).sum::<usize>()
        };
        self.summary.entries += entries as u64;
        self.waiting_bytes += weight(&page);
        self.waiting.insert(number, page);
        bar.inc(entries as u64);

        let mut spare = Vec::new();
        while let Some(page) = self.waiting.remove(&self.next) {
            self.next += 1;
            self.waiting_bytes -= weight(&page);
            self.summary.status = self.summary.status.max(page.status);
            self.summary.stats.merge(&page.stats);
            bar.suspend(|| self.print(&page));
            spare = page.text;
        }
        spare.clear();
        spare
    }

    fn print(&mut self, page: &Page) {
        let (finished, cancelled) = page.text.split_at(page.finished);
        if !finished.is_empty() {
            output::print(std::mem::take(&mut self.held));
            output::print(finished);
        }
        self.held.extend(cancelled);
        page.messages.iter().for_each(output::note);
    }
}
