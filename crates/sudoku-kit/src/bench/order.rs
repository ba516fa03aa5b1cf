//! From what a person asks of a front end to a campaign, and its run. Not part of the public API.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use sudoku_core::Error;

use super::{Allowance, Campaign, Report, Results, Shard, Store, Task, able_backends, with_referees};

/// A set is named after its argument, which may be a whole puzzle.
const LONGEST_NAME: usize = 200;

/// The options that the command and Python share. `None` stands for the usual choice.
#[derive(Debug)]
pub struct Order {
    /// What to do with each puzzle.
    pub task: Task,
    /// Whether no set was named, so that all the built-in ones get a short time each.
    pub is_quick_look: bool,
    /// Specs, or sweeps of them.
    pub backends: Option<Vec<String>>,
    /// Each `NAME=COMMAND`, or the name of an engine.
    pub externals: Vec<String>,
    /// The time for each puzzle.
    pub timeout: Option<Duration>,
    /// The time for each entrant on each set, where [`Duration::MAX`] is no bound.
    pub share: Option<Duration>,
    /// How many puzzles to take of each set.
    pub sample: Option<usize>,
    /// How often each measurement is taken.
    pub rounds: usize,
    /// How many seeds each backend gets.
    pub trials: usize,
    /// How many symmetric copies of each puzzle are run.
    pub copies: usize,
    /// The seed of the sample, the shuffles and the backends.
    pub seed: u64,
    /// Whether puzzles are replaced by symmetric copies.
    pub shuffles: bool,
    /// The part of the puzzles to run.
    pub shard: Option<Shard>,
}

impl Order {
    /// The backends that were named, or else all that can do the task.
    pub fn backends(&self) -> Vec<&str> {
        match &self.backends {
            Some(named) => named.iter().map(String::as_str).collect(),
            None => able_backends(self.task),
        }
    }

    /// The campaign with its referees, as yet without sets.
    pub fn campaign(&self) -> Result<Campaign, Error> {
        let usual = Allowance::usual(self.is_quick_look, self.sample.is_some() || self.shard.is_some());
        let share = self.share.unwrap_or(usual.share());
        let mut campaign = Campaign::new(sudoku_solvers::registry(), self.task)
            .with_timeout(self.timeout.unwrap_or(usual.timeout()))
            .with_share((share != Duration::MAX).then_some(share))
            .with_sample(self.sample)
            .with_rounds(self.rounds)
            .with_trials(self.trials)
            .with_copies(self.copies)
            .with_seed(self.seed)
            .with_shuffle(self.shuffles)
            .with_shard(self.shard.unwrap_or_default());
        for backend in self.backends() {
            campaign = campaign.with_backend(backend)?;
        }
        for external in &self.externals {
            campaign = match external.split_once('=') {
                Some((name, command)) => campaign.with_external(name, command)?,
                None => campaign.with_engine(external)?,
            };
        }
        with_referees(campaign)
    }
}

/// The name of the set that one of `all` the arguments gives: a file's own name where that is enough, so that
/// shards may keep it in different folders.
pub fn set_name(argument: &OsStr, all: &[OsString]) -> String {
    let short = Path::new(argument).file_name();
    let is_plain = all.iter().all(|other| other == argument || Path::new(other).file_name() != short);
    short.filter(|_| is_plain).unwrap_or(argument).to_string_lossy().chars().take(LONGEST_NAME).collect()
}

/// A campaign's results so far, and the file that keeps them, if any does.
pub struct Run {
    results: Results,
    store: Option<Store>,
}

impl Run {
    /// Starts afresh or, with `resume`, from what `out` holds.
    pub fn open(
        campaign: &Campaign,
        out: Option<&Path>,
        resume: bool,
        note: &mut dyn FnMut(String),
    ) -> Result<Run, Error> {
        let Some(path) = out else { return Ok(Run { results: campaign.start(), store: None }) };
        let (store, results) = Store::open(path, campaign, resume, note)?;
        Ok(Run { results, store: Some(store) })
    }

    /// Takes and saves the measurements that are lacking, and shows the results after each.
    pub fn complete(&mut self, campaign: &Campaign, mut show: impl FnMut(&Results)) -> Result<(), Error> {
        campaign.run(&mut self.results, |results, measurement| {
            show(results);
            self.store.as_mut().map_or(Ok(()), |store| store.add(results, measurement))
        })?;
        self.store.take().map_or(Ok(()), |store| store.close(&self.results))
    }

    /// The figures of what has been measured.
    pub fn into_report(self) -> Report {
        Report::new(self.results)
    }
}
