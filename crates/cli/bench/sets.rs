//! The puzzles of a benchmark: files, built-in sets, and generated ones for scaling studies.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use sudoku_kit::bench::{Campaign, Study, set_name};
use sudoku_kit::{Puzzle, generate, sets};

use crate::common::input::{Input, InputArgs};
use crate::common::output::{self, Status};

const PUZZLES_A_POINT: usize = 20;

#[derive(clap::Args)]
#[group(id = "sets")]
pub struct Args {
    /// Add a scaling study on generated puzzles
    #[arg(long, value_enum, value_name = "STUDY", value_delimiter = ',')]
    scale: Vec<StudyName>,

    /// The side of the puzzles of --scale givens
    #[arg(long, value_name = "N", default_value_t = 25, requires = "scale")]
    size: usize,

    /// The sides of --scale size, such as 9,16,25
    #[arg(long, value_name = "N,...", value_delimiter = ',', requires = "scale")]
    sizes: Option<Vec<usize>>,

    /// The percentages of cells given in --scale givens; a single one also holds for --scale size
    #[arg(long, value_name = "PERCENT,...", value_delimiter = ',', requires = "scale")]
    givens: Option<Vec<u64>>,

    /// Write the puzzles of the studies into this folder, a file a set
    #[arg(long, value_name = "FOLDER", requires = "scale")]
    save_puzzles: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum StudyName {
    /// Sides from 4 to 36, with 60% of the cells given
    Size,
    /// From 10% to 80% of the cells given
    Givens,
}

impl Args {
    pub fn is_quick_look(&self) -> bool {
        self.input.inputs.is_empty() && self.scale.is_empty()
    }

    /// The files that are read.
    pub fn paths(&self) -> Vec<&Path> {
        self.input.inputs.iter().map(Path::new).collect()
    }

    pub fn add_to(&self, mut campaign: Campaign, sample: Option<usize>) -> Result<Campaign> {
        let built_in: Vec<OsString> = sets::names().map(OsString::from).collect();
        let arguments = if self.is_quick_look() { &built_in } else { &self.input.inputs };
        for argument in arguments {
            campaign = campaign.with_set(&set_name(argument, arguments), self.read(argument)?);
        }

        for name in &self.scale {
            let count = sample.unwrap_or(PUZZLES_A_POINT);
            campaign = campaign.with_study(&self.study(*name)?, count, generate::solvable)?;
        }
        if let Some(folder) = &self.save_puzzles {
            campaign.save_studies(folder)?;
        }
        Ok(campaign)
    }

    fn study(&self, name: StudyName) -> Result<Study> {
        ensure!(
            self.sizes.is_none() || self.scale.contains(&StudyName::Size),
            "--sizes goes with --scale size"
        );
        let sides = self.sizes.as_deref().unwrap_or(Study::SIDES);
        Ok(match (name, self.givens.as_deref()) {
            (StudyName::Givens, percents) => Study::of_givens(self.size, percents.unwrap_or(Study::PERCENTS)),
            (StudyName::Size, Some(&[percent])) => Study::of_size(sides, percent),
            (StudyName::Size, Some(_)) if !self.scale.contains(&StudyName::Givens) => {
                bail!("--scale size takes one share in --givens")
            }
            (StudyName::Size, _) => Study::of_size(sides, Study::PERCENT),
        })
    }

    /// An invalid puzzle is left out, and fails the run at its end.
    fn read(&self, argument: &OsString) -> Result<Vec<Puzzle>> {
        let mut input = Input::new(std::slice::from_ref(argument), self.input.hints.hints());
        if self.is_quick_look() {
            input = input.preferring_sets();
        }
        let mut puzzles = Vec::new();
        for entry in input {
            match entry {
                Ok(entry) => puzzles.push(entry.into_puzzle()),
                Err(fault) if fault.is_puzzle => {
                    output::note(fault.message);
                    output::earn(Status::Invalid);
                }
                Err(fault) => bail!(fault.message),
            }
        }
        ensure!(!puzzles.is_empty(), "{} holds no valid puzzle", argument.display());
        Ok(puzzles)
    }
}
