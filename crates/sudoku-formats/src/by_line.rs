//! Answers that are a line each, so that words or an empty line cost one answer and shift no other.
//!
//! The first lines wait until one shows whether the answers are laid out so. Grids, a table or a document are
//! left to the parser, as puzzles would be.

use crate::classify::{self, Kind, classify};
use crate::entry::Item;
use crate::forms::table::Table;
use crate::parser::Parser;
use crate::syntax::{fields, row};
use crate::token::{Place, Token};
use crate::{LONGEST_LINE, ReadError, names};

/// After so many lines without a grid, they are so many failed answers.
const MOST_WAITING: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Lines,
    Other,
}

pub(crate) struct ByLine {
    /// The side of the first puzzle.
    side: usize,
    layout: Option<Layout>,
    waiting: Vec<String>,
    has_text: bool,
    /// How many rows of a grid the waiting lines end in.
    rows: usize,
}

impl ByLine {
    pub(crate) fn new(side: usize) -> ByLine {
        ByLine { side, layout: None, waiting: Vec::new(), has_text: false, rows: 0 }
    }

    pub(crate) fn push(&mut self, text: &str, parser: &mut Parser) -> Result<(), ReadError> {
        if let Some(layout) = self.layout {
            return pass_on(text, layout, parser);
        }
        self.waiting.push(text.into());
        let is_full = self.waiting.len() > MOST_WAITING;
        self.layout = self.layout_shown(text, parser).or(is_full.then_some(Layout::Lines));
        self.layout.map_or(Ok(()), |layout| self.release(layout, parser))
    }

    pub(crate) fn finish(mut self, parser: &mut Parser) -> Result<(), ReadError> {
        self.release(Layout::Lines, parser)
    }

    fn release(&mut self, layout: Layout, parser: &mut Parser) -> Result<(), ReadError> {
        self.waiting.drain(..).try_for_each(|text| pass_on(&text, layout, parser))
    }

    fn layout_shown(&mut self, text: &str, parser: &Parser) -> Option<Layout> {
        if text.len() > LONGEST_LINE {
            return Some(Layout::Other);
        }
        let place = Place::start_of(self.waiting.len());
        let line = classify::without_comment(Token { text: text.trim_start_matches('\u{feff}'), place })?;
        let kind = classify(line);
        let is_first = kind != Kind::Blank && !std::mem::replace(&mut self.has_text, true);
        match kind {
            Kind::Blank | Kind::Frame => None,
            Kind::Xml => is_first.then_some(Layout::Other),
            Kind::Words if is_first && Table::is_header_of_answers(line, parser.output.hints()) => {
                Some(Layout::Other)
            }
            Kind::Words if is_first && is_name_of_column(line) => {
                // From here on it is a comment, and so no answer.
                self.waiting.last_mut()?.insert(0, '#');
                None
            }
            Kind::Literal
                if line.text.trim_end().ends_with(['[', '{', '(', ',']) || is_open_array(line.text) =>
            {
                Some(Layout::Other)
            }
            // A list of all the answers may take one line.
            Kind::Literal if items_in(text, parser).len() > 1 => Some(Layout::Other),
            Kind::Literal | Kind::Record | Kind::Variant | Kind::Link => Some(Layout::Lines),
            Kind::Row => self.count_row(row::cells(line).len()),
            Kind::Section | Kind::Foreign(_) | Kind::Words => {
                self.rows = 0;
                None
            }
        }
    }

    fn count_row(&mut self, width: usize) -> Option<Layout> {
        // A row may have a label at each end.
        if (self.side..=self.side + 2).contains(&width) {
            self.rows += 1;
            return (self.rows == self.side).then_some(Layout::Other);
        }
        (width == self.side * self.side && width >= fields::SHORTEST).then_some(Layout::Lines)
    }
}

/// As the header of a table that has only the column `prediction`.
fn is_name_of_column(line: Token) -> bool {
    let name = line.bare().text;
    name.chars().all(|c| c.is_alphabetic() || c == '_') && names::may_name_answers(name)
}

/// As NumPy's first row, `[[1 2 3 4]`.
fn is_open_array(text: &str) -> bool {
    text.trim_end().ends_with(']') && text.matches('[').count() > text.matches(']').count()
}

fn pass_on(text: &str, layout: Layout, parser: &mut Parser) -> Result<(), ReadError> {
    if layout == Layout::Other {
        return parser.push(text);
    }
    let place = Place::start_of(parser.line + 1);
    let item = if classify::without_comment(Token { text, place }).is_none() {
        None
    } else if text.trim().is_empty() {
        Some(Err(place.no_answer("the answer is empty")))
    } else {
        Some(sole_item(items_in(text, parser), place)?)
    };
    parser.line += 1;
    if let Some(item) = item {
        parser.output.push(item);
    }
    Ok(())
}

/// What the next line holds, if it is read alone.
fn items_in(text: &str, parser: &Parser) -> Vec<Item> {
    let mut alone = Parser::new(parser.output.hints().clone());
    alone.line = parser.line;
    let is_cut_off = alone.push(text).is_err();
    alone.flush(is_cut_off);
    let mut items = Vec::new();
    alone.output.swap_list(&mut items);
    items
}

/// The one item of a line. A doubt about which key holds the answers concerns every line, and ends the input.
fn sole_item(mut items: Vec<Item>, place: Place) -> Result<Item, ReadError> {
    match items.pop() {
        Some(Err(error)) if error.is_doubt_of_answers() => Err(error),
        Some(Ok(entry)) if items.is_empty() => Ok(Ok(entry)),
        Some(Err(error)) if items.is_empty() && error.is_puzzle() => Ok(Err(error)),
        _ => Ok(Err(place.error("this line is not one grid"))),
    }
}
