//! A campaign's puzzles: which are in the run, in what order and disguise, and how they are saved.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sudoku_core::{AnyPuzzle, Error, Grid, Puzzle, Rng, Shape, Symmetry};

use crate::plan::SetInfo;
use crate::{Campaign, Results, invalid};

/// A puzzle of a run, with its position in its set.
pub(crate) struct Numbered {
    pub(crate) position: u32,
    pub(crate) puzzle: Puzzle,
}

/// A puzzle as it was read: its position in its set, its number of givens, and its [`text`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedPuzzle(pub(crate) u32, pub(crate) u32, pub(crate) Box<str>);

/// `BOX PUZZLE`, which says all of a puzzle.
pub(crate) fn text(puzzle: &Puzzle) -> String {
    format!("{}x{} {puzzle}", puzzle.shape().box_height(), puzzle.shape().box_width())
}

/// Reads what [`text`] wrote.
pub(crate) fn parse(text: &str) -> Result<Puzzle, Error> {
    let (shape, line) = text.split_once(' ').ok_or_else(|| invalid("a saved puzzle has no box"))?;
    let AnyPuzzle(puzzle) = line.parse()?;
    // A variant's line says its shape, and a classic one only its side.
    if !puzzle.is_classic() {
        return Ok(puzzle);
    }
    let shape: Shape = shape.parse()?;
    if !puzzle.has_pencilmarks() {
        return Grid::from_values(shape, puzzle.givens().values()).map(Puzzle::new);
    }
    Puzzle::from_pencilmarks(shape, (0..puzzle.shape().cell_count()).map(|cell| puzzle.allowed(cell)))
}

impl Campaign {
    /// Adds a set of puzzles.
    pub fn with_set(self, name: &str, puzzles: Vec<Puzzle>) -> Campaign {
        self.with_any_set(name.into(), None, puzzles)
    }

    /// Adds a set as the point of a scaling study at which `quantity` has this value.
    pub fn with_scaling_set(self, quantity: &str, value: u64, puzzles: Vec<Puzzle>) -> Campaign {
        self.with_any_set(format!("{quantity} {value}"), Some((quantity.into(), value)), puzzles)
    }

    pub(crate) fn with_any_set(
        mut self,
        name: String,
        scale: Option<(String, u64)>,
        puzzles: Vec<Puzzle>,
    ) -> Campaign {
        let mut hash = Sha256::new();
        for puzzle in &puzzles {
            hash.update(text(puzzle) + "\n");
        }
        let sha256 = format!("{:x}", hash.finalize());
        self.plan.sets.push(SetInfo { name, puzzles: puzzles.len(), sha256, scale });
        self.sets.push(puzzles);
        self
    }

    /// The positions of this shard's puzzles, in a seeded order, so that any first few are a fair sample.
    fn positions(&self, set: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.sets[set].len()).collect();
        Rng::new(self.plan.seed).shuffle(&mut order);
        order.truncate(self.plan.size(&self.plan.sets[set]));
        order.into_iter().skip(usize::from(self.shard.index) - 1).step_by(self.shard.count.into()).collect()
    }

    pub(crate) fn saved_puzzles(&self, set: usize) -> Vec<SavedPuzzle> {
        let save = |position: usize| {
            let puzzle = &self.sets[set][position];
            SavedPuzzle(
                position as u32,
                puzzle.givens().filled().count() as u32,
                text(puzzle).as_str().into(),
            )
        };
        self.positions(set).into_iter().map(save).collect()
    }

    /// A copy of this shard's puzzles, as the entrants get them.
    pub(crate) fn prepare(&self, set: usize, copy: usize, results: &Results) -> Result<Vec<Numbered>, Error> {
        let numbered = |position: u32, puzzle: &Puzzle| Numbered {
            position,
            puzzle: self.disguise(position, copy, puzzle),
        };
        if let Some(puzzles) = self.sets.get(set) {
            let own = self.positions(set).into_iter();
            return Ok(own.map(|position| numbered(position as u32, &puzzles[position])).collect());
        }
        let saved =
            results.puzzles.get(set).ok_or_else(|| invalid("the results do not hold their puzzles"))?;
        saved.iter().map(|SavedPuzzle(position, _, text)| Ok(numbered(*position, &parse(text)?))).collect()
    }

    fn disguise(&self, position: u32, copy: usize, puzzle: &Puzzle) -> Puzzle {
        if copy == 0 && !(self.plan.shuffle && puzzle.is_classic()) {
            return puzzle.clone();
        }
        if puzzle.is_classic() {
            let stream = (copy as u64) << u32::BITS | u64::from(position);
            return Symmetry::random(puzzle.shape(), &mut Rng::stream(self.plan.seed, stream)).apply(puzzle);
        }
        // Most symmetries of the classic rules would break a variant's.
        let mut images = puzzle.mirror_images();
        Rng::stream(self.plan.seed, position.into()).shuffle(&mut images);
        images.push(puzzle.clone());
        images.swap_remove((copy - 1) % images.len())
    }
}

#[test]
fn a_saved_puzzle_reads_back_on_every_board() {
    for line in [".Shape~4x6", ".Shape~4x4~0-3.Var~A", ".Shape~6x6.Grids~2x2~R1C1~R3C3.~R6C6_1"] {
        let puzzle = Puzzle::from_iss(line).unwrap();
        assert_eq!(parse(&text(&puzzle)), Ok(puzzle));
    }
}
