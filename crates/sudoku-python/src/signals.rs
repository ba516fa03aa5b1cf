//! Ctrl-C while the GIL is released.
//!
//! Python runs a signal's handler only on its main thread, and only when asked. So work on the caller's thread
//! asks now and then, and work on other threads leaves the caller free to ask.
//!
//! A daemon thread may still be at work while the interpreter shuts down, so here `Python::attach`, which would
//! panic, is never called.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use sudoku_kit::Cancel;

/// Python is asked this often: soon enough for a person, and too seldom to slow a search.
const INTERVAL: Duration = Duration::from_millis(50);
/// How long cancelled work is waited for.
const GRACE: Duration = Duration::from_millis(300);
/// Only one poll in so many reads the clock, which would show in the time of an easy puzzle.
const POLLS_A_READING: u32 = 8;

/// Turns an exception from a signal's handler into a cancelled search, and back.
pub struct Signals {
    cancel: Cancel,
    polls: AtomicU32,
    last_asked: Mutex<Instant>,
    raised: Mutex<Option<PyErr>>,
}

impl Signals {
    pub fn new() -> Arc<Signals> {
        Arc::new(Signals {
            cancel: Cancel::new(),
            polls: AtomicU32::new(0),
            last_asked: Mutex::new(Instant::now()),
            raised: Mutex::new(None),
        })
    }

    pub fn cancel(&self) -> Cancel {
        self.cancel.clone()
    }

    /// The callback for a budget that is spent on the caller's thread.
    pub fn poll(self: &Arc<Signals>) -> impl Fn() -> bool + Send + Sync + 'static {
        let signals = self.clone();
        move || {
            if signals.polls.fetch_add(1, Ordering::Relaxed).is_multiple_of(POLLS_A_READING)
                && signals.is_due()
            {
                signals.ask();
            }
            signals.cancel.is_cancelled()
        }
    }

    fn is_due(&self) -> bool {
        let mut last_asked = self.last_asked.lock().expect("no thread panicked");
        let is_due = last_asked.elapsed() >= INTERVAL;
        if is_due {
            *last_asked = Instant::now();
        }
        is_due
    }

    /// Lets Python run the handlers of the signals that have come.
    pub fn ask(&self) {
        if let Err(error) = run_handlers() {
            self.stop(error);
        }
    }

    /// Cancels the work, which will end in this exception.
    pub fn stop(&self, error: PyErr) {
        self.raised.lock().expect("no thread panicked").get_or_insert(error);
        self.cancel.cancel();
    }

    /// The exception that stopped the work, if any did.
    pub fn finish(&self) -> PyResult<()> {
        self.raised.lock().expect("no thread panicked").take().map_or(Ok(()), Err)
    }
}

fn run_handlers() -> PyResult<()> {
    Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
}

/// Does work on another thread, with the GIL released, until a signal's handler raises.
///
/// The work is then cancelled. An engine on a large model may not look at the switch for a minute, so after a
/// short wait it is left to end by itself.
pub fn apart<T: Send + 'static>(
    py: Python,
    cancel: Cancel,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    py.detach(|| {
        let (running, ended) = mpsc::channel::<()>();
        let thread = std::thread::Builder::new().spawn(move || {
            let _running = running;
            work()
        })?;
        if let Err(error) = receive(&ended, None) {
            cancel.cancel();
            let _ = ended.recv_timeout(GRACE);
            return Err(error);
        }
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// Waits for a message, until a signal's handler raises. Call it with the GIL released.
pub fn receive<T>(
    receiver: &Receiver<T>,
    patience: Option<Duration>,
) -> PyResult<Result<T, RecvTimeoutError>> {
    let started = Instant::now();
    loop {
        let left = patience.map_or(Duration::MAX, |patience| patience.saturating_sub(started.elapsed()));
        match receiver.recv_timeout(left.min(INTERVAL)) {
            Err(RecvTimeoutError::Timeout) if left > INTERVAL => run_handlers()?,
            received => return Ok(received),
        }
    }
}
