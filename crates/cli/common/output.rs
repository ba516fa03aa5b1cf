//! Standard output for results, standard error for messages, and the exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

/// How a run went. A later variant outweighs an earlier one, and its number is the exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Every puzzle got the answer asked for.
    #[default]
    Answered,
    /// A puzzle was unsolvable, unknown or timed out, or failed a check.
    Unanswered,
    /// Bad usage, or an invalid or unsupported puzzle.
    Invalid,
}

/// Writes results at once. If that is impossible the process ends here, since other threads may be
/// waiting for input: quietly if the reader has gone, and otherwise with the cause.
pub fn print(bytes: impl AsRef<[u8]>) {
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(bytes.as_ref()).and_then(|()| out.flush()) {
        let is_closed = error.kind() == io::ErrorKind::BrokenPipe;
        if !is_closed {
            note(format_args!("cannot write the output: {error}"));
        }
        super::file::remove_unfinished();
        std::process::exit(if is_closed { Status::Answered } else { Status::Invalid } as i32);
    }
}

/// Writes a message. If even that fails, there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("sudoku: {message}\n").as_bytes());
}

/// Whether results go to a person.
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Whether results may be coloured.
pub fn has_colour() -> bool {
    let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    is_terminal() && !is_declined && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
