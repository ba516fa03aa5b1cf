//! What a player reads off a puzzle before the first step.

use std::fmt;
use std::sync::Arc;

use sudoku_core::{Digits, Halt, Origin, Primitive, Problem, Puzzle, Rule, Watch};

use super::clue::{self, Clue};
use super::inference::Inference;
use super::{layout, leftovers, names};
use crate::layout::Layout;

/// The houses and clues of a puzzle. Its cells are the puzzle's own: hidden ones stay inside their clues.
pub(super) struct Rulebook {
    pub(super) puzzle: Puzzle,
    pub(super) problem: Arc<Problem>,
    /// The cells, without the gaps between overlapping grids.
    pub(super) cells: Vec<usize>,
    pub(super) houses: Vec<House>,
    pub(super) clues: Vec<Clue>,
    /// The same houses and peers, for the classic techniques.
    pub(super) layout: Arc<Layout>,
    /// For each cell, the cells that must differ from it.
    pub(super) peers: Vec<Vec<usize>>,
    /// For each cell, the numbers of its houses.
    pub(super) houses_of: Vec<Vec<usize>>,
    /// For each cell, the numbers of its clues.
    pub(super) clues_of: Vec<Vec<usize>>,
    pub(super) cell_names: Vec<String>,
}

/// Cells that hold each digit once.
pub(super) struct House {
    pub(super) name: String,
    pub(super) cells: Vec<usize>,
    pub(super) origin: Origin,
}

impl Rulebook {
    pub(super) fn new(puzzle: &Puzzle, watch: &Watch) -> Result<Rulebook, Halt> {
        // In this form, what a rule says of a single cell is a step too. The other is smaller, and may fit if it does not.
        let problem = Problem::separable(puzzle, watch).or_else(|_| Problem::watched(puzzle, watch))?;
        let cells = 0..puzzle.shape().cell_count();
        let houses = houses(puzzle, &problem);
        let mut clues = clue::all_in(puzzle, &problem, watch)?;
        clues.extend(leftovers::all_in(puzzle, &problem, &houses, watch)?);
        let shown_peers = |cell| problem.peers(cell).filter(|&peer| problem.is_shown(peer)).collect();
        let board = puzzle.board();
        Ok(Rulebook {
            puzzle: puzzle.clone(),
            cells: board.cells().collect(),
            layout: Arc::new(layout::solving_layout(puzzle, &problem)),
            peers: cells.clone().map(shown_peers).collect(),
            houses_of: by_cell(cells.len(), houses.iter().map(|house| &house.cells)),
            clues_of: by_cell(cells.len(), clues.iter().map(|clue| &clue.cells)),
            cell_names: cells.map(|cell| names::cell(&board, cell)).collect(),
            problem: Arc::new(problem),
            houses,
            clues,
        })
    }

    pub(super) fn digits(&self) -> Digits {
        self.puzzle.shape().digits()
    }

    pub(super) fn sees(&self, first: usize, second: usize) -> bool {
        self.problem.must_differ(first, second)
    }

    /// The inference about each digit of each house.
    pub(super) fn places(&self) -> impl Iterator<Item = Inference> {
        let in_house = |house| self.digits().iter().map(move |digit| Inference::Places { house, digit });
        (0..self.houses.len()).flat_map(in_house)
    }

    /// The rule that makes two cells differ, unless a row, a column or a box does.
    pub(super) fn rule_between(&self, first: usize, second: usize) -> Option<usize> {
        let parts = |primitive: &Primitive| match primitive {
            Primitive::Relation(relation) => relation.cells() == [first.min(second), first.max(second)],
            _ => primitive.keeps_apart(first, second),
        };
        match self.problem.conditions().iter().find(|condition| parts(condition.primitive()))?.origin() {
            Origin::Rule(rule) if !matches!(self.puzzle.rules()[rule], Rule::Grid(_)) => Some(rule),
            _ => None,
        }
    }
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rulebook").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

fn houses(puzzle: &Puzzle, problem: &Problem) -> Vec<House> {
    let named = |(origin, cells): (Origin, &[usize])| House {
        name: names::house(puzzle, origin, cells),
        cells: cells.to_vec(),
        origin,
    };
    layout::houses(problem).into_iter().map(named).collect()
}

/// For each cell, the numbers of the sets that it is in.
fn by_cell<'a>(cell_count: usize, sets: impl Iterator<Item = &'a Vec<usize>>) -> Vec<Vec<usize>> {
    let mut numbers = vec![Vec::new(); cell_count];
    for (number, cells) in sets.enumerate() {
        cells.iter().for_each(|&cell| numbers[cell].push(number));
    }
    numbers
}
