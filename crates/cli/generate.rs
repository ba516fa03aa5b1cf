//! `sudoku generate`.

use std::ffi::OsString;
use std::fmt::Display;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_kit::formats::{Hints, Symbols};
use sudoku_kit::generate::{Clue, Creator, Failure, Generator, Layout, Payoff, finish};
use sudoku_kit::logic::{Rating, Technique};
use sudoku_kit::parallel::OrderedMap;
use sudoku_kit::{ErrorKind, Generated, Grid, Kit, Puzzle, Rng, Shape, recipe};

use crate::common::input::Input;
use crate::common::options::{self, Format, ThreadArgs};
use crate::common::output::{self, Status};
use crate::common::{interrupt, progress};
use crate::results;

/// Make puzzles with exactly one solution
///
/// Prints a line a puzzle; by default one minimal 9x9 with no symmetry. A range is A..B with both ends
/// included, or A.., ..B or A.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku generate --count 100 --seed 1
  sudoku generate --rating 4..5.5 --symmetry rotate180 --format grid
  sudoku generate --size 16 --clues 120..
  sudoku generate --technique x-wing
  sudoku generate --rule killer,diagonal
  sudoku generate --rule samurai --format grid
  sudoku generate --from draft.iss --add cages,dots
  sudoku generate --method mcts --timeout 60s                       The highest rating in a minute
  sudoku generate --method mcts --backend dlx --iterations 2000     A puzzle that is hard for dlx")]
pub struct Args {
    /// The number of puzzles
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,

    /// The side of the grid [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// The boxes, height first [default: the squarest that is no taller than wide]
    #[arg(long = "box", value_name = "HxW")]
    shape: Option<Shape>,

    /// Make variants with these rules, and print them as ISS text
    #[arg(long, value_name = "NAME", value_delimiter = ',',
        value_parser = PossibleValuesParser::new(recipe::rule_names()))]
    rule: Vec<String>,

    /// Finish this puzzle: keep all of it, and add clues until it has one solution
    #[arg(long, value_name = "DRAFT", conflicts_with_all = ["size", "shape", "rule", "technique", "symmetry", "rating", "clues", "method", "backend", "iterations"])]
    from: Option<OsString>,

    /// With --from, the kinds of clue to add [default: givens]
    #[arg(long, value_name = "KIND", value_delimiter = ',', requires = "from",
        value_parser = PossibleValuesParser::new(Clue::NAMES.iter().map(|&(name, _)| name)).try_map(|name| name.parse::<Clue>()))]
    add: Vec<Clue>,

    /// Make puzzles that need this technique, and none that is tried after it; `hint --help` lists them
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,

    /// The symmetry of the pattern of clues
    #[arg(long, value_name = "S", default_value = "none",
        value_parser = PossibleValuesParser::new(Layout::all().map(Layout::name)).try_map(|name| name.parse::<Layout>()))]
    symmetry: Layout,

    /// The range of ratings, as `sudoku rate` gives them
    #[arg(long, value_name = "A..B", value_parser = range::<Rating>)]
    rating: Option<Range<Rating>>,

    /// The range of the number of clues; digging stops at its lower end
    #[arg(long, value_name = "A..B", value_parser = range::<usize>)]
    clues: Option<Range<usize>>,

    /// How puzzles are made
    #[arg(long, value_enum, default_value = "dig")]
    method: Method,

    /// With mcts, breed for this backend's steps and not for the rating
    #[arg(long, short, value_name = "SPEC")]
    backend: Option<String>,

    /// With mcts, the moves for each puzzle [default: 1000, or as many as fit the time-out]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    iterations: Option<u64>,

    /// The time allowed for each puzzle; mcts uses all of it
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    timeout: Option<Duration>,

    /// The seed of all random choices [default: a new one each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    threads: ThreadArgs,

    /// The form of the results; json has the solution and the rating too
    #[arg(long, value_enum, default_value = "line")]
    format: Format,

    /// Report the time and the seed
    #[arg(long)]
    stats: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Method {
    /// Take clues from a random full grid
    Dig,
    /// Breed hard puzzles by Monte Carlo tree search
    Mcts,
}

/// The ends of a range, where they are given.
type Range<T> = (Option<T>, Option<T>);

fn range<T: FromStr<Err: Display>>(text: &str) -> Result<Range<T>, String> {
    let (start, end) = text.split_once("..").unwrap_or((text, text));
    let read = |text: &str| {
        (!text.is_empty()).then(|| text.parse().map_err(|error| format!("{error}; a range is A..B")))
    };
    Ok((read(start).transpose()?, read(end.strip_prefix('=').unwrap_or(end)).transpose()?))
}

impl Args {
    fn generator(&self, seed: u64) -> Result<Generator> {
        let (fewest, most) = self.clues.unwrap_or_default();
        let (easiest, hardest) = self.rating.unwrap_or_default();
        let mut generator = recipe::generator(self.size, self.shape, &self.rule)?
            .with_layout(self.symmetry)
            .with_clues(fewest.unwrap_or(0)..=most.unwrap_or(usize::MAX))
            .with_rating(easiest.unwrap_or_default(), hardest)
            .with_budget(options::budget(self.timeout))
            .with_seed(seed);
        if let Some(technique) = self.technique {
            generator = generator.with_technique(technique);
        }
        Ok(generator)
    }

    /// Rating a large puzzle can take far longer than making it, unless making it took a rating too.
    fn shows_rating(&self, puzzle: &Puzzle) -> bool {
        let is_small = puzzle.shape().side() <= Shape::CLASSIC.side();
        let is_bred_for_rating = self.method == Method::Mcts && self.backend.is_none();
        matches!(self.format, Format::Json) && (is_small || self.rating.is_some() || is_bred_for_rating)
    }
}

/// The creator keeps no solution. It has solved each of its puzzles before, so this needs no budget.
fn with_solution(puzzle: Puzzle) -> Result<(Puzzle, Grid), Failure> {
    let solution = Kit::new().solve(&puzzle)?.grid().cloned().ok_or(Failure::Unsolvable)?;
    Ok((puzzle, solution))
}

pub fn run(args: Args) -> Result<Status> {
    let is_bred = args.method == Method::Mcts;
    ensure!(
        is_bred || args.backend.is_none() && args.iterations.is_none(),
        "--backend and --iterations need --method mcts"
    );
    ensure!(
        args.rule.iter().all(|rule| rule == "samurai") || !matches!(args.format, Format::Grid),
        "a grid cannot show the rules of a variant: pipe the line to `sudoku convert --to svg`"
    );
    let seed = args.seed.unwrap_or_else(sudoku_kit::fresh_seed);
    let generator = args.generator(seed)?;
    let read = |source: &OsString| {
        Input::new(std::slice::from_ref(source), Hints::default().with_variants()).single()
    };
    let draft = args.from.as_ref().map(read).transpose()?;
    let started = Instant::now();
    let mut creator =
        Creator::new(generator.clone(), args.backend.clone().map_or(Payoff::Rating, Payoff::Steps));
    if let Some(iterations) = args.iterations {
        creator = creator.with_iterations(iterations);
    }
    let (made, failure) = print_in_order(args.count, args.threads.count(), &|index| {
        let (puzzle, solution) = if is_bred {
            with_solution(creator.puzzle(index)?)?
        } else if let Some(draft) = &draft {
            finish(draft.puzzle(), &args.add, &mut Rng::stream(seed, index), &options::budget(args.timeout))?
        } else {
            generator.puzzle_and_solution(index)?
        };
        let is_rated = args.shows_rating(&puzzle);
        let mut generated = Generated::new(puzzle, seed).with_solution(solution);
        if is_rated {
            generated = generated.rated(&options::budget(args.timeout));
        }
        Ok(results::text(args.format, &generated, generated.puzzle(), Symbols::default()) + "\n")
    });
    if args.stats {
        output::note(format_args!("{}, seed {seed}", output::pace(made, started.elapsed())));
    }
    match failure {
        None => Ok(Status::Answered),
        Some(Failure::Error(error)) if error.kind() != ErrorKind::Failed => Err(error.into()),
        Some(_) if interrupt::happened() => Ok(Status::Unanswered),
        Some(Failure::Unsolvable) if draft.is_some() => {
            output::note("the draft has no solution: `sudoku diagnose` says why");
            Ok(Status::Unanswered)
        }
        Some(failure) => {
            let advice = match args.technique {
                Some(technique) => format!("few puzzles need {technique}, if any do; try another"),
                None if draft.is_some() => "name more kinds of clue with --add".into(),
                None if args.rule.is_empty() => "widen the ranges".into(),
                None => "ask for fewer rules or wider ranges".into(),
            };
            output::note(format_args!("{failure}: {advice}, or allow more time with --timeout"));
            Ok(Status::Unanswered)
        }
    }
}

/// Makes the texts of `0..count` on several threads, and prints them in order up to the first failure. Gives
/// the number printed, and that failure.
fn print_in_order(
    count: u64,
    threads: usize,
    make: &(dyn Fn(u64) -> Result<String, Failure> + Sync),
) -> (u64, Option<Failure>) {
    let bar = progress::bar("{wide_bar} {human_pos}/{human_len} puzzles in {elapsed}", true);
    bar.set_length(count);
    let mut indices = 0..count;
    let mut printed = 0;
    let mut failure = None;
    let map = OrderedMap {
        take: &mut |index: &mut u64| {
            let Some(next) = indices.next() else { return false };
            *index = next;
            true
        },
        work: &|index| make(*index),
        weight: |result| result.as_ref().map_or(size_of::<Failure>(), String::len),
        deliver: &mut |result| match result {
            Ok(text) => {
                bar.suspend(|| output::print(text));
                bar.inc(1);
                printed += 1;
                ControlFlow::Continue(())
            }
            Err(first) => {
                failure = Some(first);
                ControlFlow::Break(())
            }
        },
    };
    map.run(vec![0; count.min(threads as u64) as usize]);
    bar.finish_and_clear();
    (printed, failure)
}
