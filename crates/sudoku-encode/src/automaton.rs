//! The clauses of an automaton: a variable for each state and each transition, which holds if the digits lead there.
//!
//! A transition needs its two states and its digits. A state needs a way in and a way out, and a digit needs a
//! transition. So unit propagation removes every digit that lies on no path.

use sudoku_core::{Automaton, Digits, Halt, Transition};

use crate::{Encoder, Formula, Literal};

impl<F: Formula> Encoder<'_, F> {
    /// The first state is the guard, so without it no state or transition holds.
    pub(crate) fn automaton(&mut self, automaton: &Automaton, guard: Literal) -> Result<(), Halt> {
        if automaton.layers().iter().any(Vec::is_empty) {
            self.implies([guard], []);
            return Ok(());
        }
        let is_deterministic = automaton.is_deterministic();
        let mut states = vec![guard];
        for (place, (&cell, layer)) in automaton.cells().iter().zip(automaton.layers()).enumerate() {
            let mut taken = Vec::new();
            for (exits, &state) in layer.chunk_by(|a, b| a.from == b.from).zip(&states) {
                taken.extend(self.ways_out(state, cell, exits, is_deterministic));
            }
            let mut ways_in = vec![Vec::new(); automaton.states_before(place + 1)];
            for (transition, &literal) in layer.iter().zip(&taken) {
                ways_in[transition.to].push(literal);
            }
            // A layer's only state is passed just if the first is.
            if let [ways] = &ways_in[..] {
                self.implies([guard], ways.iter().copied());
                states = vec![guard];
            } else {
                states = ways_in.into_iter().map(|ways| self.or(ways)).collect();
            }
            for digits in alike(layer, self.problem.candidates()[cell]) {
                let reading = layer.iter().zip(&taken).filter(|(exit, _)| !(exit.digits & digits).is_empty());
                let within = self.within(cell, digits);
                self.implies([guard, within], reading.map(|(_, &literal)| literal));
            }
            self.check_budget()?;
        }
        Ok(())
    }

    /// A literal for each transition out of a state. The only way out is the state itself.
    fn ways_out(
        &mut self,
        state: Literal,
        cell: usize,
        exits: &[Transition],
        is_deterministic: bool,
    ) -> Vec<Literal> {
        let mut ways = Vec::new();
        for exit in exits {
            let within = self.within(cell, exit.digits);
            if exits.len() == 1 {
                self.implies([state], [within]);
                return vec![state];
            }
            if is_deterministic {
                ways.push(self.and(state, within));
            } else {
                // Some paths of the right digits lead nowhere, so this one is a choice.
                let taken = self.formula.fresh();
                self.implies([taken], [state]);
                self.implies([taken], [within]);
                ways.push(taken);
            }
        }
        self.implies([state], ways.iter().copied());
        ways
    }
}

/// The candidates in classes that no transition of a layer tells apart.
fn alike(layer: &[Transition], candidates: Digits) -> Vec<Digits> {
    let mut classes = vec![candidates];
    for transition in layer {
        for place in 0..classes.len() {
            let (read, unread) = (classes[place] & transition.digits, classes[place] - transition.digits);
            if !read.is_empty() && !unread.is_empty() {
                classes[place] = read;
                classes.push(unread);
            }
        }
    }
    classes
}
