//! Cells that must be connected.
//!
//! The area holds every cell that is surely inside, so take one of them as the *root*. Then:
//!
//! - A cell that no path of possible cells joins to the root is outside.
//! - A cell that all paths from the root to another sure cell go through is inside.
//! - If the size is known, a cell is outside if each path to it takes more open cells than the area has room for.
//!
//! The reason for each is a *wall*: the cells, all outside, that stand around one of the two ends.

use std::collections::VecDeque;
use std::sync::Arc;

use sudoku_core::Area;

use crate::mask::{self, Mask};
use crate::propagator::narrow;
use crate::{Cell, Domains, Fact, Pruned};

#[derive(Clone)]
pub(crate) struct Connected {
    cells: Vec<Cell>,
    neighbours: Arc<[Vec<usize>]>,
    digits: Mask,
    size: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Inside,
    Open,
    Outside,
}

/// What is known of each place in the list of cells.
#[derive(Clone, Default)]
pub(crate) struct Map {
    sides: Vec<Side>,
    /// When the depth-first search came to it, counting from 1.
    arrivals: Vec<Option<u32>>,
    clock: u32,
    /// Each an open place, and a sure one that it separates from the root.
    passes: Vec<[usize; 2]>,
    costs: Vec<usize>,
    queue: VecDeque<usize>,
}

impl Connected {
    /// The number of cells.
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn new(area: &Area) -> Connected {
        Connected {
            cells: narrow(area.cells()),
            neighbours: area.neighbours().into(),
            digits: mask::of(area.digits()),
            size: area.size(),
        }
    }

    #[inline(never)]
    pub(crate) fn prune(&self, domains: &mut impl Domains, map: &mut Map) -> Pruned {
        let side = |&cell: &Cell| match domains.digits(cell) {
            digits if digits & self.digits == 0 => Side::Outside,
            digits if digits & !self.digits == 0 => Side::Inside,
            _ => Side::Open,
        };
        map.sides.clear();
        map.sides.extend(self.cells.iter().map(side));
        map.arrivals.clear();
        map.arrivals.resize(self.cells.len(), None);
        map.clock = 0;
        map.passes.clear();
        let Some(root) = map.sides.iter().position(|&side| side == Side::Inside) else {
            return self.close_small_pockets(domains, map);
        };
        self.visit(root, map);
        for (place, &cell) in self.cells.iter().enumerate() {
            if map.arrivals[place].is_none() && map.sides[place] != Side::Outside {
                domains.keep_because(cell, !self.digits, |facts| {
                    facts.push(self.is_inside(root));
                    facts.extend(self.shorter_wall([root, place], None, map));
                })?;
            }
        }
        for &[pass, beyond] in &map.passes {
            domains.keep_because(self.cells[pass], self.digits, |facts| {
                facts.extend([self.is_inside(root), self.is_inside(beyond)]);
                facts.extend(self.shorter_wall([root, beyond], Some(pass), map));
            })?;
        }
        self.size.map_or(Ok(()), |size| self.keep_near(root, size, domains, map))
    }

    /// Tarjan's search for cut vertices. It gives the earliest arrival that is next to this place or to one visited
    /// from it, and a sure place among those.
    fn visit(&self, place: usize, map: &mut Map) -> (u32, Option<usize>) {
        map.clock += 1;
        let arrival = map.clock;
        map.arrivals[place] = Some(arrival);
        let mut earliest = arrival;
        let mut sure = (map.sides[place] == Side::Inside).then_some(place);
        for &next in &self.neighbours[place] {
            if let Some(seen) = map.arrivals[next] {
                earliest = earliest.min(seen);
            } else if map.sides[next] != Side::Outside {
                let (earliest_beyond, sure_beyond) = self.visit(next, map);
                if let Some(beyond) = sure_beyond.filter(|_| earliest_beyond >= arrival)
                    && map.sides[place] == Side::Open
                {
                    map.passes.push([place, beyond]);
                }
                earliest = earliest.min(earliest_beyond);
                sure = sure.or(sure_beyond);
            }
        }
        (earliest, sure)
    }

    /// With no root yet, all that is known is that the area does not fit into a pocket smaller than itself.
    fn close_small_pockets(&self, domains: &mut impl Domains, map: &mut Map) -> Pruned {
        let Some(size) = self.size else { return Ok(()) };
        for start in 0..self.cells.len() {
            if map.sides[start] == Side::Outside || map.arrivals[start].is_some() {
                continue;
            }
            let before = map.clock;
            self.visit(start, map);
            if ((map.clock - before) as usize) < size {
                for place in (start..self.cells.len()).filter(|&place| map.arrivals[place] > Some(before)) {
                    let reason = |facts: &mut Vec<Fact>| facts.extend(self.wall(start, None, map));
                    domains.keep_because(self.cells[place], !self.digits, reason)?;
                }
            }
        }
        Ok(())
    }

    fn keep_near(&self, root: usize, size: usize, domains: &mut impl Domains, map: &mut Map) -> Pruned {
        let places = 0..self.cells.len();
        let room = size.saturating_sub(map.sides.iter().filter(|&&side| side == Side::Inside).count());
        // A breadth-first search, in which sure places cost nothing and so jump the queue.
        map.costs.clear();
        map.costs.resize(self.cells.len(), usize::MAX);
        map.costs[root] = 0;
        map.queue.push_back(root);
        while let Some(place) = map.queue.pop_front() {
            for &next in &self.neighbours[place] {
                let cost = map.costs[place] + usize::from(map.sides[next] != Side::Inside);
                if cost <= room && cost < map.costs[next] {
                    map.costs[next] = cost;
                    match map.sides[next] {
                        Side::Inside => map.queue.push_front(next),
                        Side::Open => map.queue.push_back(next),
                        Side::Outside => {}
                    }
                }
            }
        }
        let fact = |place: usize| match map.sides[place] {
            Side::Inside => Some(self.is_inside(place)),
            Side::Outside if map.costs[place] <= room => Some(self.is_outside(place)),
            _ => None,
        };
        for place in
            places.clone().filter(|&place| map.costs[place] > room && map.sides[place] != Side::Outside)
        {
            domains.keep_because(self.cells[place], !self.digits, |facts| {
                facts.extend(places.clone().filter_map(fact));
            })?;
        }
        Ok(())
    }

    fn is_inside(&self, place: usize) -> Fact {
        (self.cells[place], self.digits)
    }

    fn is_outside(&self, place: usize) -> Fact {
        (self.cells[place], !self.digits)
    }

    fn shorter_wall(&self, ends: [usize; 2], gate: Option<usize>, map: &Map) -> Vec<Fact> {
        let [first, second] = ends.map(|end| self.wall(end, gate, map));
        std::cmp::min_by_key(first, second, Vec::len)
    }

    /// The cells that stop a walk from `start` which may not pass the `gate`.
    fn wall(&self, start: usize, gate: Option<usize>, map: &Map) -> Vec<Fact> {
        let mut is_seen = vec![false; self.cells.len()];
        is_seen[start] = true;
        let (mut waiting, mut wall) = (vec![start], Vec::new());
        while let Some(place) = waiting.pop() {
            for &next in &self.neighbours[place] {
                if std::mem::replace(&mut is_seen[next], true) || Some(next) == gate {
                    continue;
                }
                match map.sides[next] {
                    Side::Outside => wall.push(self.is_outside(next)),
                    Side::Inside | Side::Open => waiting.push(next),
                }
            }
        }
        wall
    }
}
