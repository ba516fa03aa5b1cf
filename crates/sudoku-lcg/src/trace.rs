//! The events of the search. A depth is the number of choices in force.

use sudoku_core::{Candidate, Digits, Marking, Scene, Search};

use crate::build::Instance;
use crate::cells::Cells;
use crate::engine::Moment;
use crate::literal::Lit;
use crate::trail::{Trail, Value};

/// Whether a candidate holds or not, if that is what the literal says.
fn meaning(literal: Lit, cells: &Cells) -> Option<(Candidate, bool)> {
    let placing = |literal| cells.meaning(literal).map(|(cell, digit)| Candidate::new(cell, digit));
    placing(literal).map(|own| (own, true)).or_else(|| placing(!literal).map(|own| (own, false)))
}

/// Shows what the trail says of the cells.
fn draw(trail: &Trail, cells: &Cells, scene: &mut Scene) {
    for cell in 0..cells.count() {
        let mut left = Digits::NONE;
        for digit in cells.candidates(cell).iter() {
            match trail.value(cells.literal(cell, digit)) {
                Value::True => scene.place(cell, digit),
                Value::Open => left |= Digits::only(digit),
                Value::False => {}
            }
        }
        scene.candidates.push(left);
    }
}

impl Instance {
    /// Shows the trail as it is, if the run is traced.
    pub(crate) fn announce(&self, kind: &'static str, text: &str, search: &mut Search) {
        announce(kind, text, &self.engine.trail, &self.cells, search);
    }
}

fn announce(kind: &'static str, text: &str, trail: &Trail, cells: &Cells, search: &mut Search) {
    search.show_each(kind, &[("depth", trail.level() as f64)], |scene, _| {
        draw(trail, cells, scene);
        scene.text = text.into();
    });
}

#[cold]
pub(crate) fn moment(moment: &Moment, trail: &Trail, cells: &Cells, search: &mut Search) {
    match *moment {
        Moment::Guess(guess) => trace_guess(guess, trail, cells, search),
        Moment::Learnt(clause) => trace_learnt(clause, trail, cells, search),
        Moment::Restart => {
            announce("restart", "It drops its guesses, and keeps its clauses.", trail, cells, search)
        }
    }
}

fn trace_guess(guess: Lit, trail: &Trail, cells: &Cells, search: &mut Search) {
    let meaning = meaning(guess, cells);
    let kind = meaning.map_or("suppose", |(_, holds)| if holds { "place" } else { "strike" });
    if search.skips(kind) {
        return;
    }
    let mut values = vec![("depth", trail.level() as f64)];
    if let Some((candidate, _)) = meaning {
        values.extend([("cell", candidate.cell() as f64), ("digit", candidate.digit() as f64)]);
    }
    search.show(kind, &values, |scene, names| {
        draw(trail, cells, scene);
        let guess = match meaning {
            Some((candidate, holds)) => {
                let (cell, digit) = (candidate.cell(), candidate.digit());
                scene.mark(
                    cell,
                    Digits::only(digit),
                    if holds { Marking::Placed } else { Marking::RuledOut },
                );
                format!("{}{}{}", names.cell(cell), if holds { '=' } else { '≠' }, names.digit(digit))
            }
            None => "a variable that the encoding added".into(),
        };
        scene.text = format!("Nothing more is forced, so it guesses {guess}.");
    });
}

fn trace_learnt(clause: &[Lit], trail: &Trail, cells: &Cells, search: &mut Search) {
    if search.skips("conflict") {
        return;
    }
    let values = [("learnt-length", clause.len() as f64), ("depth", trail.level() as f64)];
    search.show("conflict", &values, |scene, names| {
        draw(trail, cells, scene);
        let words = scene.mark_clause(clause.iter().map(|&literal| meaning(literal, cells)), names);
        let depth = trail.level();
        scene.text = format!("From a dead end it learns: {words}. It jumps back to depth {depth}, where just one of these can hold.");
    });
}
