//! The charts of the HTML report. All show times of puzzles run one at a time.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_chart::{Axis, Chart, Mark, Series};

use super::summary::{Row, Summary};
use super::table::plain;
use crate::statistics::sorted;

const BINS_A_DECADE: f64 = 5.0;

fn series(row: &Row, mark: Mark, points: Vec<(f64, f64)>) -> Series {
    Series { name: plain(&row.entrant.name), colour: row.index, mark, points }
}

/// The rows with single timings, which outside programs lack.
pub(crate) fn timed(summary: &Summary) -> impl Iterator<Item = &Row> + Clone {
    summary.rows.iter().filter(|row| row.par2().is_some())
}

fn answered(row: &Row) -> impl Iterator<Item = (usize, f64)> {
    row.samples
        .iter()
        .filter(|(_, sample)| sample.verdict.is_answer())
        .filter_map(|(&puzzle, sample)| Some((puzzle, sample.latency()?)))
}

/// How many puzzles each backend answers within a time each. The virtual best takes the best on each puzzle.
pub(crate) fn cactus(summary: &Summary) -> Chart {
    let all: BTreeSet<&usize> = timed(summary).flat_map(|row| row.samples.keys()).collect();
    let is_even = timed(summary).all(|row| row.samples.len() == all.len());
    let curve = |times: Vec<f64>, covered: usize| {
        let scale = if is_even { 1.0 } else { 100.0 / covered as f64 };
        times.into_iter().zip(1..).map(|(time, rank)| (f64::from(rank) * scale, time)).collect::<Vec<_>>()
    };
    let mut best: BTreeMap<usize, f64> = BTreeMap::new();
    for (puzzle, time) in timed(summary).flat_map(answered) {
        best.entry(puzzle).and_modify(|best| *best = best.min(time)).or_insert(time);
    }
    let own = |row: &Row| {
        let points = curve(sorted(answered(row).map(|(_, time)| time)), row.samples.len());
        series(row, if points.len() < 20 { Mark::Curve } else { Mark::Line }, points)
    };
    let virtual_best = Series {
        name: "virtual best".into(),
        colour: 0,
        mark: Mark::Guide,
        points: curve(sorted(best.into_values()), all.len()),
    };
    Chart {
        title: format!("Cactus plot: {}", plain(&summary.set.name)),
        x: Axis::linear(if is_even { "puzzles solved" } else { "solved, in % of the puzzles covered" }),
        y: Axis::time("time allowed for each"),
        series: timed(summary).map(own).chain([virtual_best]).collect(),
    }
}

pub(crate) fn distribution(summary: &Summary) -> Chart {
    let histogram = |row: &Row| {
        let bins: Vec<i32> = row
            .latencies()
            .iter()
            .map(|time| (time.max(1.0).log10() * BINS_A_DECADE).round() as i32)
            .collect();
        let share =
            |bin: i32| 100.0 * bins.iter().filter(|&&own| own == bin).count() as f64 / bins.len() as f64;
        let point = |bin: i32| (10f64.powf(f64::from(bin) / BINS_A_DECADE), share(bin));
        series(row, Mark::Line, (bins[0] - 1..=bins[bins.len() - 1] + 1).map(point).collect())
    };
    Chart {
        title: format!("Latency distribution: {}", plain(&summary.set.name)),
        x: Axis::time("time of one puzzle; no answer counts as the time-out"),
        y: Axis::linear("% of puzzles"),
        series: timed(summary).map(histogram).collect(),
    }
}

/// A dot for each puzzle that both covered. Above the diagonal, `up` is the slower.
pub(crate) fn scatter(across: &Row, up: &Row) -> Chart {
    let points: Vec<(f64, f64)> =
        across.paired(up).filter_map(|(x, y)| Some((across.latency(x)?, up.latency(y)?))).collect();
    let times = sorted(points.iter().flat_map(|&(x, y)| [x, y]));
    let diagonal = times.first().into_iter().chain(times.last()).map(|&time| (time, time)).collect();
    let unnamed = |mark, points| Series { name: String::new(), ..series(up, mark, points) };
    let (x, y) = (plain(&across.entrant.name), plain(&up.entrant.name));
    Chart {
        title: format!("{y} against {x}"),
        x: Axis::time(x),
        y: Axis::time(y),
        series: vec![unnamed(Mark::Guide, diagonal), unnamed(Mark::Dots, points)],
    }
}

/// A chart for each scaling study.
pub(crate) fn scaling(summaries: &[Summary]) -> Vec<Chart> {
    let mut studies: BTreeMap<&str, BTreeMap<usize, Series>> = BTreeMap::new();
    for summary in summaries {
        let Some((quantity, value)) = &summary.set.scale else { continue };
        for row in timed(summary) {
            let curve = studies
                .entry(quantity)
                .or_default()
                .entry(row.index)
                .or_insert_with(|| series(row, Mark::Curve, Vec::new()));
            curve.points.extend(row.par2().map(|time| (*value as f64, time)));
        }
    }
    let chart = |(quantity, curves): (&str, BTreeMap<usize, Series>)| Chart {
        title: format!("Scaling with {}", plain(quantity)),
        x: Axis::linear(plain(quantity)),
        y: Axis::time("PAR-2"),
        series: curves.into_values().collect(),
    };
    studies.into_iter().map(chart).collect()
}
