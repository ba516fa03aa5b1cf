//! What blind backtracking checks in a variant: each condition, against the cells before the one at hand.

use std::borrow::Cow;

use sudoku_core::{Digits, Equation, Grid, Primitive, Problem, Tally};

use crate::backtrack::{Blank, Past};

pub(crate) struct Checks<'a> {
    problem: &'a Problem,
    /// For each cell, what can be checked once it and all before it are filled.
    due: Vec<Vec<&'a Primitive>>,
    earlier_peers: Vec<Vec<usize>>,
    digits: Vec<usize>,
}

impl<'a> Checks<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Checks<'a> {
        let mut due = vec![Vec::new(); problem.cell_count()];
        for primitive in problem.primitives() {
            let cells = primitive.cells();
            let checked = match primitive {
                Primitive::Distinct(_) => &[],
                Primitive::Equation(_) | Primitive::Tally(_) | Primitive::Either(_) => &cells[..],
                _ => &cells[cells.len().saturating_sub(1)..],
            };
            for &cell in checked {
                due[cell].push(primitive);
            }
        }
        let earlier_peers = |cell| problem.peers(cell).take_while(|&peer| peer < cell).collect();
        Checks {
            problem,
            due,
            earlier_peers: (0..problem.cell_count()).map(earlier_peers).collect(),
            digits: vec![0; problem.cell_count()],
        }
    }
}

impl Past for Checks<'_> {
    fn fitting(&mut self, blank: &Blank) -> Digits {
        let cell = blank.cell;
        let free =
            blank.candidates - self.earlier_peers[cell].iter().map(|&peer| self.digits[peer]).collect();
        let fits = |&digit: &usize| {
            self.digits[cell] = digit;
            let known = &self.digits[..=cell];
            self.due[cell].iter().all(|primitive| may_hold(primitive, known, self.problem.side()))
        };
        free.iter().filter(fits).collect()
    }

    fn place(&mut self, blank: &Blank, digit: usize) {
        self.digits[blank.cell] = digit;
    }

    fn solution(&self) -> Cow<'_, Grid> {
        Cow::Owned(self.problem.grid(|cell| self.digits[cell]))
    }
}

/// Whether a primitive is not yet broken by the digits of the first cells.
fn may_hold(primitive: &Primitive, known: &[usize], side: usize) -> bool {
    let last = match primitive {
        Primitive::Equation(equation) => return may_add_up(equation, known, side),
        Primitive::Tally(tally) => return may_count_up(tally, known),
        Primitive::Either(lists) => {
            return lists.iter().any(|list| list.iter().all(|part| may_hold(part, known, side)));
        }
        Primitive::Within(cell, _) => Some(*cell),
        Primitive::Relation(relation) => Some(relation.cells()[1]),
        Primitive::Automaton(automaton) => automaton.cells().iter().copied().max(),
        _ => primitive.cells().pop(),
    };
    last >= Some(known.len()) || primitive.holds(known)
}

/// Whether the total lies between the least and the most that any digits in the unknown cells would give.
fn may_add_up(equation: &Equation, known: &[usize], side: usize) -> bool {
    let (least, most) = range(equation.terms().iter().map(|&(cell, coefficient)| {
        known.get(cell).map_or([1, side], |&digit| [digit; 2]).map(|digit| coefficient * digit as i32)
    }));
    (least..=most).contains(&equation.total())
}

/// The same for a tally, in which each term of an unknown cell may count or not.
fn may_count_up(tally: &Tally, known: &[usize]) -> bool {
    let (least, most) = range(tally.terms().iter().map(|&(cell, counted, weight)| {
        known.get(cell).map_or([0, weight], |&digit| [weight * i32::from(counted.contains(digit)); 2])
    }));
    least <= *tally.totals().end() && *tally.totals().start() <= most
}

/// The least and the most that terms can add up to, from the two ends of each.
fn range(terms: impl Iterator<Item = [i32; 2]>) -> (i32, i32) {
    terms.fold((0, 0), |(least, most), [a, b]| (least + a.min(b), most + a.max(b)))
}
