//! `solve`, `count`, `verify`, `convert`, `backends` and the help: their lines and exit statuses.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn each_puzzle_gets_its_line_and_the_worst_sets_the_status() {
    assert_eq!(sudoku(&format!("solve {SMALL}"), ""), (format!("{SMALL_SOLUTION}\n"), String::new(), 0));
    let (out, messages, status) =
        sudoku("solve", &format!("# a comment\r\n{UNSOLVABLE}\r\n11..............\r\n{SMALL}"));
    assert_eq!((out, status), (format!("unsolvable\nunsolvable\n{SMALL_SOLUTION}\n"), 1));
    assert_eq!(messages, "sudoku: <stdin>:3: the givens clash: row 1 holds 1 twice, at r1c1 and r1c2\n");

    let nine = &set("easy")[0];
    let (out, messages, status) =
        sudoku("count --backend simd", &format!("{nine}\n{}\n{SMALL} 1.2\n{nine}\n", &nine[1..]));
    assert_eq!((out.as_str(), status), ("1\ninvalid\nunsupported\n1\n", 2));
    assert!(
        messages.contains("<stdin>:2:1: 80 cells") && messages.contains("<stdin>:3: simd: takes only 9x9"),
        "{messages}"
    );
}

#[test]
fn counts_are_exact_limited_or_interrupted() {
    let input = format!("{SMALL}\n{UNSOLVABLE}\n{}\n", ".".repeat(16));
    assert_eq!(sudoku("count", &input), ("1\n0\n288\n".into(), String::new(), 0));
    assert_eq!(sudoku("count --limit 288", &input).0, "1\n0\n288+\n");
    assert_eq!(sudoku("count --limit 1", &input).0, "1+\n0\n1+\n");
    assert_eq!(sudoku("count", &".".repeat(81)).0, "1000000+\n");
    let (out, _, status) = sudoku("count --limit none --timeout 50ms", &".".repeat(81));
    assert!(out.ends_with("+?\n") && status == 1, "{out}");
    let (out, messages, status) = sudoku("count --backend anneal", SMALL);
    assert!(out.is_empty() && messages.contains("incomplete") && status == 2);
}

#[test]
fn unknown_is_not_unsolvable() {
    let (out, messages, status) = sudoku("solve --backend logic", AMBIGUOUS);
    assert!(out == "unknown\n" && messages.contains("gave up") && status == 1);
}

#[test]
fn all_lists_each_solution_once() {
    let out = sudoku("solve --all", AMBIGUOUS).0;
    assert_eq!((out.lines().count(), out.lines().collect::<std::collections::BTreeSet<_>>().len()), (72, 72));
    assert_eq!(sudoku("solve --all --limit 5", AMBIGUOUS).0.lines().count(), 5);
    assert_eq!(sudoku("solve --all", UNSOLVABLE), ("unsolvable\n".into(), String::new(), 1));
}

#[test]
fn json_is_an_object_a_line() {
    assert_eq!(
        object("solve", SMALL),
        json!({ "puzzle": SMALL, "shape": "2x2", "status": "solved", "solution": SMALL_SOLUTION })
    );
    assert_eq!(
        object("count", AMBIGUOUS),
        json!({ "puzzle": AMBIGUOUS, "shape": "2x2", "status": "exact", "count": 72 })
    );
    assert_eq!(object("solve", &SMALL[1..])["status"], "invalid");
    assert_eq!(object("solve --stats --backend dlx", SMALL)["stats"]["steps"], 12);
    let backends = object("backends", "");
    let names: Vec<&Value> = backends.as_array().unwrap().iter().map(|backend| &backend["name"]).collect();
    assert_eq!(
        json!(names),
        json!([
            "simd",
            "csp",
            "lcg",
            "dlx",
            "sat",
            "milp",
            "backtrack",
            "coloring",
            "anneal",
            "gradient",
            "scf",
            "tensor",
            "logic",
            "auto"
        ])
    );
}

#[cfg(unix)]
#[test]
fn verify_says_what_is_wrong_pair_by_pair() {
    let folder = Folder::new();
    folder.write("puzzles", format!("{UNSOLVABLE}\n{SMALL}\n{SMALL}\n{SMALL}\n"));
    folder.write("solutions", format!("unsolvable\n{SMALL_SOLUTION}\n2143342143122134\n"));
    let (out, _, status) = folder.shell("sudoku verify puzzles solutions");
    let expected =
        "the solution is not a grid\nok\nthe given 1 at r1c1 was changed to 2\nthe answer is missing\n";
    assert_eq!((out.as_str(), status), (expected, 1));
    assert_eq!(sudoku(&format!("verify {SMALL} {SMALL_SOLUTION}"), "").0, "ok\n");
    assert_eq!(
        sudoku("verify -", &format!("solution,puzzle\n{SMALL_SOLUTION},{SMALL}\n")),
        ("ok\n".into(), String::new(), 0)
    );
}

#[test]
fn every_form_converts_and_reads_back() {
    let forms = std::fs::read_dir(path("tests/fixtures/forms")).unwrap().map(|entry| entry.unwrap().path());
    for form in forms {
        let (solutions, _, status) = sudoku("solve", &std::fs::read_to_string(&form).unwrap());
        assert_eq!(status, 0, "{form:?}");
        for format in ["line", "grid", "csv", "json"] {
            let converted =
                sudoku(&format!("convert --to {format}"), &std::fs::read_to_string(&form).unwrap()).0;
            assert_eq!(sudoku("solve", &converted).0, solutions, "{form:?} as {format}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_trace_is_json_lines_and_a_plot_is_svg() {
    let (folder, puzzle) = (Folder::new(), &set("hard")[0]);
    let quantities = [
        ("simd", "depth"),
        ("csp", "depth"),
        ("dlx", "depth"),
        ("anneal", "energy"),
        ("gradient", "loss"),
        ("scf", "purity"),
        ("tensor", "entries"),
    ];
    for (backend, quantity) in quantities {
        let solution =
            folder.run(&format!("sudoku solve {puzzle} --backend {backend} --trace trace --plot plot.svg"));
        assert_eq!(solution, sudoku("solve", puzzle).0);
        let events: Vec<Value> =
            folder.read("trace").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(
            events.iter().any(|event| event[quantity].is_number())
                && events.last().unwrap()["solved"] == true,
            "{backend}"
        );
        assert!(
            folder.read("plot.svg").starts_with("<svg")
                && folder.read("plot.svg").contains(&format!("{backend}: {quantity}"))
        );
    }
}

#[test]
fn mistakes_are_named() {
    for (args, expected) in [
        ("solve puzzles1.txt", "puzzles1.txt: no such file"),
        ("solve 20240101000000.txt", "no such file"),
        ("solve 1.....2..3.....", "15 cells"),
        ("solve", "the input is empty"),
        ("solve --backend dxl", "did you mean `dlx`?"),
        ("solve --backend csp:vra=mrv", "did you mean `var`?"),
        ("solve --timeout soon", "such as 2s"),
        ("count --limit 0", "from 1"),
        ("bench esay", "the built-in sets are easy"),
    ] {
        let (_, messages, status) = sudoku(args, "");
        assert!(messages.contains(expected) && status == 2, "{args}: {messages}");
    }
}

#[test]
fn every_subcommand_has_examples_a_man_page_and_completions() {
    let (overview, completions) = (sudoku("--help", "").0, sudoku("completions bash", "").0);
    let listed = overview.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.len() >= 17, "{names:?}");
    for name in names {
        assert!(sudoku(&format!("{name} --help"), "").0.contains("Examples:"), "{name}");
        assert!(
            sudoku(&format!("man {name}"), "").0.contains(".TH sudoku-") && completions.contains(name),
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs script, of util-linux"]
fn a_person_sees_a_grid_with_marked_givens_and_a_note() {
    let on_terminal = |line: &str| Folder::new().run(&format!("TERM=xterm script -qec '{line}' /dev/null"));
    let coloured = on_terminal(&format!("NO_COLOR= sudoku solve {AMBIGUOUS}"));
    assert!(
        coloured.starts_with("\x1b[1;36m1\x1b[0m ") && coloured.contains("has more solutions"),
        "{coloured}"
    );
    let plain = on_terminal(&format!("NO_COLOR=1 sudoku solve {SMALL}"));
    assert!(plain.starts_with("*1  2 |  4  3") && !plain.contains(['\x1b', 'm']), "{plain}");
    let slow = on_terminal(&format!(
        "sudoku count --limit none --timeout 1500ms {} > /dev/null; true",
        ".".repeat(81)
    ));
    assert!(slow.contains("0 puzzles in"), "{slow}");
}

#[test]
fn a_trace_names_its_cells_and_a_plot_without_a_curve_says_so() {
    let folder = Folder::new();
    folder.sudoku("solve --backend csp --trace trace", &set("hard")[0]);
    let events: Vec<Value> =
        folder.read("trace").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let guess = events.iter().find(|event| event["cell"].is_number()).unwrap();
    let cell = guess["cell"].as_u64().unwrap();
    assert_eq!(guess["cell_name"], format!("r{}c{}", cell / 9 + 1, cell % 9 + 1));

    let (_, messages, status) = folder.sudoku("solve --backend simd --plot plot", &set("easy")[0]);
    assert!(
        status == 0
            && messages.contains("nothing to draw")
            && folder.read("plot").contains("nothing to draw")
    );
    folder.sudoku("solve --backend sat --plot plot", &set("hard")[0]);
    assert!(folder.read("plot").contains("sat: learnt-length"));
}

#[test]
fn one_puzzle_has_the_same_count_on_any_number_of_threads() {
    // A hard puzzle without its first clues has enough solutions to share out.
    let loose = format!("{}{}", ".".repeat(18), &set("hard")[0][18..]);
    let count = |threads| sudoku(&format!("count --backend csp --limit 50000 --threads {threads}"), &loose);
    assert!(count(1).0.trim().len() > 3 && count(1) == count(3));
}
