//! All the figures of a puzzle, and its key.

use std::collections::{BTreeSet, HashMap};

use sudoku_core::{Board, Digits, Puzzle};

use crate::figure::Figure;
use crate::look::{Look, look, name};

/// More would be a list and not a key.
const MOST_IN_KEY: usize = 48;

pub(crate) struct Scene {
    pub(crate) figures: Vec<Figure>,
    /// The name of each kind of rule, and a figure to stand for it.
    pub(crate) key: Vec<(String, Option<Figure>)>,
    shadings: usize,
}

impl Scene {
    pub(crate) fn new(puzzle: &Puzzle, board: &Board) -> Scene {
        let mut scene = Scene { figures: Vec::new(), key: Vec::new(), shadings: 0 };
        let mut names = Vec::new();
        let mut lists: HashMap<String, Vec<Vec<usize>>> = HashMap::new();
        for rule in board.plain_rules() {
            let (name, look) = match look(&rule, board) {
                Look::Figures(figures) if figures.iter().any(|figure| leaps(figure, board)) => {
                    (name(&rule) + " with extra cells", Look::Tagged(vec![rule.cells()]))
                }
                look => (name(&rule), look),
            };
            match look {
                Look::Board => {}
                Look::Figures(figures) => scene.add(name, figures),
                Look::Tagged(own) => {
                    let known = lists.entry(name).or_insert_with_key(|name| {
                        names.push(name.clone());
                        Vec::new()
                    });
                    known.extend(own.into_iter().filter(|cells| !cells.is_empty()));
                }
            }
        }
        let mut tags = 0..;
        for name in names {
            let lists = lists.remove(&name).unwrap_or_default();
            if lists.is_empty() || is_everywhere(&lists, board) {
                scene.add(name, Vec::new());
            } else if let Some(tag) = tags.next() {
                scene.add(name, lists.into_iter().map(|cells| Figure::Tagged { cells, tag }).collect());
            }
        }
        for cell in board.cells() {
            if let Some(is_odd) = parity(puzzle, cell) {
                scene.add(if is_odd { "odd" } else { "even" }.into(), vec![Figure::Parity { cell, is_odd }]);
            }
        }
        scene
    }

    fn add(&mut self, name: String, mut figures: Vec<Figure>) {
        if let [Figure::Shading { order, .. }] = &mut figures[..] {
            *order = self.shadings;
            self.shadings += 1;
        }
        if self.key.len() < MOST_IN_KEY && self.key.iter().all(|(known, _)| *known != name) {
            self.key.push((name, figures.first().cloned()));
        }
        self.figures.extend(figures);
    }
}

/// Whether a line would run from one group of cells to another, across all that lies between.
fn leaps(figure: &Figure, board: &Board) -> bool {
    let cells = match figure {
        Figure::Line { cells, .. } => cells.clone(),
        Figure::Arrow { bulb, line } => [&bulb[..], line].concat(),
        _ => return false,
    };
    cells.windows(2).any(|pair| board.group_of(pair[0]) != board.group_of(pair[1]))
}

/// Whether rules of one name are about a grid as a whole, so that their marks would hide all others and show
/// nothing: they overlap, or are one rule, and leave out hardly a cell of some large group.
fn is_everywhere(lists: &[Vec<usize>], board: &Board) -> bool {
    let covered = BTreeSet::from_iter(lists.iter().flatten().copied());
    let own_cells = lists.iter().map(|cells| BTreeSet::from_iter(cells).len());
    let are_apart = lists.len() > 1 && own_cells.sum::<usize>() == covered.len();
    let is_large = |cells: &Vec<usize>| cells.len() > 2 * board.shape().side();
    let groups =
        board.groups().iter().map(|group| group.cells().filter(|&cell| board.has_cell(cell)).collect());
    let is_mostly_covered =
        |cells: Vec<usize>| 3 * cells.iter().filter(|it| covered.contains(it)).count() > 2 * cells.len();
    !are_apart && groups.filter(is_large).any(is_mostly_covered)
}

/// Whether a cell is odd or even, if that is all that its pencilmarks say. ISS has no other way to say it.
pub(crate) fn parity(puzzle: &Puzzle, cell: usize) -> Option<bool> {
    let shape = puzzle.shape();
    let digits = |is_odd: bool| -> Digits {
        shape.digits().iter().filter(|&digit| (shape.value(digit) % 2 == 1) == is_odd).collect()
    };
    let is_marked = !puzzle.is_classic() && puzzle.has_pencilmarks() && puzzle.allowed(cell).len() > 1;
    [true, false].into_iter().find(|&is_odd| is_marked && puzzle.allowed(cell) == digits(is_odd))
}
