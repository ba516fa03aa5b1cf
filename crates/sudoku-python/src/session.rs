//! One request to the kit, with the GIL released.

use std::time::Duration;

use pyo3::prelude::*;
use sudoku_kit::generate::Clue;
use sudoku_kit::logic::Technique;
use sudoku_kit::{Answer, BackendInfo, Budget, Count, Error, HintRequest, Kit, Shape, Subject};

use crate::errors::{duration, failed, parse, raise, unknown};
use crate::numbers::grid_of;
use crate::puzzle::{Grid, Puzzle};
use crate::signals::{Signals, apart};
use crate::solutions::Solutions;
use crate::workers::Workers;

/// A backend, a time-out, a seed and a number of threads. An answer that is a `str` is the kit's JSON.
#[pyclass(module = "sudoku_lab._native", frozen)]
pub struct Session {
    backend: String,
    timeout: Option<Duration>,
    seed: u64,
    threads: usize,
}

impl Session {
    fn budget(&self) -> Budget {
        self.timeout.map_or_else(Budget::unlimited, |time| Budget::unlimited().with_time(time))
    }

    fn kit(&self) -> PyResult<Kit> {
        Ok(Kit::of(&self.backend).map_err(raise)?.with_seed(self.seed))
    }

    /// On a small classic puzzle every backend polls often, and a thread would cost more than most searches.
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        puzzle: &Puzzle,
        request: impl FnOnce(&mut Kit, Subject) -> T + Send + 'static,
    ) -> PyResult<T> {
        let signals = Signals::new();
        let subject = puzzle.subject();
        let is_small = puzzle.puzzle.is_classic() && puzzle.puzzle.shape().side() <= Shape::CLASSIC.side();
        if is_small && self.threads == 1 {
            let mut kit = self.kit()?.with_budget(self.budget().with_poll(signals.poll()));
            let result = py.detach(|| request(&mut kit, subject));
            return signals.finish().map(|()| result);
        }
        let budget = self.budget().with_cancel(signals.cancel());
        let mut kit = self.kit()?.with_budget(budget).with_threads(self.threads);
        apart(py, signals.cancel(), move || request(&mut kit, subject))
    }

    /// As `run`, for an answer that must prove something, as JSON.
    fn json<A: Answer + Send + 'static>(
        &self,
        py: Python,
        puzzle: &Puzzle,
        request: impl FnOnce(&mut Kit, Subject) -> Result<A, Error> + Send + 'static,
    ) -> PyResult<String> {
        let answer = self.run(py, puzzle, request)?.map_err(raise)?;
        let Some(reason) = answer.status().reason() else { return Ok(answer.to_json()) };
        let error = unknown(reason);
        error.value(py).setattr("result", py.import("json")?.call_method1("loads", (answer.to_json(),))?)?;
        Err(error)
    }

    pub fn workers(&self) -> PyResult<Workers> {
        Ok(Workers { kit: self.kit()?, budget: self.budget(), threads: self.threads })
    }
}

#[pymethods]
impl Session {
    #[new]
    fn new(backend: String, timeout: Option<f64>, seed: u64, threads: Option<usize>) -> PyResult<Session> {
        let threads = threads.unwrap_or_else(sudoku_kit::parallel::cores);
        Ok(Session { backend, timeout: timeout.map(duration).transpose()?, seed, threads })
    }

    fn solve(&self, py: Python, puzzle: Puzzle) -> PyResult<Option<Grid>> {
        let solution = proved(self.run(py, &puzzle, Kit::solve)?)?;
        Ok(solution.grid().map(|digits| Grid { source: puzzle, digits: digits.clone() }))
    }

    fn count(&self, py: Python, puzzle: &Puzzle, limit: u128) -> PyResult<u128> {
        let counted = self.run(py, puzzle, move |kit, subject| kit.count(subject, limit))?;
        found(counted.map_err(raise)?.count())
    }

    fn solutions(&self, puzzle: Puzzle, limit: u128) -> PyResult<Solutions> {
        Solutions::start(self.kit()?, puzzle, limit, self.timeout)
    }

    fn hint(
        &self,
        py: Python,
        puzzle: &Puzzle,
        entries: Option<&Bound<PyAny>>,
        techniques: Option<Vec<String>>,
        wants_all: bool,
    ) -> PyResult<String> {
        let mut request = HintRequest::new().with_all(wants_all);
        if let Some(entries) = entries {
            request = request.with_entries(grid_of(entries, puzzle.puzzle.shape())?);
        }
        if let Some(names) = techniques {
            let techniques: Vec<Technique> = names.iter().map(|name| parse(name)).collect::<PyResult<_>>()?;
            request = request.with_techniques(techniques);
        }
        self.json(py, puzzle, move |kit, subject| kit.hint_with(subject, &request))
    }

    fn explain(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        self.json(py, puzzle, Kit::explain)
    }

    fn rate(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        self.json(py, puzzle, Kit::rate)
    }

    fn posterior(&self, py: Python, puzzle: &Puzzle, limit: Option<u128>) -> PyResult<String> {
        self.json(py, puzzle, move |kit, subject| kit.posterior(subject, limit))
    }

    fn diagnose(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        self.json(py, puzzle, |kit, subject| kit.diagnose(subject))
    }

    fn minimize(&self, py: Python, puzzle: &Puzzle, drops_rules: bool) -> PyResult<String> {
        let request = move |kit: &mut Kit, subject| {
            if drops_rules { kit.minimize_rules(subject) } else { kit.minimize(subject) }
        };
        Ok(self.run(py, puzzle, request)?.map_err(raise)?.to_json())
    }

    fn finish(&self, py: Python, draft: &Puzzle, clues: Vec<String>) -> PyResult<String> {
        let clues: Vec<Clue> = clues.iter().map(|name| parse(name)).collect::<PyResult<_>>()?;
        let puzzle = draft.puzzle.clone();
        Ok(self.run(py, draft, move |kit, _| kit.finish(&puzzle, &clues, 0))?.map_err(failed)?.to_json())
    }

    fn sudokupad_link(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        let own = puzzle.puzzle.clone();
        Ok(self.run(py, puzzle, move |kit, _| kit.sudokupad_link(&own))?.map_err(raise)?.0)
    }

    fn candidates(&self, py: Python, puzzle: &Puzzle) -> PyResult<String> {
        self.json(py, puzzle, Kit::candidates)
    }

    /// The answer, the first events, and how many there were in all.
    fn trace(&self, py: Python, puzzle: &Puzzle, most_events: usize) -> PyResult<(String, Vec<String>, u64)> {
        self.run(py, puzzle, move |kit, subject| {
            let mut events = Vec::new();
            let mut total = 0;
            let record = |moment: sudoku_kit::Moment| {
                total += 1;
                if events.len() < most_events {
                    events.push(moment.to_json());
                }
            };
            let solution = kit.trace(subject, record).map_err(raise)?;
            Ok((solution.to_json(), events, total))
        })?
    }
}

/// An answer that proves nothing is an exception.
pub fn proved<A: Answer>(answer: Result<A, Error>) -> PyResult<A> {
    let answer = answer.map_err(raise)?;
    answer.status().reason().map_or(Ok(answer), |reason| Err(unknown(reason)))
}

/// The number of a count that was not cut short.
pub fn found(count: Count) -> PyResult<u128> {
    match count {
        Count::Interrupted(found, reason) => Err(unknown(format!("{reason}, after {found} solutions"))),
        _ => Ok(count.found()),
    }
}

/// Each backend as JSON.
#[pyfunction]
pub fn backends() -> Vec<String> {
    sudoku_kit::backends().iter().map(BackendInfo::to_json).collect()
}

/// A seed that differs from call to call.
#[pyfunction]
pub fn fresh_seed() -> u64 {
    sudoku_kit::fresh_seed()
}
