//! Tallies, by bounds.
//!
//! Each cell adds at least its lightest weight. A digit that would take the total over the top, even if all other cells
//! add their least, is in no solution. The bottom is the same with all signs turned.

use sudoku_core::Tally;

use crate::mask::{self, Mask};
use crate::{Cell, Domains, Fact, Pruned};

#[derive(Clone)]
pub(crate) struct Count {
    cells: Vec<Weighted>,
    /// The most that the total may be, and the most that its negative may be.
    tops: [i32; 2],
}

/// A cell, and all its digits by what they add, the lightest first.
#[derive(Clone)]
struct Weighted {
    cell: Cell,
    classes: Vec<(Mask, i32)>,
}

/// For the total, and for its negative.
const SIGNS: [i32; 2] = [1, -1];

impl Weighted {
    /// The digits whose weight times `sign` passes a test.
    #[inline]
    fn digits(&self, sign: i32, passes: impl Fn(i32) -> bool) -> Mask {
        self.classes.iter().filter(|class| passes(sign * class.1)).fold(0, |all, class| all | class.0)
    }

    /// The least that these digits add to the total, and to its negative.
    #[inline]
    fn least(&self, digits: Mask) -> [i32; 2] {
        let mut weights = self.classes.iter().filter(|class| class.0 & digits != 0).map(|class| class.1);
        let lightest = weights.next().unwrap_or(0);
        [lightest, -weights.next_back().unwrap_or(lightest)]
    }
}

impl Count {
    /// The number of cells.
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn new(tally: &Tally) -> Count {
        let weighted = |terms: &[(usize, _, i32)]| {
            let mut classes: Vec<(Mask, i32)> = terms.iter().map(|term| (mask::of(term.1), term.2)).collect();
            classes.push((classes.iter().fold(Mask::MAX, |rest, class| rest & !class.0), 0));
            classes.sort_by_key(|class| class.1);
            Weighted { cell: terms[0].0 as Cell, classes }
        };
        let cells = tally.terms().chunk_by(|a, b| a.0 == b.0).map(weighted).collect();
        Count { cells, tops: [*tally.totals().end(), -tally.totals().start()] }
    }

    #[inline(never)]
    pub(crate) fn prune(&self, domains: &mut impl Domains, least: &mut Vec<[i32; 2]>) -> Pruned {
        least.clear();
        least.extend(self.cells.iter().map(|own| own.least(domains.digits(own.cell))));
        let widest = least.iter().map(|[low, negated_high]| -negated_high - low).max().unwrap_or(0);
        for (side, sign) in SIGNS.into_iter().enumerate() {
            let slack = self.tops[side] - least.iter().map(|least| least[side]).sum::<i32>();
            let reason = |except: Option<usize>, facts: &mut Vec<Fact>| {
                for (place, other) in
                    self.cells.iter().enumerate().filter(|&(place, _)| Some(place) != except)
                {
                    facts.push((other.cell, other.digits(sign, |weight| weight >= least[place][side])));
                }
            };
            if slack < 0 {
                return domains.fail_because(|facts| reason(None, facts));
            }
            if slack >= widest {
                continue;
            }
            for (place, own) in self.cells.iter().enumerate() {
                let allowed = own.digits(sign, |weight| weight <= least[place][side] + slack);
                domains.keep_because(own.cell, allowed, |facts| reason(Some(place), facts))?;
            }
        }
        Ok(())
    }
}
