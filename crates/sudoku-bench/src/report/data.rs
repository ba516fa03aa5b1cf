//! The figures for a spreadsheet or a script.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::{self, Write};

use super::Report;
use super::row::Row;
use super::spread::{self, Across};
use super::summary::Summary;
use super::table::plain;
use super::tables::PERCENTILES;
use crate::measurement::Verdict;
use crate::sets::SavedPuzzle;
use crate::statistics::{order_by, supported_percentile};

const SUMMARY_COLUMNS: &str = "set,backend,task,covered,solved,timed_out,gave_up,faults,unsupported,batch_ns,\
    puzzles_per_s,steps,ratio,ratio_low,ratio_high,median_ns,p90_ns,p99_ns,worst_ns,par2_ns,setup_ns,\
    unchecked,peak_bytes,seeds,solved_min,solved_max,par2_min_ns,par2_max_ns";
const PUZZLE_COLUMNS: &str = "set,backend,puzzle,outcome,latency_ns,line,box,clues,seed,steps";
/// Both kinds of row go on with these, then with a column for each option and for each counter.
const SHARED_COLUMNS: &str = "timeout_ns,label,spec,study,parameter";
/// Last of all, so that the columns of earlier releases keep their places.
const LAST_SUMMARY_COLUMNS: &str = "version,copies,copies_par2_min_ns,copies_par2_max_ns";
const LAST_PUZZLE_COLUMNS: &str = "task,copy";

/// One field of a row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// There is no such figure.
    Empty,
    /// A name or a word, as it is.
    Text(String),
    /// A count.
    Integer(u64),
    /// A time, a mean or a ratio.
    Number(f64),
}

/// The rows of a CSV file as data: an iterator of rows, each with a value for each column.
pub struct Rows<'a> {
    columns: Vec<String>,
    rows: Box<dyn Iterator<Item = Vec<Value>> + 'a>,
}

impl Rows<'_> {
    /// The names of the columns.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    pub(crate) fn write_csv(self, out: &mut dyn Write) -> io::Result<()> {
        let mut writer = csv::Writer::from_writer(out);
        let header: Vec<Value> = self.columns.iter().map(|column| text(column)).collect();
        for row in std::iter::once(header).chain(self.rows) {
            writer.write_record(row.iter().map(field))?;
        }
        writer.flush()
    }

    pub(crate) fn into_csv(self) -> String {
        let mut bytes = Vec::new();
        self.write_csv(&mut bytes).expect("writing to memory succeeds");
        String::from_utf8_lossy(&bytes).into()
    }
}

impl Iterator for Rows<'_> {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        self.rows.next()
    }
}

impl fmt::Debug for Rows<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rows").field("columns", &self.columns).finish_non_exhaustive()
    }
}

fn field(value: &Value) -> String {
    match value {
        Value::Empty => String::new(),
        Value::Integer(count) => count.to_string(),
        Value::Number(number) => ((number * 1000.0).round() / 1000.0).to_string(),
        // A spreadsheet would take these for a formula.
        Value::Text(text) if plain(text).trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", plain(text))
        }
        Value::Text(text) => plain(text),
    }
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

fn count(count: usize) -> Value {
    Value::Integer(count as u64)
}

fn integer(value: Option<u64>) -> Value {
    value.map_or(Value::Empty, Value::Integer)
}

/// A latency beyond the time-out is infinite here, and has no figure.
fn number(value: Option<f64>) -> Value {
    value.filter(|value| value.is_finite()).map_or(Value::Empty, Value::Number)
}

/// The options and counters that any entrant has.
struct Extras<'a> {
    options: BTreeSet<&'a str>,
    counters: BTreeSet<&'a str>,
}

impl<'a> Extras<'a> {
    fn of(report: &'a Report) -> Extras<'a> {
        let mut extras = Extras { options: BTreeSet::new(), counters: BTreeSet::new() };
        for row in report.summaries.iter().flat_map(|summary| &summary.rows).flat_map(Row::with_trials) {
            extras.options.extend(row.entrant.options.keys().map(String::as_str));
            extras.counters.extend(row.counters.keys().map(String::as_str));
        }
        extras
    }

    fn columns(&self, own: &str, last: &str) -> Vec<String> {
        let mut columns: Vec<String> =
            own.split(',').chain(SHARED_COLUMNS.split(',')).map(Into::into).collect();
        columns.extend(self.options.iter().map(|name| format!("option_{name}")));
        columns.extend(self.counters.iter().map(|name| format!("counter_{name}")));
        columns.extend(last.split(',').map(Into::into));
        columns
    }

    /// Adds what both kinds of row have.
    fn finish(&self, values: &mut Vec<Value>, summary: &Summary, row: &Row, counter: &dyn Fn(&str) -> Value) {
        let scale = summary.set.scale.as_ref();
        values.extend([
            number(Some(row.timeout)),
            text(&row.label),
            row.entrant.spec().map_or(Value::Empty, text),
            scale.map_or(Value::Empty, |(quantity, _)| text(quantity)),
            integer(scale.map(|&(_, value)| value)),
        ]);
        values.extend(
            self.options
                .iter()
                .map(|&name| row.entrant.options.get(name).map_or(Value::Empty, |value| text(value))),
        );
        values.extend(self.counters.iter().map(|name| counter(name)));
    }
}

pub(crate) fn summary(report: &Report) -> Rows<'_> {
    let extras = Extras::of(report);
    let mut rows = Vec::new();
    for summary in &report.summaries {
        for row in &summary.rows {
            let mut values =
                vec![text(&summary.set.name), text(&row.entrant.name), text(&summary.task.to_string())];
            values.extend(figures(row));
            extras.finish(&mut values, summary, row, &|name| number(row.counter(name)));
            let copies = Across::Copies.figures(row, spread::penalised_time);
            values.extend([
                row.entrant.version.as_deref().map_or(Value::Empty, text),
                count(Across::Copies.figures(row, spread::solved).len()),
                number(copies.first().copied()),
                number(copies.last().copied()),
            ]);
            rows.push(values);
        }
    }
    Rows { columns: extras.columns(SUMMARY_COLUMNS, LAST_SUMMARY_COLUMNS), rows: Box::new(rows.into_iter()) }
}

fn figures(row: &Row) -> Vec<Value> {
    let (low, high) = row.ratio.and_then(|ratio| ratio.interval).unzip();
    let mut values = vec![
        count(row.samples.len()),
        count(row.solved()),
        count(row.count(Verdict::Timeout)),
        count(row.count(Verdict::GaveUp)),
        count(row.faults()),
        count(row.unsupported.len()),
        number(row.time()),
        number(row.rate()),
        number(row.steps()),
        number(row.ratio.map(|ratio| ratio.value)),
        number(low),
        number(high),
    ];
    let latencies = row.latencies();
    values.extend(PERCENTILES.map(|share| number(supported_percentile(&latencies, share))));
    let solved = Across::Seeds.figures(row, spread::solved);
    let par2 = Across::Seeds.figures(row, Row::par2);
    values.extend([
        number(row.par2()),
        number(row.setup),
        count(row.count(Verdict::Unchecked)),
        integer(row.peak_bytes),
        count(solved.len()),
        integer(solved.first().map(|&least| least as u64)),
        integer(solved.last().map(|&most| most as u64)),
        number(par2.first().copied()),
        number(par2.last().copied()),
    ]);
    values
}

pub(crate) fn puzzles(report: &Report) -> Rows<'_> {
    let extras = Extras::of(report);
    let columns = extras.columns(PUZZLE_COLUMNS, LAST_PUZZLE_COLUMNS);
    let mut saved: BTreeMap<[usize; 2], &SavedPuzzle> = BTreeMap::new();
    for (set, puzzles) in report.runs.iter().flat_map(|run| run.puzzles.iter().enumerate()) {
        for puzzle in puzzles {
            saved.insert([set, puzzle.0 as usize], puzzle);
        }
    }
    let mut tables = Vec::new();
    for summary in &report.summaries {
        let mut in_plan_order: Vec<&Row> = summary.rows.iter().collect();
        order_by(&mut in_plan_order, &|row| Some(row.index as f64));
        tables.extend(in_plan_order.into_iter().flat_map(Row::with_trials).map(|row| (summary, row)));
    }
    // A row's samples come first, and then the puzzles that it does not take.
    let places = tables.into_iter().flat_map(|(summary, row)| {
        (0..row.samples.len() + row.unsupported.len()).map(move |index| (summary, row, index))
    });
    let rows = places.map(move |(summary, row, index)| {
        let sample = row.samples.get(index);
        let position =
            sample.map_or_else(|| row.unsupported[index - row.samples.len()], |sample| sample.puzzle);
        let puzzle = saved.get(&[summary.index, position as usize]);
        let (shape, line) = puzzle.and_then(|SavedPuzzle(_, _, text)| text.split_once(' ')).unzip();
        let mut values = vec![
            text(&summary.set.name),
            text(&row.entrant.name),
            count(position as usize + 1),
            text(&sample.map_or(Verdict::Unsupported, |sample| sample.verdict).to_string()),
            number(sample.and_then(|sample| row.latency(sample))),
            line.map_or(Value::Empty, text),
            shape.map_or(Value::Empty, text),
            integer(puzzle.map(|SavedPuzzle(_, clues, _)| u64::from(*clues))),
            Value::Integer(row.seed),
            integer(sample.and_then(|sample| sample.steps)),
        ];
        let counter =
            |name: &str| integer(row.counters.get(name).and_then(|values| values.get(index).copied()));
        extras.finish(&mut values, summary, row, &counter);
        values.extend([text(&summary.task.to_string()), count(row.copy + 1)]);
        values
    });
    Rows { columns, rows: Box::new(rows) }
}
