//! Whole numbers that NumPy and PyTorch print as floats.
//!
//! ```text
//! [0., 8., 0., 2.]        0.000000000000000000e+00 8.000000000000000000e+00 ...
//! ```

use sudoku_core::Shape;

use super::brackets::is_bracket;
use super::row::{NARROWEST, is_delimiter};

/// The line with such numbers in plain digits, if it is a row of them. Spaces keep every place true.
pub(crate) fn as_integers(line: &str) -> Option<String> {
    // Outside a list, `1. 2. 3. 4.` is a row in groups of two, whose dots are blanks.
    let is_list = line.contains([',', '[']);
    if !is_list && !line.contains(".00") && !line.contains("e+0") {
        return None;
    }
    let is_gap = |c: char| c.is_whitespace() || is_delimiter(c) || is_bracket(c);
    let whole = |word: &str| whole_number(word).filter(|_| is_list || !word.ends_with('.'));
    let numbers = || line.split(is_gap).filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let floats = numbers().filter_map(whole).count();
    if floats < NARROWEST || floats < numbers().count() {
        return None;
    }
    let rewritten = |piece: &str| {
        let word = piece.trim_end_matches(is_gap);
        match whole(word) {
            Some(number) => format!("{number:>width$}{}", &piece[word.len()..], width = word.len()),
            None => piece.into(),
        }
    };
    Some(line.split_inclusive(is_gap).map(rewritten).collect())
}

/// The value of `5.`, `5.00` or `5.0e+00`, if a cell may hold it.
fn whole_number(word: &str) -> Option<i8> {
    let (before_point, _) = word.split_once('.')?;
    let number: f64 =
        word.parse().ok().filter(|_| matches!(before_point.as_bytes(), [_] | [b'1'..=b'9' | b'-', _]))?;
    (number.fract() == 0.0 && (-1.0..=Shape::MAX_SIDE as f64).contains(&number)).then_some(number as i8)
}
