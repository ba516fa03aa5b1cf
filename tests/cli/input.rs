//! What the commands make of the files that people have, and of each other's output.

use crate::support::*;

const SOLUTION: &str = "975382614423671895861954273687149352214563987539728146796835421348217569152496738";

#[test]
fn each_kind_of_file_gives_its_solution() {
    let once = [
        "array.c",
        "exercise.txt",
        "full-width.txt",
        "header.txt",
        "highlights.txt",
        "holes.js",
        "labels.csv",
        "labels.txt",
        "link.txt",
        "placed.txt",
        "played.opensudoku",
        "rated.txt",
        "stored.json",
    ];
    for (name, count) in once.map(|name| (name, 1)).into_iter().chain([("count.txt", 2), ("quoted.csv", 2)]) {
        let text = std::fs::read_to_string(path(&format!("tests/fixtures/forms/{name}"))).unwrap();
        assert_eq!(
            sudoku("solve", &text),
            (format!("{SOLUTION}\n").repeat(count), String::new(), 0),
            "{name}"
        );
    }
}

#[test]
fn what_is_not_ours_to_read_gets_one_message() {
    for (name, out, cause) in [
        ("cages.json", "unsupported\n", "`cages`"),
        ("rules.csv", "unsupported\n", "`rules`"),
        ("regions.txt", "unsupported\n", "--rule jigsaw"),
        ("samurai.csv", "unsupported\n", "samurai"),
        ("triples.txt", "invalid\n", "triples"),
        ("rounded.csv", "invalid\ninvalid\n", "a spreadsheet has rounded"),
        ("workbook.xlsx", "", "Excel"),
        ("gnome.save", "unsupported\n", "GNOME"),
        ("ksudoku.xml", "", "KSudoku"),
        ("solo.txt", "unsupported\n", "Solo"),
    ] {
        let text = std::fs::read_to_string(path(&format!("tests/fixtures/refused/{name}"))).unwrap();
        let (printed, messages, status) = sudoku("solve", &text);
        assert_eq!((printed.as_str(), messages.lines().count(), status), (out, 1, 2), "{name}: {messages}");
        assert!(messages.contains(cause), "{name}: {messages}");
    }
}

#[test]
fn a_solution_in_the_file_that_differs_is_reported() {
    let (out, messages, status) =
        sudoku("solve", &format!("puzzle,solution\n{SMALL},2143342143122134\n{SMALL},{SMALL_SOLUTION}\n"));
    assert_eq!((out, status), (format!("{SMALL_SOLUTION}\n").repeat(2), 0));
    assert_eq!(
        messages,
        "sudoku: <stdin>:2: the input's solution differs, and is wrong: the given 1 at r1c1 was changed to 2\n"
    );
}

#[test]
fn results_pass_on_with_their_boxes() {
    let tall = sudoku("generate --box 3x2 --seed 1", "").0;
    let solution = sudoku("solve --box 3x2", &tall).0;
    for command in ["solve --format json", "count --format json", "rate --format json", "convert --to grid"] {
        let printed = sudoku(&format!("{command} --box 3x2"), &tall).0;
        assert_eq!(sudoku("solve", &printed), (solution.clone(), String::new(), 0), "{command}");
    }
    for (command, puzzle) in [("minimize", SOLUTION), ("canonical", &set("easy")[0])] {
        let printed = sudoku(&format!("{command} --format json"), puzzle).0;
        assert_eq!(sudoku("convert --to line", &printed).0, sudoku(command, puzzle).0, "{command}");
    }
}

#[test]
fn convert_warns_of_what_would_be_misread_and_spoils_no_file() {
    assert!(sudoku("convert --to line --box 3x2", &".".repeat(36)).1.contains("--box 3x2"));
    assert!(
        sudoku("convert --to grid", &format!("{SMALL}\n{SMALL_SOLUTION}\n"))
            .1
            .contains("the puzzle before it")
    );
    for format in ["csv", "sdk", "sdm", "ss", "opensudoku"] {
        let (out, _, status) =
            sudoku(&format!("convert --to {format}"), &format!("{SOLUTION}\n123\n{SOLUTION}\n"));
        assert!(
            status == 2 && !out.contains("invalid") && (format != "opensudoku" || out.contains("<name>")),
            "{out}"
        );
    }
}

#[test]
fn a_small_puzzle_in_letters_may_be_typed_in_place() {
    assert_eq!(
        sudoku("solve --alphabet A A.....B..C.....D ABDCCDBADCABBAC.", "").0,
        "ABDCCDBADCABBACD\n".repeat(2)
    );
}

#[test]
fn each_variant_format_holds_its_rules() {
    // Swapping two digits keeps a grid valid as a classic one.
    let wrong = SOLUTION.replace('9', "x").replace('2', "9").replace('x', "2");
    for file in std::fs::read_dir(path("tests/fixtures/variants")).unwrap().map(|entry| entry.unwrap().path())
    {
        let verify =
            |grid: &str| finish(std::process::Command::new(BINARY).arg("verify").arg(&file).arg(grid), "").0;
        assert_eq!(verify(SOLUTION), "ok\n", "{file:?}");
        assert!(verify(&wrong).contains("breaks the rule"), "{file:?}: {}", verify(&wrong));
    }
}

#[test]
fn rule_adds_to_classic_input() {
    assert_eq!(
        sudoku("convert --to line --rule diagonal,anti-king", "1...............").0,
        ".Shape~4x4.Diagonal~1.Diagonal~-1.AntiKing.~R1C1_1\n"
    );
    let latin = "1234523451345124512351234";
    assert!(sudoku("solve", latin).1.contains("--rule latin"));
    assert_eq!(sudoku(&format!("verify --rule latin - {latin}"), &latin.replace('3', ".")).0, "ok\n");
    let (svg, messages, _) = sudoku("convert --to svg", &format!("{SMALL}\n{SMALL}\n"));
    assert!(svg.matches("<svg").count() == 1 && messages.contains("one puzzle"));
}
