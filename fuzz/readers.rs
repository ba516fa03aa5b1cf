//! What must hold for any bytes at all, as puzzles. It stands apart from `targets.rs` so that fuzzing it builds
//! no backend.

use sudoku_core::{AnyPuzzle, Puzzle};
use sudoku_formats::{Format, GridRule, Hints, Reader, Symbols};

/// The readers say something about every input, and what they accept can be written and read back.
pub fn reader(bytes: &[u8]) {
    let hints = Hints::default().with_solutions().with_variants();
    let hints = match bytes.len() % 8 {
        0 => hints.with_rules([GridRule::Jigsaw]),
        1 => hints.with_file_name("puzzle.iss"),
        2 => hints.with_whole(),
        3 => hints.with_answers(None),
        4 => hints.with_answers(None).by_line(4).for_answers(),
        _ => hints,
    };
    let entries: Vec<_> = Reader::new(bytes, hints).take(10_000).collect();
    assert!(!entries.is_empty());
    for error in entries.iter().filter_map(|item| item.as_ref().err()) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
    for entry in entries.iter().flatten().take(2) {
        write_and_read_back(entry.puzzle());
    }
    let _ = String::from_utf8_lossy(bytes).parse::<AnyPuzzle>();
}

fn write_and_read_back(puzzle: &Puzzle) {
    let back = |text: &str| {
        let item = Reader::new(text.as_bytes(), Hints::default().with_variants()).next();
        item.expect("there is an item").unwrap_or_else(|error| panic!("{error}\n{text}")).into_puzzle()
    };
    let write = |format: Format| format.write(puzzle, Symbols::default());
    assert_eq!(&back(&write(Format::Json).expect("JSON holds any puzzle")), puzzle);
    if !puzzle.is_classic() {
        write(Format::Svg).expect("any puzzle can be drawn");
        if let Ok(text) = write(Format::FPuzzles) {
            assert!(back(&text).givens().values().eq(puzzle.givens().values()));
        }
    }
}
