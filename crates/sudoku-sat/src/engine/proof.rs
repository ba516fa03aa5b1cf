//! varisat's proof, which is the only news that it gives while it works.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use sudoku_core::{Reason, Watch};
use varisat::Lit;
use varisat_internal_proof::ProofStep;
use varisat_internal_proof::binary_format::Parser;

/// What an engine and its proof share during one call.
pub(crate) struct Progress {
    pub(crate) watch: Watch,
    pub(crate) conflicts: u64,
    pub(crate) conflicts_allowed: u64,
    pub(crate) stopped: Option<Reason>,
}

pub(crate) type Listener = Box<dyn FnMut(&ProofStep)>;

/// Counts the conflicts in a proof, discards it, and fails once it is time to stop.
pub(crate) struct Tripwire {
    progress: Rc<RefCell<Progress>>,
    /// In a traced run, it is shown each step.
    listener: Option<Listener>,
    parser: Parser,
    /// The start of a step whose end has not been written yet.
    unread: Vec<u8>,
    has_tripped: bool,
}

impl Tripwire {
    pub(crate) fn new(progress: Rc<RefCell<Progress>>, listener: Option<Listener>) -> Tripwire {
        Tripwire { progress, listener, parser: Parser::default(), unread: Vec::new(), has_tripped: false }
    }
}

/// The clause that a conflict taught. A clause that was only shortened follows from just one other.
pub(crate) fn learnt_clause<'a>(step: &ProofStep<'a>) -> Option<&'a [Lit]> {
    let ProofStep::AtClause { clause, propagation_hashes, .. } = step else { return None };
    (propagation_hashes.len() > 1 || clause.is_empty()).then_some(*clause)
}

impl io::Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A writer tries the same bytes again, and they would no longer start at a step.
        if self.has_tripped {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let mut progress = self.progress.borrow_mut();
        self.unread.extend_from_slice(bytes);
        let mut source = &self.unread[..];
        let mut left = source.len();
        while left > 0
            && let Ok(step) = self.parser.parse_step(&mut source)
        {
            left = source.len();
            progress.conflicts += u64::from(learnt_clause(&step).is_some());
            if let Some(listener) = &mut self.listener {
                listener(&step);
            }
        }
        self.unread.drain(..self.unread.len() - left);
        let is_spent = progress.conflicts > progress.conflicts_allowed;
        progress.stopped = progress.watch.check().err().or(is_spent.then_some(Reason::StepLimit));
        self.has_tripped = progress.stopped.is_some();
        if self.has_tripped { Err(io::ErrorKind::TimedOut.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
