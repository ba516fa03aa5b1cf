//! The adapter to CaDiCaL, which calls back with each clause that it learns, and to ask whether to stop.

use sudoku_core::{Cover, Halt, Reason, Search, Watch};

use super::Engine;
use crate::trace::Journal;

#[derive(Default)]
pub(super) struct Cadical {
    solver: cadical::Solver<Progress>,
    /// CaDiCaL forgets them after each call.
    assumptions: Vec<i32>,
    journal: Journal,
}

/// What happens during one call.
struct Progress {
    watch: Watch,
    conflicts: u64,
    conflicts_allowed: u64,
    stopped: Option<Reason>,
    /// Of a traced run.
    learnt: Option<Vec<Vec<i32>>>,
}

impl cadical::Callbacks for Progress {
    fn terminate(&mut self) -> bool {
        let is_spent = self.conflicts > self.conflicts_allowed;
        self.stopped = self.watch.check().err().or(is_spent.then_some(Reason::StepLimit));
        self.stopped.is_some()
    }

    /// Clauses of any length, since that is the only way to count its conflicts.
    fn max_length(&self) -> i32 {
        i32::MAX
    }

    fn learn(&mut self, clause: &[i32]) {
        self.conflicts += 1;
        if let Some(learnt) = &mut self.learnt {
            learnt.push(clause.to_vec());
        }
    }
}

impl Engine for Cadical {
    fn add_clause(&mut self, clause: &[isize]) {
        self.solver.add_clause(clause.iter().map(|&literal| literal as i32));
    }

    fn assume(&mut self, assumptions: &[isize]) {
        self.assumptions = assumptions.iter().map(|&literal| literal as i32).collect();
    }

    fn solve(&mut self, cover: &Cover, search: &mut Search) -> Result<Option<Vec<usize>>, Halt> {
        self.solver.set_callbacks(Some(Progress {
            watch: search.watch(),
            conflicts: 0,
            conflicts_allowed: search.steps_left(),
            stopped: None,
            learnt: search.is_traced().then(Vec::new),
        }));
        let has_model = self.solver.solve_with(self.assumptions.iter().copied());
        let progress = self.solver.get_callbacks().expect("they have just been set");
        match progress.learnt.take() {
            Some(clauses) => {
                let ours = |literal: &i32| (literal.unsigned_abs() as usize - 1, *literal > 0);
                for clause in clauses {
                    self.journal.note_learnt(clause.iter().map(ours).collect());
                }
                self.journal.publish(cover, search)?;
            }
            None => search.steps(progress.conflicts)?,
        }
        let has_model = has_model.ok_or(progress.stopped.unwrap_or(Reason::GaveUp))?;
        let is_chosen = |&option: &usize| self.solver.value(option as i32 + 1) == Some(true);
        Ok(has_model.then(|| (0..cover.options().len()).filter(is_chosen).collect()))
    }
}

#[test]
fn it_is_the_version_that_results_record() {
    let version = super::EngineKind::Cadical.name().trim_start_matches("CaDiCaL ");
    assert!(Cadical::default().solver.signature().ends_with(version));
}
