use sudoku_core::{Budget, Candidate, Digits, Grid, Halt, Puzzle, Shape, Watch};

use crate::Deduction;
use crate::variant::Sheet;

/// A set of a house's cells, numbered from 1 in the order of [`Shape::house`]. With the type of a set of
/// digits, one piece of code serves "the digits of a cell" and "the places of a digit".
pub(crate) type Slots = Digits;

/// A set of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// The digits of a cell.
    Cell(usize),
    /// The places of a digit in a house.
    House { house: usize, digit: usize },
}

/// Where a cell sits in one of its houses.
#[derive(Clone, Copy, Debug)]
struct Seat {
    house: usize,
    slot: usize,
}

/// Which rules a position is under.
#[derive(Clone, Debug)]
pub(crate) enum Rules {
    Classic,
    /// The sheet does the work. The position only shows its digits and candidates.
    Variant(Box<Sheet>),
    /// A variant whose rules could not be taken in.
    Unread,
}

/// A puzzle part of the way to its solution: the filled cells, and the candidates of the others.
#[derive(Clone, Debug)]
pub struct Position {
    values: Grid,
    blanks: usize,
    clashes: bool,
    pub(crate) rules: Rules,
    side: usize,
    /// What is left of each choice: first the cells, then each house's digits.
    open: Vec<Digits>,
    /// For each house, the digits that it lacks.
    missing: Vec<Digits>,
    houses: Vec<&'static [usize]>,
    seats: Vec<[Seat; 3]>,
}

impl Position {
    /// The start of a puzzle: exactly its candidates, less those that a filled cell rules out.
    ///
    /// That of a variant that is too large to [lower](sudoku_core::Problem::new) has no candidates, is neither solved
    /// nor broken, and is refused by [`Logic`](crate::Logic).
    pub fn new(puzzle: &Puzzle) -> Position {
        if puzzle.is_classic() {
            return Position::of_classic(puzzle);
        }
        Position::watched(puzzle, &Budget::unlimited().start()).unwrap_or_else(|_| Position::unread(puzzle))
    }

    /// As [`Position::new`], but it fails if a variant is too large, or if the watch stops it in taking in the rules.
    pub fn watched(puzzle: &Puzzle, watch: &Watch) -> Result<Position, Halt> {
        if puzzle.is_classic() {
            return Ok(Position::of_classic(puzzle));
        }
        let rules = Rules::Variant(Box::new(Sheet::new(puzzle, watch)?));
        let mut position = Position { rules, ..Position::unread(puzzle) };
        position.show_sheet();
        Ok(position)
    }

    /// A puzzle's givens alone, for when [`Position::watched`] fails. Not part of the public API.
    #[doc(hidden)]
    pub fn unread(puzzle: &Puzzle) -> Position {
        let shape = puzzle.shape();
        Position {
            values: puzzle.givens().clone(),
            blanks: 0,
            clashes: false,
            rules: Rules::Unread,
            side: shape.side(),
            open: vec![Digits::NONE; shape.cell_count()],
            missing: Vec::new(),
            houses: Vec::new(),
            seats: vec![[Seat { house: 0, slot: 0 }; 3]; shape.cell_count()],
        }
    }

    fn of_classic(puzzle: &Puzzle) -> Position {
        let shape = puzzle.shape();
        let side = shape.side();
        let mut seats = vec![[Seat { house: 0, slot: 0 }; 3]; shape.cell_count()];
        for (house, cells) in shape.houses().enumerate() {
            for (&cell, slot) in cells.iter().zip(1..) {
                seats[cell][house / side] = Seat { house, slot };
            }
        }
        let mut position = Position {
            values: puzzle.givens().clone(),
            blanks: shape.cell_count() - puzzle.givens().filled().count(),
            clashes: puzzle.clash().is_some(),
            rules: Rules::Classic,
            side,
            open: vec![Digits::NONE; shape.cell_count() + shape.house_count() * side],
            missing: vec![shape.digits(); shape.house_count()],
            houses: shape.houses().collect(),
            seats,
        };
        for (cell, digits) in puzzle.candidates().into_iter().enumerate() {
            if puzzle.givens().get(cell).is_some() {
                for &house in shape.houses_of(cell) {
                    position.missing[house] -= digits;
                }
            } else {
                for digit in digits.iter() {
                    position.restore(Candidate::new(cell, digit));
                }
            }
        }
        position
    }

    /// The filled cells.
    pub fn values(&self) -> &Grid {
        &self.values
    }

    /// The candidates of a cell. A filled cell has none.
    ///
    /// # Panics
    /// If the cell is out of range.
    #[inline]
    pub fn candidates(&self, cell: usize) -> Digits {
        self.open[..self.seats.len()][cell]
    }

    /// Whether every cell is filled, with no clash.
    pub fn is_solved(&self) -> bool {
        match &self.rules {
            Rules::Classic => self.blanks == 0 && !self.clashes,
            Rules::Variant(sheet) => sheet.is_solved(&self.values),
            Rules::Unread => false,
        }
    }

    /// Whether it plainly has no solution: digits clash, a cell has no candidate, a digit has no place or a rule
    /// cannot be kept.
    pub fn is_broken(&self) -> bool {
        match &self.rules {
            Rules::Classic => self.is_classic_broken(),
            Rules::Variant(sheet) => sheet.is_broken(&self.values),
            Rules::Unread => false,
        }
    }

    fn is_classic_broken(&self) -> bool {
        self.clashes
            || self.values.values().zip(&self.open).any(|(value, digits)| value == 0 && digits.is_empty())
            || self.house_digits().any(|(house, digit)| self.places(house, digit).is_empty())
    }

    /// Carries out a deduction that was found in this position or an earlier one, and says whether that
    /// changed anything.
    ///
    /// # Panics
    /// If the deduction belongs to another shape.
    pub fn apply(&mut self, deduction: &Deduction) -> bool {
        assert_eq!(deduction.shape, self.shape(), "the deduction belongs to another shape");
        if !matches!(self.rules, Rules::Classic) {
            return self.apply_to_sheet(deduction);
        }
        let mut changed = false;
        for &candidate in deduction.eliminations() {
            changed |= self.has(candidate);
            self.remove(candidate);
        }
        for &candidate in deduction.placements() {
            if self.has(candidate) {
                self.place(candidate);
                changed = true;
            }
        }
        changed
    }

    fn apply_to_sheet(&mut self, deduction: &Deduction) -> bool {
        let open =
            |candidates: &[Candidate]| Vec::from_iter(candidates.iter().copied().filter(|&it| self.has(it)));
        let (eliminations, placements) = (open(deduction.eliminations()), open(deduction.placements()));
        let Rules::Variant(sheet) = &mut self.rules else { return false };
        eliminations.iter().for_each(|&candidate| sheet.remove(candidate));
        for &candidate in &placements {
            sheet.place(candidate);
            self.values.set(candidate.cell(), candidate.digit());
        }
        self.show_sheet();
        !eliminations.is_empty() || !placements.is_empty()
    }

    fn show_sheet(&mut self) {
        if let Rules::Variant(sheet) = &self.rules {
            self.open = self.cells().map(|cell| sheet.candidates(cell)).collect();
        }
    }

    fn place(&mut self, candidate: Candidate) {
        for (choice, _) in self.choices_of(candidate) {
            self.open(choice).iter().for_each(|member| self.remove(self.member(choice, member)));
            if let Choice::House { house, digit } = choice {
                self.missing[house] -= Digits::only(digit);
            }
        }
        self.values.set(candidate.cell(), candidate.digit());
        self.blanks -= 1;
    }

    #[inline]
    pub(crate) fn remove(&mut self, candidate: Candidate) {
        for (choice, member) in self.choices_of(candidate) {
            let index = self.index(choice);
            self.open[index] -= Digits::only(member);
        }
    }

    #[inline]
    pub(crate) fn restore(&mut self, candidate: Candidate) {
        for (choice, member) in self.choices_of(candidate) {
            let index = self.index(choice);
            self.open[index] |= Digits::only(member);
        }
    }

    #[inline]
    fn index(&self, choice: Choice) -> usize {
        match choice {
            Choice::Cell(cell) => cell,
            Choice::House { house, digit } => self.seats.len() + house * self.side + digit - 1,
        }
    }
}

/// The questions that techniques ask.
impl Position {
    pub(crate) fn shape(&self) -> Shape {
        self.values.shape()
    }

    pub(crate) fn cells(&self) -> std::ops::Range<usize> {
        0..self.seats.len()
    }

    /// The cells with exactly two candidates.
    pub(crate) fn bivalue_cells(&self) -> Vec<usize> {
        self.cells().filter(|&cell| self.candidates(cell).len() == 2).collect()
    }

    /// The houses in the order that the scale scans them: boxes, columns, rows.
    pub(crate) fn houses(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let side = self.side;
        (2 * side..3 * side).chain(side..2 * side).chain(0..side)
    }

    pub(crate) fn is_box(&self, house: usize) -> bool {
        house >= 2 * self.side
    }

    pub(crate) fn missing(&self, house: usize) -> Digits {
        self.missing[house]
    }

    /// Each house with each digit that it lacks.
    pub(crate) fn house_digits(&self) -> impl Iterator<Item = (usize, usize)> {
        self.houses().flat_map(|house| self.missing[house].iter().map(move |digit| (house, digit)))
    }

    #[inline]
    pub(crate) fn places(&self, house: usize, digit: usize) -> Slots {
        self.open(Choice::House { house, digit })
    }

    pub(crate) fn cells_at(&self, house: usize, slots: Slots) -> impl Iterator<Item = usize> + Clone + use<> {
        let cells = self.houses[house];
        slots.iter().map(move |slot| cells[slot - 1])
    }

    /// The cells of a house that can take a digit.
    pub(crate) fn spots(&self, house: usize, digit: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        self.cells_at(house, self.places(house, digit))
    }

    /// The cells of a house that have candidates, each with them.
    pub(crate) fn blanks_in(&self, house: usize) -> impl Iterator<Item = (usize, Digits)> {
        self.houses[house]
            .iter()
            .map(|&cell| (cell, self.candidates(cell)))
            .filter(|(_, set)| !set.is_empty())
    }

    /// The row, the column and the box of a cell.
    #[inline]
    pub(crate) fn houses_of(&self, cell: usize) -> [usize; 3] {
        let [row, column, boxed] = &self.seats[cell];
        [row.house, column.house, boxed.house]
    }

    #[inline]
    pub(crate) fn lies_in(&self, cell: usize, house: usize) -> bool {
        self.houses_of(cell).contains(&house)
    }

    /// The houses that hold all of some cells, of which there is at least one.
    pub(crate) fn common_houses(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let all_in = move |&house: &usize| cells.iter().all(|&cell| self.lies_in(cell, house));
        self.houses_of(cells[0]).into_iter().filter(all_in)
    }

    /// Whether two cells differ and share a house.
    #[inline]
    pub(crate) fn sees(&self, a: usize, b: usize) -> bool {
        let (own, other) = (self.houses_of(a), self.houses_of(b));
        a != b && (own[0] == other[0] || own[1] == other[1] || own[2] == other[2])
    }

    #[inline]
    pub(crate) fn has(&self, candidate: Candidate) -> bool {
        self.candidates(candidate.cell()).contains(candidate.digit())
    }

    /// The candidates that these cells have among these digits.
    pub(crate) fn among(&self, cells: impl IntoIterator<Item = usize>, digits: Digits) -> Vec<Candidate> {
        let own =
            |cell| (self.candidates(cell) & digits).iter().map(move |digit| Candidate::new(cell, digit));
        cells.into_iter().flat_map(own).collect()
    }

    /// The candidates that are false if one of `cells` holds `digit`, whichever it is.
    pub(crate) fn seen_by(&self, cells: impl Iterator<Item = usize> + Clone, digit: usize) -> Vec<Candidate> {
        let mut seen = Vec::new();
        let Some(first) = cells.clone().next() else { return seen };
        for house in self.houses_of(first) {
            for spot in self.spots(house, digit) {
                let candidate = Candidate::new(spot, digit);
                if cells.clone().all(|cell| self.sees(cell, spot)) && !seen.contains(&candidate) {
                    seen.push(candidate);
                }
            }
        }
        seen
    }

    /// Every candidate, cell by cell.
    pub(crate) fn all_candidates(&self) -> Vec<Candidate> {
        self.among(self.cells(), self.shape().digits())
    }

    /// The four choices that a candidate is in (cell, box, row, column), each with its number there.
    #[inline]
    pub(crate) fn choices_of(&self, candidate: Candidate) -> [(Choice, usize); 4] {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        let seat = |seat: Seat| (Choice::House { house: seat.house, digit }, seat.slot);
        let [row, column, boxed] = self.seats[cell];
        [(Choice::Cell(cell), digit), seat(boxed), seat(row), seat(column)]
    }

    /// The numbers of the members that a choice has left.
    #[inline]
    pub(crate) fn open(&self, choice: Choice) -> Digits {
        self.open[self.index(choice)]
    }

    #[inline]
    pub(crate) fn member(&self, choice: Choice, number: usize) -> Candidate {
        match choice {
            Choice::Cell(cell) => Candidate::new(cell, number),
            Choice::House { house, digit } => Candidate::new(self.houses[house][number - 1], digit),
        }
    }
}
