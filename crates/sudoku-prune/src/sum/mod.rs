//! Linear equations.
//!
//! The cells that are filled come off the total. What is done with the *open* ones depends on what they are:
//!
//! | the open terms | are pruned |
//! |---|---|
//! | all differ, and are all added or all taken away | as a cage, by its `combinations` |
//! | are four or fewer, each added or taken away once | by `trial` |
//! | are anything else | by `bounds` |
//!
//! The last two turn a term that is taken away into one that is added: −d is the *mirror image* 17 − d, less 17. In a
//! mask, mirroring is reversing the bits.

mod bounds;
mod trial;

use sudoku_core::{Equation, Problem};

use crate::combinations::{SumTable, Worksheet};
use crate::mask::{MOST_DIGITS, Mask, is_single, least};
use crate::{Cell, Conflict, Domains, Pruned};

/// A digit and its mirror image add up to this.
const MIRROR_SUM: i32 = Mask::BITS as i32 + 1;

/// How hard an equation is pruned. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// The least and the most that the other cells can add.
    Bounds,
    /// The same, knowing which cells must differ.
    Distinct,
    /// Also the combinations of a cage, and every digit of the last few cells.
    Combinations,
}

/// An equation whose terms stand in groups. The cells of a group differ, and share a coefficient.
#[derive(Clone)]
pub(crate) struct Sum {
    terms: Vec<Term>,
    total: i32,
    is_cage: bool,
    /// There is none if the sum is only pruned by bounds.
    table: Option<&'static SumTable>,
}

#[derive(Clone, Copy, Default)]
struct Term {
    cell: Cell,
    group: u16,
    coefficient: i32,
}

/// Room for the terms of an equation that are still open.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    open: Vec<Term>,
    ranges: Vec<bounds::Range>,
}

impl Term {
    #[inline(always)]
    fn weight(self) -> i32 {
        self.coefficient.abs()
    }

    /// Mirrors the digits if the term is taken away, so that a higher one adds more. It also turns them back.
    #[inline(always)]
    fn orient(self, digits: Mask) -> Mask {
        std::hint::select_unpredictable(self.coefficient < 0, digits.reverse_bits(), digits)
    }
}

impl Sum {
    /// The number of terms.
    pub(crate) fn len(&self) -> usize {
        self.terms.len()
    }

    pub(crate) fn new(
        equation: &Equation,
        problem: &Problem,
        strength: Strength,
        must_differ: &dyn Fn(usize, usize) -> bool,
    ) -> Sum {
        let groups = match strength {
            Strength::Bounds => {
                equation.terms().iter().map(|&(cell, coefficient)| (coefficient, vec![cell])).collect()
            }
            Strength::Distinct | Strength::Combinations => equation.groups(must_differ),
        };
        let mut terms = Vec::new();
        for (group, &(coefficient, ref cells)) in (0..).zip(&groups) {
            terms.extend(cells.iter().map(|&cell| Term { cell: cell as Cell, group, coefficient }));
        }
        let has_table = strength == Strength::Combinations && terms.iter().all(|term| term.weight() == 1);
        Sum {
            terms,
            total: equation.total(),
            is_cage: groups.len() == 1 && equation.is_plain(),
            table: has_table.then(|| SumTable::of(problem.side())),
        }
    }

    #[inline(always)]
    pub(crate) fn prune(
        &self,
        domains: &mut impl Domains,
        scratch: &mut Scratch,
        sheet: &mut Worksheet,
    ) -> Pruned {
        if scratch.open.len() < self.terms.len() {
            scratch.open.resize(self.terms.len(), Term::default());
            scratch.ranges.resize(self.terms.len(), bounds::Range::default());
        }
        let mut count = 0;
        let mut rest = self.total;
        for &term in &self.terms {
            let digits = domains.digits(term.cell);
            // Written always and kept sometimes, since a branch here could not be predicted.
            scratch.open[count] = term;
            count += usize::from(!is_single(digits));
            rest -= i32::from(is_single(digits)) * term.coefficient * least(digits);
        }
        let open = &scratch.open[..count];
        if open.is_empty() {
            return if rest == 0 { Ok(()) } else { Err(Conflict) };
        }
        if let Some(table) = self.table.filter(|_| count > 1) {
            if self.is_cage || are_like_a_cage(open, domains) {
                return as_cage(domains, open, rest, table, sheet);
            }
            if count <= trial::MOST_TERMS {
                return trial::prune(domains, open, rest);
            }
        }
        bounds::prune(domains, open, &mut scratch.ranges[..count], rest)
    }
}

#[inline(always)]
fn are_like_a_cage(terms: &[Term], domains: &impl Domains) -> bool {
    domains.all_differ(terms.iter().map(|term| term.cell))
        && terms.iter().all(|term| term.coefficient == terms[0].coefficient)
}

/// The open cells all differ, so they hold one of the sets with the sum that is left.
#[inline(always)]
fn as_cage(
    domains: &mut impl Domains,
    open: &[Term],
    rest: i32,
    table: &SumTable,
    sheet: &mut Worksheet,
) -> Pruned {
    let combinations = table.get(open.len(), rest * open[0].coefficient).ok_or(Conflict)?;
    let mut cells = [0; MOST_DIGITS];
    for (cell, term) in cells.iter_mut().zip(open) {
        *cell = term.cell;
    }
    combinations.prune(domains, &cells[..open.len()], sheet)
}
