//! The clauses of relations, cages, tallies and choices.

use sudoku_core::{Digits, Equation, Halt, Primitive, Relation, Tally};

use crate::{Context, Encoder, Formula, Literal};

impl<F: Formula> Encoder<'_, F> {
    /// Writes one primitive.
    pub fn state(&mut self, primitive: &Primitive, context: Context) -> Result<(), Halt> {
        if self.formula.takes(primitive, context) {
            return Ok(());
        }
        let guard = context.guard;
        match primitive {
            Primitive::Within(cell, digits) => {
                let within = self.within(*cell, *digits);
                self.implies([guard], [within]);
            }
            Primitive::Distinct(cells) => self.distinct(cells, guard),
            Primitive::Relation(relation) => self.relation(relation, guard),
            Primitive::Equation(equation) => self.equation(equation, context)?,
            Primitive::Automaton(automaton) => self.automaton(automaton, guard)?,
            Primitive::Tally(tally) => self.tally(tally, guard)?,
            Primitive::Either(lists) => self.either(lists, context)?,
            Primitive::Area(area) => self.area(area, guard)?,
            Primitive::Regions(regions) => self.regions(regions, guard)?,
            _ => unreachable!("this crate is released with the core, and knows each of its primitives"),
        }
        self.check_budget()
    }

    fn places(&self, cells: &[usize], digit: usize) -> Vec<Literal> {
        cells.iter().flat_map(|&cell| self.each_of(cell, Digits::only(digit))).collect()
    }

    fn distinct(&mut self, cells: &[usize], guard: Literal) {
        let needed = self.problem.needed_digits(cells).unwrap_or_default();
        for digit in 1..=self.problem.side() {
            let places = self.places(cells, digit);
            self.at_most_one(guard, &places);
            if needed.contains(digit) {
                self.implies([guard], places);
            }
        }
    }

    /// A digit needs one of its partners, by which unit propagation keeps the relation arc consistent. Where it
    /// has nearly all, short clauses against the others do about as much for less.
    fn relation(&mut self, relation: &Relation, guard: Literal) {
        for place in 0..2 {
            let (cell, other) = (relation.cells()[place], relation.cells()[1 - place]);
            for digit in self.problem.candidates()[cell].iter() {
                let own = self.formula.digit(cell, digit);
                let allowed = relation.partners(place, digit);
                let partners = self.each_of(other, allowed);
                let rivals = self.each_of(other, self.problem.candidates()[other] - allowed);
                if partners.len() < 2 * rivals.len() {
                    self.implies([guard, own], partners);
                }
                if place == 0 {
                    for rival in rivals {
                        self.implies([guard, own], [-rival]);
                    }
                }
            }
        }
    }

    fn equation(&mut self, equation: &Equation, context: Context) -> Result<(), Halt> {
        let candidates = self.problem.candidates();
        if self.lists_combinations && equation.is_cage(context.must_differ) {
            self.cage(&equation.cells(), &equation.combinations(candidates), context.guard);
            return Ok(());
        }
        self.automaton(&equation.partial_sums(candidates)?, context.guard)
    }

    /// Cells that differ hold one of the combinations, which says which digits are present.
    pub fn cage(&mut self, cells: &[usize], combinations: &[Digits], guard: Literal) {
        let chosen: Vec<Literal> = match combinations {
            [_] => vec![guard],
            _ => combinations.iter().map(|_| self.formula.fresh()).collect(),
        };
        self.implies([guard], chosen.iter().copied());
        for &combination in &chosen {
            self.implies([combination], [guard]);
        }
        let mut present = Vec::new();
        for digit in 1..=self.problem.side() {
            let is_present = self.or(self.places(cells, digit));
            present.push(is_present);
            for (presence, is_held) in [(is_present, true), (-is_present, false)] {
                let agreeing =
                    chosen.iter().zip(combinations).filter(|(_, digits)| digits.contains(digit) == is_held);
                let agreeing: Vec<Literal> = agreeing.map(|(&combination, _)| combination).collect();
                for &combination in &agreeing {
                    self.implies([combination], [presence]);
                }
                self.implies([guard, presence], agreeing);
            }
        }
        self.formula.note_cage(combinations, &chosen, &present);
    }

    fn tally(&mut self, tally: &Tally, guard: Literal) -> Result<(), Halt> {
        let terms = tally.terms();
        let is_at_least_one =
            terms.iter().all(|term| term.2 == 1) && tally.totals() == (1..=terms.len() as i32);
        if is_at_least_one {
            let any: Vec<Literal> =
                terms.iter().map(|&(cell, digits, _)| self.within(cell, digits)).collect();
            self.implies([guard], any);
            return Ok(());
        }
        self.automaton(&tally.partial_sums(self.problem.candidates())?, guard)
    }

    /// Each list stands under a guard of its own, and one of those holds.
    fn either(&mut self, lists: &[Vec<Primitive>], context: Context) -> Result<(), Halt> {
        let mut guards = Vec::new();
        for list in lists {
            let guard = self.formula.fresh();
            self.implies([guard], [context.guard]);
            let must_differ =
                |a, b| (context.must_differ)(a, b) || list.iter().any(|part| part.keeps_apart(a, b));
            for part in list {
                self.state(part, Context { guard, must_differ: &must_differ })?;
            }
            guards.push(guard);
        }
        self.implies([context.guard], guards.iter().copied());
        // If every list narrows a cell, each of its digits needs a list that allows it.
        for part in &lists[0] {
            let &Primitive::Within(cell, _) = part else { continue };
            let Some(allowed) = lists.iter().map(|list| narrowing(list, cell)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            for digit in self.problem.candidates()[cell].iter() {
                let allowing = guards.iter().zip(&allowed).filter(|(_, digits)| digits.contains(digit));
                self.implies(
                    [context.guard, self.formula.digit(cell, digit)],
                    allowing.map(|(&guard, _)| guard),
                );
            }
        }
        Ok(())
    }
}

/// The digits that a list leaves a cell, if it says.
fn narrowing(list: &[Primitive], cell: usize) -> Option<Digits> {
    list.iter().find_map(|part| match *part {
        Primitive::Within(narrowed, digits) if narrowed == cell => Some(digits),
        _ => None,
    })
}
