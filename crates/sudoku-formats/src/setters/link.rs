//! The links of setters' sites, which carry their puzzle. Nothing is ever fetched.
//!
//! ```text
//! https://example.org/?q=.Cage~3~R1C1~R1C2
//! https://www.f-puzzles.com/?load=N4IgzglgXgpiBcBOANCA...
//! https://sudokupad.app/fpuzN4IgzglgXgpiBcBOANCA...
//! https://sudokumaker.app/?puzzle=N4IgZg9gTgtghgFwGoFM...
//! https://puzz.link/p?sudoku/4/4/1k2h3k4
//! ```

use percent_encoding::percent_decode_str;

use super::{fpuzzles, iss, packed, puzzlink, sudokumaker};
use crate::entry::Item;
use crate::token::{Place, Token};

/// Sites whose other links name a puzzle that only their server has, or hold one in a format that is not read.
const SITES: [&str; 6] =
    ["sudokupad.app", "f-puzzles.com", "sudokumaker.app", "crackingthecryptic.com", "tinyurl.com", "bit.ly"];
/// Sites that share the format of puzz.link.
const PUZZLINK_SITES: [&str; 3] = ["puzz.link", "pzv.jp", "pzprxs.vercel.app"];

enum Payload {
    FPuzzles,
    SudokuMaker,
    Iss,
    PuzzLink,
}

pub(crate) fn is_link(text: &str) -> bool {
    let mut starts = ["http://", "https://", "www."].iter().chain(&SITES).chain(&PUZZLINK_SITES);
    starts.any(|start| text.starts_with(start))
        && !text.contains(char::is_whitespace)
        && !text.contains([',', ';'])
}

/// Whether it is a link that stands for a puzzle, whether or not that can be had from it.
pub(super) fn is_setters(text: &str) -> bool {
    is_link(text) && (carries_puzzle(text) || SITES.iter().any(|site| text.contains(site)))
}

pub(super) fn carries_puzzle(link: &str) -> bool {
    payload(link).is_some()
}

/// What the link carries, from which byte on, and its text.
fn payload(link: &str) -> Option<(Payload, usize, String)> {
    let after = |kind: Payload, marks: &[&str]| {
        let start = marks.iter().find_map(|mark| Some(link.find(mark)? + mark.len()))?;
        let value = link[start..].split(['&', '?', '#']).next()?;
        Some((kind, start, percent_decode_str(value).decode_utf8_lossy().into_owned()))
    };
    if PUZZLINK_SITES.iter().any(|site| link.contains(site)) {
        return after(Payload::PuzzLink, &["?"]);
    }
    after(Payload::FPuzzles, &["?load=", "&load=", "/fpuzzles", "=fpuzzles", "/fpuz", "=fpuz"])
        .or_else(|| {
            after(Payload::SudokuMaker, &["?puzzle=", "&puzzle="])
                .filter(|(_, _, text)| packed::is_object(text))
        })
        .or_else(|| after(Payload::Iss, &["?q=", "&q="]).filter(|(_, _, text)| iss::is_iss(text)))
}

pub(super) fn read(link: Token) -> Item {
    let Some((kind, start, text)) = payload(link.text) else {
        return Err(link.place.unsupported(
            "this link holds no puzzle that can be read, and nothing is fetched: paste the long link with `?load=`, `/fpuz` or `?puzzle=`, or the puzzle's JSON",
        ));
    };
    let place: Place = link.slice(start, start).place;
    match kind {
        Payload::FPuzzles => fpuzzles::read(&packed::json(&text, place)?, place),
        Payload::SudokuMaker => sudokumaker::read(&packed::json(&text, place)?, place),
        Payload::Iss => iss::read(Token { text: &text, place }),
        Payload::PuzzLink => puzzlink::read(&text, place),
    }
}
