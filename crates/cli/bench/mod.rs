//! `sudoku bench`.

mod plan;
mod sets;

use std::path::PathBuf;

use anyhow::Result;
use sudoku_kit::bench::{self, Campaign, Report, Results, Run, Store};
use sudoku_kit::files::require_distinct;

use crate::common::output::{self, Status};
use crate::common::{interrupt, progress};
use crate::report::Outputs;

/// Compare the backends on sets of puzzles
///
/// Prints the batch throughput and the latency of each backend on each set. Every answer is checked outside
/// the timer, and a wrong one fails the run. An INPUT may also be a built-in set: easy, medium, hard,
/// adversarial, many-solutions, unsolvable, 16x16, diagonal, jigsaw or killer. With none, it takes a quick
/// look at all of those.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku bench
  sudoku bench puzzles.txt --task unique --backend simd --backend dlx --out run.json
  sudoku bench hard --backend 'csp:var=first|mrv,val=ascending|lcv'
  sudoku bench hard --backend simd --external 'mine=./my-solver' --html report.html
  sudoku bench hard --backend sat --external cadical --external cbc --latex tables.tex
  sudoku bench --scale givens --backend csp --backend sat --html scaling.html")]
pub struct Args {
    #[command(flatten)]
    plan: plan::Args,

    /// Measurements take one thread, so that they do not disturb each other; use --shard for more
    #[arg(long, value_name = "1", value_parser = ["1"])]
    threads: Option<String>,

    /// Save every measurement to this file
    #[arg(long, value_name = "F.json")]
    out: Option<PathBuf>,

    /// Go on from what --out holds, if it holds anything; alone, with the plan that is saved there
    #[arg(long, requires = "out")]
    resume: bool,

    /// How the harness starts this program again, to measure memory
    #[arg(long, hide = true)]
    probe: bool,

    #[command(flatten)]
    outputs: Outputs,

    #[command(flatten)]
    sets: sets::Args,
}

/// The steps of the progress bar.
const BAR_LENGTH: u64 = 1000;

pub fn run(args: Args) -> Result<Status> {
    if args.probe {
        bench::probe(&sudoku_kit::registry())?;
        return Ok(Status::Answered);
    }
    let mut outputs = args.outputs.paths();
    let journal = args.out.as_deref().map(Store::journal);
    outputs.extend(args.out.as_deref());
    outputs.extend(journal.as_deref());
    require_distinct(&args.sets.paths(), &outputs)?;

    let has_no_plan = args.plan == plan::Args::default() && args.sets.is_quick_look();
    let saved = match &args.out {
        Some(path) if args.resume && has_no_plan => Store::resumable(path)?,
        _ => None,
    };
    let is_brief = saved.is_none() && args.sets.is_quick_look() && !args.plan.names_entrants();
    let campaign = match saved {
        Some(results) => resuming(results)?,
        None => args.sets.add_to(args.plan.campaign(args.sets.is_quick_look())?, args.plan.sample())?,
    };
    let campaign = equip(campaign);
    let files = args.outputs.create()?;
    let mut run = Run::open(&campaign, args.out.as_deref(), args.resume, &mut output::note)?;

    let bar = progress::bar("{bar:30} {elapsed} {wide_msg}", true);
    bar.set_length(BAR_LENGTH);
    let saved = run.complete(&campaign, |results| {
        let (share, what) = results.progress();
        bar.set_position(bar.position().max((BAR_LENGTH as f64 * share) as u64));
        bar.set_message(output::printable(&what));
    });
    bar.finish_and_clear();
    // Its puzzles are as large as the report that is about to be made.
    drop(campaign);
    // Even if saving fails, the figures are still printed.
    if let Err(error) = saved {
        output::note(error);
        output::earn(Status::Invalid);
    }
    Ok(files.write(&run.into_report(), if is_brief { Report::overview } else { Report::text }))
}

fn resuming(results: Results) -> Result<Campaign> {
    for command in results.commands() {
        output::note(format_args!("the saved plan runs {command:?}"));
    }
    Ok(bench::with_referees(Campaign::resuming(sudoku_kit::registry(), &results)?)?)
}

/// Adds what belongs to this program, and not to a plan.
fn equip(campaign: Campaign) -> Campaign {
    let mut campaign = campaign
        .with_cancel(interrupt::cancel())
        .with_build(option_env!("SUDOKU_COMPILER"), option_env!("SUDOKU_COMMIT"));
    if let Ok(program) = std::env::current_exe() {
        campaign =
            campaign.with_probe(vec![program.to_string_lossy().into(), "bench".into(), "--probe".into()]);
    }
    if cfg!(debug_assertions) {
        output::note("this is a debug build: build with --release for true times");
    }
    campaign
}
