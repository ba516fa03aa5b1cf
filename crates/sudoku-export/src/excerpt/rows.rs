//! A part in the program of `milp`.

use sudoku_core::{Cover, Error};

use super::{Excerpt, Part};
use crate::linear;
use crate::program::Program;

impl Part<'_> {
    /// Its linear rows: those of its constraints, and then those of its other conditions.
    pub fn rows(&self) -> Result<Excerpt, Error> {
        let Program { variables, rows, statement_ends, .. } = Program::new(self.puzzle, Cover::reduced, &[])?;
        let mut own = Vec::from_iter(self.constraints.iter().map(|&constraint| &rows[constraint]));
        let mut start = self.cover.constraints().len();
        for ((_, is_own), end) in self.statements().into_iter().zip(statement_ends) {
            if is_own {
                own.extend(&rows[start..end]);
            }
            start = end;
        }
        // A full grid leaves nothing, and what a file then has to hold is no part of the model.
        let is_empty = self.cover.constraints().is_empty();
        let count = |length: usize| if is_empty { 0 } else { length };
        let size = [(count(variables.len()), "variables"), (count(rows.len()), "rows")];
        Ok(Excerpt::new(size, &own, |(name, row)| {
            let sum = match row.terms[..] {
                [(_, 0)] => "0".into(),
                _ => linear::sum(&row.terms, &variables).replace("\n ", ""),
            };
            format!("{name}: {} {} {}", sum.trim(), if row.is_equality { "=" } else { "≤" }, row.bound)
        }))
    }
}
