//! Algorithm X, on either kind of list.

use crate::lists::Lists;
use crate::rows::{Node, Rows};

/// Which item Algorithm X branches on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// One with the fewest options left.
    #[default]
    Fewest,
    /// The open item with the lowest number.
    First,
}

/// Follows a search, and may stop it.
pub(crate) trait Observer {
    type Stop;

    fn solution(&mut self, options: &[usize]) -> Result<(), Self::Stop>;

    /// An option is about to be selected.
    fn step(&mut self) -> Result<(), Self::Stop> {
        Ok(())
    }

    /// The search has just done something. A depth is the number of guesses in force, that of the deed included.
    fn saw(&mut self, _deed: Deed, _depth: usize, _view: &dyn View) {}
}

#[derive(Clone, Copy)]
pub(crate) enum Deed {
    Start,
    /// It is a guess if it is among several.
    Select {
        item: usize,
        option: usize,
        among: usize,
    },
    /// The chosen item has no option left.
    DeadEnd {
        item: usize,
    },
    /// A guess has been taken back.
    Backtrack {
        item: usize,
        option: usize,
    },
}

/// The state of a search, for an observer that cares to look.
pub(crate) trait View {
    fn chosen(&self) -> &[usize];

    /// The options that may still be chosen. One may come several times.
    fn live_options(&self) -> Vec<usize>;

    fn items_of(&self, option: usize) -> Vec<usize>;
}

struct Sight<'a, L> {
    matrix: &'a Matrix<'a, L>,
    chosen: &'a [usize],
    /// A level that is between two of its options.
    waiting: Option<&'a Level>,
}

impl<L: Lists> View for Sight<'_, L> {
    fn chosen(&self) -> &[usize] {
        self.chosen
    }

    fn live_options(&self) -> Vec<usize> {
        let Matrix { rows, columns, is_open, .. } = self.matrix;
        let open = (0..rows.primary).filter(|&item| is_open[item]).map(|item| (item, columns.start(item)));
        let lists = open.chain(self.waiting.map(|level| (level.item, level.place)));
        let nodes =
            lists.flat_map(|(item, mut place)| std::iter::from_fn(move || columns.next(item, &mut place)));
        nodes.map(|node| rows.option_of[node] as usize).collect()
    }

    fn items_of(&self, option: usize) -> Vec<usize> {
        let rows = self.matrix.rows;
        rows.row(option).map(|node| rows.nodes[node].item as usize).collect()
    }
}

/// What is left of a problem in the course of a search.
pub(crate) struct Matrix<'a, L> {
    rows: &'a Rows,
    choice: Choice,
    /// For each item, the nodes of its options that are not hidden.
    columns: L,
    /// One list, of the primary items that are not covered.
    open: L,
    is_open: Vec<bool>,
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
    pub(crate) fn new(rows: &'a Rows, choice: Choice, columns: L) -> Self {
        Matrix {
            rows,
            choice,
            columns,
            open: L::new(1, &vec![0; rows.primary]),
            is_open: (0..rows.items).map(|item| item < rows.primary).collect(),
            // Between two backtracks an item is noted at most twice: at one option, and at none.
            urgent: vec![0; 2 * rows.items + 1],
            urgent_len: 0,
        }
    }

    /// Takes options out for good: `(option, false)` is denied, and `(option, true)` is chosen, though
    /// solutions do not list it. The denied ones come first, and the chosen ones share no item.
    pub(crate) fn fix(mut self, fixed: impl IntoIterator<Item = (usize, bool)>) -> Self {
        for (option, is_chosen) in fixed {
            for node in self.rows.row(option) {
                let item = self.rows.nodes[node].item as usize;
                if is_chosen { self.cover(item) } else { self.columns.remove(item, node) }
            }
        }
        self
    }

    pub(crate) fn search<O: Observer>(mut self, observer: &mut O) -> Result<(), O::Stop> {
        let mut levels = Vec::new();
        let mut chosen = Vec::new();
        let mut depth = 0;
        observer.saw(Deed::Start, depth, &self.sight(&chosen, None));
        loop {
            match self.choose() {
                None => observer.solution(&chosen)?,
                Some(item) if self.columns.len(item) == 0 => {
                    observer.saw(Deed::DeadEnd { item }, depth, &self.sight(&chosen, None))
                }
                Some(item) => {
                    self.cover(item);
                    levels.push(Level { item, place: self.columns.start(item), selected: None });
                }
            }
            // Move on to the next option of the deepest level that has one.
            loop {
                let Some(level) = levels.last_mut() else { return Ok(()) };
                let item = level.item;
                let among = self.columns.len(item);
                let is_guess = among > 1;
                if let Some(node) = level.selected {
                    self.unselect(node);
                    chosen.pop();
                    if is_guess {
                        let option = self.rows.option_of[node] as usize;
                        observer.saw(
                            Deed::Backtrack { item, option },
                            depth,
                            &self.sight(&chosen, Some(level)),
                        );
                        depth -= 1;
                    }
                }
                level.selected = self.columns.next(item, &mut level.place);
                if let Some(node) = level.selected {
                    let option = self.rows.option_of[node] as usize;
                    observer.step()?;
                    depth += usize::from(is_guess);
                    self.select(node);
                    chosen.push(option);
                    observer.saw(Deed::Select { item, option, among }, depth, &self.sight(&chosen, None));
                    break;
                }
                self.uncover(item);
                levels.pop();
            }
        }
    }

    fn sight<'b>(&'b self, chosen: &'b [usize], waiting: Option<&'b Level>) -> Sight<'b, L> {
        Sight { matrix: self, chosen, waiting }
    }

    /// The item to branch on, or `None` if all are covered.
    fn choose(&mut self) -> Option<usize> {
        match self.choice {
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

    /// Ties go to the lowest item, whatever order the list is in.
    fn fewest(&self) -> Option<usize> {
        let mut place = self.open.start(0);
        // The length above the item, in one number, so that the least is found without a branch.
        let mut best = u64::MAX;
        while let Some(item) = self.open.next(0, &mut place) {
            best = best.min((self.columns.len(item) as u64) << 32 | item as u64);
            if best >> 32 <= 1 {
                break;
            }
        }
        (best != u64::MAX).then_some(best as u32 as usize)
    }

    #[inline]
    fn cover(&mut self, item: usize) {
        if item < self.rows.primary {
            self.open.remove(0, item);
            self.is_open[item] = false;
        }
        let (urgent, mut urgent_len) = (&mut self.urgent[..], self.urgent_len);
        for_each_neighbour(&mut self.columns, &self.rows.nodes, item, |columns, other, node| {
            columns.remove(other, node);
            let is_urgent = columns.len(other) <= 1;
            // Written always and kept sometimes, since a branch here could not be predicted.
            urgent[urgent_len] = other as u32;
            urgent_len += usize::from(is_urgent);
        });
        self.urgent_len = urgent_len;
    }

    #[inline]
    fn uncover(&mut self, item: usize) {
        for_each_neighbour(&mut self.columns, &self.rows.nodes, item, L::restore);
        if item < self.rows.primary {
            self.open.restore(0, item);
            self.is_open[item] = true;
        }
        self.urgent_len = 0;
    }

    fn select(&mut self, node: usize) {
        let nodes = &self.rows.nodes;
        let mut other = nodes[node].right as usize;
        while other != node {
            self.cover(nodes[other].item as usize);
            other = nodes[other].right as usize;
        }
    }

    fn unselect(&mut self, node: usize) {
        let row = self.rows.row(self.rows.option_of[node] as usize);
        let left = |other: usize| if other == row.start { row.end - 1 } else { other - 1 };
        let mut other = left(node);
        while other != node {
            self.uncover(self.rows.nodes[other].item as usize);
            other = left(other);
        }
    }
}

/// Visits the nodes that the options of `item` have in other items, each with its item.
#[inline(always)]
fn for_each_neighbour<L: Lists>(
    columns: &mut L,
    nodes: &[Node],
    item: usize,
    mut visit: impl FnMut(&mut L, usize, usize),
) {
    let mut place = columns.start(item);
    while let Some(own) = columns.next(item, &mut place) {
        let mut node = nodes[own].right as usize;
        while node != own {
            let Node { item: other, right } = nodes[node];
            visit(columns, other as usize, node);
            node = right as usize;
        }
    }
}
