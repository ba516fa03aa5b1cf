//! A picture of overlapping grids. Its gaps are spaces, or a blank that is not that of its cells.
//!
//! ```text
//! 1...
//! ..2.
//! .3...1
//! ...4..
//!   ....
//!   .2..
//! ```

use std::collections::BTreeSet;

use sudoku_core::{Grid, Puzzle};

use super::layout::{Layout, Outline, is_named_size};
use crate::cells::digit;
use crate::entry::Item;
use crate::token::{Place, Token, Value, X};
use crate::{Entry, Hints, Symbols};

/// Where a row starts, and its cells.
pub(crate) type Row<'a> = (Place, Vec<Token<'a>>);

/// Rows of cells, in their columns.
pub(crate) struct Picture<'a> {
    start: Place,
    columns: usize,
    /// Row by row, with `None` where a row has nothing.
    pub(super) places: Vec<Option<Token<'a>>>,
}

impl<'a> Picture<'a> {
    /// The picture of rows that have a cell, or a field, for each column.
    pub(crate) fn of_fields(rows: &[Row<'a>]) -> Option<Picture<'a>> {
        let columns = rows.iter().map(|(_, cells)| cells.len()).max().filter(|&columns| columns > 0)?;
        let padded = |(_, cells): &Row<'a>| (0..columns).map(|column| cells.get(column).copied()).collect();
        Some(Picture {
            start: rows[0].0,
            columns,
            places: rows.iter().flat_map::<Vec<_>, _>(padded).collect(),
        })
    }

    /// The picture of rows whose cells stand in a column if they are as far from the starts of their lines.
    pub(crate) fn of_positions(rows: &[Row<'a>]) -> Option<Picture<'a>> {
        let indent = |start: Place, cell: &Token| cell.place.column.saturating_sub(start.column);
        let indents = rows.iter().flat_map(|(start, cells)| cells.iter().map(|cell| indent(*start, cell)));
        let indents = Vec::from_iter(BTreeSet::from_iter(indents));
        if !(1..=MOST_COLUMNS).contains(&indents.len()) {
            return None;
        }
        let mut places = vec![None; rows.len() * indents.len()];
        for (row, (start, cells)) in places.chunks_mut(indents.len()).zip(rows) {
            for cell in cells {
                row[indents.binary_search(&indent(*start, cell)).ok()?] = Some(*cell);
            }
        }
        Some(Picture { start: rows[0].0, columns: indents.len(), places })
    }

    /// The picture of cells that make a square.
    pub(crate) fn of_square(cells: &[Token<'a>], start: Place) -> Option<Picture<'a>> {
        let columns = cells.len().isqrt();
        let places = || cells.iter().copied().map(Some).collect();
        (columns * columns == cells.len() && may_be_width(columns)).then(|| Picture {
            start,
            columns,
            places: places(),
        })
    }

    /// Its puzzle, or `None` if it is not meant as overlapping grids.
    pub(crate) fn read(&self, hints: &Hints) -> Option<Item> {
        let highest =
            self.places.iter().flatten().filter(|&&cell| !is_blank(cell)).filter_map(|cell| cell.code());
        let highest = highest.max().unwrap_or(0);
        let holds_digits = |layout: &Layout| highest <= layout.grid.side();
        let is_ragged = self.places.iter().any(Option::is_none);
        let blanks =
            BTreeSet::from_iter(self.places.iter().flatten().filter(|&&it| is_blank(it)).map(|it| it.text));
        let mut gaps = is_ragged.then_some(None).into_iter().chain(blanks.into_iter().map(Some));
        let shown = gaps.find_map(|gap| self.outline(|cell| Some(cell.text) != gap).layout(hints.shape));
        match shown {
            // In a ragged picture, a digit that is too high is a slip. In a square, it shows one large grid.
            Some(layout) if is_ragged || holds_digits(&layout) => Some(self.entry(&layout)),
            _ if is_ragged || !is_named_size(self.places.len() / self.columns, self.columns) => None,
            _ if hints.is_samurai() => Some(self.read_named()),
            // A square may be one grid, and its own reader says if it looks like a samurai.
            _ if self.columns.pow(2) == self.places.len() || highest > 9 => None,
            _ => Some(Err(self.start.unsupported(UNSURE))),
        }
    }

    fn outline(&self, is_inside: impl Fn(Token) -> bool) -> Outline {
        Outline {
            columns: self.columns,
            places: self.places.iter().map(|it| it.is_some_and(&is_inside)).collect(),
        }
    }

    /// Where gaps look like blanks, the layout is the one with a name that has no given in a gap.
    fn read_named(&self) -> Item {
        match &self.outline(|cell| !is_blank(cell)).named_around()[..] {
            [("samurai", layout), ..] => self.entry(layout),
            [(name, layout)] => self.entry(layout).map(|mut entry| {
                entry.add_note(format!(
                    "the givens are read as the {} grids of a {name}",
                    layout.corners.len()
                ));
                entry
            }),
            [] => Err(self
                .start
                .error("some givens lie outside the grids of a samurai, and of each layout like it")),
            [(first, _), (second, _), ..] => Err(self
                .start
                .error(format!("this may be a {first} or a {second}: write its gaps as spaces"))),
        }
    }

    fn entry(&self, layout: &Layout) -> Item {
        let refusal = |error| self.start.refusal(&error);
        let empty = Puzzle::overlapping(layout.grid, &layout.corners).map_err(refusal)?;
        let symbols = Symbols::default();
        let value =
            |place: &Option<Token>| place.map_or(Ok(0), |cell| digit(cell, symbols, layout.grid.side()));
        let values = self.places.iter().map(value).collect::<Result<Vec<_>, _>>()?;
        let givens = Grid::from_values(empty.shape(), values).map_err(refusal)?;
        let puzzle = Puzzle::new(givens).with_rules(empty.rules().to_vec()).map_err(refusal)?;
        Ok(Entry::new(puzzle, symbols, self.start.line))
    }
}

pub(crate) const UNSURE: &str = "this looks like a samurai or other overlapping grids, with gaps that are written as \
    blanks: pass --rule samurai";

/// The most columns, and rows, of overlapping grids.
pub(crate) const MOST_COLUMNS: usize = 64;

/// Whether equal rows of this length are worth a look. Nine cells are one grid's, and a square number is more
/// likely a small puzzle on a line.
pub(crate) fn may_be_width(columns: usize) -> bool {
    (10..=MOST_COLUMNS).contains(&columns) && columns.isqrt().pow(2) != columns
}

fn is_blank(cell: Token) -> bool {
    matches!(cell.value(), Value::Blank | Value::Symbol(0 | X) | Value::Number(0))
}
