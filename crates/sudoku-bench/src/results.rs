//! The stored form of a run.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Read, Write};

use serde::{Deserialize, Deserializer, Serialize};
use sudoku_core::Error;

use crate::machine::{Build, Machine};
use crate::plan::Plan;
use crate::sets::SavedPuzzle;
use crate::{Measurement, Shard, invalid};

/// The format's version. Raise it with any change that an older file would not satisfy, and migrate in `read`.
/// Versions 2 and 3 only added fields, each with a default.
pub(crate) const VERSION: u32 = 3;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A run's plan, machine and measurements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    #[serde(deserialize_with = "known_version")]
    pub(crate) version: u32,
    /// Milliseconds since 1970, which also tells one run of a plan from another.
    pub(crate) started_ms: u64,
    pub(crate) finished: bool,
    pub(crate) machine: Machine,
    pub(crate) build: Build,
    pub(crate) plan: Plan,
    pub(crate) shard: Shard,
    /// For each set, this shard's puzzles in the order of the run. Version 1 has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) puzzles: Vec<Vec<SavedPuzzle>>,
    pub(crate) measurements: Vec<Measurement>,
}

impl Results {
    /// Reads saved results of this or any earlier version.
    ///
    /// It also reads a journal: results followed by further measurements, a line each. A last line that
    /// was cut off is left out.
    pub fn parse(mut json: &[u8]) -> Result<Results, Error> {
        Results::read(&mut json)
    }

    /// As [`Results::parse`], without holding the text, so that whatever a run could hold can be read again.
    pub(crate) fn read(source: &mut dyn Read) -> Result<Results, Error> {
        let bad = |error: &dyn Display| invalid(format!("these are not whole benchmark results: {error}"));
        let mut source = BufReader::new(source);
        if source.fill_buf().map_err(|error| bad(&error))?.starts_with(BYTE_ORDER_MARK) {
            source.consume(BYTE_ORDER_MARK.len());
        }
        let mut reader = serde_json::Deserializer::from_reader(source);
        let mut results = Results::deserialize(&mut reader).map_err(|error| bad(&error))?;
        loop {
            match Measurement::deserialize(&mut reader) {
                Ok(measurement) => results.measurements.push(measurement),
                Err(error) if error.is_eof() => break,
                Err(error) => return Err(bad(&error)),
            }
        }
        match results.measurements.iter().position(|measurement| !results.fits(measurement)) {
            Some(index) => Err(invalid(format!("measurement {} does not fit the plan", index + 1))),
            None => Ok(results),
        }
    }

    fn fits(&self, measurement: &Measurement) -> bool {
        let Some(set) = self.plan.sets.get(measurement.set) else { return false };
        measurement.is_consistent()
            && u32::try_from(set.puzzles).is_ok()
            && measurement.puzzles.iter().all(|&puzzle| (puzzle as usize) < set.puzzles)
            && measurement.entrant < self.plan.entrants.len()
            && measurement.round < self.plan.rounds
            && measurement.trial <= self.plan.last_trial()
    }

    /// The shell commands of the outside programs, which going on with this run would start.
    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.plan.entrants.iter().filter_map(|entrant| entrant.command.as_deref())
    }

    /// Writes the results as one line of JSON.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut out as &mut dyn Write, self)?;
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
        let set = &self.plan.sets[last.set].name;
        let within = (last.round as f64 + 0.5) / self.plan.rounds as f64;
        let what = format!("{set}: {}", self.plan.entrants[last.entrant].name);
        ((last.set as f64 + within) / self.plan.sets.len() as f64, what.replace(char::is_control, " "))
    }
}

/// The version comes first in a file, so a later format is named as such before any of it is misread.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        version @ 1..=VERSION => Ok(version),
        version => Err(serde::de::Error::custom(format!(
            "the format is version {version}, and this release reads up to {VERSION}"
        ))),
    }
}
