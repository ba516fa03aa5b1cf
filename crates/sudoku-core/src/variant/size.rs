//! How large the rules of a puzzle may be. A short text can stand for very much, so its size is added up before any
//! copy is made.

use super::regex;
use crate::{Error, Rule, Shape};

/// How deep `Or`, `And` and `Replicate` may lie within each other.
pub(crate) const DEEPEST: usize = 16;

/// The most cells that one rule lists.
const MOST_CELLS_IN_RULE: usize = 4096;

/// The most rules and listed cells of a puzzle, with those inside other rules and each copy of a `Replicate`.
const MOST_PARTS: usize = 1_000_000;

/// The most moves of its automata. One that several rules share counts for each, as it is written out for each.
const MOST_MOVES: usize = 5_000_000;

/// A name counts as a part for each so many bytes, so that copies of a long one cannot fill the memory.
const BYTES_PER_PART: usize = 64;

/// What some rules stand for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    parts: usize,
    moves: usize,
}

impl Size {
    /// Adds a rule. It fails as soon as the sum is too large.
    pub(crate) fn add(&mut self, rule: &Rule, shape: Shape) -> Result<(), Error> {
        self.add_copies(rule, shape, 1, 0)
    }

    fn add_copies(&mut self, rule: &Rule, shape: Shape, copies: usize, depth: usize) -> Result<(), Error> {
        if depth > DEEPEST {
            return Err(too_deep());
        }
        let (own_copies, cells) = match rule {
            Rule::Or(_) | Rule::And(_) => (1, 0),
            Rule::Replicate { targets, .. } => (targets.len().max(1), targets.len()),
            _ => (1, rule.cells().len()),
        };
        if cells > MOST_CELLS_IN_RULE {
            let name = rule.name();
            return Err(Error::unsupported(format!("{name}: it lists more than {MOST_CELLS_IN_RULE} cells")));
        }
        let (bytes, moves) = match rule {
            Rule::Automaton { name, machine, .. } => (name.len(), machine.moves().len()),
            // Each copy of a pattern is compiled anew.
            Rule::Regex { pattern, .. } => {
                (pattern.len(), regex::cost(pattern, shape)?.saturating_mul(copies))
            }
            Rule::Relation { name, .. } => (name.len(), 0),
            Rule::OneOf { digits, .. } => (size_of_val(&digits[..]), 0),
            _ => (0, 0),
        };
        self.parts = self.parts.saturating_add(copies.saturating_mul(1 + cells + bytes / BYTES_PER_PART));
        self.moves = self.moves.saturating_add(moves);
        self.require_room()?;
        rule.inner().iter().try_for_each(|rule| self.add_copies(rule, shape, copies * own_copies, depth + 1))
    }

    /// Fails if so many rules, each with a text of its own that is so long, would be too large.
    pub(crate) fn allows_texts(rules: usize, bytes: usize) -> Result<(), Error> {
        Size { parts: rules.saturating_mul(bytes / BYTES_PER_PART), moves: 0 }.require_room()
    }

    fn require_room(self) -> Result<(), Error> {
        if self.parts > MOST_PARTS {
            Err(Error::unsupported(format!("the rules and their copies list more than {MOST_PARTS} cells")))
        } else if self.moves > MOST_MOVES {
            Err(Error::unsupported(format!(
                "the automata and patterns have more than {MOST_MOVES} moves in all"
            )))
        } else {
            Ok(())
        }
    }
}

pub(crate) fn too_deep() -> Error {
    Error::unsupported(format!("rules lie within each other more than {DEEPEST} deep"))
}
