//! `sudoku completions` and `sudoku man`, both made from the definitions of the arguments.

use anyhow::{Context, Result};
use clap::CommandFactory;

use crate::Cli;
use crate::common::output::{self, Status};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku completions bash > ~/.local/share/bash-completion/completions/sudoku
  sudoku completions fish | source")]
pub struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print a man page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku man | man -l -
  sudoku man solve > ~/.local/share/man/man1/sudoku-solve.1")]
pub struct ManArgs {
    /// The subcommand to describe [default: the overview]
    command: Option<String>,
}

pub fn completions(args: CompletionsArgs) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "sudoku", &mut script);
    output::print(script);
    Ok(Status::Answered)
}

pub fn man(args: ManArgs) -> Result<Status> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    if let Some(name) = args.command {
        command = command
            .find_subcommand(&name)
            .with_context(|| format!("there is no subcommand `{name}`"))?
            .clone();
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(command).render(&mut page)?;
    output::print(page);
    Ok(Status::Answered)
}
