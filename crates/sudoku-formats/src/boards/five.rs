//! A samurai that is written as its five 9x9 grids, one after the other.

use sudoku_core::{Digits, Puzzle, Shape};

use super::layout::SAMURAI;
use crate::entry::Item;
use crate::token::Place;
use crate::{Entry, Symbols};

/// Which grid of [`SAMURAI`] each of the five is: the middle one comes third, last or first.
const ORDERS: [[usize; 5]; 3] = [[0, 1, 2, 3, 4], [0, 1, 3, 4, 2], [2, 0, 1, 3, 4]];

/// The grids so far of the next samurai, damaged ones among them.
#[derive(Default)]
pub(crate) struct Five(Vec<Item>);

impl Five {
    /// Takes the next puzzle of an input of samurai, and gives those that are whole by now.
    pub(crate) fn push(&mut self, item: Item) -> Vec<Item> {
        let is_part = item.as_ref().map_or_else(
            |error| error.is_puzzle(),
            |entry| entry.puzzle.is_classic() && entry.puzzle.shape() == Shape::CLASSIC,
        );
        if !is_part {
            let mut items = self.finish();
            items.push(item.and_then(require_grids));
            return items;
        }
        self.0.push(item);
        if self.0.len() == SAMURAI.len() { self.finish() } else { Vec::new() }
    }

    /// What the grids so far come to. If none could be read, each may have been a whole samurai.
    pub(crate) fn finish(&mut self) -> Vec<Item> {
        let parts = std::mem::take(&mut self.0);
        if parts.iter().all(Result::is_err) {
            return parts;
        }
        vec![parts.into_iter().collect::<Result<Vec<_>, _>>().and_then(|parts| join(&parts))]
    }
}

fn require_grids(entry: Entry) -> Item {
    if entry.puzzle.board().grids().next().is_some() {
        return Ok(entry);
    }
    Err(Place::start_of(entry.line)
        .error("this is neither a samurai nor one of its 9x9 grids (--rule samurai)"))
}

fn join(parts: &[Entry]) -> Item {
    let start = Place::start_of(parts[0].line);
    if parts.len() < SAMURAI.len() {
        return Err(start.error(format!("a samurai has five grids, not {} (--rule samurai)", parts.len())));
    }
    let refusal = |error| start.refusal(&error);
    let empty = Puzzle::overlapping(Shape::CLASSIC, &SAMURAI).map_err(refusal)?;
    let shape = empty.shape();
    // Both grids of a shared box usually state its givens, and that shows their order.
    let are_alike = |said: &Vec<Digits>| said.windows(2).all(|pair| pair[0] == pair[1]);
    let laid_out = ORDERS.map(|order| statements(parts, order, shape));
    let places = laid_out.iter().find(|places| places.iter().all(are_alike)).unwrap_or(&laid_out[0]);
    let mut marks = Vec::new();
    for (cell, said) in places.iter().enumerate() {
        let allowed = said.iter().fold(shape.digits(), |allowed, &own| allowed & own);
        if allowed.is_empty() {
            let name = shape.cell_name(cell);
            return Err(
                start.error(format!("two of the five grids differ at {name}: list them in reading order"))
            );
        }
        marks.push(allowed);
    }
    let puzzle =
        Puzzle::from_pencilmarks(shape, marks).and_then(|plain| plain.with_rules(empty.rules().to_vec()));
    Ok(Entry::new(puzzle.map_err(refusal)?, Symbols::default(), start.line))
}

/// For each place of the board, what each grid that holds it allows there.
fn statements(parts: &[Entry], order: [usize; 5], shape: Shape) -> Vec<Vec<Digits>> {
    let side = shape.side();
    let mut places = vec![Vec::new(); shape.cell_count()];
    for (part, grid) in parts.iter().zip(order) {
        let (top, left) = SAMURAI[grid];
        for cell in 0..side * side {
            places[shape.cell(top + cell / side, left + cell % side)].push(part.puzzle.allowed(cell));
        }
    }
    places
}
