//! Boards that are more than one square grid: pictures of overlapping grids, and the solutions of any such board.

pub(crate) mod answer;
pub(crate) mod five;
mod layout;
pub(crate) mod picture;
