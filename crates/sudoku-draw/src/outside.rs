//! Clues outside the grid. A frame tells their kinds apart.

use sudoku_core::{Edge, Lane, Shape};

use crate::canvas::{Canvas, Point, chevron, through};
use crate::figure::{Figure, Frame};

const SIZE: f64 = 0.4;
/// How much further out a second clue of one lane stands.
const STEP: f64 = 0.8;
/// Far more than has room around any grid.
const MOST_CLUES: usize = 1000;

pub(crate) fn is_outside(figure: &Figure) -> bool {
    matches!(figure, Figure::Outside { .. } | Figure::LittleKiller { .. })
}

/// Draws the clues, and says how far from the grid they reach.
pub(crate) fn draw(canvas: &mut Canvas, shape: Shape, figures: &[Figure]) -> f64 {
    let figures = || figures.iter().filter(|figure| is_outside(figure)).take(MOST_CLUES);
    let little_killers: Vec<(usize, Point, Point)> = figures()
        .filter_map(|figure| match figure {
            Figure::LittleKiller { sum, cells } => {
                let direction = direction(canvas, cells);
                Some((*sum, canvas.centre(cells[0]) - direction, direction))
            }
            _ => None,
        })
        .collect();
    // The cells outside the grid that have a clue, each as often as it has one.
    let mut taken: Vec<Point> = little_killers.iter().map(|&(_, at, _)| at).collect();
    for &(sum, at, direction) in &little_killers {
        let is_shared = taken.iter().filter(|&&other| other == at).count() > 1;
        let (shift, size, tail) = if is_shared { (0.2, 0.27, 0.35) } else { (0.0, SIZE, 0.25) };
        canvas.text("clue", at + direction * shift, size, sum);
        let tip = at + direction * 0.44;
        let head = chevron(tip, at.towards(tip), 0.09);
        canvas.path("sign", &(through(&[at + direction * tail, tip]) + &head));
    }
    let mut rim: f64 = if taken.is_empty() { 0.0 } else { 0.65 };
    for figure in figures() {
        let &Figure::Outside { lane, clue, frame } = figure else { continue };
        let (nearest, outwards) = beside(shape, lane);
        let depth = STEP * taken.iter().filter(|&&other| other == nearest).count() as f64;
        taken.push(nearest);
        rim = rim.max(depth + 0.7);
        let at = nearest + outwards * depth;
        draw_frame(canvas, frame, at, 0.68);
        canvas.text("clue", at, if frame == Frame::None { SIZE } else { 0.35 }, clue);
    }
    rim
}

pub(crate) fn draw_frame(canvas: &mut Canvas, frame: Frame, at: Point, width: f64) {
    match frame {
        Frame::None => {}
        Frame::Circle => canvas.circle("ring", at, width / 2.0),
        Frame::Square => canvas.square("ring", at, width * 0.85),
        Frame::DashedSquare => canvas.square("cage", at, width * 0.85),
        Frame::Diamond => canvas.diamond("ring", at, width * 0.58),
        Frame::Brackets => {
            for side in [-width, width] {
                let corners = [(0.35, -0.38), (0.47, -0.38), (0.47, 0.38), (0.35, 0.38)];
                canvas.path("sign", &through(&corners.map(|(x, y)| at + Point::new(x, y) * side)));
            }
        }
    }
}

/// The centre of the cell just outside a lane, and the step away from the grid.
fn beside(shape: Shape, lane: Lane) -> (Point, Point) {
    let along = lane.index() as f64 + 0.5;
    match lane.edge() {
        Edge::Left => (Point::new(-0.5, along), Point::new(-1.0, 0.0)),
        Edge::Right => (Point::new(shape.columns() as f64 + 0.5, along), Point::new(1.0, 0.0)),
        Edge::Top => (Point::new(along, -0.5), Point::new(0.0, -1.0)),
        Edge::Bottom => (Point::new(along, shape.rows() as f64 + 0.5), Point::new(0.0, 1.0)),
    }
}

/// The step along a diagonal. That of a lone corner cell runs across the corner.
fn direction(canvas: &Canvas, cells: &[usize]) -> Point {
    let start = canvas.centre(cells[0]);
    match cells.get(1) {
        Some(&next) => canvas.centre(next) - start,
        None => {
            let inwards = |at: f64| if at < 1.0 { 1.0 } else { -1.0 };
            Point::new(inwards(start.x), -inwards(start.y))
        }
    }
}
