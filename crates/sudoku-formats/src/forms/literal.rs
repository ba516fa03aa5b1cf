//! A grid in source code. Whatever the language, its rows are the innermost lists of cells.
//!
//! ```text
//! int grid[4][4] = {{1, 0, 0, 0}, {0, 0, 2, 0}, {0, 3, 0, 0}, {0, 0, 0, 4}};
//! start = [| 1, _, _, _ | _, _, 2, _ | _, 3, _, _ | _, _, _, 4 |];
//! ```

use sudoku_core::Shape;

use super::record;
use crate::boards::picture::{Picture, may_be_width};
use crate::output::Output;
use crate::syntax::brackets::{CLOSING, declaration, is_bracket};
use crate::syntax::row::{self, NARROWEST};
use crate::syntax::{one_hot, small};
use crate::token::{Place, Token, excerpt};
use crate::{ReadError, names, setters};

const FEWEST_GIVENS: usize = 17;

/// A row or a whole puzzle: where it starts, and its cells.
pub(super) type List<'a> = (Place, Vec<Token<'a>>);

/// Reads the grids in code that is not JSON. `not_json` says why it is not, if it was meant to be.
pub(super) fn read(code: Token, not_json: Option<ReadError>, output: &mut Output) {
    if let Some(error) = not_json {
        return output.push(Err(error));
    }
    let start = code.bare().place;
    let is_rules = |word: &&str| names::looks_like_rules(word) && output.hints().column.is_none();
    let outside_variants = code.text.split(['"', '\'']).filter(|piece| !setters::is_text(piece));
    let rules = outside_variants.flat_map(|piece| piece.split(|c: char| !c.is_alphabetic())).find(is_rules);
    let refusal = rules.map(|name| {
        start.unsupported(format!("`{}` looks like further rules, in no format that is read", excerpt(name)))
    });
    let grids = grids(code);
    match refusal {
        Some(refusal) if grids.is_empty() || declaration(code.text).contains(rules.unwrap_or_default()) => {
            output.push_unread_rules(refusal)
        }
        Some(refusal) => output.push(Err(refusal)),
        None if is_by_column(code.text) && !grids.is_empty() => {
            output.push(Err(start.error("this matrix is filled column by column: if it shows rows, add byrow = TRUE, or paste only them")));
        }
        // Code without a grid is passed over as a title is, unless it has the digits of one.
        None if grids.is_empty()
            && code.text.matches(|c: char| c.is_ascii_digit()).count() >= FEWEST_GIVENS =>
        {
            output.push(Err(start.error("no grid was found between the brackets that open here")));
        }
        None => {
            output.title(declaration(code.text));
            read_grids(&grids, None, output);
        }
    }
}

/// R and Fortran lay a flat list out in columns, unless they are told otherwise.
fn is_by_column(code: &str) -> bool {
    let code: String = code.split_whitespace().collect::<String>().to_lowercase();
    let is_reshaped = code.contains("matrix(c(") || code.contains("=reshape(");
    is_reshaped && !["byrow=t", "order=", "transpose("].iter().any(|option| code.contains(option))
}

/// The innermost lists of cells, gathered by the bracket around them.
fn grids(code: Token) -> Vec<Vec<List>> {
    let mut grids = Vec::new();
    let mut rows: Vec<List> = Vec::new();
    let mut is_innermost = false;
    let brackets = code.text.matches(is_bracket);
    for (piece, bracket) in code.split(is_bracket).zip(brackets) {
        let closes = bracket.starts_with(CLOSING);
        if closes && is_innermost {
            rows.extend(lists_in(piece));
        } else if closes && (rows.len() > 1 || rows.iter().any(|(_, cells)| cells.len() > Shape::MAX_SIDE)) {
            grids.push(std::mem::take(&mut rows));
        }
        is_innermost = !closes;
    }
    grids.extend((!rows.is_empty()).then_some(rows));
    grids
}

/// The rows between one pair of brackets. MATLAB parts them with `;`, and MiniZinc with `|`.
fn lists_in(inside: Token) -> Vec<List> {
    let items = items(inside);
    let is_string = |item: &Token| item.text.starts_with(['"', '\'']) && item.text.len() >= NARROWEST + 2;
    let strings: Vec<Token> = inside
        .split(|c| matches!(c, ',' | '\n'))
        .map(|item| item.trim(char::is_whitespace))
        .filter(is_string)
        .collect();
    let mut lists: Vec<List> = if !strings.is_empty()
        && items.iter().filter(|item| item.text.starts_with(['"', '\''])).count() <= strings.len()
    {
        strings.iter().map(|&string| (string.place, cells_of_string(string))).collect()
    } else {
        // In OCaml and F#, `;` parts the cells.
        let has_rows = inside.split(|c| c == ';').any(|row| self::items(row.trim(|c| c == '|')).len() > 1);
        let rows = inside.split(move |c| c == '|' || (c == ';' && has_rows));
        rows.map(|row| (row.bare().place, self::items(row).into_iter().map(Token::bare).collect())).collect()
    };
    lists.retain(|(_, cells)| {
        let figures = cells
            .iter()
            .filter(|cell| cell.is_cell() && cell.code().is_none_or(|code| code < 10 || cells.len() > 9))
            .count();
        (cells.len() >= NARROWEST && 2 * figures > cells.len()) || variant(cells).is_some()
    });
    lists
}

/// The items between commas or spaces. As in JavaScript, a missing item is a blank, but a last comma is not.
fn items(list: Token) -> Vec<Token> {
    let mut items = Vec::new();
    let mut fields = list.split(|c| matches!(c, ',' | ';')).peekable();
    while let Some(field) = fields.next() {
        let field = field.trim(char::is_whitespace);
        if matches!(field.text, "' '" | "\" \"") || (field.text.is_empty() && fields.peek().is_some()) {
            items.push(field);
        } else {
            items.extend(field.words().filter(|word| word.text != "..."));
        }
    }
    items
}

/// The cells of a string. A variant's text has none, and stays in one piece.
pub(super) fn cells_of_string(string: Token) -> Vec<Token> {
    if setters::is_text(string.bare().text) { vec![string.bare()] } else { row::cells(string) }
}

fn variant<'a>(cells: &[Token<'a>]) -> Option<Token<'a>> {
    if let [only] = *cells { setters::is_text(only.text).then_some(only) } else { None }
}

/// Whether these lists are whole puzzles: longer than any row, or small ones that no symbol shows to be rows.
pub(super) fn are_puzzles(lists: &[List]) -> bool {
    let lines: Vec<&[Token]> = lists.iter().map(|(_, cells)| &cells[..]).collect();
    let is_small = |width: usize| {
        matches!(width, 16 | 36 | 64)
            && small::shows_small_puzzles(&lines, width).unwrap_or(lines.len() != width)
    };
    let is_mostly = |width: usize| 2 * lines.iter().filter(|line| line.len() == width).count() > lines.len();
    let is_mixed = lines.iter().all(|line| matches!(line.len(), 16 | 36 | 64))
        && lines.iter().any(|line| line.len() != lines[0].len());
    lines.len() == 1
        || lines.iter().any(|line| variant(line).is_some())
        || is_mixed
        || lines.iter().any(|line| line.len() > Shape::MAX_SIDE + 2)
        || [16, 36, 64].into_iter().any(|width| is_mostly(width) && is_small(width))
}

/// Reads grids of lists, of which each n in a row may be the layers of one one-hot puzzle.
pub(super) fn read_grids(grids: &[Vec<List>], stated: Option<Shape>, output: &mut Output) {
    let side = grids.first().map_or(1, Vec::len).max(1);
    for layers in grids.chunks(side) {
        match cube(layers) {
            Some(bits) => match one_hot::cells(&bits, side) {
                Ok(cells) => output.push_line(&cells, bits[0].place, stated),
                Err(error) => output.push(Err(error)),
            },
            None => {
                for rows in layers {
                    read_lists(rows, stated, output);
                }
            }
        }
    }
}

/// The items of n grids of n by n, if they are bits.
pub(super) fn cube<'a>(layers: &[Vec<List<'a>>]) -> Option<Vec<Token<'a>>> {
    let side = layers.len();
    let is_square =
        |rows: &Vec<List>| rows.len() == side && rows.iter().all(|(_, cells)| cells.len() == side);
    let items: Vec<Token> = layers.iter().flatten().flat_map(|(_, cells)| cells).copied().collect();
    (side >= NARROWEST && layers.iter().all(is_square) && one_hot::are_bits(&items)).then_some(items)
}

/// Reads lists that are the rows of one grid, or each a puzzle.
pub(super) fn read_lists(lists: &[List], stated: Option<Shape>, output: &mut Output) {
    let side = lists.len();
    let all_cells = || -> Vec<Token> { lists.iter().flat_map(|(_, cells)| cells.iter().copied()).collect() };
    if let Some(item) = picture(lists).and_then(|picture| picture.read(output.hints())) {
        output.push_picture(item);
    } else if are_puzzles(lists) {
        for (place, cells) in lists {
            match variant(cells) {
                Some(text) => record::read_field(text, None, stated, output),
                None => output.push_grid(cells, *place, stated),
            }
        }
    } else if let Some((place, cells)) = lists.iter().find(|(_, cells)| cells.len() != side) {
        let error = place.error(format!("this row has {} cells, in a grid of {side} rows", cells.len()));
        output.push(output.with_cells(Err(error), &all_cells()));
    } else if let Some((start, _)) = lists.first() {
        output.push_grid(&all_cells(), *start, stated);
    }
}

/// The rows in their columns, if they are too wide or too ragged for a 9x9.
fn picture<'a>(rows: &[List<'a>]) -> Option<Picture<'a>> {
    let width = rows.first().filter(|_| (NARROWEST..=Shape::MAX_SIDE).contains(&rows.len()))?.1.len();
    if rows.iter().any(|(_, cells)| cells.len() != width) {
        Picture::of_positions(rows)
    } else {
        Picture::of_fields(rows).filter(|_| may_be_width(width))
    }
}
