//! `verify` on answers that a model gave: each is judged against its own puzzle, and none is taken for another.

use sudoku_core::conformance::planted;
use sudoku_core::{Rng, Shape};
use sudoku_formats::Symbols;

use crate::support::*;

const MISSING: &str = "the answer is missing";
const NO_GRID: &str = "the solution is not a grid";

/// Three puzzles, and their solutions.
fn three(side: usize) -> ([String; 3], [String; 3]) {
    let pairs = [1, 2, 3].map(|seed| planted(Shape::from_side(side).unwrap(), 0.45, &mut Rng::new(seed)));
    (pairs.clone().map(|pair| pair.0.to_string()), pairs.map(|pair| pair.1.to_string()))
}

fn verdicts(puzzles: &str, args: &str, answers: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("puzzles", puzzles);
    folder.sudoku(format!("verify puzzles {args}").trim_end(), answers).0.lines().map(Into::into).collect()
}

#[test]
fn a_failed_answer_shifts_no_other() {
    for (puzzles, solutions) in [three(4), three(9)] {
        let (short, labels) = (&solutions[0][..solutions[0].len() - 5], "1".repeat(solutions[0].len()));
        for failure in
            ["", "I give up", "Sorry, no answer.", "Answer:", "42", "[[1, 2", "---", short, &labels]
        {
            for at in 0..3 {
                let mut answers = solutions.clone();
                answers[at] = failure.into();
                let table = format!("id,puzzle\n1,{}\n", puzzles.join("\n1,"));
                for puzzles in [puzzles.join("\n"), table] {
                    let lines = verdicts(&puzzles, "-", &(answers.join("\n") + "\n"));
                    let are_right: Vec<bool> = lines.iter().map(|line| line == "ok").collect();
                    assert_eq!(are_right, [0, 1, 2].map(|index| index != at), "{answers:?}: {lines:?}");
                }
            }
        }
    }
}

#[test]
fn answers_may_still_be_grids_tables_or_spaced_as_their_puzzles_are() {
    let (puzzles, solutions) = three(9);
    let grid = |line: &String| {
        format!("Solution\n{}\n", Symbols::default().grid(&line.parse().unwrap(), |_, text| text))
    };
    for answers in [
        solutions.iter().map(grid).collect(),
        format!("# a comment\n{}\n\n\n", solutions.join("\n")),
        format!("solution\n{}\n", solutions.join("\n")),
        format!("id,prediction\n1,{}\n", solutions.join("\n1,")),
        format!("{solutions:?}\n"),
        format!("{solutions:#?}\n"),
        solutions.iter().map(|line| format!("{{\"id\": 1, \"answer\": \"{line}\"}}\n")).collect(),
    ] {
        assert_eq!(verdicts(&puzzles.join("\n"), "-", &answers), ["ok"; 3], "{answers}");
    }
    assert_eq!(verdicts(&puzzles.join("\n\n"), "-", &solutions.join("\n\n")), ["ok"; 3]);
}

#[test]
fn of_several_columns_the_answers_must_be_named() {
    let (puzzles, solutions) = three(9);
    let rows = |row: &str| -> String {
        let attempts = [&solutions[0], "no idea", ""];
        (0..3)
            .map(|at| row.replace('P', &puzzles[at]).replace('S', &solutions[at]).replace('A', attempts[at]))
            .collect()
    };
    for (file, name) in [
        (format!("puzzle,solution,prediction\n{}", rows("P,S,A\n")), "prediction"),
        (format!("board,truth,mine\n{}", rows("P,S,A\n")), "mine"),
        (rows("P,S,A\n"), "3"),
        (rows("{\"puzzle\": \"P\", \"solution\": \"S\", \"model_output\": \"A\"}\n"), "model_output"),
    ] {
        let (out, messages, status) = sudoku("verify -", &file);
        assert!(out.is_empty() && messages.contains("--answers") && status == 2, "{file}{out}{messages}");
        let (out, messages, status) = sudoku(&format!("verify - --answers {name} --stats"), &file);
        assert_eq!((out, status), (format!("ok\n{NO_GRID}\n{MISSING}\n"), 1), "{file}");
        assert!(messages.ends_with("1 of 3 right\n"), "{messages}");
        if name != "3" {
            assert_eq!(
                verdicts(&puzzles.join("\n"), &format!("- --answers {name}"), &file),
                ["ok", NO_GRID, MISSING],
                "{file}"
            );
        }
        if name.len() > 4 {
            assert!(verdicts(&puzzles.join("\n"), "-", &file).is_empty(), "{file}");
        }
    }
    for (name, attempt) in [("prediction", "123"), ("mine", &solutions[0][1..])] {
        let table = format!("puzzle,solution,{name}\n{},{},{attempt}\n", puzzles[0], solutions[0]);
        assert_eq!(
            (sudoku("verify -", &table).2, sudoku("verify - --answers other", &table).2),
            (2, 2),
            "{table}"
        );
    }
    let counted = format!("puzzle,solution,solution_count,solutions\n{}", rows("P,S,1,1\n"));
    assert_eq!(verdicts(&counted, "", ""), ["ok"; 3]);
}
