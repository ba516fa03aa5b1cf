//! The clauses of a variant's rules, which `sudoku-encode` writes, kept beside those of its cover.

use sudoku_core::{Cover, Halt, Problem, Watch};
use sudoku_encode::{Encoder, Formula, Literal};

use crate::cnf::literal;

/// How a sum is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SumEncoding {
    /// For a cage, a variable for each combination, and one for each digit's presence in it. Other sums are
    /// written as partial sums.
    #[default]
    Combinations,
    /// A variable for each partial sum after each cell, and for each move from one to the next.
    PartialSums,
}

/// Clauses over the options of a cover, and over new variables that follow those.
#[derive(Clone, Debug, Default)]
pub(crate) struct RuleClauses {
    pub(crate) variables: usize,
    /// Each clause ends in a 0, as in DIMACS.
    literals: Vec<Literal>,
}

struct Writer<'a> {
    cover: &'a Cover,
    written: RuleClauses,
}

impl RuleClauses {
    pub(crate) fn new(
        problem: &Problem,
        cover: &Cover,
        sums: SumEncoding,
        watch: Option<Watch>,
    ) -> Result<RuleClauses, Halt> {
        let writer = Writer { cover, written: RuleClauses::default() };
        let mut encoder = Encoder::new(writer, problem, sums == SumEncoding::Combinations, watch);
        encoder.state_rules()?;
        Ok(encoder.formula.written)
    }

    pub(crate) fn clauses(&self) -> impl Iterator<Item = &[Literal]> {
        self.literals.split_inclusive(|&literal| literal == 0).map(|clause| &clause[..clause.len() - 1])
    }
}

impl Formula for Writer<'_> {
    fn fresh(&mut self) -> Literal {
        self.written.variables += 1;
        (self.cover.options().len() + self.written.variables) as Literal
    }

    fn digit(&self, cell: usize, digit: usize) -> Literal {
        literal(self.cover.option(cell, digit).expect("each candidate is an option"), true)
    }

    fn clause(&mut self, literals: &[Literal]) {
        self.written.literals.extend(literals.iter().chain(&[0]));
    }
}
