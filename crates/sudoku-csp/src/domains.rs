//! The state of a search: which digits each cell may take, and which places each digit has in a house.
//!
//! Both views are bit sets, kept in step, so that a naked single and a hidden single are the same thing:
//! a set that has fallen to one bit. Digits count from 0 here, as bits do.

use sudoku_core::{Grid, Puzzle, Shape};

/// The positions of the bits of a set, lowest first.
#[inline]
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}

#[inline]
pub(crate) fn at_most_one(set: u64) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// A digit in a cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pair {
    cell: u16,
    digit: u16,
}

impl Pair {
    #[inline]
    pub(crate) fn new(cell: usize, digit: usize) -> Pair {
        Pair { cell: cell as u16, digit: digit as u16 }
    }

    #[inline]
    pub(crate) fn cell(self) -> usize {
        self.cell.into()
    }

    #[inline]
    pub(crate) fn digit(self) -> usize {
        self.digit.into()
    }
}

/// Where a cell sits in one of its houses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Seat {
    /// The number of the set of places of the house's first digit. The other digits follow.
    pub(crate) sets: usize,
    /// The cell's bit in those sets.
    pub(crate) bit: u64,
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    removed: usize,
    assigned: usize,
}

pub(crate) struct Domains {
    shape: Shape,
    side: usize,
    seats: Vec<[Seat; 3]>,
    /// For each set, what its bits stand for: bit `b` of set `s` is `pairs[s * side + b]`.
    pairs: Vec<Pair>,
    /// The domain of each cell, then the places of each digit in each house.
    sets: Vec<u64>,
    is_assigned: Vec<bool>,
    /// The trails, by which the search goes back.
    removed: Vec<Pair>,
    assigned: Vec<usize>,
    /// The sets in `queue[head..tail]` have fallen to one bit or none, and wait for the rules.
    queue: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Domains {
    pub(crate) fn new(shape: Shape) -> Domains {
        let (side, cells) = (shape.side(), shape.cell_count());
        let mut seats = vec![[Seat::default(); 3]; cells];
        let mut pairs: Vec<Pair> =
            (0..cells * side).map(|index| Pair::new(index / side, index % side)).collect();
        for (house, members) in shape.houses().enumerate() {
            for (place, &cell) in members.iter().enumerate() {
                let nth = shape.houses_of(cell).partition_point(|&other| other < house);
                seats[cell][nth] = Seat { sets: cells + house * side, bit: 1 << place };
            }
            pairs.extend((0..side).flat_map(|digit| members.iter().map(move |&cell| Pair::new(cell, digit))));
        }
        let sets = pairs.len() / side;
        Domains {
            shape,
            side,
            seats,
            pairs,
            sets: vec![0; sets],
            is_assigned: vec![false; cells],
            removed: Vec::new(),
            assigned: Vec::new(),
            // A set is queued at most twice before the search goes back: at one bit, and at none.
            queue: vec![0; 2 * sets + 1],
            head: 0,
            tail: 0,
        }
    }

    /// Starts on a puzzle of this shape.
    pub(crate) fn load(&mut self, puzzle: &Puzzle) {
        self.sets.fill(0);
        self.removed.clear();
        self.assigned.clear();
        let sets = &mut self.sets[..];
        for (cell, digits) in puzzle.candidates().into_iter().enumerate() {
            self.is_assigned[cell] = puzzle.givens().get(cell).is_some();
            for digit in digits.iter() {
                insert(sets, &self.seats, Pair::new(cell, digit - 1));
            }
        }
        let mut tail = 0;
        for (number, &set) in sets.iter().enumerate() {
            self.queue[tail] = number as u32;
            tail += usize::from(at_most_one(set));
        }
        self.head = 0;
        self.tail = tail;
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// A set by its number. That of a cell is its domain.
    #[inline]
    pub(crate) fn set(&self, number: usize) -> u64 {
        self.sets[number]
    }

    #[inline]
    pub(crate) fn is_domain(&self, number: usize) -> bool {
        number < self.seats.len()
    }

    /// The number of the set of a digit's places in a house.
    #[inline]
    pub(crate) fn places(&self, house: usize, digit: usize) -> usize {
        self.seats.len() + house * self.shape.side() + digit
    }

    /// Whose places a set holds, unless it is a domain.
    pub(crate) fn house_and_digit(&self, number: usize) -> Option<(usize, usize)> {
        number.checked_sub(self.seats.len()).map(|index| (index / self.side, index % self.side))
    }

    /// What a bit of a set stands for.
    #[inline]
    pub(crate) fn pair(&self, number: usize, bit: usize) -> Pair {
        self.pairs[number * self.side + bit]
    }

    #[inline]
    pub(crate) fn seats(&self, cell: usize) -> &[Seat; 3] {
        &self.seats[cell]
    }

    #[inline]
    pub(crate) fn is_assigned(&self, cell: usize) -> bool {
        self.is_assigned[cell]
    }

    /// The cells that are not assigned, with their domains.
    #[inline]
    pub(crate) fn open(&self) -> impl Iterator<Item = (usize, u64)> {
        let cells = self.is_assigned.iter().zip(&self.sets).enumerate();
        cells.filter(|(_, (is_assigned, _))| !**is_assigned).map(|(cell, (_, &domain))| (cell, domain))
    }

    /// The sets of places that have two or more, with their numbers.
    pub(crate) fn open_places(&self) -> impl Iterator<Item = (usize, u64)> {
        self.sets.iter().copied().enumerate().skip(self.seats.len()).filter(|&(_, set)| !at_most_one(set))
    }

    /// The grid, once every cell is assigned.
    pub(crate) fn grid(&self) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for cell in 0..self.seats.len() {
            grid.set(cell, self.sets[cell].trailing_zeros() as usize + 1);
        }
        grid
    }

    /// Leaves a cell only this digit.
    #[inline]
    pub(crate) fn assign(&mut self, pair: Pair) {
        self.is_assigned[pair.cell()] = true;
        self.assigned.push(pair.cell());
        self.keep::<0>(pair.cell(), 1 << pair.digit());
    }

    /// Leaves a digit only this place in the cell's three houses.
    #[inline]
    pub(crate) fn prune_peers(&mut self, pair: Pair) {
        let [row, column, block] = self.seats[pair.cell()];
        self.keep::<1>(row.sets + pair.digit(), row.bit);
        self.keep::<2>(column.sets + pair.digit(), column.bit);
        self.keep::<3>(block.sets + pair.digit(), block.bit);
    }

    /// Cuts a set down to one of its bits, and removes the rest from the other sets that hold them.
    ///
    /// The set is the `OWN`th of their [holders]. It is not queued, since the caller knows what is left.
    #[inline(always)]
    fn keep<const OWN: usize>(&mut self, number: usize, wanted: u64) {
        let sets = &mut self.sets[..];
        let queue = &mut self.queue[..];
        let mut tail = self.tail;
        for bit in bits(std::mem::replace(&mut sets[number], wanted) ^ wanted) {
            let pair = self.pairs[number * self.side + bit];
            self.removed.push(pair);
            for (nth, (number, bit)) in holders(&self.seats, pair).into_iter().enumerate() {
                if nth != OWN {
                    tail = clear(&mut sets[number], bit, number, queue, tail);
                }
            }
        }
        self.tail = tail;
    }

    /// Removes from both views a pair that is in them.
    pub(crate) fn remove(&mut self, pair: Pair) {
        self.removed.push(pair);
        for (number, bit) in holders(&self.seats, pair) {
            self.tail = clear(&mut self.sets[number], bit, number, &mut self.queue, self.tail);
        }
    }

    /// The next set that has fallen to one bit or none.
    #[inline]
    pub(crate) fn dequeue(&mut self) -> Option<usize> {
        (self.head < self.tail).then(|| {
            self.head += 1;
            self.queue[self.head - 1] as usize
        })
    }

    pub(crate) fn mark(&self) -> Mark {
        Mark { removed: self.removed.len(), assigned: self.assigned.len() }
    }

    /// What has been removed since a state on the way to this one.
    pub(crate) fn removed_since(&self, mark: Mark) -> &[Pair] {
        &self.removed[mark.removed..]
    }

    /// Goes back to a state in which the queue was empty.
    pub(crate) fn undo(&mut self, mark: Mark) {
        let (sets, seats) = (&mut self.sets[..], &self.seats[..]);
        for pair in self.removed.drain(mark.removed..) {
            insert(sets, seats, pair);
        }
        for cell in self.assigned.drain(mark.assigned..) {
            self.is_assigned[cell] = false;
        }
        self.head = 0;
        self.tail = 0;
    }
}

/// The four sets that hold a pair, and its bit in each.
#[inline(always)]
fn holders(seats: &[[Seat; 3]], pair: Pair) -> [(usize, u64); 4] {
    let [row, column, block] = &seats[pair.cell()];
    let place = |seat: &Seat| (seat.sets + pair.digit(), seat.bit);
    [(pair.cell(), 1 << pair.digit()), place(row), place(column), place(block)]
}

#[inline(always)]
fn insert(sets: &mut [u64], seats: &[[Seat; 3]], pair: Pair) {
    for (number, bit) in holders(seats, pair) {
        sets[number] |= bit;
    }
}

/// Takes a bit from a set, queues the set if at most one is left, and gives the queue's new tail.
#[inline(always)]
fn clear(set: &mut u64, bit: u64, number: usize, queue: &mut [u32], tail: usize) -> usize {
    *set ^= bit;
    // Written always and kept sometimes, since a branch here could not be predicted.
    queue[tail] = number as u32;
    tail + usize::from(at_most_one(*set))
}
