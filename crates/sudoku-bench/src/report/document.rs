//! The order of a report in text or Markdown.

use super::overview::Notation;
use super::table::Table;
use super::{Report, comparison, notes, overview, tables};

pub(crate) enum Block {
    Heading(String),
    Table(Table),
    /// A table that must fit a terminal.
    Overview(Table),
    Paragraph(String),
    Notes(Vec<String>),
}

pub(crate) fn brief(report: &Report) -> Vec<Block> {
    let faults = report.summaries.iter().flat_map(notes::faults);
    vec![
        Block::Overview(overview::table(report, Notation::Terse)),
        Block::Paragraph(Notation::Terse.reading()),
        Block::Notes(faults.chain(notes::caveats(report)).collect()),
    ]
}

pub(crate) fn whole(report: &Report, notation: Notation) -> Vec<Block> {
    let mut blocks = Vec::new();
    if report.summaries.len() > 1 {
        blocks.push(Block::Heading(overview::HEADING.into()));
        blocks.push(Block::Overview(overview::table(report, notation)));
        blocks.push(Block::Paragraph(notation.reading()));
    }
    for summary in &report.summaries {
        blocks.push(Block::Heading(tables::heading(report, summary)));
        blocks.extend(tables::of(summary).into_iter().map(|(_, table, _)| Block::Table(table)));
        blocks.push(Block::Notes(notes::of_set(summary)));
    }
    if let Some(table) = &report.comparison {
        blocks.push(Block::Heading(comparison::HEADING.into()));
        blocks.push(Block::Table(table.clone()));
    }
    blocks.push(Block::Notes(notes::method(report)));
    blocks
}
