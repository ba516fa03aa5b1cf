//! How an entrant's figures vary from seed to seed, and from one symmetric copy of the puzzles to another.

use sudoku_chart::{number, time};

use super::row::Row;
use super::table::{Cell, Table};
use crate::measurement::Verdict;
use crate::statistics::{order_by, percentile, sorted};

/// What changes from trial to trial.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Across {
    Seeds,
    Copies,
}

impl Across {
    /// The trials after the first.
    pub(crate) fn further(self, row: &Row) -> impl Iterator<Item = &Row> {
        row.trials.iter().filter(move |trial| (trial.copy > 0) == (self == Across::Copies))
    }

    /// A figure in each trial, in order.
    pub(crate) fn figures(self, row: &Row, figure: fn(&Row) -> Option<f64>) -> Vec<f64> {
        let trials = std::iter::once(row).chain(self.further(row));
        // A trial that was interrupted has fewer puzzles, and cannot be compared.
        sorted(trials.filter(|trial| trial.samples.len() == row.samples.len()).filter_map(figure))
    }

    /// Whether the entrant has a row in the table. A backend whose work no seed changed has none, since its spread
    /// would be only noise. An outside program shows no work, so only its times can tell.
    pub(crate) fn has_spread(self, row: &Row) -> bool {
        if self == Across::Copies || row.entrant.command.is_some() {
            return self.further(row).next().is_some();
        }
        self.further(row).flat_map(|trial| row.paired(trial)).any(|(first, other)| {
            let has_ended = first.verdict != Verdict::Timeout && other.verdict != Verdict::Timeout;
            if has_ended { first.steps != other.steps } else { first.verdict != other.verdict }
        })
    }

    pub(crate) fn table(self, rows: &[&Row]) -> Table {
        let mut rows: Vec<&Row> = rows.iter().copied().filter(|row| self.has_spread(row)).collect();
        let middle = |row: &Row| percentile(&self.figures(row, penalised_time), 0.5);
        order_by(&mut rows, &|row| middle(row));
        let cells = |row: &Row| {
            let ends = |figure| {
                let values = self.figures(row, figure);
                values.first().copied().zip(values.last().copied())
            };
            vec![
                Cell::name(&row.label),
                Cell::count(self.figures(row, solved).len()),
                Cell::range(ends(solved), |count| count.to_string()),
                Cell::figure(middle(row), time),
                Cell::range(ends(penalised_time), time),
                Cell::range(ends(Row::steps), number),
            ]
        };
        let trials = if self == Across::Seeds { "seeds" } else { "copies" };
        let headers = [&format!("across {trials}"), trials, "solved", "median PAR-2", "PAR-2", "steps"];
        Table::new(&headers, rows.into_iter().map(cells).collect())
    }
}

pub(crate) fn solved(row: &Row) -> Option<f64> {
    Some(row.solved() as f64)
}

/// PAR-2 of single puzzles, or in batches for an entrant that takes only those.
pub(crate) fn penalised_time(row: &Row) -> Option<f64> {
    row.par2().or(row.score())
}
