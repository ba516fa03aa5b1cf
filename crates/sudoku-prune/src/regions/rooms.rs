//! A *room* is a set of cells with a wall of parted links around it. Regions are connected, so it holds whole ones.
//!
//! Its size is therefore a multiple of a region's. And if one link is the only *door* to a part of a room, a region goes
//! through that door just if the size of the part is no such multiple.

use super::{APART, JOINED, Links, Tie};
use crate::{Cell, Domains, Fact, Pruned};

#[derive(Clone, Default)]
pub(super) struct Rooms {
    /// For each place, how many the depth-first search had come to before it.
    arrivals: Vec<Option<usize>>,
    clock: usize,
    /// Each door, with the arrivals behind it.
    doors: Vec<(Cell, std::ops::Range<usize>)>,
    /// Each parted link between neighbours, from each of its ends.
    partitions: Vec<(usize, Tie)>,
}

impl Rooms {
    pub(super) fn prune(&mut self, links: &Links, domains: &mut impl Domains) -> Pruned {
        self.arrivals.clear();
        self.arrivals.resize(links.cells.len(), None);
        self.clock = 0;
        self.doors.clear();
        self.partitions.clear();
        for start in 0..links.cells.len() {
            if self.arrivals[start].is_none() {
                let first = self.clock;
                self.visit(start, None, links, domains);
                if !(self.clock - first).is_multiple_of(links.size) {
                    return domains.fail_because(|facts| self.wall(&(first..self.clock), facts));
                }
            }
        }
        for (door, behind) in &self.doors {
            let allowed = if behind.len().is_multiple_of(links.size) { APART } else { JOINED };
            domains.keep_because(*door, allowed, |facts| self.wall(behind, facts))?;
        }
        Ok(())
    }

    /// Tarjan's search for bridges. It gives the earliest arrival that this place, or one visited from it, is tied to
    /// other than by the way in.
    fn visit(&mut self, place: usize, way_in: Option<Cell>, links: &Links, domains: &impl Domains) -> usize {
        let arrival = self.clock;
        self.arrivals[place] = Some(arrival);
        self.clock += 1;
        let mut earliest = arrival;
        for &tie in links.ties[place].iter().filter(|tie| tie.are_neighbours && Some(tie.link) != way_in) {
            if domains.digits(tie.link) & JOINED == 0 {
                self.partitions.push((place, tie));
            } else if let Some(seen) = self.arrivals[tie.other] {
                earliest = earliest.min(seen);
            } else {
                earliest = earliest.min(self.visit(tie.other, Some(tie.link), links, domains));
            }
        }
        if let Some(door) = way_in.filter(|_| earliest == arrival) {
            self.doors.push((door, arrival..self.clock));
        }
        earliest
    }

    fn wall(&self, arrivals: &std::ops::Range<usize>, facts: &mut Vec<Fact>) {
        let is_within =
            |place: usize| self.arrivals[place].is_some_and(|arrival| arrivals.contains(&arrival));
        let around = self.partitions.iter().filter(|(place, tie)| is_within(*place) && !is_within(tie.other));
        facts.extend(around.map(|(_, tie)| (tie.link, APART)));
    }
}
