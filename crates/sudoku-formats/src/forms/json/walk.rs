//! Finds the puzzles in JSON values, however deep they lie.

use serde_json::value::RawValue;
use sudoku_core::Shape;

use super::objects::{self, holds_nothing, known_object, may_hold_cells, stated_shape};
use super::source::{Object, Source, is_scalar, list, member};
use crate::forms::answers::{self, Column};
use crate::forms::literal::{self, List};
use crate::forms::record;
use crate::output::Output;
use crate::setters::iss;
use crate::syntax::header::{self, Header};
use crate::syntax::{fields, row};
use crate::token::{Place, Token, excerpt};
use crate::{LONGEST_LINE, MOST_IN_DOCUMENT, ReadError, names, setters};

const NO_PUZZLE: &str = "this JSON holds no puzzle: name its key with --column";

/// Reads the puzzles in the values of one document.
pub(super) fn read<'a>(values: &[&'a RawValue], source: Source<'a>, output: &'a mut Output) {
    let mut walk = Walk { source, first: output.len(), output };
    for &value in values {
        let place = walk.source.token(value).place;
        if !walk.search(value, Context::default()) {
            walk.output.push(Err(place.error(NO_PUZZLE)));
        }
        if walk.is_full() {
            let message =
                format!("a JSON value may hold {MOST_IN_DOCUMENT} puzzles: write one puzzle a line");
            return walk.output.push(Err(place.failure(message)));
        }
    }
}

/// What the objects around a value say of the puzzles in it.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    shape: Option<Shape>,
    unread_rules: Option<&'a ReadError>,
}

struct Walk<'a> {
    source: Source<'a>,
    /// How many items there were before the document.
    first: usize,
    output: &'a mut Output,
}

impl<'a> Walk<'a> {
    fn is_full(&self) -> bool {
        self.output.len() - self.first > MOST_IN_DOCUMENT
    }

    /// Reads the puzzles in a value that is one, or is a list or an object of them. Says whether it found any.
    fn search(&mut self, value: &'a RawValue, context: Context) -> bool {
        if value.get().starts_with('{') {
            return self.search_object(value, context);
        }
        let is_list_of_objects = value.get()[1..].trim_start().starts_with('{');
        if !is_list_of_objects && (self.read_cube(value, context) || self.read_grid(value, context)) {
            return true;
        }
        // An element without a puzzle keeps its place, unless none has one.
        let mut barren = Vec::new();
        let mut has_found = false;
        for element in list(value).unwrap_or_default() {
            if self.is_full() {
                break;
            }
            let place = self.source.token(element).place;
            if has_found || !holds_nothing(element) {
                for place in barren.drain(..) {
                    self.output.push(Err(Place::error(place, NO_PUZZLE)));
                }
                has_found = true;
                if !self.search(element, context) {
                    self.output.push(Err(place.error(NO_PUZZLE)));
                }
            } else {
                barren.push(place);
            }
        }
        has_found
    }

    fn search_object(&mut self, value: &'a RawValue, context: Context) -> bool {
        let Ok(object) = serde_json::from_str::<Object>(value.get()) else { return false };
        let place = self.source.token(value).place;
        let wanted = self.output.hints().column.clone();
        if let Some(item) = known_object(&object, value, place).filter(|_| wanted.is_none()) {
            let item = context.unread_rules.cloned().map_or(item, Err);
            let item = item.map(|entry| self.output.decoder.with_stated_boxes(entry));
            self.output.push(item);
            return true;
        }
        let is_jigsaw = self.output.hints().is_jigsaw();
        let mut unread =
            object.iter().filter(|(key, _)| !(is_jigsaw && names::is_one_of(key, &names::REGIONS)));
        let rules = unread.find_map(|(key, value)| names::unread_rules(key, value.get()));
        let refusal = rules.filter(|_| wanted.is_none()).map(|cause| place.unsupported(cause));
        let context = Context {
            shape: stated_shape(&object).or(context.shape),
            unread_rules: context.unread_rules.or(refusal.as_ref()),
        };

        // A key such as `puzzle` may hold only a number or a short title, with the grid under another.
        let is_content = |value: &&RawValue| !is_scalar(value) || value.get().len() >= 16;
        let mut known =
            names::PUZZLE.iter().chain(&names::PERHAPS_PUZZLE).filter_map(|name| member(&object, name));
        let puzzle = wanted.as_ref().map_or_else(|| known.find(is_content), |name| member(&object, name));
        if let Some(puzzle) = puzzle {
            let unquoted = |value: &'a RawValue| value.get().trim_matches('"');
            if wanted.is_none()
                && object.values().any(|value| iss::is_beside(unquoted(value), unquoted(puzzle)))
            {
                self.output.push(Err(place.unsupported(iss::BESIDE_GRID)));
                return true;
            }
            return self.read_with_siblings(puzzle, &object, context);
        }
        if wanted.is_none() && self.output.hints().are_answers {
            let columns = self.columns(&object);
            match answers::sole(&columns, None) {
                Ok(Some(answer)) => return self.search(object[answer.name], context),
                Ok(None) => {}
                Err(error) => {
                    self.output.push(Err(error));
                    return true;
                }
            }
        }
        if wanted.is_none() && object.values().any(|value| objects::is_chat(value)) {
            self.output.push(Err(
                place.error("this is a chat, whose prose is not read: give the puzzle a key of its own")
            ));
            return true;
        }
        let has_found = self.search_members(&object, context);
        match refusal {
            Some(refusal) if !has_found => self.output.push(Err(refusal)),
            _ => return has_found,
        }
        true
    }

    /// Searches an object in which no key names the puzzle.
    fn search_members(&mut self, object: &Object<'a>, context: Context) -> bool {
        let is_named = self.output.hints().column.is_some();
        let mut members: Vec<(&String, &RawValue)> =
            object.iter().map(|(key, &value)| (key, value)).collect();
        members.retain(|(key, value)| {
            let may_hold_puzzles =
                (!is_scalar(value) && value.get().contains('{')) || (!is_named && may_hold_cells(value));
            may_hold_puzzles && !names::is_one_of(key, &names::SOLUTION) && !names::looks_like_rules(key)
        });
        members.sort_by_key(|(_, value)| value.get().as_ptr());
        let mut has_found = false;
        for (key, value) in members {
            let field = self.source.token(value);
            let side = fields::grid_length(field).filter(|_| is_scalar(value)).unwrap_or(0).isqrt();
            let is_label =
                side > 0 && fields::holds_filled_grid(field, side) && !self.output.hints().are_answers;
            if !is_label {
                has_found |= self.search(value, context);
            } else if has_found && self.output.is_solved_by(&fields::cells(field), field.place) {
                self.output.push_solution(&fields::cells(field), field.place);
            } else {
                let key = excerpt(key);
                self.output.push(Err(field.place.error(format!(
                    "`{key}` is a full grid, and may be a solution; if it is the puzzle, pass --column"
                ))));
                has_found = true;
            }
        }
        has_found
    }

    /// Reads the puzzle of an object, and what its other keys add: regions, a solution, a caption.
    fn read_with_siblings(&mut self, puzzle: &'a RawValue, object: &Object<'a>, context: Context) -> bool {
        let before = self.output.len();
        let has_found = self.search(puzzle, context);
        if self.output.len() == before + 1 {
            let (is_jigsaw, grades) = (self.output.hints().is_jigsaw(), self.output.hints().grades);
            let regions = names::REGIONS.iter().filter(|_| is_jigsaw);
            let solutions = names::SOLUTION.iter().filter(|_| !grades);
            let besides = regions.chain(solutions).filter_map(|name| member(object, name));
            for beside in besides.filter(|beside| beside.get().len() <= LONGEST_LINE) {
                let field = self.source.token(beside);
                let cells = self.cells_of(beside);
                if cells.len() >= fields::SHORTEST {
                    record::read_beside(&cells, field, self.output);
                }
            }
            if grades {
                self.read_answer(puzzle, object);
            }
            if let Some(caption) = objects::caption(object) {
                self.output.set_caption(caption);
            }
        }
        self.output.end_grids();
        has_found
    }

    fn read_answer(&mut self, puzzle: &'a RawValue, object: &Object<'a>) {
        let puzzle = self.source.token(puzzle);
        let columns = self.columns(object);
        let Some(answer) = answers::choose(&columns, puzzle, self.output) else { return };
        let value = object[answer.name];
        let cells = self.cells_of(value);
        let cells = if value.get() == "null" { &[][..] } else { &cells };
        self.output.push_solution(cells, answer.value.place);
    }

    /// The cells of a value that is one grid, in any form.
    fn cells_of(&mut self, value: &'a RawValue) -> Vec<Token<'a>> {
        let rows = if value.get().contains("\\n") {
            let string = self.source.token(value);
            let mut rows = rows_of_string(string);
            rows.drain(..usize::from(header_of(string, &rows).is_some()));
            rows
        } else {
            self.source.lists(value).unwrap_or_default()
        };
        rows.into_iter().flat_map(|(_, cells)| cells).collect()
    }

    fn columns<'b>(&mut self, object: &'b Object<'a>) -> Vec<Column<'b>> {
        let short = object.iter().filter(|(_, value)| value.get().len() <= LONGEST_LINE);
        short.map(|(name, value)| Column { name, value: self.source.token(value) }).collect()
    }

    /// Reads the value if it is n lists of n lists of n bits.
    fn read_cube(&mut self, value: &'a RawValue, context: Context) -> bool {
        let is_deep = value.get().chars().filter(|c| !c.is_whitespace()).take(3).eq("[[[".chars());
        if !is_deep || value.get().len() > LONGEST_LINE || context.unread_rules.is_some() {
            return false;
        }
        let layers = list(value).unwrap_or_default().into_iter().map(|layer| self.source.lists(layer));
        let layers = layers.collect::<Option<Vec<_>>>().filter(|layers| literal::cube(layers).is_some());
        layers.map(|layers| literal::read_grids(&layers, context.shape, self.output)).is_some()
    }

    /// Reads the value if it is meant as one puzzle: a line, a list of cells, or a list of rows.
    fn read_grid(&mut self, value: &'a RawValue, context: Context) -> bool {
        let whole = self.source.token(value);
        if whole.text.len() > LONGEST_LINE {
            if is_scalar(value) {
                self.output.push(Err(whole.place.error("this is too long to be a puzzle")));
            }
            return is_scalar(value);
        }
        let lists = if is_scalar(value) { Vec::new() } else { self.source.lists(value).unwrap_or_default() };
        let is_flat = list(value).is_some_and(|elements| elements.len() != lists.len());
        if !is_scalar(value) && (lists.is_empty() || (!is_flat && literal::are_puzzles(&lists))) {
            return false;
        }
        match context.unread_rules {
            Some(refusal) => self.output.push(Err(refusal.clone())),
            None if is_scalar(value) && whole.text.contains("\\n") && !setters::is_text(whole.text) => {
                self.read_rows(whole, context)
            }
            None if is_scalar(value) && whole.text.contains('\\') && setters::is_text(whole.text) => {
                let text: String = serde_json::from_str(value.get()).unwrap_or_default();
                self.output.push(setters::read(Token { text: &text, ..whole }));
            }
            None if is_scalar(value) => record::read_field(whole, None, context.shape, self.output),
            None => literal::read_lists(&lists, context.shape, self.output),
        }
        true
    }

    /// Reads a string with a row on each line, perhaps under a header such as `9 9`.
    fn read_rows(&mut self, string: Token, context: Context) {
        let mut rows = rows_of_string(string);
        if let Some(numbers) = header_of(string, &rows) {
            self.output.decoder.header = Some(Header::new(vec![numbers], string.place));
            rows.remove(0);
            literal::read_lists(&rows, context.shape, self.output);
            self.output.decoder.header = None;
        } else {
            literal::read_lists(&rows, context.shape, self.output);
        }
    }
}

/// The numbers of a string's first row, if they are the size of the rows below.
fn header_of(string: Token, rows: &[List]) -> Option<Vec<usize>> {
    let [(_, first), (_, second), ..] = rows else { return None };
    let (height, width) = (rows.len() - 1, second.len());
    let numbers = header::numbers(string.text.split('\\').next()?)?;
    (first.len() < width && (height == width || numbers == [height, width])).then_some(numbers)
}

/// The rows between the `\n` of a string, less its frames.
fn rows_of_string(string: Token) -> Vec<List> {
    let lines = string.split(|c| c == '\\').enumerate().map(|(index, line)| {
        line.slice(usize::from(index > 0 && line.text.starts_with(['n', 'r'])), line.text.len())
    });
    let lines: Vec<Token> = lines.collect();
    let has_symbols = |line: &Token| line.text.contains(|c: char| c.is_alphanumeric() || c == '.');
    // Where the blank is `-` or `_`, a line of as many as a row has cells is a row and not a frame.
    let rows = || lines.iter().copied().filter(has_symbols);
    let blank =
        ["-", "_"].into_iter().find(|&blank| rows().flat_map(row::cells).any(|cell| cell.text == blank));
    let width = rows().map(|line| row::cells(line).len()).max();
    let is_row = |line: &Token| {
        has_symbols(line) || blank.is_some_and(|blank| Some(line.text.matches(blank).count()) == width)
    };
    lines.iter().copied().filter(is_row).map(|line| (line.place, row::cells(line))).collect()
}
