//! A chart as a LaTeX `picture`, in black alone. It needs no package but `graphicx`, which turns rules into lines.

use crate::axis::Scale;
use crate::canvas::Point;
use crate::{Chart, Mark, Series};

// Sizes in points. The legend is set beneath as text, so that LaTeX breaks its lines.
const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 200.0;
const LEFT: f64 = 50.0;
const BOTTOM: f64 = 28.0;
const RIGHT: f64 = WIDTH - 12.0;
const TOP: f64 = HEIGHT - 6.0;

/// Each piece of a line is a box that LaTeX must remember until the page is done.
const MOST_POINTS: usize = 24;
const MARKERS_A_LINE: usize = 8;
const MARKERS: [&str; 16] = [
    "\\bullet",
    "\\circ",
    "\\times",
    "\\triangle",
    "+",
    "\\diamond",
    "\\star",
    "\\nabla",
    "\\oplus",
    "\\triangleleft",
    "\\ast",
    "\\triangleright",
    "\\otimes",
    "\\spadesuit",
    "\\odot",
    "\\clubsuit",
];

/// The plot and its legend, without the title. `escape` makes text safe to set.
pub fn latex(chart: &Chart, escape: fn(&str) -> String) -> String {
    let positions: Vec<Vec<Point>> =
        chart.series.iter().map(|series| chart.positions(series, MOST_POINTS)).collect();
    let (xs, ys): (Vec<f64>, Vec<f64>) = positions.iter().flatten().copied().unzip();
    let across = Scale::new(&chart.x, &xs, LEFT, RIGHT);
    let up = Scale::new(&chart.y, &ys, BOTTOM, TOP);

    let mut picture = line((LEFT, BOTTOM), (RIGHT, BOTTOM), 0.4) + &line((LEFT, BOTTOM), (LEFT, TOP), 0.4);
    for tick in across.ticks(40.0) {
        let x = across.pixel(tick);
        picture += &line((x, BOTTOM - 3.0), (x, BOTTOM), 0.4);
        picture += &put((x, BOTTOM - 5.0), "[t]", &escape(&chart.x.tick(tick)));
    }
    for tick in up.ticks(18.0) {
        let y = up.pixel(tick);
        picture += &line((LEFT - 3.0, y), (LEFT, y), 0.4);
        picture += &put((LEFT - 5.0, y), "[r]", &escape(&chart.y.tick(tick)));
    }
    picture += &put(((LEFT + RIGHT) / 2.0, 0.0), "[b]", &escape(&chart.x.label));
    picture +=
        &put((0.0, (BOTTOM + TOP) / 2.0), "[l]", &format!("\\rotatebox{{90}}{{{}}}", escape(&chart.y.label)));

    let mut legend = Vec::new();
    for (series, positions) in chart.series.iter().zip(positions) {
        let points: Vec<Point> = positions.iter().map(|&(x, y)| (across.pixel(x), up.pixel(y))).collect();
        picture += &plot(series, &points);
        if !series.name.is_empty() {
            legend.push(format!("{}~{}", key(series), escape(&series.name)));
        }
    }
    format!(
        "{{\\footnotesize\\setlength{{\\unitlength}}{{1pt}}\n\\begin{{picture}}({WIDTH},{HEIGHT})\n{picture}\
         \\end{{picture}}\\par\\smallskip\n{}\\par}}\n",
        legend.join("\\quad\n")
    )
}

fn plot(series: &Series, points: &[Point]) -> String {
    let lines =
        |thickness| points.windows(2).map(|ends| line(ends[0], ends[1], thickness)).collect::<String>();
    let markers =
        |stride| points.iter().rev().step_by(stride).map(|&at| put(at, "", &key(series))).collect::<String>();
    match series.mark {
        Mark::Dots => markers(1),
        Mark::Bars => points.chunks_exact(2).map(|ends| line(ends[0], ends[1], 0.2)).collect(),
        Mark::Guide | Mark::Limit => lines(guide_thickness(series.mark)),
        Mark::Curve => lines(0.4) + &markers(1),
        Mark::Line => lines(0.4) + &markers(points.len().div_ceil(MARKERS_A_LINE).max(1)),
    }
}

/// What stands for a series, in the plot and in the legend.
fn key(series: &Series) -> String {
    match series.mark {
        Mark::Guide | Mark::Limit => format!("\\rule[2pt]{{12pt}}{{{}pt}}", guide_thickness(series.mark)),
        _ => format!("${}$", MARKERS[series.colour % MARKERS.len()]),
    }
}

fn guide_thickness(mark: Mark) -> f64 {
    if mark == Mark::Guide { 1.2 } else { 0.15 }
}

/// Text whose side or centre, as `\makebox` names it, is at a point.
fn put((x, y): Point, side: &str, text: &str) -> String {
    format!("\\put({x:.1},{y:.1}){{\\makebox(0,0){side}{{{text}}}}}\n")
}

fn line((x, y): Point, (to_x, to_y): Point, thickness: f64) -> String {
    let degrees = (to_y - y).atan2(to_x - x).to_degrees();
    let length = (to_y - y).hypot(to_x - x);
    // A rule in a box without size turns about its own start.
    format!(
        "\\put({x:.1},{y:.1}){{\\rotatebox{{{degrees:.1}}}{{\\rlap{{\\smash{{\\rule{{{length:.1}pt}}{{{thickness}pt}}}}}}}}}}\n"
    )
}
