//! The encodings.

use std::convert::Infallible;

use sudoku_core::{Constraint, Cover, Error, Halt, House, Model, Problem, Puzzle, Watch};

use crate::variant::{RuleClauses, SumEncoding};

/// Which clauses state a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Both halves of each constraint that the givens leave open, over the candidates that they leave.
    /// No clause is written twice.
    #[default]
    Reduced,
    /// At least one digit in each cell, each digit at most once in each house, and the givens as units.
    Minimal,
    /// Both halves of every constraint, and the givens as units.
    Extended,
}

/// How "at most one of k variables" is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AtMostOne {
    /// A clause for each pair: k(k − 1)/2 clauses.
    #[default]
    Pairwise,
    /// Sinz's sequential counter: k − 1 more variables and 3k − 4 clauses. The new variable `sᵢ` holds
    /// if one of the first i does.
    Sequential,
}

/// A puzzle in conjunctive normal form.
///
/// Literals are as in DIMACS. Option `i` of the [cover](Cnf::cover) is variable `i + 1`, and the variables of
/// sequential counters come after those. Clauses are made as they are asked for, and are not stored.
///
/// ```
/// use sudoku_sat::{AtMostOne, Cnf, Encoding};
///
/// let cnf = Cnf::new(&"1.....2..3.....4".parse()?, Encoding::Extended, AtMostOne::Pairwise);
/// assert_eq!((cnf.variable_count(), cnf.clause_count()), (64, 64 * 7 + 4));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cnf {
    cover: Cover,
    encoding: Encoding,
    at_most_one: AtMostOne,
    variant: Option<RuleClauses>,
}

/// The literal that says whether an option is chosen.
pub(crate) fn literal(option: usize, is_chosen: bool) -> isize {
    (option as isize + 1) * if is_chosen { 1 } else { -1 }
}

impl Cnf {
    /// The formula of a puzzle.
    ///
    /// # Panics
    /// If the puzzle has rules: see [`Cnf::of_problem`].
    pub fn new(puzzle: &Puzzle, encoding: Encoding, at_most_one: AtMostOne) -> Cnf {
        let cover = if encoding == Encoding::Reduced { Cover::reduced(puzzle) } else { Cover::full(puzzle) };
        Cnf { cover, encoding, at_most_one, variant: None }
    }

    /// The formula of a variant, in the reduced encoding. It fails if it would be too large.
    ///
    /// Its models are the solutions. The grid decides the other variables, but for the guards of an
    /// [`Either`](sudoku_core::Primitive::Either) and the paths of an automaton that is not deterministic: to count solutions, count the ways to choose the options.
    pub fn of_problem(problem: &Problem, at_most_one: AtMostOne, sums: SumEncoding) -> Result<Cnf, Error> {
        Cnf::watched(problem, at_most_one, sums, None).map_err(Halt::into_error)
    }

    /// [`Cnf::of_problem`] for a model.
    pub fn of_model(model: &Model, at_most_one: AtMostOne, sums: SumEncoding) -> Result<Cnf, Error> {
        Cnf::of_problem(model.problem(), at_most_one, sums)
    }

    pub(crate) fn watched(
        problem: &Problem,
        at_most_one: AtMostOne,
        sums: SumEncoding,
        watch: Option<Watch>,
    ) -> Result<Cnf, Halt> {
        let cover = Cover::of_problem(problem);
        let variant = Some(RuleClauses::new(problem, &cover, sums, watch)?);
        Ok(Cnf { cover, encoding: Encoding::Reduced, at_most_one, variant })
    }

    /// The number of variables before those of the sequential counters.
    fn own_variables(&self) -> usize {
        self.cover.options().len() + self.variant.as_ref().map_or(0, |rules| rules.variables)
    }

    /// The model whose options are the first variables.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        let exclusive =
            (0..self.cover.constraints().len()).filter(|&constraint| self.has_at_most_one(constraint));
        let counters = exclusive.map(|constraint| self.cover.options_of(constraint).len() - 1);
        self.own_variables() + if self.at_most_one == AtMostOne::Sequential { counters.sum() } else { 0 }
    }

    /// The number of clauses. It takes as long as making them.
    pub fn clause_count(&self) -> usize {
        let mut count = 0;
        let Ok(()) = self.try_for_each_clause(|_| {
            count += 1;
            Ok::<(), Infallible>(())
        });
        count
    }

    /// Shows each clause to `visit`, until it fails. A constraint with no option gives an empty clause.
    pub fn try_for_each_clause<E>(&self, mut visit: impl FnMut(&[isize]) -> Result<(), E>) -> Result<(), E> {
        self.try_for_each_rule(&mut visit)?;
        self.units().try_for_each(|unit| visit(&[unit]))
    }

    /// The givens, and the digits that pencilmarks deny. The reduced encoding has none.
    pub(crate) fn units(&self) -> impl Iterator<Item = isize> {
        self.cover.fixed().iter().map(|&(option, is_chosen)| literal(option, is_chosen))
    }

    /// The clauses other than the [units](Cnf::units).
    pub(crate) fn try_for_each_rule<E>(
        &self,
        visit: &mut impl FnMut(&[isize]) -> Result<(), E>,
    ) -> Result<(), E> {
        for clause in self.variant.iter().flat_map(RuleClauses::clauses) {
            visit(clause)?;
        }
        let mut clause = Vec::new();
        let mut last_variable = self.own_variables() as isize;
        let constraints = 0..self.cover.constraints().len();
        for constraint in constraints.clone().filter(|&constraint| self.has_at_least_one(constraint)) {
            clause.clear();
            clause.extend(self.cover.options_of(constraint).iter().map(|&option| literal(option, true)));
            visit(&clause)?;
        }
        for constraint in constraints.filter(|&constraint| self.has_at_most_one(constraint)) {
            match self.at_most_one {
                AtMostOne::Pairwise => self.pairwise(constraint, visit)?,
                AtMostOne::Sequential => {
                    sequential(self.cover.options_of(constraint), &mut last_variable, visit)?
                }
            }
        }
        Ok(())
    }

    fn has_at_least_one(&self, constraint: usize) -> bool {
        constraint < self.cover.required() && (self.encoding != Encoding::Minimal || self.is_cell(constraint))
    }

    fn has_at_most_one(&self, constraint: usize) -> bool {
        self.cover.options_of(constraint).len() > 1
            && !(self.encoding == Encoding::Minimal && self.is_cell(constraint))
    }

    fn is_cell(&self, constraint: usize) -> bool {
        matches!(self.cover.constraints()[constraint], Constraint::Cell(_))
    }

    fn is_box(&self, constraint: usize) -> bool {
        let is_box = |house| matches!(self.cover.shape().house_name(house), House::Box(_));
        matches!(self.cover.constraints()[constraint], Constraint::House { house, .. } if is_box(house))
    }

    /// Whether two options also share an earlier constraint, as two cells of a box do in a line.
    #[inline]
    fn meet_before(&self, constraint: usize, first: usize, second: usize) -> bool {
        // Every option lists its constraints in the same order: cell, row, column, box, and then any others.
        let pairs = self.cover.constraints_of(first).iter().zip(self.cover.constraints_of(second));
        pairs.fold(false, |meet, (&a, &b)| meet | (a == b) & (a < constraint))
    }

    fn pairwise<E>(
        &self,
        constraint: usize,
        visit: &mut impl FnMut(&[isize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let options = self.cover.options_of(constraint);
        let may_repeat = self.encoding == Encoding::Reduced && self.is_box(constraint);
        for (index, &first) in options.iter().enumerate() {
            for &second in &options[index + 1..] {
                if !(may_repeat && self.meet_before(constraint, first, second)) {
                    visit(&[literal(first, false), literal(second, false)])?;
                }
            }
        }
        Ok(())
    }
}

fn sequential<E>(
    options: &[usize],
    last_variable: &mut isize,
    visit: &mut impl FnMut(&[isize]) -> Result<(), E>,
) -> Result<(), E> {
    for (index, &option) in options.iter().enumerate() {
        let (not_chosen, seen_before) = (literal(option, false), (index > 0).then_some(*last_variable));
        if let Some(seen_before) = seen_before {
            visit(&[not_chosen, -seen_before])?;
        }
        if index + 1 < options.len() {
            *last_variable += 1;
            visit(&[not_chosen, *last_variable])?;
            if let Some(seen_before) = seen_before {
                visit(&[-seen_before, *last_variable])?;
            }
        }
    }
    Ok(())
}
