//! New variables that hold just if some others do.

use sudoku_core::Digits;

use crate::{Encoder, Formula, Literal, TRUE};

/// For this many literals, a clause for each pair is no longer than a chain.
const MOST_PAIRED: usize = 8;

impl<F: Formula> Encoder<'_, F> {
    pub(crate) fn or(&mut self, literals: impl IntoIterator<Item = Literal>) -> Literal {
        let literals: Vec<Literal> = literals.into_iter().filter(|&literal| literal != -TRUE).collect();
        match literals[..] {
            _ if literals.contains(&TRUE) => TRUE,
            [] => -TRUE,
            [only] => only,
            _ => {
                let any = self.formula.fresh();
                for &literal in &literals {
                    self.implies([literal], [any]);
                }
                self.implies([any], literals);
                any
            }
        }
    }

    pub(crate) fn and(&mut self, first: Literal, second: Literal) -> Literal {
        -self.or([-first, -second])
    }

    /// The literals that put one of these digits in a cell.
    pub(crate) fn each_of(&self, cell: usize, digits: Digits) -> Vec<Literal> {
        (digits & self.problem.candidates()[cell])
            .iter()
            .map(|digit| self.formula.digit(cell, digit))
            .collect()
    }

    /// The literal that says that a cell holds one of these digits. There is one for each way to split a cell's
    /// candidates, so that what is learnt about, say, its parity in one rule is known in all.
    pub fn within(&mut self, cell: usize, digits: Digits) -> Literal {
        let candidates = self.problem.candidates()[cell];
        let (inside, outside) = (candidates & digits, candidates - digits);
        if (outside.len(), outside.bits()) < (inside.len(), inside.bits()) {
            return -self.within(cell, outside);
        }
        if let Some(&known) = self.withins.get(&(cell, inside)) {
            return known;
        }
        let within = self.or(self.each_of(cell, inside));
        if inside.len() > 1 {
            let others = self.each_of(cell, outside);
            for &other in &others {
                self.implies([within], [-other]);
            }
            self.implies([-within], others);
            self.withins.insert((cell, inside), within);
        }
        within
    }

    pub(crate) fn at_most_one(&mut self, guard: Literal, literals: &[Literal]) {
        if guard == TRUE && !literals.contains(&TRUE) && self.formula.takes_at_most_one(literals) {
            return;
        }
        let mut earlier = Vec::new();
        for &literal in literals {
            if earlier.len() == MOST_PAIRED {
                earlier = vec![self.or(earlier)];
            }
            for &rival in &earlier {
                self.implies([guard, literal], [-rival]);
            }
            earlier.push(literal);
        }
    }
}
