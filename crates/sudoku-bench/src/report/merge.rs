//! Joins shards, and runs of different entrants or tasks, into one report.

use std::collections::BTreeSet;

use sudoku_core::Error;

use super::Report;
use super::summary::tasks;
use crate::entrant::Entrant;
use crate::plan::Plan;
use crate::{Results, Task, invalid};

/// A run that is in the report.
struct Part {
    name: String,
    run: Results,
    /// The entrants that it supplies, by their place in the joint plan.
    entrants: BTreeSet<usize>,
}

struct Merger {
    plan: Plan,
    parts: Vec<Part>,
    problems: Vec<String>,
    remarks: Vec<String>,
}

pub(super) fn merge(named: Vec<(String, Results)>) -> Result<Report, Error> {
    let (_, first) = named.first().ok_or_else(|| invalid("there are no results to report"))?;
    let plan = Plan { entrants: Vec::new(), ..first.plan.clone() };
    let mut merger = Merger { plan, parts: Vec::new(), problems: Vec::new(), remarks: Vec::new() };
    for (name, run) in named {
        match merger.objection(&name, &run) {
            Some(objection) => merger.problems.push(format!("{objection}, and is left out")),
            None => merger.add(name, run),
        }
    }
    for task in tasks(merger.parts.iter().map(|part| &part.run)) {
        merger.name_missing_shards(task);
    }

    let mut runs: Vec<Results> = Vec::new();
    for part in merger.parts {
        // By shard, so that the order of the files does not matter.
        let place = runs.partition_point(|run| run.shard.index <= part.run.shard.index);
        runs.insert(place, part.run);
    }
    Ok(Report { problems: merger.problems, remarks: merger.remarks, ..Report::of(merger.plan, runs) })
}

impl Merger {
    /// Why this run cannot join the others.
    fn objection(&self, name: &str, run: &Results) -> Option<String> {
        let shard = run.shard;
        for Part { name: other_name, run: other, .. } in &self.parts {
            let is_same_field = run.plan.entrants == other.plan.entrants && run.plan.task == other.plan.task;
            let fits =
                if is_same_field { run.plan == other.plan } else { run.plan.is_same_contest(&other.plan) };
            if !fits || shard.count != other.shard.count {
                let parts = if fits { "number of shards".into() } else { run.plan.differences(&other.plan) };
                return Some(format!(
                    "{name} (shard {shard}) has a different plan from {other_name} ({parts})"
                ));
            }
            if is_same_field && shard == other.shard {
                return Some(format!("shard {shard} is doubled: {name} duplicates {other_name}"));
            }
        }
        let is_namesake =
            |own: &&Entrant| self.plan.entrants.iter().any(|known| known != *own && known.name == own.name);
        let namesake = run.plan.entrants.iter().find(is_namesake)?;
        Some(format!("{name} has another solver under the name `{}`", namesake.name))
    }

    fn add(&mut self, name: String, mut run: Results) {
        self.compare_origins(&name, &run);
        let mut entrants = BTreeSet::new();
        // For each of its entrants the place in the joint plan, unless an earlier run supplies it.
        let mut places = Vec::new();
        for entrant in &run.plan.entrants {
            let known = self.plan.entrants.iter().position(|known| known == entrant);
            let place = known.unwrap_or(self.plan.entrants.len());
            if known.is_none() {
                self.plan.entrants.push(entrant.clone());
            }
            let supplies_it = |part: &&Part| part.run.shard == run.shard && part.entrants.contains(&place);
            let earlier = self.parts_of(run.plan.task).find(supplies_it).map(|part| part.name.clone());
            places.push(earlier.is_none().then_some(place));
            match earlier {
                Some(source) => {
                    self.remarks.push(format!("{} is taken from {source}, not {name}", entrant.name))
                }
                None => _ = entrants.insert(place),
            }
        }
        run.measurements.retain_mut(|measurement| {
            let Some(place) = places[measurement.entrant] else { return false };
            measurement.entrant = place;
            true
        });
        self.parts.push(Part { name, run, entrants });
    }

    fn compare_origins(&mut self, name: &str, run: &Results) {
        let Some(Part { name: first_name, run: first, .. }) = self.parts.first() else { return };
        let shard = run.shard;
        if run.machine.cpu != first.machine.cpu {
            let cpus = format!("{}, not {}", run.machine.cpu, first.machine.cpu);
            self.problems.push(format!("{name} (shard {shard}) is from a different CPU: {cpus}"));
        }
        // The shards of one run must have one build, but a solver that is added later may well need another.
        match self.parts.iter().find(|part| part.run.plan == run.plan) {
            Some(sibling) if sibling.run.build != run.build => {
                self.problems
                    .push(format!("{name} (shard {shard}) is from a different build than {}", sibling.name));
            }
            Some(_) => {}
            // Only the entrants of one task are held against each other.
            None if self.parts_of(run.plan.task).next().is_none() => {}
            None => {
                let effort =
                    |plan: &Plan| (plan.rounds, plan.share_ns, plan.further_trials, plan.further_copies);
                let build = if run.build == first.build { "" } else { ", with another build" };
                let terms = if effort(&run.plan) == effort(&first.plan) {
                    ""
                } else {
                    ", with other rounds, share, trials or copies"
                };
                self.remarks.push(format!(
                    "the entrants of {name} ran apart from those of {first_name}{build}{terms}"
                ));
            }
        }
    }

    fn parts_of(&self, task: Task) -> impl Iterator<Item = &Part> + Clone {
        self.parts.iter().filter(move |part| part.run.plan.task == task)
    }

    fn name_missing_shards(&mut self, task: Task) {
        let entrants: BTreeSet<&usize> = self.parts_of(task).flat_map(|part| &part.entrants).collect();
        let count = self.parts[0].run.shard.count;
        let is_whole = |index: u16| {
            let parts = self.parts_of(task).filter(|part| part.run.shard.index == index);
            let supplied: BTreeSet<&usize> = parts.clone().flat_map(|part| &part.entrants).collect();
            parts.count() > 0 && supplied == entrants
        };
        let missing: Vec<String> =
            (1..=count).filter(|&index| !is_whole(index)).map(|index| format!("{index}/{count}")).collect();
        match &missing[..] {
            [] => {}
            [shard] => self.problems.push(format!("shard {shard} is missing")),
            shards => self.problems.push(format!("shards {} are missing", shards.join(", "))),
        }
    }
}
