//! A variant's exact cover, for a person to read. Not part of the public API.

use sudoku_core::{Cover, Error, Halt, Problem};

use crate::variant::{Cages, exact_cover};

/// What an item stands for. Cages are numbered as the equations of the problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// A constraint of the cover.
    Constraint(usize),
    /// A cage has one combination.
    Cage(usize),
    /// A cage and a digit, which is in one of its cells or else is left out by its combination.
    CageDigit(usize, usize),
}

/// The number of items, and the items of each option: those of the cover, and then the combinations.
pub fn variant_options(problem: &Problem, cover: &Cover) -> Result<(usize, Vec<Vec<Item>>), Error> {
    let matrix = exact_cover(problem, cover, || Ok(())).map_err(Halt::into_error)?;
    let rows = matrix.rows();
    let cages = Cages::of(problem);
    let meaning = |item: usize| match cages.meaning(item) {
        Some((cage, 0)) => Item::Cage(cage),
        Some((cage, digit)) => Item::CageDigit(cage, digit),
        None => Item::Constraint(item - cages.item_count()),
    };
    let items = |option| rows.row(option).map(|node| meaning(rows.nodes[node].item as usize)).collect();
    Ok((rows.items, (0..rows.len()).map(items).collect()))
}
