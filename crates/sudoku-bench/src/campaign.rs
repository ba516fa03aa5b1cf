use std::io;
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};
use sudoku_core::{Budget, Cancel, Error, Puzzle, Registry, Rng, Spec, Symmetry};

use crate::machine::{Build, Machine};
use crate::plan::{Entrant, Plan, SetInfo, nanoseconds};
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
    pub(crate) cancel: Cancel,
    sets: Vec<Vec<Puzzle>>,
    shard: Shard,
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
            cancel: Cancel::new(),
            sets: Vec::new(),
            shard: Shard::default(),
            build,
        }
    }

    /// Enters a backend, or each combination of a [sweep](Spec::sweep).
    pub fn with_backend(mut self, sweep: &str) -> Result<Campaign, Error> {
        for spec in Spec::sweep(sweep)? {
            let (name, factory) = (spec.to_string(), self.registry.factory(spec.name())?);
            let step = factory.solver(&name)?.capabilities().step().map(Into::into);
            let declared = factory.options();
            let defaults = declared.iter().map(|option| (option.name(), option.default()));
            let options =
                defaults.chain(spec.options()).map(|(name, value)| (name.into(), value.into())).collect();
            self.enter(Entrant { name, command: None, options, step })?;
        }
        Ok(self)
    }

    /// Enters a shell command that reads a puzzle a line, and prints what `solve` or `count` would.
    pub fn with_external(mut self, name: &str, command: &str) -> Result<Campaign, Error> {
        if name.trim().is_empty() || command.trim().is_empty() {
            return Err(invalid("an outside solver needs a name and a command"));
        }
        self.enter(Entrant {
            name: name.into(),
            command: Some(command.into()),
            options: Default::default(),
            step: None,
        })?;
        Ok(self)
    }

    fn enter(&mut self, entrant: Entrant) -> Result<(), Error> {
        match self.plan.entrants.iter().find(|known| known.name == entrant.name) {
            Some(known) if *known == entrant => {}
            Some(_) => return Err(invalid(format!("two solvers are named `{}`", entrant.name))),
            None => self.plan.entrants.push(entrant),
        }
        Ok(())
    }

    /// Adds a backend that checks counts and claims of no solution, outside the timer. The next one is
    /// asked when one disagrees or runs out of time. Without any, entrants are checked against each other.
    pub fn with_referee(mut self, spec: &str) -> Result<Campaign, Error> {
        self.registry.solver(spec)?;
        self.referees.push(spec.into());
        Ok(self)
    }

    /// Adds a set of puzzles.
    pub fn with_set(self, name: &str, puzzles: Vec<Puzzle>) -> Campaign {
        self.with_any_set(name.into(), None, puzzles)
    }

    /// Adds a set as the point of a scaling study at which `quantity` has this value.
    pub fn with_scaling_set(self, quantity: &str, value: u64, puzzles: Vec<Puzzle>) -> Campaign {
        self.with_any_set(format!("{quantity} {value}"), Some((quantity.into(), value)), puzzles)
    }

    fn with_any_set(mut self, name: String, scale: Option<(String, u64)>, puzzles: Vec<Puzzle>) -> Campaign {
        let hash = puzzles
            .iter()
            .fold(Sha256::new(), |hash, puzzle| hash.chain_update(format!("{} {puzzle}\n", puzzle.shape())));
        self.plan.sets.push(SetInfo {
            name,
            puzzles: puzzles.len(),
            sha256: format!("{:x}", hash.finalize()),
            scale,
        });
        self.sets.push(puzzles);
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

    /// Records the compiler and the commit of the program that runs the campaign.
    pub fn with_build(mut self, compiler: Option<&str>, commit: Option<&str>) -> Campaign {
        (self.build.compiler, self.build.commit) = (compiler.map(Into::into), commit.map(Into::into));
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
            measurements: Vec::new(),
        }
    }

    /// Checks that saved results belong to this campaign, on this kind of machine and this build.
    pub fn check(&self, results: &Results) -> Result<(), Error> {
        Err(invalid(if results.plan != self.plan {
            format!("the saved run has a different plan: {}", results.plan.differences(&self.plan))
        } else if results.shard != self.shard {
            format!("the saved run is shard {}, not {}", results.shard, self.shard)
        } else if results.machine.cpu != Machine::this().cpu {
            format!("the saved run is from a different CPU: {}", results.machine.cpu)
        } else if results.build != self.build {
            "the saved run is from a different build of the program".into()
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
        for set in 0..self.sets.len() {
            let puzzles = self.prepare(set);
            Heat::new(self, set, &puzzles, Log { results, save: &mut save }).run()?;
        }
        results.finished |= !self.cancel.is_cancelled();
        Ok(())
    }

    /// This shard's puzzles with their positions in the set, in a seeded order, so that any first few are a
    /// fair sample.
    fn prepare(&self, set: usize) -> Vec<(usize, Puzzle)> {
        let (puzzles, seed) = (&self.sets[set], self.plan.seed);
        let mut order: Vec<usize> = (0..puzzles.len()).collect();
        Rng::new(seed).shuffle(&mut order);
        order.truncate(self.plan.size(&self.plan.sets[set]));
        let copy = |position: usize| match &puzzles[position] {
            puzzle if self.plan.shuffle => {
                Symmetry::random(puzzle.shape(), &mut Rng::stream(seed, position as u64)).apply(puzzle)
            }
            puzzle => puzzle.clone(),
        };
        let own = order.into_iter().skip(usize::from(self.shard.index) - 1).step_by(self.shard.count.into());
        own.map(|position| (position, copy(position))).collect()
    }

    pub(crate) fn budget(&self, time: Duration) -> Budget {
        Budget::unlimited().with_time(time).with_cancel(self.cancel.clone())
    }
}
