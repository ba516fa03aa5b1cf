//! One type for all propagators, and those too small for a file of their own.

use std::sync::Arc;

use sudoku_core::{Digits, Equation, Primitive, Problem, Regions};

use crate::area::{Connected, Map};
use crate::combinations::{Combinations, Worksheet};
use crate::count::Count;
use crate::either::Either;
use crate::mask::{self, MOST_DIGITS, Mask, is_single, positions};
use crate::paths::{Paths, Reach};
use crate::regions::{Labels, Links, Survey};
use crate::sum::{Scratch, Sum};
use crate::{Cell, Conflict, Domains, Plain, Pruned, Strength};

/// Prunes for one condition.
#[derive(Clone)]
pub struct Propagator(Kind);

#[derive(Clone)]
enum Kind {
    Within(Cell, Mask),
    Distinct(Vec<Cell>),
    /// Cells that hold each of some digits.
    House(Vec<Cell>, Mask),
    /// Two cells, and for each digit of the first those of the second.
    Pair([Cell; 2], [Mask; MOST_DIGITS]),
    Sets(Vec<Cell>, Combinations),
    Sum(Sum),
    Paths(Arc<Paths>),
    Count(Count),
    Either(Either),
    Connected(Connected),
    Labels(Labels),
    Links(Arc<Links>),
}

/// Room for propagators to work in, so that none allocates.
#[derive(Clone)]
pub struct Workshop {
    sum: Scratch,
    sheet: Worksheet,
    reach: Vec<Reach>,
    bounds: Vec<[i32; 2]>,
    map: Map,
    survey: Survey,
    problem: Arc<Problem>,
    /// Domains and unsupported digits for the `Either`s, of which one may be inside another.
    spare: Vec<(Plain, Vec<(Cell, Mask)>)>,
}

impl Workshop {
    /// Room for the propagators of a problem.
    pub fn new(problem: Arc<Problem>) -> Workshop {
        Workshop {
            sum: Scratch::default(),
            sheet: Worksheet::default(),
            reach: Vec::new(),
            bounds: Vec::new(),
            map: Map::default(),
            survey: Survey::default(),
            problem,
            spare: Vec::new(),
        }
    }

    /// Lends `work` some domains and a list, both with anything in them.
    pub(crate) fn with_spare<T>(
        &mut self,
        work: impl FnOnce(&mut Plain, &mut Vec<(Cell, Mask)>, &mut Workshop) -> T,
    ) -> T {
        let (mut domains, mut list) =
            self.spare.pop().unwrap_or_else(|| (Plain::new(self.problem.clone()), Vec::new()));
        let result = work(&mut domains, &mut list, self);
        self.spare.push((domains, list));
        result
    }
}

pub(crate) fn narrow(cells: &[usize]) -> Vec<Cell> {
    cells.iter().map(|&cell| cell as Cell).collect()
}

impl Propagator {
    /// The propagator of a primitive. [`Regions`] also need [`Propagator::of_links`] to be pruned well.
    pub fn new(primitive: &Primitive, problem: &Problem, strength: Strength) -> Propagator {
        Propagator::knowing(primitive, problem, strength, &|first, second| problem.must_differ(first, second))
    }

    /// As [`Propagator::new`], where more cells are known to differ than the problem says.
    pub fn knowing(
        primitive: &Primitive,
        problem: &Problem,
        strength: Strength,
        must_differ: &dyn Fn(usize, usize) -> bool,
    ) -> Propagator {
        Propagator(match primitive {
            Primitive::Within(cell, digits) => Kind::Within(*cell as Cell, mask::of(*digits)),
            Primitive::Distinct(cells) => Kind::Distinct(narrow(cells)),
            Primitive::Relation(relation) => Kind::Pair(
                relation.cells().map(|cell| cell as Cell),
                std::array::from_fn(|position| mask::of(relation.partners(0, position + 1))),
            ),
            Primitive::Equation(equation) => Kind::Sum(Sum::new(equation, problem, strength, must_differ)),
            Primitive::Automaton(automaton) => Kind::Paths(Arc::new(Paths::new(automaton))),
            Primitive::Tally(tally) => Kind::Count(Count::new(tally)),
            Primitive::Either(lists) => Kind::Either(Either::new(lists, problem, strength, must_differ)),
            Primitive::Area(area) => Kind::Connected(Connected::new(area)),
            Primitive::Regions(regions) => Kind::Labels(Labels::new(regions, problem)),
            _ => unreachable!("this crate is released with the core, and knows each of its primitives"),
        })
    }

    /// The propagator of an equation that the problem does not list.
    pub fn of_equation(equation: &Equation, problem: &Problem, strength: Strength) -> Propagator {
        Propagator(Kind::Sum(Sum::new(equation, problem, strength, &|a, b| problem.must_differ(a, b))))
    }

    /// One for cells that hold each of these digits.
    pub fn of_house(cells: &[usize], digits: Digits) -> Propagator {
        Propagator(Kind::House(narrow(cells), mask::of(digits)))
    }

    /// One for cells that all differ, and hold one of these sets.
    pub fn of_sets(cells: &[usize], sets: &[Digits]) -> Propagator {
        let sets: Vec<Mask> = sets.iter().copied().map(mask::of).collect();
        Propagator(Kind::Sets(narrow(cells), Combinations::new(&sets)))
    }

    /// One for the links of regions, and the cells that it looks at.
    pub fn of_links(regions: &Regions) -> (Propagator, Vec<usize>) {
        let scope = regions.cells().iter().copied().chain(regions.links().iter().map(|&(_, link)| link));
        (Propagator(Kind::Links(Arc::new(Links::new(regions)))), scope.collect())
    }

    /// About how many nanoseconds it takes to prune. A search that shares its time goes by this, and not by the clock,
    /// so that it does the same on every run.
    pub fn cost(&self) -> u64 {
        (match &self.0 {
            Kind::Within(..) | Kind::Pair(..) => 20,
            Kind::Distinct(cells) | Kind::House(cells, _) | Kind::Sets(cells, _) => 15 * cells.len(),
            Kind::Sum(sum) => 25 * sum.len(),
            Kind::Paths(paths) => 4 * paths.len(),
            Kind::Count(count) => 6 * count.len(),
            Kind::Either(either) => return either.cost(),
            Kind::Connected(connected) => 25 * connected.len(),
            Kind::Labels(labels) => 20 * labels.len(),
            Kind::Links(links) => 60 * links.len(),
        }) as u64
    }

    /// Removes digits that no way to meet the condition uses.
    #[inline(always)]
    pub fn prune(&self, domains: &mut impl Domains, workshop: &mut Workshop) -> Pruned {
        match &self.0 {
            Kind::Within(cell, digits) => domains.keep(*cell, *digits),
            Kind::Distinct(cells) => distinct(cells, domains),
            Kind::House(cells, digits) => domains.need(*digits, cells),
            Kind::Pair(cells, partners) => pair(*cells, partners, domains),
            Kind::Sets(cells, sets) => sets.prune(domains, cells, &mut workshop.sheet),
            Kind::Sum(sum) => sum.prune(domains, &mut workshop.sum, &mut workshop.sheet),
            Kind::Paths(paths) => paths.prune(domains, &mut workshop.reach),
            Kind::Count(count) => count.prune(domains, &mut workshop.bounds),
            Kind::Either(either) => either.prune(domains, workshop),
            Kind::Connected(connected) => connected.prune(domains, &mut workshop.map),
            Kind::Labels(labels) => labels.prune(domains),
            Kind::Links(links) => links.prune(domains, &mut workshop.survey),
        }
    }
}

/// The cells need as many digits as they are, and the last digit of one leaves the others.
#[inline(never)]
fn distinct(cells: &[Cell], domains: &mut impl Domains) -> Pruned {
    let (mut possible, mut placed) = (0, 0);
    for &cell in cells {
        let digits = domains.digits(cell);
        possible |= digits;
        if is_single(digits) {
            if placed & digits != 0 {
                return Err(Conflict);
            }
            placed |= digits;
        }
    }
    if mask::size(possible) < cells.len() {
        return Err(Conflict);
    }
    for &cell in cells {
        if !is_single(domains.digits(cell)) {
            domains.keep(cell, !placed)?;
        }
    }
    Ok(())
}

/// A digit stays if the other cell has a partner for it.
#[inline(never)]
fn pair([first, second]: [Cell; 2], partners: &[Mask; MOST_DIGITS], domains: &mut impl Domains) -> Pruned {
    let (mut firsts, mut seconds) = (0, 0);
    for digit in positions(domains.digits(first)) {
        let present = partners[digit] & domains.digits(second);
        firsts |= Mask::from(present != 0) << digit;
        seconds |= present;
    }
    domains.keep(first, firsts)?;
    domains.keep(second, seconds)
}
