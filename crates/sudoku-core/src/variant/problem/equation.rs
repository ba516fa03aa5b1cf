//! Linear equations over digits.

use crate::{Automaton, Digits, Error};

/// Finding a group takes time by the square of the terms that it is chosen from.
const MOST_WEIGHED: usize = 128;

/// A sum of digits, each times its coefficient, and what it must be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Equation {
    terms: Vec<(usize, i32)>,
    total: i32,
}

impl Equation {
    /// Adds up the coefficients of a cell that comes twice, and drops those that cancel. Not part of the public API.
    #[doc(hidden)]
    pub fn new(terms: impl IntoIterator<Item = (usize, i32)>, total: i32) -> Equation {
        let mut terms: Vec<(usize, i32)> = terms.into_iter().collect();
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            let is_repeat = later.0 == earlier.0;
            if is_repeat {
                earlier.1 += later.1;
            }
            is_repeat
        });
        terms.retain(|&(_, coefficient)| coefficient != 0);
        Equation { terms, total }
    }

    /// Each cell with its coefficient, in ascending order of the cells. None comes twice, and none is times 0.
    pub fn terms(&self) -> &[(usize, i32)] {
        &self.terms
    }

    /// What the terms add up to.
    pub fn total(&self) -> i32 {
        self.total
    }

    /// The cells of the terms.
    pub fn cells(&self) -> Vec<usize> {
        self.terms.iter().map(|&(cell, _)| cell).collect()
    }

    /// Whether every coefficient is 1.
    pub fn is_plain(&self) -> bool {
        self.terms.iter().all(|&(_, coefficient)| coefficient == 1)
    }

    /// The terms in few groups, each a coefficient and cells of which any two `must_differ`.
    pub fn groups(&self, must_differ: impl Fn(usize, usize) -> bool) -> Vec<(i32, Vec<usize>)> {
        let can_join = |a: &(usize, i32), b: &(usize, i32)| a.1 == b.1 && must_differ(a.0, b.0);
        let mut rest = self.terms.clone();
        let mut groups = Vec::new();
        // Greedy: a group grows by the term that keeps the most others able to join it.
        while !rest.is_empty() {
            let mut joinable = rest[..rest.len().min(MOST_WEIGHED)].to_vec();
            let mut group = (0, Vec::new());
            while let Some(&next) =
                joinable.iter().max_by_key(|a| joinable.iter().filter(|b| can_join(a, b)).count())
            {
                group.0 = next.1;
                group.1.push(next.0);
                joinable.retain(|term| can_join(term, &next));
            }
            rest.retain(|(cell, _)| !group.1.contains(cell));
            groups.push(group);
        }
        groups
    }

    /// Whether it adds up cells of which any two `must_differ`. Not part of the public API.
    #[doc(hidden)]
    pub fn is_cage(&self, must_differ: impl Fn(usize, usize) -> bool) -> bool {
        let differs_from_earlier =
            |later: usize| self.terms[..later].iter().all(|term| must_differ(term.0, self.terms[later].0));
        self.is_plain() && (0..self.terms.len()).all(differs_from_earlier)
    }

    /// The sets of different digits, one for each term and all among the cells' candidates, that have the total. Not
    /// part of the public API.
    #[doc(hidden)]
    pub fn combinations(&self, candidates: &[Digits]) -> Vec<Digits> {
        let digits = self.terms.iter().fold(Digits::NONE, |all, &(cell, _)| all | candidates[cell]);
        subsets(digits, self.terms.len(), self.total)
    }

    /// The equation as an automaton over these candidates, whose states are its partial sums. It fails if that would
    /// be too large.
    pub fn partial_sums(&self, candidates: &[Digits]) -> Result<Automaton, Error> {
        let add = |&sum: &i32, place: usize, digit: usize| Some(sum + self.terms[place].1 * digit as i32);
        Automaton::unroll(self.cells(), candidates, 0, add, |&sum| sum == self.total, |_| Ok(()))
    }
}

/// The sets of `size` of these digits that add up to `sum`.
fn subsets(digits: Digits, size: usize, sum: i32) -> Vec<Digits> {
    if size == 0 {
        return if sum == 0 { vec![Digits::NONE] } else { Vec::new() };
    }
    let mut sets = Vec::new();
    for least in digits.iter().take_while(|&least| (least * size) as i32 <= sum) {
        let rests = subsets(digits - Digits::up_to(least), size - 1, sum - least as i32);
        sets.extend(rests.into_iter().map(|rest| rest | Digits::only(least)));
    }
    sets
}
