//! Algorithm X, on either kind of list.

use crate::lists::Lists;
use crate::{Choice, ExactCover};

/// Follows a search, and may stop it. A depth is the number of guesses in force, its own included.
pub(crate) trait Observer {
    type Stop;

    fn solution(&mut self, options: &[usize]) -> Result<(), Self::Stop>;

    /// An option is about to be selected.
    fn step(&mut self) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// That option is one of several for its item.
    fn guess(&mut self, _depth: usize, _option: usize) {}

    /// A guess has been taken back.
    fn backtrack(&mut self, _depth: usize) {}

    /// The chosen item has no option left.
    fn dead_end(&mut self) {}
}

/// What is left of a problem in the course of a search.
pub(crate) struct Matrix<'a, L> {
    problem: &'a ExactCover,
    /// For each item, the nodes of its options that are not hidden.
    columns: L,
    /// One list, of the items that are not covered.
    open: L,
    is_open: Vec<bool>,
    /// For each node, the next of its option, in a ring.
    right: Vec<u32>,
    /// The first `urgent_len` are items that lately fell to one option or none. Most choices are
    /// among these, which spares a scan of all open items.
    urgent: Vec<u32>,
    urgent_len: usize,
}

/// A covered item, and how far the search has come through its options.
struct Level {
    item: usize,
    place: usize,
    selected: Option<usize>,
}

impl<'a, L: Lists> Matrix<'a, L> {
    pub(crate) fn new(problem: &'a ExactCover) -> Self {
        let right = |node| {
            let row = problem.row(node);
            (if node + 1 == row.end { row.start } else { node + 1 }) as u32
        };
        Matrix {
            problem,
            columns: L::new(problem.items, &problem.item_of),
            open: L::new(1, &vec![0; problem.items]),
            is_open: vec![true; problem.items],
            right: (0..problem.item_of.len()).map(right).collect(),
            // Between two backtracks an item is noted at most twice: at one option, and at none.
            urgent: vec![0; 2 * problem.items + 1],
            urgent_len: 0,
        }
    }

    pub(crate) fn search<O: Observer>(mut self, observer: &mut O) -> Result<(), O::Stop> {
        let (mut levels, mut chosen, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            match self.choose() {
                None => observer.solution(&chosen)?,
                Some(item) if self.columns.len(item) == 0 => observer.dead_end(),
                Some(item) => {
                    self.cover(item);
                    levels.push(Level { item, place: self.columns.start(item), selected: None });
                }
            }
            // Move on to the next option of the deepest level that has one.
            loop {
                let Some(level) = levels.last_mut() else { return Ok(()) };
                let is_guess = self.columns.len(level.item) > 1;
                if let Some(node) = level.selected {
                    self.unselect(node);
                    chosen.pop();
                    if is_guess {
                        observer.backtrack(depth);
                        depth -= 1;
                    }
                }
                level.selected = self.columns.next(level.item, &mut level.place);
                if let Some(node) = level.selected {
                    let option = self.problem.option_of[node] as usize;
                    observer.step()?;
                    if is_guess {
                        depth += 1;
                        observer.guess(depth, option);
                    }
                    self.select(node);
                    chosen.push(option);
                    break;
                }
                self.uncover(level.item);
                levels.pop();
            }
        }
    }

    /// The item to branch on, or `None` if all are covered.
    fn choose(&mut self) -> Option<usize> {
        match self.problem.choice {
            Choice::Fewest => self.most_urgent().or_else(|| self.fewest()),
            Choice::First => self.is_open.iter().position(|&is_open| is_open),
        }
    }

    /// Drops the urgent items that have been covered since, and picks from the rest.
    fn most_urgent(&mut self) -> Option<usize> {
        let mut kept = 0;
        for index in 0..self.urgent_len {
            let item = self.urgent[index] as usize;
            if (self.columns.len(item) == 0) & self.is_open[item] {
                return Some(item);
            }
            self.urgent[kept] = item as u32;
            kept += usize::from(self.is_open[item]);
        }
        self.urgent_len = kept;
        self.urgent[..kept].first().map(|&item| item as usize)
    }

    fn fewest(&self) -> Option<usize> {
        let (mut place, mut best, mut fewest) = (self.open.start(0), None, usize::MAX);
        while let Some(item) = self.open.next(0, &mut place) {
            if self.columns.len(item) < fewest {
                (best, fewest) = (Some(item), self.columns.len(item));
                if fewest <= 1 {
                    break;
                }
            }
        }
        best
    }

    #[inline]
    fn cover(&mut self, item: usize) {
        self.open.remove(0, item);
        self.is_open[item] = false;
        let mut urgent_len = self.urgent_len;
        let (urgent, item_of) = (&mut self.urgent[..], &self.problem.item_of[..]);
        for_each_neighbour(&mut self.columns, &self.right, item, |columns, node| {
            let other = item_of[node];
            columns.remove(other as usize, node);
            // Written always and kept sometimes, since a branch here could not be predicted.
            urgent[urgent_len] = other;
            urgent_len += usize::from(columns.len(other as usize) <= 1);
        });
        self.urgent_len = urgent_len;
    }

    #[inline]
    fn uncover(&mut self, item: usize) {
        let item_of = &self.problem.item_of[..];
        for_each_neighbour(&mut self.columns, &self.right, item, |columns, node| {
            columns.restore(item_of[node] as usize, node);
        });
        self.open.restore(0, item);
        self.is_open[item] = true;
        self.urgent_len = 0;
    }

    fn select(&mut self, node: usize) {
        let mut other = self.right[node] as usize;
        while other != node {
            self.cover(self.problem.item_of[other] as usize);
            other = self.right[other] as usize;
        }
    }

    fn unselect(&mut self, node: usize) {
        let row = self.problem.row(node);
        let left = |other: usize| if other == row.start { row.end - 1 } else { other - 1 };
        let mut other = left(node);
        while other != node {
            self.uncover(self.problem.item_of[other] as usize);
            other = left(other);
        }
    }
}

/// Visits the nodes that the options of `item` have in other items.
#[inline(always)]
fn for_each_neighbour<L: Lists>(
    columns: &mut L,
    right: &[u32],
    item: usize,
    mut visit: impl FnMut(&mut L, usize),
) {
    let mut place = columns.start(item);
    while let Some(own) = columns.next(item, &mut place) {
        let mut node = right[own] as usize;
        while node != own {
            visit(columns, node);
            node = right[node] as usize;
        }
    }
}
