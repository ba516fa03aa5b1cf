//! Short chains on one digit.
//!
//! A *strong link* splits a digit's places in a house into two ends, of which one must hold it. An end is a
//! cell, or a group of cells where a box meets a line. Where the tail of each link shares a house with the
//! head of the next, the first head or the last tail holds the digit, and a cell that sees both does not.

use sudoku_core::{Candidate, Digits};

use super::templates::doubtful_cells;
use crate::deduction::Proof;
use crate::position::Slots;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

/// A set of houses. The largest shape has three times 64.
#[derive(Clone, Copy, Default)]
struct Houses([u64; 3]);

impl Houses {
    fn with(mut self, house: usize) -> Houses {
        self.0[house / 64] |= 1 << (house % 64);
        self
    }

    fn contains(self, house: usize) -> bool {
        self.0[house / 64] >> (house % 64) & 1 == 1
    }

    fn meets(self, other: Houses) -> bool {
        self.0.iter().zip(other.0).any(|(own, other)| own & other != 0)
    }
}

/// One end of a link.
#[derive(Clone, Copy)]
struct End {
    slots: Slots,
    /// The row, the column and the box that hold all of it, but for the link's own house.
    bridges: [Option<usize>; 3],
}

impl End {
    fn new(position: &Position, house: usize, slots: Slots) -> End {
        let mut cells = position.cells_at(house, slots).map(|cell| position.houses_of(cell));
        let first = cells.next().expect("an end has a cell");
        let mut bridges = first.map(|bridge| (bridge != house).then_some(bridge));
        for houses in cells {
            for (bridge, own) in bridges.iter_mut().zip(houses) {
                bridge.take_if(|bridge| *bridge != own);
            }
        }
        End { slots, bridges }
    }

    fn bridges(&self) -> impl Iterator<Item = usize> {
        self.bridges.iter().flatten().copied()
    }

    /// Whether a cell outside the link's house sees all of it.
    fn is_seen_from(&self, position: &Position, cell: usize) -> bool {
        self.bridges().any(|bridge| position.lies_in(cell, bridge))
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
    let mut heads = vec![Vec::new(); position.shape().house_count()];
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
        heads.iter_mut().for_each(Vec::clear);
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
    if !(2..=2 * shape.box_height().max(shape.box_width())).contains(&places.len()) {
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
    for other in (0..shape.house_count()).filter(|&other| crosses(other) && touched.contains(other)) {
        let spots = places.iter().zip(position.spots(house, digit));
        let head: Slots =
            spots.filter(|&(_, cell)| position.lies_in(cell, other)).map(|(slot, _)| slot).collect();
        if head != places {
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

    /// The targets that see the last tail too, and lie in no link's house.
    fn victims(&self, last: &Link, used: Houses) -> Vec<Candidate> {
        let is_victim = |&&cell: &&usize| {
            last.tail.is_seen_from(self.position, cell)
                && !self.position.houses_of(cell).iter().any(|&house| used.contains(house))
        };
        self.targets.iter().filter(is_victim).map(|&cell| Candidate::new(cell, self.digit)).collect()
    }

    fn deduction(&self, chain: &[usize]) -> Deduction {
        let (position, digit) = (self.position, self.digit);
        let chain: Vec<&Link> = chain.iter().map(|&index| &self.links[index]).collect();
        let (technique, extra) = self.classify(&chain);
        let ends = |link: &Link| {
            [link.head, link.tail].map(|end| position.cells_at(link.house, end.slots).collect())
        };
        let links: Vec<(usize, [Vec<usize>; 2])> =
            chain.iter().map(|link| (link.house, ends(link))).collect();
        let pattern = position.among(links.iter().flat_map(|(_, ends)| ends.concat()), Digits::only(digit));
        Deduction::new(position, technique, Proof::Links { digit, links }, pattern).harder_by(extra)
    }

    /// The chain's name, and the tenths that it rates above the lowest of that name.
    fn classify(&self, chain: &[&Link]) -> (Technique, u8) {
        let side = self.position.shape().side();
        let [rows, columns, boxes] = [0, 1, 2].map(|kind| chain.iter().any(|link| link.house / side == kind));
        let grouped = chain.iter().any(|link| link.is_grouped());
        let parallel = !boxes && rows != columns;
        let extra = if grouped { 3 } else { u8::from(!parallel) + u8::from(rows && columns && boxes) };
        let technique = match (chain.len(), grouped) {
            (3, _) => return (Technique::ThreeStrongLinks, extra),
            (4, _) => return (Technique::FourStrongLinks, extra),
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
