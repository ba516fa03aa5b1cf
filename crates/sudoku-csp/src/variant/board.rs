//! The domains, and the rules of cells that differ.

use sudoku_core::Problem;
use sudoku_prune::mask::{self, MOST_DIGITS, Mask, is_single, positions};
use sudoku_prune::{Cell, Conflict, Domains, Pruned};

use super::cells::{Cells, PerCell, WORD, locate};
use super::trace::{Cause, Witness};
use crate::domains::bits;

/// A set of houses: distinct sets that need certain digits.
type Houses = u64;

/// The board looks after this many houses, and the network after any others.
pub(super) const MOST_HOUSES: usize = Houses::BITS as usize;

/// All that a guess changes. It is small, so the search goes back by copying.
#[derive(Clone)]
pub(super) struct State<const W: usize> {
    digits: [[Mask; WORD]; W],
    /// The same from the other side: the cells that may take each digit.
    places: [Cells<W>; MOST_DIGITS],
    /// For each digit, the houses in which it is not yet placed.
    lacking: [Houses; MOST_DIGITS],
    /// The cells that are not yet placed.
    open: Cells<W>,
}

impl<const W: usize> State<W> {
    #[inline(always)]
    pub(super) fn digits(&self, cell: Cell) -> Mask {
        let (word, place) = locate::<W>(cell);
        self.digits[word][place]
    }

    #[inline(always)]
    pub(super) fn open(&self) -> Cells<W> {
        self.open
    }

    #[inline(always)]
    fn set_digits(&mut self, cell: Cell, digits: Mask) {
        let (word, place) = locate::<W>(cell);
        self.digits[word][place] = digits;
    }
}

/// A state, with the news that the rules have not yet heard.
#[derive(Clone)]
pub(super) struct Board<const W: usize> {
    pub(super) state: State<W>,
    /// The cells that have lost a digit.
    changed: Cells<W>,
    /// Those of them that have just one left.
    singles: Cells<W>,
    /// For each digit, the houses in which it has lost a place.
    shrunk: [Houses; MOST_DIGITS],
    peers: PerCell<Cells<W>, W>,
    houses_of: PerCell<Houses, W>,
    houses: Box<[Cells<W>; MOST_HOUSES]>,
    side: usize,
    /// Whether a needed digit leaves the cells that see all its places.
    points: bool,
}

/// Each distinct set that needs certain digits, with those.
pub(super) fn houses(problem: &Problem) -> impl Iterator<Item = (&[usize], sudoku_core::Digits)> {
    problem.distinct().filter_map(|cells| Some((cells, problem.needed_digits(cells)?)))
}

impl<const W: usize> Board<W> {
    /// The board of a problem in which no cell is without a candidate.
    pub(super) fn new(problem: &Problem, points: bool) -> Self {
        let all = Cells::of(0..problem.cell_count());
        let mut board = Board {
            state: State {
                digits: [[0; WORD]; W],
                places: [Cells::NONE; MOST_DIGITS],
                lacking: [0; MOST_DIGITS],
                open: all,
            },
            changed: all,
            singles: Cells::NONE,
            shrunk: [Houses::MAX; MOST_DIGITS],
            peers: PerCell::new(Cells::NONE),
            houses_of: PerCell::new(0),
            houses: Box::new([Cells::NONE; MOST_HOUSES]),
            side: problem.side(),
            points,
        };
        for (cell, &candidates) in (0..).zip(problem.candidates()) {
            let digits = mask::of(candidates);
            board.state.set_digits(cell, digits);
            board.peers[cell] = Cells::of(problem.peers(cell.into()));
            board.singles.insert_if(is_single(digits), cell);
            for digit in positions(digits) {
                board.state.places[digit].insert(cell);
            }
        }
        for (house, (cells, needed)) in houses(problem).take(MOST_HOUSES).enumerate() {
            board.houses[house] = Cells::of(cells.iter().copied());
            for &cell in cells {
                board.houses_of[cell as Cell] |= 1 << house;
            }
            for digit in positions(mask::of(needed)) {
                board.state.lacking[digit] |= 1 << house;
            }
        }
        board
    }

    /// Goes back to a state that the rules had finished with.
    pub(super) fn restore(&mut self, state: &State<W>) {
        self.state.clone_from(state);
        self.changed = Cells::NONE;
        self.singles = Cells::NONE;
        self.shrunk = [0; MOST_DIGITS];
    }

    /// Has the rules look at every cell again.
    pub(super) fn touch_all(&mut self) {
        self.changed = self.changed | self.state.open;
    }

    /// The places of a digit in each house of a cell that lacks it.
    #[inline(always)]
    pub(super) fn places_around(&self, cell: Cell, digit: usize) -> impl Iterator<Item = Cells<W>> {
        let houses = bits(self.houses_of[cell] & self.state.lacking[digit]);
        houses.map(move |house| self.state.places[digit] & self.houses[house % MOST_HOUSES])
    }

    /// Takes from a cell some digits that it has.
    #[inline(always)]
    fn remove(&mut self, cell: Cell, lost: Mask) -> Pruned {
        for digit in positions(lost) {
            self.state.places[digit].remove(cell);
            self.shrunk[digit] |= self.houses_of[cell];
        }
        self.changed.insert(cell);
        self.shrink(cell, lost)
    }

    /// Takes a digit from those of the cells that have it.
    #[inline(always)]
    fn strike(&mut self, digit: usize, cells: Cells<W>) -> Pruned {
        let struck = self.state.places[digit] & cells;
        self.state.places[digit] = self.state.places[digit] - cells;
        self.changed = self.changed | struck;
        for cell in struck.iter() {
            self.shrunk[digit] |= self.houses_of[cell];
            self.shrink(cell, 1 << digit)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn shrink(&mut self, cell: Cell, lost: Mask) -> Pruned {
        let left = self.digits(cell) ^ lost;
        self.state.set_digits(cell, left);
        self.singles.insert_if(is_single(left), cell);
        if left == 0 { Err(Conflict) } else { Ok(()) }
    }

    /// The cells that have lost a digit since this was last asked.
    #[inline(always)]
    pub(super) fn take_changed(&mut self) -> Cells<W> {
        std::mem::replace(&mut self.changed, Cells::NONE)
    }

    #[inline(always)]
    pub(super) fn has_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    /// Naked singles: the last digit of a cell leaves its peers.
    #[inline(always)]
    pub(super) fn place_singles(&mut self) -> Pruned {
        while let Some(cell) = self.singles.pop() {
            let digit = self.digits(cell).trailing_zeros() as usize % MOST_DIGITS;
            self.state.open.remove(cell);
            self.state.lacking[digit] &= !self.houses_of[cell];
            self.strike(digit, self.peers[cell])?;
        }
        Ok(())
    }

    /// A house needs each digit. Looks at those that have lost a place in one.
    #[inline(never)]
    pub(super) fn scan_houses(&mut self, witness: &mut impl Witness<W>) -> Pruned {
        for digit in 0..self.side.min(MOST_DIGITS) {
            for house in bits(std::mem::take(&mut self.shrunk[digit]) & self.state.lacking[digit]) {
                let cells = self.houses[house % MOST_HOUSES];
                let pruned = self.need_digit(digit, cells);
                witness.saw(|| Cause::House(cells, digit), &self.state, pruned)?;
            }
        }
        Ok(())
    }

    /// One of these cells holds the digit. If only one can, it does: a hidden single. Otherwise, with pointing,
    /// the digit leaves each cell that must differ from all that can.
    #[inline(always)]
    fn need_digit(&mut self, digit: usize, cells: Cells<W>) -> Pruned {
        let mut places = self.state.places[digit] & cells;
        let first = places.pop().ok_or(Conflict)?;
        if places.is_empty() {
            return self.keep(first, 1 << digit);
        }
        if !self.points {
            return Ok(());
        }
        // The two ends are the places least likely to share a peer, so this is nearly always empty at once.
        let mut seen = self.state.places[digit] & (self.peers[first] - cells) & self.peers[places.last()];
        while !seen.is_empty() {
            let Some(place) = places.pop() else { return self.strike(digit, seen) };
            seen = seen & self.peers[place];
        }
        Ok(())
    }
}

impl<const W: usize> Domains for Board<W> {
    #[inline(always)]
    fn digits(&self, cell: Cell) -> Mask {
        self.state.digits(cell)
    }

    #[inline(always)]
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Pruned {
        let lost = self.digits(cell) & !allowed;
        if lost == 0 { Ok(()) } else { self.remove(cell, lost) }
    }

    #[inline(always)]
    fn must_differ(&self, first: Cell, second: Cell) -> bool {
        self.peers[first].contains(second)
    }

    #[inline(always)]
    fn all_differ(&self, cells: impl Iterator<Item = Cell>) -> bool {
        let mut earlier = Cells::NONE;
        for cell in cells {
            if !(earlier - self.peers[cell]).is_empty() {
                return false;
            }
            earlier.insert(cell);
        }
        true
    }

    #[inline(always)]
    fn need(&mut self, digits: Mask, cells: &[Cell]) -> Pruned {
        let set = Cells::of(cells.iter().map(|&cell| cell.into()));
        positions(digits).try_for_each(|digit| self.need_digit(digit, set))
    }
}
