//! `sudoku posterior`, as a user runs it.
#![cfg(any(feature = "csp", feature = "dlx"))]

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const AMBIGUOUS: &str = ".2.4.4.22.4343.1";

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
fn it_shades_the_open_cells() {
    let expected = "\
2 solutions (exact)
each has probability 1/2
best clue: r1c1=1, which leaves 1

▓1.0▓   2   | ▓1.0▓   4
▓1.0▓   4   | ▓1.0▓   2
------------+------------
  2     1   |   4     3
  4     3   |   2     1

cell  entropy    digits
r1c1  1.00 bits  1: 50.0%  3: 50.0%
r1c3  1.00 bits  1: 50.0%  3: 50.0%
r2c1  1.00 bits  1: 50.0%  3: 50.0%
r2c3  1.00 bits  1: 50.0%  3: 50.0%

";
    assert_eq!(sudoku(&["posterior", AMBIGUOUS], ""), (0, expected.into(), String::new()));
}

#[test]
fn json_has_an_object_for_each_puzzle() {
    let input = format!("{AMBIGUOUS}\n14....2..3.....4\n{}\n", ".".repeat(36));
    let (status, output, _) = sudoku(&["posterior", "--format", "json", "--limit", "100"], &input);
    let objects: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [two, none, many] = &objects[..] else { panic!("{output}") };
    assert_eq!(status, 1);
    assert_eq!((&two["solutions"], &two["cells"][0]), (&json!(2), &json!([0.5, 0.0, 0.5, 0.0])));
    assert_eq!(two["best_clue"], json!({ "clue": "r1c1=1", "probability": 0.5 }));
    assert_eq!(
        (&none["status"], &none["solutions"], &none["cells"]),
        (&json!("unsolvable"), &json!(0), &Value::Null)
    );
    assert_eq!((&many["status"], many["cells"].as_array().unwrap().len()), (&json!("estimate"), 36));
    assert!((many["solutions"].as_f64().unwrap() / 28_200_960.0 - 1.0).abs() < 0.05);
}

#[test]
fn an_estimate_is_marked_and_follows_the_seed() {
    let run =
        |seed| sudoku(&["posterior", "--format", "line", "--limit", "9", "--seed", seed], &".".repeat(36)).1;
    let line = run("1");
    assert!(line.starts_with("about 2.") && line.contains("e7 solutions (estimate from"), "{line}");
    assert!(line == run("1") && line != run("2"));
}

#[test]
fn a_time_out_is_not_a_proof() {
    let (status, output, message) = sudoku(&["posterior", "--timeout", "20ms"], &"0 ".repeat(49 * 49));
    assert!(
        status == 1 && output.starts_with("unknown") && message.contains("the time ran out"),
        "{message}"
    );
}

#[test]
#[cfg(feature = "anneal")]
fn an_incomplete_backend_is_refused() {
    let (status, _, message) = sudoku(&["posterior", "--backend", "anneal", AMBIGUOUS], "");
    assert!(status == 2 && message.contains("it is incomplete"));
}
