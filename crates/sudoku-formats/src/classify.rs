//! The first step of reading: what kind of line is this?

use sudoku_core::Shape;

use crate::syntax::row::{self, NARROWEST};
use crate::syntax::{brackets, fields, header};
use crate::token::{Token, is_blank, is_plain};
use crate::{foreign, setters};

/// The cells of a classic puzzle.
const CLASSIC_CELLS: usize = 81;
/// The highest digit that needs no letter.
const HIGHEST_FIGURE: usize = 9;
/// The code of `A`, as a base-36 digit.
const FIRST_LETTER: usize = 10;

/// What a line is, judged by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// Nothing, or only spaces.
    Blank,
    /// `[Puzzle]`
    Section,
    /// `<?xml version="1.0"?>`
    Xml,
    /// `https://example.org/sudoku?bd=1.....2..3.....4`
    Link,
    /// `.Cage~3~R1C1~R1C2`, a killer's string or a setter's link, perhaps among other fields.
    Variant,
    /// `{"puzzle": ...` or `int grid[9][9] = {`
    Literal,
    /// `4.30021E+78`, with the advice for it.
    Foreign(&'static str),
    /// `------+-------+------`
    Frame,
    /// A whole puzzle, perhaps among other fields.
    Record,
    /// `. 8 . | 2 . . | . . 1`, or a header such as `9 3 3`, which only the lines after it tell from a row.
    Row,
    /// A title, a statistic, or the names of a table's columns.
    Words,
}

/// The kind of a line whose comment has been cut off. The first test that fits decides.
pub(crate) fn classify(line: Token) -> Kind {
    let text = line.text.trim();
    if line.text.trim_matches(' ').is_empty() {
        Kind::Blank
    } else if section_name(text).is_some() {
        Kind::Section
    } else if is_xml(text) {
        Kind::Xml
    } else if setters::is_text(text) {
        Kind::Variant
    } else if setters::link::is_link(text) {
        Kind::Link
    } else if brackets::starts_in(line) {
        Kind::Literal
    } else if setters::find(line).is_some() {
        Kind::Variant
    } else if let Some(advice) = foreign::line(text) {
        Kind::Foreign(advice)
    } else if is_frame(text) {
        Kind::Frame
    } else if fields::is_record(line) {
        Kind::Record
    } else if setters::is_buried_in(text) {
        Kind::Foreign("there are marks around this variant's text: give it a line or a field of its own")
    } else if header::numbers(text).is_some() || is_cells(line) {
        Kind::Row
    } else {
        Kind::Words
    }
}

/// The line up to its comment, or `None` if it is all comment.
pub(crate) fn without_comment(line: Token) -> Option<Token> {
    let text = line.text;
    // In a framed grid of candidates, `#123` is a highlighted cell.
    let is_highlight = |at: usize| {
        let touches_digit = text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        touches_digit && text.matches('|').nth(1).is_some()
    };
    let start = text.trim_start_matches([' ', '\t', '"']);
    let is_all_comment = start.starts_with(['#', '%']) || start.starts_with("//");
    if is_all_comment && !is_highlight(text.len() - start.len()) {
        return None;
    }
    let starts_comment = |&at: &usize| {
        let (before, after) = text.split_at(at);
        let is_in_a_field = after.contains([',', ';', '\t']) && before.len() < CLASSIC_CELLS;
        (before.ends_with(char::is_whitespace) || before.len() == CLASSIC_CELLS)
            && !is_in_a_field
            && !is_highlight(at)
    };
    // Looking at every `#` of a line that is full of them would take quadratic time.
    let end = text.match_indices('#').map(|(at, _)| at).take(Shape::MAX_SIDE).find(starts_comment);
    Some(Token { text: &text[..end.unwrap_or(text.len())], ..line })
}

pub(crate) fn section_name(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_words =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == ' ');
    is_words.then_some(name)
}

fn is_xml(text: &str) -> bool {
    let starts_with =
        |start: &&str| text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    ["<?xml", "<!", "<opensudoku", "<ksudoku", "<html", "<svg"].iter().any(starts_with)
}

/// A line of dashes is a frame too, though the rows around it may show it to be a row of blanks.
fn is_frame(text: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '=' | '+' | '~') || (('─'..='╿').contains(&c) && !row::is_bar(c));
    let is_dashed = ["--", "- -", "___", "``", ":-", "|-|"].iter().any(|dashes| text.contains(dashes));
    let is_empty_puzzle = text.len() == CLASSIC_CELLS && text.bytes().all(|byte| byte == b'_');
    !text.contains(char::is_alphanumeric) && (text.contains(is_stroke) || is_dashed) && !is_empty_puzzle
}

/// Whether the line is meant as cells, however damaged, and not as words.
fn is_cells(line: Token) -> bool {
    /// A shorter word may be a label, such as `r12`.
    const SHORTEST_TITLE: usize = 4;
    /// A line with a capitalised word and more figures than this is a damaged puzzle all the same.
    const MOST_FIGURES_IN_TITLE: usize = Shape::MAX_SIDE / 2;
    let cells = row::cells(line);
    let is_lettered = |cell: &&Token| cell.text.contains(|c: char| c.is_alphabetic() && !is_plain(c));
    let is_figure = |cell: &&Token| match cell.text.chars().count() {
        1 => cell.text.starts_with(is_plain),
        _ => cell.is_cell() || !is_lettered(cell),
    };
    let figures = cells.iter().filter(is_figure).count();
    let is_title =
        cells.iter().all(|cell| cell.text.len() <= 1) && has_capitalised_word(row::without_remark(line).text);
    // A spreadsheet pads its title with empty fields.
    let filled: Vec<&Token> = cells.iter().filter(|cell| !cell.text.is_empty()).collect();
    let is_padded_title = matches!(filled[..], [only] if !only.is_cell() && only.text.len() >= SHORTEST_TITLE && is_lettered(&only));
    if is_padded_title || is_date(line.text.trim()) || (is_title && figures <= MOST_FIGURES_IN_TITLE) {
        return false;
    }
    is_most(figures, cells.len()) || are_letter_cells(&cells, cells.len() - figures)
}

/// Whether the part is more than two thirds of the whole, or there is nothing at all.
fn is_most(part: usize, whole: usize) -> bool {
    3 * part > 2 * whole || whole == 0
}

/// Letters are cells if they lie in the alphabet of a grid that wide. `others` counts all that are no figures.
fn are_letter_cells(cells: &[Token], others: usize) -> bool {
    let width = cells.len();
    let mut letters: Vec<usize> =
        cells.iter().filter(|cell| !cell.text.starts_with(is_plain)).filter_map(|cell| cell.code()).collect();
    let within =
        |side: usize, letters: &[usize]| letters.iter().filter(|&&code| code < FIRST_LETTER + side).count();
    let is_whole_puzzle = width >= fields::SHORTEST
        && width.isqrt().pow(2) == width
        && within(width.isqrt(), &letters) == others;
    let is_of_one_alphabet =
        (NARROWEST..=Shape::MAX_VARIANT_SIDE).contains(&width) && within(width, &letters) == width;
    let is_row_of_regions = is_of_one_alphabet && comes_in_runs(&letters);
    // The letters of words tend to repeat, and those of a row do not.
    letters.sort_unstable();
    letters.dedup();
    let has_blanks = cells.iter().filter(|cell| cell.text.starts_with(is_blank)).count() > 1;
    let slips_allowed = usize::from(has_blanks && width > HIGHEST_FIGURE);
    let is_row = width >= NARROWEST && within(width, &letters) + slips_allowed >= others;
    let is_damaged_puzzle = has_blanks && width > Shape::MAX_SIDE && is_over_a_quarter(width - others, width);
    is_row || is_row_of_regions || is_whole_puzzle || is_damaged_puzzle
}

/// Whether one label in five repeats the one before it, as in a map of regions and in few words.
fn comes_in_runs(labels: &[usize]) -> bool {
    let repeats = labels.windows(2).filter(|pair| pair[0] == pair[1]).count();
    5 * repeats >= labels.len()
}

/// Prose has fewer figures than that.
fn is_over_a_quarter(part: usize, whole: usize) -> bool {
    4 * part > whole
}

fn has_capitalised_word(text: &str) -> bool {
    text.as_bytes()
        .windows(3)
        .any(|word| word[0].is_ascii_uppercase() && word[1..].iter().all(u8::is_ascii_lowercase))
}

fn is_date(text: &str) -> bool {
    let parts = text.split([' ', 'T']).next().unwrap_or(text).split(['-', '/', '.']);
    let digits = |part: &str| if part.bytes().all(|byte| byte.is_ascii_digit()) { part.len() } else { 0 };
    matches!(parts.map(digits).collect::<Vec<_>>()[..], [4, 2, 2] | [2, 2, 4])
}

/// Whether words are plainly a heading or a statistic: `Puzzle 2`, `Hard:`, `Givens: 24`.
pub(crate) fn is_heading(text: &str) -> bool {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let is_numbered =
        text.rsplit_once(' ').is_some_and(|(_, last)| last.trim_start_matches('#').parse::<f64>().is_ok());
    let is_capitalised = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    is_numbered || is_capitalised || text.contains(':') || text.starts_with(['=', '-', '*'])
}

/// Whether the line is what a command prints for a puzzle without a result.
pub(crate) fn is_stand_in(text: &str) -> bool {
    ["unsolvable", "unknown", "unsupported", "invalid", "ambiguous"].contains(&text.trim())
}

/// Whether a command's argument, which names no file, was meant as a puzzle, sound or not.
#[doc(hidden)]
pub fn is_puzzle_text(text: &str) -> bool {
    const SHORTEST: usize = 10;
    /// From 12x12 on a line is full of letters, and its end may look like a file's extension.
    const LONGEST_FILE_NAME: usize = 143;
    let is_extension =
        |end: &str| (2..=10).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase());
    let has_extension = text
        .rsplit_once('.')
        .is_some_and(|(_, end)| is_extension(end) && end.contains(|c| c > 'i' && c != 'x'));
    let is_path = text.contains(['/', '\\']) && text.contains(|c: char| c.is_alphabetic() && !is_plain(c));
    match classify(Token { text, place: crate::token::Place::start_of(1) }) {
        _ if text.contains('\n') => true,
        Kind::Variant => text.starts_with('.') || text.contains(':') || !has_extension,
        Kind::Link | Kind::Xml | Kind::Foreign(_) => true,
        Kind::Literal => !has_extension,
        _ if is_path => false,
        _ if text.len() > LONGEST_FILE_NAME => true,
        Kind::Words => text.len() >= CLASSIC_CELLS && !has_extension,
        _ => text.len() >= SHORTEST && !has_extension,
    }
}
