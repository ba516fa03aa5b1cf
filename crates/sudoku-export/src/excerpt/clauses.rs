//! A part in the formula of `sat`.

use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;

use sudoku_core::{Cover, Digits, Error, Halt, Problem};
use sudoku_encode::{Context, Encoder, Formula, Literal, TRUE};
use sudoku_sat::{AtMostOne, Cnf, Encoding, SumEncoding};

use super::part::digits_name;
use super::{Excerpt, Part};
use crate::names;

impl Part<'_> {
    /// Its clauses: those of its constraints, and then those of its other conditions.
    pub fn clauses(&self) -> Result<Excerpt, Error> {
        let (cnf, ledger) = match &self.problem {
            None => (Cnf::new(self.puzzle, Encoding::Reduced, AtMostOne::Pairwise), Ledger::new(&self.cover)),
            Some(problem) => (
                Cnf::of_problem(problem, AtMostOne::Pairwise, SumEncoding::default())?,
                self.ledger(problem).map_err(Halt::into_error)?,
            ),
        };
        let mut of_rules = Vec::new();
        let mut of_cover = Vec::new();
        let mut count = 0;
        let Ok(()) = cnf.try_for_each_clause(|clause| {
            // The clauses of the rules come first.
            match ledger.is_own.get(count) {
                Some(true) => of_rules.push(clause.to_vec()),
                Some(false) => {}
                None => of_cover.extend(self.constraint_of(clause).map(|own| (own, clause.to_vec()))),
            }
            count += 1;
            Ok::<(), Infallible>(())
        });
        of_cover.sort_by_key(|&(constraint, _)| constraint);
        // Another constraint may have the very same clause.
        let mut seen = BTreeSet::new();
        of_cover.retain(|(_, clause)| seen.insert(clause.clone()));

        let clauses: Vec<_> = of_cover.into_iter().map(|(_, clause)| clause).chain(of_rules).collect();
        let size = [(cnf.variable_count(), "variables"), (count, "clauses")];
        let options = names::options(&self.cover);
        Ok(Excerpt::new(size, &clauses, |clause| ledger.spell(clause, &options)))
    }

    /// The constraint of the part of which a clause says "at least one" or "not both".
    fn constraint_of(&self, clause: &[Literal]) -> Option<usize> {
        let option = |literal: &Literal| literal.unsigned_abs() - 1;
        let is_stated = |&constraint: &usize| {
            let options = self.cover.options_of(constraint);
            match clause {
                [first, second] if *first < 0 => options.contains(&option(second)),
                _ => clause.iter().map(option).eq(options.iter().copied()),
            }
        };
        let Some(first) = clause.first() else { return self.constraints.iter().copied().find(is_stated) };
        let around = self.cover.constraints_of(option(first)).iter().copied();
        around.filter(|constraint| self.constraints.contains(constraint)).find(is_stated)
    }

    /// Encodes the rules once more, one statement at a time, to learn whose each clause is.
    fn ledger(&self, problem: &Problem) -> Result<Ledger<'_>, Halt> {
        let lists_combinations = SumEncoding::default() == SumEncoding::Combinations;
        let mut encoder = Encoder::new(Ledger::new(&self.cover), problem, lists_combinations, None);
        let context =
            Context { guard: TRUE, must_differ: &|first, second| problem.must_differ(first, second) };
        for (statement, is_own) in self.statements() {
            encoder.formula.is_in_own = is_own;
            encoder.state(&statement, context)?;
        }
        for (variable, cell, digits) in encoder.withins() {
            let name =
                format!("{}in{}", names::cell(self.cover.shape(), cell), digits_name(&self.cover, digits));
            encoder.formula.names.insert(variable, name);
        }
        Ok(encoder.formula)
    }
}

/// A formula that keeps no clauses, but only whose they are and what the added variables mean.
struct Ledger<'a> {
    cover: &'a Cover,
    added: usize,
    names: HashMap<Literal, String>,
    cages: usize,
    is_in_own: bool,
    is_own: Vec<bool>,
}

impl<'a> Ledger<'a> {
    fn new(cover: &'a Cover) -> Ledger<'a> {
        Ledger { cover, added: 0, names: HashMap::new(), cages: 0, is_in_own: false, is_own: Vec::new() }
    }

    fn spell(&self, clause: &[Literal], options: &[String]) -> String {
        let spell = |&literal: &Literal| {
            let sign = if literal < 0 { "¬" } else { "" };
            let variable = literal.unsigned_abs();
            match options.get(variable - 1).or(self.names.get(&literal.abs())) {
                Some(name) => format!("{sign}{name}"),
                None => format!("{sign}y{}", variable - options.len()),
            }
        };
        if clause.is_empty() {
            "false".into()
        } else {
            Vec::from_iter(clause.iter().map(spell)).join(" ∨ ")
        }
    }
}

impl Formula for Ledger<'_> {
    fn fresh(&mut self) -> Literal {
        self.added += 1;
        (self.cover.options().len() + self.added) as Literal
    }

    fn digit(&self, cell: usize, digit: usize) -> Literal {
        self.cover.option(cell, digit).expect("each candidate is an option") as Literal + 1
    }

    fn clause(&mut self, _: &[Literal]) {
        self.is_own.push(self.is_in_own);
    }

    fn note_cage(&mut self, combinations: &[Digits], chosen: &[Literal], present: &[Literal]) {
        self.cages += 1;
        // A cage's only combination has no variable of its own.
        if combinations.len() > 1 {
            for (&variable, &digits) in chosen.iter().zip(combinations) {
                self.names.insert(variable, format!("k{}is{}", self.cages, digits_name(self.cover, digits)));
            }
        }
        for (&variable, digit) in present.iter().zip(1..) {
            self.names.insert(variable, format!("k{}has{}", self.cages, self.cover.shape().value(digit)));
        }
    }
}
