//! `sudoku posterior`, as a user runs it.

use serde_json::{Value, json};

use crate::support::*;

const TWO_WAYS: &str = ".2.4.4.22.4343.1";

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
    assert_eq!(sudoku("posterior", TWO_WAYS), (expected.into(), String::new(), 0));
}

#[test]
fn json_has_an_object_for_each_puzzle() {
    let input = format!("{TWO_WAYS}\n14....2..3.....4\n{}\n", ".".repeat(36));
    let (output, _, status) = sudoku("posterior --format json --limit 100", &input);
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
    let run = |seed| sudoku(&format!("posterior --format line --limit 9 --seed {seed}"), &".".repeat(36)).0;
    let line = run("1");
    assert!(line.starts_with("about 2.") && line.contains("e7 solutions (estimate from"), "{line}");
    assert!(line == run("1") && line != run("2"));
}

#[test]
fn a_time_out_is_not_a_proof() {
    let (output, message, status) = sudoku("posterior --timeout 20ms", &"0 ".repeat(49 * 49));
    assert!(
        status == 1 && output.starts_with("unknown") && message.contains("the time ran out"),
        "{message}"
    );
}

#[test]
fn an_incomplete_backend_is_refused() {
    let (_, message, status) = sudoku("posterior --backend anneal", TWO_WAYS);
    assert!(status == 2 && message.contains("it is incomplete"));
}
