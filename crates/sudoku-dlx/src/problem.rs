//! An exact-cover problem, as its user states it.

use std::ops::{ControlFlow, Range};

use sudoku_core::{Error, ErrorKind};

use crate::algorithm::{Matrix, Observer};
use crate::lists::{Cells, Links, Lists};

/// The most items, and the most entries of all options together. Both then fit one 32-bit numbering.
const MOST: usize = i32::MAX as usize;

/// An exact-cover problem: find the sets of options that hold each item exactly once.
///
/// ```
/// use std::ops::ControlFlow;
/// use sudoku_dlx::ExactCover;
///
/// let mut problem = ExactCover::new(4)?;
/// for option in [&[0, 1][..], &[1, 2], &[2, 3], &[3]] {
///     problem.add_option(option)?;
/// }
/// let first = problem.solve(|options| ControlFlow::Break(options.to_vec()));
/// assert_eq!(first, ControlFlow::Break(vec![0, 2]));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ExactCover {
    pub(crate) items: usize,
    /// The nodes of an option are consecutive.
    pub(crate) nodes: Vec<Node>,
    pub(crate) option_of: Vec<u32>,
    starts: Vec<u32>,
    pub(crate) choice: Choice,
    structure: Structure,
}

/// One item of one option.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) item: u32,
    /// The next node of the option, in a ring.
    pub(crate) right: u32,
}

/// For each item, the nodes of all its options.
#[derive(Clone)]
pub(crate) enum Columns {
    Links(Links),
    Cells(Cells),
}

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

/// How Algorithm X keeps its lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Structure {
    /// Dancing Links: doubly linked lists.
    #[default]
    Links,
    /// Dancing cells: sparse sets.
    Cells,
}

impl ExactCover {
    /// A problem with the items `0..items` and no options yet. It is an error to have 2³¹ items or more.
    pub fn new(items: usize) -> Result<ExactCover, Error> {
        if items > MOST {
            return Err(Error::new(ErrorKind::Invalid, format!("{items} items pass the limit of {MOST}")));
        }
        let (choice, structure) = Default::default();
        Ok(ExactCover { items, nodes: vec![], option_of: vec![], starts: vec![0], choice, structure })
    }

    /// The problem with this rule for choosing items.
    pub fn with_choice(self, choice: Choice) -> ExactCover {
        ExactCover { choice, ..self }
    }

    /// The problem with this data structure.
    pub fn with_structure(self, structure: Structure) -> ExactCover {
        ExactCover { structure, ..self }
    }

    /// Adds an option and gives its number, counting from 0. It must hold at least one item, and none twice.
    pub fn add_option(&mut self, items: &[usize]) -> Result<usize, Error> {
        let option = self.starts.len() - 1;
        if let Some(fault) = self.fault(items) {
            return Err(Error::new(ErrorKind::Invalid, format!("option {option} {fault}")));
        }
        let start = self.nodes.len();
        let right = |index: usize| (start + (index + 1) % items.len()) as u32;
        self.nodes.extend(
            items.iter().enumerate().map(|(index, &item)| Node { item: item as u32, right: right(index) }),
        );
        self.option_of.resize(self.nodes.len(), option as u32);
        self.starts.push(self.nodes.len() as u32);
        Ok(option)
    }

    fn fault(&self, items: &[usize]) -> Option<String> {
        if items.is_empty() {
            Some("holds no item".into())
        } else if let Some(item) = items.iter().find(|&&item| item >= self.items) {
            Some(format!("holds item {item}, but there are only {} items", self.items))
        } else if self.nodes.len() + items.len() > MOST {
            Some(format!("passes the limit of {MOST} entries in all"))
        } else {
            let mut sorted = items.to_vec();
            sorted.sort_unstable();
            sorted
                .windows(2)
                .find(|pair| pair[0] == pair[1])
                .map(|pair| format!("holds item {} twice", pair[0]))
        }
    }

    /// Shows the options of each solution to `visit`, in the order that they were chosen, until it breaks.
    pub fn solve<B>(&self, mut visit: impl FnMut(&[usize]) -> ControlFlow<B>) -> ControlFlow<B> {
        self.search(self.columns(), [], &mut visit).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }

    pub(crate) fn columns(&self) -> Columns {
        let owners: Vec<u32> = self.nodes.iter().map(|node| node.item).collect();
        match self.structure {
            Structure::Links => Columns::Links(Links::new(self.items, &owners)),
            Structure::Cells => Columns::Cells(Cells::new(self.items, &owners)),
        }
    }

    /// Searches with some options [fixed](Matrix::fix).
    pub(crate) fn search<O: Observer>(
        &self,
        columns: Columns,
        fixed: impl IntoIterator<Item = (usize, bool)>,
        observer: &mut O,
    ) -> Result<(), O::Stop> {
        match columns {
            Columns::Links(columns) => Matrix::new(self, columns).fix(fixed).search(observer),
            Columns::Cells(columns) => Matrix::new(self, columns).fix(fixed).search(observer),
        }
    }

    /// The nodes of an option.
    #[inline]
    pub(crate) fn row(&self, option: usize) -> Range<usize> {
        self.starts[option] as usize..self.starts[option + 1] as usize
    }
}

impl<B, F: FnMut(&[usize]) -> ControlFlow<B>> Observer for F {
    type Stop = B;

    fn solution(&mut self, options: &[usize]) -> Result<(), B> {
        self(options).break_value().map_or(Ok(()), Err)
    }
}
