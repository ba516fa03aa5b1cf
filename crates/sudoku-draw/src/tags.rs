//! Rules that have no picture of their own. Each name gets a letter and a colour, which the key explains.

use crate::canvas::Canvas;
use crate::style::TAG_COLOURS;

/// From `a` to `z`, and then `a2` and so on.
pub(crate) fn letter(tag: usize) -> String {
    const LETTERS: usize = 26;
    let letter = char::from(b'a' + (tag % LETTERS) as u8);
    if tag < LETTERS { letter.into() } else { format!("{letter}{}", tag / LETTERS + 1) }
}

/// The classes of a `line` or an `outline` in a tag's colour.
pub(crate) fn class(stroke: &str, tag: usize) -> String {
    format!("tag-{} tagged-{stroke}", tag % TAG_COLOURS)
}

/// Whether each of the cells touches the next, at an edge or a corner.
pub(crate) fn is_line(canvas: &Canvas, cells: &[usize]) -> bool {
    let touch =
        |pair: &[usize]| (0.5..1.5).contains(&(canvas.centre(pair[0]) - canvas.centre(pair[1])).length());
    cells.len() > 1 && cells.windows(2).all(touch)
}
