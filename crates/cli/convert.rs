//! `sudoku convert`.

use std::collections::BTreeMap;
use std::sync::Mutex;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_kit::Kit;
use sudoku_kit::formats::{Format, Writer};

use crate::common::input::InputArgs;
use crate::common::output::{self, Status};
use crate::common::page::Placeholder;
use crate::common::pipeline::Pipeline;

/// Write the same puzzles in another format
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku convert --to line collection.opensudoku
  sudoku convert --to grid 1.....2..3.....4
  sudoku convert --to svg killer.iss > killer.svg
  sudoku convert --to csv *.sdk > all.csv")]
pub struct Args {
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = formats())]
    to: Format,

    #[command(flatten)]
    input: InputArgs,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMES.iter().map(|&(name, _)| name))
        .try_map(|name| name.parse::<Format>())
}

pub fn run(args: Args) -> Result<Status> {
    let placeholder = match args.to {
        Format::Json => Placeholder::Json,
        Format::Line | Format::Grid => Placeholder::Word,
        // A stray word would spoil a file for another program.
        _ => Placeholder::Nothing,
    };
    output::print(args.to.header());
    let writer = Mutex::new(Writer::new(args.to));
    // How many puzzles each cause has kept out. Only the first of them is named.
    let refusals: Mutex<BTreeMap<String, u64>> = Mutex::default();
    let pipeline = Pipeline { input: args.input.open(), threads: 1, placeholder };
    let summary = pipeline.each(Kit::new(), &|_, task, page| match writer
        .lock()
        .expect("no thread panicked")
        .write(task.puzzle, task.symbols)
    {
        Ok((text, warning)) => {
            page.text.extend(text.bytes());
            if let Some(warning) = warning {
                page.note(task, warning);
            }
        }
        Err(error) => {
            let mut refusals = refusals.lock().expect("no thread panicked");
            let count = refusals.entry(error.to_string()).or_default();
            *count += 1;
            if *count == 1 { page.error(task, &error) } else { page.refuse(task, &error) }
        }
    });
    output::print(args.to.footer());
    for (cause, count) in refusals.into_inner().expect("no thread panicked") {
        if count > 1 {
            output::note(format_args!("{count} puzzles in all were not written: {cause}"));
        }
    }
    Ok(summary.status)
}
