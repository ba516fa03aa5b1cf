//! A campaign's settings, and its run. Its entrants are added in `entrant`, and its puzzles in `sets`.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, SystemTime};

use sudoku_core::{Budget, Cancel, Error, Puzzle, Registry, Solver};

use crate::engines::Engine;
use crate::entrant::{Entrant, Way};
use crate::function::{BatchFunction, Function};
use crate::machine::{Build, Machine};
use crate::plan::{Plan, nanoseconds};
use crate::results::VERSION;
use crate::runner::{Heat, Log};
use crate::{Measurement, Results, Shard, Task, invalid};

/// What to measure, on what, and how. See the [crate] for an example.
///
/// By default there are three rounds, a time-out of a second, seed 0, shuffled puzzles, and no bound on an
/// entrant's share of time.
#[derive(Debug)]
pub struct Campaign {
    pub(crate) registry: Registry,
    pub(crate) plan: Plan,
    pub(crate) referees: Vec<String>,
    pub(crate) functions: HashMap<String, Function>,
    pub(crate) batch_functions: HashMap<String, BatchFunction>,
    pub(crate) engines: HashMap<String, Engine>,
    /// The command that calls [`probe`](crate::probe), or nothing.
    pub(crate) probe: Vec<String>,
    pub(crate) cancel: Cancel,
    /// What each search's budget starts from.
    base_budget: Budget,
    /// Empty if the plan is a saved one, whose puzzles are in its results.
    pub(crate) sets: Vec<Vec<Puzzle>>,
    pub(crate) shard: Shard,
    build: Build,
}

impl Campaign {
    /// A campaign with no entrant and no set yet.
    pub fn new(registry: Registry, task: Task) -> Campaign {
        let plan = Plan {
            task,
            seed: 0,
            shuffle: true,
            sample: None,
            rounds: 3,
            further_trials: 0,
            further_copies: 0,
            timeout_ns: 1_000_000_000,
            share_ns: None,
            entrants: Vec::new(),
            sets: Vec::new(),
        };
        let build = Build {
            version: env!("CARGO_PKG_VERSION").into(),
            compiler: None,
            commit: None,
            debug: cfg!(debug_assertions),
        };
        Campaign {
            registry,
            plan,
            referees: Vec::new(),
            functions: HashMap::new(),
            batch_functions: HashMap::new(),
            engines: HashMap::new(),
            probe: Vec::new(),
            cancel: Cancel::new(),
            base_budget: Budget::unlimited(),
            sets: Vec::new(),
            shard: Shard::default(),
            build,
        }
    }

    /// The campaign that saved results belong to, with their plan and puzzles, to [run](Campaign::run) on them.
    ///
    /// Referees, the probe and functions are not saved, so add them again. The [commands](Results::commands)
    /// of outside programs are, and will be run.
    pub fn resuming(registry: Registry, results: &Results) -> Result<Campaign, Error> {
        if results.puzzles.len() != results.plan.sets.len() {
            return Err(invalid("these results do not hold their puzzles: give the run's arguments again"));
        }
        let mut campaign = Campaign::new(registry, results.plan.task);
        for entrant in results.plan.entrants.iter().filter(|entrant| entrant.engine) {
            let engine = Engine::installed(&entrant.name)?;
            if engine.version != entrant.version {
                return Err(invalid(format!(
                    "the saved run is from a different version of `{}`",
                    entrant.name
                )));
            }
            campaign.engines.insert(entrant.name.clone(), engine);
        }
        Ok(Campaign { plan: results.plan.clone(), shard: results.shard, ..campaign })
    }

    /// Adds a backend that checks counts and claims of no solution, outside the timer. The next one is
    /// asked when one disagrees or runs out of time. Without any, only other backends can confirm a claim.
    pub fn with_referee(mut self, spec: &str) -> Result<Campaign, Error> {
        self.registry.solver(spec)?;
        self.referees.push(spec.into());
        Ok(self)
    }

    /// Measures each entrant's peak memory, in processes of its own. `command` is a program and its
    /// arguments, and must call [`probe`](crate::probe) with the same registry.
    pub fn with_probe(self, command: Vec<String>) -> Campaign {
        Campaign { probe: command, ..self }
    }

    /// Sets how many seeds each backend, engine and command with `{seed}` gets, at least one. A report shows the spread.
    pub fn with_trials(mut self, trials: usize) -> Campaign {
        self.plan.further_trials = trials.saturating_sub(1);
        self
    }

    /// Sets how many symmetric copies of each puzzle are run, at least one. A report shows the spread. The copies of a
    /// variant are the mirror images and turns that keep its rules, over and over.
    pub fn with_copies(mut self, copies: usize) -> Campaign {
        self.plan.further_copies = copies.saturating_sub(1);
        self
    }

    /// Takes only this many puzzles of each set, chosen by the seed.
    pub fn with_sample(mut self, sample: impl Into<Option<usize>>) -> Campaign {
        self.plan.sample = sample.into();
        self
    }

    /// Sets the seed of the sample, the shuffles and the backends.
    pub fn with_seed(mut self, seed: u64) -> Campaign {
        self.plan.seed = seed;
        self
    }

    /// Sets whether each puzzle is replaced by a random symmetric copy.
    pub fn with_shuffle(mut self, shuffle: bool) -> Campaign {
        self.plan.shuffle = shuffle;
        self
    }

    /// Sets how often each measurement is taken, at least once.
    pub fn with_rounds(mut self, rounds: usize) -> Campaign {
        self.plan.rounds = rounds.max(1);
        self
    }

    /// Sets the time allowed for each puzzle.
    pub fn with_timeout(mut self, timeout: Duration) -> Campaign {
        self.plan.timeout_ns = nanoseconds(timeout);
        self
    }

    /// Bounds the time of each entrant on each set. A slow one then covers only the first puzzles.
    pub fn with_share(mut self, share: impl Into<Option<Duration>>) -> Campaign {
        self.plan.share_ns = share.into().map(nanoseconds);
        self
    }

    /// Runs only this part.
    pub fn with_shard(self, shard: Shard) -> Campaign {
        Campaign { shard, ..self }
    }

    /// Stops the run, unfinished, when `cancel` is triggered.
    pub fn with_cancel(self, cancel: Cancel) -> Campaign {
        Campaign { cancel, ..self }
    }

    /// Has every search [poll](Budget::with_poll) this, inside the timer. To stop the whole run and not just one
    /// search, it must trigger the campaign's [`Cancel`].
    pub fn with_poll(self, should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Campaign {
        Campaign { base_budget: Budget::unlimited().with_poll(should_stop), ..self }
    }

    /// Records the compiler and the commit of the program that runs the campaign.
    pub fn with_build(mut self, compiler: Option<&str>, commit: Option<&str>) -> Campaign {
        self.build.compiler = compiler.map(Into::into);
        self.build.commit = commit.map(Into::into);
        self
    }

    /// Results with no measurement yet.
    pub fn start(&self) -> Results {
        Results {
            version: VERSION,
            started_ms: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64),
            finished: false,
            machine: Machine::this(),
            build: self.build.clone(),
            plan: self.plan.clone(),
            shard: self.shard,
            puzzles: (0..self.sets.len()).map(|set| self.saved_puzzles(set)).collect(),
            measurements: Vec::new(),
        }
    }

    /// Checks that saved results belong to this campaign, on this kind of machine and this build.
    pub fn check(&self, results: &Results) -> Result<(), Error> {
        let is_absent = |entrant: &&Entrant| match entrant.way() {
            Way::Function => !self.functions.contains_key(&entrant.name),
            Way::BatchFunction => !self.batch_functions.contains_key(&entrant.name),
            Way::Backend | Way::Model | Way::Lines => false,
        };
        let absent = self.plan.entrants.iter().find(is_absent);
        Err(invalid(if results.plan != self.plan {
            format!("the saved run has a different plan: {}", results.plan.differences(&self.plan))
        } else if results.shard != self.shard {
            format!("the saved run is shard {}, not {}", results.shard, self.shard)
        } else if results.machine.cpu != Machine::this().cpu {
            format!("the saved run is from a different CPU: {}", results.machine.cpu)
        } else if results.build != self.build {
            "the saved run is from a different build of the program".into()
        } else if let Some(entrant) = absent {
            format!("`{}` is a function of the program that began the run", entrant.name)
        } else {
            return Ok(());
        }))
    }

    /// Takes the measurements that `results` still lacks, one thread at a time.
    ///
    /// Each is shown to `save` as soon as it has been added, outside the timer. An error from `save` ends the run.
    pub fn run(
        &self,
        results: &mut Results,
        mut save: impl FnMut(&Results, &Measurement) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.check(results)?;
        // What is added needs the present format, which only adds to the earlier one.
        results.version = VERSION;
        for set in 0..self.plan.sets.len() {
            for copy in 0..=self.plan.further_copies {
                let puzzles = self.prepare(set, copy, results)?;
                let heat = Heat::new(self, set, &puzzles, Log { results, save: &mut save });
                if copy == 0 { heat.run() } else { heat.run_copy(copy) }?;
            }
        }
        results.finished |= !self.cancel.is_cancelled();
        Ok(())
    }

    pub(crate) fn budget(&self, time: Duration) -> Budget {
        self.base_budget.clone().with_time(time).with_cancel(self.cancel.clone())
    }

    /// A backend under the time-out, with the seed of a trial.
    pub(crate) fn solver(&self, spec: &str, trial: usize) -> Result<Solver, Error> {
        let solver = self.registry.solver(spec)?;
        Ok(solver.with_seed(self.plan.seed_of(trial)).with_budget(self.budget(self.plan.timeout())))
    }
}
