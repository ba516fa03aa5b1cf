//! The few kinds of condition that every rule comes down to.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::variant::lists::{each_once, reached};
use crate::{Automaton, Digits, Equation, Error, Relation};

/// A condition on the digits of some cells of a [`Problem`](crate::Problem).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Primitive {
    /// The cell holds one of the digits.
    Within(usize, Digits),
    /// The cells, which are in ascending order, all differ.
    Distinct(Vec<usize>),
    /// Two cells hold one of some pairs.
    Relation(Relation),
    /// A sum of digits has a total.
    Equation(Equation),
    /// An automaton accepts the digits of some cells.
    Automaton(Automaton),
    /// Some digits occur so often.
    Tally(Tally),
    /// All of at least one of these lists hold. Several may, and that is still one solution. None holds an `Area` or
    /// `Regions`.
    Either(Vec<Vec<Primitive>>),
    /// The cells that hold certain digits are connected.
    Area(Area),
    /// No digit repeats among the cells of a region, and the regions are to be found.
    Regions(Regions),
}

/// What a backend must know to take a puzzle: a variant of [`Primitive`] by its name, or a cage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each is the variant of that name")]
#[non_exhaustive]
pub enum PrimitiveKind {
    Distinct,
    Relation,
    /// An equation that adds up cells which must differ. A backend that takes equations takes these too.
    Cage,
    Equation,
    Automaton,
    Tally,
    /// With the `Within` that its lists may hold.
    Either,
    Area,
    Regions,
}

impl PrimitiveKind {
    /// What it is called in messages, such as `equation`.
    pub fn name(self) -> &'static str {
        match self {
            PrimitiveKind::Distinct => "distinct",
            PrimitiveKind::Relation => "relation",
            PrimitiveKind::Cage => "cage",
            PrimitiveKind::Equation => "equation",
            PrimitiveKind::Automaton => "automaton",
            PrimitiveKind::Tally => "tally",
            PrimitiveKind::Either => "either",
            PrimitiveKind::Area => "area",
            PrimitiveKind::Regions => "regions",
        }
    }

    /// Every kind of this release, for the backends that are released with it. Not part of the public API.
    #[doc(hidden)]
    pub const ALL: &[PrimitiveKind] = {
        use PrimitiveKind::*;
        &[Distinct, Relation, Cage, Equation, Automaton, Tally, Either, Area, Regions]
    };
}

impl Primitive {
    /// The cells that it is about, in ascending order.
    pub fn cells(&self) -> Vec<usize> {
        each_once(&match self {
            Primitive::Within(cell, _) => vec![*cell],
            Primitive::Distinct(cells) => cells.clone(),
            Primitive::Relation(relation) => relation.cells().into(),
            Primitive::Equation(equation) => equation.cells(),
            Primitive::Automaton(automaton) => automaton.cells().into(),
            Primitive::Tally(tally) => tally.terms.iter().map(|&(cell, _, _)| cell).collect(),
            Primitive::Either(lists) => lists.iter().flatten().flat_map(Primitive::cells).collect(),
            Primitive::Area(area) => area.cells.clone(),
            Primitive::Regions(regions) => [&regions.cells[..], &regions.labels].concat(),
        })
    }

    /// Whether it holds when the cells have these digits. This is what each primitive means.
    pub fn holds(&self, digits: &[usize]) -> bool {
        match self {
            Primitive::Within(cell, allowed) => allowed.contains(digits[*cell]),
            Primitive::Distinct(cells) => {
                cells.iter().map(|&cell| digits[cell]).collect::<Digits>().len() == cells.len()
            }
            Primitive::Relation(relation) => {
                let [first, second] = relation.cells();
                relation.partners(0, digits[first]).contains(digits[second])
            }
            Primitive::Equation(equation) => {
                let terms =
                    equation.terms().iter().map(|&(cell, coefficient)| coefficient * digits[cell] as i32);
                terms.sum::<i32>() == equation.total()
            }
            Primitive::Automaton(automaton) => {
                automaton.accepts(automaton.cells().iter().map(|&cell| digits[cell]))
            }
            Primitive::Tally(tally) => {
                let met = tally.terms.iter().filter(|(cell, counted, _)| counted.contains(digits[*cell]));
                tally.totals.contains(&met.map(|&(_, _, weight)| weight).sum())
            }
            Primitive::Either(lists) => lists.iter().any(|list| list.iter().all(|part| part.holds(digits))),
            Primitive::Area(area) => area.is_whole(digits),
            Primitive::Regions(regions) => {
                let pairs = regions.cells.iter().zip(&regions.labels);
                let mut seen = std::collections::HashSet::new();
                pairs.into_iter().all(|(&cell, &label)| seen.insert((digits[cell], digits[label])))
            }
        }
    }

    /// Whether it is a distinct set that has both of two cells. Not part of the public API.
    #[doc(hidden)]
    pub fn keeps_apart(&self, first: usize, second: usize) -> bool {
        matches!(self, Primitive::Distinct(cells) if first != second && cells.contains(&first) && cells.contains(&second))
    }

    pub(super) fn kinds(&self) -> Vec<PrimitiveKind> {
        match self {
            Primitive::Within(..) => Vec::new(),
            Primitive::Distinct(_) => vec![PrimitiveKind::Distinct],
            Primitive::Relation(_) => vec![PrimitiveKind::Relation],
            Primitive::Equation(_) => vec![PrimitiveKind::Equation],
            // A short one becomes a relation.
            Primitive::Automaton(_) => vec![PrimitiveKind::Automaton, PrimitiveKind::Relation],
            Primitive::Tally(_) => vec![PrimitiveKind::Tally],
            Primitive::Either(lists) => {
                lists.iter().flatten().flat_map(Primitive::kinds).chain([PrimitiveKind::Either]).collect()
            }
            Primitive::Area(_) => vec![PrimitiveKind::Area],
            Primitive::Regions(_) => vec![PrimitiveKind::Regions],
        }
    }
}

/// A count of digits: each term adds its weight if its cell holds one of its digits, and the total is in a range.
#[derive(Clone, Debug)]
pub struct Tally {
    terms: Vec<(usize, Digits, i32)>,
    totals: RangeInclusive<i32>,
}

impl Tally {
    /// Brings the terms into the form that [`Tally::terms`] promises.
    pub(super) fn new(mut terms: Vec<(usize, Digits, i32)>, totals: RangeInclusive<i32>) -> Tally {
        terms.sort_by_key(|&(cell, _, _)| cell);
        let mut tidy: Vec<(usize, Digits, i32)> = Vec::new();
        for own in terms.chunk_by(|a, b| a.0 == b.0) {
            let first = tidy.len();
            for digit in own.iter().fold(Digits::NONE, |all, term| all | term.1).iter() {
                let weight = own.iter().filter(|term| term.1.contains(digit)).map(|term| term.2).sum();
                match tidy[first..].iter_mut().find(|term| term.2 == weight) {
                    Some(term) => term.1 |= Digits::only(digit),
                    None if weight != 0 => tidy.push((own[0].0, Digits::only(digit), weight)),
                    None => {}
                }
            }
        }
        let least: i32 = tidy.iter().map(|term| term.2.min(0)).sum();
        let most: i32 = tidy.iter().map(|term| term.2.max(0)).sum();
        Tally { terms: tidy, totals: least.max(*totals.start())..=most.min(*totals.end()) }
    }

    /// Each term's cell, digits and weight, in ascending order of the cells. The terms of one cell share no digit and
    /// no weight, and no weight is 0.
    pub fn terms(&self) -> &[(usize, Digits, i32)] {
        &self.terms
    }

    /// The totals that are allowed.
    pub fn totals(&self) -> RangeInclusive<i32> {
        self.totals.clone()
    }

    /// What a digit in a cell adds.
    pub fn weight(&self, cell: usize, digit: usize) -> i32 {
        let from_cell = &self.terms[self.terms.partition_point(|term| term.0 < cell)..];
        let mut own = from_cell.iter().take_while(|term| term.0 == cell);
        own.find(|term| term.1.contains(digit)).map_or(0, |term| term.2)
    }

    /// The tally as an automaton over these candidates, whose states are its totals so far. It fails if that would be
    /// too large.
    pub fn partial_sums(&self, candidates: &[Digits]) -> Result<Automaton, Error> {
        let mut cells: Vec<usize> = self.terms.iter().map(|term| term.0).collect();
        cells.dedup();
        let add = |&sum: &i32, place: usize, digit: usize| Some(sum + self.weight(cells[place], digit));
        Automaton::unroll(cells.clone(), candidates, 0, add, |sum| self.totals.contains(sum), |_| Ok(()))
    }
}

/// For each of some cells, the places in their list of those that are next to it.
pub(crate) type Neighbours = Arc<[Vec<usize>]>;

/// Of some cells, those that hold one of the digits are *inside*. Any two of them are joined by neighbours that are
/// inside too.
#[derive(Clone, Debug)]
pub struct Area {
    pub(crate) cells: Vec<usize>,
    pub(crate) neighbours: Neighbours,
    pub(crate) digits: Digits,
    pub(crate) size: Option<usize>,
}

impl Area {
    /// The cells that may be inside.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// For each of the cells, the places in that list of those that are next to it.
    pub fn neighbours(&self) -> &[Vec<usize>] {
        &self.neighbours
    }

    /// The digits that put a cell inside.
    pub fn digits(&self) -> Digits {
        self.digits
    }

    /// The number of cells inside, if that is known. A tally of the same rule says so, and this only helps to prune.
    pub fn size(&self) -> Option<usize> {
        self.size
    }

    fn is_whole(&self, digits: &[usize]) -> bool {
        let is_inside = |&place: &usize| self.digits.contains(digits[self.cells[place]]);
        let inside: Vec<usize> = (0..self.cells.len()).filter(is_inside).collect();
        let next = |place: usize| self.neighbours[place].iter().copied().filter(is_inside);
        inside.first().is_none_or(|&first| reached(first, next).len() == inside.len())
    }
}

/// Each of some cells has a *label*, which is another cell. Two cells whose labels hold the same digit are in one
/// region, and differ.
///
/// Other conditions of the same rule make each region an area of one size. What they say is repeated here, since it
/// helps to prune.
#[derive(Clone, Debug)]
pub struct Regions {
    pub(crate) cells: Vec<usize>,
    pub(crate) labels: Vec<usize>,
    pub(crate) neighbours: Neighbours,
    pub(crate) size: usize,
    pub(crate) links: Vec<([usize; 2], usize)>,
}

impl Regions {
    /// The digit of a [link](Regions::links) whose two cells are in one region. Otherwise it holds 1.
    pub const JOINED: usize = 2;

    /// The cells that fall into regions.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// The label of each.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// For each of the cells, the places in that list of those that are next to it.
    pub fn neighbours(&self) -> &[Vec<usize>] {
        &self.neighbours
    }

    /// The number of cells in a region.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Two places in the list of cells, the lower first, and the hidden cell that says whether they are in one region.
    /// Any two neighbours have one.
    pub fn links(&self) -> &[([usize; 2], usize)] {
        &self.links
    }
}
