use std::str::FromStr;

use sudoku_core::{Error, ErrorKind, Grid, Shape};

/// The run of symbols that stands for the digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alphabet {
    /// `1-9A-Z`, or numbers from 1. `0` is a blank.
    #[default]
    FromOne,
    /// `0-9A-Z`, or numbers from 0. On 16x16 these are the hexadecimal digits.
    FromZero,
    /// `A-Z`.
    Letters,
}

impl Alphabet {
    /// The first symbol, as a base-36 digit.
    pub(crate) fn first(self) -> usize {
        match self {
            Alphabet::FromOne => 1,
            Alphabet::FromZero => 0,
            Alphabet::Letters => 10,
        }
    }
}

/// Reads the first symbol, `1`, `0` or `A`, or a range that starts with it, such as `0-F`.
impl FromStr for Alphabet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Alphabet, Error> {
        match text.split('-').next() {
            Some("1") => Ok(Alphabet::FromOne),
            Some("0" | "hex") => Ok(Alphabet::FromZero),
            Some("A" | "a" | "letters") => Ok(Alphabet::Letters),
            _ => Err(Error::new(ErrorKind::Invalid, "give the first symbol of the alphabet: 1, 0 or A")),
        }
    }
}

/// How a puzzle spells its digits, so that its solution can be spelled alike. The default is `1-9A-Z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    pub(crate) alphabet: Alphabet,
    pub(crate) numbers: bool,
}

impl Symbols {
    /// These symbols, or the only ones that a board which is not regular has. Not part of the public API.
    #[doc(hidden)]
    pub fn on(self, shape: Shape) -> Symbols {
        match shape.value(1) {
            _ if shape.is_regular() => self,
            0 => Symbols { alphabet: Alphabet::FromZero, numbers: false },
            _ => Symbols::default(),
        }
    }

    /// Appends a grid as one line, without a line end.
    #[inline]
    pub fn write_line(self, grid: &Grid, out: &mut Vec<u8>) {
        if !grid.shape().is_regular() {
            out.extend(grid.to_string().bytes());
        } else if self.are_numbers(grid.shape().side()) {
            out.extend(self.join(grid.shape().side(), grid.values()).bytes());
        } else {
            out.extend(grid.bytes().iter().map(|&value| self.character(value)));
        }
    }

    /// A grid as one line. Any extra cells follow the board, after a space.
    pub fn line(self, grid: &Grid) -> String {
        if !grid.shape().is_regular() {
            return grid.to_string();
        }
        self.join(grid.shape().side(), grid.values())
    }

    /// The symbol of a digit, or of 0 for a blank, in a grid of this side.
    pub fn symbol(self, side: usize, value: usize) -> String {
        match value {
            1.. if self.are_numbers(side) || value > side => (value - 1 + self.alphabet.first()).to_string(),
            _ => char::from(self.character(value as u8)).into(),
        }
    }

    pub(crate) fn join(self, side: usize, values: impl Iterator<Item = usize>) -> String {
        let symbols: Vec<String> = values.map(|value| self.symbol(side, value)).collect();
        symbols.join(if self.are_numbers(side) { " " } else { "" })
    }

    #[inline]
    fn are_numbers(self, side: usize) -> bool {
        self.numbers || side > 35 || side + self.alphabet.first() > 36
    }

    /// Arithmetic in place of a table, so that a line is vectorised.
    #[inline]
    fn character(self, value: u8) -> u8 {
        let code = value.wrapping_add(self.alphabet.first() as u8).wrapping_sub(1);
        let symbol = code.wrapping_add(if code < 10 { b'0' } else { b'A' - 10 });
        if value == 0 { b'.' } else { symbol }
    }
}
