//! A puzzle as n × n × n bits, in which a 1 stands for a given.

use sudoku_core::{Grid, Puzzle, Shape};

use crate::ReadError;
use crate::token::{Token, numeral};

/// Whether none is above 1, and some are 1.
pub(crate) fn are_bits(items: &[Token]) -> bool {
    items.iter().all(|item| item.code().is_none_or(|code| code <= 1))
        && items.iter().any(|item| item.code() == Some(1))
}

/// The cells of a cube. Its last axis is the digit, unless only the first makes givens that do not clash.
pub(crate) fn cells<'a>(bits: &[Token<'a>], side: usize) -> Result<Vec<Token<'a>>, ReadError> {
    if let Some(stray) = bits.iter().find(|bit| bit.code().is_none()) {
        return Err(stray.place.error("this is a cube of bits, and here is neither 0 nor 1"));
    }
    let by_last_axis = digits(side, |cell, digit| bits[cell * side + digit]);
    let by_first_axis = digits(side, |cell, digit| bits[digit * side * side + cell]);
    let is_sound = |digits: &Option<Vec<usize>>| {
        let grid = Shape::from_side(side)
            .ok()
            .zip(digits.clone())
            .and_then(|(shape, digits)| Grid::from_values(shape, digits).ok());
        grid.is_some_and(|grid| Puzzle::new(grid).clash().is_none())
    };
    let digits =
        if !is_sound(&by_last_axis) && is_sound(&by_first_axis) { by_first_axis } else { by_last_axis };
    let digits = digits
        .ok_or_else(|| bits[0].place.error("this cube of bits is not one-hot: a cell has two digits"))?;
    let cell =
        |(cell, digit): (usize, usize)| Token { text: numeral(digit).unwrap_or("?"), ..bits[cell * side] };
    Ok(digits.into_iter().enumerate().map(cell).collect())
}

/// Each cell's digit or 0, unless some cell has two. `bit` takes a cell, and a digit counted from 0.
fn digits<'a>(side: usize, bit: impl Fn(usize, usize) -> Token<'a>) -> Option<Vec<usize>> {
    let digit_of = |cell: usize| {
        let mut set = (1..=side).filter(|digit| bit(cell, digit - 1).code() == Some(1));
        let digit = set.next().unwrap_or(0);
        set.next().is_none().then_some(digit)
    };
    (0..side * side).map(digit_of).collect()
}
