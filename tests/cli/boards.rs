//! Boards that are more than one square grid: overlapping grids, other sizes and digits, and extra cells.

use serde_json::json;

use crate::support::*;

/// Boards of each kind, with few solutions.
const BOARDS: [&str; 6] = [
    ".Shape~4x6.~R1C1_1~R1C2_2~R1C3_3~R1C4_4~R1C5_5~R2C1_4~R2C2_5~R2C4_1~R2C5_2~R3C1_2~R3C2_1~R3C3_4~R3C4_3~R3C5_6",
    ".Shape~4x4~0-3.Cage~1~R1C1~R1C2.~R1C1_0~R1C3_2~R2C1_2~R2C3_0~R3C1_1",
    ".Shape~2x3~4~Raw.Thermo~R1C1~R1C2~R1C3~R2C3.SameValues~2~R2C1~R2C2.~R2C1_2",
    ".Shape~4x4.Var~S~sum.Arrow~VS~R1C1~R1C2.~R1C1_1~R2C3_2~R3C2_3~R4C4_4",
    ".Shape~4x4.NoBoxes.ChaosConstruction.~R1C1_1~R1C2_2~R1C3_3~R2C1_2~R2C2_1~R2C3_4~R3C1_3~R3C3_1",
    ".Shape~6x6.Grids~2x2~R1C3~R3C1.~R1C3_1~R2C5_2~R3C4_3~R4C6_4~R3C1_1~R5C1_2~R5C3_1",
];

const TWINS: &str = "1...\n..2.\n.3...1\n...4..\n  ....\n  .2..\n";
const TWINS_LINE: &str = ".Shape~6x6.Grids~2x2~R1C1~R3C3.~R1C1_1~R2C3_2~R3C2_3~R3C6_1~R4C4_4~R6C4_2\n";

#[test]
fn each_form_of_a_solution_is_verified_on_each_board() {
    let folder = Folder::new();
    for puzzles in BOARDS.map(|board| format!("{board}\n")).into_iter().chain([BOARDS.join("\n")]) {
        folder.write("puzzles.txt", &puzzles);
        let all_right = "ok\n".repeat(puzzles.lines().count());
        for format in ["line", "grid", "json"] {
            let (answers, messages, _) = folder.sudoku(&format!("solve puzzles.txt --format {format}"), "");
            assert_eq!(folder.sudoku("verify puzzles.txt -", &answers).0, all_right, "{answers}{messages}");
        }
        let answers = sudoku("solve", &puzzles).0;
        let rows = |between: &str| -> String {
            puzzles
                .lines()
                .zip(answers.lines())
                .map(|(puzzle, answer)| format!("{puzzle}{between}{answer}\n"))
                .collect()
        };
        let keyed: String =
            answers.lines().map(|answer| json!({ "answer": answer }).to_string() + "\n").collect();
        assert_eq!(folder.sudoku("verify puzzles.txt -", &keyed).0, all_right, "{keyed}");
        for both in
            [rows("\t"), format!("puzzle,solution\n{}", rows(",")), sudoku("solve --format json", &puzzles).0]
        {
            assert_eq!(sudoku("verify", &both).0, all_right, "{both}");
        }
    }
}

#[test]
fn a_wrong_answer_is_told_what_it_breaks() {
    for (puzzle, answer, verdict) in [
        (BOARDS[3], "1243342143122134 3", "ok"),
        (BOARDS[3], "1243342143122134 4", "it breaks the rule arrow at VS"),
        (BOARDS[3], "1243342143122134", "the answer has 16 cells, and its puzzle 16 and 1 extra ones"),
        (BOARDS[1], "0123230110323214", "`4` is neither a digit of the puzzle nor a blank"),
        (BOARDS[1], "0123230110323211", "row 4 holds 1 twice, at r4c3 and r4c4"),
        (BOARDS[2], "123224", "ok"),
        (BOARDS[2], "123234", "it breaks the rule same values at r2c1"),
    ] {
        assert_eq!(sudoku(&format!("verify {puzzle} -"), answer).0.trim_end(), verdict, "{answer}");
    }
}

#[test]
fn a_solution_shows_its_cells_in_their_places() {
    let framed = "1 2 | 4 3\n3 4 | 2 1\n----+----\n4 3 | 1 2\n2 1 | 3 4\nVS sum:\n3\n\n";
    assert_eq!(sudoku("solve --format grid", BOARDS[3]).0, framed);
    assert_eq!(
        object("solve", BOARDS[3])["groups"][1],
        json!({ "name": "VS", "label": "sum", "rows": [[3]] })
    );
    assert_eq!(object("solve", BOARDS[1])["groups"][0]["rows"][0], json!([0, 1, 2, 3]));
    let twins = object("solve", BOARDS[5]);
    assert_eq!(twins["groups"][0]["rows"][0], json!([null, null, 1, 2, 4, 3]));
    assert!(twins["solution"].as_str().unwrap().starts_with("..1243..") && twins["shape"] == "2x2");
}

#[test]
fn each_command_answers_or_refuses_each_board() {
    let puzzles = BOARDS.join("\n");
    let answering =
        ["count", "solve --all", "posterior", "posterior --candidates", "minimize", "convert --to iss"];
    for command in answering {
        let (_, messages, status) = sudoku(command, &puzzles);
        assert!(status < 2, "{command}: {messages}");
    }
    for command in ["hint", "explain --format grid", "explain --format json", "rate"] {
        let (out, messages, status) = sudoku(command, &puzzles);
        assert!(status < 2 && !out.contains("unsupported"), "{command}: {messages}");
    }
    assert_eq!(sudoku("canonical", &puzzles).0, "unsupported\n".repeat(BOARDS.len()));
    for format in ["sdk", "sdm", "ss", "opensudoku", "f-puzzles", "f-puzzles-link"] {
        let (out, _, status) = sudoku(&format!("convert --to {format}"), &puzzles);
        assert!(status == 2 && !out.contains("game") && !out.contains("size"), "{format}: {out}");
    }
    assert_eq!(sudoku("count --rule latin", BOARDS[1]).0, "unsupported\n");
    assert!(sudoku("posterior --candidates --format line", BOARDS[5]).0.starts_with(". . 1 2 4 3 . ."));
    assert!(sudoku("posterior --candidates --format line", BOARDS[1]).0.starts_with("0 1 2 3 2 3 0 1"));
}

#[test]
fn a_picture_with_gaps_needs_no_flag() {
    let spaced: String = TWINS
        .lines()
        .map(|row| row.chars().flat_map(|c| [c, ' ']).chain(['\n']).collect::<String>())
        .collect();
    let framed = sudoku("convert --to grid", TWINS).0;
    let in_json = json!({ "puzzle": TWINS }).to_string();
    for picture in [TWINS, &spaced, &framed, &in_json, &TWINS.replace('.', "0"), &TWINS.replace('\n', "\r\n")]
    {
        assert_eq!(sudoku("convert --to line", picture).0, TWINS_LINE, "{picture}");
    }
    let in_a_gap = sudoku("convert --to json", TWINS).0.replace("[1,0,0,0,0,", "[1,0,0,0,3,");
    assert!(sudoku("solve", &in_a_gap).1.contains("r1c5 has a given, but is in no grid"));
    let among_others = format!("{SMALL}\n\n{TWINS}\n{TWINS}Last\n{SMALL}\n");
    assert_eq!(
        sudoku("convert --to line", &among_others).0,
        format!("{SMALL}\n{TWINS_LINE}{TWINS_LINE}{SMALL}\n")
    );
    for damaged in [TWINS.replace("...4..", "...4."), TWINS.replace("..2.", "..7.")] {
        let (out, _, status) = sudoku("solve", &damaged);
        assert!(status == 2 && out.lines().all(|line| line == "invalid"), "{damaged}{out}");
    }
}

#[test]
fn a_samurai_is_made_and_read_in_each_layout() {
    let made = object("generate --rule samurai --seed 1 --symmetry rotate180 --clues 170..", "");
    let (line, solution) = (made["puzzle"].as_str().unwrap(), made["solution"].as_str().unwrap());
    assert_eq!(sudoku("count", line).0, "1\n");
    assert_eq!(sudoku("solve", line).0.trim_end(), solution);
    let givens: Vec<char> = sudoku_kit::read(line).unwrap().givens().to_string().chars().collect();
    assert!(givens.iter().zip(givens.iter().rev()).all(|(&a, &b)| (a == '.') == (b == '.')));

    let rows = |gap: char, between: &str| -> String {
        let symbols =
            givens.iter().zip(solution.chars()).map(|(&own, solved)| if solved == '.' { gap } else { own });
        let symbols: Vec<String> = symbols.map(|symbol| symbol.to_string().replace('\0', "")).collect();
        symbols.chunks(21).map(|row| row.join(between) + "\n").collect()
    };
    let grid = |(top, left): (usize, usize)| -> String {
        (0..81).map(|cell| givens[(top + cell / 9) * 21 + left + cell % 9]).chain(['\n']).collect()
    };
    let five = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)].map(grid);
    let read = |flag: &str, text: &str| sudoku(&format!("convert --to line{flag}"), text).0;
    let expected = format!("{line}\n");
    for shown in
        [rows(' ', ""), rows(' ', " "), rows('*', ""), rows('\0', ","), sudoku("convert --to grid", line).0]
    {
        assert_eq!(read("", &shown), expected, "{shown}");
        assert_eq!(read(" --rule samurai", &shown), expected, "{shown}");
    }
    // With its last band damaged, the three grids above that are no puzzle of their own.
    let bands: Vec<String> =
        rows(' ', "").lines().collect::<Vec<_>>().chunks(3).map(|band| band.join("\n")).collect();
    let banded = bands.join("\n\n");
    assert_eq!(read("", &format!("{banded}\n\n{banded}")), expected.repeat(2));
    assert!(read("", &banded[..banded.len() - 1]).lines().all(|line| line == "invalid"));
    let in_a_square = rows('.', " ");
    let middle_last = [0, 1, 3, 4, 2].map(|grid| &five[grid][..]).concat();
    for text in [&in_a_square, &rows('.', "").replace('\n', ""), &five.concat(), &middle_last] {
        assert_eq!(read(" --rule samurai", &format!("{text}\n{text}")), expected.repeat(2), "{text}");
    }
    let (out, messages, _) = sudoku("solve", &in_a_square);
    assert!(out == "unsupported\n" && messages.contains("--rule samurai"), "{messages}");
    // A damaged grid costs its own samurai, and no other.
    let damaged = five.concat().replacen('.', "", 1) + &five.concat() + &five[0];
    assert_eq!(read(" --rule samurai", &damaged), format!("invalid\n{expected}invalid\n"));
    for rule in ["killer", "jigsaw", "diagonal"] {
        assert_eq!(sudoku(&format!("generate --rule samurai,{rule}"), "").2, 2, "{rule}");
    }
}

#[test]
fn a_text_that_stands_for_too_much_is_refused() {
    // The pattern is `(.?){400}`.
    let pattern = ".Regex~KC4_KXs0MDB9";
    for (text, cause) in [
        (".Or.And".repeat(9) + ".~R1C1_1", "16 deep"),
        (".Var~A~~1968".into(), "2048 cells"),
        (format!(".Replicate~{}", "_".repeat(13)) + &".~R1C1_1".repeat(7000), "1000000 cells"),
        (format!(".Renban{}", "~R1C1".repeat(4097)), "4096 cells"),
        (format!("{pattern}{}", "~~R1C1".repeat(1000)), "5000000 moves"),
        (format!(".Replicate~____{pattern}~R1C1"), "5000000 moves"),
        (format!(".NFA~~_{}{}", "a".repeat(100_000), "~~R1C1".repeat(1000)), "1000000 cells"),
        (".Regex~KC57OTk5fSl7OTk5fQ~R1C1".into(), "too large"),
    ] {
        let (out, messages, _) = sudoku("count", &text);
        assert!(out == "unsupported\n" && messages.contains(cause), "{}: {out}{messages}", &text[..12]);
    }
}
