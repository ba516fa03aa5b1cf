//! Rules that are drawn on the edges and corners of cells.

use std::collections::{HashMap, HashSet};

use sudoku_core::Board;

use crate::canvas::{Canvas, Point, chevron, through};
use crate::figure::{Figure, Sign};

pub(crate) fn draw(canvas: &mut Canvas, board: &Board, figures: &[Figure]) {
    let extreme = |figure: &Figure| match *figure {
        Figure::Extreme { cell, is_maximum } => Some((cell, is_maximum)),
        _ => None,
    };
    let extremes: HashSet<(usize, bool)> = figures.iter().filter_map(extreme).collect();
    let mut signs_on_edge: HashMap<[usize; 2], usize> = HashMap::new();
    for figure in figures {
        match *figure {
            Figure::Edge { cells: [a, b], sign } => {
                let (first, second) = (canvas.centre(a), canvas.centre(b));
                // A second sign on one edge stands beside the first.
                let earlier = signs_on_edge.entry([a.min(b), a.max(b)]).or_default();
                let aside = first.towards(second).turned() * [0.0, 0.3, -0.3][*earlier % 3];
                *earlier += 1;
                draw_sign(canvas, sign, (first + second) * 0.5 + aside, first.towards(second));
            }
            Figure::Extreme { cell, is_maximum } => {
                for other in board.neighbours(cell).filter(|&other| !extremes.contains(&(other, is_maximum)))
                {
                    let centre = canvas.centre(cell);
                    draw_slope(canvas, centre, canvas.centre(other) - centre, is_maximum, 1.0);
                }
            }
            Figure::Pointers { cell, ref towards } => {
                for other in canvas.centres(towards) {
                    let centre = canvas.centre(cell);
                    draw_pointer(canvas, centre + centre.towards(other) * 0.46, centre.towards(other));
                }
            }
            Figure::Quadruple { top_left, ref digits } => draw_quadruple(canvas, top_left, digits),
            _ => {}
        }
    }
}

pub(crate) fn draw_sign(canvas: &mut Canvas, sign: Sign, at: Point, direction: Point) {
    match sign {
        Sign::Dot(colour, unusual) => draw_dot(canvas, colour, at, unusual),
        Sign::Letter(letter) => {
            canvas.circle("paper", at, 0.16);
            canvas.text("clue", at, 0.32, letter);
        }
        Sign::Greater => {
            canvas.circle("paper", at, 0.15);
            canvas.path("sign", &chevron(at + direction * 0.07, direction, 0.13));
        }
    }
}

fn draw_dot(canvas: &mut Canvas, colour: &str, at: Point, unusual: Option<usize>) {
    canvas.circle(colour, at, if unusual.is_some() { 0.145 } else { 0.11 });
    if let Some(number) = unusual {
        canvas.text(&format!("on-{colour}"), at, 0.21, number);
    }
}

/// A sign at the edge that a `step` crosses, which points to the smaller cell. Cells have this `size`.
pub(crate) fn draw_slope(canvas: &mut Canvas, centre: Point, step: Point, is_maximum: bool, size: f64) {
    let (reach, direction) = if is_maximum { (0.44, step) } else { (0.34, step * -1.0) };
    canvas.path("sign", &chevron(centre + step * (reach * size), direction, 0.1 * size.sqrt()));
}

/// A short arrow.
pub(crate) fn draw_pointer(canvas: &mut Canvas, tip: Point, direction: Point) {
    canvas.path("sign", &(through(&[tip - direction * 0.19, tip]) + &chevron(tip, direction, 0.09)));
}

fn draw_quadruple(canvas: &mut Canvas, top_left: usize, digits: &[usize]) {
    const SIZE: f64 = 0.21;
    let centre = canvas.corner(top_left) + Point::new(1.0, 1.0);
    canvas.circle("ring", centre, 0.28);
    let rows = digits.chunks(2);
    let top = centre.y - SIZE * 0.48 * (rows.len() - 1) as f64;
    for (index, row) in rows.enumerate() {
        let text: Vec<String> = row.iter().map(usize::to_string).collect();
        canvas.text("clue", Point::new(centre.x, top + SIZE * 0.96 * index as f64), SIZE, text.join(" "));
    }
}
