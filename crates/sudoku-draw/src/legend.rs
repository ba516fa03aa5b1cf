//! The key under the grid: a symbol and a name for each kind of rule.

use crate::canvas::{Canvas, Point, chevron, through};
use crate::figure::{Figure, Frame, Trim};
use crate::{areas, lines, marks, outside, tags};

pub(crate) const SIZE: f64 = 0.26;
const LINE_HEIGHT: f64 = 0.5;
/// The room for a symbol, and the side of a cell in one.
const SYMBOL: f64 = 0.78;
const SMALL_CELL: f64 = 0.36;

/// About how wide a text is. The font is the viewer's, so it cannot be measured.
pub(crate) fn width_of(text: &str) -> f64 {
    let share = |letter: char| match letter {
        'i' | 'j' | 'l' | 't' | 'r' | 'f' | ' ' | '-' => 0.35,
        'm' | 'w' => 0.92,
        _ => 0.62,
    };
    SIZE * text.chars().map(share).sum::<f64>()
}

/// Draws the key below `top`, in lines no wider than `room` unless one name is. Gives its bottom right corner.
pub(crate) fn draw(canvas: &mut Canvas, key: &[(String, Option<Figure>)], top: f64, room: f64) -> Point {
    let mut at = Point::new(0.0, top + LINE_HEIGHT);
    let mut end = Point::new(0.0, top);
    for (name, figure) in key {
        let width = SYMBOL + width_of(name);
        if at.x > 0.0 && at.x + width > room {
            at = Point::new(0.0, at.y + LINE_HEIGHT);
        }
        let middle = at + Point::new(0.36, 0.0);
        match figure {
            Some(figure) => draw_symbol(canvas, figure, middle),
            None => draw_whole_grid(canvas, middle),
        }
        canvas.text("legend", at + Point::new(SYMBOL, 0.0), SIZE, name);
        end = Point::new(end.x.max(at.x + width), at.y + 0.1);
        at.x += width + 0.3;
    }
    end
}

/// The symbol of a rule that holds everywhere, and so leaves no mark.
fn draw_whole_grid(canvas: &mut Canvas, at: Point) {
    let third = SMALL_CELL / 3.0;
    for place in 0..9 {
        canvas.square("cells", at + Point::from((place % 3 - 1, place / 3 - 1)) * third, third);
    }
}

fn draw_symbol(canvas: &mut Canvas, figure: &Figure, at: Point) {
    let right = Point::new(1.0, 0.0);
    let ends = |reach: f64| vec![at - right * reach, at + right * reach];
    match figure {
        Figure::Shade { class, .. } => canvas.square(class, at, SMALL_CELL),
        Figure::Shading { order, .. } => canvas.square(&areas::shading(*order), at, SMALL_CELL),
        Figure::Tint(_) => canvas.square("tint-0", at, SMALL_CELL),
        Figure::Region(_) => canvas.square("extra", at, SMALL_CELL),
        Figure::Clones(_) => {
            for centre in ends(0.16) {
                canvas.square("tint-0", centre, 0.26);
            }
        }
        &Figure::Parity { is_odd, .. } => areas::draw_parity(canvas, at, is_odd, 0.45),
        Figure::Diagonal { .. } => {
            let reach = Point::new(0.5, -0.5) * SMALL_CELL;
            canvas.path("diagonal", &through(&[at - reach, at + reach]));
        }
        &Figure::Line { class, trim, .. } => {
            let size = if let Trim::Bulb(_) = trim { 0.5 } else { 0.3 };
            let centres = ends(if size > 0.4 || trim == Trim::None { 0.16 } else { 0.22 });
            lines::draw_line(canvas, class, centres.clone(), trim, size);
            lines::draw_ends(canvas, class, &centres, trim, size);
        }
        Figure::Arrow { .. } => {
            canvas.circle("arrow end", at - right * 0.17, 0.13);
            let tip = at + right * 0.3;
            canvas.path("arrow", &(through(&[at - right * 0.04, tip]) + &chevron(tip, right, 0.1)));
        }
        Figure::Circle { class, .. } => canvas.circle(class, at, SMALL_CELL / 2.0),
        Figure::Cage { class, label, .. } => {
            canvas.square(class, at, SMALL_CELL);
            canvas.text(
                "clue",
                at,
                0.22,
                label.chars().take_while(|c| !c.is_ascii_digit()).take(1).collect::<String>(),
            );
        }
        Figure::Note { .. } => canvas.text("candidate", at, 0.2, "1,2"),
        &Figure::Edge { sign, .. } => marks::draw_sign(canvas, sign, at, right),
        &Figure::Extreme { is_maximum, .. } => {
            canvas.square("shade", at, SMALL_CELL);
            for step in [right, right * -1.0] {
                marks::draw_slope(canvas, at, step, is_maximum, SMALL_CELL);
            }
        }
        Figure::Pointers { .. } => marks::draw_pointer(canvas, at + right * 0.1, right),
        Figure::LittleKiller { .. } => {
            let direction = at.towards(at + Point::new(1.0, 1.0));
            marks::draw_pointer(canvas, at + direction * 0.1, direction);
        }
        Figure::Quadruple { .. } => {
            canvas.circle("ring", at, SMALL_CELL / 2.0);
            canvas.text("clue", at, 0.17, "1 2");
        }
        &Figure::Outside { frame, .. } => {
            outside::draw_frame(canvas, frame, at, SMALL_CELL);
            canvas.text("clue", at, if frame == Frame::None { SIZE } else { 0.2 }, "n");
        }
        &Figure::Tagged { tag, .. } => {
            canvas.path(&tags::class("line", tag), &through(&[at, at + right * 0.3]));
            canvas.text("cage-sum", at - right * 0.3, 0.235, tags::letter(tag));
        }
    }
}
