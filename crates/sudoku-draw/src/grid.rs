//! The cells themselves, with their boxes or regions, and the names of the groups of extra cells.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_core::{Board, Grid, Group};

use crate::areas::outline;
use crate::canvas::{Canvas, Point, through};
use crate::figure::Figure;
use crate::layout::{ROOM_FOR_NAME, Vertex};
use crate::legend;

/// The `digits` may say which regions a chaos construction has.
pub(crate) fn draw(canvas: &mut Canvas, board: &Board, figures: &[Figure], digits: &Grid) {
    let mut heavy = String::new();
    for group in canvas.layout.groups.clone() {
        let cells: Vec<usize> = group.cells().filter(|&cell| board.has_cell(cell)).collect();
        canvas.path("cells", &inner_lines(canvas, &cells));
        if group.name().is_empty() {
            heavy += &outline(canvas, &cells, 0.0);
        } else {
            canvas.path("extra", &outline(canvas, &cells, 0.0));
            draw_name(canvas, &group);
        }
    }
    let side = board.shape().side();
    let mut areas = board.boxes();
    for corner in board.grids() {
        areas.push(
            (0..side * side).map(|place| corner + board.shape().cell(place / side, place % side)).collect(),
        );
    }
    for figure in figures {
        // Beside boxes, a second set of heavy lines could not be told from the first, so such regions are tinted.
        if let (Figure::Region(cells), false) = (figure, board.shape().has_boxes()) {
            areas.push(cells.clone());
        }
    }
    areas.extend(found_regions(board, digits));
    heavy.extend(areas.iter().map(|cells| outline(canvas, cells, 0.0)));
    canvas.path("boxes", &heavy);
}

fn draw_name(canvas: &mut Canvas, group: &Group) {
    let room = group.columns().min(group.cells().len()).max(ROOM_FOR_NAME as usize);
    let mut name = [group.name(), group.label()].join(" ").chars().take(8 * room).collect::<String>();
    while legend::width_of(&name) > room as f64 {
        name.pop();
    }
    let above = canvas.corner(group.cells().start) + Point::new(0.0, -0.2);
    canvas.text("legend", above, legend::SIZE, name.trim_end());
}

/// The cells of each region of a chaos construction, once a grid has filled them all in.
pub(crate) fn found_regions(board: &Board, digits: &Grid) -> Vec<Vec<usize>> {
    let mut regions: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (cell, label) in board.group(Group::REGIONS).into_iter().flat_map(Group::cells).enumerate() {
        let Some(region) = digits.get(label) else { return Vec::new() };
        regions.entry(region).or_default().push(cell);
    }
    regions.into_values().collect()
}

/// The lines between cells that are next to each other, each as long as it can be.
fn inner_lines(canvas: &Canvas, cells: &[usize]) -> String {
    let inside: BTreeSet<Vertex> = cells.iter().map(|&cell| canvas.layout.corners[cell]).collect();
    let mut path = String::new();
    for (dx, dy) in [(0, 1), (1, 0)] {
        let has_edge = |(x, y): Vertex| inside.contains(&(x, y)) && inside.contains(&(x - dy, y - dx));
        for &(x, y) in inside.iter().filter(|&&(x, y)| has_edge((x, y)) && !has_edge((x - dx, y - dy))) {
            let length = (1..).find(|steps| !has_edge((x + steps * dx, y + steps * dy))).unwrap_or(1);
            path += &through(&[(x, y), (x + length * dx, y + length * dy)].map(Point::from));
        }
    }
    path
}
