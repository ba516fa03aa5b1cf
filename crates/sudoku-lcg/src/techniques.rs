//! The options.

use sudoku_core::Options;

pub(crate) fn tune(name: &'static str, default: f64) -> f64 {
    thread_local!(static C: std::cell::RefCell<Vec<(&'static str, Option<f64>)>> = Default::default());
    C.with_borrow_mut(|c| {
        if let Some(e) = c.iter().find(|e| std::ptr::eq(e.0, name)) {
            return e.1.unwrap_or(default);
        }
        let v = std::env::var(name).ok().map(|v| v.parse().unwrap());
        c.push((name, v));
        v.unwrap_or(default)
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Restarts {
    Mixed,
    Glue,
    Luby,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Best,
    Saved,
    Place,
    True,
}

/// How a kind of primitive comes into the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// As clauses, unless they would be too many.
    Clauses,
    Propagator,
}

#[derive(Clone, Copy)]
pub(crate) struct Techniques {
    pub(crate) restarts: Restarts,
    pub(crate) phase: Phase,
    pub(crate) decay: f64,
    pub(crate) minimises: bool,
    pub(crate) forgets: bool,
    pub(crate) blocked: usize,
    pub(crate) cages: Form,
    pub(crate) sums: Form,
    pub(crate) automata: Form,
    pub(crate) tallies: Form,
    pub(crate) bounds: bool,
    pub(crate) derives: bool,
}

impl Techniques {
    pub(crate) fn read(options: &mut Options) -> Techniques {
        let schedules = [
            ("mixed", Restarts::Mixed),
            ("glue", Restarts::Glue),
            ("luby", Restarts::Luby),
            ("off", Restarts::Off),
        ];
        let phases =
            [("best", Phase::Best), ("saved", Phase::Saved), ("place", Phase::Place), ("true", Phase::True)];
        let clauses_first = [("clauses", Form::Clauses), ("propagator", Form::Propagator)];
        Techniques {
            restarts: options.choice("restarts", &schedules, "when to take back every guess: when learnt clauses get loose, on the Luby schedule, or each in turn"),
            phase: options.choice("phase", &phases, "the value to guess: that on the longest trail so far, the last that it had, or always to place a digit"),
            decay: options.number("decay", 0.95, 0.5..=0.999, "what a conflict counts for after the next, in choosing a guess"),
            minimises: options.switch("minimise", true, "drop each literal of a learnt clause that the others imply"),
            forgets: options.switch("forget", true, "now and then, forget the learnt clauses that have been of least use"),
            blocked: options.number("block", 8, 0..=1_000_000, "the solutions that each get a clause against them, before the rest are listed in order"),
            cages: options.choice("cages", &clauses_first, "variants: a cage as clauses, to learn about its combinations, or as a propagator"),
            sums: options.choice("sums", &clauses_first, "variants: a short sum as clauses, to learn about its partial sums, or as a propagator"),
            automata: options.choice("automata", &clauses_first, "variants: an automaton as clauses, to learn about its states, or as a propagator"),
            tallies: options.choice("tallies", &clauses_first, "variants: a count as clauses, to learn about its partial counts, or as a propagator"),
            bounds: options.switch("bounds", true, "variants: learn about \"at most 4\" and the like, in the cells of a sum's propagator"),
            derives: options.switch("derive", true, "variants: once the search is not short, add the sums that follow from the others"),
        }
    }
}
