//! The grid of candidates as text, with a step marked in it.

use sudoku_kit::logic::Deduction;
use sudoku_kit::{Candidate, Step, formats};

/// A way in which a step concerns a candidate.
struct Mark {
    word: &'static str,
    /// What stands before the digit where there is no colour.
    sign: &'static str,
    colour: &'static str,
    candidates: fn(&Deduction) -> &[Candidate],
}

const MARKS: [Mark; 3] = [
    Mark { word: "placed", sign: "+", colour: "1;30;42", candidates: Deduction::placements },
    Mark { word: "eliminated", sign: "-", colour: "1;37;41", candidates: Deduction::eliminations },
    Mark { word: "pattern", sign: "*", colour: "1;37;44", candidates: Deduction::pattern },
];
const FAINT: &str = "2";

pub fn draw(step: Step, has_colour: bool) -> String {
    let position = step.position();
    let shape = position.values().shape();
    let paint = |text: &str, sign: &str, colour: &str| {
        if has_colour { format!("\x1b[{colour}m{text}\x1b[0m") } else { format!("{sign}{text}") }
    };
    let spell = |digit: usize| shape.value(digit).to_string();
    let candidate = |cell: usize, digit: usize| {
        let applies =
            |mark: &&Mark| (mark.candidates)(step.deduction()).contains(&Candidate::new(cell, digit));
        match MARKS.iter().find(applies) {
            Some(mark) => paint(&spell(digit), mark.sign, mark.colour),
            None => spell(digit),
        }
    };
    let text = |cell: usize| match position.values().get(cell) {
        Some(digit) => paint(&format!("[{}]", spell(digit)), "", FAINT),
        None => {
            let digits: Vec<String> =
                position.candidates(cell).iter().map(|digit| candidate(cell, digit)).collect();
            digits.join(if shape.value(shape.side()) > 9 { "," } else { "" })
        }
    };
    let cells: Vec<String> = (0..shape.cell_count()).map(text).collect();
    let used = MARKS.iter().filter(|mark| !(mark.candidates)(step.deduction()).is_empty());
    let legend: Vec<String> = used.map(|mark| paint(mark.word, mark.sign, mark.colour)).collect();
    let frame = if shape.is_regular() {
        formats::labelled_frame(shape, &cells)
    } else {
        formats::board_frame(step.puzzle(), &cells)
    };
    format!("{frame}      {}\n", legend.join("  "))
}
