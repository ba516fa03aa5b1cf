//! The tables of one set.

use sudoku_chart::{bytes, number, time};

use super::Report;
use super::row::Row;
use super::spread::Across;
use super::summary::Summary;
use super::table::{Cell, Table};
use crate::measurement::Verdict;
use crate::statistics::{Ratio, order_by, supported_percentile};

/// The median, p90, p99 and the worst.
pub(crate) const PERCENTILES: [f64; 4] = [0.5, 0.9, 0.99, 1.0];

pub(crate) fn heading(report: &Report, summary: &Summary) -> String {
    let plan = &report.plan;
    let set = &summary.set;
    let sample = if plan.size(set) < set.puzzles { format!("{} of ", plan.size(set)) } else { String::new() };
    let shard = report.runs[0].shard;
    let is_one_shard = shard.count > 1 && report.runs.iter().all(|run| run.shard == shard);
    let shard = if is_one_shard { format!(", shard {shard}") } else { String::new() };
    format!("{}: {sample}{} puzzles, task {}{shard}", set.name, set.puzzles, summary.task)
}

/// The set's tables that have rows, each with its name and what a reader needs who sees it alone.
pub(crate) fn of(summary: &Summary) -> Vec<(&'static str, Table, &'static str)> {
    let rows: Vec<&Row> = summary.rows.iter().filter(|row| !row.samples.is_empty()).collect();
    let tables = [
        (
            "throughput",
            throughput(&rows),
            "Throughput, in order of ratio: the time over the winner's on the same puzzles, where no answer scores \
             twice the time-out. Steps are the mean over answers, and differ in kind between backends.",
        ),
        (
            "latency",
            latency(&rows),
            "The time of one puzzle alone, in order of PAR-2: the mean where no answer scores twice the time-out.",
        ),
        ("seeds", Across::Seeds.table(&rows), "The spread over seeds, in order of the median PAR-2."),
        (
            "copies",
            Across::Copies.table(&rows),
            "The spread over symmetric copies, in order of the median PAR-2.",
        ),
    ];
    tables.into_iter().filter(|(_, table, _)| !table.rows.is_empty()).collect()
}

fn throughput(rows: &[&Row]) -> Table {
    let headers = [
        "backend",
        "covered",
        "solved",
        "timed out",
        "gave up",
        "unchecked",
        "time/puzzle",
        "puzzles/s",
        "ratio",
        "95% interval",
        "steps",
        "memory",
    ];
    Table::new(&headers, rows.iter().map(|row| throughput_row(row)).collect())
}

fn throughput_row(row: &Row) -> Vec<Cell> {
    let is_timed = row.faults() == 0 && row.solved() + row.count(Verdict::Timeout) > 0;
    let mean_time = Cell::figure(row.time().filter(|_| is_timed), time);
    let [ratio, interval] = ratio_cells(row.ratio);
    vec![
        Cell::name(&row.label),
        Cell::count(row.samples.len()),
        Cell::count(row.solved()),
        Cell::count(row.count(Verdict::Timeout)),
        Cell::count(row.count(Verdict::GaveUp)),
        Cell::count(row.count(Verdict::Unchecked)),
        if row.unsolved() > 0 { mean_time.bound() } else { mean_time },
        Cell::figure(row.rate().filter(|_| is_timed), number),
        fault(row).unwrap_or(ratio),
        interval,
        Cell::figure(row.steps(), number),
        Cell::figure(row.peak_bytes.map(|peak| peak as f64), bytes),
    ]
}

/// What stands in place of the ratio of an entrant with a fault.
pub(crate) fn fault(row: &Row) -> Option<Cell> {
    let is_wrong = row.with_trials().any(|trial| trial.count(Verdict::Wrong) > 0);
    (row.faults() > 0).then(|| Cell::word(if is_wrong { "WRONG" } else { "FAILED" }))
}

pub(crate) fn ratio_cells(ratio: Option<Ratio>) -> [Cell; 2] {
    [
        Cell::figure(ratio.map(|ratio| ratio.value), number),
        Cell::range(ratio.and_then(|ratio| ratio.interval), number),
    ]
}

fn latency(rows: &[&Row]) -> Table {
    let mut rows: Vec<&Row> = rows.iter().copied().filter(|row| row.faults() == 0).collect();
    order_by(&mut rows, &|row| row.par2());
    let cells = |row: &Row| {
        let latencies = row.latencies();
        let mut cells = vec![Cell::name(&row.label)];
        for share in PERCENTILES {
            cells.push(match supported_percentile(&latencies, share) {
                Some(f64::INFINITY) => Cell::figure(Some(row.timeout), time).bound(),
                latency => Cell::figure(latency, time),
            });
        }
        cells.extend([Cell::figure(row.par2(), time), Cell::figure(row.setup, time)]);
        cells
    };
    let headers = ["one at a time", "median", "p90", "p99", "worst", "PAR-2", "set-up"];
    Table::new(&headers, rows.into_iter().map(cells).collect())
}

/// What each backend's steps are, and its counters, as means over its answers.
pub(crate) fn work(summary: &Summary) -> Table {
    let cells = |row: &Row| {
        let counter = |name: &String| Some(format!("{name} {}", number(row.counter(name)?)));
        let counters: Vec<String> = row.counters.keys().filter_map(counter).collect();
        vec![
            Cell::name(&row.label),
            Cell::figure(row.steps(), number),
            Cell::name(row.entrant.step.as_deref().unwrap_or("-")),
            Cell::name(&counters.join(", ")),
        ]
    };
    let rows = summary.rows.iter().filter(|row| row.entrant.spec().is_some() && row.solved() > 0);
    Table::new(&["work an answer", "steps", "a step is", "counters"], rows.map(cells).collect())
}
