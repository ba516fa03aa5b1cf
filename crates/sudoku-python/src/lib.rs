//! `sudoku_lab._native`: `sudoku-kit` for Python.
//!
//! It converts values, releases the GIL and watches for Ctrl-C. The functions that people call, with their
//! defaults and documentation, are in `python/sudoku_lab`.

mod batch;
mod bench;
mod errors;
mod export;
mod functions;
mod numbers;
mod own_rules;
mod puzzle;
mod session;
mod signals;
mod solutions;
mod sources;
mod workers;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{Batch, cells};
    #[pymodule_export]
    use crate::bench::{Campaign, Report, require_distinct, set_name};
    #[pymodule_export]
    use crate::export::{decode, export};
    #[pymodule_export]
    use crate::puzzle::{Grid, Puzzle, read, read_all, set_names, set_text, verify};
    #[pymodule_export]
    use crate::session::{Session, backends, fresh_seed};
    #[pymodule_export]
    use crate::solutions::Solutions;
    #[pymodule_export]
    use crate::sources::Puzzles;
}
