//! What a report says in words.

use sudoku_chart::time;

use super::Report;
use super::row::Row;
use super::spread::Across;
use super::summary::{Summary, label, options_throughout};
use crate::entrant::Way;
use crate::measurement::Verdict;

/// Faults, refusals and disagreements, and the reason for anything surprising in the tables.
pub(crate) fn of_set(summary: &Summary) -> Vec<String> {
    let mut notes: Vec<String> = summary.rows.iter().filter_map(of_row).collect();
    notes.extend(conflict(summary));
    notes.extend(inversions(summary));
    notes
}

/// Only what fails the run.
pub(crate) fn faults(summary: &Summary) -> Vec<String> {
    let faulty = summary.rows.iter().filter(|row| row.faults() > 0).filter_map(of_row);
    faulty.chain(conflict(summary)).map(|note| format!("{}: {note}", summary.title)).collect()
}

fn of_row(row: &Row) -> Option<String> {
    let mut parts = Vec::new();
    for fault in [Verdict::Wrong, Verdict::Error, Verdict::Panic] {
        let count: usize = row.with_trials().map(|trial| trial.count(fault)).sum();
        if count > 0 {
            parts.push(format!("{count} {fault}"));
        }
    }
    if !row.unsupported.is_empty() {
        parts.push(format!("{} unsupported", row.unsupported.len()));
    }
    if row.count(Verdict::Unchecked) > 0 {
        parts.push(format!("{} claims that nothing could confirm", row.count(Verdict::Unchecked)));
    }
    if row.is_untimed() && row.faults() == 0 {
        parts.push("no time, since no batch was long enough to tell from its start-up".into());
    }
    let faulty = row.with_trials().find(|trial| trial.samples.iter().any(|sample| sample.verdict.is_fault()));
    parts.extend(faulty.unwrap_or(row).note.clone());
    (!parts.is_empty()).then(|| format!("{}: {}", row.label, parts.join("; ")))
}

fn conflict(summary: &Summary) -> Option<String> {
    summary
        .conflicts
        .first()
        .map(|first| format!("WRONG: {} answers disagree; {first}", summary.conflicts.len()))
}

/// Why a row shows less time than the one above it, and yet has a worse ratio.
fn inversions(summary: &Summary) -> Vec<String> {
    let ranked: Vec<&Row> = summary.rows.iter().filter(|row| row.ratio.is_some()).collect();
    let mut notes = Vec::new();
    for (above, row) in ranked.iter().zip(ranked.iter().skip(1)) {
        // A time that is only a bound and rounds to the same is no surprise.
        if row.time() >= above.time() || row.time().map(time) == above.time().map(time) || row.solved() == 0 {
            continue;
        }
        let reason = if row.unsolved() > 0 {
            format!("its {} unsolved puzzles score twice the time-out", row.unsolved())
        } else {
            "they covered different puzzles, and each is held against the winner on its own".into()
        };
        notes.push(format!("{} shows less time than {} but ranks lower: {reason}", row.label, above.label));
    }
    notes
}

/// How the run was made.
pub(crate) fn method(report: &Report) -> Vec<String> {
    let plan = &report.plan;
    let machine = &report.runs[0].machine;
    let share =
        plan.share_ns.map_or("no bound on".into(), |share| format!("about {} for", time(share as f64)));
    let shuffle = if plan.shuffle { "classic puzzles shuffled by symmetry" } else { "puzzles as given" };
    let timeout = time(plan.timeout_ns as f64);
    let mut lines = vec![
        format!("One thread of {}, {} {}; {}.", machine.cpu, machine.os, machine.arch, made_with(report)),
        format!(
            "Rounds {}, seed {}, {shuffle}; time-out {timeout}, {share} a backend on a set.",
            plan.rounds, plan.seed
        ),
        "A ratio is batch time over the winner's on the same puzzles; no answer scores twice the time-out."
            .into(),
        "> marks a lower bound, and a dash a figure that the sample or the entrant cannot give.".into(),
    ];
    let rows = || report.summaries.iter().flat_map(|summary| &summary.rows);
    if rows().any(|row| row.peak_bytes.is_some()) {
        lines
            .push("Memory is the peak of a whole process that answers one puzzle, its code included.".into());
    }
    let has_trials = |across: Across| rows().any(|row| across.further(row).next().is_some());
    if has_trials(Across::Seeds) {
        lines.push(
            "The main figures are those of the first seed. A backend that no seed changed has no spread, and nor has \
             a command without {seed}."
                .into(),
        );
    }
    if has_trials(Across::Copies) {
        lines.push("The main figures are those of the first copy of each puzzle.".into());
    }
    for line in entrants(report) {
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines.extend(report.remarks.iter().map(|remark| format!("Note: {remark}.")));
    lines.extend(caveats(report));
    lines
}

fn made_with(report: &Report) -> String {
    /// A commit's hash, of which the start will do. What follows it says whether the source was modified.
    const HASH_LENGTH: usize = 40;
    let build = &report.runs[0].build;
    let mut parts = vec![format!("sudoku-lab {}", build.version)];
    if let Some(commit) = &build.commit {
        parts.push(format!(
            "commit {}{}",
            commit.get(..10).unwrap_or(commit),
            commit.get(HASH_LENGTH..).unwrap_or_default()
        ));
    }
    parts.extend(build.compiler.clone());
    parts.join(", ")
}

/// What the labels stand for.
fn entrants(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for entrant in &report.plan.entrants {
        let name = &entrant.name;
        let shared = options_throughout(&report.plan, entrant).join(",");
        let command = entrant.command.as_deref().unwrap_or_default().trim_start_matches("exec ");
        lines.extend(match (entrant.way(), &entrant.spec, &entrant.model) {
            (Way::Lines, ..) => {
                Some(format!("{name} is \"{command}\" on batches of lines, with its start-up subtracted."))
            }
            (Way::BatchFunction, ..) => Some(format!("{name} is a function that is timed on whole batches.")),
            (Way::Model, _, Some(format)) => Some(format!(
                "{name} is \"{command}\" on each puzzle's {format} model, with its start-up included."
            )),
            (_, Some(spec), _) => Some(format!("{name} is {spec}.")),
            _ if shared.is_empty() => None,
            _ => Some(format!("Each {} has {shared}.", entrant.backend().unwrap_or_default())),
        });
        if let Some(version) = &entrant.version {
            let verb = if entrant.engine { "is version" } else { "runs on" };
            lines.push(format!("{} {verb} {version}.", label(&report.plan, entrant)));
        }
    }
    lines
}

/// Anything that lessens the worth of the run.
pub(crate) fn caveats(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    if report.runs.iter().any(|run| run.build.debug) {
        lines.push("This is a debug build, so its times mean little.".into());
    }
    for run in report.runs.iter().filter(|run| !run.finished) {
        lines.push(format!("The run (shard {}) is unfinished: go on with --resume.", run.shard));
    }
    lines.extend(report.problems.iter().map(|problem| format!("Note: {problem}.")));
    lines
}
