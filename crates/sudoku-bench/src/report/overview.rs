//! The table of entrants against sets.

use sudoku_chart::{number, time};

use super::summary::{Summary, label};
use super::table::{Cell, Table, in_full};
use super::{Report, tables};
use crate::statistics::{LEAST_FOR_INTERVAL, mean, order_by};

pub(crate) const HEADING: &str = "Who wins where";
/// From here on, a ratio is shorter with a `k`.
const LONG_RATIO: f64 = 1e4;

/// How the cells are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notation {
    /// In as few letters as can be, for a terminal or a phone.
    Terse,
    /// As a paper would.
    Print,
}

impl Notation {
    /// How to read the table.
    pub(crate) fn reading(self) -> String {
        let (winner, interval, few, unsolved) = match self {
            Notation::Terse => ("* marks the winner", "", "?", "!"),
            Notation::Print => ("The winner is in bold", ", with a 95% interval", "‡", "†"),
        };
        format!(
            "{winner}, with its time a puzzle; the others take so many times as long{interval}. A figure with {few} rests on \
             under 10 puzzles, and one with {unsolved} on some unsolved, which count as twice the time-out. None \
             means none solved, and a dash a set that it does not take. Rows go by sets won, then by sets with a \
             figure, then by geometric mean."
        )
    }
}

pub(crate) fn table(report: &Report, notation: Notation) -> Table {
    let summaries = &report.summaries;
    let ratios = |entrant: usize| -> Vec<f64> {
        let rows = summaries.iter().filter_map(|summary| summary.row(entrant)).filter(|row| row.solved() > 0);
        rows.filter_map(|row| Some(row.ratio?.value)).collect()
    };
    let wins = |entrant: usize| summaries.iter().filter(|summary| summary.winner == Some(entrant)).count();
    // The order is stable, so the last key weighs the most.
    let mut entrants: Vec<usize> = (0..report.plan.entrants.len()).collect();
    order_by(&mut entrants, &|&entrant| mean(ratios(entrant).into_iter().map(f64::ln)));
    order_by(&mut entrants, &|&entrant| Some(-(ratios(entrant).len() as f64)));
    order_by(&mut entrants, &|&entrant| Some(-(wins(entrant) as f64)));

    let cells = |entrant: usize| {
        let mut cells = vec![Cell::name(&label(&report.plan, &report.plan.entrants[entrant]))];
        cells.extend(summaries.iter().map(|summary| cell(summary, entrant, notation)));
        cells
    };
    let mut headers = vec!["backend"];
    headers.extend(summaries.iter().map(|summary| summary.title.as_str()));
    Table::new(&headers, entrants.into_iter().map(cells).collect())
}

fn cell(summary: &Summary, entrant: usize, notation: Notation) -> Cell {
    let Some(row) = summary.row(entrant).filter(|row| !row.samples.is_empty()) else {
        return Cell::word("-");
    };
    if let Some(fault) = tables::fault(row) {
        return fault;
    }
    if row.solved() == 0 {
        return Cell::word("none");
    }
    let Some(ratio) = row.ratio else { return Cell::word("untimed") };
    let is_winner = summary.winner == Some(entrant);
    let is_small = if is_winner { row.samples.len() < LEAST_FOR_INTERVAL } else { ratio.interval.is_none() };
    let is_partial = row.unsolved() + row.unsupported.len() > 0;
    let mark = |partial, small| if is_partial { Some(partial) } else { is_small.then_some(small) };
    let winning_time = row.score().filter(|_| is_winner).map(|score| time(two_digits(score)));
    let times = two_digits(ratio.value);
    let text = match (notation, winning_time) {
        (Notation::Print, Some(time)) => time + mark("†", "‡").unwrap_or(""),
        (Notation::Print, None) => {
            let interval =
                |(low, high)| format!(" ({}–{})", in_full(two_digits(low)), in_full(two_digits(high)));
            let interval = ratio.interval.map(interval).unwrap_or_default();
            format!("{}×{}{interval}", in_full(times), mark("†", "‡").unwrap_or(""))
        }
        (Notation::Terse, Some(time)) => {
            format!("*{}{}", time.replace(' ', ""), mark("!", "?").unwrap_or(""))
        }
        // A mark takes the place of the `x`, to keep the columns narrow.
        (Notation::Terse, None) => {
            let figure = if (1.0..LONG_RATIO).contains(&times) { times.to_string() } else { number(times) };
            figure + mark("!", "?").unwrap_or("x")
        }
    };
    Cell { text, key: Some(ratio.value), is_winner }
}

/// All that an overview has room for.
fn two_digits(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}
