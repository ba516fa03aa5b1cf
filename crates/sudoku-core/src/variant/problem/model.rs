//! The problem of a regular grid, as four lists.

use super::{Form, Lowering};
use crate::{
    Automaton, Digits, Equation, Error, Halt, Options, Primitive, Problem, Puzzle, Relation, RuleClass, Shape,
};

/// A puzzle of the class [`RuleClass::All`], lowered to four primitives: cells that differ, relations between two
/// cells, linear equations and automata. A grid solves the puzzle if it keeps all of them and the
/// [candidates](Model::candidates). A [`Problem`] takes any puzzle.
///
/// ```
/// use sudoku_core::{Model, Puzzle};
///
/// let model = Model::new(&Puzzle::from_iss(".Shape~4x4.Cage~6~R1C2~R1C3~R2C3.Thermo~R3C1~R4C1")?)?;
/// assert_eq!(model.distinct().len(), 12 + 1);
/// assert_eq!((model.equations().len(), model.relations().len()), (1, 1));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    problem: Problem,
    distinct: Vec<Vec<usize>>,
    relations: Vec<Relation>,
    equations: Vec<Equation>,
    automata: Vec<Automaton>,
}

impl Model {
    /// The most transitions that the automata of a model may have in all.
    pub const MAX_TRANSITIONS: usize = 500_000;

    /// Lowers a puzzle of side 16 or less. It fails if the model would be too large, or if the puzzle is of the class
    /// [`RuleClass::Extended`].
    pub fn new(puzzle: &Puzzle) -> Result<Model, Error> {
        if puzzle.rule_class() > RuleClass::All {
            let rules = puzzle.rules_beyond(RuleClass::All);
            return Err(Error::unsupported(format!("a `Model`, unlike a `Problem`, cannot state {rules}")));
        }
        let problem = Lowering::lower(puzzle, Form::FourLists, None).map_err(Halt::into_error)?;
        let mut automata = Vec::new();
        for primitive in problem.primitives() {
            match primitive {
                Primitive::Automaton(automaton) => automata.push(automaton.clone()),
                Primitive::Distinct(_) | Primitive::Relation(_) | Primitive::Equation(_) => {}
                other => return Err(Error::unsupported(format!("a `Model` has no list for {other:?}"))),
            }
        }
        Ok(Model {
            distinct: problem.distinct().map(Vec::from).collect(),
            relations: problem.merged_relations(),
            equations: problem.equations().cloned().collect(),
            automata,
            problem,
        })
    }

    /// Declares the option `derive`, by which a backend lets its user ask for [`Model::derive`].
    pub fn derive_option(options: &mut Options, default: bool) -> bool {
        options.switch(
            "derive",
            default,
            "variants: add the sums that follow from the others, such as innies and outies",
        )
    }

    /// As [`Model::new`], and then [`Model::derive`] if `derives`.
    pub fn with_derived(puzzle: &Puzzle, derives: bool) -> Result<Model, Error> {
        let mut model = Model::new(puzzle)?;
        if derives {
            model.derive();
        }
        Ok(model)
    }

    /// Appends equations that follow from the houses and the other equations. The solutions stay the same.
    pub fn derive(&mut self) {
        self.problem.derive();
        self.equations = self.problem.equations().cloned().collect();
    }

    /// The same as one list. Not part of the public API.
    #[doc(hidden)]
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The shape.
    pub fn shape(&self) -> Shape {
        self.problem.shape()
    }

    /// For each cell, the digits that it allows, less the givens that it must differ from.
    pub fn candidates(&self) -> &[Digits] {
        self.problem.candidates()
    }

    /// The sets of cells that all differ, each in ascending order. The houses of the shape come first.
    pub fn distinct(&self) -> &[Vec<usize>] {
        &self.distinct
    }

    /// The [distinct](Model::distinct) sets that are as large as the side, and so hold each digit once.
    pub fn houses(&self) -> impl Iterator<Item = &[usize]> + Clone {
        self.distinct.iter().map(Vec::as_slice).filter(|cells| cells.len() == self.shape().side())
    }

    /// The relations. No two have the same cells.
    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    /// The equations.
    pub fn equations(&self) -> &[Equation] {
        &self.equations
    }

    /// The automata.
    pub fn automata(&self) -> &[Automaton] {
        &self.automata
    }

    /// Whether a distinct set or a relation keeps two cells from holding the same digit.
    #[inline]
    pub fn must_differ(&self, first: usize, second: usize) -> bool {
        self.problem.must_differ(first, second)
    }

    /// The cells that [must differ](Model::must_differ) from a cell, in ascending order.
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.problem.peers(cell)
    }

    /// Whether each two of the cells [must differ](Model::must_differ).
    pub fn all_differ(&self, cells: &[usize]) -> bool {
        self.problem.all_differ(cells)
    }

    /// The terms of an equation in few groups, each a coefficient and cells that [must differ](Model::must_differ).
    pub fn groups(&self, equation: &Equation) -> Vec<(i32, Vec<usize>)> {
        equation.groups(|first, second| self.must_differ(first, second))
    }

    /// For the equation of a cage, the sets of different digits among its candidates that have its sum.
    /// It is `None` for any other equation.
    pub fn combinations(&self, equation: &Equation) -> Option<Vec<Digits>> {
        self.problem.combinations(equation)
    }

    /// An equation as an automaton whose states are its partial sums. It fails if that would be too large.
    pub fn partial_sums(&self, equation: &Equation) -> Result<Automaton, Error> {
        equation.partial_sums(self.candidates())
    }
}
