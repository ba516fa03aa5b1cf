//! Lines that must be read as a whole: XML or ISS to the end of the input, or a value until its brackets close.

use super::{json, literal, opensudoku};
use crate::output::Output;
use crate::setters::iss;
use crate::syntax::brackets::Quotes;
use crate::token::{Place, Token};
use crate::{DEEPEST_NESTING, LARGEST_DOCUMENT, ReadError};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Syntax {
    Xml,
    /// A `*.iss` file, with `#` comments.
    Iss,
    /// JSON, or a literal in source code.
    Brackets,
}

#[derive(Debug)]
pub(crate) struct Document {
    syntax: Syntax,
    /// The lines so far, less their comments.
    text: String,
    start: Place,
    depth: usize,
    is_in_comment: bool,
}

impl Document {
    pub(crate) fn new(syntax: Syntax, start: Place) -> Document {
        Document { syntax, text: String::new(), start, depth: 0, is_in_comment: false }
    }

    /// Adds a line, and says whether the document is complete.
    pub(crate) fn push(&mut self, line: Token) -> Result<bool, ReadError> {
        if self.text.len() + line.text.len() > LARGEST_DOCUMENT {
            let most = LARGEST_DOCUMENT >> 20;
            return Err(self.start.failure(format!(
                "a JSON value or XML document may take {most} MiB: write one puzzle a line"
            )));
        }
        let is_complete = match self.syntax {
            Syntax::Xml => {
                self.text.push_str(line.text);
                false
            }
            Syntax::Iss => {
                self.text.push_str(line.text.split('#').next().unwrap_or_default());
                false
            }
            Syntax::Brackets => self.push_code(line)?,
        };
        self.text.push('\n');
        Ok(is_complete)
    }

    /// Follows the brackets outside strings and comments. A comment becomes spaces, so that places stay true.
    fn push_code(&mut self, line: Token) -> Result<bool, ReadError> {
        let mut quotes = Quotes::default();
        for (at, character) in line.text.char_indices() {
            let rest = &line.text[at..];
            if self.is_in_comment {
                self.is_in_comment = !line.text[..at + character.len_utf8()].ends_with("*/");
                self.text.push(' ');
                continue;
            }
            if !quotes.take(character, rest) {
                match character {
                    '/' if rest.starts_with("/*") => self.is_in_comment = true,
                    '/' if rest.starts_with("//") => break,
                    // Lisp starts an array with `#2A(`.
                    '#' | '%' if !rest.starts_with("#2A") && !rest.starts_with("#(") => break,
                    '[' | '{' | '(' if self.depth == DEEPEST_NESTING => {
                        return Err(line
                            .slice(at, at)
                            .place
                            .failure(format!("brackets may nest {DEEPEST_NESTING} deep")));
                    }
                    '[' | '{' | '(' => self.depth += 1,
                    ']' | '}' | ')' => self.depth = self.depth.saturating_sub(1),
                    _ => {}
                }
            }
            self.text.push(if self.is_in_comment { ' ' } else { character });
        }
        // JSON has no string of two lines, so one that a first line leaves open costs only that line.
        Ok(self.depth == 0 || (quotes.is_open() && line.place == self.start))
    }

    pub(crate) fn read(&self, output: &mut Output) {
        let whole = Token { text: &self.text, place: self.start };
        match self.syntax {
            Syntax::Xml => opensudoku::read(whole, output),
            Syntax::Iss if whole.text.trim().is_empty() => {}
            Syntax::Iss => output.push(iss::read(whole)),
            Syntax::Brackets => {
                if let Err(not_json) = json::read(whole, output) {
                    literal::read(whole, not_json, output);
                }
            }
        }
    }
}
