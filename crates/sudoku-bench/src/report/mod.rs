//! Reports, made from results alone.

mod charts;
mod comparison;
mod data;
mod document;
mod html;
mod latex;
mod merge;
mod notes;
mod overview;
mod row;
mod spread;
mod summary;
mod table;
mod tables;
mod text;

use std::io::{self, Write};

use sudoku_core::Error;

use crate::Results;
use crate::plan::Plan;
pub use data::{Rows, Value};
use overview::Notation;
use summary::Summary;
use table::Table;

/// The figures of one run, or of several merged, in several forms.
#[derive(Debug)]
pub struct Report {
    /// The terms that the runs share, with all their entrants.
    plan: Plan,
    /// The runs, without their measurements. There is at least one.
    runs: Vec<Results>,
    summaries: Vec<Summary>,
    problems: Vec<String>,
    /// What a reader should know of the merge, though nothing is wrong with it.
    remarks: Vec<String>,
    comparison: Option<Table>,
}

/// A kind of file that a report can be [written](Report::write) as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// [`Report::text`].
    Text,
    /// [`Report::markdown`].
    Markdown,
    /// [`Report::html`].
    Html,
    /// [`Report::latex`].
    Latex,
    /// [`Report::csv`].
    Csv,
    /// [`Report::puzzles_csv`].
    PuzzlesCsv,
}

impl Report {
    /// The report of one run, or of one shard by itself.
    pub fn new(results: Results) -> Report {
        Report::of(results.plan.clone(), vec![results])
    }

    /// `runs` number their entrants as `plan` does.
    fn of(plan: Plan, mut runs: Vec<Results>) -> Report {
        let summaries = Summary::all(&plan, &runs);
        for run in &mut runs {
            run.measurements = Vec::new();
        }
        Report { plan, runs, summaries, problems: Vec::new(), remarks: Vec::new(), comparison: None }
    }

    /// Merges shards, and runs of different entrants or tasks on the same puzzles. Each has a name for messages.
    ///
    /// The first sets the terms: a run on other terms and a second copy of a shard are left out, and named in
    /// [`Report::problems`]. An entrant that two different runs have is taken from the first.
    pub fn merge(named: Vec<(String, Results)>) -> Result<Report, Error> {
        merge::merge(named)
    }

    /// Adds a table of what changed since an earlier run, on the puzzles that both covered.
    pub fn with_baseline(mut self, baseline: &Report) -> Result<Report, Error> {
        self.comparison = Some(comparison::table(&self, baseline)?);
        Ok(self)
    }

    /// What was wrong with the merge: shards that are missing, doubled, or from another CPU, build or plan.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    /// Whether there was no wrong answer, error, panic or disagreement.
    pub fn is_sound(&self) -> bool {
        self.summaries.iter().all(Summary::is_sound)
    }

    /// Only the table of entrants against sets, as text in 80 columns, with how to read it and any faults.
    pub fn overview(&self) -> String {
        text::plain_text(&document::brief(self))
    }

    /// The tables as plain text.
    pub fn text(&self) -> String {
        text::plain_text(&document::whole(self, Notation::Terse))
    }

    /// The tables as Markdown.
    pub fn markdown(&self) -> String {
        text::markdown(&document::whole(self, Notation::Print))
    }

    /// The tables and plots as LaTeX, which compiles by itself or as an `\input` of a document that uses `graphicx`.
    pub fn latex(&self) -> String {
        latex::document(self)
    }

    /// One self-contained page with the tables and charts.
    pub fn html(&self) -> String {
        html::page(self)
    }

    /// A row for each entrant on each set. Times are nanoseconds.
    pub fn summary_rows(&self) -> Rows<'_> {
        data::summary(self)
    }

    /// A row for each entrant on each puzzle, and in each further trial.
    pub fn puzzle_rows(&self) -> Rows<'_> {
        data::puzzles(self)
    }

    /// [`Report::summary_rows`] as CSV.
    pub fn csv(&self) -> String {
        self.summary_rows().into_csv()
    }

    /// [`Report::puzzle_rows`] as CSV.
    pub fn puzzles_csv(&self) -> String {
        self.puzzle_rows().into_csv()
    }

    /// Writes one form. CSV is written row by row, and never held whole.
    pub fn write(&self, form: Form, out: &mut dyn Write) -> io::Result<()> {
        let text = match form {
            Form::Text => self.text(),
            Form::Markdown => self.markdown(),
            Form::Html => self.html(),
            Form::Latex => self.latex(),
            Form::Csv => return self.summary_rows().write_csv(out),
            Form::PuzzlesCsv => return self.puzzle_rows().write_csv(out),
        };
        out.write_all(text.as_bytes())
    }
}
