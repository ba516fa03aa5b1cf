//! The boxes that a grid's frames show. These are 3 high and 2 wide:
//!
//! ```text
//! . . | . . | 1 6
//! 2 . | 3 . | . 5
//! . . | . . | . .
//! ----+-----+----
//! ```

use sudoku_core::Shape;

use super::lines::Row;
use crate::ReadError;
use crate::syntax::row::is_bar;

/// What the strokes across one direction of a grid show.
#[derive(Clone, Copy, PartialEq)]
enum Strokes {
    /// There are none, or one after every cell.
    Silent,
    /// They part it into pieces of this length.
    Every(usize),
    Uneven,
}

fn strokes(side: usize, has_stroke_before: impl Fn(usize) -> bool) -> Strokes {
    match (1..side).find(|&index| has_stroke_before(index)) {
        None => Strokes::Silent,
        Some(step)
            if !side.is_multiple_of(step)
                || (1..side).any(|index| has_stroke_before(index) != (index % step == 0)) =>
        {
            Strokes::Uneven
        }
        Some(1) => Strokes::Silent,
        Some(step) => Strokes::Every(step),
    }
}

/// Where every cell has a bar, the heavy or doubled ones part the boxes. Without bars, spaces may.
fn strokes_in(row: &Row) -> Strokes {
    let characters: Vec<char> = row.line.text.chars().collect();
    let gap_before = |index: usize| {
        let previous = row.cells[index - 1];
        let start = previous.place.column - 1 + previous.text.chars().count();
        characters.get(start..row.cells[index].place.column - 1).unwrap_or_default()
    };
    let bars_before = |index: usize| gap_before(index).iter().filter(|&&c| is_bar(c)).count();
    let side = row.cells.len();
    let by_bars = strokes(side, |index| bars_before(index) > 0);
    if by_bars != Strokes::Silent {
        return by_bars;
    }
    let heavy = strokes(side, |index| {
        bars_before(index) > 1 || gap_before(index).iter().any(|c| matches!(c, '┃' | '║'))
    });
    let are_single = row.cells.iter().all(|cell| cell.text.len() == 1);
    let narrowest = (1..side).map(|index| gap_before(index).len()).min().unwrap_or(0);
    match strokes(side, |index| gap_before(index).len() > narrowest) {
        Strokes::Every(step) if heavy == Strokes::Silent && are_single => Strokes::Every(step),
        _ => heavy,
    }
}

/// The boxes, if the frames show them.
pub(super) fn boxes(rows: &[Row]) -> Result<Option<Shape>, ReadError> {
    let side = rows.len();
    let start = rows[0].line.place;
    // One row's slip does not change the boxes.
    let each: Vec<Strokes> = rows.iter().map(strokes_in).collect();
    let is_usual = |own: &&Strokes| 2 * each.iter().filter(|other| other == own).count() > side;
    let across = each.iter().find(is_usual).copied().unwrap_or(Strokes::Uneven);
    let down = match strokes(side, |index| rows[index].has_frame_above) {
        Strokes::Silent => {
            match strokes(side, |index| rows[index].blank_lines_above > rows[1].blank_lines_above) {
                Strokes::Uneven => Strokes::Silent,
                by_blank_lines => by_blank_lines,
            }
        }
        by_frames => by_frames,
    };
    let has_bars = rows.iter().any(|row| row.line.text.contains(is_bar));
    let (height, width) =
        match (down, across) {
            (Strokes::Uneven, _) => {
                return Err(start.error(
                    "the frames part the rows unevenly: a row is missing or extra, or these are not boxes",
                ));
            }
            (_, Strokes::Uneven) if has_bars => return Err(start.unsupported(
                "the frames show irregular regions; for a jigsaw, add a region map and pass --rule jigsaw",
            )),
            (Strokes::Every(height), Strokes::Every(width)) => (height, width),
            (Strokes::Every(height), _) => (height, side / height),
            (_, Strokes::Every(width)) => (side / width, width),
            _ => return Ok(None),
        };
    match Shape::new(height, width) {
        Ok(shape) if shape.side() == side => Ok(Some(shape)),
        _ => Err(start
            .error(format!("the frames show {height}x{width} boxes, which do not fit a {side}x{side} grid"))),
    }
}
