//! A puzzle's solutions as an iterator. A backend calls back with each, so it runs on a thread of its own.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use sudoku_kit::{Budget, Cancel, Kit, Reason};

use crate::errors::{invalid, raise, unknown};
use crate::puzzle::{Grid, Puzzle};
use crate::session::found;
use crate::signals::receive;

/// The search runs at most this many solutions ahead of the reader.
const AHEAD: usize = 256;

/// An iterator of solutions. Its search stops when it is dropped.
#[pyclass(module = "sudoku_lab._native", frozen)]
pub struct Solutions {
    puzzle: Puzzle,
    receiver: Mutex<Receiver<PyResult<sudoku_kit::Grid>>>,
    /// The process that has the search's thread. A fork does not copy that.
    process: u32,
    /// How long to wait for each.
    patience: Option<Duration>,
    cancel: Cancel,
}

impl Solutions {
    pub fn start(kit: Kit, puzzle: Puzzle, limit: u128, patience: Option<Duration>) -> PyResult<Solutions> {
        let cancel = Cancel::new();
        let mut kit = kit.with_budget(Budget::unlimited().with_cancel(cancel.clone()));
        let (sender, receiver) = mpsc::sync_channel(AHEAD);
        let searched = puzzle.puzzle.clone();
        std::thread::Builder::new().spawn(move || {
            let report =
                kit.solver().enumerate(&searched, limit, |grid| match sender.send(Ok(grid.clone())) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                });
            if let Err(error) = report.map_err(raise).and_then(|report| found(report.count())) {
                // The reader may have gone.
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Solutions {
            puzzle,
            receiver: Mutex::new(receiver),
            process: std::process::id(),
            patience,
            cancel,
        })
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Solutions>) -> Py<Solutions> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Grid>> {
        if std::process::id() != self.process {
            return Err(invalid(
                "this iterator is from before a fork: call `solutions` again in this process",
            ));
        }
        // A caller such as `list` runs no Python code between solutions, and so never sees Ctrl-C.
        py.check_signals()?;
        let received = py.detach(|| {
            let receiver = self.receiver.try_lock().map_err(|_| invalid("the iterator is already in use"))?;
            receive(&receiver, self.patience)
        })?;
        match received {
            Ok(digits) => Ok(Some(Grid { source: self.puzzle.clone(), digits: digits? })),
            Err(RecvTimeoutError::Timeout) => Err(unknown(Reason::Timeout)),
            Err(RecvTimeoutError::Disconnected) => Ok(None),
        }
    }
}

impl Drop for Solutions {
    fn drop(&mut self) {
        self.cancel.cancel();
        // The search may have held the channel's lock at the fork, and closing the channel would wait for it.
        if std::process::id() != self.process {
            std::mem::forget(std::mem::replace(&mut self.receiver, Mutex::new(mpsc::channel().1)));
        }
    }
}
