//! The two strings that forums write a killer in.
//!
//! In the long one each cell is 256 × sum + cage. In the short one a cage's head is its sum, and every other
//! cell points towards its head.
//!
//! ```text
//! 3x3::k:3841:3841:7705:7705:...
//! G<<L<K<L<^G>^>^E^^>^IJ<G^<G^>^^I^<>^HC<C^<B^N^^G^<>^>^^E^<DF<^PG^<>^^J<^^<H<<>^>^
//! ```

use std::collections::BTreeMap;

use sudoku_core::{Grid, Puzzle, Rule, Shape};

use crate::entry::Item;
use crate::token::{Token, excerpt};
use crate::{Entry, ReadError, Symbols};

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;
const SUMS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// The rows down and the columns to the right that a symbol points.
fn pointer(symbol: char) -> Option<(isize, isize)> {
    Some(match symbol {
        '^' => (-1, 0),
        'v' => (1, 0),
        '<' => (0, -1),
        '>' => (0, 1),
        '`' => (-1, -1),
        '\'' => (-1, 1),
        ',' => (1, -1),
        '.' => (1, 1),
        _ => return None,
    })
}

pub(crate) fn is_killer(text: &str) -> bool {
    let is_long = text.starts_with("3x3:") && text.contains(":k:");
    let has_pointers =
        || text.matches(['^', '<', '>', '`']).count() > SIDE && text.contains(char::is_alphanumeric);
    is_long || (text.len().abs_diff(CELLS) <= SIDE && !text.contains([' ', '"']) && has_pointers())
}

pub(crate) fn read(line: Token) -> Item {
    let line = line.trim(char::is_whitespace);
    let rules = if line.text.contains(':') { long(line) } else { short(line) }?;
    let puzzle = Puzzle::new(Grid::empty(Shape::CLASSIC)).with_rules(rules);
    Ok(Entry::new(puzzle.map_err(|error| line.place.refusal(&error))?, Symbols::default(), line.place.line))
}

fn check_count(line: Token, count: usize) -> Result<(), ReadError> {
    if count == CELLS {
        Ok(())
    } else {
        Err(line.place.error(format!("this killer has {count} cells, not {CELLS}")))
    }
}

fn long(line: Token) -> Result<Vec<Rule>, ReadError> {
    let fields: Vec<Token> = line.trim(|c| c == ':').split(|c| c == ':').collect();
    let [_, flags, kind, numbers @ ..] = &fields[..] else {
        return Err(line.place.error("this killer has no cells"));
    };
    let mut rules = match (flags.text, kind.text) {
        ("", "k") => Vec::new(),
        ("d", "k") => vec![Rule::RisingDiagonal, Rule::FallingDiagonal],
        (other, _) => {
            return Err(flags
                .place
                .unsupported(format!("the killer option `{}` is not supported", excerpt(other))));
        }
    };
    check_count(line, numbers.len())?;
    let mut cages: BTreeMap<usize, (usize, Vec<usize>)> = BTreeMap::new();
    for (cell, field) in numbers.iter().enumerate() {
        let number: usize = field
            .text
            .parse()
            .map_err(|_| field.place.error(format!("`{}` is not a number", excerpt(field.text))))?;
        let (sum, cage) = (number / 256, number % 256);
        if sum > 0 {
            let (known, cells) = cages.entry(cage).or_insert((sum, Vec::new()));
            if *known != sum {
                return Err(field
                    .place
                    .error(format!("cage {cage} has the sum {sum} here, and {known} before")));
            }
            cells.push(cell);
        }
    }
    rules.extend(cages.into_values().map(|(sum, cells)| Rule::Cage { sum: Some(sum), cells }));
    Ok(rules)
}

fn short(line: Token) -> Result<Vec<Rule>, ReadError> {
    let symbols: Vec<Token> = line.characters().collect();
    check_count(line, symbols.len())?;
    let mut cages: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for cell in 0..CELLS {
        cages.entry(head(&symbols, cell)?).or_default().push(cell);
    }
    let cage = |(head, cells): (usize, Vec<usize>)| {
        let symbol = symbols[head];
        let unknown =
            || symbol.place.error(format!("`{}` is neither a sum nor a pointer", excerpt(symbol.text)));
        let sum = SUMS.find(symbol.text).ok_or_else(unknown)?;
        Ok(Rule::Cage { sum: Some(sum).filter(|&sum| sum != 0), cells })
    };
    cages.into_iter().map(cage).collect()
}

/// The cell that the pointers from `start` lead to.
fn head(symbols: &[Token], start: usize) -> Result<usize, ReadError> {
    let mut cell = start;
    for _ in 0..CELLS {
        let Some((down, right)) = symbols[cell].text.chars().next().and_then(pointer) else {
            return Ok(cell);
        };
        let moved = |index: usize, step: isize| index.checked_add_signed(step).filter(|&index| index < SIDE);
        let (row, column) = moved(cell / SIDE, down)
            .zip(moved(cell % SIDE, right))
            .ok_or_else(|| symbols[cell].place.error("this points out of the grid"))?;
        cell = row * SIDE + column;
    }
    Err(symbols[start].place.error("the pointers from here go round in a circle"))
}
