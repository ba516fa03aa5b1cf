//! A self-contained page that steps through an explanation.

use serde_json::json;
use sudoku_core::Puzzle;
use sudoku_logic::{Deduction, Ending, Explanation, Position};

pub fn page(puzzle: &Puzzle, explanation: &Explanation) -> String {
    let (shape, start, count) = (puzzle.shape(), Position::new(puzzle), explanation.steps().len());
    let step = |step: &Deduction| {
        let mut object = super::to_json(shape, step);
        object["title"] = step.technique().title().into();
        object
    };
    let steps = format!("{count} step{}", if count == 1 { "" } else { "s" });
    let candidates = (0..shape.cell_count()).map(|cell| start.candidates(cell).iter().collect::<Vec<_>>());
    let data = json!({
        "height": shape.box_height(),
        "width": shape.box_width(),
        "givens": puzzle.givens().values().collect::<Vec<_>>(),
        "candidates": candidates.collect::<Vec<_>>(),
        "steps": explanation.steps().iter().map(step).collect::<Vec<_>>(),
        "ending": match explanation.ending() {
            Ending::Solved => format!("Solved in {steps}."),
            Ending::Broken => format!("After {steps} it is plain that there is no solution."),
            Ending::Interrupted(reason) => format!("After {steps}, {reason}."),
            _ => format!("After {steps}, no technique applies."),
        },
    });
    // Inside a script element, a `<` could start its closing tag.
    include_str!("page.html").replacen("DATA", &data.to_string().replace('<', "\\u003c"), 1)
}
