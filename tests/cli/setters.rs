//! The rules of f-puzzles and SudokuMaker mean what their makers mean. Each is held against a plain test of every grid.

use serde_json::{Value, json};
use sudoku_core::{Grid, Puzzle, Shape};
use sudoku_formats::{Format, Symbols, Writer};

use crate::support::*;

/// The digits of a 4x4, row by row.
type Cells = [usize; 16];
type Test = fn(&Cells) -> bool;

fn latin_squares() -> Vec<Cells> {
    let mut squares = vec![[0; 16]];
    for cell in 0..16 {
        let fits = |square: &Cells, digit: usize| {
            (0..cell).all(|other| square[other] != digit || (other / 4 != cell / 4 && other % 4 != cell % 4))
        };
        let with = |mut square: Cells, digit: usize| {
            square[cell] = digit;
            square
        };
        squares = squares
            .iter()
            .flat_map(|square| (1..=4).filter(|&digit| fits(square, digit)).map(|digit| with(*square, digit)))
            .collect();
    }
    squares
}

fn differ(grid: &Cells, cells: &[usize]) -> bool {
    cells.iter().all(|&a| cells.iter().all(|&b| a == b || grid[a] != grid[b]))
}

fn has_boxes(grid: &Cells) -> bool {
    [0, 2, 8, 10].iter().all(|&corner| differ(grid, &[corner, corner + 1, corner + 4, corner + 5]))
}

/// Whether no cells next to each other, bar the `spared`, are so related.
fn none_unmarked(grid: &Cells, spared: &[[usize; 2]], related: fn(usize, usize) -> bool) -> bool {
    let pairs =
        (0..16).flat_map(|a| [[a, a + 1], [a, a + 4]]).filter(|&[a, b]| b < 16 && (b == a + 4 || b % 4 != 0));
    pairs
        .filter(|pair| !spared.contains(pair))
        .all(|[a, b]| !related(grid[a].min(grid[b]), grid[a].max(grid[b])))
}

/// The puzzle accepts just the grids that pass the test, and those are some.
fn assert_means(file: &Value, test: impl Fn(&Cells) -> bool) {
    let puzzle = sudoku_kit::read(&file.to_string()).unwrap_or_else(|error| panic!("{file}: {error}"));
    let squares = latin_squares();
    assert!(squares.iter().any(&test), "no grid passes the test of {file}");
    for square in squares {
        let grid = Grid::from_values(puzzle.shape(), square).unwrap();
        assert_eq!(puzzle.verify(&grid).is_ok(), test(&square), "{file}\n{grid}");
    }
}

fn fpuzzles(mut rules: Value) -> Value {
    rules["size"] = 4.into();
    rules["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    rules
}

fn sudokumaker(constraints: &[Value]) -> Value {
    let basics =
        [json!({"type": 0}), json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]})];
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [], "constraints": ([&basics, constraints].concat())}})
}

#[test]
fn f_puzzles_rules() {
    let cases: [(Value, Test); 8] = [
        (json!({"quadruple": [{"cells": ["R1C1", "R2C3", "R4C4"], "values": [1, 1]}]}), |g| {
            [0, 6, 15].iter().filter(|&&cell| g[cell] == 1).count() >= 2
        }),
        (
            json!({"negative": ["ratio"], "ratio": [{"cells": ["R2C2", "R3C2"], "value": "3"}, {"cells": ["R2C4", "R3C4"], "value": "3"}]}),
            |g| {
                g[5] * g[9] == 3
                    && g[7] * g[11] == 3
                    && none_unmarked(g, &[[5, 9], [7, 11]], |a, b| b == 3 * a)
            },
        ),
        (
            json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C2", "R2C3", "R3C2", "R3C3", "R4C4"]]}]}),
            |g| 10 * g[1] + g[0] == g[6] + g[9] + g[10] + g[15],
        ),
        (json!({"littlekillersum": [{"cell": "R5C2", "direction": "UR", "value": "4"}]}), |g| {
            g[14] + g[11] == 4
        }),
        (json!({"lockout": [{"lines": [["R1C1", "R2C2", "R2C3"]]}]}), |g| {
            g[0].abs_diff(g[6]) >= 2 && !(g[0].min(g[6])..=g[0].max(g[6])).contains(&g[5])
        }),
        (json!({"entropicline": [{"lines": [["R1C1", "R2C2", "R2C3"]]}]}), |g| {
            differ(&g.map(|digit| digit / 2), &[0, 5, 6])
        }),
        (json!({"xv": [{"cells": ["R1C1", "R1C2"], "value": ""}]}), |_| true),
        (json!({"betweenline": [{"lines": [["R1C1"]]}]}), |_| true),
    ];
    for (rules, test) in cases {
        assert_means(&fpuzzles(rules), |grid| has_boxes(grid) && test(grid));
    }
}

#[test]
fn f_puzzles_regions_and_entries() {
    let with_regions = |rules: Value, labels: [i32; 16]| {
        let mut file = fpuzzles(rules);
        for (cell, label) in labels.into_iter().enumerate() {
            file["grid"][cell / 4][cell % 4]["region"] = label.into();
        }
        file
    };
    assert_means(&with_regions(json!({}), [-1; 16]), |_| true);
    let two_boxes = [0, 0, -1, -1, 0, 0, -1, -1, -1, -1, 1, 1, -1, -1, 1, 1];
    let line = json!({"regionsumline": [{"lines": [["R2C1", "R2C2", "R2C3", "R3C3"]]}]});
    assert_means(&with_regions(line, two_boxes), |g| has_boxes(g) && g[4] + g[5] == g[10]);
    let jigsaw =
        with_regions(json!({"disjointgroups": true}), [0, 0, 0, 1, 0, 1, 1, 1, 2, 2, 2, 3, 2, 3, 3, 3]);
    let regions = [[0, 1, 2, 4], [3, 5, 6, 7], [8, 9, 10, 12], [11, 13, 14, 15]];
    assert_means(&jigsaw, |g| {
        (0..4).all(|at| differ(g, &regions[at]) && differ(g, &regions.map(|region| region[at])))
    });

    for entry in [json!({"value": 4}), json!({"value": 4, "given": false})] {
        let mut file = fpuzzles(json!({"odd": [{"cell": "R1C1"}]}));
        file["grid"][0][0] = entry;
        assert_means(&file, |g| has_boxes(g) && g[0] % 2 == 1);
    }
    // At a prime side the regions are the rows.
    let rows = json!({"size": 5, "grid": vec![vec![json!({}); 5]; 5], "regionsumline": [{"lines": [["R1C1", "R2C1"]]}]});
    assert_eq!(sudoku("count", &rows.to_string()).0, "0\n");
}

#[test]
fn sudokumaker_rules() {
    let cases: [(Value, Test); 20] = [
        (json!([{"type": 200, "clues": [{"edge": 1, "value": 1}, {"edge": 14, "value": 2}]}]), |g| {
            g[0].abs_diff(g[1]) == 1 && g[6].abs_diff(g[10]) == 2
        }),
        (json!([{"type": 200, "clues": [], "negative": [2]}]), |g| none_unmarked(g, &[], |a, b| b - a == 2)),
        (
            json!([{"type": 201, "clues": [{"edge": 13, "value": 3}], "negative": [3]}, {"type": 200, "clues": [{"edge": 15, "value": 2}]}]),
            |g| {
                g[5] * g[9] == 3
                    && g[7].abs_diff(g[11]) == 2
                    && none_unmarked(g, &[[5, 9], [7, 11]], |a, b| b == 3 * a)
            },
        ),
        (json!([{"type": 202, "clues": [], "negative": [5]}]), |g| none_unmarked(g, &[], |a, b| a + b == 5)),
        (
            json!([{"type": 102, "cells": [0]}, {"type": 103, "cells": [15]}, {"type": 102, "cells": [2]}]),
            |g| g[0] > g[1].max(g[4]) && g[2] > g[1].max(g[3]).max(g[6]) && g[15] < g[14].min(g[11]),
        ),
        (json!([{"type": 302, "groups": [[0, 6, 9], [3]]}]), |g| g[0] == g[6] && g[6] == g[9]),
        (json!([{"type": 303, "clues": [{"corner": 7, "digits": [1, 1]}]}]), |g| {
            [1, 2, 5, 6].iter().filter(|&&cell| g[cell] == 1).count() == 2
        }),
        (json!([{"type": 400, "lines": [[0, 1], [1, 5]]}]), |g| [6, 9].contains(&(g[0] + g[1] + g[5]))),
        (json!([{"type": 404, "lines": [[4, 5, 6], [5, 9]]}]), |g| g[4] + g[5] == g[6] && g[6] == g[9]),
        (json!([{"type": 404, "lines": [[1, 2, 6, 5]], "singleRegionTotals": true}]), |g| {
            g[1] + g[5] == g[2] + g[6]
        }),
        (json!([{"type": 405, "lines": [[0, 1, 5]]}]), |g| g[0] + g[5] == 2 * g[1]),
        (json!([{"type": 406, "lines": [[0, 1, 6]], "groups": [6, 24]}]), |g| {
            (g[0] < 3) != (g[1] < 3) && (g[1] < 3) != (g[6] < 3)
        }),
        (json!([{"type": 406, "lines": [[0, 1, 6]], "groups": [10, 20]}]), |g| {
            g[0] % 2 != g[1] % 2 && g[1] % 2 != g[6] % 2
        }),
        (
            json!([{"type": 408, "bulbsWithArrows": [{"bulbCells": [1, 0], "arrows": [[1, 6, 9, 10, 15]]}]}]),
            |g| 10 * g[0] + g[1] == g[6] + g[9] + g[10] + g[15],
        ),
        (
            json!([{"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 4}, {"outerCell": 18, "diagonal": -1}]}]),
            |g| g[1] + g[4] == 4,
        ),
        (json!([{"type": 502, "clues": [{"outerCell": 11, "value": 5}]}]), |g| g[3] == 2 && g[2] == 3),
        (json!([{"type": 504, "clues": [{"outerCell": 6, "value": 1}]}]), |g| g[g[0] - 1] == 1),
        (json!([{"type": 504, "clues": [{"outerCell": 31, "value": 3}]}]), |g| g[16 - 4 * g[12]] == 3),
        (json!([{"type": 16, "groups": [6, 24]}]), |g| {
            let is_mixed = |cell: usize| [1, 4, 5].iter().any(|step| (g[cell + step] < 3) != (g[cell] < 3));
            [0, 1, 2, 4, 5, 6, 8, 9, 10].into_iter().all(is_mixed)
        }),
        (json!([{"type": 13, "disabled": true}, {"type": 1000, "solverIgnored": true}]), |_| true),
    ];
    for (constraints, test) in cases {
        assert_means(&sudokumaker(constraints.as_array().unwrap()), |grid| has_boxes(grid) && test(grid));
    }
}

#[test]
fn what_is_valid_and_not_taken_is_unsupported_by_name() {
    let code = json!({"type": 1000, "definition": {"name": "Knightmare", "backend": {"code": "throw 1"}}});
    for (text, name) in [
        (sudokumaker(&[code]).to_string(), "`Knightmare` is custom code"),
        (sudokumaker(&[json!({"type": 777})]).to_string(), "type 777"),
        (fpuzzles(json!({"cage": [{"cells": ["R1C1"], "value": "DR3"}]})).to_string(), "digital root"),
        (fpuzzles(json!({"difference": [{"cells": ["R1C1", "R4C4"]}]})).to_string(), "not next to"),
        ("https://puzz.link/p?kropki/4/4/000".into(), "`kropki`"),
        ("https://sudokupad.app/sclN4Ig".into(), "long link"),
    ] {
        let (out, messages, status) = sudoku("solve", &text);
        assert!(out == "unsupported\n" && status == 2 && messages.contains(name), "{text}\n{out}{messages}");
    }
}

#[test]
fn every_site_s_link_is_read() {
    let link = sudoku("convert --to f-puzzles-link .Shape~4x4.Cage~3~R1C1~R1C2", "").0;
    let packed = link.split_once("load=").unwrap().1;
    assert_eq!(sudoku("count", &format!("https://sudokupad.app/fpuz{packed}")).0, "48\n");
    assert_eq!(sudoku("count", include_str!("../fixtures/seeds/sudokumaker.link.txt")).0, "48\n");
    let large = sudoku("convert --to line https://puzz.link/p?sudoku/16/16/-10azzzzzzzzzzzzt", "").0;
    assert_eq!(large, format!("GA{}\n", ".".repeat(254)));
}

#[test]
fn f_puzzles_gets_drawings_and_nothing_that_it_would_misread() {
    let convert = |iss: &str| sudoku(&format!("convert --to f-puzzles {iss}"), "");
    let text = convert(".Renban~R1C1~R1C2.Whisper~5~R2C1~R2C2").0;
    let file: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        (&file["line"][0]["lines"], &file["line"][1]["lines"]),
        (&file["renban"][0]["lines"], &file["whispers"][0]["lines"])
    );
    assert_eq!(sudoku("convert --to line", &text).1, "", "the drawings of rules need no warning");
    for iss in [".Modular~2~R1C1~R1C2", ".Whisper~2~R1C1~R1C2", ".NoBoxes.RegionSumLine~R1C1~R1C2"] {
        let (out, _, status) = convert(iss);
        assert_eq!((out.as_str(), status), ("", 2), "{iss}");
    }

    let mut rng = sudoku_core::Rng::new(1);
    let prose: String = (0..20_000).map(|_| char::from(b'a' + rng.below(26) as u8)).collect();
    let wordy = Puzzle::new(Grid::empty(Shape::CLASSIC))
        .with_caption(sudoku_core::Caption::default().with_rules(prose));
    let (_, warning) = Writer::new(Format::FPuzzlesLink).write(&wordy, Symbols::default()).unwrap();
    assert!(warning.unwrap().contains("too long"));
}

#[test]
fn a_caption_lasts_through_convert() {
    for rules in [json!({}), json!({"antiking": true})] {
        let mut file = fpuzzles(rules);
        for (key, text) in [("title", "A \"title\""), ("author", "A setter"), ("ruleset", "No 1\nis even.")] {
            file[key] = text.into();
        }
        for format in ["json", "f-puzzles", "f-puzzles-link", "json --rule anti-knight"] {
            let text = sudoku(&format!("convert --to {format}"), &file.to_string()).0;
            let puzzle = sudoku_kit::read(&text).unwrap();
            let caption = puzzle.caption();
            assert_eq!(
                [caption.title(), caption.author(), caption.rules()],
                ["title", "author", "ruleset"].map(|key| file[key].as_str())
            );
            assert!(sudoku("count", &text).1.contains("the written rules are not enforced"), "{text}");
        }
        assert!(sudoku("convert --to iss", &file.to_string()).1.contains("leaves out the title"));
    }
}

#[test]
fn a_format_that_refuses_many_puzzles_says_so_once() {
    let (out, messages, status) = sudoku("convert --to sdm", &format!("{SMALL}\n").repeat(500));
    assert!(
        out.is_empty() && status == 2 && messages.lines().count() == 2 && messages.contains("500 puzzles"),
        "{messages}"
    );
}
