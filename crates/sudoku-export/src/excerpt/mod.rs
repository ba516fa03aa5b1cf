//! One cell, house or rule of a puzzle, as each of four models states it. Not part of the public API.
//!
//! The models are those that `sat`, `milp`, `dlx` and `coloring` start from by default, in the names of the exports.
//!
//! ```
//! use sudoku_export::excerpt::{Focus, Part};
//!
//! let puzzle = "1.....2..3.....4".parse()?;
//! let part = Part::new(&puzzle, Focus::Cell(1))?;
//! assert_eq!(part.clauses()?.lines, ["r1c2d2 ∨ r1c2d4", "¬r1c2d2 ∨ ¬r1c2d4"]);
//! assert_eq!(part.rows()?.lines, ["r1c2: r1c2d2 + r1c2d4 = 1"]);
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod clauses;
mod edges;
mod options;
mod part;
mod rows;

pub use part::{Focus, Part};

/// What one model says of a part.
#[derive(Clone, Debug)]
pub struct Excerpt {
    /// The size of the whole model: two numbers, each with what it counts.
    pub size: [(usize, &'static str); 2],
    /// The first lines about the part.
    pub lines: Vec<String>,
    /// How many more there are.
    pub omitted: usize,
}

impl Excerpt {
    /// Nobody reads more.
    const MOST_LINES: usize = 500;

    fn new<T>(size: [(usize, &'static str); 2], all: &[T], spell: impl Fn(&T) -> String) -> Excerpt {
        let lines: Vec<String> = all.iter().take(Excerpt::MOST_LINES).map(spell).collect();
        Excerpt { size, omitted: all.len() - lines.len(), lines }
    }
}
