//! What makes rules well formed. Nothing else checks their cells or numbers.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::rules::Scope;
use super::size::Size;
use crate::shape::Layout;
use crate::{Board, Error, Lane, Puzzle, Rule, Shape};

/// What is wrong with a rule, if anything.
pub(crate) type Checked = Result<(), String>;

/// This keeps every partial sum far inside an `i32`.
pub(crate) const LARGEST_SUM: usize = 1_000_000;

impl Puzzle {
    /// The most rules that a puzzle takes. An `And` counts as one, however many it holds.
    pub const MAX_RULES: usize = 2048;
}

impl<'a> Board<'a> {
    /// The board, with room for the extra cells of the rules. It fails if those are too many, or do not fit the
    /// shape or each other.
    pub(crate) fn checked(shape: Shape, rules: &'a [Rule]) -> Result<Board<'a>, Error> {
        let board = Board::laid_out(shape, rules)?;
        let mut size = Size::default();
        for rule in rules {
            size.add(rule, shape)?;
        }
        let mut is_in_region = vec![false; board.cell_count()];
        for rule in rules {
            board.check(rule)?;
            let Rule::Region(cells) = rule else { continue };
            if let Some(&cell) = cells.iter().find(|&&cell| std::mem::replace(&mut is_in_region[cell], true))
            {
                return Err(Error::invalid(format!("jigsaw: {} is in two regions", board.cell_name(cell))));
            }
        }
        Ok(board)
    }

    /// As [`Board::checked`], but it looks only at the rules that say which cells there are.
    pub(crate) fn laid_out(shape: Shape, rules: &'a [Rule]) -> Result<Board<'a>, Error> {
        if shape.side() > Shape::MAX_VARIANT_SIDE {
            return Err(Error::unsupported(format!(
                "a variant has a side of at most {}",
                Shape::MAX_VARIANT_SIDE
            )));
        }
        if rules.len() > Puzzle::MAX_RULES {
            return Err(Error::unsupported(format!("a puzzle has at most {} rules", Puzzle::MAX_RULES)));
        }
        let extra_cells = Board::new(shape, rules).cell_count() - shape.rows() * shape.columns();
        if extra_cells < shape.extra_cells() {
            return Err(Error::invalid("the shape has extra cells that no rule brings"));
        }
        let board = Board::new(shape.with_extra_cells(extra_cells)?, rules);
        if shape.layout() == Layout::Grids && board.grids().next().is_none() {
            return Err(Error::invalid("overlapping grids need at least one grid"));
        }
        let mut names = HashSet::new();
        match board.groups().iter().find(|group| !names.insert(group.name())) {
            Some(twin) => {
                Err(Error::invalid(format!("two groups of extra cells are called {}", twin.name())))
            }
            None => Ok(board),
        }
    }

    /// Whether one more rule would be well formed on this board.
    pub(crate) fn check_new(&self, rule: &Rule) -> Result<(), Error> {
        Size::default().add(rule, self.shape())?;
        self.check(rule)
    }

    /// As [`Board::check_new`], for a rule that is known not to be too large.
    pub(crate) fn check(&self, rule: &Rule) -> Result<(), Error> {
        self.fault(rule).map_err(Error::invalid)
    }

    /// What is wrong with a rule, after its label.
    pub(crate) fn fault(&self, rule: &Rule) -> Checked {
        let declaration = rule.declaration();
        let fault = match (rule.cells().into_iter().find(|&cell| !self.has_cell(cell)), declaration.scope) {
            (Some(cell), _) if cell < self.cell_count() => {
                Err(format!("{} is in no grid", self.cell_name(cell)))
            }
            (Some(cell), _) => Err(format!("the grid has no cell {cell}")),
            (None, Scope::Lane(lane)) => self.has_lane(lane).and_then(|()| (declaration.check)(self)),
            (None, Scope::Cells | Scope::Puzzle) => (declaration.check)(self),
        };
        fault.map_err(|why| format!("{}: {why}", self.label(rule)))
    }

    /// A rule's name and where it starts, such as `cage at r1c1`.
    pub fn label(&self, rule: &Rule) -> String {
        match (rule.cells().first(), rule.declaration().scope) {
            (_, Scope::Lane(lane)) => format!("{} {lane}", rule.title()),
            (Some(&cell), _) if cell < self.cell_count() => {
                format!("{} at {}", rule.title(), self.cell_name(cell))
            }
            _ => rule.title(),
        }
    }

    fn has_lane(&self, lane: Lane) -> Checked {
        self.has_lines()?;
        require(
            Lane::along(lane.edge(), self.shape()).any(|own| own == lane),
            "the grid has no such row or column",
        )
    }

    pub(crate) fn has_lines(&self) -> Checked {
        require(self.shape().has_lines(), "it needs one grid whose rows and columns are houses")
    }

    pub(crate) fn is_square(&self) -> Checked {
        self.has_lines()?;
        require(self.shape().rows() == self.shape().columns(), "it needs a square grid")
    }

    pub(crate) fn has_values(&self, values: impl IntoIterator<Item = usize>) -> Checked {
        values.into_iter().try_for_each(|value| within("a digit", value, self.shape().values()))
    }

    pub(crate) fn next_to(&self, [first, second]: [usize; 2]) -> Checked {
        if self.neighbours(first).any(|cell| cell == second) {
            return Ok(());
        }
        Err(format!("{} is not next to it", self.cell_name(second)))
    }
}

impl Rule {
    /// Whether the rule is well formed on this shape. [`Puzzle::with_rules`] asks this of each, and also knows the
    /// extra cells of the others.
    pub fn check(&self, shape: Shape) -> Result<(), Error> {
        Board::new(shape, &[]).check_new(self)
    }
}

pub(crate) fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

pub(crate) fn within(what: &str, value: usize, range: RangeInclusive<usize>) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{what} is from {} to {}, not {value}", range.start(), range.end()))
}

pub(crate) fn is_sum(sum: usize) -> Checked {
    within("the sum", sum, 0..=LARGEST_SUM)
}

pub(crate) fn at_least(count: usize, cells: &[usize]) -> Checked {
    if cells.len() >= count { Ok(()) } else { Err(format!("it needs {count} or more cells")) }
}
