//! The SVG charts of sudoku-lab's reports and traces. Internal to the project: it has no stable API.
//!
//! A chart stands alone as a file, and follows the reader's light or dark scheme.
#![doc(hidden)]

use std::ops::Range;

use plotters::coord::Shift;
use plotters::prelude::*;

/// Mid-tones that can be told apart on white and on near-black.
const COLOURS: [u32; 14] = [
    0x2f7ed8, 0xe8590c, 0x2f9e44, 0xd6336c, 0x9c6ade, 0xb08900, 0x15aabf, 0xa0674b, 0xf783ac, 0x82c91e,
    0x748ffc, 0xfab005, 0x20c997, 0x868e96,
];

/// Plotters writes fixed colours, so black and white are mapped to the scheme here.
const STYLE: &str = "<style>.chart{color:#1c2128;--paper:#fff}\
@media(prefers-color-scheme:dark){.chart{color:#dde3ea;--paper:#14181d}}\
.chart [fill='#000000']{fill:currentColor}.chart [stroke='#000000']{stroke:currentColor}\
.chart [fill='#FFFFFF']{fill:var(--paper)}</style>";

/// More points than this in a series add bytes but nothing to see.
const MOST_POINTS: usize = 1000;
const LEGEND_WIDTH: u32 = 190;

/// An axis and how its numbers are written.
#[derive(Clone)]
pub struct Axis {
    /// What it measures.
    pub label: String,
    /// Whether it is logarithmic. Points that are not above zero are then left out.
    pub is_log: bool,
    /// Writes a tick.
    pub format: fn(f64) -> String,
}

/// How a series is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// A line.
    Line,
    /// A line with a dot at each point.
    Curve,
    /// Dots.
    Dots,
    /// A dashed line in the colour of the text.
    Guide,
}

/// Named points.
pub struct Series {
    /// Its name in the legend, or nothing.
    pub name: String,
    /// Which colour it has.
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

impl Axis {
    /// A linear axis of plain numbers.
    pub fn linear(label: impl Into<String>) -> Axis {
        Axis { label: label.into(), is_log: false, format: number }
    }

    /// A logarithmic axis of times in nanoseconds.
    pub fn time(label: impl Into<String>) -> Axis {
        Axis { label: label.into(), is_log: true, format: time }
    }

    fn position(&self, value: f64) -> f64 {
        if self.is_log { value.log10() } else { value }
    }

    fn range(&self, positions: impl Iterator<Item = f64>) -> Range<f64> {
        let (least, most) =
            positions.fold((f64::MAX, f64::MIN), |(least, most), at| (least.min(at), most.max(at)));
        match (least <= most, self.is_log) {
            (false, _) => 0.0..1.0,
            (true, true) => least.floor()..most.ceil().max(least.floor() + 1.0),
            (true, false) if most - least < 1e-9 * most.abs().max(1e-9) => least - 1.0..most + 1.0,
            (true, false) => least.min(0.0)..most + 0.02 * (most - least),
        }
    }

    /// On a logarithmic axis, one tick for each power of ten.
    fn ticks(&self, range: &Range<f64>) -> usize {
        if self.is_log { ((range.end - range.start) as usize + 1).min(11) } else { 8 }
    }

    fn tick(&self, position: f64) -> String {
        (self.format)(if self.is_log { 10f64.powf(position) } else { position })
    }
}

/// A number to three significant digits, with `k`, `M` or `G` for large ones.
pub fn number(value: f64) -> String {
    match value.abs() {
        size if size != 0.0 && !(1e-3..1e12).contains(&size) => format!("{value:.1e}"),
        _ => scaled(value, &["", "k", "M", "G"]),
    }
}

/// Nanoseconds to three significant digits, in a fitting unit.
pub fn time(nanoseconds: f64) -> String {
    scaled(nanoseconds, &[" ns", " µs", " ms", " s"])
}

fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value.abs() >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / 1000.0, unit + 1);
    }
    let decimals = if value == 0.0 { 0.0 } else { (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) };
    let text = format!("{value:.*}", decimals as usize);
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    format!("{text}{}", units[unit])
}

/// The charts, one above the other, as an SVG document. The size is that of one.
pub fn svg(charts: &[Chart], width: u32, height: u32) -> String {
    let (mut svg, panels) = (String::new(), charts.len().max(1));
    let root = SVGBackend::with_string(&mut svg, (width, height * panels as u32)).into_drawing_area();
    let drawn = root.fill(&WHITE).map_err(Into::into).and_then(|()| {
        root.split_evenly((panels, 1)).iter().zip(charts).try_for_each(|(area, chart)| chart.draw(area))
    });
    drawn.expect("drawing into a string succeeds");
    drop(root);
    svg.replacen("<svg ", "<svg class=\"chart\" role=\"img\" ", 1).replacen('>', &format!(">{STYLE}"), 1)
}

impl Chart {
    fn draw(&self, area: &DrawingArea<SVGBackend, Shift>) -> Result<(), Box<dyn std::error::Error>> {
        let named: Vec<&Series> = self.series.iter().filter(|series| !series.name.is_empty()).collect();
        let (plot, legend) =
            area.split_horizontally(area.dim_in_pixel().0 - if named.is_empty() { 10 } else { LEGEND_WIDTH });
        let points: Vec<Vec<(f64, f64)>> = self.series.iter().map(|series| self.positions(series)).collect();
        let x = self.x.range(points.iter().flatten().map(|point| point.0));
        let y = self.y.range(points.iter().flatten().map(|point| point.1));
        let mut chart = ChartBuilder::on(&plot)
            .caption(&self.title, ("sans-serif", 19))
            .margin(14)
            .x_label_area_size(42)
            .y_label_area_size(66)
            .build_cartesian_2d(x.clone(), y.clone())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.12))
            .label_style(("sans-serif", 14))
            .x_desc(&self.x.label)
            .y_desc(&self.y.label)
            .x_labels(self.x.ticks(&x))
            .y_labels(self.y.ticks(&y))
            .x_label_formatter(&|&position| self.x.tick(position))
            .y_label_formatter(&|&position| self.y.tick(position))
            .draw()?;
        for (series, points) in self.series.iter().zip(points) {
            let colour = series.rgb();
            match series.mark {
                Mark::Guide => {
                    chart.draw_series(DashedLineSeries::new(points, 5, 4, colour.stroke_width(2)))?
                }
                Mark::Dots => chart.draw_series(
                    points.into_iter().map(|point| Circle::new(point, 2, colour.mix(0.5).filled())),
                )?,
                Mark::Curve => chart
                    .draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3))?,
                Mark::Line => chart.draw_series(LineSeries::new(points, colour.stroke_width(2)))?,
            };
        }
        for (series, top) in named.into_iter().zip((44..).step_by(18)) {
            legend.draw(&PathElement::new([(0, top + 5), (16, top + 5)], series.rgb().stroke_width(3)))?;
            legend.draw(&Text::new(shortened(&series.name), (22, top), ("sans-serif", 14)))?;
        }
        Ok(())
    }

    /// The points that can be drawn, thinned evenly, with the last kept.
    fn positions(&self, series: &Series) -> Vec<(f64, f64)> {
        let stride = series.points.len().div_ceil(MOST_POINTS).max(1);
        let kept = series
            .points
            .iter()
            .enumerate()
            .filter(|&(index, _)| index % stride == 0 || index + 1 == series.points.len());
        let positions = kept.map(|(_, &(x, y))| (self.x.position(x), self.y.position(y)));
        positions.filter(|(x, y)| x.is_finite() && y.is_finite()).collect()
    }
}

impl Series {
    fn rgb(&self) -> RGBColor {
        let [_, red, green, blue] = COLOURS[self.colour % COLOURS.len()].to_be_bytes();
        if self.mark == Mark::Guide { BLACK } else { RGBColor(red, green, blue) }
    }
}

/// Cut in the middle, since the specs of a sweep differ at the end.
fn shortened(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    match characters.len() {
        ..=30 => name.into(),
        length => characters[..6].iter().chain(&['…']).chain(&characters[length - 23..]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits() {
        assert_eq!(
            [0.0, 0.5, 12.34, 100.0, 999.7, 48766.0].map(number),
            ["0", "0.5", "12.3", "100", "1k", "48.8k"]
        );
        assert_eq!([250.0, 1e3, 2.5e6, 3e12].map(time), ["250 ns", "1 µs", "2.5 ms", "3000 s"]);
    }

    #[test]
    fn names_stay_text_and_odd_points_are_left_out() {
        let points = vec![(1.0, 0.0), (f64::NAN, 5.0), (2.0, 5.0)];
        let series = vec![Series { name: "<b>&".into(), colour: 0, mark: Mark::Line, points }];
        let svg =
            svg(&[Chart { title: "<i>".into(), x: Axis::linear("x"), y: Axis::time("y"), series }], 600, 300);
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<i>") && !svg.contains("NaN"));
    }
}
