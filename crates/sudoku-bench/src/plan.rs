//! What is to be measured. Results can be merged or resumed only under the same plan.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sudoku_core::{Error, Goal};

use crate::entrant::Entrant;
use crate::invalid;

/// What every entrant is asked to do with each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// Find one solution.
    Solve,
    /// Count up to two.
    Unique,
    /// Count up to this limit.
    Count(u64),
}

impl Task {
    pub(crate) fn goal(self) -> Goal {
        if self == Task::Solve { Goal::Solve } else { Goal::Count(self.limit().into()) }
    }

    pub(crate) fn limit(self) -> u64 {
        match self {
            Task::Solve => 1,
            Task::Unique => 2,
            Task::Count(limit) => limit,
        }
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Task::Solve => f.write_str("solve"),
            Task::Unique => f.write_str("unique"),
            Task::Count(u64::MAX) => f.write_str("count"),
            Task::Count(limit) => write!(f, "count to {limit}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) task: Task,
    pub(crate) seed: u64,
    pub(crate) shuffle: bool,
    pub(crate) sample: Option<usize>,
    pub(crate) rounds: usize,
    /// The seeds that follow the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) further_trials: usize,
    /// The symmetric copies of each puzzle that follow the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) further_copies: usize,
    pub(crate) timeout_ns: u64,
    /// The time that an entrant may spend on a set.
    pub(crate) share_ns: Option<u64>,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) sets: Vec<SetInfo>,
}

impl Plan {
    pub(crate) fn timeout(&self) -> Duration {
        Duration::from_nanos(self.timeout_ns)
    }

    /// The main figures are those of trial 0. The next trials have the further seeds, and then the further copies.
    pub(crate) fn last_trial(&self) -> usize {
        self.further_trials.saturating_add(self.further_copies)
    }

    /// Which symmetric copy of the puzzles a trial has.
    pub(crate) fn copy_of(&self, trial: usize) -> usize {
        trial.saturating_sub(self.further_trials)
    }

    /// The entrants' seed in a trial.
    pub(crate) fn seed_of(&self, trial: usize) -> u64 {
        if self.copy_of(trial) > 0 { self.seed } else { self.seed.wrapping_add(trial as u64) }
    }

    /// A command with the seed of a trial in place of `{seed}`.
    pub(crate) fn seeded(&self, command: &str, trial: usize) -> String {
        /// Most engines take no seed above two thousand million.
        const SEEDS: u64 = 1_000_000_000;
        command.replace("{seed}", &(self.seed_of(trial) % SEEDS).to_string())
    }

    /// Whether both give their entrants the same puzzles, with the same limit.
    pub(crate) fn is_same_contest(&self, other: &Plan) -> bool {
        let terms = |plan: &Plan| (plan.seed, plan.shuffle, plan.sample, plan.timeout_ns);
        let hashes = self.sets.iter().map(|set| &set.sha256);
        terms(self) == terms(other) && hashes.eq(other.sets.iter().map(|set| &set.sha256))
    }

    /// How many of a set's puzzles are in the run.
    pub(crate) fn size(&self, set: &SetInfo) -> usize {
        self.sample.map_or(set.puzzles, |sample| sample.min(set.puzzles))
    }

    /// The names of the parts in which two plans differ.
    pub(crate) fn differences(&self, other: &Plan) -> String {
        let parts = [
            ("task", self.task != other.task),
            ("seed", self.seed != other.seed),
            ("shuffling", self.shuffle != other.shuffle),
            ("sample", self.sample != other.sample),
            ("rounds", self.rounds != other.rounds),
            ("trials", self.further_trials != other.further_trials),
            ("copies", self.further_copies != other.further_copies),
            ("time-out", self.timeout_ns != other.timeout_ns),
            ("share", self.share_ns != other.share_ns),
            ("backends", self.entrants != other.entrants),
            ("sets", self.sets != other.sets),
        ];
        parts.iter().filter(|(_, differs)| *differs).map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SetInfo {
    pub(crate) name: String,
    pub(crate) puzzles: usize,
    pub(crate) sha256: String,
    /// The quantity that a scaling study varies, and its value in this set.
    pub(crate) scale: Option<(String, u64)>,
}

/// One of several equal parts of a campaign, written `I/N` with I from 1. The default is the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) index: u16,
    pub(crate) count: u16,
}

impl Default for Shard {
    fn default() -> Shard {
        Shard { index: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard, Error> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Shard { index: index.parse().ok()?, count: count.parse().ok()? })
        });
        shard.filter(|shard| (1..=shard.count).contains(&shard.index)).ok_or_else(|| {
            invalid(format!("`{text}` is not a shard: write I/N with I from 1 to N, as in 1/4"))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Shard, Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

/// For the fields that a file leaves out while they say nothing.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
