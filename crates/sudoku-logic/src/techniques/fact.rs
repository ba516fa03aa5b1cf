use sudoku_core::{Candidate, Shape};

use crate::deduction::{Cost, Proof};
use crate::{Deduction, Position, Technique};

/// That a candidate is true (on), or that it is false (off): what chains are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fact(u32);

impl Fact {
    #[inline]
    pub(crate) fn on(candidate: Candidate) -> Fact {
        Fact::off(candidate).opposite()
    }

    #[inline]
    pub(crate) fn off(candidate: Candidate) -> Fact {
        Fact(2 * (candidate.cell() * Shape::MAX_SIDE + candidate.digit() - 1) as u32)
    }

    #[inline]
    pub(crate) fn opposite(self) -> Fact {
        Fact(self.0 ^ 1)
    }

    #[inline]
    pub(crate) fn is_on(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(crate) fn candidate(self) -> Candidate {
        Candidate::new(self.index() / 2 / Shape::MAX_SIDE, self.index() / 2 % Shape::MAX_SIDE + 1)
    }

    /// Its place in a [`Fact::table`].
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// A value for every fact.
    pub(crate) fn table<T: Clone>(position: &Position, value: T) -> Vec<T> {
        vec![value; 2 * position.cells().len() * Shape::MAX_SIDE]
    }

    /// The deduction that this fact holds.
    pub(crate) fn proved(
        self,
        position: &Position,
        technique: Technique,
        length: usize,
        proof: Proof,
    ) -> Deduction {
        let deduction = chain(position, technique, length, proof);
        if self.is_on() {
            deduction.placing(self.candidate())
        } else {
            deduction.eliminating(vec![self.candidate()])
        }
    }
}

/// The cost of a chain of so many facts.
pub(crate) fn cost(technique: Technique, length: usize) -> Cost {
    (technique.rating().unwrap_or_default().for_length(length), length)
}

/// A deduction by a chain, as yet with no conclusion.
pub(crate) fn chain(position: &Position, technique: Technique, length: usize, proof: Proof) -> Deduction {
    let facts = match &proof {
        Proof::Chain { facts, .. } | Proof::Contradiction { facts, .. } => facts.clone(),
        Proof::Branches { branches, .. } => branches.concat(),
        _ => Vec::new(),
    };
    let mut pattern: Vec<Candidate> = facts.into_iter().map(Fact::candidate).collect();
    pattern.sort();
    pattern.dedup();
    Deduction::new(position, technique, proof, pattern).costing(cost(technique, length))
}
