//! Sudoku as graph colouring, solved by DSATUR.
//!
//! The *peer graph* has a vertex for each cell, and an edge between cells that share a house. A solution
//! colours it with the digits so that no edge joins two of a colour. The givens are coloured beforehand,
//! which leaves each blank a *list* of colours. Brélaz's DSATUR then repeats:
//!
//! 1. **Choose** the most saturated vertex: the one whose neighbours leave it the fewest colours. Among
//!    equals, take the one with the most uncoloured neighbours.
//! 2. **Paint** it with each colour of its list in turn, and strike that colour from its neighbours' lists.
//!
//! The colourer knows only graphs: it has no notion of a house, so it cannot see a hidden single.
//! A variant whose rules only make cells differ, such as a jigsaw, an anti-knight or a samurai, is just another graph.
//!
//! ```
//! let mut solver = sudoku_coloring::factory().solver("coloring")?;
//! assert_eq!(solver.count(&"................".parse()?, 1000)?.exact(), Some(288));
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod backend;
mod dsatur;
mod trace;

pub use backend::factory;
