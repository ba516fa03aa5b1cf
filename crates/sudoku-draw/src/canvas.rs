//! Points, measured in cells, and the SVG elements that the rest is drawn with.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};
use std::ops::{Add, Mul, Sub};

use crate::layout::{Layout, Vertex};

/// The pixels in the side of a cell.
pub(crate) const CELL: f64 = 56.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Point {
    pub(crate) const fn new(x: f64, y: f64) -> Point {
        Point { x, y }
    }

    pub(crate) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The step of length one towards a point, or no step if it is this one.
    pub(crate) fn towards(self, other: Point) -> Point {
        (other - self) * (1.0 / (other - self).length().max(f64::EPSILON))
    }

    /// Turned a quarter clockwise, as the screen shows it.
    pub(crate) fn turned(self) -> Point {
        Point::new(-self.y, self.x)
    }
}

impl From<Vertex> for Point {
    fn from((x, y): Vertex) -> Point {
        Point::new(x.into(), y.into())
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

/// In pixels, as a path takes it.
impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", pixels(self.x), pixels(self.y))
    }
}

fn pixels(cells: f64) -> f64 {
    // Adding zero drops the sign of a negative zero.
    (cells * CELL * 10.0).round() / 10.0 + 0.0
}

/// Text that stays text in XML.
pub(crate) struct Escaped<'a>(pub(crate) &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for character in self.0.chars() {
            match character {
                '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(character))?,
                '\u{fffe}' | '\u{ffff}' => {}
                _ if character.is_control() => {}
                _ => f.write_char(character)?,
            }
        }
        Ok(())
    }
}

/// The path through these points.
pub(crate) fn through(points: &[Point]) -> String {
    let steps: Vec<String> = points.iter().map(Point::to_string).collect();
    format!("M{}", steps.join("L"))
}

/// The two strokes of an arrow's head, whose `tip` points in `direction`.
pub(crate) fn chevron(tip: Point, direction: Point, size: f64) -> String {
    let base = tip - direction * size;
    through(&[base + direction.turned() * (0.8 * size), tip, base - direction.turned() * (0.8 * size)])
}

pub(crate) struct Canvas {
    pub(crate) layout: Layout,
    text: String,
    /// The classes so far, since only their styles are written.
    classes: BTreeSet<String>,
}

impl Canvas {
    pub(crate) fn new(layout: Layout) -> Canvas {
        Canvas { layout, text: String::new(), classes: BTreeSet::from(["paper".into()]) }
    }

    pub(crate) fn uses(&self, class: &str) -> bool {
        self.classes.contains(class)
    }

    pub(crate) fn into_text(self) -> String {
        self.text
    }

    /// The top left corner of a cell.
    pub(crate) fn corner(&self, cell: usize) -> Point {
        self.layout.corners[cell].into()
    }

    pub(crate) fn centre(&self, cell: usize) -> Point {
        self.corner(cell) + Point::new(0.5, 0.5)
    }

    pub(crate) fn centres(&self, cells: &[usize]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    pub(crate) fn path(&mut self, class: &str, data: &str) {
        self.element("path", class, format_args!(r#"d="{data}"/>"#));
    }

    pub(crate) fn circle(&mut self, class: &str, centre: Point, radius: f64) {
        let [x, y, radius] = [centre.x, centre.y, radius].map(pixels);
        self.element("circle", class, format_args!(r#"cx="{x}" cy="{y}" r="{radius}"/>"#));
    }

    pub(crate) fn square(&mut self, class: &str, centre: Point, side: f64) {
        let [x, y, side] = [centre.x - side / 2.0, centre.y - side / 2.0, side].map(pixels);
        self.element("rect", class, format_args!(r#"x="{x}" y="{y}" width="{side}" height="{side}"/>"#));
    }

    /// A square that stands on a corner, and reaches so far from its centre.
    pub(crate) fn diamond(&mut self, class: &str, centre: Point, reach: f64) {
        let corners = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|step| centre + Point::from(step) * reach);
        self.path(class, &(through(&corners) + "Z"));
    }

    /// Text whose digits are `size` cells high with their spacing, and centred on the height of `at`.
    pub(crate) fn text(&mut self, class: &str, at: Point, size: f64, text: impl Display) {
        /// How far below the middle of a digit its baseline lies. Not every viewer can align by the middle.
        const BASELINE: f64 = 0.355;
        let [x, y, size] = [at.x, at.y + BASELINE * size, size].map(pixels);
        let text = text.to_string();
        self.element(
            "text",
            class,
            format_args!(r#"x="{x}" y="{y}" font-size="{size}">{}</text>"#, Escaped(&text)),
        );
    }

    fn element(&mut self, name: &str, class: &str, rest: fmt::Arguments) {
        self.classes.extend(class.split(' ').map(String::from));
        writeln!(self.text, r#"<{name} class="{class}" {rest}"#).expect("writing to memory succeeds");
    }
}
