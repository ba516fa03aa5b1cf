//! From a regular expression over digits to a machine, by Glushkov's construction: a state for each place in the
//! pattern that reads a digit, and a move wherever one such place can follow another.

use std::iter::Peekable;
use std::str::Chars;

use crate::{Digits, Error, Machine, Shape};

/// How deep groups and repeats may lie within each other.
const DEEPEST: usize = 64;

enum Pattern {
    OneOf(Digits),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Repeat { part: Box<Pattern>, least: usize, most: Option<usize> },
}

pub(super) fn compile(pattern: &str, shape: Shape) -> Result<Machine, String> {
    let (builder, accepting) = build(pattern, shape)?;
    Machine::new(vec![0], accepting, builder.moves).map_err(|error| error.to_string())
}

/// The work of compiling a pattern, as a number of moves.
pub(super) fn cost(pattern: &str, shape: Shape) -> Result<usize, Error> {
    match build(pattern, shape) {
        Ok((builder, _)) => Ok(pattern.len() + builder.parts + builder.moves.len()),
        Err(why) if why == Builder::TOO_LARGE => Err(Error::unsupported(format!("regex: {why}"))),
        Err(why) => Err(Error::invalid(format!("regex: {why}"))),
    }
}

/// The moves, and the states that accept.
fn build(pattern: &str, shape: Shape) -> Result<(Builder, Vec<usize>), String> {
    let pattern: String = pattern.split_whitespace().collect();
    let mut parser = Parser { rest: pattern.chars().peekable(), shape };
    let pattern = parser.choice(0)?;
    if parser.rest.next().is_some() {
        return Err("the pattern has a `)` too many".into());
    }
    // State 0 is the start, which reads nothing.
    let mut builder = Builder { digits: vec![Digits::NONE], moves: Vec::new(), parts: 0 };
    let start = Ends { may_be_empty: false, first: Vec::new(), last: vec![0] };
    let whole = builder.add(&pattern)?;
    let accepting = builder.join(start, whole)?.last;
    if builder.moves.len() > Machine::MOST_MOVES {
        Err(Builder::TOO_LARGE.into())
    } else {
        Ok((builder, accepting))
    }
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    shape: Shape,
}

impl Parser<'_> {
    fn skips(&mut self, symbol: char) -> bool {
        self.rest.next_if_eq(&symbol).is_some()
    }

    fn expect(&mut self, symbol: char) -> Result<(), String> {
        if self.skips(symbol) { Ok(()) } else { Err(format!("the pattern lacks a `{symbol}`")) }
    }

    fn choice(&mut self, depth: usize) -> Result<Pattern, String> {
        let mut choices = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while !matches!(self.rest.peek(), None | Some('|' | ')')) {
                sequence.push(self.repeated(depth)?);
            }
            choices.push(Pattern::Sequence(sequence));
            if !self.skips('|') {
                return Ok(Pattern::Choice(choices));
            }
        }
    }

    fn repeated(&mut self, depth: usize) -> Result<Pattern, String> {
        let too_deep = || format!("the pattern is nested more than {DEEPEST} deep");
        if depth > DEEPEST {
            return Err(too_deep());
        }
        let mut part = if self.skips('(') {
            let group = self.choice(depth + 1)?;
            self.expect(')')?;
            group
        } else {
            Pattern::OneOf(self.digits()?)
        };
        for _ in depth..=DEEPEST {
            let (least, most) = match self.rest.next_if(|symbol| "*+?{".contains(*symbol)) {
                None => return Ok(part),
                Some('*') => (0, None),
                Some('+') => (1, None),
                Some('?') => (0, Some(1)),
                Some(_) => self.counts()?,
            };
            part = Pattern::Repeat { part: Box::new(part), least, most };
        }
        Err(too_deep())
    }

    /// What follows a `{`.
    fn counts(&mut self) -> Result<(usize, Option<usize>), String> {
        let least = self.number().ok_or("a number must follow `{`")?;
        let most = if self.skips(',') { self.number() } else { Some(least) };
        self.expect('}')?;
        if most.is_some_and(|most| most < least) {
            Err("a count's most is below its least".into())
        } else {
            Ok((least, most))
        }
    }

    fn number(&mut self) -> Option<usize> {
        let figures = std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)?.to_digit(10));
        figures
            .map(|figure| figure as usize)
            .reduce(|number, figure| number.saturating_mul(10).saturating_add(figure))
    }

    /// A digit, a `.` or a class.
    fn digits(&mut self) -> Result<Digits, String> {
        if self.skips('.') {
            return Ok(self.shape.digits());
        }
        if !self.skips('[') {
            return self.digit().map(Digits::only);
        }
        let is_negated = self.skips('^');
        let mut digits = Digits::NONE;
        while digits.is_empty() || !self.skips(']') {
            let first = self.digit()?;
            let last = if self.skips('-') { self.digit()? } else { first };
            if last < first {
                return Err("a range in the pattern runs backwards".into());
            }
            digits |= (first..=last).collect();
        }
        Ok(if is_negated { self.shape.digits() - digits } else { digits })
    }

    fn digit(&mut self) -> Result<usize, String> {
        let symbol = self.rest.next().ok_or("the pattern ends too soon")?;
        let digit = symbol.to_digit(36).and_then(|value| self.shape.digit(value as usize));
        digit.ok_or_else(|| {
            format!("`{}` in the pattern is not a digit of this grid", symbol.escape_default())
        })
    }
}

/// The places at which a match of a part can start and end.
struct Ends {
    may_be_empty: bool,
    first: Vec<usize>,
    last: Vec<usize>,
}

const EMPTY: Ends = Ends { may_be_empty: true, first: Vec::new(), last: Vec::new() };

struct Builder {
    /// What each place reads.
    digits: Vec<Digits>,
    moves: Vec<[usize; 3]>,
    /// The parts that have been added, with each copy of a repeat.
    parts: usize,
}

impl Builder {
    const TOO_LARGE: &str = "the pattern is too large, with its repeats written out";

    fn add(&mut self, pattern: &Pattern) -> Result<Ends, String> {
        self.parts += 1;
        if self.parts > Machine::MOST_STATES {
            return Err(Builder::TOO_LARGE.into());
        }
        let mut whole = EMPTY;
        match *pattern {
            Pattern::OneOf(digits) => {
                whole = Ends {
                    may_be_empty: false,
                    first: vec![self.digits.len()],
                    last: vec![self.digits.len()],
                };
                self.digits.push(digits);
            }
            Pattern::Sequence(ref parts) => {
                for part in parts {
                    let part = self.add(part)?;
                    whole = self.join(whole, part)?;
                }
            }
            Pattern::Choice(ref parts) => {
                whole.may_be_empty = false;
                for part in parts {
                    let part = self.add(part)?;
                    whole.may_be_empty |= part.may_be_empty;
                    whole.first.extend(part.first);
                    whole.last.extend(part.last);
                }
            }
            Pattern::Repeat { ref part, least, most } => {
                // Without a most, one more copy loops back to its own start.
                for copy in 0..most.unwrap_or(least.saturating_add(1)) {
                    let mut part = self.add(part)?;
                    part.may_be_empty |= copy >= least;
                    if most.is_none() && copy == least {
                        self.link(&part.last, &part.first)?;
                    }
                    whole = self.join(whole, part)?;
                }
            }
        }
        Ok(whole)
    }

    /// One part and then another.
    fn join(&mut self, mut before: Ends, mut after: Ends) -> Result<Ends, String> {
        self.link(&before.last, &after.first)?;
        if before.may_be_empty {
            before.first.append(&mut after.first);
        }
        if after.may_be_empty {
            after.last.append(&mut before.last);
        }
        Ok(Ends {
            may_be_empty: before.may_be_empty && after.may_be_empty,
            first: before.first,
            last: after.last,
        })
    }

    fn link(&mut self, from: &[usize], to: &[usize]) -> Result<(), String> {
        if self.moves.len() + from.len() * to.len() > Machine::MOST_MOVES {
            return Err(Builder::TOO_LARGE.into());
        }
        for &from in from {
            for &to in to {
                self.moves.extend(self.digits[to].iter().map(|digit| [from, digit, to]));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_the_whole_line() {
        let cases = [
            ("12*3", "13 1223", "1 123123 23"),
            ("(1|23)+", "1 231 2323", " 2 132"),
            ("[1-3][^12].?", "13 399", "1 11 43 1399"),
            ("1{2,3}2{2}3{1,}", "11223 11122333", "1223 1111223 1122"),
            ("(1?2?)*|9", " 2121 9", "99 3"),
        ];
        for (pattern, matching, others) in cases {
            let machine = compile(pattern, Shape::CLASSIC).unwrap();
            let accepts = |line: &str| machine.accepts(line.bytes().map(|digit| usize::from(digit - b'0')));
            assert!(matching.split(' ').all(accepts), "{pattern}");
            assert!(!others.split(' ').any(accepts), "{pattern}");
        }
    }

    #[test]
    fn a_faulty_or_huge_pattern_is_refused() {
        let deep = "(".repeat(1000);
        for pattern in
            ["(1", "1)", "[]", "[3-1]", "*", "1{", "1{3,2}", "0", "A", "(){99999999999999999999}", &deep]
        {
            assert!(compile(pattern, Shape::CLASSIC).is_err(), "{pattern}");
        }
    }
}
