//! The words of a trace.

use crate::{Constraint, Digits, Origin, Primitive, Problem, Puzzle};

/// What a puzzle calls its cells, digits, houses and rules.
#[derive(Debug)]
pub struct Names {
    puzzle: Puzzle,
    /// A gap between overlapping grids has none.
    cells: Vec<Option<String>>,
}

impl Names {
    pub(super) fn new(puzzle: &Puzzle) -> Names {
        let board = puzzle.board();
        let name = |cell| board.has_cell(cell).then(|| board.cell_name(cell));
        Names { puzzle: puzzle.clone(), cells: (0..puzzle.shape().cell_count()).map(name).collect() }
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(super) fn own_cell(&self, cell: usize) -> Option<&str> {
        self.cells.get(cell)?.as_deref()
    }

    /// Such as `r3c6`, or `VA2` for an extra cell. One that lowering added is `hidden cell 1`.
    pub fn cell(&self, cell: usize) -> String {
        match self.own_cell(cell) {
            Some(name) => name.into(),
            None if cell < self.cells.len() => "a gap".into(),
            None => format!("hidden cell {}", cell - self.cells.len() + 1),
        }
    }

    /// The value that a player sees for a digit.
    pub fn digit(&self, digit: usize) -> usize {
        self.puzzle.shape().value(digit)
    }

    /// Such as `1, 2, 5`.
    pub fn digits(&self, digits: Digits) -> String {
        digits.iter().map(|digit| self.digit(digit).to_string()).collect::<Vec<_>>().join(", ")
    }

    /// Such as `r3c6=5`.
    pub fn candidate(&self, cell: usize, digit: usize) -> String {
        format!("{}={}", self.cell(cell), self.digit(digit))
    }

    /// Such as `1 option` or `3 options`.
    pub fn count(&self, count: usize, noun: &str) -> String {
        format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
    }

    /// Such as `row 3` or `the cage at r1c1`.
    pub fn origin(&self, origin: Origin) -> String {
        match origin {
            Origin::House(house) => house.to_string(),
            Origin::Given(cell) => format!("the given at {}", self.cell(cell)),
            Origin::Rule(rule) => format!("the {}", self.puzzle.board().label(&self.puzzle.rules()[rule])),
            Origin::Definition => "the definition of a hidden cell".into(),
            Origin::Derived => "a derived sum".into(),
        }
    }

    /// Such as `the digit of r3c6` or `the 5 of row 3`. The cover of a variant needs its problem.
    pub fn constraint(&self, constraint: Constraint, problem: Option<&Problem>) -> String {
        match constraint {
            Constraint::Cell(cell) => format!("the digit of {}", self.cell(cell)),
            Constraint::House { house: set, digit } | Constraint::Set { set, digit } => {
                let conditions = problem.iter().flat_map(|problem| problem.conditions());
                let mut sets = conditions.filter(|own| matches!(own.primitive(), Primitive::Distinct(_)));
                let place = match sets.nth(set) {
                    Some(condition) => self.origin(condition.origin()),
                    None => self.puzzle.shape().house_name(set).to_string(),
                };
                format!("the {} of {place}", self.digit(digit))
            }
        }
    }
}
