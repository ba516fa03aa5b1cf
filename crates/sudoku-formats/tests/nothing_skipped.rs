//! Whatever looks like a puzzle gets one entry or one error, in any form, and changes no other.

use sudoku_core::conformance::planted;
use sudoku_core::{Puzzle, Rng, Shape};
use sudoku_formats::{Format, Hints, Reader, Symbols};

/// Each entry's line, or `!` for an error.
fn read_with(text: &str, hints: Hints) -> Vec<String> {
    Reader::new(text.as_bytes(), hints.with_variants())
        .map(|item| item.map_or_else(|_| "!".into(), |entry| entry.puzzle().to_string()))
        .collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(text, Hints::default())
}

/// A form: its start, each item with `@` for the puzzle and `#` for its number, what parts them, and its end.
const FORMS: [[&str; 4]; 22] = [
    ["", "@", "\n", "\n"],
    ["", "@", "\n\n", "\n"],
    ["", "#. @", "\n", "\n"],
    ["", "@ 7.2", "\n", "\n"],
    ["", "@\t#", "\r\n", "\r\n"],
    ["", "#,@", "\n", "\n"],
    ["", "Puzzle #\n@", "\n", "\n"],
    ["puzzle\n", "@", "\n", "\n"],
    ["id,puzzle\n", "#,@", "\n", "\n"],
    ["id,grid,rating\n", "#,@,2.5", "\n", "\n"],
    ["puzzle;source\n", "\"@\";a book", "\n", "\n"],
    ["id\tlevel\tquizzes\n", "#\teasy\t@", "\n", "\n"],
    ["| id | puzzle |\n|---|---|\n", "| # | @ |", "\n", "\n"],
    ["", "{\"id\": #, \"puzzle\": \"@\"}", "\n", "\n"],
    ["", "\"@\"", "\n", "\n"],
    ["[", "\"@\"", ", ", "]\n"],
    ["[\n", "  {\"puzzle\": \"@\"}", ",\n", "\n]\n"],
    ["{\"puzzles\": [\n", "\"@\"", ",\n", "]}\n"],
    ["puzzles = [\n", "    '@',", "\n", "\n]\n"],
    ["const char *all[] = {\n", "    \"@\"", ",\n", "\n};\n"],
    ["<opensudoku>\n", "<game data=\"@\"/>", "\n", "\n</opensudoku>\n"],
    ["", "[Puzzle]\n@", "\n", "\n"],
];

fn write(form: [&str; 4], puzzles: &[String]) -> String {
    let [start, item, between, end] = form;
    let item =
        |(index, puzzle): (usize, &String)| item.replace('#', &(index + 1).to_string()).replace('@', puzzle);
    [start, &puzzles.iter().enumerate().map(item).collect::<Vec<_>>().join(between), end].concat()
}

fn puzzles(side: usize, rng: &mut Rng) -> Vec<String> {
    (0..4).map(|_| planted(Shape::from_side(side).unwrap(), 0.45, rng).0.to_string()).collect()
}

/// Variants and damaged puzzles, each with what it reads as.
fn intruders(sound: &str, rng: &mut Rng) -> Vec<(String, String)> {
    let cage = ".Shape~4x4.Cage~3~R1C1~R1C2";
    let link = Format::FPuzzlesLink.write(&Puzzle::from_iss(cage).unwrap(), Symbols::default()).unwrap();
    let at = 1 + rng.below(sound.len() - 2);
    let damaged = [
        ".NoSuchRule~R1C1~R1C2".into(),
        "Cage~3~R1C1~R1C2".into(),
        link[..link.len() - 20].into(),
        [&sound[..at], &sound[at + 1..]].concat(),
        [&sound[..at], ".", &sound[at..]].concat(),
        [&sound[..at], "z", &sound[at + 1..]].concat(),
    ];
    let variants = [
        (cage.into(), cage.into()),
        (".AntiKing".into(), ".AntiKing".into()),
        (link.trim_end().into(), cage.into()),
        ("https://puzz.link/p?sudoku/4/4/1k2h3k4".into(), "1.....2..3.....4".into()),
    ];
    variants.into_iter().chain(damaged.map(|text: String| (text, "!".into()))).collect()
}

#[test]
fn an_inserted_variant_or_damaged_puzzle_is_one_more_item() {
    let mut rng = Rng::new(19);
    let mut failures = Vec::new();
    for (form, side) in FORMS.into_iter().flat_map(|form| [(form, 9), (form, 6), (form, 4)]) {
        let sound = puzzles(side, &mut rng);
        for (intruder, result) in intruders(&puzzles(side, &mut rng)[0], &mut rng) {
            for at in 0..=sound.len() {
                let (mut texts, mut expected) = (sound.clone(), sound.clone());
                texts.insert(at, intruder.clone());
                expected.insert(at, result.clone());
                let text = write(form, &texts);
                if read(&text) != expected {
                    failures.push(format!("{text}{:?}", read(&text)));
                    break;
                }
            }
        }
    }
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n\n"));
}

#[test]
fn so_it_is_among_grids() {
    let mut rng = Rng::new(20);
    for format in [Format::Grid, Format::Ss, Format::Sdk] {
        let sound = puzzles(9, &mut rng);
        let grid = |line: &String| format.write(&line.parse().unwrap(), Symbols::default()).unwrap();
        for (intruder, result) in intruders(&puzzles(9, &mut rng)[0], &mut rng) {
            let at = rng.below(sound.len() + 1);
            let (mut texts, mut expected) = (sound.iter().map(grid).collect::<Vec<_>>(), sound.clone());
            texts.insert(at, intruder + "\n");
            expected.insert(at, result);
            assert_eq!(read(&texts.concat()), expected, "{}", texts.concat());
        }
    }
}

#[test]
fn a_field_is_never_glued_to_iss_text_and_no_rule_becomes_a_field() {
    let puzzle = ".Shape~4x4.AntiKing.~R1C1_1";
    for after in ["\t2", " 2", ",2", ";2", "\tKiller 2", " 1243342143122134"] {
        assert_eq!(read(&format!("{puzzle}{after}")), [puzzle], "{after}");
    }
    assert_eq!(read(".Shape~4x4 .AntiKing\t.~R1C1_ 1"), [puzzle]);
    for text in [
        ".Shape~4x4.Cage~3~R1C1 R1C2",
        ".Shape~4x4 AntiKing",
        "1.....2..3.....4 .AntiKing",
        ".AntiKing,.AntiKnight",
    ] {
        assert_eq!(read(text), ["!"], "{text}");
    }
    assert_eq!(read("Made with .Net\n1.....2..3.....4"), ["1.....2..3.....4"]);
}

#[test]
fn a_variant_in_markup_or_beside_a_grid_is_refused() {
    let (grid, cage) = ("1.....2..3.....4", ".Cage~3~R1C1~R1C2");
    for line in [
        "<b>@</b>",
        "`@`",
        "(@)",
        "Puzzle:@",
        "1.@",
        "[a](https://puzz.link/p?sudoku/4/4/1k2h3k4)",
        "https://sudokupad.app/abc by X",
    ] {
        assert_eq!(read(&format!("{}\n{grid}\n", line.replace('@', cage))), ["!", grid], "{line}");
    }
    assert_eq!(read(&format!("id,puzzle\n1,killer\n2,{grid}\n")), ["!", grid]);
    assert_eq!(read(&format!("puzzle,extra\n{grid},{cage}\n")), ["!"]);
    assert_eq!(read(&format!(r#"{{"puzzle": "{grid}", "extra": "{cage}"}}"#)), ["!"]);
}

#[test]
fn lines_are_one_puzzle_only_on_request() {
    let text = "# A title\n.Shape~4x4\n.Cage~3~R1C1~R1C2\n.AntiKing\n";
    let whole = || Hints::default().with_whole();
    assert_eq!(read_with(text, whole()), [".Shape~4x4.Cage~3~R1C1~R1C2.AntiKing"]);
    assert_eq!(read_with("1.....2..3.....4\n", whole()), ["1.....2..3.....4"]);
    assert_eq!(read_with(&"1.....2..3.....4\n".repeat(3), whole()), ["!"]);
    let notes = |text: &str| -> Vec<String> {
        let entries = Reader::new(text.as_bytes(), Hints::default().with_variants());
        entries.flat_map(|entry| entry.unwrap().notes().to_vec()).collect()
    };
    assert!(matches!(&notes(text)[..], [note] if note.contains("--whole")));
    assert!(notes(&".Shape~4x4.AntiKing\n".repeat(3)).is_empty());
}

#[test]
fn a_label_is_no_puzzle() {
    let (puzzle, solution) = planted(Shape::CLASSIC, 0.45, &mut Rng::new(1));
    let chat =
        format!(r#"{{"input": [{{"role": "user", "content": "Solve {puzzle}"}}], "ideal": "{solution}"}}"#);
    assert_eq!(read(&chat), ["!"]);
    assert_eq!(read(&format!(r#"{{"ask": "Solve it", "ideal": "{solution}"}}"#)), ["!"]);
    assert_eq!(read(&format!(r#"{{"x": "{puzzle}", "y": "{solution}"}}"#)), [puzzle.to_string()]);
}
