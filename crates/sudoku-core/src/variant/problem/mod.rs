//! A puzzle as cells, their candidates and one list of conditions.

mod automaton;
mod derive;
mod equation;
mod lowering;
mod model;
mod primitive;
mod relation;

pub(crate) use automaton::Numbering;
pub use automaton::{Automaton, Transition};
pub use equation::Equation;
pub(crate) use lowering::{Form, Lowering};
pub use model::Model;
pub(crate) use primitive::Neighbours;
pub use primitive::{Area, Primitive, PrimitiveKind, Regions, Tally};
pub use relation::Relation;

use crate::{Digits, Error, Grid, Halt, House, Puzzle, Shape, Watch};

/// Any puzzle, lowered to a few [primitives](Primitive). It knows no rows, boxes or rules.
///
/// Its first cells are those of the puzzle. *Hidden* cells may follow, which the lowering brought in. The puzzle's
/// cells decide each of them, so there are as many solutions with them as without. A gap between overlapping grids is
/// a cell with one candidate and no condition.
///
/// ```
/// use sudoku_core::{Origin, Primitive, Problem, Puzzle};
///
/// let problem = Problem::new(&Puzzle::from_iss(".Shape~4x4.ContainExact~1_1~R1C1~R2C3~R3C2")?)?;
/// let last = problem.conditions().last().unwrap();
/// assert!(matches!(last.primitive(), Primitive::Tally(_)));
/// assert_eq!(last.origin(), Origin::Rule(0));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    shape: Shape,
    side: usize,
    candidates: Vec<Digits>,
    /// For each cell of the shape, whether it is no gap.
    is_shown: Vec<bool>,
    conditions: Vec<Condition>,
    /// For each cell a row of bits: the cells that it must differ from.
    apart: Vec<u64>,
}

/// A primitive that must hold, and why.
#[derive(Clone, Debug)]
pub struct Condition {
    primitive: Primitive,
    origin: Origin,
}

/// Where a condition comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// A row, a column or a box of the shape.
    House(House),
    /// The given or the pencilmarks of this cell.
    Given(usize),
    /// The rule at this place in [`Puzzle::rules`].
    Rule(usize),
    /// It says what a hidden cell holds, and rules out no grid.
    Definition,
    /// It follows from the others: see [`Problem::derive`].
    Derived,
}

impl Condition {
    /// What must hold.
    pub fn primitive(&self) -> &Primitive {
        &self.primitive
    }

    /// Where it comes from.
    pub fn origin(&self) -> Origin {
        self.origin
    }
}

const WORD: usize = u64::BITS as usize;

impl Problem {
    /// The most cells, hidden ones included.
    pub const MAX_CELLS: usize = 2 * Shape::MAX_VARIANT_CELLS;

    /// Lowers a puzzle with 16 digits or fewer. It fails if the problem would be too large. A backend calls
    /// [`Search::problem`](crate::Search::problem) instead, which keeps to its budget.
    ///
    /// What the puzzle says of single cells goes into the candidates, so only an `Either` holds a `Within`.
    pub fn new(puzzle: &Puzzle) -> Result<Problem, Error> {
        Lowering::lower(puzzle, Form::Folded, None).map_err(Halt::into_error)
    }

    /// As [`Problem::new`], and stops when the watch says so.
    pub fn watched(puzzle: &Puzzle, watch: &Watch) -> Result<Problem, Halt> {
        Lowering::lower(puzzle, Form::Folded, Some(watch))
    }

    /// As [`Problem::new`], but each cell starts with every digit, and no rule's conditions rest on a given. So some
    /// givens and rules can be left out, by their [origin](Condition::origin), to ask what follows from the rest.
    pub fn separable(puzzle: &Puzzle, watch: &Watch) -> Result<Problem, Halt> {
        Lowering::lower(puzzle, Form::Separable, Some(watch))
    }

    /// The shape of its solutions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The highest digit that a cell may hold.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The number of cells, hidden ones included.
    pub fn cell_count(&self) -> usize {
        self.candidates.len()
    }

    /// Whether a solution shows this cell, which is so unless it is hidden or a gap.
    pub fn is_shown(&self, cell: usize) -> bool {
        self.is_shown.get(cell) == Some(&true)
    }

    /// For each cell, the digits that it allows, less the givens that it must differ from.
    pub fn candidates(&self) -> &[Digits] {
        &self.candidates
    }

    /// All that must hold. The houses of the shape come first.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// The primitive of each condition.
    pub fn primitives(&self) -> impl Iterator<Item = &Primitive> + Clone {
        self.conditions.iter().map(Condition::primitive)
    }

    /// The sets of cells that all differ.
    pub fn distinct(&self) -> impl Iterator<Item = &[usize]> + Clone {
        self.primitives().filter_map(|primitive| match primitive {
            Primitive::Distinct(cells) => Some(&cells[..]),
            _ => None,
        })
    }

    /// The digits that a set of different cells must all hold, if it has no others to choose from.
    pub fn needed_digits(&self, cells: &[usize]) -> Option<Digits> {
        if cells.len() == self.shape.side() {
            return Some(self.shape.digits());
        }
        // Elsewhere a house is as large as the side, and a backend does not go looking for smaller ones.
        if self.shape.is_regular() {
            return None;
        }
        let digits = cells.iter().fold(Digits::NONE, |all, &cell| all | self.candidates[cell]);
        (digits.len() == cells.len() && cells.len() > 2).then_some(digits)
    }

    /// The equations.
    pub fn equations(&self) -> impl Iterator<Item = &Equation> + Clone {
        self.primitives().filter_map(|primitive| match primitive {
            Primitive::Equation(equation) => Some(equation),
            _ => None,
        })
    }

    /// The relations, with those on the same two cells made one, in ascending order of the cells.
    pub fn merged_relations(&self) -> Vec<Relation> {
        Relation::merged(self.primitives().filter_map(|primitive| match primitive {
            Primitive::Relation(relation) => Some(relation),
            _ => None,
        }))
    }

    /// Whether a distinct set or the relations keep two cells from holding the same digit.
    #[inline]
    pub fn must_differ(&self, first: usize, second: usize) -> bool {
        self.apart[first * self.row_length() + second / WORD] >> (second % WORD) & 1 == 1
    }

    /// The cells that [must differ](Problem::must_differ) from a cell, in ascending order.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let row = &self.apart[cell * self.row_length()..][..self.row_length()];
        // A set of digits is a word of bits too, which counts from 1.
        let cells_in = |(word, &bits)| Digits::from_bits(bits).iter().map(move |bit| word * WORD + bit - 1);
        row.iter().enumerate().flat_map(cells_in)
    }

    /// Whether each two of the cells [must differ](Problem::must_differ).
    pub fn all_differ(&self, cells: &[usize]) -> bool {
        (0..cells.len()).all(|later| cells[..later].iter().all(|&cell| self.must_differ(cell, cells[later])))
    }

    /// For the equation of a cage, the sets of different digits among its candidates that have its sum.
    /// It is `None` for any other equation.
    pub fn combinations(&self, equation: &Equation) -> Option<Vec<Digits>> {
        self.is_cage(equation).then(|| equation.combinations(&self.candidates))
    }

    fn is_cage(&self, equation: &Equation) -> bool {
        equation.is_cage(|first, second| self.must_differ(first, second))
    }

    /// The solution in which each cell holds this digit. It leaves out the hidden cells, and gaps are blank.
    pub fn grid(&self, digit_of: impl Fn(usize) -> usize) -> Grid {
        let mut grid = Grid::empty(self.shape);
        for cell in (0..self.shape.cell_count()).filter(|&cell| self.is_shown[cell]) {
            grid.set(cell, digit_of(cell));
        }
        grid
    }

    /// The kinds of primitive that a backend needs for a condition.
    pub(crate) fn kinds(&self, condition: &Condition) -> Vec<PrimitiveKind> {
        match &condition.primitive {
            Primitive::Equation(equation) if self.is_cage(equation) => vec![PrimitiveKind::Cage],
            primitive => primitive.kinds(),
        }
    }

    #[inline]
    fn row_length(&self) -> usize {
        self.cell_count().div_ceil(WORD)
    }

    /// Works out which cells must differ, once all cells and conditions are there. If it `drops_repeats`, a distinct set
    /// goes if earlier ones keep its cells apart already, unless it is a new house.
    fn find_peers(&mut self, drops_repeats: bool) {
        self.apart = vec![0; self.cell_count() * self.row_length()];
        let mut conditions = std::mem::take(&mut self.conditions);
        let mut houses: Vec<Vec<usize>> = Vec::new();
        conditions.retain(|condition| {
            let Primitive::Distinct(cells) = &condition.primitive else { return true };
            let is_of_shape = matches!(condition.origin, Origin::House(_));
            let is_new_house = cells.len() == self.shape.side() && (is_of_shape || !houses.contains(cells));
            if drops_repeats && !is_of_shape && !is_new_house && self.all_differ(cells) {
                return false;
            }
            houses.extend(is_new_house.then(|| cells.clone()));
            self.set_apart(cells);
            true
        });
        self.conditions = conditions;
        for relation in self.merged_relations().iter().filter(|relation| relation.forbids_equal_digits()) {
            self.set_apart(&relation.cells());
        }
    }

    fn set_apart(&mut self, cells: &[usize]) {
        let row_length = self.row_length();
        for &cell in cells {
            for &other in cells.iter().filter(|&&other| other != cell) {
                self.apart[cell * row_length + other / WORD] |= 1 << (other % WORD);
            }
        }
    }

    /// Takes the digit of each given from the cells that must differ from it.
    fn strike_givens(&mut self, givens: &Grid) {
        for (cell, digit) in givens.filled() {
            for peer in self.peers(cell).collect::<Vec<_>>() {
                self.candidates[peer] -= Digits::only(digit);
            }
        }
    }
}
