//! `sudoku convert`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_kit::formats::{Format, Writer};
use sudoku_kit::{Error, Kit, Puzzle};

use crate::common::input::InputArgs;
use crate::common::options;
use crate::common::output::{self, Status};
use crate::common::page::{Placeholder, Task};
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

    /// Give each puzzle this title, where the format has a place for one
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// The same for its author
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,

    /// The same for its rules in words, which are not enforced
    #[arg(long, value_name = "TEXT")]
    written_rules: Option<String>,

    /// For sudokupad, the time allowed for finding each solution
    #[arg(long, value_name = "TIME", value_parser = options::duration, default_value = "60s")]
    timeout: Duration,

    #[command(flatten)]
    input: InputArgs,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::NAMES.iter().map(|&(name, _)| name))
        .try_map(|name| name.parse::<Format>())
}

impl Args {
    fn captioned<'a>(&self, puzzle: &'a Puzzle) -> Cow<'a, Puzzle> {
        let mut caption = puzzle.caption().clone();
        if let Some(title) = &self.title {
            caption = caption.with_title(title);
        }
        if let Some(author) = &self.author {
            caption = caption.with_author(author);
        }
        if let Some(rules) = &self.written_rules {
            caption = caption.with_rules(rules);
        }
        if caption == *puzzle.caption() {
            Cow::Borrowed(puzzle)
        } else {
            Cow::Owned(puzzle.clone().with_caption(caption))
        }
    }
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
    let write = |kit: &mut Kit, task: Task| {
        let puzzle = args.captioned(task.puzzle);
        let mut writer = writer.lock().expect("no thread panicked");
        if args.to != Format::SudokuPad {
            return writer.write(&puzzle, task.symbols);
        }
        let (link, has_solution) = kit.sudokupad_link(&puzzle)?;
        let (text, warning) = writer.pass_on(link + "\n", &puzzle, task.symbols)?;
        let no_solution = "the link holds no solution, since the puzzle was not found to have just one";
        Ok::<_, Error>((text, warning.or((!has_solution).then(|| no_solution.into()))))
    };
    let summary =
        pipeline.each(options::kit(Some(args.timeout)), &|kit, task, page| match write(kit, task) {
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
