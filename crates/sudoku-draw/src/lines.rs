//! Rules that are drawn along a line of cells.

use sudoku_core::Shape;

use crate::canvas::{Canvas, Point, chevron, through};
use crate::figure::{Figure, Trim};
use crate::tags;

/// The radius of the circles at the ends of lines.
const END: f64 = 0.39;

pub(crate) fn draw(canvas: &mut Canvas, shape: Shape, figures: &[Figure]) {
    let side = shape.rows() as f64;
    // The widest lines go first, so that one that shares their cells stays in sight.
    let is_wide = |figure: &&Figure| {
        matches!(figure, Figure::Line { class: "renban" | "thermometer" | "slow-thermometer", .. })
    };
    let (wide, narrow): (Vec<&Figure>, Vec<&Figure>) = figures.iter().partition(is_wide);
    for figure in wide.into_iter().chain(narrow) {
        match figure {
            Figure::Line { class, cells, trim } => {
                draw_line(canvas, class, canvas.centres(cells), *trim, 1.0)
            }
            Figure::Tagged { cells, tag } if tags::is_line(canvas, cells) => {
                canvas.path(&tags::class("line", *tag), &through(&canvas.centres(cells)))
            }
            &Figure::Diagonal { is_rising } => {
                let (left, right) = if is_rising { (side, 0.0) } else { (0.0, side) };
                canvas.path("diagonal", &through(&[Point::new(0.0, left), Point::new(side, right)]))
            }
            Figure::Arrow { bulb, line } => draw_shaft(canvas, bulb, line),
            _ => {}
        }
    }
    // The ends go over every line, and are hollow so that shading and highlights show in them.
    for figure in figures {
        match figure {
            Figure::Arrow { bulb, .. } => draw_bulb(canvas, bulb),
            Figure::Line { class, cells, trim } => {
                draw_ends(canvas, class, &canvas.centres(cells), *trim, 1.0)
            }
            &Figure::Circle { class, cell } => canvas.circle(class, canvas.centre(cell), END),
            _ => {}
        }
    }
}

/// A line and what is solid in its trim, for cells of this `size`.
pub(crate) fn draw_line(canvas: &mut Canvas, class: &str, centres: Vec<Point>, trim: Trim, size: f64) {
    // A path needs two points to leave a mark.
    let mut points = centres.repeat(if centres.len() == 1 { 2 } else { 1 });
    if matches!(trim, Trim::Circles | Trim::Diamonds) {
        let last = points.len() - 1;
        points[0] = points[0] + points[0].towards(points[1]) * (END * size);
        points[last] = points[last] + points[last].towards(points[last - 1]) * (END * size);
    }
    canvas.path(class, &through(&points));
    match trim {
        Trim::Bulb(class) => canvas.circle(class, centres[0], END * size),
        Trim::Middle(class) if centres.len() % 2 == 1 => {
            canvas.circle(class, centres[centres.len() / 2], 0.2)
        }
        Trim::Beads(class) => {
            for centre in centres {
                canvas.circle(class, centre, 0.1);
            }
        }
        _ => {}
    }
}

/// The hollow ends of a line, if it has any.
pub(crate) fn draw_ends(canvas: &mut Canvas, class: &str, centres: &[Point], trim: Trim, size: f64) {
    for end in [centres[0], centres[centres.len() - 1]] {
        match trim {
            Trim::Circles => canvas.circle(&format!("{class} end"), end, END * size),
            Trim::Diamonds => canvas.diamond(&format!("{class} end"), end, 0.45 * size),
            _ => {}
        }
    }
}

fn draw_shaft(canvas: &mut Canvas, bulb: &[usize], line: &[usize]) {
    let mut points = canvas.centres(line);
    if points.is_empty() {
        return;
    }
    let distance = |point: &Point| (*point - points[0]).length();
    let start = canvas.centres(bulb).into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let start = start.map(|centre| centre + centre.towards(points[0]) * END);
    points.splice(0..0, start);
    let last = points.len() - 1;
    let direction = points[last - 1].towards(points[last]);
    points[last] = points[last] + direction * 0.14;
    canvas.path("arrow", &(through(&points) + &chevron(points[last], direction, 0.17)));
}

/// A circle, or a pill around several cells.
fn draw_bulb(canvas: &mut Canvas, bulb: &[usize]) {
    let points = canvas.centres(bulb);
    let (first, last) = (points[0], points[points.len() - 1]);
    let is_straight = (last - first).length() == (bulb.len() - 1) as f64;
    if bulb.len() == 1 || !is_straight {
        if bulb.len() > 1 {
            canvas.path("arrow", &through(&points));
        }
        for point in points {
            canvas.circle("arrow end", point, END);
        }
        return;
    }
    let across = first.towards(last).turned() * END;
    let radius = Point::new(END, END);
    let pill = format!(
        "M{}L{}A{radius} 0 0 1 {}L{}A{radius} 0 0 1 {0}Z",
        first - across,
        last - across,
        last + across,
        first + across
    );
    canvas.path("arrow end", &pill);
}
