//! What the keys, columns and sections of other people's files mean.

use crate::token::excerpt;

/// Names of the puzzle, from the most to the least specific. `minimize` and `canonical` print their result
/// beside the puzzle that it came from, so those keys come first.
pub(crate) const PUZZLE: [&str; 10] = [
    "minimal",
    "canonical",
    "puzzle",
    "puzzles",
    "quizzes",
    "quiz",
    "question",
    "problem",
    "mission",
    "initial_board",
];

/// Names that may be the puzzle's, but are too common to overrule what a table's fields show.
pub(crate) const PERHAPS_PUZZLE: [&str; 6] = ["sudoku", "board", "grid", "cells", "value", "data"];

pub(crate) const SOLUTION: [&str; 6] = ["solution", "solutions", "answer", "answers", "solved", "output"];

/// Words in the names of answers that someone may want graded, beside those of [`SOLUTION`].
const ATTEMPT: [&str; 12] = [
    "prediction",
    "predictions",
    "predicted",
    "pred",
    "response",
    "completion",
    "guess",
    "attempt",
    "generated",
    "generation",
    "reply",
    "submission",
];

/// Whether a column or a key of this name may hold answers, as `solution` or `model_output` may.
pub(crate) fn may_name_answers(name: &str) -> bool {
    /// In a name such as `solution_hash`, the last word says what it holds.
    const ABOUT_ANSWERS: [&str; 16] = [
        "id", "hash", "time", "ms", "count", "length", "len", "tokens", "steps", "score", "correct",
        "status", "format", "type", "by", "at",
    ];
    let words = || name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words().any(|word| is_one_of(word, &SOLUTION) || is_one_of(word, &ATTEMPT))
        && !words().next_back().is_some_and(|last| is_one_of(last, &ABOUT_ANSWERS))
}

/// Whether such a column only counts, as `solutions` does with the value 1.
pub(crate) fn is_tally(name: &str, value: &str) -> bool {
    let may_count = ["solutions", "solved"].iter().any(|word| name.to_lowercase().contains(word));
    (may_count && value.parse::<u32>().is_ok()) || is_one_of(value, &["true", "false"])
}

/// Whether a full grid under this name is something else than an answer.
pub(crate) fn is_no_answer(name: &str) -> bool {
    is_one_of(name, &PUZZLE) || is_one_of(name, &REGIONS)
}

/// Names of the boxes, as in `3x2`.
pub(crate) const SHAPE: [&str; 3] = ["shape", "box", "boxes"];

/// Names whose value says what kind of puzzle it is.
const KIND: [&str; 3] = ["type", "kind", "mode"];

/// Parts of the names that further rules go by.
const RULES: [&str; 21] = [
    "cage",
    "region",
    "constraint",
    "rule",
    "variant",
    "killer",
    "jigsaw",
    "diagonal",
    "thermo",
    "arrow",
    "kropki",
    "sandwich",
    "knight",
    "antiking",
    "consecutive",
    "inequalit",
    "renban",
    "whisper",
    "windoku",
    "sudokux",
    "samurai",
];

/// Values which say that there is no further rule.
const NO_RULES: [&str; 14] = [
    "",
    "null",
    "none",
    "false",
    "no",
    "0",
    "classic",
    "standard",
    "normal",
    "regular",
    "vanilla",
    "sudoku",
    "normalsudokurulesapply",
    "standardsudokurulesapply",
];

/// Only the letters and digits, in lower case.
fn squeezed(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

pub(crate) fn is_one_of(name: &str, known: &[&str]) -> bool {
    known.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// Whether a title or a declaration says that a solution follows.
pub(crate) fn announces_solution(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| is_one_of(word, &SOLUTION))
}

pub(crate) fn looks_like_rules(name: &str) -> bool {
    let name = squeezed(name);
    RULES.iter().any(|part| name.contains(part))
}

pub(crate) const REGIONS: [&str; 4] = ["regions", "region", "jigsaw", "map"];

/// Whether a key or a column can hold rules, depending on its value.
pub(crate) fn may_hold_rules(name: &str) -> bool {
    looks_like_rules(name) || is_one_of(name, &KIND)
}

/// Why the puzzle beside this key or column cannot be solved as a classic one, if it cannot.
pub(crate) fn unread_rules(name: &str, value: &str) -> Option<String> {
    let has_rules = if is_one_of(name, &KIND) {
        looks_like_rules(value)
    } else {
        looks_like_rules(name) && !NO_RULES.contains(&squeezed(value).as_str())
    };
    has_rules.then(|| {
        let name = excerpt(name);
        format!("`{name}` looks like further rules, in no format that is read; to leave them out, name the puzzle with --column")
    })
}
