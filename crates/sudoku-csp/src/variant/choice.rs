//! Where to guess: among few values, and where conflicts have been.
//!
//! Each digit of each cell has a weight. A conflict adds to those that were placed on the way to it, and to the
//! cells of the constraint that failed. The guess goes to the cell, or the digit of a house, with the greatest mean
//! weight for each value beyond its first.

use sudoku_core::{Equation, Primitive, Problem};
use sudoku_prune::mask::{MOST_DIGITS, Mask, positions, size};
use sudoku_prune::{Cell, Domains};

use super::Techniques;
use super::board::Board;
use super::cells::{Cells, PerCell};

/// Before any conflict, a cell weighs as much as the constraints on it.
const OF_A_PEER: f32 = 0.005;
const OF_A_RELATION: f32 = 0.2;
const OF_ANOTHER_CONSTRAINT: f32 = 0.1;

/// Each conflict counts this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.001;

/// What each cell of a failed constraint gains, where the digits placed share 1.
const BLAME_OF_A_CELL: f32 = 0.03;

/// A digit of a house must be this much better than the best cell. Few are, which keeps the search for one short.
const MARGIN: f32 = 1.3;

/// Weights are scaled down long before a float would overflow.
const HEAVIEST: f32 = 1e20;

/// A cell of a sum with this many digits is split in halves.
const WIDE: usize = 4;

/// Leaving a cell only some of its digits.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Guess {
    pub(super) cell: Cell,
    pub(super) digits: Mask,
}

impl Guess {
    /// The guess that rules nothing out.
    pub(super) const VOID: Guess = Guess { cell: 0, digits: !0 };
}

#[derive(Clone)]
pub(super) struct Chooser<const W: usize> {
    techniques: Techniques,
    of_digits: PerCell<[f32; MOST_DIGITS], W>,
    /// What all the digits of a cell have in addition.
    of_cells: PerCell<f32, W>,
    /// For each cell, the most that any of its digits has.
    heaviest: PerCell<f32, W>,
    is_in_sum: PerCell<bool, W>,
    increment: f32,
}

/// The weights of one variable's values, and the heaviest of those.
#[derive(Default)]
struct Values {
    count: usize,
    total: f32,
    /// The weight above the value, in one number. The bits of positive floats are in the floats' order.
    heaviest: u64,
}

impl Values {
    #[inline(always)]
    fn add(&mut self, value: u16, weight: f32) {
        self.count += 1;
        self.total += weight;
        self.heaviest = self.heaviest.max(u64::from(weight.to_bits()) << u16::BITS | u64::from(!value));
    }

    #[inline(always)]
    fn score(&self) -> f32 {
        self.total / (self.count * (self.count - 1)) as f32
    }

    fn best(&self) -> u16 {
        !(self.heaviest as u16)
    }
}

impl<const W: usize> Chooser<W> {
    pub(super) fn new(problem: &Problem, derived: &[Equation], techniques: Techniques) -> Self {
        let mut chooser = Chooser {
            techniques,
            of_digits: PerCell::new([0.0; MOST_DIGITS]),
            of_cells: PerCell::new(1.0),
            heaviest: PerCell::new(0.0),
            is_in_sum: PerCell::new(false),
            increment: 1.0,
        };
        if techniques.weights {
            for (cell, weight) in chooser.of_cells.entries()[..problem.cell_count()].iter_mut().enumerate() {
                *weight = OF_A_PEER * problem.peers(cell).count() as f32;
            }
        }
        chooser.weigh_sums(problem.equations().chain(derived));
        for relation in problem.merged_relations() {
            chooser.weigh(&relation.cells(), OF_A_RELATION);
        }
        for primitive in problem.primitives() {
            match primitive {
                Primitive::Distinct(_) | Primitive::Relation(_) | Primitive::Equation(_) => {}
                _ => chooser.weigh(&primitive.cells(), OF_ANOTHER_CONSTRAINT),
            }
        }
        chooser
    }

    /// The cells of a sum share a weight of 1, since a short one says the most.
    pub(super) fn weigh_sums<'a>(&mut self, equations: impl IntoIterator<Item = &'a Equation>) {
        for equation in equations {
            let cells = equation.cells();
            self.weigh(&cells, 1.0 / cells.len() as f32);
            for cell in cells {
                self.is_in_sum[cell as Cell] = true;
            }
        }
    }

    fn weigh(&mut self, cells: &[usize], weight: f32) {
        for &cell in cells.iter().filter(|_| self.techniques.weights) {
            self.of_cells[cell as Cell] += weight * self.increment;
        }
    }

    /// Learns from a conflict that came after the cells `placed` were filled, in a constraint on `failed`.
    pub(super) fn blame(&mut self, board: &Board<W>, placed: Cells<W>, failed: Cells<W>) {
        if !self.techniques.weights {
            return;
        }
        let share = self.increment / placed.len() as f32;
        for cell in placed.iter() {
            let digit = board.digits(cell).trailing_zeros() as usize % MOST_DIGITS;
            self.of_digits[cell][digit] += share;
            self.heaviest[cell] = self.heaviest[cell].max(self.of_digits[cell][digit]);
        }
        for cell in failed.iter() {
            self.of_cells[cell] += BLAME_OF_A_CELL * self.increment;
        }
        self.increment *= GROWTH;
        if self.increment > HEAVIEST {
            let of_cells = self.of_cells.entries().iter_mut().chain(self.heaviest.entries());
            for weight in self.of_digits.entries().as_flattened_mut().iter_mut().chain(of_cells) {
                // The floor keeps clear of subnormal numbers, which are slow.
                *weight = (*weight / HEAVIEST).max(1.0 / HEAVIEST);
            }
            self.increment /= HEAVIEST;
        }
    }

    #[inline(always)]
    fn weight(&self, cell: Cell, digit: usize) -> f32 {
        self.of_digits[cell][digit] + self.of_cells[cell]
    }

    /// No digit of the cell weighs more.
    #[inline(always)]
    fn ceiling(&self, cell: Cell) -> f32 {
        self.heaviest[cell] + self.of_cells[cell]
    }

    /// The next guess, unless every cell is placed.
    pub(super) fn choose(&self, board: &Board<W>) -> Option<Guess> {
        let (guess, score) = self.best_cell(board)?;
        let has_dual = self.techniques.dual && self.techniques.hidden_singles;
        // A sum learns much from both branches on one of its cells, and next to nothing from the loss of one place.
        if !has_dual || self.is_in_sum[guess.cell] {
            return Some(guess);
        }
        Some(self.better_place(board, MARGIN * score).unwrap_or(guess))
    }

    fn best_cell(&self, board: &Board<W>) -> Option<(Guess, f32)> {
        let mut best = None;
        let mut best_score = 0.0;
        for cell in board.state.open().iter() {
            let digits = board.digits(cell);
            if best.is_some() && self.ceiling(cell) <= best_score * (size(digits) - 1) as f32 {
                continue;
            }
            let mut values = Values::default();
            for digit in positions(digits) {
                values.add(digit as u16, self.weight(cell, digit));
            }
            if best.is_none() || values.score() > best_score {
                best_score = values.score();
                best = Some((self.guess_in(cell, digits, &values), best_score));
            }
        }
        best
    }

    /// The heaviest place of the best digit of a house, if that beats `best_score`.
    #[inline(never)]
    fn better_place(&self, board: &Board<W>, mut best_score: f32) -> Option<Guess> {
        let mut best = None;
        for cell in board.state.open().iter().filter(move |&cell| self.ceiling(cell) > best_score) {
            for digit in positions(board.digits(cell)) {
                // With this as its heaviest place, a digit can win only if it has fewer rivals than this.
                let rivals = self.weight(cell, digit) / best_score;
                if rivals <= 1.0 {
                    continue;
                }
                for places in
                    board.places_around(cell, digit).filter(|places| places.len() <= rivals as u32 + 1)
                {
                    let mut values = Values::default();
                    for place in places.iter() {
                        values.add(place, self.weight(place, digit));
                    }
                    if values.score() > best_score {
                        best_score = values.score();
                        best = Some(Guess { cell: values.best(), digits: 1 << digit });
                    }
                }
            }
        }
        best
    }

    fn guess_in(&self, cell: Cell, digits: Mask, values: &Values) -> Guess {
        if self.techniques.halves && values.count >= WIDE && self.is_in_sum[cell] {
            let lower_half = positions(digits).take(values.count / 2).map(|digit| 1 << digit).sum();
            return Guess { cell, digits: lower_half };
        }
        Guess { cell, digits: 1 << values.best() }
    }
}
