//! A model as linear rows, for `milp` and for the exports.

use crate::{Automaton, Cover, Digits, Equation, Model, Relation};

/// The rows that a variant adds to its [cover](Cover::of_model). Not part of the public API.
///
/// The variables are the options, and after them the *flows* through the automata. A flow lies between 0 and 1,
/// and is whole whenever the options are.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    /// The number of flows.
    pub flows: usize,
    /// The rows.
    pub rows: Vec<LinearRow>,
}

/// `Σ coefficient × variable = bound`, or `≤ bound`.
#[derive(Clone, Debug)]
pub struct LinearRow {
    /// Each variable with its coefficient. It is never empty.
    pub terms: Vec<(usize, i32)>,
    /// Whether the sum is the bound, and not at most that.
    pub is_equality: bool,
    /// The right-hand side.
    pub bound: i32,
}

impl Linear {
    /// The rows of the relations, equations and automata. If a cell has no candidate, the cover is infeasible.
    pub fn new(model: &Model, cover: &Cover) -> Linear {
        let mut builder = Builder { model, cover, linear: Linear::default() };
        for relation in model.relations() {
            builder.relation(relation);
        }
        for equation in model.equations() {
            builder.equation(equation);
        }
        for automaton in model.automata() {
            builder.automaton(automaton);
        }
        builder.linear
    }
}

struct Builder<'a> {
    model: &'a Model,
    cover: &'a Cover,
    linear: Linear,
}

impl Builder<'_> {
    fn push(&mut self, terms: Vec<(usize, i32)>, is_equality: bool, bound: i32) {
        if !terms.is_empty() {
            self.linear.rows.push(LinearRow { terms, is_equality, bound });
        }
    }

    fn ones(&self, cell: usize, digits: Digits) -> Vec<(usize, i32)> {
        digits.iter().filter_map(|digit| Some((self.cover.option(cell, digit)?, 1))).collect()
    }

    /// A digit of one cell excludes, all together, those of the other that are not its partners.
    fn relation(&mut self, relation: &Relation) {
        let candidates = self.model.candidates();
        for place in 0..2 {
            let (cell, other) = (relation.cells()[place], relation.cells()[1 - place]);
            for digit in candidates[cell].iter() {
                let excluded = candidates[other] - relation.partners(place, digit);
                if !excluded.is_empty() {
                    self.push(
                        [self.ones(cell, Digits::only(digit)), self.ones(other, excluded)].concat(),
                        false,
                        1,
                    );
                }
            }
        }
    }

    /// A cell's digit is the sum of its options, each times its own digit.
    fn equation(&mut self, equation: &Equation) {
        let mut terms = Vec::new();
        for &(cell, coefficient) in equation.terms() {
            for &option in self.cover.options_of(cell) {
                terms.push((option, coefficient * self.cover.options()[option].digit() as i32));
            }
        }
        self.push(terms, true, equation.total());
    }

    /// What flows into a state flows out of it, and the flows on a digit add up to its option.
    fn automaton(&mut self, automaton: &Automaton) {
        let mut balances: Vec<Vec<(usize, i32)>> = vec![Vec::new()];
        for (place, (&cell, layer)) in automaton.cells().iter().zip(automaton.layers()).enumerate() {
            let mut next_balances = vec![Vec::new(); automaton.states_before(place + 1)];
            for digit in self.model.candidates()[cell].iter() {
                let mut link = self.ones(cell, Digits::only(digit));
                for transition in layer.iter().filter(|transition| transition.digits.contains(digit)) {
                    let flow = self.cover.options().len() + self.linear.flows;
                    self.linear.flows += 1;
                    link.push((flow, -1));
                    balances[transition.from].push((flow, -1));
                    next_balances[transition.to].push((flow, 1));
                }
                self.push(link, true, 0);
            }
            // The first state is the source, and the last, which no layer leaves, is the sink.
            for balance in std::mem::replace(&mut balances, next_balances) {
                if place > 0 {
                    self.push(balance, true, 0);
                }
            }
        }
    }
}
