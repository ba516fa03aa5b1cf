//! The stored form of a run.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use sudoku_core::Error;

use crate::machine::{Build, Machine};
use crate::measurement::Kind;
use crate::plan::Plan;
use crate::{Measurement, Shard, invalid};

/// The format's version. Raise it with any change that an older file would not satisfy, and migrate in `parse`.
pub(crate) const VERSION: u32 = 1;

/// A run's plan, machine and measurements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub(crate) version: u32,
    /// Milliseconds since 1970, which also tells one run of a plan from another.
    pub(crate) started_ms: u64,
    pub(crate) finished: bool,
    pub(crate) machine: Machine,
    pub(crate) build: Build,
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    pub(crate) measurements: Vec<Measurement>,
}

impl Results {
    /// Reads saved results of this or any earlier version.
    ///
    /// It also reads a journal: results followed by further measurements, a line each. A last line that
    /// was cut off is left out.
    pub fn parse(json: &[u8]) -> Result<Results, Error> {
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let reader = || serde_json::Deserializer::from_slice(json);
        let bad =
            |error: serde_json::Error| invalid(format!("these are not whole benchmark results: {error}"));
        let version = Head::deserialize(&mut reader()).map_err(bad)?.version;
        if version != VERSION {
            return Err(invalid(format!(
                "the format is version {version}, and this release reads up to {VERSION}"
            )));
        }
        let mut reader = reader();
        let mut results = Results::deserialize(&mut reader).map_err(bad)?;
        for measurement in reader.into_iter() {
            match measurement {
                Ok(measurement) => results.measurements.push(measurement),
                Err(error) if error.is_eof() => break,
                Err(error) => return Err(bad(error)),
            }
        }
        match results.measurements.iter().position(|measurement| !results.fits(measurement)) {
            Some(index) => Err(invalid(format!("measurement {} does not fit the plan", index + 1))),
            None => Ok(results),
        }
    }

    fn fits(&self, measurement: &Measurement) -> bool {
        let Measurement { puzzles, outcomes, ns, steps, .. } = measurement;
        let (times, step_counts) =
            if measurement.kind == Kind::Single { (puzzles.len(), puzzles.len()) } else { (1, 0) };
        self.plan
            .sets
            .get(measurement.set)
            .is_some_and(|set| puzzles.iter().all(|&puzzle| puzzle < set.puzzles))
            && measurement.entrant < self.plan.entrants.len()
            && measurement.round < self.plan.rounds
            && (outcomes.len(), ns.len(), steps.len()) == (puzzles.len(), times, step_counts)
    }

    /// Writes the results as one line of JSON.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out, self)?;
        out.write_all(b"\n")
    }

    /// Whether the run came to its end.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Whether both are stages of the same run.
    pub fn is_same_run(&self, other: &Results) -> bool {
        (self.started_ms, self.shard, &self.plan) == (other.started_ms, other.shard, &other.plan)
    }

    /// How far the run has come, from 0 to 1, and what was last measured.
    pub fn progress(&self) -> (f64, String) {
        let Some(last) = self.measurements.last() else { return (0.0, String::new()) };
        let (set, rounds) = (&self.plan.sets[last.set].name, self.plan.rounds);
        let within = (last.round as f64 + 0.5) / rounds as f64;
        let what = format!("{set}: {}", self.plan.entrants[last.entrant].name);
        ((last.set as f64 + within) / self.plan.sets.len() as f64, what)
    }
}
