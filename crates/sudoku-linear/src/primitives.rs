//! The rows of each primitive.

use sudoku_core::{Automaton, Digits, Equation, Halt, Primitive, Relation, Tally};

use crate::Added;
use crate::builder::{Builder, Terms, When};

impl Builder<'_> {
    pub(crate) fn primitive(&mut self, primitive: &Primitive, when: When) -> Result<(), Halt> {
        match primitive {
            &Primitive::Within(cell, digits) => {
                self.cap(self.holds(cell, self.problem.candidates()[cell] - digits, 1), 0, when)
            }
            Primitive::Distinct(cells) => self.distinct(cells, when),
            Primitive::Relation(relation) => self.relation(relation, when),
            Primitive::Equation(equation) => self.equation(equation, when),
            Primitive::Tally(tally) => self.tally(tally, when),
            Primitive::Automaton(automaton) => self.automaton(automaton, when),
            Primitive::Either(lists) => self.either(lists, when),
            Primitive::Area(area) if when == When::Always => self.area(area),
            Primitive::Regions(regions) if when == When::Always => self.regions(regions),
            _ => Err(Halt::unsupported("a rule has no linear model")),
        }
    }

    /// At most one of the cells holds each digit.
    fn distinct(&mut self, cells: &[usize], when: When) -> Result<(), Halt> {
        for digit in 1..=self.problem.side() {
            self.cap(
                cells.iter().flat_map(|&cell| self.holds(cell, Digits::only(digit), 1)).collect(),
                1,
                when,
            )?;
        }
        Ok(())
    }

    /// A digit of one cell excludes, all together, those of the other that are not its partners.
    pub(crate) fn relation(&mut self, relation: &Relation, when: When) -> Result<(), Halt> {
        let candidates = self.problem.candidates();
        for place in 0..2 {
            let (cell, other) = (relation.cells()[place], relation.cells()[1 - place]);
            for digit in candidates[cell].iter() {
                let excluded = candidates[other] - relation.partners(place, digit);
                let terms = [self.holds(cell, Digits::only(digit), 1), self.holds(other, excluded, 1)];
                self.cap(terms.concat(), 1, when)?;
            }
        }
        Ok(())
    }

    /// A cell's digit is the sum of its options, each times its own digit.
    fn equation(&mut self, equation: &Equation, when: When) -> Result<(), Halt> {
        let mut terms = Vec::new();
        for &(cell, coefficient) in equation.terms() {
            for digit in self.problem.candidates()[cell].iter() {
                terms.extend(self.holds(cell, Digits::only(digit), coefficient * digit as i32));
            }
        }
        self.between(terms, equation.total(), equation.total(), when)
    }

    fn tally(&mut self, tally: &Tally, when: When) -> Result<(), Halt> {
        let terms = tally.terms().iter().flat_map(|&(cell, digits, weight)| self.holds(cell, digits, weight));
        self.between(terms.collect(), *tally.totals().start(), *tally.totals().end(), when)
    }

    /// One unit flows through the automaton: what enters a state leaves it, and the flows on a digit add up to its
    /// option. Under an indicator, that much flows, and the flows on a digit are at most its option.
    ///
    /// The flows need not be whole: once the options are, any flow splits into paths that read their digits.
    fn automaton(&mut self, automaton: &Automaton, when: When) -> Result<(), Halt> {
        // For each state before the cell at hand, what enters it less what leaves it.
        let mut balances: Vec<Terms> = vec![Vec::new()];
        if let When::If(indicator) = when {
            balances[0].push((indicator, 1));
        }
        for (place, (&cell, layer)) in automaton.cells().iter().zip(automaton.layers()).enumerate() {
            let mut next_balances = vec![Vec::new(); automaton.states_before(place + 1)];
            for digit in self.problem.candidates()[cell].iter() {
                let mut link = self.holds(cell, Digits::only(digit), -1);
                for transition in layer.iter().filter(|transition| transition.digits.contains(digit)) {
                    let flow = self.add(Added::Flow);
                    link.push((flow, 1));
                    balances[transition.from].push((flow, -1));
                    next_balances[transition.to].push((flow, 1));
                }
                match when {
                    When::Always => self.equal(link, 0)?,
                    When::If(_) => self.at_most(link, 0)?,
                }
            }
            for balance in std::mem::replace(&mut balances, next_balances) {
                // Without an indicator, the options of the first cell make its state the source.
                if place > 0 || when != When::Always {
                    self.equal(balance, 0)?;
                }
            }
        }
        Ok(())
    }

    /// Each list holds if its indicator is 1, and one of those is.
    fn either(&mut self, lists: &[Vec<Primitive>], when: When) -> Result<(), Halt> {
        let mut indicators = Vec::new();
        for list in lists {
            let indicator = self.add(Added::Indicator);
            indicators.push((indicator, 1));
            for primitive in list {
                self.primitive(primitive, When::If(indicator))?;
            }
        }
        match when {
            When::Always => self.equal(indicators, 1),
            When::If(outer) => self.equal([indicators, vec![(outer, -1)]].concat(), 0),
        }
    }
}
