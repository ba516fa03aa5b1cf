//! The puzzles of a benchmark: files, built-in sets, and generated ones for scaling studies.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use sudoku_bench::Campaign;
use sudoku_core::{Puzzle, Rng, Shape};
use sudoku_formats::{Hints, Reader};

use crate::common::input::{Input, InputArgs};
use crate::common::output::{self, Status};

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../datasets/", $name, ".txt")))),*] };
}
const BUILT_IN: [(&str, &str); 7] =
    embedded!("easy", "medium", "hard", "adversarial", "many-solutions", "unsolvable", "16x16");

const SIDES: [usize; 10] = [4, 6, 8, 9, 12, 16, 20, 25, 30, 36];
/// Above the hard region, so that the study of size is not cut short by time-outs.
const PERCENT_GIVEN: u64 = 60;
const PERCENTS_GIVEN: [u64; 11] = [10, 20, 30, 35, 40, 45, 50, 55, 60, 70, 80];
const PUZZLES_A_POINT: u32 = 20;

#[derive(clap::Args)]
#[group(id = "sets")]
pub struct Args {
    /// Add a scaling study on generated puzzles
    #[arg(long, value_enum, value_name = "STUDY", value_delimiter = ',')]
    scale: Vec<Study>,

    /// The side of the puzzles of --scale givens
    #[arg(long, value_name = "N", default_value_t = 25, requires = "scale")]
    size: usize,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Study {
    /// Sides from 4 to 36, with 60% of the cells given
    Size,
    /// From 10% to 80% of the cells given
    Givens,
}

impl Args {
    pub fn is_quick_look(&self) -> bool {
        self.input.inputs.is_empty() && self.scale.is_empty()
    }

    /// Adds the sets. The status tells whether any puzzle had to be left out as invalid.
    pub fn add_to(
        &self,
        mut campaign: Campaign,
        seed: u64,
        sample: Option<u32>,
    ) -> Result<(Campaign, Status)> {
        let mut status = Status::Answered;
        let all = BUILT_IN.map(|(name, _)| OsString::from(name));
        let arguments = if self.is_quick_look() { &all[..] } else { &self.input.inputs };
        for argument in arguments {
            let built_in = BUILT_IN
                .iter()
                .find(|(name, _)| argument == name && (self.is_quick_look() || !Path::new(name).is_file()));
            let puzzles = match built_in {
                Some((_, text)) => Reader::new(text.as_bytes(), Hints::default())
                    .map(|entry| Ok(entry?.into_puzzle()))
                    .collect::<Result<_>>()?,
                None => self.read(argument, &mut status)?,
            };
            campaign = campaign.with_set(&name(argument, arguments), puzzles);
        }

        let generate = |side: usize, percent: u64| -> Result<Vec<Puzzle>> {
            let (shape, mut rng) = (Shape::from_side(side)?, Rng::stream(seed, 100 * side as u64 + percent));
            let puzzle = |_| sudoku_generate::solvable(shape, percent as f64 / 100.0, &mut rng);
            Ok((0..sample.unwrap_or(PUZZLES_A_POINT)).map(puzzle).collect())
        };
        for study in &self.scale {
            let (quantity, points) = match study {
                Study::Size => ("size".into(), SIDES.map(|side| (side as u64, side, PERCENT_GIVEN)).to_vec()),
                Study::Givens => (
                    format!("% givens on {0}x{0}", self.size),
                    PERCENTS_GIVEN.map(|percent| (percent, self.size, percent)).to_vec(),
                ),
            };
            for (value, side, percent) in points {
                campaign = campaign.with_scaling_set(&quantity, value, generate(side, percent)?);
            }
        }
        Ok((campaign, status))
    }

    fn read(&self, argument: &OsString, status: &mut Status) -> Result<Vec<Puzzle>> {
        let mut puzzles = Vec::new();
        for entry in Input::new(std::slice::from_ref(argument), self.input.hints.hints()) {
            match entry {
                Ok(entry) => puzzles.push(entry.into_puzzle()),
                Err(fault) if fault.is_puzzle => {
                    output::note(fault.message);
                    *status = Status::Invalid;
                }
                Err(fault) if Path::new(argument).exists() || argument == "-" => bail!(fault.message),
                Err(fault) => bail!(
                    "{}; the built-in sets are {}",
                    fault.message,
                    BUILT_IN.map(|(name, _)| name).join(", ")
                ),
            }
        }
        ensure!(!puzzles.is_empty(), "{} holds no valid puzzle", argument.display());
        Ok(puzzles)
    }
}

/// A file's own name where that is enough, so that shards may keep it in different folders.
fn name(argument: &OsStr, all: &[OsString]) -> String {
    let short = Path::new(argument).file_name();
    let is_plain = all.iter().all(|other| other == argument || Path::new(other).file_name() != short);
    short.filter(|_| is_plain).unwrap_or(argument).to_string_lossy().chars().take(200).collect()
}
