//! A choice of lists of conditions.
//!
//! Each list is tried on a copy of the domains. One of them holds in any solution, so a digit that none leaves in a
//! cell cannot be there.

use sudoku_core::{Primitive, Problem};

use crate::mask::{self, Mask};
use crate::propagator::narrow;
use crate::{Cell, Conflict, Domains, Propagator, Pruned, Strength, Workshop};

#[derive(Clone)]
pub(crate) struct Either {
    branches: Vec<Branch>,
}

#[derive(Clone)]
struct Branch {
    /// In ascending order.
    cells: Vec<Cell>,
    /// What it says of single cells. Most branches fail on these, before anything is copied.
    tests: Vec<(Cell, Mask)>,
    parts: Vec<Propagator>,
}

impl Either {
    pub(crate) fn new(
        lists: &[Vec<Primitive>],
        problem: &Problem,
        strength: Strength,
        must_differ: &dyn Fn(usize, usize) -> bool,
    ) -> Either {
        let branch = |list: &Vec<Primitive>| {
            let differ_here = |a, b| must_differ(a, b) || list.iter().any(|part| part.keeps_apart(a, b));
            let mut cells: Vec<usize> = list.iter().flat_map(Primitive::cells).collect();
            cells.sort_unstable();
            cells.dedup();
            let mut branch = Branch { cells: narrow(&cells), tests: Vec::new(), parts: Vec::new() };
            for part in list {
                match part {
                    Primitive::Within(cell, digits) => branch.tests.push((*cell as Cell, mask::of(*digits))),
                    _ => branch.parts.push(Propagator::knowing(part, problem, strength, &differ_here)),
                }
            }
            branch
        };
        Either { branches: lists.iter().map(branch).collect() }
    }

    /// As if half of the branches were still alive.
    pub(crate) fn cost(&self) -> u64 {
        let of_branch = |branch: &Branch| {
            2 * branch.cells.len() as u64 + branch.parts.iter().map(Propagator::cost).sum::<u64>()
        };
        self.branches.iter().map(of_branch).sum::<u64>() / 2
    }

    #[inline(never)]
    pub(crate) fn prune(&self, domains: &mut impl Domains, workshop: &mut Workshop) -> Pruned {
        let last_alive = workshop.with_spare(|copy, unsupported, workshop| {
            let (mut alive, mut last) = (0, None);
            for branch in self.branches.iter().filter(|branch| branch.passes_tests(domains)) {
                for &cell in &branch.cells {
                    copy.set(cell, domains.digits(cell));
                }
                if branch.prune(copy, workshop).is_err() {
                    continue;
                }
                if alive == 0 {
                    unsupported.clear();
                    unsupported.extend(branch.cells.iter().map(|&cell| (cell, domains.digits(cell))));
                }
                alive += 1;
                last = Some(branch);
                unsupported.retain_mut(|(cell, digits)| {
                    *digits &= !copy.digits(*cell);
                    *digits != 0 && branch.cells.binary_search(cell).is_ok()
                });
                if unsupported.is_empty() && alive > 1 {
                    break;
                }
            }
            match alive {
                0 => Err(Conflict),
                1 => Ok(last),
                _ => unsupported
                    .iter()
                    .try_for_each(|&(cell, digits)| domains.keep(cell, !digits))
                    .map(|()| None),
            }
        })?;
        // On the domains themselves, the only branch left can also say which digits it needs.
        last_alive.map_or(Ok(()), |branch| branch.prune(domains, workshop))
    }
}

impl Branch {
    #[inline]
    fn passes_tests(&self, domains: &impl Domains) -> bool {
        self.tests.iter().all(|&(cell, digits)| domains.digits(cell) & digits != 0)
    }

    #[inline(never)]
    fn prune(&self, domains: &mut impl Domains, workshop: &mut Workshop) -> Pruned {
        for &(cell, digits) in &self.tests {
            domains.keep(cell, digits)?;
        }
        self.parts.iter().try_for_each(|part| part.prune(domains, workshop))
    }
}
