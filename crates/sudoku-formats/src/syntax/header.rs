//! Numbers above a puzzle: its side, its boxes, or how many puzzles there are.
//!
//! ```text
//! 6 3 2        3x2        9 9        size: 6        100
//! ```

use sudoku_core::Shape;

use crate::token::Place;
use crate::{ReadError, names};

/// The words that may stand among a header's numbers.
const WORDS: [&str; 12] =
    ["n", "p", "q", "size", "side", "order", "box", "boxes", "block", "blocks", "height", "width"];

/// The numbers of a line that may be a header: a count, or up to three sizes.
pub(crate) fn numbers(text: &str) -> Option<Vec<usize>> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '=' | ':');
    let words = text.split(is_gap).filter(|word| !word.is_empty() && !names::is_one_of(word, &WORDS));
    let number = |word: &str| word.parse().ok().filter(|_| !word.starts_with('+'));
    let numbers: Vec<usize> =
        words.flat_map(|word| word.split(['x', '×'])).take(4).map(number).collect::<Option<_>>()?;
    let are_sizes = numbers.iter().all(|&number| number <= Shape::MAX_SIDE);
    (numbers.len() == 1 || (matches!(numbers.len(), 2 | 3) && are_sizes)).then_some(numbers)
}

/// The lines of numbers above a puzzle. Their boxes hold for later puzzles of that side too.
#[derive(Debug)]
pub(crate) struct Header {
    lines: Vec<Vec<usize>>,
    place: Place,
    /// Whether no puzzle has followed yet.
    is_fresh: bool,
}

impl Header {
    pub(crate) fn new(lines: Vec<Vec<usize>>, place: Place) -> Header {
        Header { lines, place, is_fresh: true }
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    /// Whether some number is this side, or the side of its square boxes.
    pub(crate) fn mentions(&self, side: usize) -> bool {
        self.lines.iter().flatten().any(|&number| number == side || number.checked_pow(2) == Some(side))
    }

    /// Whether it can be nothing but a side and its boxes.
    pub(crate) fn states_boxes(&self) -> bool {
        (4..=Shape::MAX_SIDE).any(|side| self.boxes(side).is_some())
    }

    fn boxes(&self, side: usize) -> Option<Shape> {
        let shape = |pair: &[usize]| Shape::new(pair[0], pair[1]).ok().filter(|shape| shape.side() == side);
        let numbers = self.lines.concat();
        // A count may come first, and the side before or after its boxes.
        numbers.windows(2).rev().find_map(shape)
    }

    /// The boxes that it gives a puzzle of this side. It is an error if it gives the next puzzle another side.
    pub(crate) fn shape(&mut self, side: usize) -> Result<Option<Shape>, ReadError> {
        let is_fresh = std::mem::take(&mut self.is_fresh);
        let fits = |line: &&Vec<usize>| match line[..] {
            [first, second] => {
                let are_sizes = first == second || Shape::new(first, second).is_ok();
                !are_sizes || first == side || first * second == side || first * first == side
            }
            [first, second, third] => {
                (first == side && second * third == side)
                    || (first * second == side)
                    || (first, second) == (side, side)
            }
            // A lone number may be a count or a label.
            _ => true,
        };
        match self.lines.iter().find(|line| !fits(line)) {
            None => Ok(self.boxes(side)),
            Some(_) if !is_fresh => Ok(None),
            Some(line) => {
                let numbers: Vec<String> = line.iter().map(usize::to_string).collect();
                Err(self.place.error(format!(
                    "the header `{}` does not fit the {side}x{side} grid below it",
                    numbers.join(" ")
                )))
            }
        }
    }
}
