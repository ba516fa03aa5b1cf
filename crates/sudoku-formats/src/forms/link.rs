//! A link to any site that has a classic puzzle in its address. Nothing is ever fetched.
//!
//! ```text
//! https://example.org/sudoku.htm?bd=1.....2..3.....4
//! ```

use super::record;
use crate::names;
use crate::output::Output;
use crate::token::{Token, excerpt, is_plain};

/// Reads the link's puzzle. One without any only credits a source, as a title would.
pub(crate) fn read(link: Token, output: &mut Output) {
    let pieces: Vec<Token> = link.bare().split(|c| matches!(c, '/' | '?' | '&' | '=' | '#')).collect();
    let is_puzzle = |piece: &&Token| {
        let has_cells = piece.text.chars().filter(|&c| is_plain(c)).count() > piece.text.len() / 2;
        has_cells && (piece.text.len() > 64 || (piece.text.len() == 16 && piece.text.contains('.')))
    };
    let Some(&puzzle) = pieces.iter().find(is_puzzle) else { return };
    match pieces.iter().find(|piece| names::looks_like_rules(piece.text) || piece.text == "shape") {
        Some(rules) => output.push(Err(rules.place.unsupported(format!(
            "`{}` in this link looks like further rules, in no format that is read",
            excerpt(rules.text)
        )))),
        None => record::read_field(puzzle, None, None, output),
    }
}
