use std::sync::Arc;

use sudoku_core::{Budget, Candidate, Digits, Grid, Halt, Problem, Puzzle, Shape, Watch};

use crate::Deduction;
use crate::layout::{Kind, Layout, Purpose, Seat};
use crate::variant::Sheet;

/// A set of a house's cells, numbered from 1 in the order that the layout lists them. With the type of a set of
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

/// Which rules a position is under.
#[derive(Clone, Debug)]
pub(crate) enum Rules {
    /// Those of its layout and no others, as in a classic puzzle.
    OfLayout,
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
    cell_count: usize,
    layout: Arc<Layout>,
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
            cell_count: shape.cell_count(),
            layout: Arc::new(Layout::new(shape, Purpose::Solving, Vec::new())),
        }
    }

    fn of_classic(puzzle: &Puzzle) -> Position {
        let layout = Layout::classic(puzzle.shape());
        let position = Position::of_layout(layout, puzzle.givens().clone(), &puzzle.candidates());
        Position { clashes: puzzle.clash().is_some(), ..position }
    }

    /// A position under the rules of a layout alone. The candidates lack those that the `values` rule out.
    pub(crate) fn of_layout(layout: Arc<Layout>, values: Grid, candidates: &[Digits]) -> Position {
        let shape = values.shape();
        let mut position = Position {
            values,
            blanks: 0,
            clashes: false,
            rules: Rules::OfLayout,
            side: shape.side(),
            open: vec![Digits::NONE; shape.cell_count() + layout.houses.len() * shape.side()],
            missing: vec![shape.digits(); layout.houses.len()],
            cell_count: shape.cell_count(),
            layout: layout.clone(),
        };
        for &cell in &layout.cells {
            if let Some(digit) = position.values.get(cell) {
                for &house in &layout.houses_of[cell] {
                    position.missing[house] -= Digits::only(digit);
                }
            } else {
                position.blanks += 1;
                for digit in candidates[cell].iter() {
                    position.restore(Candidate::new(cell, digit));
                }
            }
        }
        position
    }

    /// The start of a variant, under those of its rules that a layout has.
    pub(crate) fn of_variant(layout: Layout, puzzle: &Puzzle, problem: &Problem) -> Position {
        let mut position =
            Position::of_layout(Arc::new(layout), Grid::empty(puzzle.shape()), problem.candidates());
        for (cell, digit) in puzzle.givens().filled() {
            let given = Candidate::new(cell, digit);
            if position.has(given) {
                position.place(given);
            } else {
                position.clashes = true;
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
        self.open[..self.cell_count][cell]
    }

    /// Whether every cell is filled, with no clash.
    pub fn is_solved(&self) -> bool {
        match &self.rules {
            Rules::OfLayout => self.blanks == 0 && !self.clashes,
            Rules::Variant(sheet) => sheet.is_solved(&self.values),
            Rules::Unread => false,
        }
    }

    /// Whether it plainly has no solution: digits clash, a cell has no candidate, a digit has no place or a rule
    /// cannot be kept.
    pub fn is_broken(&self) -> bool {
        match &self.rules {
            Rules::OfLayout => self.is_layout_broken(),
            Rules::Variant(sheet) => sheet.is_broken(&self.values),
            Rules::Unread => false,
        }
    }

    fn is_layout_broken(&self) -> bool {
        let is_emptied = |&cell: &usize| self.values.get(cell).is_none() && self.open[cell].is_empty();
        self.clashes
            || self.layout.cells.iter().any(is_emptied)
            || self.house_digits().any(|(house, digit)| self.places(house, digit).is_empty())
    }

    /// Carries out a deduction that was found in this position or an earlier one, and says whether that
    /// changed anything.
    ///
    /// # Panics
    /// If the deduction belongs to another shape.
    pub fn apply(&mut self, deduction: &Deduction) -> bool {
        assert_eq!(deduction.shape, self.shape(), "the deduction belongs to another shape");
        if !matches!(self.rules, Rules::OfLayout) {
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
        let layout = self.layout.clone();
        for rival in self.stray_rivals(candidate) {
            self.remove(rival);
        }
        for (choice, _) in choices(&layout, candidate) {
            for member in self.open(choice).iter() {
                self.remove(self.member(choice, member));
            }
            if let Choice::House { house, digit } = choice {
                self.missing[house] -= Digits::only(digit);
            }
        }
        self.values.set(candidate.cell(), candidate.digit());
        self.blanks -= 1;
    }

    #[inline]
    pub(crate) fn remove(&mut self, candidate: Candidate) {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        self.open[cell] -= Digits::only(digit);
        for &Seat { house, slot } in &self.layout.seats[cell] {
            let index = self.index(Choice::House { house, digit });
            self.open[index] -= Slots::only(slot);
        }
    }

    #[inline]
    pub(crate) fn restore(&mut self, candidate: Candidate) {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        self.open[cell] |= Digits::only(digit);
        for &Seat { house, slot } in &self.layout.seats[cell] {
            let index = self.index(Choice::House { house, digit });
            self.open[index] |= Slots::only(slot);
        }
    }

    #[inline]
    fn index(&self, choice: Choice) -> usize {
        match choice {
            Choice::Cell(cell) => cell,
            Choice::House { house, digit } => self.cell_count + house * self.side + digit - 1,
        }
    }
}

#[inline]
fn choices(layout: &Layout, candidate: Candidate) -> impl Iterator<Item = (Choice, usize)> {
    let (cell, digit) = (candidate.cell(), candidate.digit());
    let seats = &layout.seats[cell];
    (0..seats.len() + 1).map(move |index| match index.checked_sub(1) {
        None => (Choice::Cell(cell), digit),
        Some(seat) => (Choice::House { house: seats[seat].house, digit }, seats[seat].slot),
    })
}

/// The questions that techniques ask.
impl Position {
    pub(crate) fn shape(&self) -> Shape {
        self.values.shape()
    }

    pub(crate) fn cells(&self) -> std::ops::Range<usize> {
        0..self.cell_count
    }

    #[inline]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.layout.purpose == Purpose::Classic
    }

    /// The cells that must differ from a cell.
    pub(crate) fn peers(&self, cell: usize) -> &[usize] {
        &self.layout.peers[cell]
    }

    /// The cells with exactly two candidates.
    pub(crate) fn bivalue_cells(&self) -> Vec<usize> {
        self.cells().filter(|&cell| self.candidates(cell).len() == 2).collect()
    }

    /// The houses in the order that the scale scans them: boxes, columns, rows, and then any others.
    pub(crate) fn houses(&self) -> impl Iterator<Item = usize> + Clone {
        self.layout.scan_order.iter().copied()
    }

    #[inline]
    pub(crate) fn kind(&self, house: usize) -> Kind {
        self.layout.kinds[house]
    }

    #[inline]
    pub(crate) fn is_box(&self, house: usize) -> bool {
        self.kind(house) == Kind::Box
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

    pub(crate) fn cells_at(&self, house: usize, slots: Slots) -> impl Iterator<Item = usize> + Clone {
        let cells = &self.layout.houses[house][..];
        slots.iter().map(move |slot| cells[slot - 1])
    }

    /// The cells of a house that can take a digit.
    pub(crate) fn spots(&self, house: usize, digit: usize) -> impl Iterator<Item = usize> + Clone {
        self.cells_at(house, self.places(house, digit))
    }

    /// The cells of a house that have candidates, each with them.
    pub(crate) fn blanks_in(&self, house: usize) -> impl Iterator<Item = (usize, Digits)> {
        self.layout.houses[house]
            .iter()
            .map(|&cell| (cell, self.candidates(cell)))
            .filter(|(_, set)| !set.is_empty())
    }

    /// The houses of a cell: in a classic grid, its row, its column and its box.
    #[inline]
    pub(crate) fn houses_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.layout.houses_of[cell].iter().copied()
    }

    #[inline]
    pub(crate) fn lies_in(&self, cell: usize, house: usize) -> bool {
        self.layout.lies_in(cell, house)
    }

    /// The houses that hold all of some cells, of which there is at least one.
    pub(crate) fn common_houses(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        let all_in = move |&house: &usize| cells.iter().all(|&cell| self.lies_in(cell, house));
        self.houses_of(cells[0]).filter(all_in)
    }

    /// Whether two cells must differ. No cell sees itself.
    #[inline]
    pub(crate) fn sees(&self, a: usize, b: usize) -> bool {
        self.layout.sees(a, b)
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
        for &peer in &self.layout.stray_peers[first] {
            let candidate = Candidate::new(peer, digit);
            if self.has(candidate) && cells.clone().all(|cell| self.sees(cell, peer)) {
                seen.push(candidate);
            }
        }
        seen
    }

    /// The candidates that cannot be true with this one, though they are in none of its choices. A classic grid
    /// has none.
    #[inline]
    pub(crate) fn stray_rivals(&self, candidate: Candidate) -> Vec<Candidate> {
        if self.is_classic() {
            return Vec::new();
        }
        let (cell, digit) = (candidate.cell(), candidate.digit());
        let mut rivals = self.among(self.layout.stray_peers[cell].iter().copied(), Digits::only(digit));
        rivals.extend(self.among(self.layout.neighbours[cell].iter().copied(), self.next_to(digit)));
        rivals
    }

    /// The digits that are one less and one more.
    pub(crate) fn next_to(&self, digit: usize) -> Digits {
        [digit - 1, digit + 1].into_iter().filter(|other| (1..=self.side).contains(other)).collect()
    }

    /// Every candidate, cell by cell.
    pub(crate) fn all_candidates(&self) -> Vec<Candidate> {
        self.among(self.cells(), self.shape().digits())
    }

    /// The choices that a candidate is in (its cell, its box, its other houses), each with its number there.
    #[inline]
    pub(crate) fn choices_of(&self, candidate: Candidate) -> impl Iterator<Item = (Choice, usize)> {
        choices(&self.layout, candidate)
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
            Choice::House { house, digit } => Candidate::new(self.layout.houses[house][number - 1], digit),
        }
    }
}
