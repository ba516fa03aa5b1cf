//! A propagator for each [primitive](sudoku_core::Primitive), for the backends `csp` and `lcg`, and for hints.
//!
//! A *propagator* looks at the digits that its cells may still take, and removes some that no way to meet its
//! condition uses. It never removes one that some way uses, and once each cell has one digit it fails unless the
//! condition holds. The plain form of them all is [`supports`], which tries every way. The tests hold each to it.
//!
//! | file | prunes | by |
//! |---|---|---|
//! | `combinations` | a cage, or a renban line | singles within each set of digits that it may hold |
//! | `sum` | any equation | its combinations, a trial of the last few cells, or bounds |
//! | `paths` | an automaton | a pass forward and a pass back |
//! | `count` | a tally | bounds |
//! | `either` | a choice of lists | what all the lists that can hold agree on |
//! | `area` | connected cells | one depth-first search |
//! | `regions` | regions that are to be found | their labels, their shards and their walls |
//!
//! This crate serves its siblings, and is not part of the public API.

#![doc(hidden)]

mod area;
mod combinations;
mod count;
mod domains;
mod either;
pub mod mask;
mod paths;
mod plain;
mod propagator;
mod regions;
mod sum;

pub use domains::{Cell, Conflict, Domains, Fact, Pruned};
pub use plain::{Plain, supports};
pub use propagator::{Propagator, Workshop};
pub use sum::Strength;
