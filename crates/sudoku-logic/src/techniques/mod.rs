//! The techniques, a family a file. Each is a function that reads a position and offers what it finds to a
//! scan. None changes the position, and none knows how its finds are worded.

pub(crate) mod chains;
pub(crate) mod coloring;
mod fact;
pub(crate) mod fish;
pub(crate) mod forcing;
pub(crate) mod links;
pub(crate) mod locked;
pub(crate) mod neighbours;
pub(crate) mod ring;
pub(crate) mod singles;
pub(crate) mod subsets;
mod templates;
mod trail;
pub(crate) mod uniqueness;
pub(crate) mod wings;

pub(crate) use fact::Fact;
