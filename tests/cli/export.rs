//! `sudoku export`, as a user runs it.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

const PUZZLE: &str = "1.....2..3.....4";

/// The exit status, the output and the messages.
fn sudoku(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may exit before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn it_writes_each_format() {
    for (format, line) in
        [("lp", "Subject To"), ("mps", "ROWS"), ("dlx", "r1c1 r1d1 c1d1 b1d1"), ("graph", "p edge 20")]
    {
        let (status, output, _) = sudoku(&["export", "--to", format], PUZZLE);
        assert!(status == 0 && output.lines().any(|own| own.starts_with(line)), "{format}: {output}");
    }
}

#[test]
fn dimacs_needs_its_feature() {
    let (status, output, message) = sudoku(&["export", "--to", "dimacs", "--encoding", "extended"], PUZZLE);
    if cfg!(feature = "sat") {
        assert!(status == 0 && output.contains("\np cnf 64 452\n"));
    } else {
        assert!(status == 2 && message.contains("the feature `sat`"));
    }
}

#[test]
fn it_decodes_and_verifies() {
    let decode = |format, answer| sudoku(&["export", "--to", format, PUZZLE, "--decode", "-"], answer);
    let solved = decode("graph", "1 2 4 3 3 4 2 1 4 3 1 2 2 1 3 4 1 2 3 4");
    assert_eq!(solved, (0, "1243342143122134\n".into(), String::new()));
    assert_eq!(decode("lp", "Infeasible - objective value 0"), (1, "unsolvable\n".into(), String::new()));
    let (status, output, message) = decode("graph", "1 2 3 4 3 4 2 1 4 3 1 2 2 1 3 4 1 2 3 4");
    assert!(status == 2 && output.is_empty() && message.contains("column 3"), "{message}");
}

#[test]
fn bad_usage_is_named() {
    let cases: [(&[&str], &str); 4] = [
        (&[PUZZLE, PUZZLE], "more than one puzzle"),
        (&["--amo", "sequential"], "only with --to dimacs"),
        (&["--decode", "-"], "cannot both come from standard input"),
        (&["--decode", "absent.txt"], "absent.txt: cannot read the answer"),
    ];
    for (arguments, cause) in cases {
        let (status, output, message) = sudoku(&[&["export", "--to", "lp"], arguments].concat(), PUZZLE);
        assert!(status == 2 && output.is_empty() && message.contains(cause), "{message}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku"));
    command.args(["export", "--to", "mps", &".".repeat(625)]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

/// Exports to the file `model`, runs a program that writes the file `answer`, and decodes that.
fn round_trip(flags: &[&str], model: &str, program: &str, arguments: &[&str]) {
    for (puzzle, status, expected) in
        [(PUZZLE, 0, "1243342143122134\n"), ("1..2..3..3.....4", 1, "unsolvable\n")]
    {
        let (folder, export) = (tempfile::tempdir().unwrap(), [&["export"], flags].concat());
        std::fs::write(folder.path().join(model), sudoku(&export, puzzle).1).unwrap();
        Command::new(program).arg(model).args(arguments).current_dir(&folder).output().unwrap();
        let answer = folder.path().join("answer");
        let decoded = sudoku(&[&export[..], &["--decode", answer.to_str().unwrap()]].concat(), puzzle);
        assert_eq!(decoded, (status, expected.into(), String::new()), "{flags:?}");
    }
}

#[test]
#[cfg(feature = "sat")]
#[ignore = "needs cadical"]
fn cadical_solves_every_encoding() {
    for encoding in ["reduced", "minimal", "extended"] {
        for amo in ["pairwise", "sequential"] {
            let flags = ["--to", "dimacs", "--encoding", encoding, "--amo", amo];
            round_trip(&flags, "model.cnf", "cadical", &["-w", "answer"]);
        }
    }
}

#[test]
#[ignore = "needs cbc"]
fn cbc_solves_both_formats() {
    for format in ["lp", "mps"] {
        round_trip(&["--to", format], &format!("model.{format}"), "cbc", &["solve", "solution", "answer"]);
    }
}
