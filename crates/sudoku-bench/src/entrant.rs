//! Who takes part, and how each is entered.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sudoku_core::{Error, Puzzle, Spec};
use sudoku_export::Format;

use crate::engines::Engine;
use crate::function::Function;
use crate::plan::is_default;
use crate::{Campaign, Claim, Task, invalid};

/// A backend, an outside program or a function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrant {
    /// Its label, or else a backend's spec.
    pub(crate) name: String,
    /// The spec of a backend that has a label.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) spec: Option<String>,
    pub(crate) command: Option<String>,
    /// The format of the model, if the command takes one and not lines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) model: Option<String>,
    /// Whether it is the [`Engine`] of its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) engine: bool,
    /// That of an engine, or the name and version of a backend's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) version: Option<String>,
    /// Whether the command reads the lines of variants.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) variants: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) function: bool,
    /// Whether the function takes a whole batch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) batches: bool,
    /// The value of every option, so that a later change of defaults does not blur what was run.
    pub(crate) options: BTreeMap<String, String>,
    /// What its step is, if it reports steps.
    pub(crate) step: Option<String>,
}

/// How an entrant is given its puzzles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    /// In this process: singly, and in batches.
    Backend,
    /// In this process, singly.
    Function,
    /// In this process, in batches.
    BatchFunction,
    /// A process for each puzzle's model.
    Model,
    /// A process for each batch of lines.
    Lines,
}

impl Entrant {
    pub(crate) fn way(&self) -> Way {
        match (&self.command, &self.model) {
            (Some(_), Some(_)) => Way::Model,
            (Some(_), None) => Way::Lines,
            (None, _) if self.batches => Way::BatchFunction,
            (None, _) if self.function => Way::Function,
            (None, _) => Way::Backend,
        }
    }

    /// Whether a further trial gives it another seed.
    pub(crate) fn takes_seed(&self) -> bool {
        self.way() == Way::Backend || self.command.as_ref().is_some_and(|command| command.contains("{seed}"))
    }

    /// A backend's spec.
    pub(crate) fn spec(&self) -> Option<&str> {
        (self.way() == Way::Backend).then(|| self.spec.as_deref().unwrap_or(&self.name))
    }

    /// A backend's name, without its options.
    pub(crate) fn backend(&self) -> Option<&str> {
        self.spec().map(backend_of)
    }
}

pub(crate) fn backend_of(spec: &str) -> &str {
    spec.split_once(':').map_or(spec, |(name, _)| name)
}

impl Campaign {
    /// Enters a backend, or each combination of a [sweep](Spec::sweep).
    ///
    /// `LABEL=SPEC` names it. The combinations of a labelled sweep add the options that differ to the label.
    pub fn with_backend(mut self, sweep: &str) -> Result<Campaign, Error> {
        let (label, sweep) = match sweep.split_once('=') {
            Some((label, sweep)) if !label.contains(':') => (Some(label.trim()), sweep),
            _ => (None, sweep),
        };
        let specs = Spec::sweep(sweep)?;
        let shared = shared_options(&specs);
        for spec in &specs {
            let factory = self.registry.factory(spec.name())?;
            let text = spec.to_string();
            let declared = factory.options();
            let defaults = declared.iter().map(|option| (option.name(), option.default()));
            let options = defaults.chain(spec.options()).map(|(name, value)| (name.into(), value.into()));
            let solver = factory.solver(&text)?;
            self.enter(Entrant {
                name: label.map_or(text.clone(), |label| label_without(label, spec, &shared)),
                options: options.collect(),
                step: solver.capabilities().step().map(Into::into),
                version: solver.capabilities().engine().map(Into::into),
                spec: label.and(Some(text)),
                ..Entrant::default()
            })?;
        }
        Ok(self)
    }

    /// Enters a shell command that reads a puzzle a line, and prints what `solve` or `count` would.
    /// It is given no variant. `{seed}` in it stands for the seed of the [trial](Campaign::with_trials).
    pub fn with_external(mut self, name: &str, command: &str) -> Result<Campaign, Error> {
        self.enter(program(name, command)?)?;
        Ok(self)
    }

    /// As [`Campaign::with_external`], for a command that also reads a variant's line, which is its ISS text.
    pub fn with_variant_external(mut self, name: &str, command: &str) -> Result<Campaign, Error> {
        self.enter(Entrant { variants: true, ..program(name, command)? })?;
        Ok(self)
    }

    /// Enters a shell command that solves one exported model, in the [format](Format) of this name.
    ///
    /// `{model}` and `{answer}` in it stand for the files. Without them, the model is its standard input and
    /// the answer its standard output. `{seed}` stands for the seed of the [trial](Campaign::with_trials). To count,
    /// it is run again with each solution forbidden, which the formats `dlx` and `graph` cannot say.
    pub fn with_model_external(mut self, name: &str, format: &str, command: &str) -> Result<Campaign, Error> {
        if matches!(format.parse()?, Format::Dlx | Format::Graph) && self.plan.task != Task::Solve {
            return Err(invalid(format!(
                "{format} cannot forbid a solution, so the task of `{name}` must be solve"
            )));
        }
        self.enter(Entrant { model: Some(format.into()), ..program(name, command)? })?;
        Ok(self)
    }

    /// Enters an installed engine by its name: `cadical`, `kissat`, `minisat`, `cbc`, `highs` or `glpsol`, or through
    /// MiniZinc `gecode`, `chuffed` or `cp-sat`.
    pub fn with_engine(mut self, name: &str) -> Result<Campaign, Error> {
        let engine = Engine::installed(name)?;
        engine.format.parse::<Format>()?;
        self.enter(Entrant {
            model: Some(engine.format.into()),
            engine: true,
            version: engine.version.clone(),
            ..program(name, &engine.command)?
        })?;
        self.engines.insert(name.into(), engine);
        Ok(self)
    }

    /// Enters a function, which is given a puzzle, the task and the time-out. It is timed on one puzzle at
    /// a time, and its claims are checked like any other. Nothing stops it: a late answer is a time-out.
    ///
    /// ```
    /// use sudoku_bench::{Campaign, Claim, Report, Task};
    ///
    /// let campaign = Campaign::new(sudoku_core::Registry::new(), Task::Solve)
    ///     .with_function("idle", |_puzzle, _task, _timeout| Ok(Claim::Unknown))?
    ///     .with_set("tiny", vec!["1.....2..3.....4".parse()?]);
    /// let mut results = campaign.start();
    /// campaign.run(&mut results, |_, _| Ok(()))?;
    /// assert!(Report::new(results).puzzles_csv().contains("tiny,idle,1,gave up"));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn with_function(
        mut self,
        name: &str,
        function: impl Fn(&Puzzle, Task, Duration) -> Result<Claim, String> + Send + Sync + 'static,
    ) -> Result<Campaign, Error> {
        self.enter(Entrant { name: name.into(), function: true, ..Entrant::default() })?;
        if self.functions.insert(name.into(), Function(Box::new(function))).is_some() {
            return Err(named_twice(name));
        }
        Ok(self)
    }

    /// Enters a function that takes a whole batch, as a neural network does, and gives a claim or an error for
    /// each puzzle. A batch has up to 4096 puzzles of one shape, and is timed as one, so there are no latencies.
    /// Its time-out is that of its puzzles together. Nothing stops it: late answers are all time-outs.
    ///
    /// ```
    /// use sudoku_bench::{Campaign, Claim, Report, Task};
    ///
    /// let campaign = Campaign::new(sudoku_core::Registry::new(), Task::Solve)
    ///     .with_batch_function("idle", |puzzles, _task, _timeout| vec![Ok(Claim::Unknown); puzzles.len()])?
    ///     .with_set("tiny", vec!["1.....2..3.....4".parse()?]);
    /// let mut results = campaign.start();
    /// campaign.run(&mut results, |_, _| Ok(()))?;
    /// assert!(Report::new(results).puzzles_csv().contains("tiny,idle,1,gave up"));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn with_batch_function(
        mut self,
        name: &str,
        function: impl Fn(&[Puzzle], Task, Duration) -> Vec<Result<Claim, String>> + Send + Sync + 'static,
    ) -> Result<Campaign, Error> {
        self.enter(Entrant { name: name.into(), function: true, batches: true, ..Entrant::default() })?;
        if self.batch_functions.insert(name.into(), Function(Box::new(function))).is_some() {
            return Err(named_twice(name));
        }
        Ok(self)
    }

    fn enter(&mut self, entrant: Entrant) -> Result<(), Error> {
        if entrant.name.trim().is_empty() {
            return Err(invalid("a solver's name cannot be empty"));
        }
        match self.plan.entrants.iter().find(|known| known.name == entrant.name) {
            Some(known) if *known == entrant => {}
            Some(_) => return Err(named_twice(&entrant.name)),
            None => self.plan.entrants.push(entrant),
        }
        Ok(())
    }
}

fn named_twice(name: &str) -> Error {
    invalid(format!("two solvers are named `{name}`"))
}

fn program(name: &str, command: &str) -> Result<Entrant, Error> {
    if name.trim().is_empty() || command.trim().is_empty() {
        return Err(invalid("an outside solver needs a name and a command"));
    }
    Ok(Entrant { name: name.into(), command: Some(command.into()), ..Entrant::default() })
}

/// The options that all these specs set alike, each as `OPTION=VALUE`.
pub(crate) fn shared_options(specs: &[Spec]) -> Vec<String> {
    let is_shared = |option: &(&str, &str)| specs.iter().all(|spec| spec.options().any(|own| own == *option));
    let shared = specs.iter().take(1).flat_map(Spec::options).filter(is_shared);
    shared.map(|(name, value)| format!("{name}={value}")).collect()
}

/// A name, followed by those options of a spec that are not shared.
pub(crate) fn label_without(name: &str, spec: &Spec, shared: &[String]) -> String {
    let options = spec.options().map(|(name, value)| format!("{name}={value}"));
    let own: Vec<String> = options.filter(|option| !shared.contains(option)).collect();
    if own.is_empty() { name.into() } else { format!("{name}:{}", own.join(",")) }
}
