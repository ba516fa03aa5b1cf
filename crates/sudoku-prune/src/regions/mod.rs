//! Regions that are to be found.
//!
//! A cell's *label* says which region it is in, and a *link* whether two cells are in the same one. Labels are what
//! the condition is about, but a region's number is known late. So most is learnt from the links, by `shards` and
//! `rooms`. Those two rest on the whole rule: each region is connected, and has its size.

mod labels;
mod rooms;
mod shards;

use sudoku_core::Regions;

pub(crate) use labels::Labels;

use crate::mask::Mask;
use crate::propagator::narrow;
use crate::{Cell, Domains, Pruned};

const JOINED: Mask = 1 << (Regions::JOINED - 1);
const APART: Mask = !JOINED;

pub(crate) struct Links {
    cells: Vec<Cell>,
    /// For each place in the list of cells, the links that it is an end of.
    ties: Vec<Vec<Tie>>,
    size: usize,
}

/// A link, seen from one of its ends.
#[derive(Clone, Copy)]
struct Tie {
    link: Cell,
    /// The place at the other end.
    other: usize,
    are_neighbours: bool,
}

/// Room to work in.
#[derive(Clone, Default)]
pub(crate) struct Survey {
    shards: shards::Shards,
    rooms: rooms::Rooms,
}

impl Links {
    /// The number of cells.
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn new(regions: &Regions) -> Links {
        let mut ties = vec![Vec::new(); regions.cells().len()];
        for &([first, second], link) in regions.links() {
            let are_neighbours = regions.neighbours()[first].contains(&second);
            ties[first].push(Tie { link: link as Cell, other: second, are_neighbours });
            ties[second].push(Tie { link: link as Cell, other: first, are_neighbours });
        }
        Links { cells: narrow(regions.cells()), ties, size: regions.size() }
    }

    #[inline(never)]
    pub(crate) fn prune(&self, domains: &mut impl Domains, survey: &mut Survey) -> Pruned {
        survey.shards.prune(self, domains)?;
        survey.rooms.prune(self, domains)
    }
}
