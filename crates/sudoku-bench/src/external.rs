//! Runs an outside solver on a batch, and reads its answers.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use sudoku_core::{Count, Grid, Puzzle, Reason, Watch};

use crate::Task;
use crate::measurement::{Finding, Verdict};

/// Room for chatter beyond the answers. A program that writes more is stopped.
const SPARE_OUTPUT: u64 = 16 << 20;

pub(crate) struct Run {
    pub(crate) time: Duration,
    /// For each puzzle, what the program claims, not yet checked.
    pub(crate) claims: Vec<(Finding, Option<Grid>)>,
    pub(crate) has_exited: bool,
}

enum Ending {
    Exited(ExitStatus),
    Stopped,
    Flooded,
}

pub(crate) fn run(
    command: &str,
    puzzles: &[(usize, Puzzle)],
    task: Task,
    watch: impl FnOnce() -> Watch,
) -> io::Result<Run> {
    // Files, not pipes: the program may read and write in any order, and nothing here runs beside it.
    let (mut input, mut output, mut errors) =
        (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    let mut writer = BufWriter::new(&input);
    puzzles.iter().try_for_each(|(_, puzzle)| writeln!(writer, "{puzzle}"))?;
    writer.into_inner()?;
    let room = 4 * input.stream_position()? + SPARE_OUTPUT;
    input.rewind()?;

    let mut shell = Command::new("sh");
    shell.args(["-c", command]).stdin(input).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let is_flooded =
        || [&output, &errors].iter().any(|file| file.metadata().is_ok_and(|file| file.len() > room));
    let (time, ending) = supervise(shell, watch(), is_flooded)?;

    let (output, errors) = (read(&mut output, room)?, read(&mut errors, 4096)?);
    let mut lines: Vec<&str> = output.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    if matches!(ending, Ending::Stopped) && !output.ends_with('\n') {
        lines.pop();
    }
    let (wanted, printed) = (puzzles.len(), lines.len());
    let said = errors
        .lines()
        .find(|line| !line.trim().is_empty())
        .map_or(String::new(), |line| format!(": {}", clip(line)));
    let failure = match ending {
        Ending::Stopped => Some((
            Verdict::Timeout,
            format!("it was stopped after {time:.1?}, with {printed} of {wanted} lines printed"),
        )),
        Ending::Flooded => Some((Verdict::Error, "it was stopped for printing without end".into())),
        // Like `sudoku`, a solver may exit with 1 or 2 to say that some puzzle had no answer.
        Ending::Exited(status)
            if !(status.success() || printed == wanted && matches!(status.code(), Some(1 | 2))) =>
        {
            Some((Verdict::Error, format!("it crashed ({status}){said}")))
        }
        Ending::Exited(_) => (printed != wanted)
            .then(|| (Verdict::Error, format!("it printed {printed} lines for {wanted} puzzles{said}"))),
    };
    // A batch has one time, so a failure spoils all of it. But a wrong line is still called wrong.
    let claim = |(index, (_, puzzle)): (usize, &(usize, Puzzle))| match (
        &failure,
        lines.get(index).map(|line| claim(line, puzzle, task)),
    ) {
        (None, Some(claim)) => claim,
        (Some((Verdict::Timeout, _)), Some(claim)) if claim.0.verdict == Verdict::Wrong => claim,
        (Some((verdict, why)), _) => (Finding::because(*verdict, why), None),
        (None, None) => unreachable!("without a failure there is a line for each puzzle"),
    };
    Ok(Run {
        time,
        claims: puzzles.iter().enumerate().map(claim).collect(),
        has_exited: matches!(ending, Ending::Exited(_)),
    })
}

fn read(file: &mut File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn clip(text: &str) -> String {
    text.chars().take(200).collect()
}

/// Runs the command to its end or stops it, and in either case ends all that it started.
fn supervise(
    mut command: Command,
    watch: Watch,
    is_flooded: impl Fn() -> bool,
) -> io::Result<(Duration, Ending)> {
    let group = Group::around(&mut command)?;
    let started = Instant::now();
    let mut child = command.spawn()?;
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        // Blocking on the child gives its exact end, where polling would round it up.
        scope.spawn(move || sender.send((child.wait(), started.elapsed())));
        let end = loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok((status, time)) => break status.map(|status| (time, Ending::Exited(status))),
                Err(_) if watch.check().is_err() => break Ok((started.elapsed(), Ending::Stopped)),
                Err(_) if is_flooded() => break Ok((started.elapsed(), Ending::Flooded)),
                Err(_) => {}
            }
        };
        drop(group);
        end
    })
}

/// A process group led by a guard, which kills the group when its input closes. So the group ends even
/// if the harness itself is killed.
struct Group(Child);

impl Group {
    #[cfg(unix)]
    fn around(command: &mut Command) -> io::Result<Group> {
        use std::os::unix::process::CommandExt;
        let mut guard = Command::new("sh");
        guard.args(["-c", "trap '' HUP INT TERM; echo; read -r _; kill -s KILL 0"]).process_group(0);
        let mut group =
            Group(guard.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        // Its own start must be over before the timer's.
        group.0.stdout.take().map(|mut ready| ready.read_exact(&mut [0])).transpose()?;
        command.process_group(group.0.id() as i32);
        Ok(group)
    }

    #[cfg(not(unix))]
    fn around(_: &mut Command) -> io::Result<Group> {
        let _ = Stdio::null;
        Err(io::Error::other("outside solvers need a Unix system"))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the guard's input first.
        let _ = self.0.wait();
    }
}

/// What a line of output claims.
fn claim(line: &str, puzzle: &Puzzle, task: Task) -> (Finding, Option<Grid>) {
    let number =
        |suffix: &str| line.strip_suffix(suffix)?.parse::<u128>().ok().filter(|_| task != Task::Solve);
    let count = (number("").map(Count::Exact))
        .or(number("+").map(Count::AtLeast))
        .or(number("+?").map(|found| Count::Interrupted(found, Reason::Timeout)));
    let grid = line
        .parse::<Grid>()
        .ok()
        .map(|grid| Grid::from_values(puzzle.shape(), grid.values()).unwrap_or(grid));
    let verdict = match (line, count) {
        (_, Some(count)) => Verdict::of(count, task),
        ("unknown", _) => Verdict::GaveUp,
        ("unsupported", _) => Verdict::Unsupported,
        ("unsolvable", _) => Verdict::of(Count::Exact(0), task),
        _ if task == Task::Solve && grid.is_some() => Verdict::Solved,
        _ => Verdict::Wrong,
    };
    let why =
        (verdict == Verdict::Wrong).then(|| format!("`{}` is no answer to the task {task}", clip(line)));
    (Finding { why, ..Finding::plain(verdict) }, grid)
}
