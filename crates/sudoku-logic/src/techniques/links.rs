//! Short chains on one digit.
//!
//! A *strong link* splits a digit's places in a house into two ends, of which one must hold it. An end is a
//! cell, or a group of cells where a box meets a line. Where the tail of each link shares a house with the
//! head of the next, the first head or the last tail holds the digit, and a cell that sees both does not.

use sudoku_core::Digits;

use crate::deduction::Proof;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

#[derive(PartialEq)]
struct Link {
    house: usize,
    ends: [Vec<usize>; 2],
}

impl Link {
    fn is_grouped(&self) -> bool {
        self.ends.iter().any(|end| end.len() > 1)
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        self.ends.iter().flatten().copied()
    }
}

/// Finds the chains of exactly `length` strong links.
pub(crate) fn strong_links(position: &Position, scan: &mut Scan, length: usize) -> Flow {
    for digit in position.shape().digits().iter() {
        scan.poll()?;
        let links = links(position, digit);
        // For each house, the links whose head lies in it.
        let mut heads = vec![Vec::new(); position.shape().house_count()];
        for link in &links {
            let houses = position.common_houses(&link.ends[0]).filter(|&house| house != link.house);
            houses.for_each(|house| heads[house].push(link));
        }
        let walk = Walk { position, digit, length, heads };
        links.iter().try_for_each(|link| walk.extend(scan, &mut vec![link]))?;
    }
    Ok(())
}

/// Every strong link on a digit, in both directions.
fn links(position: &Position, digit: usize) -> Vec<Link> {
    let shape = position.shape();
    let mut links = Vec::new();
    for house in position.houses() {
        if !(2..=2 * shape.box_height().max(shape.box_width())).contains(&position.places(house, digit).len())
        {
            continue;
        }
        let (spots, start): (Vec<usize>, _) = (position.spots(house, digit).collect(), links.len());
        let mut add = |head: Vec<usize>, tail: Vec<usize>| {
            for ends in [[head.clone(), tail.clone()], [tail, head]] {
                let link = Link { house, ends };
                if !links[start..].contains(&link) {
                    links.push(link);
                }
            }
        };
        if let [a, b] = spots[..] {
            add(vec![a], vec![b]);
            continue;
        }
        let crosses = |&other: &usize| position.is_box(other) != position.is_box(house);
        let mut crossing: Vec<usize> =
            spots.iter().flat_map(|&cell| position.houses_of(cell)).filter(crosses).collect();
        crossing.sort();
        crossing.dedup();
        for other in crossing {
            let (head, tail): (Vec<_>, Vec<_>) =
                spots.iter().partition(|&&cell| position.lies_in(cell, other));
            if !tail.is_empty() && position.common_houses(&tail).any(|house| crosses(&house)) {
                add(head, tail);
            }
        }
    }
    links
}

struct Walk<'a> {
    position: &'a Position,
    digit: usize,
    length: usize,
    heads: Vec<Vec<&'a Link>>,
}

impl<'a> Walk<'a> {
    fn extend(&self, scan: &mut Scan, chain: &mut Vec<&'a Link>) -> Flow {
        scan.tick()?;
        let last = chain[chain.len() - 1];
        if chain.len() == self.length {
            // Each chain is met from both of its ends.
            return if chain[0].house < last.house { self.conclude(scan, chain) } else { Ok(()) };
        }
        for bridge in self.position.common_houses(&last.ends[1]).filter(|&house| house != last.house) {
            for &next in &self.heads[bridge] {
                if !chain.iter().any(|link| next.cells().any(|cell| self.position.lies_in(cell, link.house)))
                {
                    chain.push(next);
                    self.extend(scan, chain)?;
                    chain.pop();
                }
            }
        }
        Ok(())
    }

    fn conclude(&self, scan: &mut Scan, chain: &[&Link]) -> Flow {
        let (position, digit) = (self.position, self.digit);
        let ends = chain[0].ends[0].iter().chain(&chain[chain.len() - 1].ends[1]).copied();
        let mut victims = position.seen_by(ends, digit);
        victims.retain(|victim| !chain.iter().any(|link| position.lies_in(victim.cell(), link.house)));
        if victims.is_empty() {
            return Ok(());
        }
        let (technique, extra) = self.classify(chain);
        let pattern = position.among(chain.iter().flat_map(|link| link.cells()), Digits::only(digit));
        let links = chain.iter().map(|link| (link.house, link.ends.clone())).collect();
        let deduction = Deduction::new(position, technique, Proof::Links { digit, links }, pattern);
        scan.offer(deduction.harder_by(extra).eliminating(victims))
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
