//! An exact-cover problem, as its user states it.

use std::ops::ControlFlow;

use sudoku_core::{Error, ErrorKind};

use crate::algorithm::{Choice, Matrix, Observer};
use crate::lists::{Cells, Links, Lists};
use crate::rows::Rows;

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
    rows: Rows,
    choice: Choice,
    structure: Structure,
}

/// For each item, the nodes of all its options.
#[derive(Clone)]
pub(crate) enum Columns {
    Links(Links),
    Cells(Cells),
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
        ExactCover::with_secondary(items, 0)
    }

    /// A problem with the items `0..primary`, and after them `secondary` items, which a solution holds at most
    /// once. An option with no primary item is never chosen.
    pub fn with_secondary(primary: usize, secondary: usize) -> Result<ExactCover, Error> {
        let items = primary.saturating_add(secondary);
        if items > MOST {
            return Err(Error::new(ErrorKind::Invalid, format!("{items} items pass the limit of {MOST}")));
        }
        Ok(ExactCover {
            rows: Rows::new(primary, items),
            choice: Choice::default(),
            structure: Structure::default(),
        })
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
        let option = self.rows.len();
        if let Some(fault) = self.fault(items) {
            return Err(Error::new(ErrorKind::Invalid, format!("option {option} {fault}")));
        }
        self.rows.push(items);
        Ok(option)
    }

    fn fault(&self, items: &[usize]) -> Option<String> {
        if items.is_empty() {
            Some("holds no item".into())
        } else if let Some(item) = items.iter().find(|&&item| item >= self.rows.items) {
            Some(format!("holds item {item}, but there are only {} items", self.rows.items))
        } else if self.rows.nodes.len() + items.len() > MOST {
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

    pub(crate) fn rows(&self) -> &Rows {
        &self.rows
    }

    pub(crate) fn columns(&self) -> Columns {
        let owners: Vec<u32> = self.rows.nodes.iter().map(|node| node.item).collect();
        match self.structure {
            Structure::Links => Columns::Links(Links::new(self.rows.items, &owners)),
            Structure::Cells => Columns::Cells(Cells::new(self.rows.items, &owners)),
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
            Columns::Links(columns) => {
                Matrix::new(&self.rows, self.choice, columns).fix(fixed).search(observer)
            }
            Columns::Cells(columns) => {
                Matrix::new(&self.rows, self.choice, columns).fix(fixed).search(observer)
            }
        }
    }
}

impl<B, F: FnMut(&[usize]) -> ControlFlow<B>> Observer for F {
    type Stop = B;

    fn solution(&mut self, options: &[usize]) -> Result<(), B> {
        self(options).break_value().map_or(Ok(()), Err)
    }
}
