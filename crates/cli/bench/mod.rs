//! `sudoku bench`.

mod sets;
pub mod store;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sudoku_bench::{Campaign, Report, Shard, Task};

use crate::common::output::{self, Status};
use crate::common::{interrupt, options, progress};
use crate::report::Outputs;
use store::Store;

/// Compare the backends on sets of puzzles
///
/// Prints the batch throughput and the latency of each backend on each set. Every answer is checked outside
/// the timer, and a wrong one fails the run. An INPUT may also be a built-in set: easy, medium, hard,
/// adversarial, many-solutions, unsolvable or 16x16. With none, it takes a quick look at all of those.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku bench
  sudoku bench puzzles.txt --task unique --backend simd --backend dlx --out run.json
  sudoku bench hard --backend 'csp:var=first|mrv,val=ascending|lcv'
  sudoku bench hard --backend simd --external 'mine=./my-solver' --html report.html
  sudoku bench --scale givens --backend csp --backend sat --html scaling.html")]
pub struct Args {
    /// A backend to enter; `|` between values sweeps them [default: all that can do the task]
    #[arg(long, short, value_name = "SPEC")]
    backend: Vec<String>,

    /// A program to enter, which reads a puzzle a line and prints what `solve` or `count` would
    #[arg(long, value_name = "NAME=COMMAND")]
    external: Vec<String>,

    /// What to do with each puzzle
    #[arg(long, value_enum, default_value = "solve")]
    task: TaskName,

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

    /// How often each measurement is taken
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// The seed of the sample, the shuffles and the backends
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Use the puzzles as they are, and not random symmetric copies
    #[arg(long)]
    no_shuffle: bool,

    /// Measurements take one thread, so that they do not disturb each other; use --shard for more
    #[arg(long, value_name = "1", value_parser = ["1"])]
    threads: Option<String>,

    /// Save every measurement to this file
    #[arg(long, value_name = "F.json")]
    out: Option<PathBuf>,

    /// Go on from what --out holds, if it holds anything
    #[arg(long, requires = "out")]
    resume: bool,

    /// Run only this part of the puzzles; `report` merges the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    outputs: Outputs,

    #[command(flatten)]
    sets: sets::Args,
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

pub fn run(args: Args) -> Result<Status> {
    let (campaign, input_status) = args.sets.add_to(campaign(&args)?, args.seed, args.sample)?;
    let files = args.outputs.create()?;
    let (mut store, mut results) = match &args.out {
        Some(path) => {
            Store::open(path, args.resume, &campaign).map(|(store, results)| (Some(store), results))?
        }
        None => (None, campaign.start()),
    };

    let bar = progress::bar("{bar:30} {elapsed} {wide_msg}", true);
    bar.set_length(1000);
    let ran = campaign.run(&mut results, |results, measurement| {
        let (share, what) = results.progress();
        bar.set_position(bar.position().max((1000.0 * share) as u64));
        bar.set_message(what);
        store.as_mut().map_or(Ok(()), |store| store.add(results, measurement))
    });
    bar.finish_and_clear();
    // Even if saving fails, the figures are still printed.
    let saved = ran.map_err(Into::into).and_then(|()| store.map_or(Ok(()), |store| store.close(&results)));

    let status = files.write(&Report::new(results))?;
    saved.map(|()| status.max(input_status))
}

fn campaign(args: &Args) -> Result<Campaign> {
    ensure!(args.limit.is_none() || args.task == TaskName::Count, "--limit goes with --task count");
    let task = match args.task {
        TaskName::Solve => Task::Solve,
        TaskName::Unique => Task::Unique,
        TaskName::Count => Task::Count(args.limit.unwrap_or(1_000_000).try_into().unwrap_or(u64::MAX)),
    };
    let (timeout, share) = match (args.sets.is_quick_look(), args.sample.is_some() || args.shard.is_some()) {
        (true, _) => (250, 300),
        (false, false) => (1000, 5000),
        (false, true) => (1000, 60_000),
    };
    let registry = sudoku_solvers::registry();
    let mut campaign = Campaign::new(registry.clone(), task)
        .with_timeout(args.timeout.unwrap_or(Duration::from_millis(timeout)))
        .with_share(
            Some(args.share.unwrap_or(Duration::from_millis(share))).filter(|&share| share != Duration::MAX),
        )
        .with_sample(args.sample.map(|sample| sample as usize))
        .with_rounds(args.rounds.into())
        .with_seed(args.seed)
        .with_shuffle(!args.no_shuffle)
        .with_shard(args.shard.unwrap_or_default())
        .with_cancel(interrupt::cancel())
        .with_build(option_env!("SUDOKU_COMPILER"), option_env!("SUDOKU_COMMIT"));

    // `auto` would only repeat another row.
    let able = registry.factories().filter(|factory| {
        factory.name() != "auto" && (task == Task::Solve || factory.capabilities().can_count())
    });
    let backends: Vec<&str> = if args.backend.is_empty() {
        able.map(|factory| factory.name()).collect()
    } else {
        args.backend.iter().map(String::as_str).collect()
    };
    ensure!(
        !backends.is_empty() || !args.external.is_empty(),
        "no backend that is compiled in can do this task: turn on the feature `dlx`"
    );
    for backend in backends {
        campaign = campaign.with_backend(backend)?;
    }
    for external in &args.external {
        let (name, command) = external
            .split_once('=')
            .with_context(|| format!("--external takes NAME=COMMAND, not `{external}`"))?;
        campaign = campaign.with_external(name, command)?;
    }
    // The first is quick and shares no code with the fastest backend, which answers the most.
    for referee in ["csp", "dlx", "auto"].into_iter().filter(|name| registry.factory(name).is_ok()) {
        campaign = campaign.with_referee(referee)?;
    }
    if cfg!(debug_assertions) {
        output::note("this is a debug build: build with --release for true times");
    }
    Ok(campaign)
}
