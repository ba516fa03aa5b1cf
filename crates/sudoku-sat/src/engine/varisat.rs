//! The adapter to varisat.

use std::cell::RefCell;
use std::rc::Rc;

use sudoku_core::{Cover, Halt, Search};
use varisat::{ExtendFormula, Lit, ProofFormat};

use super::Engine;
use super::proof::{Listener, Progress, Tripwire};
use crate::trace::Journal;

/// varisat has no time-out, but it gives up when its proof cannot be written. So an engine writes a
/// proof, to a [`Tripwire`]. The format is varisat's own, since with DRAT it panics on a blocking clause or
/// an assumption. After any error it panics if asked to solve again, so such an engine must be dropped.
pub(super) struct Varisat {
    solver: varisat::Solver<'static>,
    progress: Rc<RefCell<Progress>>,
    /// Of a traced run.
    journal: Option<Rc<RefCell<Journal>>>,
    literals: Vec<Lit>,
}

/// varisat first tries each variable as false, which here rules out one candidate and says little. With
/// the signs swapped, its decisions place digits.
fn lit(literal: isize) -> Lit {
    Lit::from_dimacs(-literal)
}

impl Varisat {
    pub(super) fn new(search: &Search) -> Varisat {
        let progress = Rc::new(RefCell::new(fresh_progress(search)));
        let mut solver = varisat::Solver::new();
        let journal: Option<Rc<RefCell<Journal>>> = search.is_traced().then(Rc::default);
        let listener = journal
            .clone()
            .map(|journal| -> Listener { Box::new(move |step| journal.borrow_mut().note(step)) });
        solver.write_proof(Tripwire::new(progress.clone(), listener), ProofFormat::Varisat);
        Varisat { solver, progress, journal, literals: Vec::new() }
    }
}

impl Engine for Varisat {
    fn follow(&mut self, search: &Search) {
        // A stop that came while a clause was being added has yet to be reported.
        let stopped = self.progress.borrow().stopped;
        self.progress.replace(Progress { stopped, ..fresh_progress(search) });
    }

    fn add_clause(&mut self, clause: &[isize]) {
        self.literals.clear();
        self.literals.extend(clause.iter().copied().map(lit));
        self.solver.add_clause(&self.literals);
    }

    fn assume(&mut self, assumptions: &[isize]) {
        self.solver.assume(&assumptions.iter().copied().map(lit).collect::<Vec<_>>());
    }

    fn solve(&mut self, cover: &Cover, search: &mut Search) -> Result<Option<Vec<usize>>, Halt> {
        self.follow(search);
        let result = self.solver.solve();
        let progress = self.progress.replace(fresh_progress(search));
        match &self.journal {
            Some(journal) => journal.borrow_mut().publish(cover, search)?,
            None => search.steps(progress.conflicts)?,
        }
        if let Some(reason) = progress.stopped {
            return Err(reason.into());
        }
        result.map_err(|error| Halt::failed(format!("varisat failed: {error}")))?;
        let is_chosen =
            |found: &Lit| found.index() < cover.options().len() && *found == lit(found.index() as isize + 1);
        Ok(self.solver.model().map(|model| model.into_iter().filter(is_chosen).map(Lit::index).collect()))
    }
}

fn fresh_progress(search: &Search) -> Progress {
    Progress { watch: search.watch(), conflicts: 0, conflicts_allowed: search.steps_left(), stopped: None }
}
