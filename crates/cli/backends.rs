//! `sudoku backends`.

use anyhow::Result;
use serde_json::{Value, json};
use sudoku_core::Factory;

use crate::common::options::Format;
use crate::common::output::{self, Status};

/// List the backends, their options and their capabilities
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sudoku backends
  sudoku backends csp
  sudoku backends --format json")]
pub struct Args {
    /// Only these backends
    #[arg(value_name = "NAME")]
    names: Vec<String>,

    /// The form of the list; json is one array
    #[arg(long, value_enum, default_value = "line")]
    format: Format,
}

pub fn run(args: Args) -> Result<Status> {
    let registry = sudoku_solvers::registry();
    let named = args.names.iter().map(|name| registry.factory(name)).collect::<Result<Vec<_>, _>>()?;
    let factories = if named.is_empty() { registry.factories().collect() } else { named }.into_iter();
    output::print(match args.format {
        Format::Json => format!("{:#}\n", Value::from_iter(factories.map(object))),
        _ => factories.map(paragraph).collect::<Vec<_>>().join("\n"),
    });
    Ok(Status::Answered)
}

fn object(factory: &Factory) -> Value {
    let capabilities = factory.capabilities();
    let options = factory.options().into_iter().map(|option| {
        json!({ "name": option.name(), "values": option.values(), "default": option.default(), "help": option.help() })
    });
    json!({
        "name": factory.name(),
        "summary": factory.summary(),
        "min_side": capabilities.sides().start(),
        "max_side": capabilities.sides().end(),
        "pencilmarks": capabilities.takes_pencilmarks(),
        "complete": capabilities.is_complete(),
        "counts": capabilities.can_count(),
        "step": capabilities.step(),
        "options": Value::from_iter(options),
    })
}

fn paragraph(factory: &Factory) -> String {
    let capabilities = factory.capabilities();
    let (least, most) = capabilities.sides().into_inner();
    let traits = [
        if least == most { format!("side {most}") } else { format!("sides {least} to {most}") },
        if capabilities.takes_pencilmarks() { "pencilmarks" } else { "no pencilmarks" }.into(),
        if capabilities.is_complete() { "complete" } else { "incomplete" }.into(),
        if capabilities.can_count() { "counts" } else { "does not count" }.into(),
        capabilities.step().map_or("reports no steps".into(), |step| format!("a step is {step}")),
    ];
    let mut text = format!("{}: {}\n  {}\n", factory.name(), factory.summary(), traits.join("; "));
    for option in factory.options() {
        text += &format!(
            "  {}={} (default {})\n      {}\n",
            option.name(),
            option.values(),
            option.default(),
            option.help()
        );
    }
    text
}
