//! The threads of a batch.

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use pyo3::prelude::*;
use sudoku_kit::parallel::{OrderedMap, next_chunk_size};
use sudoku_kit::{Budget, Cancel, Kit};

use crate::signals::apart;

/// The puzzles that got no answer, by index, each with its exception.
pub type Failures = Vec<(usize, PyErr)>;
/// A result for each puzzle, which is `None` if it is among the failures.
pub type Answers<T> = (Vec<Option<T>>, Failures);

pub struct Workers {
    pub kit: Kit,
    pub budget: Budget,
    pub threads: usize,
}

struct Worker {
    kit: Kit,
    indices: Range<usize>,
    chunk_size: usize,
}

impl Workers {
    /// Answers each of `0..length` on its own.
    pub fn each<T: Send + 'static>(
        self,
        py: Python,
        length: usize,
        answer: impl Fn(&mut Kit, usize) -> PyResult<T> + Send + Sync + 'static,
    ) -> PyResult<Answers<T>> {
        let chunk =
            move |kit: &mut Kit, indices: Range<usize>| indices.map(|index| answer(kit, index)).collect();
        self.in_chunks(py, length, chunk, Vec::new(), Vec::push)
    }

    /// Answers `0..length` a range at a time, and has `keep` add each result to `kept`, in order.
    pub fn in_chunks<T: Send, K: Send + 'static>(
        self,
        py: Python,
        length: usize,
        answer: impl Fn(&mut Kit, Range<usize>) -> Vec<PyResult<T>> + Send + Sync + 'static,
        mut kept: K,
        keep: impl Fn(&mut K, Option<T>) + Send + Sync + 'static,
    ) -> PyResult<(K, Failures)> {
        let cancel = Cancel::new();
        let kit = self.kit.with_budget(self.budget.with_cancel(cancel.clone()));
        let worker = |kit| Worker { kit, indices: 0..0, chunk_size: 1 };
        let workers = vec![kit; self.threads.min(length)].into_iter().map(worker).collect();
        apart(py, cancel.clone(), move || {
            let mut failures = Vec::new();
            let mut taken = 0;
            let map = OrderedMap {
                take: &mut |worker: &mut Worker| {
                    worker.indices = taken..length.min(taken + worker.chunk_size);
                    taken = worker.indices.end;
                    !worker.indices.is_empty() && !cancel.is_cancelled()
                },
                work: &|worker| {
                    let began = Instant::now();
                    let results = answer(&mut worker.kit, worker.indices.clone());
                    worker.chunk_size = next_chunk_size(worker.chunk_size, results.len(), began.elapsed());
                    (worker.indices.clone(), results)
                },
                // All answers are held to the end anyway, so no thread need wait for another.
                weight: |_| 0,
                deliver: &mut |(indices, results): (Range<usize>, Vec<PyResult<T>>)| {
                    for (index, result) in indices.zip(results) {
                        match result {
                            Ok(value) => keep(&mut kept, Some(value)),
                            Err(error) => {
                                keep(&mut kept, None);
                                failures.push((index, error));
                            }
                        }
                    }
                    ControlFlow::Continue(())
                },
            };
            map.run(workers);
            (kept, failures)
        })
    }
}
