//! What changed since an earlier run.

use sudoku_core::Error;

use super::Report;
use super::row::Row;
use super::summary::{Summary, tasks};
use super::table::{Cell, Table};
use super::tables::ratio_cells;
use crate::invalid;
use crate::plan::Plan;

pub(crate) const HEADING: &str = "Against the baseline: batch time now over then, on the same puzzles";

/// A change smaller than this is within the noise between two runs on most machines.
const NOTABLE_CHANGE: f64 = 1.05;

pub(crate) fn table(now: &Report, then: &Report) -> Result<Table, Error> {
    let terms = |plan: &Plan| (plan.seed, plan.shuffle, plan.timeout_ns);
    let shares_a_task = tasks(&now.runs).iter().any(|task| tasks(&then.runs).contains(task));
    if !shares_a_task || terms(&now.plan) != terms(&then.plan) {
        return Err(invalid(format!(
            "the baseline needs the same task, seed, shuffling and time-out; it differs in: {}",
            now.plan.differences(&then.plan)
        )));
    }
    let is_same_cpu = now.runs[0].machine.cpu == then.runs[0].machine.cpu;
    let mut rows = Vec::new();
    for summary in &now.summaries {
        let is_alike =
            |earlier: &&Summary| earlier.set.sha256 == summary.set.sha256 && earlier.task == summary.task;
        let Some(earlier) = then.summaries.iter().find(is_alike) else {
            continue;
        };
        for row in &summary.rows {
            if let Some(before) = earlier.rows.iter().find(|before| before.entrant.name == row.entrant.name) {
                rows.push(change(&summary.title, row, before, is_same_cpu));
            }
        }
    }
    if rows.is_empty() {
        return Err(invalid("the baseline has no set and backend in common with this run"));
    }
    let headers =
        ["set", "backend", "puzzles", "solved then", "solved now", "ratio", "95% interval", "change"];
    Ok(Table::new(&headers, rows))
}

fn change(set: &str, now: &Row, then: &Row, is_same_cpu: bool) -> Vec<Cell> {
    let ratio = now.ratio_to(then);
    let solved_now = now.paired(then).filter(|(sample, _)| sample.verdict.is_answer()).count();
    let solved_then = now.paired(then).filter(|(_, sample)| sample.verdict.is_answer()).count();
    let verdict = match ratio.and_then(|ratio| ratio.interval) {
        _ if now.faults() > then.faults() => "regression: new faults",
        _ if !is_same_cpu => "from a different CPU",
        _ if solved_now < solved_then => "regression: fewer solved",
        Some((low, _)) if low > NOTABLE_CHANGE => "regression: slower",
        Some((_, high)) if high < 1.0 / NOTABLE_CHANGE => "faster",
        Some(_) => "no clear change",
        None => "too few timings to tell",
    };
    let [ratio, interval] = ratio_cells(ratio);
    vec![
        Cell::name(set),
        Cell::name(&now.label),
        Cell::count(now.paired(then).count()),
        Cell::count(solved_then),
        Cell::count(solved_now),
        ratio,
        interval,
        Cell::name(verdict),
    ]
}
