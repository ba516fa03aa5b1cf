//! `bench`: tables, sweeps, shards and resuming.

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
    folder.read("outcomes.csv").lines().map(|line| line.rsplit_once(',').unwrap().0.into()).collect()
}

#[test]
fn the_quick_look_covers_every_set_and_backend() {
    let table = Folder::new().run("sudoku bench --share 5ms --timeout 10ms --rounds 1");
    assert_eq!(table.matches("task solve").count(), 7);
    for backend in
        object("backends", "").as_array().unwrap().iter().map(|backend| backend["name"].as_str().unwrap())
    {
        assert!(backend == "auto" || row(&table, backend)[1] != "0");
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
        saved["version"] == 1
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
    assert!(table.contains("size 36: 2 puzzles") && table.contains("% givens on 9x9 45: 2 puzzles"));
    assert_eq!(folder.read("page").matches("Scaling with").count(), 2);
}

const CAMPAIGN: &str = "bench many-solutions unsolvable --task count --limit 300 --sample 41 --timeout 60s --share none --backend simd --backend dlx";

#[test]
fn shards_merge_to_the_whole_and_faults_of_a_merge_are_named() {
    let folder = Folder::new();
    folder.run(&format!("sudoku {CAMPAIGN} --out whole && sudoku {CAMPAIGN} --shard 1/2 --out one && sudoku {CAMPAIGN} --shard 2/2 --out two"));
    let whole = outcomes(&folder, "whole");
    assert_eq!(whole.len(), 1 + 2 * 2 * 41);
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
            None => assert_eq!(outcomes(&folder, "run").len(), 1 + 2 * 41),
        }
        let kept = outcomes(&folder, if folder.join("run.partial").exists() { "run.partial" } else { "run" });
        let times = folder.read("outcomes.csv");
        assert_eq!(folder.shell(&format!("{line} --seed 9 --out run --resume")).2, 2);
        folder.run(&format!("rm hold; {line} --out run --resume"));
        assert_eq!(outcomes(&folder, "run"), outcomes(&folder, "whole"));
        // What was measured before is still there, and was not measured again.
        let first = times.lines().nth(1).unwrap().rsplit(',').next().unwrap();
        assert!(kept.len() > 1 && folder.read("run").contains(first) && !folder.join("run.partial").exists());
        assert_eq!(
            folder.read("run").matches("\"setup\"").count(),
            folder.read("whole").matches("\"setup\"").count()
        );
    }
}
