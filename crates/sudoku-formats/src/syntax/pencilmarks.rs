//! Candidates in place of givens: a list in each cell, perhaps highlighted, or a slot for each digit.
//!
//! ```text
//! | 35679  8  *5679 | 2  #3456  459 | ...
//! ..3.567.9.......8.....567.9.2.......
//! ```

use sudoku_core::{Digits, Shape};

use crate::ReadError;
use crate::token::{Token, Value, excerpt};

/// The candidates, if the text lists digits of a grid of this side, each once.
pub(crate) fn list(text: &str, side: usize) -> Option<Digits> {
    const MOST_HIGHLIGHTS: usize = 2;
    let is_highlight =
        |c: char| c.is_ascii_alphabetic() || matches!(c, '*' | '#' | '@' | '^' | '%' | '&' | '+' | '-');
    let mut digits = Digits::NONE;
    let mut highlights = 0;
    for character in text.chars() {
        match character.to_digit(10).map(|digit| digit as usize) {
            Some(digit) if (1..=side).contains(&digit) && !digits.contains(digit) => {
                digits |= Digits::only(digit)
            }
            None if is_highlight(character) => highlights += 1,
            _ => return None,
        }
    }
    (!digits.is_empty() && highlights <= MOST_HIGHLIGHTS && text != "-1").then_some(digits)
}

/// The candidates of each cell, if every cell is a list, and some list is longer than one.
pub(crate) fn from_lists(cells: &[Token], side: usize) -> Option<Vec<Digits>> {
    let marks: Vec<Digits> = cells.iter().map(|cell| list(cell.text, side)).collect::<Option<_>>()?;
    (side <= 9 && marks.iter().any(|digits| digits.len() > 1)).then_some(marks)
}

/// The candidates of each cell, if the symbols are a cube in which each digit sits in its own slot.
pub(crate) fn from_slots(slots: &[Token]) -> Result<Option<Vec<Digits>>, ReadError> {
    /// Chance puts one given in nine in its slot. If eight times as many are in theirs, the rest are slips.
    const IN_SLOTS_PER_SLIP: usize = 8;
    let Some(side) = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == slots.len()) else { return Ok(None) };
    let marks =
        slots.iter().enumerate().filter(|(_, slot)| slot.value() != Value::Blank && slot.code() != Some(0));
    let (in_slots, astray): (Vec<_>, Vec<_>) =
        marks.partition(|(index, slot)| slot.code() == Some(index % side + 1));
    // A sparse grid of as many cells may have all its givens in slots, but leaves most cells bare.
    if 2 * in_slots.len() <= side * side || in_slots.len() < IN_SLOTS_PER_SLIP * astray.len() {
        return Ok(None);
    }
    if let Some((index, slot)) = astray.first() {
        let digit = index % side + 1;
        return Err(slot
            .place
            .error(format!("`{}` sits in the pencilmark slot of {digit}", excerpt(slot.text))));
    }
    let candidates =
        |cell: &[Token]| cell.iter().filter_map(|slot| slot.code()).filter(|&code| code != 0).collect();
    Ok(Some(slots.chunks(side).map(candidates).collect()))
}
