//! `sudoku report`, and the outputs that it shares with `bench`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sudoku_kit::bench::{Form, Report, Store};
use sudoku_kit::files::require_distinct;

use crate::common::file::OutputFile;
use crate::common::output::{self, Status};

/// Print the tables of saved benchmark runs, merged
///
/// Fails with status 1 if an answer was wrong, or if a shard is missing, doubled, or from another CPU or plan.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku report run.json --html report.html
  sudoku report shard-*.json --csv figures.csv
  sudoku report new.json --baseline old.json")]
pub struct Args {
    /// The results of a run, of its shards, or of runs with other entrants or tasks on the same puzzles
    #[arg(value_name = "F.json", required = true)]
    files: Vec<PathBuf>,

    /// An earlier run, or its shards, to look for regressions against
    #[arg(long, visible_alias = "compare", value_name = "F.json")]
    baseline: Vec<PathBuf>,

    #[command(flatten)]
    outputs: Outputs,
}

#[derive(clap::Args)]
pub struct Outputs {
    /// Write a self-contained page with tables and plots
    #[arg(long, value_name = "F")]
    html: Option<PathBuf>,

    /// Write the figures as CSV, a row for each backend on each set
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,

    /// Write each backend's outcome and time on each puzzle as CSV
    #[arg(long, value_name = "F")]
    puzzles_csv: Option<PathBuf>,

    /// Write the tables as Markdown
    #[arg(long, value_name = "F")]
    markdown: Option<PathBuf>,

    /// Write the tables and plots as LaTeX, to compile alone or to \input
    #[arg(long, value_name = "F")]
    latex: Option<PathBuf>,
}

/// The files that were asked for, open and waiting for a report.
pub struct Files(Vec<(OutputFile, Form)>);

impl Outputs {
    fn requested(&self) -> impl Iterator<Item = (&Path, Form)> {
        let forms = [
            (&self.html, Form::Html),
            (&self.csv, Form::Csv),
            (&self.puzzles_csv, Form::PuzzlesCsv),
            (&self.markdown, Form::Markdown),
            (&self.latex, Form::Latex),
        ];
        forms.into_iter().filter_map(|(path, form)| Some((path.as_deref()?, form)))
    }

    pub fn paths(&self) -> Vec<&Path> {
        self.requested().map(|(path, _)| path).collect()
    }

    pub fn create(&self) -> Result<Files> {
        let mut files = Vec::new();
        for (path, form) in self.requested() {
            files.push((OutputFile::create(path)?, form));
        }
        Ok(Files(files))
    }
}

impl Files {
    /// Writes the files and prints the tables. The files come first, since a closed pipe ends the process.
    pub fn write(self, report: &Report, tables: fn(&Report) -> String) -> Status {
        let is_clean = report.is_sound() && report.problems().is_empty();
        let mut status = if is_clean { Status::Answered } else { Status::Unanswered };
        for (file, form) in self.0 {
            if let Err(error) = file.commit(|out| report.write(form, out)) {
                output::note(format_args!("{error:#}"));
                status = Status::Invalid;
            }
        }
        output::earn(status);
        output::print(tables(report));
        for problem in report.problems() {
            output::note(problem);
        }
        if !report.is_sound() {
            output::note("a solver gave a wrong answer or crashed: see the lines under its table");
        }
        status
    }
}

pub fn run(args: Args) -> Result<Status> {
    let inputs: Vec<&Path> = args.files.iter().chain(&args.baseline).map(PathBuf::as_path).collect();
    require_distinct(&inputs, &args.outputs.paths())?;
    let mut report = merge(&args.files)?;
    if !args.baseline.is_empty() {
        let baseline = merge(&args.baseline)?;
        for problem in baseline.problems() {
            output::note(format_args!("in the baseline, {problem}"));
        }
        report = report.with_baseline(&baseline)?;
    }
    Ok(args.outputs.create()?.write(&report, Report::text))
}

/// One unreadable file fails the run, but does not cost the figures of the others.
fn merge(paths: &[PathBuf]) -> Result<Report> {
    let mut runs = Vec::new();
    for path in paths {
        match Store::load(path, &mut output::note) {
            Ok(results) => runs.push((path.display().to_string(), results)),
            Err(error) => {
                output::note(error);
                output::earn(Status::Invalid);
            }
        }
    }
    Ok(Report::merge(runs)?)
}
