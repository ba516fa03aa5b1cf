//! A grid with labels along its edges, in numbers or letters.
//!
//! ```text
//!     1 2 3 4
//! A   1 . . .
//! B   . . 2 .
//! C   . 3 . .
//! D   . . . 4
//! ```

use super::lines::Row;
use crate::syntax::row::NARROWEST;
use crate::token::Token;

/// The code of `A`.
const A: usize = 10;
/// The code of `I`, which many leave out because it looks like 1.
const I: usize = 18;

/// The rows without their labels, if they have some and then make one whole grid.
pub(super) fn strip<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter().find_map(|(top, bottom)| {
        let body = rows.get(top..rows.len().checked_sub(bottom)?).filter(|body| body.len() >= NARROWEST)?;
        let side = body.len();
        let is_edge = |row: &Row| count_along(row) == Some(side);
        if !rows[..top].iter().chain(&rows[top + side..]).all(is_edge) {
            return None;
        }
        let extra = body.iter().map(|row| row.cells.len()).min()?.checked_sub(side)?;
        let left = usize::from(extra > 0 && are_in_order(body.iter().map(|row| row.cells[0])));
        let right =
            usize::from(extra > left && are_in_order(body.iter().map(|row| row.cells[row.cells.len() - 1])));
        let inner =
            |row: &Row<'a>| Row { cells: row.cells[left..row.cells.len() - right].to_vec(), ..row.clone() };
        (top + bottom + left + right > 0 && extra == left + right).then(|| body.iter().map(inner).collect())
    })
}

/// How many columns the row labels, if it may be a line of labels. Its corners may hold anything.
pub(super) fn count_along(row: &Row) -> Option<usize> {
    let end = row.cells.iter().rposition(|cell| !cell.text.is_empty())? + 1;
    let has_corner = row.cells[0].code().is_none() || row.cells[0].text.starts_with(char::is_alphabetic);
    let starts = if has_corner { 0..2 } else { 0..1 };
    starts
        .map(|start| &row.cells[start..end])
        .find(|labels| labels.len() >= NARROWEST && are_in_order(labels.iter().copied()))
        .map(<[Token]>::len)
}

/// Whether some edge of a puzzle mostly counts up or down, as labels would.
pub(super) fn are_suspected(rows: &[Row]) -> bool {
    let counts = |edge: Vec<Option<usize>>| {
        let is_step = |pair: &&[Option<usize>]| pair[0].zip(pair[1]).is_some_and(|(a, b)| a.abs_diff(b) == 1);
        edge.windows(2).filter(is_step).count() >= NARROWEST.max(2 * rows.len() / 3)
    };
    let left = rows.iter().map(|row| number(*row.cells.first()?)).collect();
    let right = rows.iter().map(|row| number(*row.cells.last()?)).collect();
    let has_blanks =
        rows.iter().flat_map(|row| &row.cells).any(|cell| cell.code().is_none_or(|code| code == 0));
    has_blanks && (count_along(&rows[0]).is_some() || counts(left) || counts(right))
}

/// The place in its series of a label such as `3`, `C`, `r3` or `3:`.
fn number(label: Token) -> Option<usize> {
    let text = label.text.trim_matches([':', '.', '*']);
    let digits = text.trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
    Token { text: if digits.is_empty() { text } else { digits }, ..label }.code()
}

/// Whether the labels count up from 0, 1 or A, or down to it.
fn are_in_order<'a>(labels: impl Iterator<Item = Token<'a>>) -> bool {
    let Some(mut numbers) = labels.map(number).collect::<Option<Vec<usize>>>() else { return false };
    if numbers.first() > numbers.last() {
        numbers.reverse();
    }
    let is_step = |pair: &[usize]| pair[1] == pair[0] + 1 || pair == [I - 1, I + 1];
    matches!(numbers.first(), Some(&(0 | 1 | A))) && numbers.windows(2).all(is_step)
}
