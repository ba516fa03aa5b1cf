//! Cells that all differ and must hold one of a list of sets of digits, as those of a cage do.
//!
//! If the cells hold a set, they are a small house of just its digits, in which naked and hidden singles are sound.
//! They hold some set, so a digit that no set leaves in a cell cannot be there, and one that all sets have is needed.

use std::sync::OnceLock;

use crate::mask::{MOST_DIGITS, Mask, is_single, positions, up_to, when};
use crate::{Cell, Conflict, Domains, Pruned};

/// This many sets are tried side by side, in loops that the compiler turns into vector instructions.
const LANES: usize = 8;

type Lanes = [Mask; LANES];

/// A list of sets of digits, all of one size. Spare lanes are empty.
#[derive(Clone, Default)]
pub(crate) struct Combinations(Vec<Lanes>);

#[inline(always)]
fn union(lanes: &Lanes) -> Mask {
    let mut all = 0;
    for lane in lanes {
        all |= lane;
    }
    all
}

/// For each cell, its digits in each set. It is kept between calls, so that it need not be cleared.
#[derive(Clone, Default)]
pub(crate) struct Worksheet {
    left: [Lanes; MOST_DIGITS],
    supported: [Lanes; MOST_DIGITS],
}

impl Combinations {
    pub(crate) fn new(sets: &[Mask]) -> Combinations {
        let mut lanes = vec![[0; LANES]; sets.len().div_ceil(LANES)];
        lanes.as_flattened_mut()[..sets.len()].copy_from_slice(sets);
        Combinations(lanes)
    }

    /// Leaves each cell the digits that it can take in some set, and tells the domains which digits all sets need.
    #[inline(always)]
    pub(crate) fn prune(&self, domains: &mut impl Domains, cells: &[Cell], sheet: &mut Worksheet) -> Pruned {
        let cells = &cells[..cells.len().min(MOST_DIGITS)];
        let (first, rest) = self.0.split_first().ok_or(Conflict)?;
        let mut avoidable = try_sets(first, domains, cells, sheet, 0);
        for sets in rest {
            avoidable |= try_sets(sets, domains, cells, sheet, Mask::MAX);
        }
        let mut possible = 0;
        for (place, &cell) in cells.iter().enumerate() {
            domains.keep(cell, union(&sheet.supported[place]))?;
            possible |= domains.digits(cell);
        }
        domains.need(possible & !avoidable, cells)
    }
}

/// Gives each set one round of singles, as if the cells were a small house of just its digits. What each cell can then
/// take joins the part of its support that is `kept`. Gives the digits that some set which can be filled does without.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "indices show the compiler that the lanes go together")]
fn try_sets(sets: &Lanes, domains: &impl Domains, cells: &[Cell], sheet: &mut Worksheet, kept: Mask) -> Mask {
    // Naked singles: a cell with one digit of the set takes it. Two cannot take the same.
    let mut taken = [0; LANES];
    let mut faults = [0; LANES];
    for place in 0..cells.len() {
        let digits = domains.digits(cells[place]);
        for lane in 0..LANES {
            let own = digits & sets[lane];
            let single = own & when(is_single(own));
            faults[lane] |= taken[lane] & single;
            taken[lane] |= single;
            sheet.left[place][lane] = own;
        }
    }
    let (mut once, mut twice) = ([0; LANES], [0; LANES]);
    for left in &mut sheet.left[..cells.len()] {
        for lane in 0..LANES {
            left[lane] &= when(is_single(left[lane])) | !taken[lane];
            faults[lane] |= when(left[lane] == 0);
            twice[lane] |= once[lane] & left[lane];
            once[lane] |= left[lane];
        }
    }
    // Hidden singles: a digit with one cell goes there. One cell cannot take two, and no digit may lack a cell.
    for left in &mut sheet.left[..cells.len()] {
        for lane in 0..LANES {
            let hidden = left[lane] & !twice[lane];
            faults[lane] |= hidden & hidden.wrapping_sub(1);
            left[lane] = hidden | left[lane] & when(hidden == 0);
        }
    }
    let (mut alive, mut avoided) = ([0; LANES], [0; LANES]);
    for lane in 0..LANES {
        alive[lane] = when(faults[lane] == 0) & when(once[lane] == sets[lane]);
        avoided[lane] = alive[lane] & !sets[lane];
    }
    for place in 0..cells.len() {
        for lane in 0..LANES {
            sheet.supported[place][lane] =
                sheet.supported[place][lane] & kept | sheet.left[place][lane] & alive[lane];
        }
    }
    union(&avoided)
}

/// Every set of digits, by its size and its sum.
pub(crate) struct SumTable(Vec<Vec<Combinations>>);

impl SumTable {
    /// The table for the digits up to `side`, which is made when it is first asked for.
    pub(crate) fn of(side: usize) -> &'static SumTable {
        static TABLES: [OnceLock<SumTable>; MOST_DIGITS + 1] = [const { OnceLock::new() }; MOST_DIGITS + 1];
        TABLES[side].get_or_init(|| SumTable::new(side))
    }

    fn new(side: usize) -> SumTable {
        let mut sets = vec![vec![Vec::new(); side * (side + 1) / 2 + 1]; side + 1];
        for set in 0..=up_to(side as i32) {
            let sum: usize = positions(set).map(|position| position + 1).sum();
            sets[set.count_ones() as usize][sum].push(set);
        }
        SumTable(
            sets.iter().map(|by_sum| by_sum.iter().map(|sets| Combinations::new(sets)).collect()).collect(),
        )
    }

    #[inline(always)]
    pub(crate) fn get(&self, size: usize, sum: i32) -> Option<&Combinations> {
        self.0.get(size)?.get(usize::try_from(sum).ok()?)
    }
}
