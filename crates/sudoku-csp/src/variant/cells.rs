//! Sets of cells as bits, and tables with an entry for each cell.
//!
//! Both come in `W` words of 128 cells. The search is compiled for a few values of `W`, all powers of two.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

use sudoku_prune::Cell;

type Word = u128;

pub(super) const WORD: usize = Word::BITS as usize;

/// The word of a cell, and its place in that. The remainders tell the compiler that no bounds check is needed.
#[inline(always)]
pub(super) fn locate<const W: usize>(cell: Cell) -> (usize, usize) {
    (usize::from(cell) / WORD % W, usize::from(cell) % WORD)
}

/// An entry for each cell.
#[derive(Clone)]
pub(super) struct PerCell<T, const W: usize>(Box<[[T; WORD]; W]>);

impl<T: Copy, const W: usize> PerCell<T, W> {
    pub(super) fn new(entry: T) -> Self {
        // By way of a vector, since the largest tables would not fit on a thread's stack.
        PerCell(vec![[entry; WORD]; W].try_into().ok().expect("it has W words"))
    }

    pub(super) fn entries(&mut self) -> &mut [T] {
        self.0.as_flattened_mut()
    }
}

impl<T, const W: usize> Index<Cell> for PerCell<T, W> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        let (word, place) = locate::<W>(cell);
        &self.0[word][place]
    }
}

impl<T, const W: usize> IndexMut<Cell> for PerCell<T, W> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let (word, place) = locate::<W>(cell);
        &mut self.0[word][place]
    }
}

/// Each bit alone. Looking one up is quicker than shifting so wide a word.
const BITS: [Word; WORD] = {
    let mut bits = [0; WORD];
    let mut place = 0;
    while place < WORD {
        bits[place] = 1 << place;
        place += 1;
    }
    bits
};

/// A set of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cells<const W: usize>([Word; W]);

impl<const W: usize> Cells<W> {
    pub(super) const NONE: Self = Cells([0; W]);

    pub(super) fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Cells::NONE;
        for cell in cells {
            set.insert(cell as Cell);
        }
        set
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, cell: Cell) {
        self.insert_if(true, cell);
    }

    /// It takes the place of a branch.
    #[inline(always)]
    pub(super) fn insert_if(&mut self, condition: bool, cell: Cell) {
        let (word, place) = locate::<W>(cell);
        self.0[word] |= std::hint::select_unpredictable(condition, BITS[place], 0);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, cell: Cell) {
        let (word, place) = locate::<W>(cell);
        self.0[word] &= !BITS[place];
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        let (word, place) = locate::<W>(cell);
        self.0[word] & BITS[place] != 0
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The highest cell of a set that is not empty.
    #[inline(always)]
    pub(super) fn last(self) -> Cell {
        let index = (1..W).rfind(|&index| self.0[index] != 0).unwrap_or(0);
        (index as u32 * Word::BITS + (self.0[index] | 1).ilog2()) as Cell
    }

    /// Takes out the lowest cell.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Cell> {
        for index in 0..W {
            let word = self.0[index];
            if word != 0 {
                self.0[index] = word & (word - 1);
                return Some((index as u32 * Word::BITS + word.trailing_zeros()) as Cell);
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = Cell> {
        CellIter(self)
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: fn(Word, Word) -> Word) -> Self {
        for index in 0..W {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }
}

struct CellIter<const W: usize>(Cells<W>);

impl<const W: usize> Iterator for CellIter<W> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        self.0.pop()
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<const W: usize> Sub for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
