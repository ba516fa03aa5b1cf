//! Outside solvers that behave, hang, crash and lie.

use crate::bench::row;
use crate::support::*;

fn enter(folder: &Folder, options: &str, command: &str) -> Outcome {
    folder.shell(&format!(
        "sudoku bench {options} --sample 12 --rounds 1 --backend dlx --external 'other={command}'"
    ))
}

#[test]
fn a_sound_one_gets_throughput_and_start_but_no_latency() {
    for (options, command) in [
        ("hard", "sudoku solve"),
        ("unsolvable", "sudoku solve"),
        ("many-solutions --task unique", "tac | sudoku count --limit 2 | tac"),
    ] {
        let (table, _, status) = enter(&Folder::new(), options, command);
        assert_eq!((&row(&table, "other")[1..4], status), (&["12", "12", "0"][..], 0), "{table}");
        let latency = row(table.split_once("one at a time").unwrap().1, "other");
        assert!(latency[1..6] == ["-"; 5] && latency[6] != "-", "{table}");
    }
}

#[test]
fn one_that_lies_or_crashes_fails_the_run_and_the_others_go_on() {
    for (options, command, expected) in [
        ("hard", "sed s/.*/unsolvable/", "found a solution"),
        ("hard", "sudoku solve | tr 12 21", "was changed to"),
        ("hard", "cat", "is blank"),
        ("hard", "sed s/.*/hello/", "`hello` is no answer"),
        ("many-solutions --task unique", "sed s/.*/1/", "it answered 1"),
        ("hard", "sudoku solve | sed 1d", "lines for"),
        ("hard", "echo out of luck >&2; exit 3", "out of luck"),
        ("hard", "kill -SEGV $$", "crashed"),
        ("hard", "no-such-program", "crashed"),
        ("hard", "yes", "without end"),
    ] {
        let (table, _, status) = enter(&Folder::new(), options, command);
        assert!(
            status == 1 && table.contains(expected) && row(&table, "dlx")[2] == "12",
            "{command}:\n{table}"
        );
        assert_eq!(row(&table, "other")[2], "0");
    }
}

#[test]
fn one_that_hangs_is_stopped_with_all_that_it_started() {
    // Each child would append for ever, so a file that stays the same shows that it is gone.
    let lingerer = "(while :; do echo >> alive; sleep 0.02; done) &";
    for (command, is_hung) in
        [(format!("{lingerer} sleep 600"), true), (format!("{lingerer} sleep 0.1; sudoku solve"), false)]
    {
        let folder = Folder::new();
        let (table, _, status) = enter(&folder, "easy --timeout 200ms", &command);
        assert!(
            status == 0
                && table.contains("it was stopped") == is_hung
                && (row(&table, "other")[3] != "0") == is_hung,
            "{table}"
        );
        let before = folder.read("alive");
        std::thread::sleep(std::time::Duration::from_millis(200));
        assert_eq!(folder.read("alive"), before);
    }
}
