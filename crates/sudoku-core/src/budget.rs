use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::Reason;

/// What a solver may spend on each puzzle. The default is no limit.
///
/// Limits are cooperative: the backend checks them as it works, and no thread is left behind.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    time: Option<Duration>,
    steps: Option<u64>,
    cancel: Option<Cancel>,
}

impl Budget {
    /// No limit.
    pub fn unlimited() -> Budget {
        Budget::default()
    }

    /// Stops a search after this time.
    pub fn with_time(self, time: Duration) -> Budget {
        Budget { time: Some(time), ..self }
    }

    /// Stops a search after this many of its backend's steps.
    pub fn with_steps(self, steps: u64) -> Budget {
        Budget { steps: Some(steps), ..self }
    }

    /// Stops a search once `cancel` is triggered.
    pub fn with_cancel(self, cancel: Cancel) -> Budget {
        Budget { cancel: Some(cancel), ..self }
    }

    /// The limit on time.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on steps.
    #[inline]
    pub fn steps(&self) -> Option<u64> {
        self.steps
    }

    /// Starts the clock, for work that is not one search.
    pub fn start(&self) -> Watch {
        Watch { deadline: self.deadline(), cancel: self.cancel.clone() }
    }

    /// When the time runs out, from now. A time too long for the clock is no limit.
    #[inline]
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.time.and_then(|time| Instant::now().checked_add(time))
    }

    #[inline]
    pub(crate) fn cancel(&self) -> Option<&Cancel> {
        self.cancel.as_ref()
    }
}

/// A switch that stops searches from another thread. Clones share it, and it stays on.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Asks every search that holds this switch to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch is on.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A running deadline and cancel switch, in a form that can be handed to an outside engine.
#[derive(Clone, Debug)]
pub struct Watch {
    pub(crate) deadline: Option<Instant>,
    pub(crate) cancel: Option<Cancel>,
}

impl Watch {
    /// Whether it is time to stop, and why.
    pub fn check(&self) -> Result<(), Reason> {
        check(self.deadline, self.cancel.as_ref())
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether [`Watch::check`] can ever fail. If not, an engine need not be watched.
    pub fn can_stop(&self) -> bool {
        self.deadline.is_some() || self.cancel.is_some()
    }

    /// A budget of the time that is left, under the same cancel switch.
    pub fn rest(&self) -> Budget {
        Budget { time: self.time_left(), steps: None, cancel: self.cancel.clone() }
    }
}

#[inline]
pub(crate) fn check(deadline: Option<Instant>, cancel: Option<&Cancel>) -> Result<(), Reason> {
    if cancel.is_some_and(Cancel::is_cancelled) {
        Err(Reason::Cancelled)
    } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        Err(Reason::Timeout)
    } else {
        Ok(())
    }
}
