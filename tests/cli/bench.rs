//! `bench`: tables, sweeps, shards and resuming.
#![cfg(unix)]

use serde_json::Value;

use crate::support::*;

/// The words of the first line that starts with this name.
pub fn row<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let rows = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.into_iter()
        .find(|words| words.first() == Some(&name))
        .unwrap_or_else(|| panic!("no {name} in\n{table}"))
}

/// The set, backend, puzzle and outcome of every measurement in these files.
pub fn outcomes(folder: &Folder, files: &str) -> Vec<String> {
    folder.run(&format!("sudoku report {files} --puzzles-csv outcomes.csv"));
    let [sets, backends, puzzles, outcomes] =
        ["set", "backend", "puzzle", "outcome"].map(|header| column(folder, "outcomes.csv", header));
    (0..sets.len())
        .map(|at| format!("{} {} {} {}", sets[at], backends[at], puzzles[at], outcomes[at]))
        .collect()
}

/// The fields under a header in a CSV file.
pub fn column(folder: &Folder, file: &str, header: &str) -> Vec<String> {
    let fields = |line: &str| -> Vec<String> {
        let hide_commas =
            |(index, part): (usize, &str)| part.replace(',', if index % 2 == 1 { ";" } else { "," });
        line.split('"')
            .enumerate()
            .map(hide_commas)
            .collect::<String>()
            .split(',')
            .map(|field| field.replace(';', ","))
            .collect()
    };
    let rows: Vec<Vec<String>> = folder.read(file).lines().map(fields).collect();
    let place = rows[0].iter().position(|own| own == header).unwrap_or_else(|| panic!("no column {header}"));
    rows[1..].iter().map(|row| row[place].clone()).collect()
}

#[test]
fn the_quick_look_covers_every_set_and_backend() {
    let folder = Folder::new();
    let brief = folder.run("sudoku bench --share 5ms --timeout 10ms --rounds 1 --out run");
    assert!(brief.starts_with("backend") && brief.contains("marks the winner") && !brief.contains("covered"));
    assert!(brief.lines().all(|line| line.chars().count() <= 80), "{brief}");
    let whole = folder.run("sudoku report run");
    assert!(whole.starts_with("Who wins where"));
    let table = &whole[whole.find("task solve").unwrap()..];
    assert!(table.matches("task solve").count() >= 10);
    assert!(
        ["adversarial", "unsolvable", "diagonal", "jigsaw", "killer"].iter().all(|set| brief.contains(set))
    );
    for backend in
        object("backends", "").as_array().unwrap().iter().map(|backend| backend["name"].as_str().unwrap())
    {
        assert!(backend == "auto" || (row(table, backend)[1] != "0" && row(&brief, backend).len() > 5));
    }
    assert!(table.contains("simd: 60 unsupported"));
}

#[test]
fn a_sweep_runs_each_combination_and_the_file_tells_all() {
    let folder = Folder::new();
    let table = folder.run("sudoku bench medium --sample 9 --seed 4 --task unique --timeout 30s --backend 'csp:var=first|mrv,val=ascending|lcv' --out run.json");
    for spec in [
        "csp:var=first,val=ascending",
        "csp:var=first,val=lcv",
        "csp:var=mrv,val=ascending",
        "csp:var=mrv,val=lcv",
    ] {
        assert_eq!(row(&table, spec)[1..5], ["9", "9", "0", "0"]);
    }
    assert_eq!(folder.run("sudoku report run.json"), table);
    let saved: Value = serde_json::from_str(&folder.read("run.json")).unwrap();
    assert!(
        saved["version"] == 3
            && saved["plan"]["seed"] == 4
            && saved["plan"]["entrants"][0]["options"]["arc"] == "on"
    );
    assert!(
        saved["build"]["compiler"].as_str().unwrap().starts_with("rustc")
            && saved["machine"]["cpu"].is_string()
    );
    assert_eq!(saved["plan"]["sets"][0]["sha256"].as_str().unwrap().len(), 64);
    assert_eq!(folder.run("ls -A"), "run.json\n");
}

#[test]
fn time_outs_are_results_and_a_share_bounds_the_coverage() {
    let folder = Folder::new();
    folder.write("endless", format!("{}\n", ".".repeat(81)).repeat(50));
    let table = folder.run("sudoku bench endless --task count --limit none --timeout 20ms --share 50ms --backend dlx --csv figures");
    let words = row(&table, "dlx");
    assert!(["1", "2", "3"].contains(&words[1]) && words[2] == "0" && words[3] == words[1], "{table}");
    assert_eq!(folder.run("cut -d , -f 20 figures"), "par2_ns\n40000000\n");
}

#[test]
fn a_scaling_study_draws_its_curves() {
    let folder = Folder::new();
    let table = folder.run("sudoku bench --scale size,givens --size 9 --sample 2 --rounds 1 --timeout 50ms --backend csp --html page");
    assert!(table.contains("36x36, 60% given: 2 puzzles") && table.contains("9x9, 45% given: 2 puzzles"));
    let page = folder.read("page");
    for title in ["Scaling with size", "Scaling with % givens on 9x9", "Share solved, by size", ">time-out<"]
    {
        assert!(page.contains(title), "{title}");
    }
    assert!(
        table[..table.find("task solve").unwrap()].lines().all(|line| line.chars().count() <= 80),
        "{table}"
    );
}

const CAMPAIGN: &str = "bench many-solutions unsolvable --task count --limit 300 --sample 41 --timeout 60s --share none --backend simd --backend dlx";

#[test]
fn shards_merge_to_the_whole_and_faults_of_a_merge_are_named() {
    let folder = Folder::new();
    folder.run(&format!("sudoku {CAMPAIGN} --out whole && sudoku {CAMPAIGN} --shard 1/2 --out one && sudoku {CAMPAIGN} --shard 2/2 --out two"));
    let whole = outcomes(&folder, "whole");
    assert_eq!(whole.len(), 2 * 2 * 41);
    assert_eq!(outcomes(&folder, "two one"), whole);

    folder.run(&format!("sudoku {CAMPAIGN} --shard 2/2 --seed 1 --out reseeded"));
    folder.write("elsewhere", folder.read("two").replace("\"cpu\":\"", "\"cpu\":\"Another "));
    for (files, expected) in [
        ("one", "shard 2/2 is missing"),
        ("one two one", "shard 1/2 is doubled"),
        ("one elsewhere", "elsewhere (shard 2/2) is from a different CPU"),
        ("one reseeded", "reseeded (shard 2/2) has a different plan from one (seed)"),
    ] {
        let (table, messages, status) = folder.shell(&format!("sudoku report {files}"));
        assert!(status == 1 && messages.contains(expected) && table.contains("dlx"), "{files}: {messages}");
    }
}

#[test]
fn a_run_that_is_killed_or_interrupted_resumes_to_the_same() {
    let folder = Folder::new();
    // The outside solver holds the run half-way for as long as the file `hold` exists.
    let gate = format!("gate=while [ -e hold ]; do touch held; sleep 0.02; done; {BINARY} count --limit 300");
    let line = format!("sudoku {CAMPAIGN} --external '{gate}'");
    folder.run(&format!("{line} --out whole"));
    for (is_killed, earlier) in [(true, None), (false, None), (true, Some("whole")), (false, Some("whole"))] {
        folder.run(&format!(
            "rm -f run held; touch hold; {}",
            earlier.map_or(String::new(), |file| format!("cp {file} run"))
        ));
        let mut child = folder
            .spawn(&CAMPAIGN.split(' ').chain(["--external", &gate, "--out", "run"]).collect::<Vec<_>>());
        wait_until("the run is held", || folder.join("held").exists());
        if is_killed {
            child.kill().unwrap()
        } else {
            interrupt(&child)
        }
        assert!(!child.wait().unwrap().success());

        match earlier {
            Some(file) => assert_eq!(folder.read("run"), folder.read(file)),
            None => assert_eq!(outcomes(&folder, "run").len(), 2 * 41),
        }
        let kept = outcomes(&folder, if folder.join("run.partial").exists() { "run.partial" } else { "run" });
        let first = column(&folder, "outcomes.csv", "latency_ns").remove(0);
        assert_eq!(folder.shell(&format!("{line} --seed 9 --out run --resume")).2, 2);
        // The saved plan is enough, and so are the same arguments again.
        folder
            .run(&format!("rm hold; {} --out run --resume", if is_killed { "sudoku bench" } else { &line }));
        assert_eq!(outcomes(&folder, "run"), outcomes(&folder, "whole"));
        // What was measured before is still there, and was not measured again.
        assert!(
            kept.len() > 1 && folder.read("run").contains(&first) && !folder.join("run.partial").exists()
        );
        assert_eq!(
            folder.read("run").matches("\"setup\"").count(),
            folder.read("whole").matches("\"setup\"").count()
        );
    }
}

/// A run on `run` that waits for as long as the file `hold` exists.
const HELD: &str = "sudoku bench easy --sample 5 --rounds 1 --timeout 60s -b dlx --out run \
    --external 'gate=while [ -e hold ]; do touch held; sleep 0.02; done; sudoku solve'";
const UNTIL_HELD: &str = "until [ -e held ]; do sleep 0.02; done";

#[test]
fn a_second_run_on_a_file_is_refused_and_a_killed_one_is_kept() {
    let folder = Folder::new();
    let second = "sudoku bench easy --sample 5 -b dlx --out run";
    let (statuses, messages, _) = folder.shell(&format!(
        "touch hold; {HELD} & {UNTIL_HELD}; {second}; echo $?; kill -KILL $!; wait; {second} > /dev/null; echo $?"
    ));
    assert_eq!(statuses, "2\n0\n");
    assert!(
        messages.contains("another run is writing run") && messages.contains("is now run.partial.1"),
        "{messages}"
    );
    assert_eq!(outcomes(&folder, "run.partial.1").len(), 5);
}

#[test]
fn a_run_under_nohup_survives_a_hang_up() {
    let line = format!("touch hold; nohup {HELD} & {UNTIL_HELD}; kill -HUP $!; sleep 0.6; rm hold; wait $!");
    assert_eq!(row(&Folder::new().run(&line), "gate")[2], "5");
}

#[test]
fn a_study_takes_its_own_points_and_saves_its_puzzles() {
    let folder = Folder::new();
    folder.run("sudoku bench --scale size --sizes 4,6 --givens 50 --sample 3 -b dlx --save-puzzles sets --csv figures");
    assert_eq!(column(&folder, "figures", "set"), ["4x4, 50% given", "6x6, 50% given"]);
    assert_eq!(column(&folder, "figures", "parameter"), ["4", "6"]);
    assert_eq!(folder.run("sudoku solve sets/6x6-50-given.txt").lines().count(), 3);
    for (arguments, expected) in [
        ("--scale size --sample 1000000000", "has room for"),
        ("--scale givens --givens 101", "101%"),
        ("easy --external no-such-engine", "nor one of the engines"),
        ("easy --external-model a=xml:cat", "`xml` is no format"),
        ("easy --task unique --external-model a=graph:cat", "must be solve"),
        ("easy -b a=dlx -b a=csp", "two solvers are named `a`"),
    ] {
        let (_, messages, status) = folder.shell(&format!("sudoku bench {arguments}"));
        assert!(status == 2 && messages.contains(expected), "{messages}");
    }
}

#[test]
fn labels_options_puzzles_and_memory_reach_the_tables() {
    let folder = Folder::new();
    folder.write("one", SMALL);
    let table = folder.run(
        "sudoku bench one --timeout 60s -b mine=csp:val=lcv -b 'dlx:column=first,structure=links|cells' \
         --puzzles-csv puzzles --csv figures",
    );
    assert!(
        table.contains("mine is csp:val=lcv.") && table.contains("Each dlx has column=first."),
        "{table}"
    );
    let field = |header| column(&folder, "puzzles", header);
    assert_eq!(field("label"), ["mine", "dlx:structure=links", "dlx:structure=cells"]);
    assert_eq!(field("backend")[2], "dlx:column=first,structure=cells");
    assert_eq!(field("option_structure"), ["", "links", "cells"]);
    assert_eq!([&field("line")[0], &field("clues")[0], &field("box")[0]], [SMALL, "4", "2x2"]);
    assert!(field("steps")[1].parse::<u64>().unwrap() >= 12);
    assert!(
        column(&folder, "figures", "peak_bytes").iter().all(|peak| peak.parse::<u64>().unwrap() > 500_000)
    );
}

#[test]
fn counters_are_kept_for_each_puzzle() {
    let folder = Folder::new();
    folder.run("sudoku bench easy --sample 2 --rounds 1 --timeout 60s -b sat --puzzles-csv puzzles");
    assert!(
        column(&folder, "puzzles", "counter_clauses").iter().all(|count| count.parse::<u64>().unwrap() > 0)
    );
}

#[test]
fn trials_give_a_spread_to_random_methods_alone() {
    let folder = Folder::new();
    let table = folder.run("sudoku bench hard --sample 6 --timeout 60s --trials 4 -b dice=csp:var=mrv-random -b dlx --puzzles-csv puzzles");
    let spread = table.split_once("across seeds").unwrap().1;
    assert_eq!(row(spread, "dice")[1..5], ["4", "6", "to", "6"]);
    assert!(!spread.contains("\ndlx"));
    let seeds = ["0", "1", "2", "3"].map(|seed| seed.repeat(6)).concat();
    assert_eq!(column(&folder, "puzzles", "seed").concat(), seeds.repeat(2));
}

#[test]
fn runs_of_different_entrants_combine() {
    let folder = Folder::new();
    let bench = "sudoku bench easy --sample 12 --timeout 60s";
    folder.run(&format!(
        "{bench} -b dlx -b csp --out old; {bench} -b dlx --external 'own=sudoku solve' --out new"
    ));
    let table = folder.run("sudoku report old new");
    assert!(["dlx", "csp", "own"].iter().all(|name| row(&table, name)[1..3] == ["12", "12"]), "{table}");
    assert!(table.contains("dlx is taken from old, not new"));
    folder.run(&format!("{bench} -b none --external 'own=sudoku solve' --seed 1 --out other"));
    assert_eq!(folder.shell("sudoku report old other").2, 1);
}

#[test]
fn runs_of_different_tasks_share_a_report() {
    let folder = Folder::new();
    let bench = "sudoku bench easy --sample 12 --rounds 1 --timeout 60s -b dlx";
    folder.run(&format!("{bench} -b logic --out solve; {bench} -b csp --task unique --out unique"));
    let table = folder.run("sudoku report solve unique --baseline unique --csv figures");
    assert!(
        table.contains("easy (solve)") && table.contains("task unique") && !table.contains("Note"),
        "{table}"
    );
    assert_eq!(column(&folder, "figures", "task"), ["solve", "solve", "unique", "unique"]);
    let changes = table.split_once("Against the baseline").unwrap().1;
    assert_eq!((changes.matches("(unique)").count(), changes.matches("(solve)").count()), (2, 0));
}
