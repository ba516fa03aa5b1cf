//! Rows that wait to become grids.
//!
//! Rows are held until something shows where they end. Only then are they cut into grids, so that a
//! missing or extra row spoils its own grid and does not shift the next.

use sudoku_core::{Puzzle, Shape};

use crate::cells::{Decoder, Token, is_blank};
use crate::entry::{Item, Place};
use crate::row;

/// Past this many rows, the complete grids among them are read, so that memory stays bounded.
const MOST_ROWS: usize = 4096;

#[derive(Debug)]
struct Row {
    text: String,
    line: usize,
    /// The number of cells, or 0 for a blank line or a rule.
    width: usize,
}

impl Row {
    fn token(&self) -> Token<'_> {
        Token { text: &self.text, place: Place::start_of(self.line) }
    }

    fn is_gap(&self) -> bool {
        self.width == 0
    }

    /// Whether it holds no symbol at all, as the empty row of a spreadsheet.
    fn is_bare(&self) -> bool {
        !self.text.contains(|c: char| c.is_alphanumeric() || is_blank(c))
    }

    /// The cells, less the empty fields that a spreadsheet adds past the grid.
    fn cells(&self, side: usize) -> Vec<Token<'_>> {
        let mut cells = row::cells(self.token());
        if cells.iter().skip(side).all(|cell| cell.text.is_empty()) {
            cells.truncate(side);
        }
        cells
    }
}

#[derive(Debug, Default)]
pub(crate) struct Block {
    rows: Vec<Row>,
    /// The last grid, since a full grid that solves it is its solution and not a puzzle.
    last: Option<Puzzle>,
}

impl Block {
    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn push_row(&mut self, row: Token, decoder: &mut Decoder, out: &mut Vec<Item>) {
        self.rows.push(Row { text: row.text.into(), line: row.place.line, width: row::cells(row).len() });
        if self.rows.len() > MOST_ROWS {
            self.read(Wait::ForRecentRows, decoder, out);
        }
    }

    /// A blank line or a rule. Its text is kept, since dashes or spaces may prove to be a row of blanks.
    pub(crate) fn push_gap(&mut self, gap: Token) {
        let is_needless = match self.rows.len().checked_sub(Shape::MAX_SIDE) {
            Some(recent) => self.rows[recent..].iter().all(Row::is_gap),
            None => self.rows.is_empty() && gap.text.is_empty(),
        };
        if !is_needless {
            let text = if gap.text.len() <= 4 * Shape::MAX_SIDE { gap.text } else { "" };
            self.rows.push(Row { text: text.into(), line: gap.place.line, width: 0 });
        }
    }

    /// Reads the grids among the rows, and keeps those that `wait` says may yet be continued.
    pub(crate) fn read(&mut self, wait: Wait, decoder: &mut Decoder, out: &mut Vec<Item>) {
        let mut rows = std::mem::take(&mut self.rows);
        revive_blank_rows(&mut rows);
        let mut done = 0;
        while done < rows.len() {
            let rest = &rows[done..];
            if wait == Wait::ForRecentRows && rest.len() <= MOST_ROWS / 2 {
                break;
            }
            let Some((used, pieces)) = cut(rest, wait) else { break };
            pieces.into_iter().for_each(|piece| self.emit(piece, decoder, out));
            done += used;
        }
        rows.drain(..done);
        self.rows = rows;
    }

    fn emit(&mut self, piece: Piece, decoder: &mut Decoder, out: &mut Vec<Item>) {
        let (item, is_grid) = match piece {
            Piece::Line(cells, start) => (decoder.decode(&cells, start), false),
            Piece::Grid(cells, start) => (decoder.decode(&cells, start), true),
            Piece::Broken(error) => (Err(error), false),
        };
        let puzzle = item.as_ref().ok().filter(|_| is_grid).map(|entry| &entry.puzzle);
        let is_solution = self
            .last
            .take()
            .zip(puzzle)
            .is_some_and(|(last, next)| last != *next && last.verify(next.givens()).is_ok());
        if !is_solution {
            self.last = puzzle.cloned();
            out.push(item);
        } else if let Some(Ok(entry)) = out.last_mut().filter(|_| decoder.hints.solutions) {
            entry.solution = Some(Box::new(item));
        }
    }
}

/// Whether more rows may follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wait {
    /// No: something else has begun.
    No,
    /// The input has paused. Its writer may be waiting for an answer, so whole grids are read.
    ForMissingRows,
    /// More is at hand, so only rows far from the end are read.
    ForRecentRows,
}

enum Piece<'a> {
    Line(Vec<Token<'a>>, Place),
    Grid(Vec<Token<'a>>, Place),
    Broken(crate::ReadError),
}

/// Where `-` or `_` is the blank, a line of as many of them as the side is a row and not a rule.
fn revive_blank_rows(rows: &mut [Row]) {
    for blank in ["-", "_"] {
        let has_blank =
            |row: &&Row| !row.is_gap() && row::cells(row.token()).iter().any(|cell| cell.text == blank);
        let Some(side) =
            rows.iter().filter(|row| row.text.contains(blank)).find(has_blank).map(|row| row.width)
        else {
            continue;
        };
        for row in rows.iter_mut().filter(|row| row.is_gap() && !row.text.contains('+')) {
            if row.text.matches(blank).count() == side {
                row.width = side;
            }
        }
    }
}

/// The first grids of `rows` and how many rows they use, or `None` to wait for more.
fn cut(rows: &[Row], wait: Wait) -> Option<(usize, Vec<Piece<'_>>)> {
    if let Some((used, cells)) = spaced_grid(rows) {
        return Some((used, vec![Piece::Grid(cells, Place::start_of(rows[0].line))]));
    }
    let first = &rows[0];
    let near: Vec<&Row> = rows.iter().filter(|row| !row.is_gap()).take(Shape::MAX_SIDE).collect();
    // A short number above a grid is its label, or the header of a solver's input.
    let is_label = first.width < 4 && near.iter().take(3).any(|row| row.width >= 4);
    if first.is_gap() || is_label || near.iter().all(|row| row.is_bare()) {
        return (wait != Wait::ForMissingRows
            || !near.iter().all(|row| row.is_bare() || row.is_gap())
            || near.is_empty()
            || is_label)
            .then(|| (1, Vec::new()));
    }
    let run = rows.iter().take_while(|row| !row.is_gap()).count();
    let side = usual_width(&near[..near.len().min(run.clamp(3, 5))]);
    let is_framed =
        first.text.contains(row::is_bar) && rows.iter().take(side).any(|row| row::is_rule(&row.text));
    if !is_framed && are_puzzle_lines(&near, side) {
        return Some((1, vec![Piece::Line(row::cells(first.token()), Place::start_of(first.line))]));
    }

    // Runs of rows between gaps are joined while that brings their number nearer to the side.
    let (mut grid, mut used): (Vec<&Row>, usize) = (Vec::new(), 0);
    for run in rows.split(Row::is_gap) {
        if !grid.is_empty() && (run.len() >= side || 2 * grid.len() + run.len() >= 2 * side) {
            break;
        }
        grid.extend(run);
        used = (used + run.len() + 1).min(rows.len());
    }
    if wait == Wait::ForRecentRows && used == rows.len() && grid.len() > MOST_ROWS / 4 {
        // A run with no end in sight is taken a grid at a time.
        let is_parted = grid[side.min(grid.len() - 1)].is_bare()
            && grid.get(2 * side + 1).is_some_and(|row| row.is_bare());
        grid.truncate(side);
        used = grid.len() + usize::from(is_parted);
    }
    let side = if grid.len() >= 4
        && grid.len() < side
        && grid.iter().all(|row| row.cells(grid.len()).len() == grid.len())
        && is_padding(&grid)
    {
        grid.len()
    } else {
        side
    };
    match without_spacers(&grid, side) {
        Some(whole) => Some((used, whole.chunks(side).map(join).collect())),
        None if wait == Wait::ForMissingRows && used == rows.len() => None,
        None => Some((used, broken(&grid, side))),
    }
}

/// Whether the empty last fields of these rows are a trailing delimiter, and not a blank column.
fn is_padding(rows: &[&Row]) -> bool {
    let highest = rows.iter().flat_map(|row| row::cells(row.token())).filter_map(Token::code).max();
    Shape::from_side(rows.len()).is_ok() && highest <= Some(rows.len())
}

/// The most common width, and of equally common ones the first.
fn usual_width(rows: &[&Row]) -> usize {
    let share = |row: &&&Row| rows.iter().filter(|other| other.width == row.width).count();
    rows.iter().rev().max_by_key(share).map_or(0, |row| row.width)
}

/// Whether rows of 16, 36 or 64 cells are small puzzles: no symbol shows them to be rows of a large one.
fn are_puzzle_lines(rows: &[&Row], width: usize) -> bool {
    if !matches!(width, 16 | 36 | 64) {
        return false;
    }
    let codes = |row: &Row| {
        row::cells(row.token())
            .into_iter()
            .filter_map(Token::code)
            .filter(|&code| code != 0)
            .collect::<Vec<_>>()
    };
    let repeats = |codes: &[usize]| (1..codes.len()).any(|index| codes[..index].contains(&codes[index]));
    let rows = rows.iter().take(width).take_while(|row| row.width.abs_diff(width) <= 2).map(|row| codes(row));
    let (mut high, mut repeating, mut total) = (false, 0, 0);
    for codes in rows {
        // One row that is plainly a small puzzle settles it, whatever follows.
        let is_high = codes.iter().any(|&code| code > width.isqrt() && code != 33);
        if total == 0 && !is_high && repeats(&codes) {
            return true;
        }
        (high, repeating, total) = (high || is_high, repeating + usize::from(repeats(&codes)), total + 1);
    }
    !high || 2 * repeating > total
}

/// The rows, if they make whole grids once a spreadsheet's empty rows around the grids are left out.
fn without_spacers<'a>(rows: &[&'a Row], side: usize) -> Option<Vec<&'a Row>> {
    let keep = |wanted: &dyn Fn(usize, &Row) -> bool| -> Vec<&'a Row> {
        rows.iter().enumerate().filter(|&(index, row)| wanted(index, row)).map(|(_, &row)| row).collect()
    };
    let is_parted = rows.iter().skip(side).step_by(side + 1).all(|row| row.is_bare());
    let is_in_doubt = rows.len() == side + 1 && rows[0].is_bare();
    let readings = [
        keep(&|_, row| !row.is_bare())
            .into_iter()
            .filter(|_| rows.iter().filter(|row| !row.is_bare()).count() == side)
            .collect(),
        keep(&|index, _| is_parted && !is_in_doubt && index % (side + 1) != side),
        keep(&|_, _| true),
        keep(&|_, row| !row.is_bare()),
    ];
    readings.into_iter().find(|rows| side >= 4 && !rows.is_empty() && rows.len().is_multiple_of(side))
}

fn join<'a>(rows: &[&'a Row]) -> Piece<'a> {
    let mut cells = Vec::new();
    for row in rows {
        let own = row.cells(rows.len());
        if own.len() != rows.len() {
            let place =
                own.get(rows.len()).or(own.last()).map_or(Place::start_of(row.line), |cell| cell.place);
            return Piece::Broken(place.error(format!(
                "this row has {} cells, not {}",
                own.len(),
                rows.len()
            )));
        }
        cells.extend(own);
    }
    Piece::Grid(cells, Place::start_of(rows[0].line))
}

/// An error for each puzzle that these rows were meant to be.
fn broken<'a>(rows: &[&'a Row], side: usize) -> Vec<Piece<'a>> {
    // Too few rows to be a grid are so many damaged one-line puzzles.
    if side < 4 || side > 3 * rows.len() || Shape::from_side(side).is_err() && side > 2 * rows.len() {
        return rows
            .iter()
            .map(|row| Piece::Line(row::cells(row.token()), Place::start_of(row.line)))
            .collect();
    }
    let (grids, count) = (((rows.len() + side / 2) / side).max(1), rows.len());
    let error = |grid: usize| {
        let place = Place::start_of(rows[(grid * side).min(count - 1)].line);
        Piece::Broken(
            place
                .error(format!("{count} rows of {side} cells make no whole grid: a row is missing or extra")),
        )
    };
    (0..grids).map(error).collect()
}

/// The first grid and the rows that it uses, if its blanks are spaces.
fn spaced_grid(rows: &[Row]) -> Option<(usize, Vec<Token<'_>>)> {
    let is_spaced = |row: &Row| {
        row.is_gap() || !row.text.contains(|c| is_blank(c) || matches!(c, '0' | ',' | ';' | '\t'))
    };
    let used = rows
        .iter()
        .take(3 * Shape::MAX_SIDE)
        .take_while(|row| !row.text.is_empty() && is_spaced(row))
        .count();
    let grid: Vec<&Row> = rows[..used].iter().filter(|row| !row::is_rule(&row.text)).collect();
    if grid.iter().all(|row| row.width == grid.len()) {
        return None;
    }
    Some((used, row::cells_by_position(&grid.iter().map(|row| row.token()).collect::<Vec<_>>())?))
}
