//! What an engine tells of its search.
//!
//! CaDiCaL tells only what it learns. varisat's proof has each clause that is learnt, and each literal that is proved under no guess. It has no guess, no
//! propagation under one, and no restart.

use sudoku_core::{Candidate, Cover, Digits, Halt, Marking, Scene, Search};
use varisat::Lit;
use varisat_internal_proof::ProofStep;

use crate::engine::EngineKind;
use crate::engine::proof::learnt_clause;

/// A variable, counted from 0, and the value that it is said to have.
type Literal = (usize, bool);

enum News {
    Learnt(Vec<Literal>),
    Proved(Vec<Literal>),
}

/// The news of a proof, which can be traced only when the engine returns.
#[derive(Default)]
pub(crate) struct Journal {
    /// For each variable of the proof, ours.
    variables: Vec<usize>,
    news: Vec<News>,
    /// For each of our variables, the value that is known to hold.
    known: Vec<Option<bool>>,
}

impl Journal {
    pub(crate) fn note(&mut self, step: &ProofStep) {
        // The engine swaps the signs.
        let ours = |lit: Lit| (self.variables[lit.index()], lit.is_negative());
        if let Some(clause) = learnt_clause(step) {
            return self.note_learnt(clause.iter().copied().map(ours).collect());
        }
        match *step {
            ProofStep::UserVarName { global, user: Some(user) } => {
                self.variables.resize(self.variables.len().max(global.index() + 1), 0);
                self.variables[global.index()] = user.index();
            }
            ProofStep::UnitClauses { units } => {
                self.news.push(News::Proved(units.iter().map(|&(lit, _)| ours(lit)).collect()));
            }
            ProofStep::AtClause { clause: &[unit], .. } => self.news.push(News::Proved(vec![ours(unit)])),
            _ => {}
        }
    }

    pub(crate) fn note_learnt(&mut self, clause: Vec<Literal>) {
        self.news.push(News::Learnt(clause));
    }

    /// Traces the news, and counts a step for each conflict.
    pub(crate) fn publish(&mut self, cover: &Cover, search: &mut Search) -> Result<(), Halt> {
        // The time may have run out, and the trace should still show all that was done until then.
        let mut counted = Ok(());
        for news in std::mem::take(&mut self.news) {
            match news {
                News::Learnt(clause) => {
                    counted = counted.and(search.step());
                    self.trace_learnt(&clause, cover, search);
                }
                News::Proved(literals) => self.trace_proved(literals, cover, search),
            }
        }
        counted
    }

    fn trace_learnt(&mut self, clause: &[Literal], cover: &Cover, search: &mut Search) {
        if !search.skips("conflict") {
            search.show("conflict", &[("learnt-length", clause.len() as f64)], |scene, names| {
                self.draw(cover, scene);
                let meaning = |&(variable, holds): &Literal| Some((*cover.options().get(variable)?, holds));
                let words = scene.mark_clause(clause.iter().map(meaning), names);
                scene.text = format!("From a dead end it learns: {words}.");
            });
        }
        if let [unit] = *clause {
            self.know(unit);
        }
    }

    fn trace_proved(&mut self, mut literals: Vec<Literal>, cover: &Cover, search: &mut Search) {
        literals.retain(|&literal| self.know(literal) && literal.0 < cover.options().len());
        if literals.is_empty() || search.skips("force") {
            return;
        }
        search.show("force", &[], |scene, names| {
            self.draw(cover, scene);
            for (option, holds) in literals {
                let candidate = cover.options()[option];
                let marking = if holds { Marking::Placed } else { Marking::RuledOut };
                scene.mark(candidate.cell(), Digits::only(candidate.digit()), marking);
            }
            scene.text = format!("Under no guess, unit propagation {}.", scene.effect(names));
        });
    }

    /// Notes a literal that holds, and tells whether it is new.
    fn know(&mut self, (variable, holds): Literal) -> bool {
        self.known.resize(self.known.len().max(variable + 1), None);
        self.known[variable].replace(holds).is_none()
    }

    fn draw(&self, cover: &Cover, scene: &mut Scene) {
        draw(cover, |option| self.known.get(option).copied().flatten(), scene);
    }
}

/// Places the options that are true, and shows those that have no value as candidates.
fn draw(cover: &Cover, value: impl Fn(usize) -> Option<bool>, scene: &mut Scene) {
    scene.candidates = vec![Digits::NONE; cover.shape().cell_count()];
    let is_shown = |(_, candidate): &(usize, &Candidate)| cover.is_shown(candidate.cell());
    for (option, candidate) in cover.options().iter().enumerate().filter(is_shown) {
        match value(option) {
            Some(true) => scene.place(candidate.cell(), candidate.digit()),
            Some(false) => {}
            None => scene.candidates[candidate.cell()] |= Digits::only(candidate.digit()),
        }
    }
}

pub(crate) fn encoded(
    cover: &Cover,
    variables: usize,
    clauses: u64,
    engine: EngineKind,
    search: &mut Search,
) {
    search.show("encode", &[("variables", variables as f64), ("clauses", clauses as f64)], |scene, _| {
        draw(cover, |_| None, scene);
        scene.text = format!("It has {variables} variables and {clauses} clauses. {}", engine.openness());
    });
}

/// No options are `chosen` if the formula has no model.
pub(crate) fn solved(cover: &Cover, chosen: Option<&[usize]>, search: &mut Search) {
    search.show_each("solve", &[("satisfiable", f64::from(chosen.is_some()))], |scene, _| {
        scene.text = match chosen {
            Some(chosen) => {
                draw(cover, |option| Some(chosen.contains(&option)), scene);
                "It has values that satisfy every clause.".into()
            }
            None => "No values satisfy every clause.".into(),
        };
    });
}
