//! The state of a variant: any distinct sets, and equations.
//!
//! Digits move within the boxes, or else the pieces of a jigsaw, or else the rows. A cell in none of these changes
//! alone. The energy counts duplicates in each distinct set, misfits, and equations whose sum is wrong.

use std::cmp::Reverse;

use sudoku_core::{Digits, Grid, Problem, Puzzle, Rng, Rule};

use crate::metropolis::{Landscape, Metropolis};

#[derive(Clone, Copy)]
enum Move {
    /// Two blanks of a house trade digits.
    Swap(usize, usize),
    /// A cell takes one of its candidates at random.
    Redraw(usize),
}

pub(crate) struct VariantState<'a> {
    problem: &'a Problem,
    digits: Vec<usize>,
    /// For each cell, its distinct sets.
    sets_of: Vec<Vec<usize>>,
    /// For each cell, its equations with its coefficient in each.
    terms_of: Vec<Vec<(usize, i32)>>,
    /// For each distinct set and digit, the number of cells that hold it.
    counts: Vec<Vec<u8>>,
    /// For each equation, its sum less what that should be.
    errors: Vec<i32>,
    moves: Vec<Move>,
    energy: i32,
}

impl<'a> VariantState<'a> {
    /// Deals each house of a partition its missing digits at random, and each other cell a candidate.
    pub(crate) fn deal(puzzle: &Puzzle, problem: &'a Problem, rng: &mut Rng) -> VariantState<'a> {
        let mut state = VariantState::empty(problem);
        let givens = puzzle.givens();
        for house in partition(puzzle, problem) {
            let blanks: Vec<usize> =
                house.iter().copied().filter(|&cell| givens.get(cell).is_none()).collect();
            let missing =
                puzzle.shape().digits() - house.iter().filter_map(|&cell| givens.get(cell)).collect();
            let mut digits: Vec<usize> = missing.iter().collect();
            rng.shuffle(&mut digits);
            for (place, (&cell, digit)) in blanks.iter().zip(digits).enumerate() {
                state.put(cell, digit);
                state.moves.extend(blanks[..place].iter().map(|&earlier| Move::Swap(earlier, cell)));
            }
        }
        for (cell, digit) in givens.filled() {
            state.put(cell, digit);
        }
        for (cell, &candidates) in problem.candidates().iter().enumerate() {
            if state.digits[cell] == 0 {
                state.put(cell, draw(candidates, rng));
                state.moves.extend((candidates.len() > 1).then_some(Move::Redraw(cell)));
            }
        }
        rng.shuffle(&mut state.moves);
        state
    }

    fn empty(problem: &'a Problem) -> VariantState<'a> {
        let mut state = VariantState {
            problem,
            digits: vec![0; problem.cell_count()],
            sets_of: vec![Vec::new(); problem.cell_count()],
            terms_of: vec![Vec::new(); problem.cell_count()],
            counts: vec![vec![0; problem.side() + 1]; problem.distinct().count()],
            errors: problem.equations().map(|equation| -equation.total()).collect(),
            moves: Vec::new(),
            energy: problem.equations().filter(|equation| equation.total() != 0).count() as i32,
        };
        for (set, cells) in problem.distinct().enumerate() {
            for &cell in cells {
                state.sets_of[cell].push(set);
            }
        }
        for (number, equation) in problem.equations().enumerate() {
            for &(cell, coefficient) in equation.terms() {
                state.terms_of[cell].push((number, coefficient));
            }
        }
        state
    }

    /// Fills an empty cell.
    fn put(&mut self, cell: usize, digit: usize) {
        self.digits[cell] = digit;
        self.energy += i32::from(!self.problem.candidates()[cell].contains(digit));
        for &set in &self.sets_of[cell] {
            self.energy += i32::from(self.counts[set][digit] > 0);
            self.counts[set][digit] += 1;
        }
        self.add_to_sums(cell, digit as i32);
    }

    /// Empties a cell, and gives its digit.
    fn take(&mut self, cell: usize) -> usize {
        let digit = self.digits[cell];
        self.energy -= i32::from(!self.problem.candidates()[cell].contains(digit));
        for &set in &self.sets_of[cell] {
            self.counts[set][digit] -= 1;
            self.energy -= i32::from(self.counts[set][digit] > 0);
        }
        self.add_to_sums(cell, -(digit as i32));
        digit
    }

    fn add_to_sums(&mut self, cell: usize, amount: i32) {
        for &(equation, coefficient) in &self.terms_of[cell] {
            let error = &mut self.errors[equation];
            self.energy -= i32::from(*error != 0);
            *error += coefficient * amount;
            self.energy += i32::from(*error != 0);
        }
    }

    fn swap(&mut self, first: usize, second: usize) {
        let (of_first, of_second) = (self.take(first), self.take(second));
        self.put(first, of_second);
        self.put(second, of_first);
    }

    /// Makes a move, and takes it back unless the rule accepts it. Gives whether it stays.
    fn offer(&mut self, offered: Move, rule: &Metropolis, rng: &mut Rng) -> bool {
        let before = self.energy;
        match offered {
            Move::Swap(first, second) => {
                self.swap(first, second);
                let stays = rule.accepts(self.energy - before, rng);
                if !stays {
                    self.swap(first, second);
                }
                stays
            }
            Move::Redraw(cell) => {
                let old = self.take(cell);
                self.put(cell, draw(self.problem.candidates()[cell], rng));
                let stays = rule.accepts(self.energy - before, rng);
                if !stays {
                    self.take(cell);
                    self.put(cell, old);
                }
                stays
            }
        }
    }
}

/// One of the candidates at random. A cell without any gets a 1, and stays a misfit.
fn draw(candidates: Digits, rng: &mut Rng) -> usize {
    candidates.iter().nth(rng.below(candidates.len().max(1))).unwrap_or(1)
}

/// Houses that share no cell, and leave out as few as can be: the boxes, or else the regions, or else the first that fit.
fn partition(puzzle: &Puzzle, problem: &Problem) -> Vec<Vec<usize>> {
    let regions = puzzle.rules().iter().filter(|rule| matches!(rule, Rule::Region(_))).map(Rule::cells);
    let families = [puzzle.board().boxes(), regions.collect(), problem.distinct().map(Vec::from).collect()];
    let disjoint_houses = |mut sets: Vec<Vec<usize>>| {
        let mut is_taken = vec![false; problem.cell_count()];
        sets.retain(|cells| {
            let fits = cells.len() == puzzle.shape().side() && cells.iter().all(|&cell| !is_taken[cell]);
            for &cell in cells {
                is_taken[cell] |= fits;
            }
            fits
        });
        sets
    };
    families.into_iter().map(disjoint_houses).min_by_key(|houses| Reverse(houses.len())).unwrap_or_default()
}

impl Landscape for VariantState<'_> {
    fn energy(&self) -> i32 {
        self.energy
    }

    fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn grid(&self) -> Grid {
        self.problem.grid(|cell| self.digits[cell])
    }

    fn wrong_sums(&self) -> Vec<Vec<usize>> {
        let wrong = self.problem.equations().zip(&self.errors).filter(|&(_, &error)| error != 0);
        wrong.map(|(equation, _)| equation.cells()).collect()
    }

    fn sweep(&mut self, rule: &Metropolis, rng: &mut Rng) -> u64 {
        let mut taken = 0;
        for index in 0..self.moves.len() {
            taken += u64::from(self.offer(self.moves[index], rule, rng));
            if self.energy == 0 {
                break;
            }
        }
        taken
    }
}
