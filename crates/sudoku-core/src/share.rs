//! One count on several threads.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::backend::Cause;
use crate::settings::Settings;
use crate::{Digits, End, Goal, Halt, Puzzle, Search};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Search<'_> {
    /// Counts the solutions of `parts`, with a thread for each worker. A worker may give the pool further parts.
    #[doc(hidden)]
    pub fn share<Part: Send, Worker: Send>(
        &mut self,
        parts: Vec<Part>,
        workers: Vec<Worker>,
        work: impl Fn(&mut Worker, Part, &Pool<Part>, &mut Search) -> Result<End, Halt> + Sync,
    ) -> Result<End, Halt> {
        let limit = self.remaining();
        let total = Total::new(limit);
        let pool = Pool::new(parts);
        let settings = Settings { threads: 1, ..self.settings.clone() };
        let deadline = self.deadline;
        let run = |mut worker: Worker| {
            let mut search = Search::new(&settings, Goal::Count(limit));
            search.deadline = deadline;
            search.shared = Some((&total, 0));
            let mut end = Ok(End::Exhausted);
            while end == Ok(End::Exhausted)
                && let Some((part, _turn)) = pool.take()
            {
                end = work(&mut worker, part, &pool, &mut search);
                let news = search.report_to_others();
                end = end.and_then(|end| news.map(|()| end));
            }
            if end != Ok(End::Exhausted) {
                total.end();
            }
            (end, search.stats)
        };
        let results: Vec<_> = std::thread::scope(|scope| {
            let threads: Vec<_> = workers.into_iter().map(|worker| scope.spawn(|| run(worker))).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
                .collect()
        });
        let mut whole = Ok(End::Exhausted);
        for (end, stats) in results {
            self.stats.merge(&stats);
            // A thread that another told to stop says only that it had enough.
            if end != Ok(End::Exhausted) && !end.as_ref().is_err_and(Halt::is_satisfied) {
                whole = end;
            }
        }
        let counted = self.tally(total.found());
        counted.and(whole)
    }

    /// Adds this thread's news to a shared count, and learns whether that is over.
    pub(crate) fn report_to_others(&mut self) -> Result<(), Halt> {
        let Some((total, reported)) = &mut self.shared else { return Ok(()) };
        total.add(self.found - *reported);
        *reported = self.found;
        if total.is_over() { Err(Halt(Cause::Enough)) } else { Ok(()) }
    }
}

/// The solutions that all threads have found so far.
pub(crate) struct Total {
    found: Mutex<u128>,
    limit: u128,
    is_over: AtomicBool,
}

impl Total {
    pub(crate) fn new(limit: u128) -> Total {
        Total { found: Mutex::new(0), limit, is_over: AtomicBool::new(false) }
    }

    pub(crate) fn add(&self, solutions: u128) {
        if solutions > 0 {
            let mut found = lock(&self.found);
            *found = found.saturating_add(solutions);
            if *found >= self.limit {
                self.end();
            }
        }
    }

    pub(crate) fn found(&self) -> u128 {
        *lock(&self.found)
    }

    pub(crate) fn end(&self) {
        self.is_over.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }
}

/// The parts of a search that wait for a thread. Not part of the public API.
pub struct Pool<Part> {
    queue: Mutex<Queue<Part>>,
    has_news: Condvar,
    is_hungry: AtomicBool,
}

struct Queue<Part> {
    parts: Vec<Part>,
    /// The threads that may yet give a part.
    busy: usize,
}

impl<Part> Pool<Part> {
    pub(crate) fn new(parts: Vec<Part>) -> Pool<Part> {
        Pool {
            queue: Mutex::new(Queue { parts, busy: 0 }),
            has_news: Condvar::new(),
            is_hungry: AtomicBool::new(false),
        }
    }

    /// Whether a thread is waiting for work.
    #[inline]
    pub fn is_hungry(&self) -> bool {
        self.is_hungry.load(Ordering::Relaxed)
    }

    /// Hands over a part that the caller will not search itself.
    pub fn give(&self, part: Part) {
        let mut queue = lock(&self.queue);
        queue.parts.push(part);
        self.is_hungry.store(false, Ordering::Relaxed);
        self.has_news.notify_all();
    }

    /// Waits for a part, unless there will be no more. The thread is busy until it drops the turn.
    pub(crate) fn take(&self) -> Option<(Part, Turn<'_, Part>)> {
        let mut queue = lock(&self.queue);
        while queue.parts.is_empty() && queue.busy > 0 {
            self.is_hungry.store(true, Ordering::Relaxed);
            queue = self.has_news.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
        let part = queue.parts.pop()?;
        queue.busy += 1;
        Some((part, Turn(self)))
    }
}

/// A guard, so that a thread that panics does not keep the others waiting.
pub(crate) struct Turn<'a, Part>(&'a Pool<Part>);

impl<Part> Drop for Turn<'_, Part> {
    fn drop(&mut self) {
        lock(&self.0.queue).busy -= 1;
        self.0.has_news.notify_all();
    }
}

/// About `wanted` classic puzzles that share the solutions of one between them, by guessing where digits are fewest.
pub(crate) fn split(puzzle: &Puzzle, wanted: usize) -> Vec<Puzzle> {
    /// A long run of forced cells splits nothing, and on a large grid it would take long.
    const GUESSES_PER_PART: usize = 16;
    let mut parts = std::collections::VecDeque::from([puzzle.clone()]);
    let mut full = Vec::new();
    for _ in 0..GUESSES_PER_PART * wanted {
        if parts.len() >= wanted {
            break;
        }
        let Some(part) = parts.pop_front() else { break };
        let blanks =
            part.candidates().into_iter().enumerate().filter(|&(cell, _)| part.givens().get(cell).is_none());
        match blanks.min_by_key(|(_, digits)| digits.len()) {
            Some((cell, digits)) => {
                parts.extend(digits.iter().map(|digit| part.with_allowed(cell, Digits::only(digit))))
            }
            None => full.push(part),
        }
    }
    full.into_iter().chain(parts).collect()
}
