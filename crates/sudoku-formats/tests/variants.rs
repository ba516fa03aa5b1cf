//! The formats of variants, sound and damaged.

use sudoku_core::{Edge, Lane, Puzzle, Rule, Shape};
use sudoku_formats::{Entry, Format, GridRule, Hints, ReadError, Reader, Symbols};

fn read_with(text: &str, hints: Hints) -> Vec<Result<Entry, ReadError>> {
    Reader::new(text.as_bytes(), hints.with_variants()).collect()
}

fn one_with(text: &str, hints: Hints) -> Result<Entry, ReadError> {
    let mut items = read_with(text, hints);
    assert_eq!(items.len(), 1, "{text}\n{items:?}");
    items.remove(0)
}

fn one(text: &str) -> Result<Entry, ReadError> {
    one_with(text, Hints::default())
}

/// An empty 4x4 of f-puzzles with these further members.
fn fpuzzles(members: &str) -> String {
    format!(r#"{{"size":4,"grid":[{}],{members}}}"#, ["[{},{},{},{}]"; 4].join(","))
}

#[test]
fn the_default_reader_refuses_every_variant() {
    let cage = Puzzle::from_iss(".Cage~3~R1C1~R1C2").unwrap();
    let written = [Format::Line, Format::Csv, Format::Json, Format::FPuzzles, Format::FPuzzlesLink]
        .map(|format| format.header().to_owned() + &format.write(&cage, Symbols::default()).unwrap());
    let others = [
        format!("https://example.org/?q={}", cage.to_string().replace('~', "%7E")),
        format!(r#"{{"puzzle":"{cage}"}}"#),
    ];
    for text in written.iter().chain(&others) {
        assert_eq!(one(text).unwrap().puzzle(), &cage, "{text}");
        let items: Vec<_> = Reader::new(text.as_bytes(), Hints::default()).collect();
        assert!(
            matches!(&items[..], [Err(error)] if error.is_unsupported() && error.to_string().contains("cage")),
            "{text}"
        );
    }
}

#[test]
fn a_fault_has_its_place_and_an_unknown_rule_its_name() {
    let short = "F<<".repeat(27);
    for (text, is_unsupported, message) in [
        (".AntiKing.Cage~3~R1C1~R0C2".into(), false, "1:10: Cage: expected a cell"),
        (".AntiKing.Teapot~3~R1C1".into(), true, "1:10: the rule `Teapot`"),
        (fpuzzles(r#""odd":[{"cell":"R1C1"},{"cell":"R5C1"}]"#), false, "odd, number 2: expected a cell"),
        (fpuzzles(r#""killercage":[{"cells":["R1C1"],"value":"<4"}]"#), true, "a whole number"),
        (fpuzzles(r#""chess":true"#), true, "`chess`"),
        (fpuzzles(r#""negative":["sums"]"#), true, "`negative sums`"),
        (short.replacen('F', "<", 1), false, "1:1: this points out"),
        (short.replacen('F', ">", 1), false, "circle"),
        (short[1..].into(), false, "80 cells"),
        (
            format!("3x3::k:769:1025:{}", "0:".repeat(79)),
            false,
            "1:12: cage 1 has the sum 4 here, and 3 before",
        ),
        ("https://sudokupad.app/abc123".into(), true, "paste the long link"),
        ("https://www.f-puzzles.com/?load=N4Igzg".into(), false, "cut short"),
        (format!("https://www.f-puzzles.com/?load={}", "N".repeat(20_000)), true, "16 KiB"),
    ] {
        let error = one(&text).unwrap_err();
        assert!(
            error.is_unsupported() == is_unsupported && error.to_string().contains(message),
            "{text}\n{error}"
        );
    }
    let error =
        one_with("# title\n.AntiKing\n  .Cage~x", Hints::default().with_file_name("a.ISS")).unwrap_err();
    assert_eq!((error.line(), error.column()), (3, 3));
}

#[test]
fn drawings_and_prose_get_a_note_and_entries_are_no_givens() {
    let text =
        fpuzzles(r#""title":"T","ruleset":"No 1 on a line.","line":[{"lines":[["R1C1","R1C2"]]}],"text":[]"#);
    let entry = one(&text.replacen("{},{}", r#"{"value":1,"given":true},{"value":2}"#, 1)).unwrap();
    assert_eq!(entry.notes(), ["the drawings (line) and the written rules are not enforced"]);
    assert_eq!(entry.puzzle().to_string(), "1...............");
    assert_eq!(one(&text.replacen("{}", r#"{"value":2}"#, 1)).unwrap().puzzle().givens().get(0), Some(2));
}

#[test]
fn the_two_killer_strings_agree() {
    let long: String = (0..81).map(|cell| format!("{}:", 15 * 256 + cell / 3)).collect();
    let killer = one(&"F<<".repeat(27)).unwrap().into_puzzle();
    assert_eq!(killer.rules()[1], Rule::Cage { sum: Some(15), cells: vec![3, 4, 5] });
    assert_eq!(one(&format!("3x3::k:{long}")).unwrap().puzzle(), &killer);
    assert_eq!(one(&format!("3x3:d:k:{long}")).unwrap().puzzle().rules().len(), 29);
}

#[test]
fn a_jigsaw_takes_the_map_after_it() {
    let jigsaw = || Hints::default().with_rules([GridRule::Jigsaw, GridRule::AntiKing]);
    for (line, map) in
        [("1.....2..3.....4", "1112132233423444"), ("1.....2..3.....4.......5.", "AAABBAACBBDCCCBDDCEEDDEEE")]
    {
        let side = line.len().isqrt();
        let expected =
            Puzzle::from_iss(&format!(".Shape~{side}x{side}.NoBoxes.AntiKing.Jigsaw~{map}")).unwrap();
        let grid = |line: &str| {
            (0..side).map(|row| line[row * side..][..side].to_owned() + "\n").collect::<String>()
        };
        for text in [
            format!("{line}\n{map}\n"),
            format!("{line} {map}\n"),
            format!("{}\n{}\n", grid(line), grid(map)),
            format!("{}{}", grid(line), grid(map)),
            format!("puzzle,regions\n{line},{map}\n"),
            format!("{{\"puzzle\": \"{line}\", \"regions\": \"{map}\"}}\n"),
        ] {
            let items = read_with(&text.repeat(2), jigsaw());
            let is_right = |item: &Result<Entry, ReadError>| {
                item.as_ref().is_ok_and(|entry| {
                    entry.puzzle().rules() == expected.rules() && entry.puzzle().givens().get(6) == Some(2)
                })
            };
            assert!(items.len() == 2 && items.iter().all(is_right), "{text}\n{items:?}");
        }
        assert!(one_with(line, jigsaw()).unwrap_err().to_string().contains("no map"));
    }
}

#[test]
fn f_puzzles_says_a_rule_exactly_or_refuses_it_by_name() {
    let line = || vec![0, 1, 7];
    let said = [
        Rule::RisingDiagonal,
        Rule::Disjoint,
        Rule::AllDifferencesShown,
        Rule::AllXvShown,
        Rule::AllDifferent(line()),
        Rule::Even(3),
        Rule::Minimum(3),
        Rule::Cage { sum: None, cells: line() },
        Rule::LittleKiller { sum: 4, cells: vec![6, 1] },
        Rule::Arrow { bulb: vec![0, 1], line: vec![2, 3, 4] },
        Rule::Whisper { difference: 2, line: line() },
        Rule::Modular { modulus: 3, line: line() },
        Rule::Clone { cells: vec![0, 1], copy: vec![20, 21] },
        Rule::Ratio { ratio: 3, cells: [0, 6] },
        Rule::Quadruple { top_left: 7, digits: vec![1, 1] },
        Rule::RowIndexer(8),
        Rule::XSum { sum: 9, lane: Lane::new(Edge::Bottom, 2) },
        Rule::Skyscraper { visible: 2, lane: Lane::new(Edge::Right, 5) },
    ];
    let empty = Puzzle::new(sudoku_core::Grid::empty(Shape::new(3, 2).unwrap()));
    let write = |rule: Rule| {
        let puzzle = empty.clone().with_rules([rule]).unwrap();
        Format::FPuzzles.write(&puzzle, Symbols::default()).map(|text| (puzzle, text))
    };
    for rule in said {
        let (puzzle, text) = write(rule).unwrap();
        assert_eq!(one(&text).unwrap().puzzle(), &puzzle, "{text}");
    }
    assert!(write(Rule::GreaterThan([0, 1])).unwrap_err().to_string().contains("greater than"));
    let cage = Puzzle::from_iss(".Cage~3~R1C1~R1C2").unwrap();
    for format in [Format::Grid, Format::Sdk, Format::Sdm, Format::Ss, Format::OpenSudoku] {
        assert!(format.write(&cage, Symbols::default()).unwrap_err().to_string().contains("cage"));
    }
}
