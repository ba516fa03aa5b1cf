//! The grid of candidates as text, with a step marked in it.

use sudoku_core::Candidate;
use sudoku_logic::{Deduction, Position};

/// For the placed, the eliminated and the pattern: the word, the sign without colour, and the colour.
const MARKS: [(&str, &str, &str); 3] =
    [("placed", "+", "1;30;42"), ("eliminated", "-", "1;37;41"), ("pattern", "*", "1;37;44")];

/// Text, and the room that it takes.
type Piece = (String, usize);

pub fn draw(position: &Position, step: &Deduction, has_colour: bool) -> String {
    let shape = position.values().shape();
    let (side, marked) = (shape.side(), [step.placements(), step.eliminations(), step.pattern()]);
    let paint = |text: String, sign: &str, colour: &str| match has_colour {
        true => (format!("\x1b[{colour}m{text}\x1b[0m"), text.len()),
        false => (format!("{sign}{text}"), sign.len() + text.len()),
    };
    let candidate = |cell: usize, digit: usize| {
        let (text, mark) =
            (digit.to_string(), marked.iter().position(|list| list.contains(&Candidate::new(cell, digit))));
        mark.map_or((text.clone(), text.len()), |mark| paint(text, MARKS[mark].1, MARKS[mark].2))
    };
    let piece = |cell: usize| -> Piece {
        if let Some(digit) = position.values().get(cell) {
            return paint(format!("[{digit}]"), "", "2");
        }
        let (texts, widths): (Vec<_>, Vec<_>) =
            position.candidates(cell).iter().map(|digit| candidate(cell, digit)).unzip();
        let comma = if side > 9 { "," } else { "" };
        (texts.join(comma), widths.iter().sum::<usize>() + comma.len() * widths.len().saturating_sub(1))
    };
    let plain = |text: String| (text.clone(), text.len());
    let mut rows: Vec<Vec<Piece>> = vec![(1..=side).map(|column| plain(format!("c{column}"))).collect()];
    rows.extend((0..side).map(|row| (0..side).map(|column| piece(row * side + column)).collect()));
    let widths: Vec<usize> =
        (0..side).map(|column| rows.iter().map(|row| row[column].1).max().unwrap_or(0)).collect();

    let boxes = |cells: Vec<String>, gap: &str, wall: &str| {
        cells.chunks(shape.box_width()).map(|part| part.join(gap)).collect::<Vec<_>>().join(wall)
    };
    let mut text = String::new();
    for (number, row) in rows.iter().enumerate() {
        let cells = row
            .iter()
            .zip(&widths)
            .map(|((text, used), width)| format!("{text}{}", " ".repeat(width - used)));
        let label = if number == 0 { String::new() } else { format!("r{number}") };
        text += format!("  {label:4}{}", boxes(cells.collect(), " ", " | ")).trim_end();
        text += "\n";
        if number % shape.box_height() == 0 && number < side {
            text += &format!(
                "      {}\n",
                boxes(widths.iter().map(|&width| "-".repeat(width)).collect(), "-", "-+-")
            );
        }
    }
    let used = MARKS.iter().zip(marked).filter(|(_, list)| !list.is_empty());
    let legend: Vec<String> =
        used.map(|(&(word, sign, colour), _)| paint(word.into(), sign, colour).0).collect();
    format!("{text}      {}\n", legend.join("  "))
}
