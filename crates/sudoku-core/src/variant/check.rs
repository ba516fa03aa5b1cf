//! What makes rules well formed. Nothing else checks their cells or numbers.

use std::ops::RangeInclusive;

use super::rules::Scope;
use crate::shape::Layout;
use crate::{Board, Error, Lane, Puzzle, Rule, Shape};

/// What is wrong with a rule, if anything.
pub(crate) type Checked = Result<(), String>;

/// This keeps every partial sum far inside an `i32`.
pub(crate) const LARGEST_SUM: usize = 1_000_000;

/// How deep `Or`, `And` and `Replicate` may lie within each other.
pub(crate) const DEEPEST: usize = 16;

/// The most cells that one rule lists.
const MOST_CELLS_IN_RULE: usize = 4096;

/// The most rules and listed cells of a puzzle, with those inside other rules and each copy of a `Replicate`.
const MOST_PARTS: usize = 1_000_000;

impl Puzzle {
    /// The most rules that a puzzle takes. An `And` counts as one, however many it holds.
    pub const MAX_RULES: usize = 2048;
}

impl<'a> Board<'a> {
    /// The board, with room for the extra cells of the rules. It fails if those are too many, or do not fit the
    /// shape or each other.
    pub(crate) fn checked(shape: Shape, rules: &'a [Rule]) -> Result<Board<'a>, Error> {
        let board = Board::laid_out(shape, rules)?;
        let mut parts = 0;
        for rule in rules {
            count_parts(rule, 1, 0, &mut parts)?;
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
        match board.groups().iter().find(|&group| board.group(group.name()) != Some(group)) {
            Some(twin) => {
                Err(Error::invalid(format!("two groups of extra cells are called {}", twin.name())))
            }
            None => Ok(board),
        }
    }

    /// Whether one more rule would be well formed on this board.
    pub(crate) fn check_new(&self, rule: &Rule) -> Result<(), Error> {
        count_parts(rule, 1, 0, &mut 0)?;
        self.check(rule)
    }

    fn check(&self, rule: &Rule) -> Result<(), Error> {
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

/// Adds up what a rule stands for, without making its `copies`. It stops as soon as that is too much.
fn count_parts(rule: &Rule, copies: usize, depth: usize, parts: &mut usize) -> Result<(), Error> {
    if depth > DEEPEST {
        return Err(Error::unsupported(format!("rules lie within each other more than {DEEPEST} deep")));
    }
    let (inner, own_copies, cells) = match rule {
        Rule::Or(rules) | Rule::And(rules) => (&rules[..], 1, 0),
        Rule::Replicate { targets, rules, .. } => (&rules[..], targets.len().max(1), targets.len()),
        _ => (&[][..], 1, rule.cells().len()),
    };
    if cells > MOST_CELLS_IN_RULE {
        return Err(Error::unsupported(format!(
            "{}: it lists more than {MOST_CELLS_IN_RULE} cells",
            rule.name()
        )));
    }
    *parts = parts.saturating_add(copies.saturating_mul(1 + cells));
    if *parts > MOST_PARTS {
        return Err(Error::unsupported(format!(
            "the rules and their copies list more than {MOST_PARTS} cells"
        )));
    }
    inner.iter().try_for_each(|rule| count_parts(rule, copies * own_copies, depth + 1, parts))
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
