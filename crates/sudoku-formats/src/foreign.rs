//! What people try that is not ours to read, and what to tell them.

/// How a kind of file starts, once its bytes are text, and the advice for it.
const FILES: [(&str, &str); 11] = [
    ("PK\u{3}\u{4}", "an Excel workbook or another zip archive: save it as CSV, or unpack it"),
    ("\u{fffd}\u{fffd}\u{11}", "an old Excel workbook or Word document: save it as CSV or plain text"),
    ("\u{fffd}NUMPY", "a NumPy array, which is read only with the feature `npy`"),
    ("%PDF", "a PDF: copy the puzzle out of it as text"),
    ("\u{fffd}PNG", "a picture: type the puzzle in as text"),
    ("GIF8", "a picture: type the puzzle in as text"),
    ("{\\rtf", "rich text: save it as plain text"),
    ("SQLite format", "a database: export its puzzles as CSV"),
    ("PAR1", "a Parquet table: export it as CSV"),
    ("BZh9", "compressed with bzip2: unpack it first"),
    ("\u{fffd}7zXZ", "compressed with xz: unpack it first"),
];

/// The advice, if a file that starts with this line is of a kind that we know and do not read.
pub(crate) fn file(first_line: &str) -> Option<String> {
    FILES
        .iter()
        .find(|(start, _)| first_line.starts_with(start))
        .map(|(_, advice)| format!("this is {advice}"))
}

pub(crate) fn is_binary(line: &str) -> bool {
    line.contains(|c: char| c.is_control() && !c.is_whitespace() && c != '\u{1b}')
}

/// The advice, if the line stands for a puzzle that cannot be had from it.
pub(crate) fn line(text: &str) -> Option<&'static str> {
    if is_solo_id(text.trim()) {
        Some(SOLO)
    } else if text.split([',', ';', '\t']).all(|field| field.len() < 64) && has_rounded_number(text) {
        Some(ROUNDED)
    } else {
        None
    }
}

pub(crate) const SOLO: &str =
    "this is a game ID of Simon Tatham's Solo: copy the grid from its Edit menu instead";

pub(crate) const ROUNDED: &str =
    "a spreadsheet has rounded this number, and its digits are lost: import the original's columns as text";

/// Whether it holds a number such as `4.30021E+78`, which has as many digits as a puzzle.
pub(crate) fn has_rounded_number(text: &str) -> bool {
    let is_rounded = |(at, _): (usize, &str)| {
        let exponent = text[at + 1..].split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let mantissa = text[..at].strip_suffix(['E', 'e']).unwrap_or_default();
        mantissa.ends_with(|c: char| c.is_ascii_digit()) && (exponent.len(), exponent) >= (2, "15")
    };
    text.match_indices('+').any(is_rounded)
}

/// As `3x3:a8a2d1_4c`, where letters count the blanks, or `3x3db#12345`.
fn is_solo_id(text: &str) -> bool {
    let Some((size, cells)) = text.split_once([':', '#']) else { return false };
    let is_size = matches!(size.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', ..] | [b'4'..=b'9', b'j', ..]);
    let is_packed = cells.contains(|c: char| c.is_ascii_lowercase()) || text.contains('#');
    is_size && is_packed && !text.contains([' ', '.']) && !cells.contains(':')
}
