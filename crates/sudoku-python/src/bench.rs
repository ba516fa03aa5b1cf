//! The benchmark harness, with Python functions among its entrants.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sudoku_kit::Error;
use sudoku_kit::bench::{self, Order, Run, Store, Task, Value};

use crate::errors::{duration, invalid, raise};
use crate::functions::Entrant;
use crate::puzzle::Puzzle;
use crate::signals::Signals;

/// What `bench` is asked for, as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Plan {
    sets: Vec<(String, Vec<Puzzle>)>,
    is_quick_look: bool,
    backends: Option<Vec<String>>,
    functions: Vec<(String, Py<PyAny>)>,
    batch_functions: Vec<(String, Py<PyAny>)>,
    functions_take_variants: bool,
    externals: Vec<String>,
    task: String,
    limit: u64,
    timeout: Option<f64>,
    share: Option<f64>,
    sample: Option<usize>,
    rounds: usize,
    trials: usize,
    copies: usize,
    seed: u64,
    shuffle: bool,
}

impl Plan {
    fn task(&self) -> PyResult<Task> {
        match self.task.as_str() {
            "solve" => Ok(Task::Solve),
            "unique" => Ok(Task::Unique),
            "count" => Ok(Task::Count(self.limit)),
            other => Err(invalid(format!("there is no task `{other}`: choose solve, unique or count"))),
        }
    }

    fn order(&self) -> PyResult<Order> {
        let share = |seconds| if seconds == f64::INFINITY { Ok(Duration::MAX) } else { duration(seconds) };
        Ok(Order {
            task: self.task()?,
            is_quick_look: self.is_quick_look,
            backends: self.backends.clone(),
            externals: self.externals.clone(),
            timeout: self.timeout.map(duration).transpose()?,
            share: self.share.map(share).transpose()?,
            sample: self.sample,
            rounds: self.rounds,
            trials: self.trials,
            copies: self.copies,
            seed: self.seed,
            shuffles: self.shuffle,
            shard: None,
        })
    }

    /// Adds what only Python has: its functions, its puzzles and its way with Ctrl-C.
    fn campaign(self, order: &Order, signals: &Arc<Signals>) -> Result<bench::Campaign, Error> {
        let mut campaign = order.campaign()?.with_cancel(signals.cancel()).with_poll(signals.poll());
        let takes_variants = self.functions_take_variants;
        let entrant = |function| Entrant { function, takes_variants, signals: signals.clone() };
        for (name, function) in self.functions {
            let entrant = entrant(function);
            campaign = campaign.with_function(&name, move |puzzle, task, _| entrant.claim(puzzle, task))?;
        }
        for (name, function) in self.batch_functions {
            let entrant = entrant(function);
            campaign =
                campaign.with_batch_function(&name, move |puzzles, task, _| entrant.claims(puzzles, task))?;
        }
        for (name, puzzles) in self.sets {
            campaign = campaign.with_set(&name, puzzles.into_iter().map(|own| own.puzzle).collect());
        }
        Ok(campaign)
    }
}

/// A benchmark that is ready to run.
#[pyclass(module = "sudoku_lab._native", frozen)]
pub struct Campaign {
    campaign: bench::Campaign,
    signals: Arc<Signals>,
}

#[pymethods]
impl Campaign {
    #[new]
    fn new(plan: Plan) -> PyResult<Campaign> {
        let signals = Signals::new();
        let order = plan.order()?;
        Ok(Campaign { campaign: plan.campaign(&order, &signals).map_err(raise)?, signals })
    }

    /// Runs on the caller's thread, so that Ctrl-C reaches a function too. Gives the notes of the store as well.
    fn run(&self, py: Python, out: Option<PathBuf>, resume: bool) -> PyResult<(Report, Vec<String>)> {
        let mut notes = Vec::new();
        let report = py.detach(|| self.measure(out.as_deref(), resume, &mut notes));
        self.signals.finish()?;
        let report = report.map_err(|error| match error.kind() {
            sudoku_kit::ErrorKind::Failed => PyOSError::new_err(error.to_string()),
            _ => raise(error),
        })?;
        Ok((Report(report), notes))
    }
}

impl Campaign {
    fn measure(
        &self,
        out: Option<&Path>,
        resume: bool,
        notes: &mut Vec<String>,
    ) -> Result<bench::Report, Error> {
        let mut run = Run::open(&self.campaign, out, resume, &mut |note| notes.push(note))?;
        run.complete(&self.campaign, |_| self.signals.ask())?;
        Ok(run.into_report())
    }
}

/// The figures of a run.
#[pyclass(module = "sudoku_lab._native", frozen)]
pub struct Report(bench::Report);

#[pymethods]
impl Report {
    fn is_sound(&self) -> bool {
        self.0.is_sound()
    }

    fn rows<'py>(&self, py: Python<'py>, per_puzzle: bool) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let rows = if per_puzzle { self.0.puzzle_rows() } else { self.0.summary_rows() };
        let columns = rows.columns().to_vec();
        let mut dicts = Vec::new();
        for row in rows {
            let dict = PyDict::new(py);
            for (column, value) in columns.iter().zip(row) {
                dict.set_item(column, object(py, value)?)?;
            }
            dicts.push(dict);
        }
        Ok(dicts)
    }

    fn text(&self, form: &str) -> PyResult<String> {
        Ok(match form {
            "text" => self.0.text(),
            "html" => self.0.html(),
            "csv" => self.0.csv(),
            "puzzles_csv" => self.0.puzzles_csv(),
            "markdown" => self.0.markdown(),
            "latex" => self.0.latex(),
            _ => return Err(invalid(format!("a report has no form `{form}`"))),
        })
    }
}

fn object(py: Python, value: Value) -> PyResult<Py<PyAny>> {
    match value {
        Value::Text(text) => text.into_py_any(py),
        Value::Integer(count) => count.into_py_any(py),
        Value::Number(number) => number.into_py_any(py),
        _ => Ok(py.None()),
    }
}

/// Refuses an output, or the journal of `out`, that is also an input or another output.
#[pyfunction]
pub fn require_distinct(
    inputs: Vec<PathBuf>,
    mut outputs: Vec<PathBuf>,
    out: Option<PathBuf>,
) -> PyResult<()> {
    outputs.extend(out.as_deref().map(Store::journal));
    outputs.extend(out);
    let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
    let outputs: Vec<&Path> = outputs.iter().map(PathBuf::as_path).collect();
    sudoku_kit::files::require_distinct(&inputs, &outputs).map_err(raise)
}

/// The name of the set that one of the sources gives.
#[pyfunction]
pub fn set_name(source: OsString, sources: Vec<OsString>) -> String {
    bench::set_name(&source, &sources)
}
