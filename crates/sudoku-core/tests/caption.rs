//! A caption travels with its puzzle and changes nothing about it.

use std::collections::HashSet;

use sudoku_core::{Caption, Digits, Puzzle, Rule};

fn plain_and_captioned() -> (Puzzle, Puzzle) {
    let plain: Puzzle = "1.....2..3.....4".parse().unwrap();
    let caption = Caption::default().with_title("Corners").with_rules("Lines rise.").with_drawings(["line"]);
    (plain.clone(), plain.with_caption(caption))
}

#[test]
fn a_caption_is_kept_but_never_compared() {
    let (plain, captioned) = plain_and_captioned();
    assert_eq!(captioned.to_string(), plain.to_string());
    assert_eq!(HashSet::from([plain, captioned.clone()]).len(), 1);
    let edited = captioned.with_allowed(1, Digits::only(2)).with_rules([Rule::AntiKing]).unwrap();
    assert_eq!(
        edited.caption().warning().unwrap(),
        "the drawings (line) and the written rules are not enforced"
    );
}

#[cfg(feature = "serde")]
#[test]
fn json_holds_a_caption_only_if_there_is_one() {
    use sudoku_core::AnyPuzzle;

    let (plain, captioned) = plain_and_captioned();
    assert!(!serde_json::to_string(&AnyPuzzle(plain)).unwrap().contains("caption"));
    let json = serde_json::to_string(&AnyPuzzle(captioned.clone())).unwrap();
    assert_eq!(serde_json::from_str::<AnyPuzzle>(&json).unwrap().0.caption(), captioned.caption());
}
