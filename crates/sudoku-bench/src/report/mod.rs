//! Reports, made from results alone.

mod charts;
mod csv;
mod html;
mod summary;
mod table;
mod tables;

use sudoku_core::Error;

use crate::{Results, invalid};
use summary::Summary;
use table::Table;

/// The figures of one run, or of its shards merged, in several forms.
#[derive(Debug)]
pub struct Report {
    /// The shards that were merged. There is at least one, and they have one plan.
    runs: Vec<Results>,
    summaries: Vec<Summary>,
    problems: Vec<String>,
    comparison: Option<Table>,
}

impl Report {
    /// The report of one run, or of one shard by itself.
    pub fn new(results: Results) -> Report {
        let runs = vec![results];
        Report { summaries: Summary::all(&runs), runs, problems: Vec::new(), comparison: None }
    }

    /// Merges runs, each with a name for messages. The first sets the plan: a run with another plan and a
    /// second copy of a shard are left out, and named in [`Report::problems`].
    pub fn merge(named: Vec<(String, Results)>) -> Result<Report, Error> {
        let (mut kept, mut problems): (Vec<(String, Results)>, _) = (Vec::new(), Vec::new());
        for (name, run) in named {
            let (first_name, first) = kept.first().map_or((&name, &run), |(name, first)| (name, first));
            let shard = run.shard;
            if run.plan != first.plan || shard.count != first.shard.count {
                let parts = Some(run.plan.differences(&first.plan)).filter(|parts| !parts.is_empty());
                let parts = parts.unwrap_or("number of shards".into());
                problems.push(format!(
                    "{name} (shard {shard}) has a different plan from {first_name} ({parts}), and is left out"
                ));
            } else if let Some((twin, _)) = kept.iter().find(|(_, other)| other.shard == shard) {
                problems.push(format!("shard {shard} is doubled: {name} duplicates {twin}, and is left out"));
            } else {
                if run.machine.cpu != first.machine.cpu {
                    problems.push(format!(
                        "{name} (shard {shard}) is from a different CPU: {}, not {}",
                        run.machine.cpu, first.machine.cpu
                    ));
                }
                if run.build != first.build {
                    problems
                        .push(format!("{name} (shard {shard}) is from a different build than {first_name}"));
                }
                kept.push((name, run));
            }
        }
        let mut runs: Vec<Results> = kept.into_iter().map(|(_, run)| run).collect();
        let count = runs.first().ok_or_else(|| invalid("there are no results to report"))?.shard.count;
        let missing: Vec<String> = (1..=count)
            .filter(|&index| runs.iter().all(|run| run.shard.index != index))
            .map(|index| format!("{index}/{count}"))
            .collect();
        match &missing[..] {
            [] => {}
            [shard] => problems.push(format!("shard {shard} is missing")),
            shards => problems.push(format!("shards {} are missing", shards.join(", "))),
        }
        runs.sort_by_key(|run| run.shard.index);
        Ok(Report { summaries: Summary::all(&runs), runs, problems, comparison: None })
    }

    /// Adds a table of what changed since an earlier run, on the puzzles that both covered.
    pub fn with_baseline(mut self, baseline: &Report) -> Result<Report, Error> {
        self.comparison = Some(tables::comparison(&self, baseline)?);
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

    /// The tables as plain text.
    pub fn text(&self) -> String {
        let heading = |text: &str| format!("{}\n", table::plain(text));
        self.document(heading, Table::text, heading)
    }

    /// The tables as Markdown.
    pub fn markdown(&self) -> String {
        self.document(
            |text| format!("### {}\n", table::markdown(text)),
            Table::markdown,
            |text| format!("- {}\n", table::markdown(text)),
        )
    }

    /// A row for each entrant on each set. Times are nanoseconds.
    pub fn csv(&self) -> String {
        csv::summary(self)
    }

    /// A row for each entrant on each puzzle.
    pub fn puzzles_csv(&self) -> String {
        csv::puzzles(self)
    }

    /// One self-contained page with the tables and charts.
    pub fn html(&self) -> String {
        html::page(self)
    }

    fn document(
        &self,
        heading: impl Fn(&str) -> String,
        table: impl Fn(&Table) -> String,
        line: impl Fn(&str) -> String,
    ) -> String {
        let lines = |texts: Vec<String>| texts.iter().map(|text| line(text)).collect::<String>();
        let mut blocks = Vec::new();
        for summary in &self.summaries {
            blocks.push(heading(&tables::heading(self, summary)));
            blocks.extend(tables::of(summary).iter().map(&table));
            blocks.push(lines(tables::notes(summary)));
        }
        blocks.extend(
            self.comparison.iter().flat_map(|comparison| [heading(tables::COMPARISON), table(comparison)]),
        );
        blocks.push(lines(tables::method(self)));
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }
}
