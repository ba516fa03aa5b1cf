//! The arguments that say who is measured, and how.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sudoku_kit::bench::{Campaign, Order, Shard, Task};

use crate::common::options;

const ROUNDS: u16 = 3;
const COUNT_LIMIT: u128 = 1_000_000;

// Every default is applied later, so that `--resume` can tell whether any of these was given.
#[derive(clap::Args, Default, PartialEq)]
#[group(id = "plan")]
pub struct Args {
    /// A backend to enter, or `none`; `|` between values sweeps them [default: all that can do the task]
    #[arg(long, short, value_name = "[LABEL=]SPEC")]
    backend: Vec<String>,

    /// A program to enter, which reads a puzzle a line and prints what `solve` or `count` would; or one of the
    /// engines cadical, kissat, minisat, cbc, highs, glpsol, gecode, chuffed and cp-sat
    #[arg(long, value_name = "NAME=COMMAND|ENGINE")]
    external: Vec<String>,

    /// As --external, for a program that also reads variants, as lines of ISS text
    #[arg(long, value_name = "NAME=COMMAND")]
    external_variants: Vec<String>,

    /// A program that solves one model in a format of `export`, or reduced-lp or reduced-mps; {model} and {answer}
    /// are its files
    #[arg(long, value_name = "NAME=FORMAT:COMMAND")]
    external_model: Vec<String>,

    /// What to do with each puzzle [default: solve]
    #[arg(long, value_enum)]
    task: Option<TaskName>,

    /// With --task count, stop at this many [default: 1000000]
    #[arg(long, value_name = "N|none", value_parser = options::limit)]
    limit: Option<u128>,

    /// Take only this many puzzles of each set, chosen by the seed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,

    /// The time allowed for each puzzle [default: 1s, or 250ms for the quick look]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,

    /// The time that each backend may spend on each set [default: 5s; 60s with --sample or --shard; 300ms for the quick look]
    #[arg(long, value_name = "TIME|none", value_parser = share)]
    share: Option<Duration>,

    /// How often each measurement is taken [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    rounds: Option<u16>,

    /// The seed of the sample, the shuffles and the backends [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Use the puzzles as they are, and not random symmetric copies
    #[arg(long)]
    no_shuffle: bool,

    /// Give each backend, engine and command with {seed} this many seeds, and show the spread [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    trials: Option<u16>,

    /// Run this many symmetric copies of each puzzle, and show the spread [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    copies: Option<u16>,

    /// Run only this part of the puzzles; `report` merges the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TaskName {
    /// Find one solution
    Solve,
    /// Count up to two
    Unique,
    /// Count up to --limit
    Count,
}

fn share(text: &str) -> Result<Duration, String> {
    if text == "none" { Ok(Duration::MAX) } else { options::duration(text) }
}

impl Args {
    pub fn names_entrants(&self) -> bool {
        !self.backend.is_empty() || self.has_programs()
    }

    fn has_programs(&self) -> bool {
        [&self.external, &self.external_variants, &self.external_model].iter().any(|list| !list.is_empty())
    }

    pub fn sample(&self) -> Option<usize> {
        self.sample.map(|sample| sample as usize)
    }

    /// The campaign, without its sets.
    pub fn campaign(&self, is_quick_look: bool) -> Result<Campaign> {
        let named: Vec<String> = self.backend.iter().filter(|&spec| spec != "none").cloned().collect();
        let order = Order {
            task: self.task()?,
            is_quick_look,
            backends: (!self.backend.is_empty()).then_some(named),
            externals: self.external.clone(),
            timeout: self.timeout,
            share: self.share,
            sample: self.sample(),
            rounds: self.rounds.unwrap_or(ROUNDS).into(),
            trials: self.trials.unwrap_or(1).into(),
            copies: self.copies.unwrap_or(1).into(),
            seed: self.seed.unwrap_or(0),
            shuffles: !self.no_shuffle,
            shard: self.shard,
        };
        if order.backends().is_empty() && !self.has_programs() {
            ensure!(self.backend.is_empty(), "--backend none needs an outside program to enter");
            bail!("no backend that is compiled in can do this task: turn on the feature `dlx`");
        }
        self.enter_programs(order.campaign()?)
    }

    fn task(&self) -> Result<Task> {
        ensure!(self.limit.is_none() || self.task == Some(TaskName::Count), "--limit goes with --task count");
        Ok(match self.task {
            None | Some(TaskName::Solve) => Task::Solve,
            Some(TaskName::Unique) => Task::Unique,
            Some(TaskName::Count) => {
                Task::Count(self.limit.unwrap_or(COUNT_LIMIT).try_into().unwrap_or(u64::MAX))
            }
        })
    }

    /// Enters the kinds of program that only the command takes.
    fn enter_programs(&self, mut campaign: Campaign) -> Result<Campaign> {
        for text in &self.external_variants {
            let usage = || format!("--external-variants takes NAME=COMMAND, not `{text}`");
            let (name, command) = text.split_once('=').with_context(usage)?;
            campaign = campaign.with_variant_external(name, command)?;
        }
        for text in &self.external_model {
            let usage = || format!("--external-model takes NAME=FORMAT:COMMAND, not `{text}`");
            let (name, rest) = text.split_once('=').with_context(usage)?;
            let (format, command) = rest.split_once(':').with_context(usage)?;
            campaign = campaign.with_model_external(name, format, command)?;
        }
        Ok(campaign)
    }
}
