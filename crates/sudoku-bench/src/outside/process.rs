//! Runs a shell command under a limit, and leaves nothing of it behind.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use sudoku_core::Cancel;

use super::clip;

/// Room for chatter beyond the answers. A program that writes more is stopped.
const SPARE_OUTPUT: u64 = 16 << 20;
/// An answer is at most this many times as long as its question: a number and a space for a dot, say.
const ANSWER_GROWTH: u64 = 4;
const POLL: Duration = Duration::from_millis(10);

/// When a program is stopped.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    /// After this time in all.
    Total(Duration),
    /// Once it has printed nothing for this long, or has had this long for each of so many lines.
    Silence(Duration, u32),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Exited(ExitStatus),
    Stopped,
    Flooded,
}

pub(crate) struct Run {
    pub(crate) time: Duration,
    pub(crate) ending: Ending,
    pub(crate) output: String,
    /// What it wrote to standard error.
    messages: String,
}

impl Run {
    /// The last line of its output and of its messages, each after a colon. Engines say in either why they failed.
    pub(crate) fn last_words(&self) -> String {
        let last = |text: &str| text.lines().rfind(|line| !line.trim().is_empty()).map(quote);
        last(&self.output).into_iter().chain(last(&self.messages)).collect()
    }

    /// The first line of its messages, after a colon, or nothing.
    pub(crate) fn said(&self) -> String {
        self.messages.lines().find(|line| !line.trim().is_empty()).map(quote).unwrap_or_default()
    }
}

fn quote(line: &str) -> String {
    format!(": {}", clip(line.trim()))
}

/// A word that the shell takes as it is.
pub(crate) fn quoted(word: &str) -> String {
    // A command with a zero byte is refused when it is started.
    shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into()
}

pub(crate) fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    shell
}

pub(crate) fn run(mut command: Command, input: &[u8], limit: Limit, cancel: &Cancel) -> io::Result<Run> {
    // Files, not pipes: the program may read and write in any order, and nothing here runs beside it.
    let mut questions = tempfile::tempfile()?;
    questions.write_all(input)?;
    questions.rewind()?;
    let output = tempfile::tempfile()?;
    let messages = tempfile::tempfile()?;
    command.stdin(questions).stdout(output.try_clone()?).stderr(messages.try_clone()?);

    let room = ANSWER_GROWTH * input.len() as u64 + SPARE_OUTPUT;
    let size = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
    let mut printed = 0;
    let mut printed_at = Duration::ZERO;
    let (time, ending) = supervise(command, &mut |time| {
        if size(&output) > printed {
            printed = size(&output);
            printed_at = time;
        }
        let is_late = match limit {
            Limit::Total(most) => time > most,
            Limit::Silence(most, lines) => time - printed_at > most || time > most.saturating_mul(lines),
        };
        if printed.max(size(&messages)) > room {
            Some(Ending::Flooded)
        } else {
            (is_late || cancel.is_cancelled()).then_some(Ending::Stopped)
        }
    })?;

    Ok(Run { time, ending, output: read(&output, room)?, messages: read(&messages, room)? })
}

pub(super) fn read(mut file: &File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Runs the command until it ends or `verdict` ends it, and in either case ends all that it started.
fn supervise(
    mut command: Command,
    verdict: &mut dyn FnMut(Duration) -> Option<Ending>,
) -> io::Result<(Duration, Ending)> {
    let mut guard = Guard::around(&mut command)?;
    let started = Instant::now();
    let mut child = command.spawn()?;
    let id = child.id();
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        // Blocking on the child gives its exact end, where polling would round it up.
        scope.spawn(move || sender.send((child.wait(), started.elapsed())));
        let end = loop {
            if let Ok((status, time)) = receiver.recv_timeout(POLL) {
                break status.map(|status| (time, Ending::Exited(status)));
            }
            let time = started.elapsed();
            if let Some(ending) = verdict(time) {
                guard.name(id);
                break Ok((time, ending));
            }
        };
        drop(guard);
        end
    })
}

/// A process that kills all that a command started once its own input closes, and so even if the harness
/// itself is killed.
struct Guard(Child);

/// The guard leads the command's process group. What leaves that group, as GNU `timeout` does, is found by
/// the mark `$1=$$` that it inherits in its environment; processes older than the guard are not looked at.
#[cfg(unix)]
const GUARD: &str = r#"
trap '' HUP INT TERM
mark="$1=$$."
set -- /proc/[0-9]*
older=" $* "
echo
read -r child && kill -s KILL -- "$child" "-$child"
found=yes
while [ "$found" ]; do
    found=
    for process in /proc/[0-9]*; do
        case $older in *" $process "*) continue ;; esac
        grep -qsF "$mark" "$process/environ" && kill -s KILL "${process#/proc/}" && found=yes
    done
done
kill -s KILL 0
"#;

impl Guard {
    #[cfg(unix)]
    fn around(command: &mut Command) -> io::Result<Guard> {
        use std::os::unix::process::CommandExt;
        let mark = format!("SUDOKU_RUN_{}", std::process::id());
        let mut script = shell(GUARD);
        script.args(["guard", &mark]).process_group(0);
        let mut guard =
            Guard(script.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        // Its own start must be over before the timer's.
        if let Some(mut ready) = guard.0.stdout.take() {
            ready.read_exact(&mut [0])?;
        }
        command.process_group(guard.0.id() as i32).env(mark, format!("{}.", guard.0.id()));
        Ok(guard)
    }

    #[cfg(not(unix))]
    fn around(_: &mut Command) -> io::Result<Guard> {
        let _ = Stdio::null;
        Err(io::Error::other("outside solvers need a Unix system"))
    }

    /// Names a child that still runs, so that it is killed wherever it has gone.
    fn name(&mut self, child: u32) {
        if let Some(input) = &mut self.0.stdin {
            let _ = writeln!(input, "{child}");
        }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes the guard's input first.
        let _ = self.0.wait();
    }
}
