//! What must hold for any bytes at all, as puzzles. It stands apart from `targets.rs` so that fuzzing it builds
//! no backend.

use sudoku_core::{AnyPuzzle, Budget, Grid, Problem, Puzzle, Rng, Shape};
use sudoku_formats::{Format, GridRule, Hints, Reader, Symbols, read_answer};

/// The readers say something about every input, and what they accept can be written and read back.
pub fn reader(bytes: &[u8]) {
    let hints = Hints::default().with_solutions().with_variants();
    let hints = match bytes.len() % 8 {
        0 => hints.with_rules([GridRule::Jigsaw]),
        1 => hints.with_file_name("puzzle.iss"),
        2 => hints.with_whole(),
        3 => hints.with_answers(None),
        4 => hints.with_answers(None).by_line(Shape::from_side(4).expect("4 is a side")).for_answers(),
        5 => hints.with_rules([GridRule::Samurai]),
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

/// Any ISS text that is accepted can be judged, lowered and written, and what is written judges a grid alike.
pub fn iss(bytes: &[u8]) {
    let Ok(puzzle) = Puzzle::from_iss(&String::from_utf8_lossy(bytes)) else { return };
    write_and_read_back(&puzzle);
    let _ = Problem::watched(&puzzle, &Budget::unlimited().with_time(LOWERING_TIME).start());
    let (shape, mut rng) = (puzzle.shape(), Rng::new(bytes.len() as u64));
    let mut grid = Grid::empty(shape);
    for cell in puzzle.board().cells() {
        grid.set(cell, 1 + rng.below(shape.side()));
    }
    let framed = Symbols::default().board(&puzzle, &grid, |_, text| text);
    if !shape.is_regular() {
        assert_eq!(read_answer(&grid.to_string(), shape).as_ref(), Ok(&grid));
        let _ = read_answer(&framed, shape);
    }
    // A random grid reaches the rules' own judges only on a raw board, which has no row to break.
    let _ = puzzle.verify(&grid);
    let line = puzzle.to_string();
    if !puzzle.is_classic() && line.starts_with('.') {
        match Puzzle::from_iss(&line) {
            Ok(back) if back.shape() == shape => {
                assert_eq!(back.verify(&grid).is_ok(), puzzle.verify(&grid).is_ok())
            }
            Ok(_) => {}
            Err(error) => assert_eq!(error.kind(), sudoku_core::ErrorKind::Unsupported, "{error}\n{line}"),
        }
    }
}

const LOWERING_TIME: std::time::Duration = std::time::Duration::from_millis(20);

fn write_and_read_back(puzzle: &Puzzle) {
    let back = |text: &str| {
        let item = Reader::new(text.as_bytes(), Hints::default().with_variants()).next();
        item.expect("there is an item").unwrap_or_else(|error| panic!("{error}\n{text}")).into_puzzle()
    };
    let write = |format: Format| format.write(puzzle, Symbols::default());
    assert_eq!(&back(&write(Format::Json).expect("JSON holds any puzzle")), puzzle);
    if !puzzle.is_classic() {
        write(Format::Svg).expect("any puzzle can be drawn");
        if let Ok(text) = write(Format::Grid) {
            assert_eq!(&back(&text), puzzle);
        }
        if let Ok(text) = write(Format::FPuzzles) {
            assert!(back(&text).givens().values().eq(puzzle.givens().values()));
        }
    }
}
