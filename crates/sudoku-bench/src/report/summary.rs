//! All entrants on one set: their claims held against each other, and their ranking.

use std::collections::BTreeMap;

use sudoku_core::Spec;

use super::row::{Row, Sample};
use crate::entrant::{Entrant, label_without, shared_options};
use crate::measurement::Verdict;
use crate::plan::{Plan, SetInfo};
use crate::statistics::{Ratio, order_by};
use crate::{Measurement, Results, Task};

#[derive(Debug)]
pub(crate) struct Summary {
    /// The set's place in the plan.
    pub(crate) index: usize,
    pub(crate) set: SetInfo,
    pub(crate) task: Task,
    /// The set's name, with the task if the report has several.
    pub(crate) title: String,
    /// By ratio.
    pub(crate) rows: Vec<Row>,
    /// The place in the plan of the entrant that the ratios refer to.
    pub(crate) winner: Option<usize>,
    /// Puzzles on which entrants gave different answers, with no referee to settle it.
    pub(crate) conflicts: Vec<String>,
}

impl Summary {
    /// One for each set under each task.
    pub(crate) fn all(plan: &Plan, runs: &[Results]) -> Vec<Summary> {
        let tasks = tasks(runs);
        let mut summaries = Vec::new();
        for &task in &tasks {
            let own: Vec<&Results> = runs.iter().filter(|run| run.plan.task == task).collect();
            for (index, rows) in rows_by_set(plan, &own) {
                let set = plan.sets[index].clone();
                let title = if tasks.len() > 1 { format!("{} ({task})", set.name) } else { set.name.clone() };
                let mut summary =
                    Summary { index, set, task, title, rows, winner: None, conflicts: Vec::new() };
                summary.revise(refutation);
                summary.find_conflicts();
                summary.revise(doubt);
                summary.rank();
                summaries.push(summary);
            }
        }
        summaries
    }

    /// Gives each claim without a certificate to `review`, and changes those for which it has another verdict.
    fn revise(&mut self, review: fn(&[&Row], &Row, &Sample) -> Option<Revision>) {
        let all: Vec<&Row> = self.rows.iter().flat_map(Row::with_trials).collect();
        let mut revisions = Vec::new();
        for (place, row) in self.rows.iter().enumerate() {
            for (trial, row) in row.with_trials().enumerate() {
                for (index, sample) in row.samples.iter().enumerate() {
                    if sample.verdict.is_answer() && sample.verdict != Verdict::Solved {
                        revisions.extend(
                            review(&all, row, sample).map(|revision| (place, trial, index, revision)),
                        );
                    }
                }
            }
        }
        // Backwards, so that the first puzzle's reason is the one that stays.
        for (place, trial, index, Revision { verdict, why }) in revisions.into_iter().rev() {
            let row = &mut self.rows[place];
            let row = if trial == 0 { row } else { &mut row.trials[trial - 1] };
            row.samples[index].verdict = verdict;
            row.note = why.or(row.note.take());
        }
    }

    fn find_conflicts(&mut self) {
        let mut first: BTreeMap<u32, (&str, Verdict)> = BTreeMap::new();
        for row in self.rows.iter().flat_map(Row::with_trials) {
            for Sample { puzzle, verdict, .. } in
                row.answers().filter(|sample| sample.verdict != Verdict::Solved)
            {
                let (name, answer) = *first.entry(*puzzle).or_insert((&row.label, *verdict));
                if answer != *verdict {
                    let number = puzzle + 1;
                    self.conflicts.push(format!(
                        "puzzle {number}: {name} answers {answer}, but {} answers {verdict}",
                        row.label
                    ));
                }
            }
        }
    }

    /// Finds the winner, among those that take the most puzzles, and orders the rows by their ratio to it.
    fn rank(&mut self) {
        let rows = &mut self.rows;
        let able: Vec<(f64, &Row)> =
            rows.iter().filter(|row| row.solved() > 0).filter_map(|row| Some((row.score()?, row))).collect();
        let takes_all = able.iter().any(|(_, row)| row.unsupported.is_empty());
        let mut rivals: Vec<(f64, &Row)> =
            able.into_iter().filter(|(_, row)| row.unsupported.is_empty() || !takes_all).collect();
        order_by(&mut rivals, &|&(score, _)| Some(score));
        let Some(&(_, mut best)) = rivals.first() else { return };
        // Scores are of different puzzles where a share ran out, so a rival may yet win on the common ones.
        for &(_, rival) in rivals.iter().skip(1) {
            if rival.samples.len() != best.samples.len()
                && rival.ratio_to(best).is_some_and(|ratio| ratio.value < 1.0)
            {
                best = rival;
            }
        }
        let ratio = |row: &Row| {
            if row.index == best.index {
                Some(Ratio { value: 1.0, interval: None })
            } else {
                row.ratio_to(best)
            }
        };
        let ratios: Vec<Option<Ratio>> = rows.iter().map(ratio).collect();
        self.winner = Some(best.index);
        for (row, ratio) in rows.iter_mut().zip(ratios) {
            row.ratio = ratio;
        }
        order_by(rows, &|row| row.ratio.map(|ratio| ratio.value));
    }

    pub(crate) fn row(&self, entrant: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.index == entrant)
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.conflicts.is_empty() && self.rows.iter().all(|row| row.faults() == 0)
    }
}

/// The tasks of these runs, each once.
pub(crate) fn tasks<'a>(runs: impl IntoIterator<Item = &'a Results>) -> Vec<Task> {
    let mut tasks = Vec::new();
    for run in runs {
        if !tasks.contains(&run.plan.task) {
            tasks.push(run.plan.task);
        }
    }
    tasks
}

fn rows_by_set(plan: &Plan, runs: &[&Results]) -> BTreeMap<usize, Vec<Row>> {
    // What a trial's number means is in the plan of its own run.
    let mut grouped: BTreeMap<[usize; 3], (&Plan, Vec<&Measurement>)> = BTreeMap::new();
    for run in runs {
        for measurement in &run.measurements {
            let key = [measurement.set, measurement.entrant, measurement.trial];
            grouped.entry(key).or_insert((&run.plan, Vec::new())).1.push(measurement);
        }
    }
    let mut sets: BTreeMap<usize, Vec<Row>> = BTreeMap::new();
    for ([set, entrant, trial], (own_plan, measurements)) in grouped {
        let mut row = Row::new(plan, entrant, &label(plan, &plan.entrants[entrant]), &measurements);
        row.seed = own_plan.seed_of(trial);
        row.copy = own_plan.copy_of(trial);
        let rows = sets.entry(set).or_default();
        match rows.last_mut().filter(|last| last.index == entrant) {
            Some(first_trial) => first_trial.trials.push(row),
            None => rows.push(row),
        }
    }
    sets
}

struct Revision {
    verdict: Verdict,
    why: Option<String>,
}

fn says(row: &Row, puzzle: u32, verdict: Verdict) -> bool {
    row.sample(puzzle).is_some_and(|sample| sample.verdict == verdict)
}

/// Anyone's verified solution refutes a claim that there is none.
fn refutation(all: &[&Row], _: &Row, claim: &Sample) -> Option<Revision> {
    let witness = all.iter().find(|other| says(other, claim.puzzle, Verdict::Solved))?;
    let why = format!(
        "puzzle {}: it answered {}, but {} found a solution",
        claim.puzzle + 1,
        claim.verdict,
        witness.label
    );
    Some(Revision { verdict: Verdict::Wrong, why: Some(why) })
}

/// Where no referee could, only another backend confirms a claim: two outside programs may share one lie.
fn doubt(all: &[&Row], row: &Row, claim: &Sample) -> Option<Revision> {
    let is_independent =
        |other: &Row| other.entrant.backend().is_some_and(|name| Some(name) != row.entrant.backend());
    let is_confirmed = !claim.is_unchecked
        || all.iter().any(|other| is_independent(other) && says(other, claim.puzzle, claim.verdict));
    (!is_confirmed).then_some(Revision { verdict: Verdict::Unchecked, why: None })
}

/// The options that an entrant without a label shares with all others of its backend, if there are any others.
pub(crate) fn options_throughout(plan: &Plan, entrant: &Entrant) -> Vec<String> {
    let is_unlabelled = |entrant: &Entrant| entrant.spec.is_none() && entrant.backend().is_some();
    let family =
        plan.entrants.iter().filter(|other| is_unlabelled(other) && other.backend() == entrant.backend());
    let specs: Vec<Spec> = family.filter_map(|member| member.name.parse().ok()).collect();
    if is_unlabelled(entrant) && specs.len() > 1 { shared_options(&specs) } else { Vec::new() }
}

/// Its name, less the options that do not tell it from the rest of its sweep.
pub(crate) fn label(plan: &Plan, entrant: &Entrant) -> String {
    let shared = options_throughout(plan, entrant);
    match entrant.name.parse::<Spec>() {
        Ok(spec) if !shared.is_empty() => label_without(spec.name(), &spec, &shared),
        _ => entrant.name.clone(),
    }
}
