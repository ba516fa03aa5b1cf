use crate::solver::Settings;
use crate::{Backend, End, Error, ErrorKind, Goal, Halt, Puzzle, Report, Search};

/// Many puzzles for [`Backend::search_batch`](crate::Backend::search_batch).
///
/// The backend takes jobs, as many at a time as it likes, and finishes them in any order.
pub struct Batch<'a> {
    settings: &'a Settings,
    goal: Goal,
    puzzles: &'a [Puzzle],
    taken: usize,
    results: Vec<Option<Result<Report, Error>>>,
}

/// One puzzle of a [`Batch`], with its own search. Its clock started when it was taken.
pub struct Job<'a> {
    index: usize,
    puzzle: &'a Puzzle,
    search: Search<'a>,
}

impl<'a> Job<'a> {
    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// Where its solutions and steps go.
    #[inline]
    pub fn search(&mut self) -> &mut Search<'a> {
        &mut self.search
    }
}

impl<'a> Batch<'a> {
    pub(crate) fn new(settings: &'a Settings, goal: Goal, puzzles: &'a [Puzzle]) -> Batch<'a> {
        Batch { settings, goal, puzzles, taken: 0, results: puzzles.iter().map(|_| None).collect() }
    }

    /// The puzzles that have not been taken yet.
    #[inline]
    pub fn waiting(&self) -> &'a [Puzzle] {
        &self.puzzles[self.taken..]
    }

    /// The next puzzle that needs the backend.
    #[inline]
    pub fn take(&mut self) -> Option<Job<'a>> {
        loop {
            let (index, puzzle) = (self.taken, self.puzzles.get(self.taken)?);
            self.taken += 1;
            let search = Search::new(self.settings, self.goal);
            match search.preempt(puzzle) {
                Some(end) => self.results[index] = Some(search.conclude(end)),
                None => return Some(Job { index, puzzle, search }),
            }
        }
    }

    /// Hands a job back with the way that its search ended.
    #[inline]
    pub fn finish(&mut self, job: Job<'a>, end: Result<End, Halt>) {
        let end = job.search.trust(end);
        self.results[job.index] = Some(job.search.conclude(end));
    }

    /// Searches the waiting puzzles one by one.
    pub fn search_each(&mut self, backend: &mut (impl Backend + ?Sized)) {
        while let Some(mut job) = self.take() {
            let end = backend.search(job.puzzle(), job.search());
            self.finish(job, end);
        }
    }

    pub(crate) fn into_results(self) -> Vec<Result<Report, Error>> {
        let dropped =
            || Err(self.settings.blame(ErrorKind::Failed, "it left a puzzle of the batch unanswered"));
        self.results.into_iter().map(|result| result.unwrap_or_else(dropped)).collect()
    }
}
