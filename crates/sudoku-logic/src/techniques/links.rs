//! Short chains on one digit.
//!
//! A *strong link* splits a digit's places in a house into two ends, of which one must hold it. An end is a
//! cell, or a group of cells where a box meets a line. Where the tail of each link shares a house with the
//! head of the next, the first head or the last tail holds the digit, and a cell that sees both does not.

use sudoku_core::{Candidate, Digits};

use super::templates::doubtful_cells;
use crate::deduction::Proof;
use crate::layout::{Kind, Purpose};
use crate::position::Slots;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

/// What the scale adds to a chain with a group of cells, or with a house that is no row, column or box.
const TENTHS_IF_UNUSUAL: u8 = 3;

/// A set of houses. The largest classic shape has three times 64. On a board with more, some share a bit, which
/// only makes the search pass over some chains.
#[derive(Clone, Copy, Default)]
struct Houses([u64; 3]);

impl Houses {
    fn with(mut self, house: usize) -> Houses {
        self.0[house / 64 % 3] |= 1 << (house % 64);
        self
    }

    fn contains(self, house: usize) -> bool {
        self.0[house / 64 % 3] >> (house % 64) & 1 == 1
    }

    fn meets(self, other: Houses) -> bool {
        self.0.iter().zip(other.0).any(|(own, other)| own & other != 0)
    }
}

/// One end of a link.
#[derive(Clone, Copy)]
struct End {
    /// The link's house.
    house: usize,
    slots: Slots,
    /// Other houses that hold all of it. A cell is seldom in more.
    bridges: [Option<u16>; 6],
}

impl End {
    fn new(position: &Position, house: usize, slots: Slots) -> End {
        let mut cells = position.cells_at(house, slots);
        let first = cells.next().expect("an end has a cell");
        let holds_all =
            |&other: &usize| other != house && cells.clone().all(|cell| position.lies_in(cell, other));
        let mut bridges = [None; 6];
        for (bridge, other) in bridges.iter_mut().zip(position.houses_of(first).filter(holds_all)) {
            *bridge = u16::try_from(other).ok();
        }
        End { house, slots, bridges }
    }

    fn bridges(&self) -> impl Iterator<Item = usize> {
        self.bridges.iter().map_while(|bridge| bridge.map(usize::from))
    }

    fn cells(self, position: &Position) -> impl Iterator<Item = usize> {
        position.cells_at(self.house, self.slots)
    }

    /// Whether a cell outside the link's house sees all of it.
    fn is_seen_from(&self, position: &Position, cell: usize) -> bool {
        !position.lies_in(cell, self.house) && self.cells(position).all(|own| position.sees(own, cell))
    }
}

struct Link {
    house: usize,
    head: End,
    tail: End,
    /// The houses that hold any of its cells.
    touched: Houses,
}

impl Link {
    fn is_grouped(&self) -> bool {
        self.head.slots.len() > 1 || self.tail.slots.len() > 1
    }
}

/// Finds the chains of exactly `length` strong links.
pub(crate) fn strong_links(position: &Position, scan: &mut Scan, length: usize) -> Flow {
    let mut links = Vec::new();
    let mut heads = vec![Vec::new(); position.layout().houses.len()];
    let mut chain = Vec::new();
    for digit in position.shape().digits().iter() {
        scan.poll()?;
        let doubtful = doubtful_cells(position, digit);
        if doubtful.is_empty() {
            continue;
        }
        links.clear();
        for house in position.houses() {
            add_links(position, house, digit, &mut links);
        }
        for list in &mut heads {
            list.clear();
        }
        for (index, link) in links.iter().enumerate() {
            for bridge in link.head.bridges() {
                heads[bridge].push(index);
            }
        }
        for (index, first) in links.iter().enumerate() {
            let is_target = |&cell: &usize| first.head.is_seen_from(position, cell);
            let targets: Vec<usize> = doubtful.iter().copied().filter(is_target).collect();
            if !targets.is_empty() {
                let walk = Walk { position, digit, length, links: &links, heads: &heads, targets };
                walk.extend(scan, &mut chain, index, Houses::default())?;
            }
        }
    }
    Ok(())
}

/// Adds each strong link on a digit in a house, in both directions.
fn add_links(position: &Position, house: usize, digit: usize, links: &mut Vec<Link>) {
    let shape = position.shape();
    let places = position.places(house, digit);
    let largest_group =
        if shape.has_boxes() { shape.box_height().max(shape.box_width()) } else { shape.side() };
    if !(2..=2 * largest_group).contains(&places.len()) {
        return;
    }
    let houses = position.spots(house, digit).flat_map(|cell| position.houses_of(cell));
    let touched = houses.fold(Houses::default(), Houses::with);
    let start = links.len();
    let end = |slots| End::new(position, house, slots);
    let mut add = |head: End, tail: End| {
        if links[start..].iter().all(|link| link.head.slots != head.slots) {
            links.push(Link { house, head, tail, touched });
            links.push(Link { house, head: tail, tail: head, touched });
        }
    };
    if let (2, Some(first)) = (places.len(), places.first().map(Slots::only)) {
        return add(end(first), end(places - first));
    }
    let crosses = |other: usize| position.is_box(other) != position.is_box(house);
    for other in
        (0..position.layout().houses.len()).filter(|&other| touched.contains(other) && crosses(other))
    {
        let spots = places.iter().zip(position.spots(house, digit));
        let head: Slots =
            spots.filter(|&(_, cell)| position.lies_in(cell, other)).map(|(slot, _)| slot).collect();
        if head != places && !head.is_empty() {
            let tail = end(places - head);
            if tail.bridges().any(crosses) {
                add(end(head), tail);
            }
        }
    }
}

/// The search for the chains that start with one link.
struct Walk<'a> {
    position: &'a Position,
    digit: usize,
    length: usize,
    links: &'a [Link],
    /// For each house, the indices of the links whose head it bridges to.
    heads: &'a [Vec<usize>],
    /// The doubtful cells that see the first head, among which any victim is.
    targets: Vec<usize>,
}

impl Walk<'_> {
    /// Adds a link to a chain whose links lie in the `used` houses, and goes on from there.
    fn extend(&self, scan: &mut Scan, chain: &mut Vec<usize>, index: usize, used: Houses) -> Flow {
        scan.tick()?;
        let last = &self.links[index];
        let used = used.with(last.house);
        chain.push(index);
        if chain.len() < self.length {
            for bridge in last.tail.bridges() {
                for &next in &self.heads[bridge] {
                    if !self.links[next].touched.meets(used) {
                        self.extend(scan, chain, next, used)?;
                    }
                }
            }
            // The scale joins links only through houses.
            if self.position.layout().purpose == Purpose::Solving {
                for next in self.stray_successors(last).filter(|&next| !self.links[next].touched.meets(used))
                {
                    self.extend(scan, chain, next, used)?;
                }
            }
        } else if self.links[chain[0]].house < last.house {
            // Each chain is met from both of its ends, and only one is taken.
            let victims = self.victims(last, used);
            if !victims.is_empty() {
                scan.offer(self.deduction(chain).eliminating(victims))?;
            }
        }
        chain.pop();
        Ok(())
    }

    /// The links whose head sees this one's tail with no house to hold both, as by a knight's move.
    fn stray_successors(&self, last: &Link) -> impl Iterator<Item = usize> {
        let (position, tail) = (self.position, last.tail);
        let is_joined = move |head: End| {
            head.cells(position).all(|cell| tail.is_seen_from(position, cell))
                && !head.bridges().any(|bridge| tail.bridges().any(|own| own == bridge))
        };
        (0..self.links.len()).filter(move |&next| is_joined(self.links[next].head))
    }

    /// The targets that see the last tail too, and lie in no link's house.
    fn victims(&self, last: &Link, used: Houses) -> Vec<Candidate> {
        let is_victim = |&&cell: &&usize| {
            last.tail.is_seen_from(self.position, cell)
                && !self.position.houses_of(cell).any(|house| used.contains(house))
        };
        self.targets.iter().filter(is_victim).map(|&cell| Candidate::new(cell, self.digit)).collect()
    }

    fn deduction(&self, chain: &[usize]) -> Deduction {
        let (position, digit) = (self.position, self.digit);
        let chain: Vec<&Link> = chain.iter().map(|&index| &self.links[index]).collect();
        let (technique, extra) = self.classify(&chain);
        let ends = |link: &Link| [link.head, link.tail].map(|end| end.cells(position).collect());
        let links: Vec<(usize, [Vec<usize>; 2])> =
            chain.iter().map(|link| (link.house, ends(link))).collect();
        let pattern = position.among(links.iter().flat_map(|(_, ends)| ends.concat()), Digits::only(digit));
        Deduction::new(position, technique, Proof::Links { digit, links }, pattern).harder_by(extra)
    }

    /// The chain's name, and the tenths that it rates above the lowest of that name.
    fn classify(&self, chain: &[&Link]) -> (Technique, u8) {
        let has = |kind| chain.iter().any(|link| self.position.kind(link.house) == kind);
        let [rows, columns, boxes] = [Kind::Row, Kind::Column, Kind::Box].map(has);
        let others = [Kind::DisjointGroup, Kind::Window, Kind::Other].into_iter().any(has);
        let grouped = chain.iter().any(|link| link.is_grouped());
        let parallel = !boxes && rows != columns;
        let extra = if grouped || others {
            TENTHS_IF_UNUSUAL
        } else if rows && columns && boxes {
            2
        } else if parallel {
            0
        } else {
            1
        };
        let technique = match (chain.len(), grouped) {
            (3, _) => return (Technique::ThreeStrongLinks, extra),
            (4, _) => return (Technique::FourStrongLinks, extra),
            // A turbot fish already rates a tenth above the plainest chain of two.
            (_, false) if others => return (Technique::TurbotFish, extra - 1),
            (_, true) if others => Technique::GroupedTurbotFish,
            (_, false) if parallel => Technique::Skyscraper,
            (_, false) if boxes => Technique::TurbotFish,
            (_, false) => Technique::TwoStringKite,
            _ if parallel => Technique::GroupedSkyscraper,
            _ if !boxes => Technique::GroupedTwoStringKite,
            _ if chain.iter().all(|link| link.is_grouped() == self.position.is_box(link.house))
                && (rows || columns) =>
            {
                Technique::EmptyRectangle
            }
            _ => Technique::GroupedTurbotFish,
        };
        (technique, 0)
    }
}
