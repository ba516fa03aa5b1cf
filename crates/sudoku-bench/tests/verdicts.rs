//! What a report makes of entrants whose answers are scripted.

use std::time::Duration;

use sudoku_bench::{Campaign, Claim, Report, Results, Task, Value};
use sudoku_core::{Puzzle, Registry};

const SOLVABLE: &str = "1.....2..3.....4";
const UNSOLVABLE: &str = "12....3.........";
const VARIANT: &str = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4";

fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.register(sudoku_dlx::factory());
    registry
}

fn campaign(line: &str) -> Campaign {
    let sudoku_core::AnyPuzzle(puzzle) = line.parse().unwrap();
    Campaign::new(registry(), Task::Solve)
        .with_timeout(Duration::from_secs(60))
        .with_set("set", vec![puzzle; 5])
}

fn saying(campaign: Campaign, name: &str, claim: Claim) -> Campaign {
    campaign.with_function(name, move |_, _, _| Ok(claim.clone())).unwrap()
}

fn run(campaign: &Campaign) -> Results {
    let mut results = campaign.start();
    campaign.run(&mut results, |_, _| Ok(())).unwrap();
    results
}

fn figures<const N: usize>(report: &Report, name: &str, columns: [&str; N]) -> [Value; N] {
    let mut rows = report.summary_rows();
    let places = columns.map(|column| rows.columns().iter().position(|own| own == column).unwrap());
    let row = rows.find(|row| row[1] == Value::Text(name.into())).unwrap();
    places.map(|place| row[place].clone())
}

fn counts(report: &Report, name: &str) -> [Value; 3] {
    figures(report, name, ["solved", "unchecked", "faults"])
}

#[test]
fn a_claim_that_nothing_confirms_is_unchecked_even_if_two_make_it() {
    let liars = saying(saying(campaign(SOLVABLE), "liar", Claim::Unsolvable), "echo", Claim::Unsolvable);
    let report = Report::new(run(&liars));
    assert_eq!(counts(&report, "liar"), [0, 5, 0].map(Value::Integer));
    assert_eq!(figures(&report, "liar", ["ratio", "median_ns"]), [Value::Empty, Value::Empty]);
    assert!(report.is_sound() && report.puzzles_csv().contains("set,liar,1,unchecked,,"));
}

#[test]
fn any_entrants_solution_refutes_a_claim_even_from_another_run() {
    let liar = run(&saying(campaign(SOLVABLE), "liar", Claim::Unsolvable));
    let honest = run(&campaign(SOLVABLE).with_backend("dlx").unwrap());
    let report = Report::merge(vec![("a".into(), liar), ("b".into(), honest)]).unwrap();
    assert_eq!(counts(&report, "liar"), [0, 0, 5].map(Value::Integer));
    assert_eq!(counts(&report, "dlx"), [5, 0, 0].map(Value::Integer));
    assert!(!report.is_sound() && report.text().contains("but dlx found a solution"));
}

#[test]
fn a_backend_confirms_others_and_not_itself() {
    let campaign = saying(campaign(UNSOLVABLE), "other", Claim::Unsolvable);
    let report = Report::new(run(&campaign.with_backend("dlx").unwrap().with_referee("dlx").unwrap()));
    assert_eq!(counts(&report, "other"), [5, 0, 0].map(Value::Integer));
    assert_eq!(counts(&report, "dlx"), [0, 5, 0].map(Value::Integer));
}

#[test]
fn a_function_is_verified_and_its_faults_cost_no_other_result() {
    let right = Claim::Solution("1243342143122134".parse().unwrap());
    let wrong = Claim::Solution("2143342143122134".parse().unwrap());
    let campaign = saying(saying(campaign(SOLVABLE).with_shuffle(false), "right", right), "wrong", wrong);
    let campaign = campaign.with_function("failing", |_, _, _| Err("out of luck".into())).unwrap();
    let report =
        Report::new(run(&campaign.with_function("panicking", |_, _, _| panic!("on purpose")).unwrap()));
    assert_eq!(counts(&report, "right"), [5, 0, 0].map(Value::Integer));
    assert!(matches!(
        figures(&report, "right", ["median_ns", "peak_bytes"]),
        [Value::Number(_), Value::Empty]
    ));
    for name in ["wrong", "failing", "panicking"] {
        assert_eq!(counts(&report, name), [0, 0, 5].map(Value::Integer));
    }
    assert!(report.text().contains("out of luck") && report.text().contains("on purpose"));
}

#[test]
fn a_late_answer_is_a_time_out_and_prints_as_a_bound() {
    let late = |_: &Puzzle, _, timeout| {
        std::thread::sleep(2 * timeout);
        Ok(Claim::Solution("1243342143122134".parse().unwrap()))
    };
    let campaign = campaign(SOLVABLE)
        .with_shuffle(false)
        .with_timeout(Duration::from_millis(2))
        .with_function("late", late);
    let report = Report::new(run(&campaign.unwrap()));
    assert_eq!(figures(&report, "late", ["timed_out", "worst_ns"]), [Value::Integer(5), Value::Empty]);
    let words: Vec<String> = report.text().split_whitespace().map(Into::into).collect();
    assert!(words.join(" ").contains("late >2 ms - - >2 ms 4 ms"), "{}", report.text());
}

#[test]
fn a_variant_keeps_its_rules_through_shuffling_saving_and_resuming() {
    let variant = Puzzle::from_iss(VARIANT).unwrap();
    let expected = variant.clone();
    let check = move |puzzle: &Puzzle, _, _| {
        assert_eq!(*puzzle, expected);
        Ok(Claim::Solution("1234341221434321".parse().unwrap()))
    };
    let mut saved = Vec::new();
    campaign(VARIANT).with_function("mine", check.clone()).unwrap().start().write(&mut saved).unwrap();
    let mut results = Results::parse(&saved).unwrap();
    let resumed = Campaign::resuming(registry(), &results).unwrap();
    assert!(resumed.check(&results).unwrap_err().to_string().contains("`mine` is a function"));
    resumed.with_function("mine", check).unwrap().run(&mut results, |_, _| Ok(())).unwrap();
    let report = Report::new(results);
    assert_eq!(counts(&report, "mine"), [5, 0, 0].map(Value::Integer));
    assert!(report.puzzles_csv().contains(&variant.to_string()));
    // The same givens under other rules are another set.
    let other = campaign(".Shape~4x4.Thermo~R1C1~R1C2").with_backend("dlx").unwrap();
    let first = campaign(VARIANT).with_backend("dlx").unwrap().start();
    assert!(other.check(&first).unwrap_err().to_string().contains("sets"));
}

#[test]
#[cfg(unix)]
fn a_program_gets_a_variant_only_if_it_opts_in() {
    let command = "sed 's/.*Thermo.*/1234341221434321/'";
    let campaign = campaign(VARIANT).with_rounds(1).with_external("classic", command).unwrap();
    let campaign = campaign.with_model_external("colouring", "graph", "cat").unwrap();
    let report = Report::new(run(&campaign.with_variant_external("willing", command).unwrap()));
    assert_eq!(counts(&report, "willing"), [5, 0, 0].map(Value::Integer));
    assert_eq!(figures(&report, "classic", ["covered", "unsupported"]), [0, 5].map(Value::Integer));
    assert!(report.puzzles_csv().contains("set,classic,1,unsupported"));
    // A graph cannot state a thermometer.
    assert!(report.puzzles_csv().contains("set,colouring,1,unsupported"));
}

#[test]
fn overlapping_grids_are_solved_by_backends_and_by_programs() {
    let line = ".Shape~6x6.Grids~2x2~R1C1~R3C3";
    let solved = registry().solver("dlx").unwrap().solve(&Puzzle::from_iss(line).unwrap()).unwrap();
    let campaign = campaign(line).with_backend("dlx").unwrap();
    let campaign = campaign.with_variant_external("echo", &format!("sed 's/.*/{solved}/'")).unwrap();
    let report = Report::new(run(&campaign));
    assert_eq!(counts(&report, "dlx"), [5, 0, 0].map(Value::Integer));
    assert_eq!(counts(&report, "echo"), [5, 0, 0].map(Value::Integer));
}
