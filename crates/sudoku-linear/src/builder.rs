//! Adding variables and rows, and rows that hold only under an indicator.

use sudoku_core::{Cover, Digits, Halt, Problem, Watch};

use crate::{Added, Linear, Row};

/// The clock is read once in this many rows.
const ROWS_BETWEEN_POLLS: usize = 256;

/// Each variable with its coefficient.
pub(crate) type Terms = Vec<(usize, i32)>;

/// When a row must hold.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum When {
    Always,
    /// If this indicator is 1.
    If(usize),
}

pub(crate) struct Builder<'a> {
    pub(crate) problem: &'a Problem,
    cover: &'a Cover,
    watch: &'a Watch,
    linear: Linear,
    term_count: usize,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(problem: &'a Problem, cover: &'a Cover, watch: &'a Watch) -> Builder<'a> {
        Builder { problem, cover, watch, linear: Linear::default(), term_count: 0 }
    }

    pub(crate) fn finish(self) -> Linear {
        self.linear
    }

    pub(crate) fn end_statement(&mut self) {
        self.linear.ends.push(self.linear.rows.len());
    }

    /// A new variable.
    pub(crate) fn add(&mut self, kind: Added) -> usize {
        self.linear.added.push(kind);
        self.cover.options().len() + self.linear.added.len() - 1
    }

    /// The sum that is `weight` if a cell holds one of the digits, and otherwise 0.
    pub(crate) fn holds(&self, cell: usize, digits: Digits, weight: i32) -> Terms {
        digits.iter().filter_map(|digit| Some((self.cover.option(cell, digit)?, weight))).collect()
    }

    pub(crate) fn equal(&mut self, terms: Terms, bound: i32) -> Result<(), Halt> {
        self.push(Row { terms, is_equality: true, bound })
    }

    pub(crate) fn at_most(&mut self, terms: Terms, bound: i32) -> Result<(), Halt> {
        self.push(Row { terms, is_equality: false, bound })
    }

    /// A sum of options lies between two bounds.
    pub(crate) fn between(&mut self, terms: Terms, least: i32, most: i32, when: When) -> Result<(), Halt> {
        if least == most && when == When::Always {
            return self.equal(terms, most);
        }
        let negated = terms.iter().map(|&(option, coefficient)| (option, -coefficient)).collect();
        self.cap(terms, most, when)?;
        self.cap(negated, -least, when)
    }

    /// A sum of options is at most the bound.
    ///
    /// Under an indicator z, that is `sum + M z ≤ bound + M`, where M is the most by which the sum can exceed the
    /// bound. At z = 1 it is the row itself, and at z = 0 it always holds.
    pub(crate) fn cap(&mut self, mut terms: Terms, bound: i32, when: When) -> Result<(), Halt> {
        let excess = self.highest(&terms) - bound;
        match when {
            _ if excess <= 0 => Ok(()),
            When::Always => self.at_most(terms, bound),
            When::If(indicator) => {
                terms.push((indicator, excess));
                self.at_most(terms, bound + excess)
            }
        }
    }

    /// The most that a sum of options can be, since each cell has just one. Those of a cell come together.
    fn highest(&self, terms: &[(usize, i32)]) -> i32 {
        let cell_of = |&(option, _): &(usize, i32)| self.cover.options()[option].cell();
        let of_cell = |own: &[(usize, i32)]| {
            let highest = own.iter().map(|&(_, coefficient)| coefficient).max().unwrap_or(0);
            let can_add_nothing = own.len() < self.problem.candidates()[cell_of(&own[0])].len();
            if can_add_nothing { highest.max(0) } else { highest }
        };
        terms.chunk_by(|a, b| cell_of(a) == cell_of(b)).map(of_cell).sum()
    }

    fn push(&mut self, row: Row) -> Result<(), Halt> {
        let holds_at_zero = if row.is_equality { row.bound == 0 } else { row.bound >= 0 };
        if row.terms.is_empty() && holds_at_zero {
            return Ok(());
        }
        self.term_count += row.terms.len();
        if self.term_count > Linear::MAX_TERMS {
            let most = Linear::MAX_TERMS;
            return Err(Halt::unsupported(format!("the linear model would have more than {most} terms")));
        }
        self.linear.rows.push(row);
        if self.linear.rows.len().is_multiple_of(ROWS_BETWEEN_POLLS) {
            self.watch.check()?;
        }
        Ok(())
    }
}
