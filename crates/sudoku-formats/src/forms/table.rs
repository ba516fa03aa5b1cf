//! A CSV table under a header, with a puzzle in each row.
//!
//! ```text
//! id,note,puzzle,solution
//! 1,"two
//! lines",1.....2..3.....4,1243342143122134
//! ```

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::answers::{self, Column};
use super::record;
use crate::classify::Kind;
use crate::output::Output;
use crate::setters::iss;
use crate::syntax::{fields::cells, regions, row};
use crate::token::{Place, Token};
use crate::{Hints, LONGEST_LINE, names};

/// A quote that is still open after this many lines was a slip.
const MOST_LINES_IN_ROW: usize = 100;

pub(crate) struct Table {
    csv: csv_core::Reader,
    delimiter: char,
    names: Vec<String>,
    /// The puzzle's column, unless the names leave that to the fields.
    puzzle: Option<usize>,
    /// The column of the solution, or of a jigsaw's regions.
    beside: Option<usize>,
    shape: Option<usize>,
    /// The columns that may hold rules.
    rules: Vec<usize>,
    /// Whether every line is an answer, whatever it looks like.
    holds_answers: bool,
    /// The lines so far of a row with an open quote, and where they start.
    open_row: Option<(String, Place)>,
}

impl Table {
    /// The table, if the line has several names and we know one of them.
    pub(crate) fn from_header(line: Token, hints: &Hints) -> Option<Table> {
        let delimiter = [',', ';', '\t', '|'].into_iter().max_by_key(|&c| line.text.matches(c).count())?;
        let is_answers =
            |name: &str| hints.are_answers && !name.contains(' ') && names::may_name_answers(name);
        if !line.text.contains(delimiter) && hints.column.is_none() {
            return None;
        }
        let mut csv = ReaderBuilder::new().delimiter(delimiter as u8).build();
        let names: Vec<String> = fields(&mut csv, line)?.iter().map(|name| name.bare().text.into()).collect();
        let find = |known: &[&str]| {
            known.iter().find_map(|known| names.iter().position(|name| name.eq_ignore_ascii_case(known)))
        };
        let is_known = |name: &String| {
            let lists: [&[&str]; 4] = [&names::PUZZLE, &names::PERHAPS_PUZZLE, &names::SOLUTION, &["id"]];
            lists.iter().any(|list| names::is_one_of(name, list))
                || (!name.contains(' ') && names::looks_like_rules(name))
                || is_answers(name)
        };
        let is_header = names.len() > 1 && names.iter().any(is_known);
        let puzzle = match hints.column.as_deref() {
            Some(wanted) => {
                let by_number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                Some(find(&[wanted]).or(by_number.filter(|_| is_header))?)
            }
            None if is_header => find(&names::PUZZLE[2..]),
            None => return None,
        };
        let regions = find(&names::REGIONS).filter(|_| hints.is_jigsaw());
        let is_rules = |&column: &usize| {
            hints.column.is_none() && Some(column) != regions && names::may_hold_rules(&names[column])
        };
        Some(Table {
            beside: regions.or(find(&names::SOLUTION)).filter(|&column| Some(column) != puzzle),
            shape: find(&names::SHAPE),
            rules: (0..names.len()).filter(is_rules).collect(),
            holds_answers: hints.shape_of_answers.is_some(),
            open_row: None,
            csv,
            delimiter,
            names,
            puzzle,
        })
    }

    /// Whether the line is a header, and not a sentence such as `Sorry, answer unknown`.
    pub(crate) fn is_header_of_answers(line: Token, hints: &Hints) -> bool {
        Table::from_header(line, hints).is_some() && !line.text.trim_end().ends_with(['.', '!', '?'])
    }

    /// Whether the line is a row of this table, however damaged.
    pub(crate) fn governs(&mut self, line: Token, kind: Kind, follows_record: bool) -> bool {
        if self.holds_answers && kind != Kind::Blank {
            return true;
        } else if kind == Kind::Blank {
            return self.holds_answers && self.names.len() == 1;
        } else if matches!(kind, Kind::Record | Kind::Variant) {
            return line.text.contains(self.delimiter) || self.names.len() == 1;
        } else if matches!(kind, Kind::Frame | Kind::Section | Kind::Xml) || line.text.starts_with(['{', '['])
        {
            return false;
        }
        let Some(fields) = fields(&mut self.csv, line) else { return true };
        let fills_several = fields.iter().filter(|field| !field.bare().text.is_empty()).count() > 1;
        let is_grid_row = fields.len() >= row::NARROWEST && fields.iter().all(|field| field.bare().is_cell());
        // A lone word is a title that a spreadsheet has padded, but a lone number is a row that lost its puzzle.
        let has_only_id = fields.len() == self.names.len() && fields[0].bare().text.parse::<u64>().is_ok();
        (fills_several || has_only_id)
            && (follows_record
                || (self.puzzle.is_some() && !is_grid_row)
                || fields.len() == self.names.len() && kind != Kind::Row)
    }

    pub(crate) fn is_in_quotes(&self) -> bool {
        self.open_row.is_some()
    }

    pub(crate) fn push(&mut self, line: Token, output: &mut Output) {
        let Some((mut text, place)) = self.open_row.take() else {
            match fields(&mut self.csv, line) {
                Some(fields) => self.read_row(line, &fields, output),
                None => self.open_row = Some((line.text.into(), line.place)),
            }
            return;
        };
        text.extend(["\n", line.text]);
        let row = Token { text: &text, place };
        let has_room = line.place.line - place.line < MOST_LINES_IN_ROW && text.len() < LONGEST_LINE;
        match fields(&mut self.csv, row) {
            Some(fields) if self.is_one_row(&fields) => self.read_row(row, &fields, output),
            None if has_room => self.open_row = Some((text, place)),
            _ => self.read_after_slip(row, output),
        }
    }

    pub(crate) fn finish(&mut self, output: &mut Output) {
        if let Some((text, place)) = self.open_row.take() {
            self.read_after_slip(Token { text: &text, place }, output);
        }
    }

    /// Whether fields that span lines are one row, and not two that a stray quote has joined.
    fn is_one_row(&self, fields: &[Token]) -> bool {
        let is_closed_properly = |field: &Token| {
            let has_paired_quotes = field.text.matches('"').count().is_multiple_of(2);
            !field.text.contains('\n') || (field.text.ends_with('"') && has_paired_quotes)
        };
        fields.len() == self.names.len() && fields.iter().all(is_closed_properly)
    }

    /// A stray quote costs its own line, and the lines that it swallowed are rows again.
    fn read_after_slip(&mut self, lines: Token, output: &mut Output) {
        for line in lines.split(|c| c == '\n').filter(|line| !line.text.trim().is_empty()) {
            match fields(&mut self.csv, line) {
                Some(fields) => self.read_row(line, &fields, output),
                None => output.push(Err(line.place.error("a quote in this row is never closed"))),
            }
        }
    }

    fn read_row(&self, row: Token, fields: &[Token], output: &mut Output) {
        let field = |column: usize| fields.get(column).map(|field| field.trim(|c| c == '"'));
        if let Err(error) = answers::check_named(&self.names, row, output) {
            return output.push(Err(error));
        }
        for &column in &self.rules {
            if let Some(value) = field(column)
                && let Some(cause) = names::unread_rules(&self.names[column], value.text)
            {
                return output.push(Err(value.place.unsupported(cause)));
            }
        }
        let stated = self.shape.and_then(field).and_then(|shape| shape.bare().text.parse().ok());
        let columns = || -> Vec<Column> {
            let absent = Token { text: "", place: row.place.after(row.text) };
            let names = self.names.iter().enumerate();
            names.map(|(column, name)| Column { name, value: field(column).unwrap_or(absent) }).collect()
        };
        let puzzle = match self.puzzle {
            Some(column) => field(column),
            None if output.hints().are_answers => match answers::sole(&columns(), None) {
                Ok(Some(answer)) => Some(answer.value),
                Ok(None) => return record::read(row, stated, output),
                Err(error) => return output.push(Err(error)),
            },
            None if output.hints().grades => match record::puzzle_in(row) {
                Ok(puzzle) => (0..fields.len())
                    .filter_map(field)
                    .rfind(|field| field.place.column <= puzzle.place.column),
                Err(error) => return output.push(Err(error)),
            },
            None => return record::read(row, stated, output),
        };
        let Some(puzzle) = puzzle else {
            return output.push(Err(row.place.error("the line has no column for the puzzle")));
        };
        let mut others = (0..fields.len()).filter_map(field).filter(|_| output.hints().column.is_none());
        if let Some(rules) = others.find(|other| iss::is_beside(other.text, puzzle.text)) {
            return output.push(Err(rules.place.unsupported(iss::BESIDE_GRID)));
        }
        let is_twin = |other: &Token| {
            other.place != puzzle.place && other.text.len() == puzzle.text.len() && other.text != puzzle.text
        };
        let beside = match self.beside {
            Some(column) => field(column),
            None => (0..fields.len()).filter_map(field).find(is_twin),
        };
        if !output.hints().grades || (output.hints().are_answers && self.puzzle.is_none()) {
            return record::read_field(puzzle, beside.filter(|_| self.puzzle.is_some()), stated, output);
        }
        let (map, usual) =
            if output.hints().is_jigsaw() && beside.is_some_and(|field| regions::is_map(&cells(field))) {
                (beside, None)
            } else {
                (None, beside)
            };
        record::read_field(puzzle, map, stated, output);
        answers::read(&columns(), puzzle, usual, output);
    }
}

/// The fields of a row as they are written, or `None` if a quote is left open.
fn fields<'a>(csv: &mut csv_core::Reader, row: Token<'a>) -> Option<Vec<Token<'a>>> {
    csv.reset();
    let mut unquoted = vec![0; row.text.len() + 1];
    let mut fields = Vec::new();
    let mut rest = row;
    while !rest.text.is_empty() {
        let (result, used, _) = csv.read_field(rest.text.as_bytes(), &mut unquoted);
        if !matches!(result, ReadFieldResult::Field { .. }) {
            break;
        }
        fields.push(rest.slice(0, used - 1));
        rest = rest.slice(used, rest.text.len());
    }
    fields.push(rest);
    matches!(csv.read_field(b"\n", &mut unquoted).0, ReadFieldResult::Field { .. }).then_some(fields)
}
