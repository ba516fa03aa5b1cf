//! Lays out one chart: its title, the plot with its axes, and the legend beneath.

use crate::axis::Scale;
use crate::canvas::{Canvas, Point, width_of, wrap};
use crate::pen::Pen;
use crate::{Chart, Mark, Series};

/// More points than this in a series add bytes but nothing to see.
const MOST_POINTS: usize = 1000;
const MARKERS_A_LINE: usize = 5;
/// So many series in a row get places of their own for their markers and bars.
const STAGGER: usize = 6;

// Sizes in pixels.
const TITLE_SIZE: f64 = 15.0;
const TEXT_SIZE: f64 = 12.0;
const LINE_HEIGHT: f64 = 17.0;
const MARGIN: f64 = 8.0;
const Y_TICKS_WIDTH: f64 = 50.0;
const X_TICK_GAP: f64 = 56.0;
const Y_TICK_GAP: f64 = 32.0;
const KEY_WIDTH: f64 = 42.0;

const CENTRED: &str = "text-anchor=\"middle\"";
const GRID: &str = "stroke=\"currentColor\" opacity=\".12\"";

/// Draws the chart from `top` down, and gives its bottom.
pub(crate) fn draw(chart: &Chart, canvas: &mut Canvas, top: f64, width: f64, height: f64) -> f64 {
    let top = centred(canvas, &chart.title, TITLE_SIZE, top + MARGIN, width) + 2.0 * MARGIN;
    let bottom = top + height - 3.0 * LINE_HEIGHT;
    let left = upright(canvas, &chart.y.label, top, bottom) + Y_TICKS_WIDTH;
    // The last tick's text is centred on the edge of the plot.
    let right = width - X_TICK_GAP / 2.0;

    let positions: Vec<Vec<Point>> =
        chart.series.iter().map(|series| chart.positions(series, MOST_POINTS)).collect();
    let (xs, ys): (Vec<f64>, Vec<f64>) = positions.iter().flatten().copied().unzip();
    let across = Scale::new(&chart.x, &xs, left, right);
    let up = Scale::new(&chart.y, &ys, bottom, top);

    for tick in across.ticks(X_TICK_GAP) {
        let x = across.pixel(tick);
        canvas.line(&[(x, top), (x, bottom)], GRID);
        canvas.text(&chart.x.tick(tick), (x, bottom + LINE_HEIGHT), TEXT_SIZE, CENTRED);
    }
    for tick in up.ticks(Y_TICK_GAP) {
        let y = up.pixel(tick);
        canvas.line(&[(left, y), (right, y)], GRID);
        canvas.text(&chart.y.tick(tick), (left - 5.0, y + TEXT_SIZE / 3.0), TEXT_SIZE, "text-anchor=\"end\"");
    }
    canvas.line(&[(left, top), (left, bottom), (right, bottom)], "stroke=\"currentColor\"");
    for (series, positions) in chart.series.iter().zip(positions) {
        let pixels: Vec<Point> = positions.iter().map(|&(x, y)| (across.pixel(x), up.pixel(y))).collect();
        plot(canvas, series, &pixels);
    }

    let bottom = centred(canvas, &chart.x.label, TEXT_SIZE, bottom + LINE_HEIGHT, width);
    legend(canvas, chart, bottom + MARGIN, width) + MARGIN
}

/// Writes text in as many lines as it needs, and gives their bottom.
fn centred(canvas: &mut Canvas, text: &str, size: f64, mut y: f64, width: f64) -> f64 {
    for line in wrap(text, size, width - 2.0 * MARGIN) {
        y += LINE_HEIGHT;
        canvas.text(&line, (width / 2.0, y), size, CENTRED);
    }
    y
}

/// Writes text up the left edge, and gives its right side.
fn upright(canvas: &mut Canvas, text: &str, top: f64, bottom: f64) -> f64 {
    let mut x = 0.0;
    for line in wrap(text, TEXT_SIZE, bottom - top) {
        x += LINE_HEIGHT;
        canvas.text(
            &line,
            (-(top + bottom) / 2.0, x),
            TEXT_SIZE,
            "text-anchor=\"middle\" transform=\"rotate(-90)\"",
        );
    }
    x
}

fn plot(canvas: &mut Canvas, series: &Series, pixels: &[Point]) {
    let pen = Pen::of(series);
    match series.mark {
        Mark::Dots => {
            for &pixel in pixels {
                pen.dot(canvas, pixel);
            }
        }
        Mark::Bars => {
            // Side by side, so that one series' bars do not hide another's.
            let shift = (series.colour % STAGGER) as f64 * 1.5 - 3.0;
            let shifted: Vec<Point> = pixels.iter().map(|&(x, y)| (x + shift, y)).collect();
            for ends in shifted.chunks(2) {
                pen.line(canvas, ends);
            }
        }
        Mark::Guide | Mark::Limit => pen.line(canvas, pixels),
        Mark::Line if series.name.is_empty() => pen.line(canvas, pixels),
        Mark::Line | Mark::Curve => {
            pen.line(canvas, pixels);
            let stride = if series.mark == Mark::Curve { 1 } else { (pixels.len() / MARKERS_A_LINE).max(1) };
            // Staggered, so that lines that lie on each other still show their markers.
            let first = stride * (series.colour % STAGGER) / STAGGER;
            for &pixel in pixels.iter().skip(first).step_by(stride) {
                pen.marker(canvas, pixel);
            }
        }
    }
}

/// Lists the named series in as many columns as fit, and gives the bottom.
fn legend(canvas: &mut Canvas, chart: &Chart, top: f64, width: f64) -> f64 {
    let named: Vec<&Series> = chart.series.iter().filter(|series| !series.name.is_empty()).collect();
    let room = width - 2.0 * MARGIN;
    let widest = named.iter().map(|series| width_of(&series.name, TEXT_SIZE)).fold(0.0, f64::max);
    let columns = (room / (KEY_WIDTH + widest + MARGIN)).floor().max(1.0);
    let mut bottom = top;
    for (column, entries) in named.chunks(named.len().div_ceil(columns as usize).max(1)).enumerate() {
        let x = MARGIN + column as f64 * room / columns;
        let mut y = top;
        for series in entries {
            let pen = Pen::of(series);
            let middle = y + LINE_HEIGHT - TEXT_SIZE / 3.0;
            pen.line(canvas, &[(x, middle), (x + KEY_WIDTH - 6.0, middle)]);
            if matches!(series.mark, Mark::Line | Mark::Curve) {
                pen.marker(canvas, (x + KEY_WIDTH / 2.0 - 3.0, middle));
            }
            for line in wrap(&series.name, TEXT_SIZE, room / columns - KEY_WIDTH) {
                y += LINE_HEIGHT;
                canvas.text(&line, (x + KEY_WIDTH, y), TEXT_SIZE, "");
            }
        }
        bottom = bottom.max(y);
    }
    bottom
}
