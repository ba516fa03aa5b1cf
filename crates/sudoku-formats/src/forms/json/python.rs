//! Python's way of writing what JSON holds.

use crate::syntax::brackets::Quotes;

/// Python's quotes, tuples, constants and trailing commas as JSON of the same length, so that places stay true.
pub(super) fn to_json(text: &str) -> String {
    let mut json = String::with_capacity(text.len());
    let mut quotes = Quotes::default();
    let mut depth = 0_usize;
    for (at, character) in text.char_indices() {
        let rest = &text[at..];
        let was_quoted = quotes.is_open();
        if json.len() > at {
            continue;
        } else if quotes.take(character, rest) {
            json.push(if was_quoted && quotes.is_open() || character == '\n' { character } else { '"' });
            continue;
        }
        let constants = [("None", "null"), ("True", "true"), ("False", "false")];
        if let Some((_, constant)) = constants.iter().find(|(python, _)| rest.starts_with(python)) {
            json.push_str(constant);
            continue;
        }
        depth = (depth + usize::from(matches!(character, '[' | '{' | '(')))
            .saturating_sub(usize::from(matches!(character, ']' | '}' | ')')));
        json.push(match character {
            '(' => '[',
            ')' => ']',
            ',' | ';' if depth == 0 => ' ',
            ',' if rest[1..].trim_start().starts_with([']', '}', ')']) => ' ',
            _ => character,
        });
    }
    json
}
