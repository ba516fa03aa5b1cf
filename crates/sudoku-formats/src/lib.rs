//! Reads Sudoku puzzles in the forms that people keep them, and writes the common ones.
//!
//! A [`Reader`] tells the form from the content: lines, CSV, grids with or without frames, pencilmarks,
//! JSON, literals in source code or OpenSudoku XML, gzipped or not. A damaged puzzle is a [`ReadError`] in its place, and the
//! puzzles after it are still read. [`Format`] writes.
//!
//! ```
//! use sudoku_formats::{Hints, Reader};
//!
//! let text = "A title\n1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n";
//! let entries = Reader::new(text.as_bytes(), Hints::default()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(entries[0].puzzle().to_string(), "1.....2..3.....4");
//! # Ok::<(), sudoku_formats::ReadError>(())
//! ```
//!
//! Variants are read only [on request](Hints::with_variants): the text of Interactive Sudoku Solver, the JSON and
//! links of f-puzzles and SudokuMaker, killer strings, and pictures of overlapping grids such as a samurai.
//!
//! ```
//! use sudoku_formats::{Hints, Reader};
//!
//! let picture = "1...\n..2.\n.3...1\n...4..\n  ....\n  .2..\n";
//! let entries = Reader::new(picture.as_bytes(), Hints::default().with_variants()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(entries[0].puzzle().board().grids().count(), 2);
//! # Ok::<(), sudoku_formats::ReadError>(())
//! ```
//!
//! The feature `npy` adds NumPy's array files.
//!
//! To follow the code, go the way that the input does. `reader.rs` cuts it into lines, `classify.rs` names the kind
//! of each, `parser.rs` hands each kind to a file in `forms/`, and `output.rs` makes entries of what those find.
//! Below them all, `syntax/` says what a piece of text means, `setters/` has the formats of variants, and `boards/`
//! the boards that are more than one square grid.

mod boards;
mod by_line;
mod cells;
mod classify;
mod entry;
mod foreign;
mod forms;
mod framing;
mod grid_rule;
mod hints;
mod names;
mod output;
mod parser;
mod reader;
mod setters;
mod symbols;
mod syntax;
mod token;
mod write;

#[doc(hidden)]
pub use boards::answer::read_answer;
#[doc(hidden)]
pub use classify::is_puzzle_text;
pub use entry::{Entry, ReadError};
#[doc(hidden)]
pub use forms::record::plain as plain_line;
#[doc(hidden)]
pub use framing::{board_frame, frame, labelled_frame};
pub use grid_rule::GridRule;
pub use hints::Hints;
pub use reader::Reader;
pub use setters::fpuzzles::sudokupad_link;
pub use symbols::{Alphabet, Symbols};
pub use write::{Format, Writer};

/// The longest line of a line, CSV or grid file. The largest puzzle, with pencilmarks, takes 0.8 MB.
const LONGEST_LINE: usize = 1 << 20;
/// The largest JSON value or XML document, which must be held whole.
const LARGEST_DOCUMENT: usize = 32 << 20;
/// The most puzzles in one such document.
const MOST_IN_DOCUMENT: usize = 1_000_000;
/// The deepest nesting in one.
const DEEPEST_NESTING: usize = 32;
