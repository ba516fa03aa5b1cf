//! Outside solvers that behave, hang, crash and lie.
#![cfg(unix)]

use crate::bench::{column, row};
use crate::support::*;

fn enter(folder: &Folder, options: &str, command: &str) -> Outcome {
    folder.shell(&format!(
        "sudoku bench {options} --sample 12 --rounds 1 --backend dlx --external 'other={command}'"
    ))
}

#[test]
fn a_sound_one_gets_throughput_and_start_but_no_latency() {
    for (options, command) in [
        ("hard --timeout 60s", "sudoku solve"),
        ("unsolvable --timeout 60s", "sudoku solve"),
        ("many-solutions --task unique --timeout 60s", "sudoku count --limit 2 > all; cat all"),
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
        ("hard --timeout 60s", "sed s/.*/unsolvable/", "found a solution"),
        ("hard --timeout 60s", "sudoku solve | tr 12 21", "was changed to"),
        ("hard --timeout 60s", "cat", "is blank"),
        ("hard --timeout 60s", "sed s/.*/hello/", "`hello` is no answer"),
        ("many-solutions --task unique --timeout 60s", "sed s/.*/1/", "it answered 1"),
        ("hard --timeout 60s", "sudoku solve | sed 1d", "lines for"),
        ("hard --timeout 60s", "echo out of luck >&2; exit 3", "out of luck"),
        ("hard --timeout 60s", "kill -SEGV $$", "crashed"),
        ("hard --timeout 60s", "no-such-program", "crashed"),
        ("hard --timeout 60s", "yes", "without end"),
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
    // It would append for a minute, so a file that stays the same shows that it is gone.
    let lingerer = "i=0; while [ $((i += 1)) -lt 3000 ]; do echo >> alive; sleep 0.02; done";
    let mut cases =
        vec![("sh linger & sleep 600", true), ("sh linger & sleep 0.05; sed s/.*/unknown/", false)];
    if cfg!(target_os = "linux") {
        cases.extend([
            ("exec timeout 600 sh linger", true),
            ("timeout 600 sh linger | cat", true),
            ("timeout 600 sh linger & sleep 0.05; sed s/.*/unknown/", false),
        ]);
    }
    for (command, is_hung) in cases {
        let folder = Folder::new();
        folder.write("linger", lingerer);
        folder.write("alive", "");
        let timeout = if is_hung { "50ms" } else { "60s" };
        let table = folder
            .run(&format!("sudoku bench {SMALL} -b none --timeout {timeout} --external 'other={command}'"));
        assert_eq!(row(&table, "other")[3], if is_hung { "1" } else { "0" }, "{table}");
        let before = folder.read("alive");
        std::thread::sleep(std::time::Duration::from_millis(100));
        assert_eq!(folder.read("alive"), before, "{command}");
    }
}

#[test]
fn a_stall_costs_one_puzzle_however_the_program_prints() {
    let folder = Folder::new();
    folder.write("set", format!("{SMALL}\n").repeat(7) + AMBIGUOUS + "\n" + &format!("{SMALL}\n").repeat(12));
    folder.write(
        "stall",
        format!("while read -r line; do [ $line = {AMBIGUOUS} ] && sleep 600; echo {SMALL_SOLUTION}; done"),
    );
    let table = folder.run(
        "sudoku bench set --no-shuffle --rounds 1 --share none -b none \
         --external 'eager=sh stall' --external 'late=sh stall > all; cat all'",
    );
    assert!(["eager", "late"].iter().all(|name| row(&table, name)[1..4] == ["20", "19", "1"]), "{table}");
}

#[test]
fn a_short_batch_is_repeated_until_it_outweighs_the_start() {
    let folder = Folder::new();
    folder.run(&format!(
        "sudoku bench {SMALL} --no-shuffle --rounds 1 --timeout 60s -b none --external 'quick=sed s/.*/{SMALL_SOLUTION}/' --out run"
    ));
    let saved: serde_json::Value = serde_json::from_str(&folder.read("run")).unwrap();
    let batch =
        saved["measurements"].as_array().unwrap().iter().find(|measurement| measurement["kind"] == "batch");
    assert!(batch.unwrap()["repeats"].as_u64().unwrap() > 1);
}

#[test]
fn a_slow_batch_is_not_repeated_as_often_as_a_quick_one_of_another_shape() {
    let folder = Folder::new();
    folder.run(&format!("echo {SMALL} > set; sudoku generate --seed 1 >> set"));
    folder.write(
        "uneven",
        format!(
            r#"[ "$SUDOKU_BOX" = 2x2 ] && exec sed s/.*/{SMALL_SOLUTION}/
            while read -r line; do sleep 0.2; sudoku solve $line; done"#
        ),
    );
    folder.run("sudoku bench set --no-shuffle --rounds 2 --timeout 60s -b none --external 'uneven=sh uneven' --out run");
    let saved: serde_json::Value = serde_json::from_str(&folder.read("run")).unwrap();
    let batches = saved["measurements"].as_array().unwrap().iter().filter(|batch| batch["kind"] == "batch");
    let mut often: Vec<_> = batches
        .map(|batch| (batch["puzzles"][0].as_u64().unwrap(), batch["repeats"].as_u64() > Some(20)))
        .collect();
    often.sort();
    assert_eq!(often, [(0, true), (0, true), (1, false), (1, false)]);
}

#[test]
fn a_program_is_told_the_shape() {
    let folder = Folder::new();
    folder.run("sudoku generate --box 3x2 --count 5 > set");
    let table = folder
        .run("sudoku bench set --box 3x2 --timeout 60s --rounds 1 -b none --external 'own=sudoku solve'");
    assert_eq!(row(&table, "own")[2], "5");
}

#[test]
fn an_engine_is_timed_a_puzzle_at_a_time_and_its_answer_is_checked() {
    let folder = Folder::new();
    let chosen = SMALL_SOLUTION
        .chars()
        .enumerate()
        .map(|(cell, digit)| format!("r{}c{}d{digit} 1\n", cell / 4 + 1, cell % 4 + 1));
    folder.write("right", chosen.collect::<String>());
    for (command, timeout, outcome) in [
        ("grep -q Binaries {model} && cp right {answer}", "60s", "solved"),
        ("grep -q Binaries && cat right", "60s", "solved"),
        ("echo Infeasible", "60s", "wrong"),
        ("echo Integer infeasible", "60s", "gave up"),
        ("head -n 3 right", "60s", "wrong"),
        ("exit 3", "60s", "error"),
        ("mkfifo {answer}", "60s", "error"),
        ("sleep 600", "50ms", "timed out"),
    ] {
        folder.shell(&format!(
            "sudoku bench {SMALL} --no-shuffle --timeout {timeout} -b none --external-model 'mine=lp:{command}' --puzzles-csv out"
        ));
        assert_eq!(column(&folder, "out", "outcome"), [outcome], "{command}");
        assert_eq!(column(&folder, "out", "latency_ns")[0].is_empty(), outcome != "solved");
    }
}

#[test]
fn an_engine_counts_by_forbidding_what_it_has_found() {
    let folder = Folder::new();
    folder.write(
        "right",
        format!("grid = {:?};", SMALL_SOLUTION.bytes().map(|digit| digit - b'0').collect::<Vec<_>>()),
    );
    let honest = "grep -q \"another solution\" && echo =====UNSATISFIABLE===== || cat right";
    for (command, outcome) in
        [(honest, "1"), ("cat right", "wrong"), ("echo =====UNSATISFIABLE=====", "wrong")]
    {
        folder.shell(&format!(
            "sudoku bench {SMALL} --task unique --no-shuffle --timeout 60s -b none \
             --external-model 'mine=minizinc:{command}' --puzzles-csv out"
        ));
        assert_eq!(column(&folder, "out", "outcome"), [outcome], "{command}");
    }
    let refused =
        folder.shell(&format!("sudoku bench {SMALL} --task unique --external-model 'mine=dlx:cat'"));
    assert!(refused.2 == 2 && refused.1.contains("cannot forbid a solution"), "{refused:?}");
}

#[test]
fn an_engine_that_fails_is_quoted() {
    let (table, _, status) = Folder::new().shell(&format!(
        "sudoku bench {SMALL} -b none --external-model 'mine=lp:echo Welcome; echo No such option; exit 1 # {{answer}}'"
    ));
    assert!(status == 1 && table.contains("it left no answer (exit status: 1): No such option"), "{table}");
}

#[test]
fn seeds_and_copies_reach_a_program() {
    let folder = Folder::new();
    folder.write("set", format!("{}\n.Shape~4x4.Thermo~R1C1~R1C2~R2C3\n", set("easy")[0]));
    let table = folder.run(
        "sudoku bench set --seed 7 --trials 2 --copies 3 --rounds 1 --timeout 60s -b csp --puzzles-csv out \
         --external-variants 'own=echo {seed} >> seeds; tee -a asked | sudoku solve'",
    );
    assert_eq!(folder.run("sort -u seeds"), "7\n8\n");
    assert_eq!(folder.run("grep -c Thermo asked > /dev/null && sort -u asked | wc -l").trim(), "6");
    let (seeds, copies) = table.split_once("across seeds").unwrap().1.split_once("across copies").unwrap();
    assert_eq!(row(seeds, "own")[1..5], ["2", "2", "to", "2"]);
    assert!(["own", "csp"].iter().all(|name| row(copies, name)[1..5] == ["3", "2", "to", "2"]), "{table}");
    assert_eq!(column(&folder, "out", "copy").concat(), "11112233".repeat(2));
    assert_eq!(column(&folder, "out", "seed").concat(), "77887777".repeat(2));
}

#[test]
fn memory_is_the_programs_own() {
    let folder = Folder::new();
    let answer = format!("sed s/.*/{SMALL_SOLUTION}/");
    folder.write(
        "hog",
        format!("read -r line && dd if=/dev/zero of=/dev/null bs=50000000 count=1 && (echo; cat) | {answer}"),
    );
    folder.run(&format!(
        "sudoku bench {SMALL} --no-shuffle --rounds 1 --timeout 60s -b none --external 'lean={answer}' --external 'hog=sh hog' --csv out"
    ));
    for (name, peak) in column(&folder, "out", "backend").iter().zip(column(&folder, "out", "peak_bytes")) {
        assert_eq!(peak.parse::<u64>().unwrap() > 50_000_000, name == "hog", "{name}: {peak}");
    }
}

#[test]
#[ignore = "needs cadical, minisat, cbc, highs, glpsol, minizinc and gecode"]
fn real_engines_enter_by_name() {
    let folder = Folder::new();
    let has = |command: &str| folder.shell(command).2 == 0;
    // Debian 12 has none of these.
    let rare = [
        has("command -v kissat").then_some("kissat"),
        has("minizinc --solvers | grep Chuffed").then_some("chuffed"),
        has("minizinc --solvers | grep 'OR Tools'").then_some("cp-sat"),
    ];
    let engines = ["cadical", "minisat", "cbc", "highs", "glpsol", "gecode"]
        .into_iter()
        .chain(rare.into_iter().flatten());
    let flags: Vec<String> = engines.map(|engine| format!("--external {engine}")).collect();
    let variant = ".Shape~4x4.Cage~3~R1C1~R1C2.Whisper~2~R2C1~R3C1";
    folder.write(
        "set",
        [&set("medium")[0], &set("unsolvable")[0], SMALL_SOLUTION, AMBIGUOUS, variant].join("\n"),
    );
    for task in ["solve", "unique"] {
        folder.run(&format!(
            "sudoku bench set --task {task} --rounds 1 --timeout 60s -b none {} --csv out --html page",
            flags.join(" ")
        ));
        assert_eq!(column(&folder, "out", "solved"), vec!["5"; flags.len()]);
        for header in ["median_ns", "par2_ns", "setup_ns", "peak_bytes"] {
            assert!(column(&folder, "out", header).iter().all(|figure| !figure.is_empty()), "{header}");
        }
    }
    for (engine, version) in column(&folder, "out", "backend").iter().zip(column(&folder, "out", "version")) {
        // MiniSat does not say its version.
        assert_eq!(version.is_empty(), engine == "minisat", "{engine}");
    }
    assert!(folder.read("page").contains(">cbc</text>"));
    assert_eq!(folder.run("ls -A"), "out\npage\nset\n");
}
