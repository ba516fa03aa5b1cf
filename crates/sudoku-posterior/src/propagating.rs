//! One descent through a variant, which applies its rules after each choice.
//!
//! Without that, nearly every descent would end in a grid that breaks a rule, and count for nothing.

use std::sync::Arc;

use sudoku_core::{Primitive, Problem, Puzzle, Rng};
use sudoku_prune::mask::{self, Mask, is_single, least, positions};
use sudoku_prune::{Cell, Conflict, Domains, Plain, Propagator, Pruned, Strength, Workshop};

use crate::descent::Leaf;

/// Cells are not free of each other, so guesses are damped by these powers: for the cells of rules, for the other
/// cells, and for the peers of a cell. They gave the least error of a few that were tried on three drafts.
const POWER_OF_RULED: f64 = 0.8;
const POWER_OF_OTHERS: f64 = 0.3;
const POWER_OF_PEERS: f64 = 0.5;

pub(crate) struct Propagating {
    puzzle: Puzzle,
    problem: Arc<Problem>,
    propagators: Vec<Propagator>,
    /// For each cell, the propagators that look at it.
    watchers: Vec<Vec<usize>>,
    /// The cells that a rule is about, and then the other shown ones.
    stages: [Vec<Cell>; 2],
    peers: Vec<Vec<Cell>>,
    /// The domains before any choice, unless one is empty.
    root: Option<Plain>,
    board: Board,
    waiting: Vec<usize>,
    is_waiting: Vec<bool>,
    workshop: Workshop,
    /// About how many nanoseconds the propagators have taken.
    pub(crate) effort: u64,
}

/// Plain domains that also note what has changed.
struct Board {
    plain: Plain,
    /// The cells that have lost a digit, and have not been looked at since.
    changed: Vec<Cell>,
}

impl Domains for Board {
    #[inline]
    fn digits(&self, cell: Cell) -> Mask {
        self.plain.digits(cell)
    }

    #[inline]
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Pruned {
        if self.digits(cell) & !allowed != 0 {
            self.changed.push(cell);
        }
        self.plain.keep(cell, allowed)
    }

    fn must_differ(&self, first: Cell, second: Cell) -> bool {
        self.plain.must_differ(first, second)
    }
}

impl Propagating {
    pub(crate) fn new(puzzle: &Puzzle, problem: Problem) -> Propagating {
        let problem = Arc::new(problem);
        let mut propagators = Vec::new();
        let mut watchers = vec![Vec::new(); problem.cell_count()];
        let mut is_ruled = vec![false; problem.cell_count()];
        for primitive in problem.primitives() {
            let propagator = match primitive {
                Primitive::Distinct(cells) => {
                    problem.needed_digits(cells).map(|digits| Propagator::of_house(cells, digits))
                }
                _ => Some(Propagator::new(primitive, &problem, Strength::Combinations)),
            };
            let Some(propagator) = propagator else { continue };
            for cell in primitive.cells() {
                watchers[cell].push(propagators.len());
                is_ruled[cell] |= !matches!(primitive, Primitive::Distinct(_));
            }
            propagators.push(propagator);
        }
        let cells = 0..problem.cell_count() as Cell;
        let (ruled, others) = cells
            .clone()
            .filter(|&cell| problem.is_shown(cell.into()))
            .partition(|&cell| is_ruled[usize::from(cell)]);
        let mut tree = Propagating {
            puzzle: puzzle.clone(),
            is_waiting: vec![false; propagators.len()],
            propagators,
            watchers,
            stages: [ruled, others],
            peers: cells
                .clone()
                .map(|cell| problem.peers(cell.into()).map(|peer| peer as Cell).collect())
                .collect(),
            root: None,
            waiting: Vec::new(),
            workshop: Workshop::new(problem.clone()),
            board: Board { plain: Plain::new(problem.clone()), changed: cells.collect() },
            problem,
            effort: 0,
        };
        if tree.problem.candidates().iter().all(|digits| !digits.is_empty()) && tree.propagate().is_ok() {
            tree.root = Some(tree.board.plain.clone());
        }
        tree
    }

    /// A solution and the logarithm of its weight, or `None` at a dead end.
    pub(crate) fn descend(&mut self, rng: &mut Rng) -> Option<Leaf> {
        self.board.plain.clone_from(self.root.as_ref()?);
        let mut log_weight = 0.0;
        while let Some((cell, is_ruled)) = self.next_cell() {
            let digits = self.board.digits(cell);
            let shares: Vec<f64> = match is_ruled {
                true => positions(digits).map(|digit| self.room_after(cell, digit)).collect(),
                false => positions(digits).map(|digit| self.room_among_peers(cell, digit)).collect(),
            };
            let total: f64 = shares.iter().sum();
            let mut draw = rng.unit() * total;
            let is_drawn = |&(_, share): &(usize, f64)| {
                draw -= share;
                draw < 0.0
            };
            let (digit, share) = positions(digits).zip(shares).find(is_drawn)?;
            log_weight += (total / share).ln();
            self.place(cell, digit).ok()?;
        }
        let grid = self.problem.grid(|cell| least(self.board.digits(cell as Cell)) as usize);
        // The rules about a hidden cell that is still open have not had their last word.
        let is_checked =
            (0..self.problem.cell_count()).all(|cell| is_single(self.board.digits(cell as Cell)));
        (is_checked || self.puzzle.verify(&grid).is_ok())
            .then(|| Leaf { digits: grid.filled().collect(), log_weight })
    }

    /// Of the first stage with an open cell, the one with the fewest digits. A rule's cells come first, since a choice
    /// there matters most.
    fn next_cell(&self) -> Option<(Cell, bool)> {
        let size = |&cell: &Cell| mask::size(self.board.digits(cell));
        let fewest = |stage: &[Cell]| stage.iter().copied().filter(|cell| size(cell) > 1).min_by_key(size);
        fewest(&self.stages[0]).map(|cell| (cell, true)).or_else(|| Some((fewest(&self.stages[1])?, false)))
    }

    /// A guess at how many solutions a digit leaves: the ways to fill the cells, if each were free of the others.
    /// To draw digits by it keeps the weights alike, and any guess keeps the estimate unbiased.
    fn room_after(&mut self, cell: Cell, digit: usize) -> f64 {
        let before = self.board.plain.clone();
        let room = match self.place(cell, digit) {
            Ok(()) => {
                let share = |&cell: &Cell| {
                    mask::size(self.board.digits(cell)) as f64 / mask::size(before.digits(cell)) as f64
                };
                let [ruled, others] =
                    self.stages.each_ref().map(|stage| stage.iter().map(share).product::<f64>());
                (ruled.powf(POWER_OF_RULED) * others.powf(POWER_OF_OTHERS)).max(f64::MIN_POSITIVE)
            }
            Err(Conflict) => 0.0,
        };
        self.board.plain = before;
        room
    }

    /// A quicker guess, for a cell that no rule is about: the share of their digits that its peers keep.
    fn room_among_peers(&self, cell: Cell, digit: usize) -> f64 {
        let peers = self.peers[usize::from(cell)].iter().map(|&peer| self.board.digits(peer));
        let kept = |digits: Mask| 1.0 - 1.0 / mask::size(digits) as f64;
        peers.filter(|digits| digits >> digit & 1 == 1).map(kept).product::<f64>().powf(POWER_OF_PEERS)
    }

    fn place(&mut self, cell: Cell, digit: usize) -> Pruned {
        self.board.changed.clear();
        for propagator in self.waiting.drain(..) {
            self.is_waiting[propagator] = false;
        }
        self.board.keep(cell, 1 << digit)?;
        self.propagate()
    }

    fn propagate(&mut self) -> Pruned {
        loop {
            while let Some(cell) = self.board.changed.pop() {
                let digits = self.board.digits(cell);
                if is_single(digits) {
                    self.peers[usize::from(cell)]
                        .iter()
                        .try_for_each(|&peer| self.board.keep(peer, !digits))?;
                }
                for &propagator in &self.watchers[usize::from(cell)] {
                    if !std::mem::replace(&mut self.is_waiting[propagator], true) {
                        self.waiting.push(propagator);
                    }
                }
            }
            let Some(propagator) = self.waiting.pop() else { return Ok(()) };
            self.is_waiting[propagator] = false;
            self.effort += self.propagators[propagator].cost();
            self.propagators[propagator].prune(&mut self.board, &mut self.workshop)?;
        }
    }
}
