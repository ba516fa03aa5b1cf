//! The forms that files hold puzzles in: a file or a folder for each, with a sample at its top.

pub(crate) mod answers;
pub(crate) mod document;
pub(crate) mod grid;
mod json;
pub(crate) mod link;
mod literal;
#[cfg(feature = "npy")]
pub(crate) mod npy;
mod opensudoku;
pub(crate) mod record;
pub(crate) mod table;
