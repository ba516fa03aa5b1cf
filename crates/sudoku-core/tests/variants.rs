//! Rules: their checks, their text, their limits, and what `verify` says of them.

use sudoku_core::conformance::planted_variants;
use sudoku_core::{ErrorKind, Grid, Model, Puzzle, Rule, Shape};

fn iss(text: &str) -> Puzzle {
    Puzzle::from_iss(text).unwrap()
}

#[test]
fn verify_names_the_broken_rule() {
    let grid: Grid = "1243342143122134".parse().unwrap();
    for (rules, broken) in [
        (".Cage~3~R1C1~R1C2.Thermo~R1C3~R1C4", "thermometer at r1c3"),
        (".Diagonal~-1", "diagonal"),
        (".Skyscraper~C2~~2", "skyscraper below column 2"),
    ] {
        let violation = iss(&format!(".Shape~4x4{rules}")).verify(&grid).unwrap_err();
        assert_eq!(violation.to_string(), format!("it breaks the rule {broken}"));
    }
}

#[test]
fn bad_text_is_refused_with_its_place() {
    for (text, kind, message) in [
        (
            ".AntiKing.Cage~x~R1C1",
            ErrorKind::Invalid,
            "at position 10: Cage: expected a whole number, not `x`",
        ),
        (
            ".Shape~4x4.Thermo~R1C1~R5C1",
            ErrorKind::Invalid,
            "at position 11: Thermo: expected a cell of a 4x4 grid",
        ),
        (
            ".Quad~R9C9~1",
            ErrorKind::Invalid,
            "at position 1: quadruple at r9c9: its four cells leave the grid",
        ),
        (
            ".WhiteDot~R1C1~R3C3",
            ErrorKind::Invalid,
            "at position 1: WhiteDot: no two of its cells are next to",
        ),
        (".~R1C1_10", ErrorKind::Invalid, "at position 1: expected a digit from 1 to 9, not `10`"),
        (".Hexagon~5~R1C1", ErrorKind::Unsupported, "at position 1: the rule `Hexagon` is not supported"),
        (".Shape~17x17", ErrorKind::Unsupported, "at position 1: a variant has at most 16 rows"),
        (".Shape~4x4~3", ErrorKind::Invalid, "at position 1: 3 digits cannot fill a line of 4"),
        (".AntiKing~1", ErrorKind::Invalid, "at position 1: AntiKing: expected no further argument"),
        (".Or.AntiKing.End", ErrorKind::Invalid, "at position 1: or: the rule anti-king cannot stand inside"),
        (".End", ErrorKind::Invalid, "at position 1: End: it ends nothing"),
        (".Var~A~~2.Thermo~VA1~VA3", ErrorKind::Invalid, "at position 10: Thermo: expected a cell"),
        (".NFA~_~_~R1C1", ErrorKind::Invalid, "at position 1: NFA: expected the code of an automaton"),
        (
            ".Replicate~AC.Thermo~R1C1~R1C3.End",
            ErrorKind::Invalid,
            "at position 1: replicate at r1c8: a copy leaves",
        ),
        (
            &".Or".repeat(100_000),
            ErrorKind::Unsupported,
            "at position 49: rules lie within each other more than 16",
        ),
        (".Var~A~~2000", ErrorKind::Unsupported, "at position 1: a variant has at most 2048 cells"),
    ] {
        let error = Puzzle::from_iss(text).unwrap_err();
        assert!(error.kind() == kind && error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn too_much_is_refused() {
    let empty = |side| Puzzle::new(Grid::empty(Shape::from_side(side).unwrap()));
    let refusal =
        |error: sudoku_core::Error| (error.kind() == ErrorKind::Unsupported).then(|| error.to_string());
    let endless = empty(9).with_rules(std::iter::repeat(Rule::AntiKing)).unwrap_err();
    assert_eq!(refusal(endless).unwrap(), "a puzzle has at most 2048 rules");
    let large = empty(25).with_rules([Rule::AntiKing]).unwrap_err();
    assert_eq!(refusal(large).unwrap(), "a variant has a side of at most 16");
    let all: Vec<usize> = (0..256).collect();
    let sum = Rule::Sum { sum: 0, terms: all.iter().map(|&cell| (cell, 1)).collect() };
    for (rule, what) in
        [(Rule::Nabner(all.clone()), "relations"), (sum, "terms"), (Rule::Between(all), "transitions")]
    {
        let puzzle = empty(16).with_rules(vec![rule; 2048]).unwrap();
        assert!(refusal(Model::new(&puzzle).unwrap_err()).unwrap().contains(what));
    }
}

#[test]
fn derived_sums_include_innies_and_outies() {
    // Two cages fill row 1 but for r1c1, and one sticks out to r2c9.
    let puzzle = iss(".Cage~20~R1C2~R1C3~R1C4~R1C5.Cage~27~R1C6~R1C7~R1C8~R1C9~R2C9");
    let model = Model::with_derived(&puzzle, true).unwrap();
    let has = |terms: &[(usize, i32)], total| {
        model.equations().iter().any(|equation| equation.terms() == terms && equation.total() == total)
    };
    assert!(has(&[(0, 1), (5, 1), (6, 1), (7, 1), (8, 1)], 25));
    assert!(has(&[(0, 1), (17, -1)], -2));
}

#[test]
fn the_line_of_a_variant_is_stable() {
    for puzzle in planted_variants() {
        let once = iss(&puzzle.to_string());
        assert_eq!(iss(&once.to_iss().unwrap()).to_string(), once.to_string());
    }
}

#[test]
fn text_means_what_it_does_in_iss() {
    for (text, same) in [
        (".Shape~12x12.XSum~R10~30~", ".Shape~12x12.XSum~Ra~30~"),
        (".Cage~~R1C1~R1C2", ".Cage~0~R1C1~R1C2"),
        (".AntiKing..Diagonal~1.", ".AntiKing.Diagonal~1"),
        (".Quad~R1C1~1.Quad~R1C1~2", ".Quad~R1C1~2"),
        (".Lockout~0~R1C1~R5C5", ".Lockout~1~R1C1~R5C5"),
        (".Binary~-_~_~R1C1~R1C2", ".Pair~_-~_~R1C1~R1C2"),
        (".Shape~4x4.NoBoxes.Windoku", ".Shape~4x4.NoBoxes.AllDifferent~R2C2~R2C3~R3C2~R3C3"),
        (".Or.~R1C1_1~R1C2_2.~R2C2_3.End", ".Or.And.~R1C1_1.~R1C2_2.End.~R2C2_3.End"),
    ] {
        assert_eq!(iss(text), iss(same), "{text}");
    }
    assert_eq!(iss(".Shape~12x12.XSum~Ra~30~").to_string(), ".Shape~12x12.XSum~R10~30~");
    let quadruple = |digit| Rule::Quadruple { top_left: 0, digits: vec![digit] };
    let twice = iss(".AntiKing").with_rules([quadruple(1), quadruple(2)]).unwrap();
    assert_eq!(twice.to_string(), ".AntiKing.Quad~R1C1~1.And.Quad~R1C1~2.End");
}

#[cfg(feature = "serde")]
#[test]
fn only_the_new_serde_form_holds_a_variant() {
    use sudoku_core::AnyPuzzle;

    for (puzzle, _) in sudoku_core::conformance::loose_variants(1) {
        assert!(serde_json::to_string(&puzzle).is_err());
        let json = serde_json::to_string(&AnyPuzzle(puzzle.clone())).unwrap();
        assert!(
            serde_json::from_str::<Puzzle>(&json).is_err() && serde_json::from_str::<Grid>(&json).is_err()
        );
        assert_eq!(serde_json::from_str::<AnyPuzzle>(&json).unwrap().0, puzzle);
    }
}
