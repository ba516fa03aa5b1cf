//! The SVG charts of sudoku-lab's reports and traces. Internal to the project: it has no stable API.
//!
//! A chart stands alone as a file, and follows the reader's light or dark scheme. Its title and legend wrap,
//! and its series differ in colour, dashes and marker, so that it also reads in grey.
#![doc(hidden)]

mod axis;
mod canvas;
mod latex;
mod panel;
mod pen;
mod units;

pub use axis::Axis;
pub use latex::latex;
pub use units::{bytes, number, time};

use canvas::{Canvas, Point};

const STYLE: &str = "<style>.chart{color:#1c2128;--paper:#fff}\
@media(prefers-color-scheme:dark){.chart{color:#dde3ea;--paper:#14181d}}\
.chart .paper{fill:var(--paper)}</style>";

/// How a series is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// A line. If it is in the legend, it has a few markers along it.
    Line,
    /// A line with a marker at each point.
    Curve,
    /// Dots.
    Dots,
    /// A dashed line in the colour of the text.
    Guide,
    /// A finely dotted line in the colour of the text, for a limit.
    Limit,
    /// A bar between each two points, for intervals.
    Bars,
}

/// Named points.
pub struct Series {
    /// Its name in the legend, or nothing.
    pub name: String,
    /// Which colour it has, and with that which dashes and marker.
    pub colour: usize,
    /// How it is drawn.
    pub mark: Mark,
    /// Its points.
    pub points: Vec<(f64, f64)>,
}

/// One panel.
pub struct Chart {
    /// The heading.
    pub title: String,
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// What is drawn.
    pub series: Vec<Series>,
}

impl Chart {
    /// Where on the axes the points of a series lie that can be drawn, thinned evenly to about `most`, with the last kept.
    fn positions(&self, series: &Series, most: usize) -> Vec<Point> {
        let count = series.points.len();
        let stride = if series.mark == Mark::Bars { 1 } else { count.div_ceil(most).max(1) };
        let kept = (0..count).filter(|index| index % stride == 0 || index + 1 == count);
        let positions =
            kept.map(|index| series.points[index]).map(|(x, y)| (self.x.position(x), self.y.position(y)));
        positions.filter(|(x, y)| x.is_finite() && y.is_finite()).collect()
    }
}

/// The charts, one above the other, as an SVG document. The size is that of one, without title and legend.
pub fn svg(charts: &[Chart], width: u32, height: u32) -> String {
    let mut canvas = Canvas::default();
    let mut bottom = 0.0;
    for chart in charts {
        bottom = panel::draw(chart, &mut canvas, bottom, width.into(), height.into());
    }
    format!(
        "<svg class=\"chart\" role=\"img\" width=\"{width}\" height=\"{bottom}\" viewBox=\"0 0 {width} {bottom}\" \
         font-family=\"sans-serif\" xmlns=\"http://www.w3.org/2000/svg\">{STYLE}\
         <rect class=\"paper\" width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        canvas.elements
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_odd_points_are_left_out() {
        let points = vec![(1.0, 0.0), (f64::NAN, 5.0), (2.0, 5.0)];
        let series = vec![Series { name: "<b>&".into(), colour: 0, mark: Mark::Line, points }];
        let svg =
            svg(&[Chart { title: "<i>".into(), x: Axis::linear("x"), y: Axis::time("y"), series }], 600, 300);
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<i>") && !svg.contains("NaN"));
    }
}
