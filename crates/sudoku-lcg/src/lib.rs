//! Sudoku by lazy clause generation.

mod backend;
mod build;
mod cells;
mod clauses;
mod engine;
mod literal;
mod techniques;
mod theory;
mod trail;

pub use backend::factory;
