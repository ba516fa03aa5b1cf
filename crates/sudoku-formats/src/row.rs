//! One line of a grid: telling it from a title or a rule, and cutting it into cells.

use sudoku_core::Shape;

use crate::cells::{Token, are_marks, is_blank, is_plain};

/// Whether this parts the boxes of a row.
pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '/' | '[' | ']' | '(' | ')' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | '\t')
}

/// Whether the line is a frame's rule. A line of dashes is one too, though it may prove to be a blank row.
pub(crate) fn is_rule(text: &str) -> bool {
    let is_stroke =
        |c: char| matches!(c, '=' | '+' | '~') || (('\u{2500}'..='\u{257f}').contains(&c) && !is_bar(c));
    let is_dashed =
        text.contains("--") || text.contains("- -") || text.contains("___") || text.contains("``");
    !text.contains(char::is_alphanumeric) && (text.contains(is_stroke) || is_dashed)
}

/// The cells of a row, when its blanks are not spaces.
pub(crate) fn cells(row: Token) -> Vec<Token> {
    let is_gap = |c: char| c.is_whitespace() || is_bar(c) || matches!(c, '"' | '\'');
    let row = if row.text.contains(']') { row.trim(|c| is_gap(c) || c == ',') } else { row };
    let fields: Vec<Token> = row.split(is_delimiter).map(|field| field.trim(is_gap)).collect();
    if fields.len() >= 4 && fields.iter().all(|field| field.text.len() <= 9 && !field.text.contains(' ')) {
        let spells_blanks = fields.iter().any(|field| !field.text.is_empty() && field.code().is_none());
        let is_grouped =
            fields.iter().filter(|field| !field.is_cell() && field.text.chars().all(is_plain)).count() > 1
                && !fields.iter().all(|field| are_marks(field.text, fields.len()));
        if !is_grouped {
            // Where blanks are spelled out, an empty field is only padding.
            return fields.into_iter().filter(|field| !(spells_blanks && field.text.is_empty())).collect();
        }
    }
    let words: Vec<Token> =
        row.split(|c| is_gap(c) || is_delimiter(c)).filter(|word| !word.text.is_empty()).collect();
    let whole = words.iter().filter(|word| word.is_cell() || are_marks(word.text, words.len())).count();
    // Groups of digits may look like numbers, but numbers of two digits need a side above 9.
    let can_be_words =
        words.len() > 9 || words.iter().all(|word| word.text.len() == 1 || are_marks(word.text, words.len()));
    let is_nine_damaged = words.len() == 9 && whole >= 8;
    if words.len() >= 4 && ((can_be_words && whole + 1 >= words.len()) || is_nine_damaged) {
        return words;
    }
    words.into_iter().flat_map(Token::characters).collect()
}

/// Whether the line is meant as cells, however damaged, and not as words.
pub(crate) fn is_cells(line: Token) -> bool {
    let text = line.text.trim();
    let symbols: Vec<char> = text
        .chars()
        .filter(|&c| !c.is_whitespace() && !is_bar(c) && !is_delimiter(c) && !matches!(c, '"' | '\''))
        .collect();
    let plain = symbols.iter().filter(|&&c| is_plain(c)).count();
    let letters: Vec<char> = symbols.iter().copied().filter(|&c| c.is_alphabetic() && !is_plain(c)).collect();
    let has_word =
        text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase());
    if (has_word && plain <= Shape::MAX_SIDE / 2 && !text.contains("None")) || is_date(text) {
        return false;
    }
    if 10 * plain >= 7 * symbols.len()
        || cells(line).iter().filter(|cell| cell.is_cell() && cell.text.len() > 2).count() > 1
    {
        return true;
    }
    // Letters are cells if they lie within the row's alphabet and, unlike those of words, hardly repeat.
    let width = cells(line).len();
    let in_range =
        letters.iter().filter(|c| c.to_digit(36).is_some_and(|code| (code as usize) < width + 10)).count();
    let repeats = (1..letters.len().min(2 * Shape::MAX_SIDE))
        .filter(|&index| letters[..index].contains(&letters[index]))
        .count();
    let slips = repeats + symbols.len() - plain - in_range;
    let has_blanks = symbols.iter().filter(|&&c| is_blank(c)).count() > 1;
    width >= 4
        && (slips <= usize::from(has_blanks && width > 9)
            || (width > Shape::MAX_SIDE && has_blanks && 4 * plain > width))
}

fn is_date(text: &str) -> bool {
    let parts = text.split([' ', 'T']).next().unwrap_or(text).split(['-', '/', '.']);
    let lengths: Vec<usize> =
        parts.map(|part| if part.bytes().all(|b| b.is_ascii_digit()) { part.len() } else { 0 }).collect();
    matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
}

/// The cells of a grid whose blanks are spaces, from where the digits stand between the bars.
pub(crate) fn cells_by_position<'a>(rows: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let side = rows.len();
    let is_framed = rows.iter().all(|row| row.text.trim_start().starts_with(is_bar));
    let parts_of = |row: &Token<'a>| {
        let row = if is_framed { row.trim(char::is_whitespace) } else { *row };
        let parts: Vec<Token> = row.split(is_bar).collect();
        if is_framed { parts.get(1..parts.len() - 1).unwrap_or_default().to_vec() } else { parts }
    };
    let rows: Vec<Vec<Token>> = rows.iter().map(parts_of).collect();
    let parts = rows.first()?.len();
    if Shape::from_side(side).is_err()
        || !side.is_multiple_of(parts)
        || rows.iter().any(|row| row.len() != parts)
    {
        return None;
    }
    let (per_part, widest) =
        (side / parts, rows.iter().flatten().map(|part| part.text.chars().count()).max()?);
    let stride = ((2 * widest + per_part) / (2 * per_part)).max(1);
    let mut cells = Vec::new();
    for part in rows.iter().flatten() {
        let start = cells.len();
        cells.resize(start + per_part, Token { text: "", ..*part });
        for (position, symbol) in part.characters().enumerate().filter(|(_, symbol)| symbol.text != " ") {
            let cell = cells.get_mut(start + position / stride).filter(|cell| cell.text.is_empty())?;
            *cell = Some(symbol).filter(|symbol| symbol.code().is_some_and(|code| code != 0))?;
        }
    }
    // A full grid with a short row must not pass for a puzzle with blanks at that row's end.
    let gapped = cells
        .chunks(side)
        .filter(|row| row.windows(2).any(|pair| pair[0].text.is_empty() && !pair[1].text.is_empty()));
    (gapped.count() > 1).then_some(cells)
}
