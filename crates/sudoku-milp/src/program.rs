//! The integer program.

use good_lp::{Expression, ProblemVariables, Solver, SolverModel, Variable, VariableDefinition, variable};
use sudoku_core::{Cover, Shape};
use sudoku_linear::{Added, Linear};

/// Two solutions differ in at least this many cells. Where each row and column holds each digit, those are the corners
/// of a rectangle. On any other board, one cell may change alone.
fn least_difference(shape: Shape) -> usize {
    if shape.is_regular() { 4 } else { 1 }
}

/// Cuts make the relaxation fractional, so each slows the next solve. A program with this many is split.
const MOST_CUTS: usize = 4;

/// Binary variables for the options of a cover, its equalities, the rows of any rules, and some inequalities.
#[derive(Clone)]
pub(crate) struct Program<'a> {
    cover: &'a Cover,
    rules: &'a Linear,
    ordering: &'a [Inequality],
    cuts: Vec<Inequality>,
    /// The options that splits have decided.
    fixed: Vec<(usize, bool)>,
}

/// `Σ plus − Σ minus ≤ bound`, over options.
#[derive(Clone)]
pub(crate) struct Inequality {
    pub(crate) plus: Vec<usize>,
    pub(crate) minus: Vec<usize>,
    pub(crate) bound: usize,
}

impl<'a> Program<'a> {
    pub(crate) fn new(cover: &'a Cover, rules: &'a Linear, ordering: &'a [Inequality]) -> Program<'a> {
        Program { cover, rules, ordering, cuts: Vec::new(), fixed: Vec::new() }
    }

    pub(crate) fn option_count(&self) -> usize {
        self.cover.options().len()
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.option_count() + self.rules.added().len()
    }

    pub(crate) fn rule_terms(&self) -> usize {
        self.rules.rows().iter().map(|row| row.terms.len()).sum()
    }

    pub(crate) fn row_count(&self) -> usize {
        self.cover.constraints().len() + self.rules.rows().len() + self.inequalities().count()
    }

    fn inequalities(&self) -> impl Iterator<Item = &Inequality> {
        self.ordering.iter().chain(&self.cuts)
    }

    /// The programs that hold every solution of this one but that which fills the blanks with `chosen`.
    pub(crate) fn without(mut self, chosen: Vec<usize>) -> Vec<Program<'a>> {
        let Some(bound) = chosen.len().checked_sub(least_difference(self.cover.shape())) else {
            return Vec::new();
        };
        let oldest = self.cuts.first().filter(|_| self.cuts.len() + 1 >= MOST_CUTS);
        let divider = oldest.and_then(|cut| chosen.iter().copied().find(|option| !cut.plus.contains(option)));
        self.cuts.push(Inequality { plus: chosen, minus: Vec::new(), bound });
        let Some(divider) = divider else { return vec![self] };
        let half = |is_chosen| {
            let mut half = self.clone();
            half.fixed.push((divider, is_chosen));
            half.cuts.retain(|cut| cut.plus.contains(&divider) == is_chosen);
            half
        };
        vec![half(false), half(true)]
    }

    /// Whether the chosen options, in ascending order, keep the inequalities and the splits.
    pub(crate) fn admits(&self, chosen: &[usize]) -> bool {
        let is_chosen = |option: &usize| chosen.binary_search(option).is_ok();
        let sum = |options: &[usize]| options.iter().filter(|option| is_chosen(option)).count();
        self.inequalities().all(|row| sum(&row.plus) <= sum(&row.minus) + row.bound)
            && self.fixed.iter().all(|(option, value)| is_chosen(option) == *value)
    }

    /// The program as an engine's model, and its variables: the options, then those that the rules add.
    pub(crate) fn model<S: Solver>(&self, engine: S) -> (S::Model, Vec<Variable>) {
        self.model_with(engine, VariableDefinition::integer)
    }

    /// As [`Program::model`], with fractions allowed.
    pub(crate) fn relaxed_model<S: Solver>(&self, engine: S) -> (S::Model, Vec<Variable>) {
        self.model_with(engine, |continuous| continuous)
    }

    /// What `whole` makes of a continuous variable stands for an integer.
    fn model_with<S: Solver>(
        &self,
        engine: S,
        whole: fn(VariableDefinition) -> VariableDefinition,
    ) -> (S::Model, Vec<Variable>) {
        let mut definitions = vec![whole(variable().clamp(0, 1)); self.cover.options().len()];
        definitions.extend(self.rules.added().iter().map(|added| match added {
            Added::Indicator => whole(variable().clamp(0, 1)),
            Added::Flow => variable().clamp(0, 1),
        }));
        for &(option, is_chosen) in self.cover.fixed().iter().chain(&self.fixed) {
            definitions[option] = whole(variable().clamp(is_chosen, is_chosen));
        }
        let mut problem = ProblemVariables::new();
        let variables: Vec<Variable> =
            definitions.into_iter().map(|definition| problem.add(definition)).collect();
        let mut model = problem.minimise(0).using(engine);
        let sum = |options: &[usize]| options.iter().map(|&option| variables[option]).sum::<Expression>();
        for constraint in 0..self.cover.constraints().len() {
            let chosen = sum(self.cover.options_of(constraint));
            model.add_constraint(if constraint < self.cover.required() {
                chosen.eq(1)
            } else {
                chosen.leq(1)
            });
        }
        for row in self.rules.rows() {
            let terms = row.terms.iter().map(|&(variable, coefficient)| coefficient * variables[variable]);
            let total: Expression = terms.sum();
            model.add_constraint(if row.is_equality { total.eq(row.bound) } else { total.leq(row.bound) });
        }
        for row in self.inequalities() {
            model.add_constraint((sum(&row.plus) - sum(&row.minus)).leq(row.bound as f64));
        }
        (model, variables)
    }
}
