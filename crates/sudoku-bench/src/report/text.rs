//! Reports as plain text and as Markdown.

use super::document::Block;
use super::table::{Cell, Table, plain};

const TERMINAL_WIDTH: usize = 80;
/// An absurd name must not pad every other line to its length.
const WIDEST_COLUMN: usize = 100;
/// In an overview, a longer name is wrapped, to leave room for the figures.
const WIDEST_NAME: usize = 36;
/// A header's word is broken only past this length. Shorter ones would be harder to read than a second table.
const LONGEST_WORD: usize = 12;

pub(crate) fn plain_text(blocks: &[Block]) -> String {
    join(blocks, |block| match block {
        Block::Heading(text) => plain(text) + "\n",
        Block::Table(table) => set(table, &widths(table, |header| header.chars().count()), 2),
        Block::Overview(table) => fitted(table),
        Block::Paragraph(text) => wrap(text, TERMINAL_WIDTH).join("\n") + "\n",
        Block::Notes(notes) => notes.iter().map(|note| plain(note) + "\n").collect(),
    })
}

pub(crate) fn markdown(blocks: &[Block]) -> String {
    join(blocks, |block| match block {
        Block::Heading(text) => format!("### {}\n", escape(text)),
        Block::Table(table) | Block::Overview(table) => markdown_table(table),
        Block::Paragraph(text) => escape(text) + "\n",
        Block::Notes(notes) => notes.iter().map(|note| format!("- {}\n", escape(note))).collect(),
    })
}

fn join(blocks: &[Block], write: fn(&Block) -> String) -> String {
    blocks.iter().map(write).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The width of each column, given what its header needs.
fn widths(table: &Table, needs: fn(&str) -> usize) -> Vec<usize> {
    let width = |(column, header): (usize, &String)| {
        let cells = table.rows.iter().map(|row| row[column].text.chars().count());
        cells.fold(needs(header), usize::max).clamp(1, WIDEST_COLUMN)
    };
    table.headers.iter().enumerate().map(width).collect()
}

/// The table within a terminal's width. Headers are wrapped ever harder, and then columns go on beneath.
fn fitted(table: &Table) -> String {
    let whole: fn(&str) -> usize = |header| header.chars().count();
    let by_words: fn(&str) -> usize = longest_word;
    let by_letters: fn(&str) -> usize = |header| longest_word(header).min(LONGEST_WORD);
    for (needs, gap) in [(whole, 2), (by_words, 2), (by_words, 1), (by_letters, 1)] {
        let mut widths = widths(table, needs);
        widths[0] = widths[0].min(WIDEST_NAME);
        if widths.iter().map(|width| width + gap).sum::<usize>() - gap <= TERMINAL_WIDTH {
            return set(table, &widths, gap);
        }
    }
    let sets: Vec<usize> = (1..table.headers.len()).collect();
    if sets.len() < 2 {
        return set(table, &[WIDEST_NAME, TERMINAL_WIDTH - WIDEST_NAME - 1], 1);
    }
    let halves =
        sets.chunks(sets.len().div_ceil(2)).map(|half| fitted(&table.select(&[&[0], half].concat())));
    halves.collect::<Vec<_>>().join("\n")
}

fn set(table: &Table, widths: &[usize], gap: usize) -> String {
    let headers: Vec<&str> = table.headers.iter().map(String::as_str).collect();
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| cell.text.as_str()).collect());
    let is_numeric: Vec<bool> = (0..widths.len()).map(|column| table.is_numeric(column)).collect();
    let mut text = String::new();
    for cells in std::iter::once(headers).chain(rows) {
        let wrapped: Vec<Vec<String>> =
            cells.iter().zip(widths).map(|(cell, &width)| wrap(cell, width)).collect();
        for index in 0..wrapped.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = String::new();
            for (column, &width) in widths.iter().enumerate() {
                let part = wrapped[column].get(index).map_or("", String::as_str);
                line +=
                    &if is_numeric[column] { format!("{part:>width$}") } else { format!("{part:<width$}") };
                line += &" ".repeat(gap);
            }
            text += line.trim_end();
            text += "\n";
        }
    }
    text
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    // A sweep's label is best broken between its options.
    let has_options = text.contains('=');
    text.split_inclusive(move |character| matches!(character, ' ' | ',') || character == '-' && !has_options)
}

fn longest_word(text: &str) -> usize {
    words(text).map(|word| word.trim_end().chars().count()).max().unwrap_or(0)
}

/// Lines of at most `width`, broken between words, and within one only if it is too long by itself.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in words(text) {
        if !line.is_empty() && line.chars().count() + word.trim_end().chars().count() > width {
            lines.push(std::mem::take(&mut line).trim_end().to_owned());
        }
        for character in word.chars() {
            if line.chars().count() >= width && character != ' ' {
                lines.push(std::mem::take(&mut line));
            }
            line.push(character);
        }
    }
    lines.push(line.trim_end().into());
    lines
}

fn markdown_table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = |column: usize| if table.is_numeric(column) { "--:" } else { "---" }.to_owned();
    let mut text = line(table.headers.iter().map(|header| escape(header)).collect());
    text += &line((0..table.headers.len()).map(rule).collect());
    let cell =
        |cell: &Cell| if cell.is_winner { format!("**{}**", escape(&cell.text)) } else { escape(&cell.text) };
    for row in &table.rows {
        text += &line(row.iter().map(cell).collect());
    }
    text
}

/// Text that Markdown shows as it is.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in plain(text).chars() {
        if "\\`*_[]<>|&~".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
