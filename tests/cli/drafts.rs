//! A setter's tools: `diagnose`, `generate --from`, `minimize --rules`, and the posterior of a draft.

use sudoku_kit::generate::{Clue, Finding};
use sudoku_kit::{Budget, Kit, Puzzle, Status, conformance};

use crate::support::*;

fn count(puzzle: &Puzzle) -> u128 {
    Kit::new().solver().count(puzzle, 2).unwrap().found()
}

/// The puzzle without each of its givens, and without each of its rules.
fn each_less_one(puzzle: &Puzzle) -> Vec<Puzzle> {
    let all = puzzle.shape().digits();
    let mut fewer: Vec<Puzzle> =
        puzzle.givens().filled().map(|(cell, _)| puzzle.with_allowed(cell, all)).collect();
    for spared in 0..puzzle.rules().len() {
        let rules = [&puzzle.rules()[..spared], &puzzle.rules()[spared + 1..]].concat();
        fewer.push(Puzzle::new(puzzle.givens().clone()).with_rules(rules).unwrap());
    }
    fewer
}

#[test]
fn a_clash_is_minimal_and_a_rival_is_a_solution() {
    let (mut clashes, mut rivals) = (0, 0);
    let is_plain = |puzzle: &Puzzle| puzzle.shape().has_boxes() && !puzzle.has_pencilmarks();
    for puzzle in conformance::planted_variants().into_iter().filter(is_plain) {
        let diagnosis = Kit::new().diagnose(&puzzle).unwrap();
        match diagnosis.finding().unwrap() {
            Finding::Unsolvable(_) => {
                let clash = diagnosis.clash().unwrap();
                assert_eq!((count(&puzzle), count(clash)), (0, 0), "{puzzle}");
                // Where all marks are shown, a puzzle with one mark fewer says something new.
                if !clash.rules().iter().any(|rule| rule.name().contains("shown")) {
                    assert!(each_less_one(clash).iter().all(|fewer| count(fewer) > 0), "{puzzle}");
                }
                clashes += 1;
            }
            Finding::Ambiguous([first, second]) => {
                assert!(first != second && puzzle.verify(first).is_ok() && puzzle.verify(second).is_ok());
                rivals += 1;
            }
            _ => assert_eq!(count(&puzzle), 1),
        }
    }
    assert!(clashes > 5 && rivals > 5, "{clashes} {rivals}");
}

#[test]
fn the_slips_are_just_the_givens_whose_removal_mends_a_puzzle() {
    let proper: Puzzle = set("medium")[0].parse().unwrap();
    let mut hidden = 0;
    for (cell, _) in proper.givens().filled().take(12) {
        let blank = proper.with_allowed(cell, proper.shape().digits());
        for digit in blank.candidates()[cell].iter() {
            let slipped = proper.with_allowed(cell, sudoku_kit::Digits::only(digit));
            let diagnosis = Kit::new().diagnose(&slipped).unwrap();
            let Some(Finding::Unsolvable(clash)) = diagnosis.finding() else { continue };
            let menders =
                slipped.givens().filled().zip(each_less_one(&slipped)).filter(|(_, fewer)| count(fewer) > 0);
            assert_eq!(clash.slips(), menders.map(|((cell, _), _)| cell).collect::<Vec<_>>());
            assert!(clash.slips().contains(&cell));
            hidden += 1;
        }
    }
    assert!(hidden > 2, "{hidden}");
}

#[test]
fn diagnose_has_four_forms() {
    let draft = ".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7";
    assert_eq!(sudoku("diagnose --format line", draft).0, ".Cage~3~R1C1~R1C2.~R1C9_2\n");
    assert_eq!(object("diagnose", draft)["slips"], serde_json::json!(["r1c9=2"]));
    assert!(sudoku("diagnose --format svg", draft).0.starts_with("<svg"));
    let (text, _, status) = sudoku("diagnose", ".2.4.4.22.4343.1\n1.....2..3.....4\n");
    assert!(
        text.starts_with("ambiguous: two solutions differ only in r1c1=")
            && text.ends_with("ok: it has one solution\n")
    );
    assert_eq!(status, 1);
}

#[test]
fn each_kind_of_clue_finishes_a_draft_and_each_added_clue_is_needed() {
    let draft = Puzzle::from_iss(".Shape~6x6.Whisper~3~R1C1~R2C2~R3C3.~R6C6_2").unwrap();
    for &(name, clue) in Clue::NAMES {
        let made =
            Kit::new().finish(&draft, &[clue], 0).unwrap_or_else(|failure| panic!("{name}: {failure}"));
        let puzzle = made.puzzle();
        assert!(count(puzzle) == 1 && puzzle.verify(made.solution().unwrap()).is_ok(), "{name}");
        assert!(puzzle.rules()[0] == draft.rules()[0] && puzzle.givens().get(35) == Some(2));
        assert_eq!(puzzle.givens().filled().count() > 1, clue == Clue::Given);
        let needless = each_less_one(puzzle).into_iter().filter(|fewer| count(fewer) == 1);
        assert!(
            needless
                .into_iter()
                .all(|fewer| fewer.givens().get(35).is_none() || !fewer.rules().contains(&draft.rules()[0]))
        );
    }
    let (printed, message, status) = sudoku("generate --from .Cage~3~R1C1~R1C2.~R1C9_2", "");
    assert!(printed.is_empty() && message.contains("diagnose") && status == 1);
}

#[test]
fn minimize_with_rules_leaves_only_what_is_needed() {
    let killer =
        sudoku_kit::read(sudoku("generate --size 6 --rule killer,diagonal --seed 1", "").0.trim()).unwrap();
    let trimmed = Kit::new().minimize_rules(&killer).unwrap();
    let trimmed = trimmed.puzzle().unwrap();
    assert!(count(trimmed) == 1 && trimmed.rules().len() < killer.rules().len());
    assert!(each_less_one(trimmed).iter().all(|fewer| count(fewer) == 2));
}

#[test]
fn each_tool_stops_when_it_is_told_to() {
    let cancel = sudoku_kit::Cancel::new();
    cancel.cancel();
    let kit = Kit::new().with_budget(Budget::unlimited().with_cancel(cancel));
    let draft = Puzzle::from_iss(".Thermo~R1C1~R1C2").unwrap();
    use sudoku_kit::Answer;
    assert!(matches!(kit.diagnose(&draft).unwrap().status(), Status::Unknown(_)));
    assert!(matches!(kit.minimize_rules(&draft).unwrap().status(), Status::Unknown(_)));
    assert!(kit.finish(&draft, &[], 0).is_err());
}

#[test]
fn a_sudokupad_link_reads_back_with_its_caption_and_its_solution() {
    let caption =
        sudoku_kit::Caption::default().with_title("Four").with_author("A setter").with_rules("Digits rise.");
    let puzzle = Puzzle::from_iss(".Shape~4x4.Thermo~R1C1~R1C2.~R1C1_1~R2C3_2~R3C2_3~R4C4_4")
        .unwrap()
        .with_caption(caption);
    let (link, has_solution) = Kit::new().sudokupad_link(&puzzle).unwrap();
    let entry = sudoku_kit::read_entry(&link, sudoku_kit::formats::Hints::default().with_variants()).unwrap();
    assert!(has_solution && entry.puzzle() == &puzzle && entry.puzzle().caption() == puzzle.caption());
    assert_eq!(sudoku("verify", &link).0, "ok\n");
    assert!(sudoku("convert --to sudokupad", "................").1.contains("holds no solution"));
}

#[test]
fn the_estimate_of_a_draft_agrees_with_its_count() {
    let drafts = [
        ".Shape~6x6.Thermo~R1C1~R1C2~R1C3~R2C3.Cage~10~R4C4~R4C5~R4C6.Arrow~R6C1~R5C2~R5C3",
        ".Shape~6x6.Sandwich~5~R2.XSum~C3~9~.Lunchbox~3~R6C1~R6C2~R6C3~R6C4",
        ".Shape~4x4.NoBoxes.ChaosConstruction",
    ];
    for draft in drafts {
        let exact: f64 = sudoku("count", draft).0.trim().parse().unwrap();
        let estimate = object("posterior --limit 10", draft);
        assert_eq!(estimate["status"], "estimate");
        let ratio = estimate["solutions"].as_f64().unwrap() / exact;
        assert!((0.95..1.05).contains(&ratio), "{draft}: {estimate} for {exact}");
    }
}
