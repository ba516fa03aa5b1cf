//! The one way to set the texts of a grid's cells in a frame.

use sudoku_core::{Board, Puzzle, Shape};

/// The cells at one width, to the right, with walls between the boxes. Not part of the public API.
pub fn frame(shape: Shape, cells: &[String]) -> String {
    let width = cells.iter().map(|text| shown_width(text)).max().unwrap_or(1);
    let padded: Vec<String> = cells.iter().map(|text| padding(text, width) + text).collect();
    let widths = vec![width; shape.side()];
    let mut text = String::new();
    for (row, cells) in padded.chunks(shape.side()).enumerate() {
        if row > 0 && starts_band(shape, row) {
            text += &rule(shape, &widths);
        }
        text += &line(shape, cells);
    }
    text
}

/// As [`frame`], for any board. Extra cells follow it, each group under its name. Not part of the public API.
pub fn board_frame(puzzle: &Puzzle, cells: &[String]) -> String {
    if puzzle.shape().is_regular() {
        return frame(puzzle.shape(), cells);
    }
    let board = puzzle.board();
    let width = cells.iter().map(|text| shown_width(text)).max().unwrap_or(1);
    let padded: Vec<String> = cells.iter().map(|text| padding(text, width) + text).collect();
    let mut text = with_gaps(&board, &padded, width);
    for group in &board.groups()[1..] {
        let label = group.label().replace(char::is_control, " ");
        text += &format!("{}:\n", [group.name(), &label].join(" ").trim_end());
        for row in padded[group.cells()].chunks(group.columns()) {
            text += &(row.join(" ") + "\n");
        }
    }
    text
}

/// The rows of the board itself, with walls only between cells.
fn with_gaps(board: &Board, cells: &[String], width: usize) -> String {
    let shape = board.shape();
    let (height, box_width) = (shape.box_height(), shape.box_width());
    // Grids that do not share whole boxes would have walls through each other's.
    let is_aligned = |corner: usize| {
        (corner / shape.columns()).is_multiple_of(height)
            && (corner % shape.columns()).is_multiple_of(box_width)
    };
    let has_walls = shape.has_boxes() && board.grids().all(is_aligned);
    // A grid that lacks its puzzle's rules knows no gaps.
    let has_gaps = board.grids().next().is_some();
    let has_cell = |row: usize, column: usize| !has_gaps || board.has_cell(shape.cell(row, column));
    let line = |text_at: &dyn Fn(usize) -> Option<String>, between: &str, wall: &str| {
        let mut line = String::new();
        for column in 0..shape.columns() {
            let text = text_at(column);
            if column > 0 {
                let joint = if has_walls && column.is_multiple_of(box_width) { wall } else { between };
                let is_open = text.is_none() || text_at(column - 1).is_none();
                line += &if is_open { " ".repeat(joint.len()) } else { joint.into() };
            }
            line += &text.unwrap_or_else(|| " ".repeat(width));
        }
        format!("{}\n", line.trim_end())
    };
    let mut text = String::new();
    for row in 0..shape.rows() {
        if has_walls && row > 0 && row.is_multiple_of(height) {
            let dashes =
                |column| (has_cell(row - 1, column) && has_cell(row, column)).then(|| "-".repeat(width));
            text += &line(&dashes, "-", "-+-");
        }
        text += &line(
            &|column| has_cell(row, column).then(|| cells[shape.cell(row, column)].clone()),
            " ",
            " | ",
        );
    }
    text
}

/// As [`frame`], with the names of rows and columns, and each column only as wide as it must be.
pub fn labelled_frame(shape: Shape, cells: &[String]) -> String {
    let names: Vec<String> = (1..=shape.side()).map(|column| format!("c{column}")).collect();
    let mut widths: Vec<usize> = names.iter().map(String::len).collect();
    for (cell, text) in cells.iter().enumerate() {
        let width = &mut widths[cell % shape.side()];
        *width = shown_width(text).max(*width);
    }
    let labelled = |label: &str, cells: &[String]| {
        let padded = cells.iter().zip(&widths).map(|(text, &width)| text.clone() + &padding(text, width));
        format!("  {label:4}{}", line(shape, &padded.collect::<Vec<_>>()))
    };
    let mut text = labelled("", &names);
    for (row, cells) in cells.chunks(shape.side()).enumerate() {
        if starts_band(shape, row) {
            text += &format!("      {}", rule(shape, &widths));
        }
        text += &labelled(&format!("r{}", row + 1), cells);
    }
    text
}

fn starts_band(shape: Shape, row: usize) -> bool {
    shape.has_boxes() && row.is_multiple_of(shape.box_height())
}

fn line(shape: Shape, cells: &[String]) -> String {
    let boxes: Vec<String> = cells.chunks(shape.box_width()).map(|cells| cells.join(" ")).collect();
    format!("{}\n", boxes.join(" | ").trim_end())
}

fn rule(shape: Shape, widths: &[usize]) -> String {
    let dashes = |widths: &[usize]| "-".repeat(widths.iter().sum::<usize>() + widths.len() - 1);
    widths.chunks(shape.box_width()).map(dashes).collect::<Vec<_>>().join("-+-") + "\n"
}

fn padding(text: &str, width: usize) -> String {
    " ".repeat(width - shown_width(text))
}

/// A colour code runs from an escape to the next `m`, and takes no room.
fn shown_width(text: &str) -> usize {
    let mut pieces = text.split('\x1b');
    let before_any_code = pieces.next().unwrap_or_default().chars().count();
    let after_code = |piece: &str| piece.split_once('m').map_or(piece, |(_, rest)| rest).chars().count();
    before_any_code + pieces.map(after_code).sum::<usize>()
}
