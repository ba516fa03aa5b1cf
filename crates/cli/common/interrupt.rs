//! Ctrl-C: searches are cancelled, so that finished results can still be printed.

use std::sync::OnceLock;
use std::time::Duration;

use sudoku_core::Cancel;

/// What a shell reports for Ctrl-C.
pub const EXIT_CODE: u8 = 130;

/// How long the command has to wind up. It may be waiting for input that never comes.
const GRACE: Duration = Duration::from_millis(450);

static CANCEL: OnceLock<Cancel> = OnceLock::new();

/// The switch that Ctrl-C and a polite kill turn on. Until this is first called, they just end the process.
pub fn cancel() -> Cancel {
    let install = || {
        let cancel = Cancel::new();
        let handle = cancel.clone();
        // Should no handler be possible, the signal ends the process as usual.
        let _ = ctrlc::set_handler(move || {
            handle.cancel();
            std::thread::sleep(GRACE);
            super::file::remove_unfinished();
            std::process::exit(EXIT_CODE.into());
        });
        cancel
    };
    CANCEL.get_or_init(install).clone()
}

pub fn happened() -> bool {
    CANCEL.get().is_some_and(Cancel::is_cancelled)
}
