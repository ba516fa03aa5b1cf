//! The adapter to varisat.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use sudoku_core::{Halt, Watch};
use varisat::{ExtendFormula, Lit, ProofFormat};

/// A varisat solver that can be stopped. It takes DIMACS literals.
///
/// varisat has no time-out, but it gives up when its proof cannot be written. So a watched engine writes a
/// proof, to a [`Tripwire`]. The format is varisat's own, since with DRAT it panics on a blocking clause or
/// an assumption. After any error it panics if asked to solve again, so such an engine must be dropped.
pub(crate) struct Engine {
    solver: varisat::Solver<'static>,
    watch: Rc<RefCell<Watch>>,
    literals: Vec<Lit>,
    is_broken: bool,
}

/// Discards a proof, and fails once it is time to stop.
struct Tripwire(Rc<RefCell<Watch>>);

impl io::Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow().check().map(|()| bytes.len()).map_err(|_| io::ErrorKind::TimedOut.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// varisat first tries each variable as false, which here rules out one candidate and says little. With
/// the signs swapped, its decisions place digits.
fn lit(literal: isize) -> Lit {
    Lit::from_dimacs(-literal)
}

impl Engine {
    pub(crate) fn new(watch: Watch) -> Engine {
        let (mut solver, watch) = (varisat::Solver::new(), Rc::new(RefCell::new(watch)));
        if watch.borrow().can_stop() {
            solver.write_proof(Tripwire(watch.clone()), ProofFormat::Varisat);
        }
        Engine { solver, watch, literals: Vec::new(), is_broken: false }
    }

    /// Follows the budget of another puzzle of the same batch.
    pub(crate) fn set_watch(&mut self, watch: Watch) {
        self.watch.replace(watch);
    }

    pub(crate) fn is_broken(&self) -> bool {
        self.is_broken
    }

    #[inline]
    pub(crate) fn add_clause(&mut self, clause: &[isize]) {
        self.literals.clear();
        self.literals.extend(clause.iter().copied().map(lit));
        self.solver.add_clause(&self.literals);
    }

    /// Replaces the assumptions.
    pub(crate) fn assume(&mut self, assumptions: impl Iterator<Item = isize>) {
        self.solver.assume(&assumptions.map(lit).collect::<Vec<_>>());
    }

    /// The true variables of a model, counted from 0, or `None` if there is no model.
    pub(crate) fn solve(&mut self) -> Result<Option<impl Iterator<Item = usize> + use<>>, Halt> {
        if let Err(error) = self.solver.solve() {
            self.is_broken = true;
            self.watch.borrow().check()?;
            return Err(Halt::failed(format!("varisat failed: {error}")));
        }
        let holds = |found: &Lit| *found == lit(found.index() as isize + 1);
        Ok(self.solver.model().map(|model| model.into_iter().filter(holds).map(Lit::index)))
    }
}
