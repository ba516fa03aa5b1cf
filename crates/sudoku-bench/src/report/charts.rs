//! The charts of a report. They show no entrant that has a fault.

use std::collections::BTreeMap;

use sudoku_chart::{Axis, Chart, Mark, Series};

use super::row::{Row, Sample};
use super::spread::penalised_time;
use super::summary::Summary;
use crate::statistics::{mean_interval, order_by, share_interval, sorted};

const BINS_A_DECADE: f64 = 5.0;
/// A curve with fewer points than this shows each of them.
const FEW_POINTS: usize = 20;
/// The points that a cactus curve is thinned to.
const CACTUS_POINTS: usize = 300;

type Point = (f64, f64);

/// A line program is timed only in batches, and its name in a legend says so.
fn series(row: &Row, mark: Mark, points: Vec<Point>) -> Series {
    let caveat = if row.has_latencies() { "" } else { " (batch mean)" };
    Series { name: format!("{}{caveat}", row.label), colour: row.index, mark, points }
}

fn guide(name: &str, mark: Mark, points: Vec<Point>) -> Series {
    Series { name: name.into(), colour: 0, mark, points }
}

/// The rows that have times to plot.
pub(crate) fn plotted(summary: &Summary) -> Vec<&Row> {
    summary.rows.iter().filter(|row| row.score().is_some()).collect()
}

/// How many puzzles each entrant answers within a time each. The virtual best takes the best on each puzzle.
pub(crate) fn cactus(summary: &Summary) -> Chart {
    let rows = plotted(summary);
    let most = rows.iter().map(|row| row.samples.len()).max().unwrap_or(0);
    let is_even = rows.iter().all(|row| row.samples.len() == most);
    let width = |covered: usize| if is_even { 1.0 } else { 100.0 / covered as f64 };
    let curve = |times: Vec<f64>, covered: usize| -> Vec<Point> {
        let stride = times.len().div_ceil(CACTUS_POINTS).max(1);
        let ranks = (1..=times.len()).filter(|&rank| rank == 1 || rank % stride == 0 || rank == times.len());
        ranks.map(|rank| (rank as f64 * width(covered), times[rank - 1])).collect()
    };

    let mut all = Vec::new();
    let mut best: BTreeMap<u32, f64> = BTreeMap::new();
    for row in &rows {
        let time =
            |sample: &Sample| if row.has_latencies() { row.latency(sample) } else { row.spent(sample) };
        let points = curve(sorted(row.answers().filter_map(time)), row.samples.len());
        let mut own = series(row, if points.len() < FEW_POINTS { Mark::Curve } else { Mark::Line }, points);
        if row.solved() == 0 {
            own.name = format!("{} (none solved)", row.label);
        }
        all.push(own);
        for sample in row.samples.iter().filter(|_| row.has_latencies()) {
            let least = best.entry(sample.puzzle).or_insert(f64::INFINITY);
            *least = least.min(row.latency(sample).unwrap_or(f64::INFINITY));
        }
    }
    if rows.iter().filter(|row| row.has_latencies()).count() > 1 {
        let times = sorted(best.values().copied().filter(|time| time.is_finite()));
        all.push(guide("virtual best", Mark::Guide, curve(times, best.len())));
    }
    if let Some(row) = rows.iter().find(|row| row.unsolved() > 0) {
        all.push(guide(
            "time-out",
            Mark::Limit,
            vec![(0.0, row.timeout), (most as f64 * width(most), row.timeout)],
        ));
    }
    Chart {
        title: format!("Cactus plot: {}", summary.title),
        x: Axis::linear(if is_even { "puzzles solved" } else { "solved, in % of the puzzles covered" }),
        y: Axis::time("time allowed for each"),
        series: all,
    }
}

/// The latencies of the answers, in % of the puzzles covered.
pub(crate) fn distribution(summary: &Summary, rows: &[&Row]) -> Chart {
    let histogram = |row: &&Row| {
        let latencies = row.latencies().into_iter().filter(|time| time.is_finite());
        let bins: Vec<i32> =
            latencies.map(|time| (time.max(1.0).log10() * BINS_A_DECADE).round() as i32).collect();
        let share = |bin: i32| {
            100.0 * bins.iter().filter(|&&own| own == bin).count() as f64 / row.samples.len() as f64
        };
        let point = |bin: i32| (10f64.powf(f64::from(bin) / BINS_A_DECADE), share(bin));
        Some(series(row, Mark::Line, (bins.first()? - 1..=bins.last()? + 1).map(point).collect()))
    };
    Chart {
        title: format!("Latency distribution: {}", summary.title),
        x: Axis::time("time of one answer"),
        y: Axis::linear("% of puzzles"),
        series: rows.iter().filter_map(histogram).collect(),
    }
}

/// A dot for each puzzle that both covered. Above the diagonal, `up` is the slower.
pub(crate) fn scatter(across: &Row, up: &Row) -> Chart {
    let timeout = up.timeout;
    let place = |row: &Row, sample: &Sample| row.latency(sample).unwrap_or(timeout);
    let points: Vec<Point> = across.paired(up).map(|(x, y)| (place(across, x), place(up, y))).collect();
    let least = points.iter().map(|&(x, y)| x.min(y)).fold(f64::INFINITY, f64::min);
    let most = points.iter().map(|&(x, y)| x.max(y)).fold(0.0, f64::max);
    let mut all = vec![
        guide("", Mark::Guide, vec![(least, least), (most, most)]),
        Series { name: String::new(), ..series(up, Mark::Dots, points) },
    ];
    if most >= timeout {
        all.push(guide(
            "no answer",
            Mark::Limit,
            vec![(least, timeout), (timeout, timeout), (timeout, least)],
        ));
    }
    Chart {
        title: format!("{} against {}", up.label, across.label),
        x: Axis::time(&across.label),
        y: Axis::time(&up.label),
        series: all,
    }
}

/// A figure, and its 95% interval if it has one.
type Estimate = (f64, Option<Point>);

/// For each scaling study, a chart of PAR-2 and one of the share solved.
pub(crate) fn scaling(summaries: &[Summary]) -> Vec<Chart> {
    let mut studies: BTreeMap<(&str, String), Vec<(f64, &Row)>> = BTreeMap::new();
    for summary in summaries {
        let Some((quantity, value)) = &summary.set.scale else { continue };
        studies
            .entry((quantity, summary.task.to_string()))
            .or_default()
            .extend(plotted(summary).into_iter().map(|row| (*value as f64, row)));
    }
    let mut charts = Vec::new();
    for ((quantity, task), mut points) in studies {
        order_by(&mut points, &|&(value, _)| Some(value));
        let (Some(&(first, row)), Some(&(last, _))) = (points.first(), points.last()) else { continue };
        let limit = guide("time-out", Mark::Limit, vec![(first, row.timeout), (last, row.timeout)]);
        order_by(&mut points, &|(_, row)| Some(row.index as f64));

        let mut times = curves(&points, par2);
        times.push(limit);
        charts.push(Chart {
            title: format!("Scaling with {quantity}, task {task}"),
            x: Axis::linear(quantity),
            y: Axis::time("PAR-2, with its 95% interval"),
            series: times,
        });
        charts.push(Chart {
            title: format!("Share solved, by {quantity}, task {task}"),
            x: Axis::linear(quantity),
            y: Axis::linear("% solved, with its 95% interval"),
            series: curves(&points, share_solved),
        });
    }
    charts
}

fn par2(row: &Row) -> Option<Estimate> {
    Some((penalised_time(row)?, mean_interval(&row.penalised())))
}

fn share_solved(row: &Row) -> Option<Estimate> {
    let (low, high) = share_interval(row.solved(), row.samples.len());
    Some((100.0 * row.solved() as f64 / row.samples.len() as f64, Some((100.0 * low, 100.0 * high))))
}

/// A curve and its bars for each entrant, from points in order of entrant.
fn curves(points: &[(f64, &Row)], estimate: fn(&Row) -> Option<Estimate>) -> Vec<Series> {
    let mut all = Vec::new();
    for own in points.chunk_by(|(_, one), (_, other)| one.index == other.index) {
        let mut curve = series(own[0].1, Mark::Curve, Vec::new());
        let mut bars = Series { name: String::new(), ..series(own[0].1, Mark::Bars, Vec::new()) };
        for &(x, row) in own {
            let Some((y, interval)) = estimate(row) else { continue };
            curve.points.push((x, y));
            if let Some((low, high)) = interval {
                bars.points.extend([(x, low), (x, high)]);
            }
        }
        all.extend([bars, curve]);
    }
    all
}
