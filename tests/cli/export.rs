//! `sudoku export`, as a user runs it.

use std::io::Read;

use crate::support::*;

#[test]
fn it_writes_each_format() {
    for (format, line) in
        [("lp", "Subject To"), ("mps", "ROWS"), ("dlx", "r1c1 r1d1 c1d1 b1d1"), ("graph", "p edge 20")]
    {
        let (output, _, status) = sudoku(&format!("export --to {format}"), SMALL);
        assert!(status == 0 && output.lines().any(|own| own.starts_with(line)), "{format}: {output}");
    }
}

#[test]
fn dimacs_has_the_size_of_its_encoding() {
    let (output, _, status) = sudoku("export --to dimacs --encoding extended", SMALL);
    assert!(status == 0 && output.contains("\np cnf 64 452\n"));
}

#[test]
fn the_reduced_linear_model_is_that_of_the_manual() {
    let export = |flags: &str| sudoku(&format!("export {flags} .4652.25.6.4412365.6.14262.4...342.6"), "");
    let (model, _, status) = export("--to lp --model reduced");
    assert!(status == 0 && model.contains(" r1c1: r1c1d1 + r1c1d3 = 1\n"), "{model}");
    assert_eq!(model.matches(" = 1\n").count(), 44);
    let binaries = model.split_once("Binaries").unwrap().1;
    assert_eq!(binaries.split_whitespace().filter(|&word| word != "End").count(), 23);
    assert_eq!(export("--to mps --model reduced").0.matches("\n E ").count(), 44);
    assert_eq!(export("--to lp --model full"), export("--to lp"));
    assert!(export("--to dlx --model full").1.contains("only with --to lp"));
}

#[test]
fn it_decodes_and_verifies() {
    let decode = |format, answer| sudoku(&format!("export --to {format} {SMALL} --decode -"), answer);
    let solved = decode("graph", "1 2 4 3 3 4 2 1 4 3 1 2 2 1 3 4 1 2 3 4");
    assert_eq!(solved, (format!("{SMALL_SOLUTION}\n"), String::new(), 0));
    assert_eq!(decode("lp", "Infeasible - objective value 0"), ("unsolvable\n".into(), String::new(), 1));
    let (output, message, status) = decode("graph", "1 2 3 4 3 4 2 1 4 3 1 2 2 1 3 4 1 2 3 4");
    assert!(status == 2 && output.is_empty() && message.contains("column 3"), "{message}");
}

#[test]
fn bad_usage_is_named() {
    for (arguments, cause) in [
        (&*format!("{SMALL} {SMALL}"), "more than one puzzle"),
        ("--amo sequential", "only with --to dimacs"),
        ("--decode -", "cannot both come from standard input"),
        ("--decode absent.txt", "absent.txt: cannot read the answer"),
    ] {
        let (output, message, status) = sudoku(&format!("export --to lp {arguments}"), SMALL);
        assert!(status == 2 && output.is_empty() && message.contains(cause), "{message}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = Folder::new().spawn(&["export", "--to", "mps", &".".repeat(625)]);
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

/// Exports to the file `model`, runs a program that writes the file `answer`, and decodes that.
#[cfg(unix)]
fn round_trip(flags: &str, model: &str, program: &str) {
    for (puzzle, expected, status) in [(SMALL, SMALL_SOLUTION, 0), ("1..2..3..3.....4", "unsolvable", 1)] {
        let export = format!("sudoku export {flags} {puzzle}");
        let line = format!("{export} > {model}; {program} > log 2>&1; {export} --decode answer");
        assert_eq!(Folder::new().shell(&line), (format!("{expected}\n"), String::new(), status), "{flags}");
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs cadical"]
fn cadical_solves_every_encoding() {
    for encoding in ["reduced", "minimal", "extended"] {
        for amo in ["pairwise", "sequential"] {
            round_trip(
                &format!("--to dimacs --encoding {encoding} --amo {amo}"),
                "a.cnf",
                "cadical a.cnf -w answer",
            );
        }
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs cbc"]
fn cbc_solves_both_formats() {
    round_trip("--to lp", "a.lp", "cbc a.lp solve solution answer");
    round_trip("--to lp --model reduced", "a.lp", "cbc a.lp solve solution answer");
    round_trip("--to mps", "a.mps", "cbc a.mps solve solution answer");
}

#[test]
fn a_doubtful_denial_is_flagged_and_not_believed_under_a_limit() {
    let decode =
        |flags: &str| sudoku(&format!("export --to lp {SMALL} --decode -{flags}"), "Integer infeasible");
    assert!(decode("").0 == "unsolvable\n" && decode("").1.contains("--limited"));
    assert_eq!(decode(" --limited"), ("unknown\n".into(), String::new(), 1));
}
