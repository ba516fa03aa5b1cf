//! The events of a search.
//!
//! microlp tells how many nodes and pivots it has had, but neither its vertices nor what it branches on. HiGHS tells
//! nothing until it ends.

use sudoku_core::{Cover, Digits, Scene, Search};

/// A value this near to 0 or 1 is whole.
const TOLERANCE: f64 = 1e-6;

/// Shows each variable as a candidate.
fn draw_variables(cover: &Cover, scene: &mut Scene) {
    scene.candidates = vec![Digits::NONE; cover.shape().cell_count()];
    for candidate in cover.options().iter().filter(|candidate| cover.is_shown(candidate.cell())) {
        scene.candidates[candidate.cell()] |= Digits::only(candidate.digit());
    }
}

pub(crate) fn model(cover: &Cover, variables: usize, rows: usize, search: &mut Search) {
    search.show("model", &[("variables", variables as f64), ("rows", rows as f64)], |scene, _| {
        draw_variables(cover, scene);
        scene.text = format!(
            "Each candidate is a variable from 0 to 1. In all there are {variables}, in {rows} rows."
        );
    });
}

/// The `vertex` has a value for each variable.
pub(crate) fn relaxation(cover: &Cover, vertex: &[f64], search: &mut Search) {
    let fractional = vertex.iter().filter(|&&value| (TOLERANCE..1.0 - TOLERANCE).contains(&value)).count();
    search.show("relaxation", &[("fractional", fractional as f64)], |scene, _| {
        let shares = cover.options().iter().copied().zip(vertex.iter().copied());
        scene.shares = shares.filter(|&(_, value)| value >= TOLERANCE).collect();
        let verdict = match fractional {
            0 => "no variable is a fraction".into(),
            _ => format!("{fractional} variables are fractions"),
        };
        scene.text = format!(
            "At this vertex of the relaxation, {verdict}. It was solved apart for the trace: microlp hides its own \
             vertices, which may differ."
        );
    });
}

pub(crate) fn nodes(nodes: u64, pivots: u64, search: &mut Search) {
    if !search.skips("nodes") {
        search.show("nodes", &[("pivots", pivots as f64)], |scene, names| {
            let (nodes, pivots) =
                (names.count(nodes as usize, "node"), names.count(pivots as usize, "pivot"));
            scene.text =
                format!("So far {pivots}, and {nodes} below the root. microlp hides what it branches on.");
        });
    }
}

/// The variables that are `chosen` are 1. There are none if the program is infeasible.
pub(crate) fn solved(cover: &Cover, rows: usize, chosen: Option<&[usize]>, search: &mut Search) {
    let mut values = vec![("rows", rows as f64), ("feasible", f64::from(chosen.is_some()))];
    values.extend(chosen.map(|_| ("fractional", 0.0)));
    search.show_each("solve", &values, |scene, _| {
        let Some(chosen) = chosen else {
            scene.text = "No point with whole values keeps every row.".into();
            return;
        };
        for candidate in chosen.iter().filter_map(|&variable| cover.options().get(variable)) {
            scene.place(candidate.cell(), candidate.digit());
        }
        scene.text = "The engine has a point at which each candidate is 0 or 1.".into();
    });
}
