//! What the releases printed for these commands is still printed. JSON objects may have gained keys.

use serde_json::Value;

use crate::support::*;

fn extends(now: &Value, released: &Value) -> bool {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            released.iter().all(|(key, value)| now.get(key).is_some_and(|own| extends(own, value)))
        }
        (Value::Array(now), Value::Array(released)) => {
            now.len() == released.len() && now.iter().zip(released).all(|(own, value)| extends(own, value))
        }
        _ => now == released,
    }
}

fn agrees(now: &str, released: &str) -> bool {
    match (serde_json::from_str(now), serde_json::from_str(released)) {
        (Ok(now @ Value::Object(_)), Ok(released)) => extends(&now, &released),
        _ => now == released,
    }
}

#[test]
fn the_commands_of_bb4771b_print_what_they_did() {
    replay("tests/fixtures/released.txt");
}

#[test]
fn the_commands_of_c58b299_print_what_they_did() {
    replay("tests/fixtures/released-c58b299.txt");
}

fn replay(fixture: &str) {
    let transcript = std::fs::read_to_string(path(fixture)).unwrap();
    let runs: Vec<&str> = transcript.split("$ sudoku ").skip(1).collect();
    assert!(runs.len() > 30);
    for run in runs {
        let mut released = run.lines();
        let args = released.next().unwrap();
        let (out, _, status) = sudoku(args, "");
        let now = format!("{out}exit {status}");
        let is_same = now.lines().count() == released.clone().count()
            && now.lines().zip(released).all(|(now, released)| agrees(now, released));
        assert!(is_same, "sudoku {run}\nnow prints\n{now}");
    }
}
