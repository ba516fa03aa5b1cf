//! Answers that are a line each, so that words or an empty line cost one answer and shift no other.
//!
//! The first lines wait until one shows whether the answers are laid out so. Grids, a table or a document are
//! left to the parser, as puzzles would be. But the grids of a board that is not regular have no size that the
//! parser knows, so those are cut at empty lines.

use sudoku_core::Shape;

use crate::boards::answer::read_answer;
use crate::classify::{self, Kind, classify};
use crate::entry::{Item, with_answer_text};
use crate::forms::table::Table;
use crate::parser::Parser;
use crate::syntax::{fields, row};
use crate::token::{Place, Token};
use crate::{LONGEST_LINE, ReadError, names};

/// After so many lines without a grid, they are so many failed answers.
const MOST_WAITING: usize = 1000;
/// A board with its frames and its extra cells has no more lines.
const MOST_IN_BLOCK: usize = 300;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Lines,
    Blocks,
    Other,
}

pub(crate) struct ByLine {
    /// That of the first puzzle.
    shape: Shape,
    layout: Option<Layout>,
    waiting: Vec<String>,
    has_text: bool,
    /// How many rows of a grid the waiting lines end in.
    rows: usize,
    /// The lines so far of an answer that is a block.
    block: String,
}

impl ByLine {
    pub(crate) fn new(shape: Shape) -> ByLine {
        ByLine { shape, layout: None, waiting: Vec::new(), has_text: false, rows: 0, block: String::new() }
    }

    pub(crate) fn push(&mut self, text: &str, parser: &mut Parser) -> Result<(), ReadError> {
        if let Some(layout) = self.layout {
            return self.pass_on(text, layout, parser);
        }
        self.waiting.push(text.into());
        let is_full = self.waiting.len() > MOST_WAITING;
        self.layout = self.layout_shown(text, parser).or(is_full.then_some(Layout::Lines));
        self.layout.map_or(Ok(()), |layout| self.release(layout, parser))
    }

    pub(crate) fn finish(mut self, parser: &mut Parser) -> Result<(), ReadError> {
        self.release(Layout::Lines, parser)?;
        self.end_block(parser)
    }

    fn release(&mut self, layout: Layout, parser: &mut Parser) -> Result<(), ReadError> {
        std::mem::take(&mut self.waiting).iter().try_for_each(|text| self.pass_on(text, layout, parser))
    }

    fn pass_on(&mut self, text: &str, layout: Layout, parser: &mut Parser) -> Result<(), ReadError> {
        match layout {
            Layout::Other => parser.push(text),
            Layout::Lines => push_answer(text, parser),
            Layout::Blocks if text.trim().is_empty() || classify::is_stand_in(text) => {
                self.end_block(parser)?;
                if classify::is_stand_in(text) { push_answer(text, parser) } else { parser.push("") }
            }
            Layout::Blocks if self.block.is_empty() && text.starts_with('#') => parser.push(text),
            Layout::Blocks if self.block.len() > LONGEST_LINE => {
                Err(Place::start_of(parser.line + 1).failure("no empty line ends this answer"))
            }
            Layout::Blocks => {
                self.block.extend([text, "\n"]);
                Ok(())
            }
        }
    }

    fn end_block(&mut self, parser: &mut Parser) -> Result<(), ReadError> {
        let block = std::mem::take(&mut self.block);
        block.strip_suffix('\n').map_or(Ok(()), |block| push_answer(block, parser))
    }

    fn layout_shown(&mut self, text: &str, parser: &Parser) -> Option<Layout> {
        if text.len() > LONGEST_LINE {
            return Some(Layout::Other);
        }
        let place = Place::start_of(self.waiting.len());
        let line = classify::without_comment(Token { text: text.trim_start_matches('\u{feff}'), place })?;
        if !self.shape.is_regular() && read_answer(line.text, self.shape).is_ok() {
            return Some(Layout::Lines);
        }
        if !self.shape.is_regular() && self.waiting.len() <= MOST_IN_BLOCK && self.is_one_block() {
            return Some(Layout::Blocks);
        }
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
            Kind::Row if !self.shape.is_regular() => None,
            Kind::Row => self.count_row(row::cells(line).len()),
            Kind::Section | Kind::Foreign(_) | Kind::Words => {
                self.rows = 0;
                None
            }
        }
    }

    /// Whether the waiting lines, from the last empty one on, are a whole answer to the first puzzle.
    fn is_one_block(&self) -> bool {
        let last = self.waiting.rsplit(|line| line.trim().is_empty() || classify::is_stand_in(line)).next();
        last.is_some_and(|lines| read_answer(&lines.join("\n"), self.shape).is_ok())
    }

    fn count_row(&mut self, width: usize) -> Option<Layout> {
        let side = self.shape.side();
        // A row may have a label at each end.
        if (side..=side + 2).contains(&width) {
            self.rows += 1;
            return (self.rows == side).then_some(Layout::Other);
        }
        (width == side * side && width >= fields::SHORTEST).then_some(Layout::Lines)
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

/// Adds one answer, whose lines are the next.
fn push_answer(text: &str, parser: &mut Parser) -> Result<(), ReadError> {
    let place = Place::start_of(parser.line + 1);
    let item = if classify::without_comment(Token { text, place }).is_none() {
        None
    } else if text.trim().is_empty() {
        Some(Err(place.no_answer("the answer is empty")))
    } else {
        let item = sole_item(items_in(text, parser), place)?;
        let is_bare = !text.contains('{');
        Some(if is_bare { with_answer_text(item, text.trim_start_matches('\u{feff}')) } else { item })
    };
    parser.line += text.split('\n').count();
    if let Some(item) = item {
        parser.output.push(item);
    }
    Ok(())
}

/// What the next lines hold, if they are read alone.
fn items_in(text: &str, parser: &Parser) -> Vec<Item> {
    let mut alone = Parser::new(parser.output.hints().clone());
    alone.line = parser.line;
    let is_cut_off = text.split('\n').try_for_each(|line| alone.push(line)).is_err();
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
