//! The second step of reading: each kind of line goes to the form that decodes it.

use std::borrow::Cow;

use sudoku_core::Puzzle;

use crate::classify::{self, Kind, classify};
use crate::forms::document::{Document, Syntax};
use crate::forms::grid::{Rows, Wait};
use crate::forms::table::Table;
use crate::forms::{link, record};
use crate::output::Output;
use crate::setters::iss;
use crate::syntax::floats;
use crate::token::{Place, Token, excerpt, to_ascii};
use crate::{Entry, Hints, LONGEST_LINE, ReadError, Symbols, foreign, names};

/// Sections of an `.sdk` file that look like puzzles and are not.
const OTHER_SECTIONS: [&str; 6] = ["state", "colours", "colors", "pencilmarks", "options", "solution"];

/// The forms that span lines gather them here until they are whole.
pub(crate) struct Parser {
    pub(crate) output: Output,
    /// The number of the last line.
    pub(crate) line: usize,
    rows: Rows,
    table: Option<Table>,
    document: Option<Document>,
    is_in_other_section: bool,
    has_puzzle_section: bool,
    has_text: bool,
    /// The number of the last line that was a whole puzzle, or a bad line among such.
    last_record: Option<usize>,
    /// Whether a line of 81 digits is a puzzle and nothing else, given the hints and the lines so far.
    takes_plain_lines: bool,
    iss_lines: iss::Lines,
}

impl Parser {
    pub(crate) fn new(hints: Hints) -> Parser {
        Parser {
            document: hints.is_iss_file.then(|| Document::new(Syntax::Iss, Place::start_of(1))),
            output: Output::new(hints),
            line: 0,
            rows: Rows::default(),
            table: None,
            is_in_other_section: false,
            has_puzzle_section: false,
            has_text: false,
            last_record: None,
            takes_plain_lines: false,
            iss_lines: iss::Lines::default(),
        }
    }

    /// The fast path for a line of 81 digits and dots. Says whether it took the line.
    #[inline]
    pub(crate) fn push_plain(&mut self, line: &[u8; 81]) -> bool {
        if !self.takes_plain_lines {
            return false;
        }
        let Some(givens) = record::plain(line) else { return false };
        self.line += 1;
        self.last_record = Some(self.line);
        self.output.push_plain(Entry::new(Puzzle::new(givens), Symbols::default(), self.line));
        true
    }

    /// Takes the next line. An error means that nothing more can be read.
    pub(crate) fn push(&mut self, text: &str) -> Result<(), ReadError> {
        self.line += 1;
        // Files that were joined keep their byte-order marks, and old DOS files end in a control character.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let text: Cow<str> = if text.is_ascii() { text.into() } else { text.chars().map(to_ascii).collect() };
        let text = floats::as_integers(&text).map_or(text, Cow::Owned);
        let line = Token { text: &text, place: Place::start_of(self.line) };
        if self.output.is_empty() {
            refuse_foreign_file(line)?;
        }
        if self.document.is_some() {
            self.push_document(line)?;
        } else if let Some(table) = self.table.as_mut().filter(|table| table.is_in_quotes()) {
            table.push(line, &mut self.output);
            self.last_record = Some(self.line);
        } else {
            self.push_fresh(line)?;
        }
        let hints = self.output.hints();
        let are_hints_plain =
            hints.column.is_none() && hints.are_plain() && !hints.is_whole && hints.answers.is_none();
        let is_output_plain = self.output.is_settled() && self.output.has_plain_draft();
        self.takes_plain_lines =
            are_hints_plain && !self.is_gathering() && !self.is_in_other_section && is_output_plain;
        Ok(())
    }

    /// Whether some lines wait for others.
    pub(crate) fn is_gathering(&self) -> bool {
        !self.rows.is_empty()
            || self.document.is_some()
            || self.table.as_ref().is_some_and(Table::is_in_quotes)
    }

    /// Reads what can be read without waiting for another line.
    pub(crate) fn pause(&mut self) {
        self.rows.read(Wait::ForMissingRows, &mut self.output);
    }

    /// Reads the lines that still wait for others. A document that was cut off is left out.
    pub(crate) fn flush(&mut self, is_cut_off: bool) {
        self.end_rows();
        if let Some(table) = &mut self.table {
            table.finish(&mut self.output);
        }
        if let Some(document) = self.document.take().filter(|_| !is_cut_off) {
            document.read(&mut self.output);
        }
        self.output.finish();
    }

    /// Reads what is left at the end of the input, or before a `failure` that cut it off.
    pub(crate) fn finish(&mut self, failure: Option<ReadError>) {
        self.flush(failure.is_some());
        let start = Place::start_of(1);
        match failure {
            Some(failure) => self.output.push(Err(failure)),
            None if !self.output.is_empty() => {}
            None if self.has_text => self.output.push(Err(start.error("there is no puzzle in this input"))),
            None => self.output.push(Err(start.failure("the input is empty: it holds no puzzle"))),
        }
        self.output.finish();
    }

    /// Takes a line that continues no document and no quoted field.
    fn push_fresh(&mut self, whole: Token) -> Result<(), ReadError> {
        let Some(line) = classify::without_comment(whole) else { return Ok(()) };
        let kind = if line.text.len() > LONGEST_LINE { kind_of_huge(line.text) } else { classify(line) };
        self.has_text |= !line.text.trim().is_empty();
        if self.is_in_other_section && kind != Kind::Section {
            return Ok(());
        }
        let follows_record = self.last_record == Some(self.line - 1);
        let is_in_answers = self.table.is_some() && self.output.hints().shape_of_answers.is_some();
        // In a table, a line that starts with a number is a row, whatever its words are.
        let is_numbered_row = self.table.is_some() && line.text.starts_with(|c: char| matches!(c, '1'..='9'));
        if kind == Kind::Words
            && !is_numbered_row
            && !is_in_answers
            && let Some(table) = Table::from_header(line, self.output.hints())
        {
            self.end_rows();
            self.table = Some(table);
            return Ok(());
        }
        if let Some(table) = &mut self.table
            && table.governs(whole, kind, follows_record)
        {
            self.rows.read(Wait::No, &mut self.output);
            table.push(
                if matches!(kind, Kind::Record | Kind::Variant) { line } else { whole },
                &mut self.output,
            );
            self.last_record = Some(self.line);
            return Ok(());
        }
        if !matches!(kind, Kind::Blank | Kind::Frame | Kind::Row) {
            self.end_rows();
        }
        match kind {
            Kind::Blank | Kind::Frame | Kind::Row => self.rows.push(line, kind, &mut self.output),
            Kind::Section => self.start_section(line),
            Kind::Xml => self.start_document(Syntax::Xml, whole)?,
            Kind::Literal => self.start_document(Syntax::Brackets, whole)?,
            Kind::Link => link::read(line, &mut self.output),
            Kind::Variant if self.output.hints().is_whole && iss::is_iss(line.text.trim()) => {
                self.start_document(Syntax::Iss, whole)?
            }
            Kind::Variant => self.push_variant(line),
            Kind::Foreign(foreign::SOLO) => self.refuse(line.place.unsupported(foreign::SOLO)),
            Kind::Foreign(advice) => self.refuse(line.place.error(advice)),
            Kind::Record => {
                record::read(line, None, &mut self.output);
                self.last_record = Some(self.line);
            }
            Kind::Words => {
                // Words are a title, except in the midst of a plain list of puzzles.
                let is_stray = follows_record && !classify::is_heading(line.text);
                if is_stray || classify::is_stand_in(line.text) || foreign::is_binary(line.text) {
                    self.refuse(line.place.error("this line is not a puzzle; start a comment with #"));
                } else {
                    self.output.title(line.text);
                }
            }
        }
        Ok(())
    }

    fn end_rows(&mut self) {
        self.rows.read(Wait::No, &mut self.output);
    }

    fn refuse(&mut self, error: ReadError) {
        self.output.push(Err(error));
        self.last_record = Some(self.line);
    }

    fn push_variant(&mut self, line: Token) {
        record::read(line, None, &mut self.output);
        self.last_record = Some(self.line);
        if let Some(entry) = self.output.draft()
            && self.iss_lines.begin_to_look_like_parts(line)
        {
            entry.add_note("each line is read as a puzzle; if they are parts of one, pass --whole".into());
        }
    }

    fn start_section(&mut self, line: Token) {
        let name = classify::section_name(line.text).unwrap_or_default().to_lowercase();
        self.has_puzzle_section |= name == "puzzle";
        // Without a `[Puzzle]`, a word in brackets is only a title.
        let follows_puzzle = self.has_puzzle_section && !name.starts_with("puzzle");
        self.is_in_other_section = follows_puzzle || OTHER_SECTIONS.contains(&name.as_str());
        if follows_puzzle && names::looks_like_rules(&name) {
            let cause = format!(
                "the section `{}` looks like further rules, in no format that is read",
                excerpt(&name)
            );
            self.output.push_unread_rules(line.place.unsupported(cause));
        }
    }

    fn start_document(&mut self, syntax: Syntax, line: Token) -> Result<(), ReadError> {
        self.document = Some(Document::new(syntax, line.place));
        self.push_document(line)
    }

    fn push_document(&mut self, line: Token) -> Result<(), ReadError> {
        let Some(mut document) = self.document.take() else { return Ok(()) };
        if document.push(line)? {
            document.read(&mut self.output);
        } else {
            self.document = Some(document);
        }
        Ok(())
    }
}

fn refuse_foreign_file(line: Token) -> Result<(), ReadError> {
    match foreign::file(line.text).filter(|_| line.place.line == 1) {
        Some(advice) => Err(line.place.failure(advice)),
        None if line.text.matches('\0').count() > 1 => Err(line.place.failure(
            "this is not a text file, or it is UTF-16 without a byte-order mark: save it as UTF-8 text",
        )),
        None => Ok(()),
    }
}

/// Only a document may have so long a line.
fn kind_of_huge(text: &str) -> Kind {
    match text.trim_start().chars().next() {
        Some('<') => Kind::Xml,
        _ if text.contains(['[', '{']) => Kind::Literal,
        _ => Kind::Foreign("a line may take 1 MiB"),
    }
}
