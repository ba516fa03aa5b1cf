//! What a report says, apart from how it is set.

use sudoku_chart::{number, time};
use sudoku_core::Error;

use super::Report;
use super::summary::{Row, Summary};
use super::table::{Cell, Table};
use crate::invalid;
use crate::measurement::Verdict;
use crate::statistics::{Ratio, percentile};

pub(crate) const COMPARISON: &str = "Against the baseline: batch time now over then, on the same puzzles";

/// A change smaller than this is within the noise between two runs on most machines.
const NOTABLE_CHANGE: f64 = 1.05;

pub(crate) fn heading(report: &Report, summary: &Summary) -> String {
    let (plan, set) = (&report.runs[0].plan, &summary.set);
    let sample = if plan.size(set) < set.puzzles { format!("{} of ", plan.size(set)) } else { String::new() };
    let shard = Some(report.runs[0].shard).filter(|shard| shard.count > 1 && report.runs.len() == 1);
    let shard = shard.map_or(String::new(), |shard| format!(", shard {shard}"));
    format!("{}: {sample}{} puzzles, task {}{shard}", set.name, set.puzzles, plan.task)
}

/// The table of batch throughput, and that of latency if any entrant has one.
pub(crate) fn of(summary: &Summary) -> Vec<Table> {
    let rows = || summary.rows.iter().filter(|row| !row.samples.is_empty());
    let throughput = Table {
        headers: vec![
            "backend",
            "covered",
            "solved",
            "timed out",
            "gave up",
            "time/puzzle",
            "puzzles/s",
            "steps",
            "ratio",
            "95% interval",
        ],
        rows: rows().map(throughput_row).collect(),
    };
    let latency = Table {
        headers: vec!["one at a time", "median", "p90", "p99", "worst", "PAR-2", "set-up"],
        rows: rows().map(latency_row).collect(),
    };
    [throughput, latency].into_iter().filter(|table| !table.rows.is_empty()).collect()
}

fn throughput_row(row: &Row) -> Vec<Cell> {
    let is_sound = row.count(Verdict::is_fault) == 0;
    let mut cells = vec![
        Cell::name(&row.entrant.name),
        Cell::count(row.samples.len()),
        Cell::count(row.count(Verdict::is_answer)),
        Cell::count(row.count(|verdict| verdict == Verdict::Timeout)),
        Cell::count(row.count(|verdict| verdict == Verdict::GaveUp)),
        Cell::figure(row.time().filter(|_| is_sound), time),
        Cell::figure(row.rate().filter(|_| is_sound), number),
        Cell::figure(row.steps(), number),
    ];
    cells.extend(ratio_cells(row.ratio));
    if !is_sound {
        cells[8].text =
            if row.count(|verdict| verdict == Verdict::Wrong) > 0 { "WRONG" } else { "FAILED" }.into();
    }
    cells
}

fn ratio_cells(ratio: Option<Ratio>) -> [Cell; 2] {
    let interval = ratio.and_then(|ratio| ratio.interval);
    let range = |low| format!("{} to {}", number(low), number(interval.map_or(low, |(_, high)| high)));
    [Cell::figure(ratio.map(|ratio| ratio.value), number), Cell::figure(interval.map(|(low, _)| low), range)]
}

fn latency_row(row: &Row) -> Vec<Cell> {
    let latencies = row.latencies();
    let percentiles = [0.5, 0.9, 0.99, 1.0].map(|share| percentile(&latencies, share));
    let figures =
        percentiles.into_iter().chain([row.par2(), row.setup]).map(|value| Cell::figure(value, time));
    std::iter::once(Cell::name(&row.entrant.name)).chain(figures).collect()
}

/// Faults, refusals and disagreements.
pub(crate) fn notes(summary: &Summary) -> Vec<String> {
    let note = |row: &Row| {
        let faults = [Verdict::Wrong, Verdict::Error, Verdict::Panic]
            .map(|fault| (row.count(|verdict| verdict == fault), fault));
        let counts = faults
            .into_iter()
            .chain([(row.unsupported, Verdict::Unsupported)])
            .filter(|&(count, _)| count > 0);
        let parts: Vec<String> =
            counts.map(|(count, verdict)| format!("{count} {verdict}")).chain(row.note.clone()).collect();
        (!parts.is_empty()).then(|| format!("{}: {}", row.entrant.name, parts.join("; ")))
    };
    let conflict = summary
        .conflicts
        .first()
        .map(|first| format!("WRONG: {} answers disagree; {first}", summary.conflicts.len()));
    summary.rows.iter().filter_map(note).chain(conflict).collect()
}

/// How the run was made, and anything that lessens its worth.
pub(crate) fn method(report: &Report) -> Vec<String> {
    let run = &report.runs[0];
    let (plan, machine, build) = (&run.plan, &run.machine, &run.build);
    let share =
        plan.share_ns.map_or("no bound on".into(), |share| format!("about {} for", time(share as f64)));
    let shuffle = if plan.shuffle { "shuffled by symmetry" } else { "as given" };
    let commit = build.commit.iter().map(|commit| {
        format!("commit {}{}", commit.get(..10).unwrap_or(commit), commit.get(40..).unwrap_or_default())
    });
    let made_with: Vec<String> = [format!("sudoku-lab {}", build.version)]
        .into_iter()
        .chain(commit)
        .chain(build.compiler.clone())
        .collect();
    let mut lines = vec![
        format!("One thread of {}, {} {}; {}.", machine.cpu, machine.os, machine.arch, made_with.join(", ")),
        format!(
            "Rounds {}, seed {}, puzzles {shuffle}; time-out {}, {share} a backend on a set.",
            plan.rounds,
            plan.seed,
            time(plan.timeout_ns as f64)
        ),
        "A ratio is batch time over the fastest's on the same puzzles; no answer scores twice the time-out."
            .into(),
    ];
    lines.extend(build.debug.then(|| "This is a debug build, so its times mean little.".into()));
    let unfinished = report.runs.iter().filter(|run| !run.finished);
    lines.extend(
        unfinished.map(|run| format!("The run (shard {}) is unfinished: go on with --resume.", run.shard)),
    );
    lines.extend(report.problems.iter().map(|problem| format!("Note: {problem}.")));
    lines
}

pub(crate) fn comparison(now: &Report, then: &Report) -> Result<Table, Error> {
    let (new, old) = (&now.runs[0], &then.runs[0]);
    if (new.plan.task, new.plan.seed, new.plan.shuffle, new.plan.timeout_ns)
        != (old.plan.task, old.plan.seed, old.plan.shuffle, old.plan.timeout_ns)
    {
        return Err(invalid(format!(
            "the baseline needs the same task, seed, shuffling and time-out; it differs in: {}",
            new.plan.differences(&old.plan)
        )));
    }
    let mut rows = Vec::new();
    for summary in &now.summaries {
        let earlier = then
            .summaries
            .iter()
            .filter(|earlier| earlier.set.sha256 == summary.set.sha256)
            .flat_map(|earlier| &earlier.rows);
        for row in &summary.rows {
            if let Some(before) = earlier.clone().find(|before| before.entrant.name == row.entrant.name) {
                rows.push(change(&summary.set.name, row, before, new.machine.cpu == old.machine.cpu));
            }
        }
    }
    if rows.is_empty() {
        return Err(invalid("the baseline has no set and backend in common with this run"));
    }
    Ok(Table {
        headers: vec![
            "set",
            "backend",
            "puzzles",
            "solved then",
            "solved now",
            "ratio",
            "95% interval",
            "change",
        ],
        rows,
    })
}

fn change(set: &str, now: &Row, then: &Row, is_same_cpu: bool) -> Vec<Cell> {
    let ratio = now.ratio_to(then);
    let solved_now = now.paired(then).filter(|(sample, _)| sample.verdict.is_answer()).count();
    let solved_then = now.paired(then).filter(|(_, sample)| sample.verdict.is_answer()).count();
    let verdict = match ratio.and_then(|ratio| ratio.interval) {
        _ if now.count(Verdict::is_fault) > then.count(Verdict::is_fault) => "regression: new faults",
        _ if !is_same_cpu => "from a different CPU",
        _ if solved_now < solved_then => "regression: fewer solved",
        Some((low, _)) if low > NOTABLE_CHANGE => "regression: slower",
        Some((_, high)) if high < 1.0 / NOTABLE_CHANGE => "faster",
        _ => "no clear change",
    };
    let counts = [now.paired(then).count(), solved_then, solved_now].map(Cell::count);
    [set, &now.entrant.name]
        .map(Cell::name)
        .into_iter()
        .chain(counts)
        .chain(ratio_cells(ratio))
        .chain([Cell::name(verdict)])
        .collect()
}
