//! Which constraint to absorb next. The order decides the cost, and never the result.

use sudoku_core::{Constraint, Cover};

use crate::boundary::Boundary;

/// The greedy order samples a block of 64 entries for each so many, up to a limit.
const ENTRIES_PER_BLOCK: usize = 512;
const MOST_BLOCKS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Auto,
    Greedy,
    Cells,
    Digits,
}

/// The constraints that are yet to be absorbed.
pub(crate) struct Agenda<'a> {
    cover: &'a Cover,
    is_greedy: bool,
    /// The next one last.
    open: Vec<usize>,
}

impl<'a> Agenda<'a> {
    pub(crate) fn new(cover: &'a Cover, order: Order) -> Agenda<'a> {
        // Finishing a digit leaves only the indices of the cells, so many entries merge. Greed cannot foresee
        // that, but from side 8 on there are too many ways to place a digit for it to pay.
        let order = match order {
            Order::Auto if cover.shape().side() < 8 => Order::Digits,
            Order::Auto => Order::Greedy,
            chosen => chosen,
        };
        let mut open: Vec<usize> = (0..cover.constraints().len()).collect();
        if order == Order::Digits {
            open.sort_by_key(|&constraint| match cover.constraints()[constraint] {
                Constraint::House { digit, .. } | Constraint::Set { digit, .. }
                    if lies_in_houses(cover, constraint) =>
                {
                    digit
                }
                _ => usize::MAX,
            });
        }
        open.reverse();
        Agenda { cover, is_greedy: order == Order::Greedy, open }
    }

    pub(crate) fn choose(&mut self, boundary: &Boundary) -> Option<usize> {
        // Those that may stay unmet wait until all the others are in.
        let waiting = self.cover.constraints().len() - self.cover.required();
        if !self.is_greedy || self.open.len() <= waiting {
            return self.open.pop();
        }
        // A sample of the entries tells the growth well enough, and a large boundary repays a large one.
        let mut products = vec![0; self.open.len()];
        let blocks = (boundary.len() / ENTRIES_PER_BLOCK).clamp(1, MOST_BLOCKS);
        let size = boundary.len().min(64 * blocks);
        // The product would overflow the 32 bits that a `usize` has in a browser.
        let spread = |index: usize| (index as u64 * boundary.len() as u64 / size as u64) as usize;
        let sample: Vec<_> = (0..size).map(|index| boundary.key(spread(index))).collect();
        for block in sample.chunks(64) {
            let (met, all) = (self.transpose(block), u64::MAX >> (64 - block.len()));
            let fitting = |&option: &usize| {
                self.cover
                    .constraints_of(option)
                    .iter()
                    .fold(all, |fit, &other| fit & !met[other])
                    .count_ones()
            };
            for (total, &constraint) in products.iter_mut().zip(&self.open).skip(waiting) {
                *total += met[constraint].count_ones();
                *total += self.cover.options_of(constraint).iter().map(fitting).sum::<u32>();
            }
        }
        let least = (waiting..self.open.len()).rev().min_by_key(|&index| products[index])?;
        Some(self.open.remove(least))
    }

    /// For each constraint, a bit for each of up to 64 keys that meets it.
    fn transpose(&self, keys: &[&[u64]]) -> Vec<u64> {
        let mut met = vec![u64::MAX; self.cover.constraints().len()];
        for &constraint in &self.open {
            let bits = keys.iter().map(|key| key[constraint / 64] >> (constraint % 64) & 1);
            met[constraint] = bits.fold(0, |all, bit| all << 1 | bit);
        }
        met
    }
}

/// Whether each option of a constraint is in a house, so that the houses of its digit decide them all. A constraint
/// that may stay unmet cannot be absorbed any earlier, and otherwise it waits for the cells.
fn lies_in_houses(cover: &Cover, constraint: usize) -> bool {
    // An option's first constraint is its cell, and those that are required come next.
    let is_in_house = |&option: &usize| cover.constraints_of(option)[1] < cover.required();
    cover.options_of(constraint).iter().all(is_in_house)
}
