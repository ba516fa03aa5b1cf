//! The words of ISS text that hold bits: six in each symbol of base 64.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Item;
use crate::{Error, Machine, Shape};

const SYMBOLS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const BITS_PER_SYMBOL: usize = 6;
const BITS_PER_BYTE: usize = 8;

/// The width of each size in the header of a machine.
const SIZE_BITS: usize = 4;

/// A machine lists the moves of each state, or has a bit for each symbol and then a target for each that is set.
const LISTED: usize = 0;
const PACKED: usize = 1;

/// A name or a label, with no character that means something in ISS text.
pub(crate) fn escaped(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

pub(crate) fn unescaped(word: &str) -> String {
    percent_decode_str(word).decode_utf8_lossy().into()
}

fn sextets(word: &str) -> Result<Vec<usize>, Error> {
    let value = |symbol| SYMBOLS.iter().position(|&known| known == symbol);
    word.bytes().map(value).collect::<Option<_>>().ok_or_else(|| Item::expected("a word in base 64", word))
}

/// A set of numbers has a bit for each, the lowest first.
pub(crate) fn set(numbers: impl IntoIterator<Item = usize>) -> String {
    let mut sextets = Vec::new();
    for number in numbers {
        sextets.resize(sextets.len().max(number / BITS_PER_SYMBOL + 1), 0);
        sextets[number / BITS_PER_SYMBOL] |= 1 << (number % BITS_PER_SYMBOL);
    }
    sextets.into_iter().map(|sextet: usize| char::from(SYMBOLS[sextet])).collect()
}

pub(crate) fn read_set(word: &str) -> Result<Vec<usize>, Error> {
    let sextets = sextets(word)?;
    let is_set = |number: &usize| sextets[number / BITS_PER_SYMBOL] >> (number % BITS_PER_SYMBOL) & 1 == 1;
    Ok((0..sextets.len() * BITS_PER_SYMBOL).filter(is_set).collect())
}

/// The key of a relation is the set of the places in its truth table, row by row, at which it holds.
pub(crate) fn key(shape: Shape, holds: impl Fn(usize, usize) -> bool) -> String {
    set((0..shape.side().pow(2)).filter(|&place| {
        let (first, second) = pair_at(shape, place);
        holds(first, second)
    }))
}

pub(crate) fn read_key(shape: Shape, key: &str) -> Result<Vec<(u8, u8)>, Error> {
    let side = shape.side();
    let places = read_set(key).ok().filter(|places| places.iter().all(|&place| place < side * side));
    let places =
        places.ok_or_else(|| Item::expected(&format!("the key of a {side} by {side} table"), key))?;
    Ok(places.into_iter().map(|place| pair_at(shape, place)).map(|(a, b)| (a as u8, b as u8)).collect())
}

fn pair_at(shape: Shape, place: usize) -> (usize, usize) {
    (shape.value(place / shape.side() + 1), shape.value(place % shape.side() + 1))
}

/// Whole bytes as a stream of bits, the highest first.
#[derive(Default)]
struct Bits {
    bits: Vec<bool>,
    read: usize,
}

impl Bits {
    fn of_word(word: &str) -> Result<Bits, Error> {
        let mut stream = Bits::default();
        for sextet in sextets(word.trim_end_matches('='))? {
            stream.push(sextet, BITS_PER_SYMBOL);
        }
        stream.bits.truncate(stream.bits.len() / BITS_PER_BYTE * BITS_PER_BYTE);
        Ok(stream)
    }

    fn into_word(mut self) -> String {
        self.bits
            .resize(self.bits.len().next_multiple_of(BITS_PER_BYTE).next_multiple_of(BITS_PER_SYMBOL), false);
        std::iter::from_fn(|| self.take(BITS_PER_SYMBOL)).map(|sextet| char::from(SYMBOLS[sextet])).collect()
    }

    fn push(&mut self, number: usize, width: usize) {
        self.bits.extend((0..width).rev().map(|bit| number >> bit & 1 == 1));
    }

    fn take(&mut self, width: usize) -> Option<usize> {
        let bits = self.bits.get(self.read..self.read + width)?;
        self.read += width;
        Some(bits.iter().fold(0, |number, &bit| number << 1 | usize::from(bit)))
    }
}

pub(crate) fn text(text: &str) -> String {
    let mut stream = Bits::default();
    for byte in text.bytes() {
        stream.push(byte.into(), BITS_PER_BYTE);
    }
    stream.into_word()
}

/// Older texts are escaped instead.
pub(crate) fn read_text(word: &str) -> Result<String, Error> {
    if word.contains('%') {
        return Ok(unescaped(word));
    }
    let mut stream = Bits::of_word(word)?;
    Ok(std::iter::from_fn(|| stream.take(BITS_PER_BYTE)).map(|byte| char::from(byte as u8)).collect())
}

fn width_of(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}

/// A header, and then the moves of each state. The starts are the first states, and the next ones accept.
pub(crate) fn machine(machine: &Machine) -> String {
    let (starts, moves) = (machine.starts().len(), machine.moves());
    if starts == 0 {
        return String::new();
    }
    let states = moves.iter().map(|&[_, _, to]| to + 1).fold(starts, usize::max);
    let symbols = moves.iter().map(|&[_, symbol, _]| symbol).fold(1, usize::max);
    let state_bits = width_of(states);
    let is_deterministic = moves.windows(2).all(|pair| pair[0][..2] != pair[1][..2]);
    let mut moves_by_state = vec![&moves[..0]; states];
    for own in moves.chunk_by(|a, b| a[0] == b[0]) {
        moves_by_state[own[0][0]] = own;
    }
    let count_bits = width_of(moves_by_state.iter().map(|own| own.len()).fold(1, usize::max));
    let (accepting_starts, other_accepting) =
        machine.accepting().split_at(machine.accepting().partition_point(|&state| state < starts));

    let mut stream = Bits::default();
    stream.push(if is_deterministic { PACKED } else { LISTED }, 2);
    stream.push(state_bits - 1, SIZE_BITS);
    stream.push(symbols - 1, SIZE_BITS);
    stream.push(starts, state_bits);
    stream.push(other_accepting.len(), state_bits);
    stream.push(accepting_starts.iter().map(|state| 1 << state).sum(), starts);
    if !is_deterministic {
        stream.push(count_bits, SIZE_BITS);
    }
    for own in moves_by_state {
        if is_deterministic {
            stream.push(own.iter().map(|&[_, symbol, _]| 1 << (symbol - 1)).sum(), symbols);
        } else {
            stream.push(own.len(), count_bits);
        }
        for &[_, symbol, to] in own {
            if !is_deterministic {
                stream.push(symbol - 1, width_of(symbols - 1));
            }
            stream.push(to, state_bits);
        }
    }
    stream.into_word()
}

pub(crate) fn read_machine(word: &str) -> Result<Machine, Error> {
    if word.is_empty() {
        return Machine::new(Vec::new(), Vec::new(), Vec::new());
    }
    parse_machine(Bits::of_word(word)?).ok_or_else(|| Item::expected("the code of an automaton", word))?
}

fn parse_machine(mut stream: Bits) -> Option<Result<Machine, Error>> {
    let format = stream.take(2).filter(|format| [LISTED, PACKED].contains(format))?;
    let state_bits = stream.take(SIZE_BITS)? + 1;
    let symbols = stream.take(SIZE_BITS)? + 1;
    let starts = stream.take(state_bits)?;
    let mut accepting: Vec<usize> = (starts..starts + stream.take(state_bits)?).collect();
    for start in (0..starts).rev() {
        if stream.take(1)? == 1 {
            accepting.push(start);
        }
    }
    let head_bits = if format == LISTED { stream.take(SIZE_BITS)? } else { symbols };
    let mut moves = Vec::new();
    // The bits that fill the last byte read as states without moves.
    for from in 0..=Machine::MOST_STATES {
        let Some(head) = stream.take(head_bits).filter(|_| moves.len() <= Machine::MOST_MOVES) else { break };
        if format == LISTED {
            for _ in 0..head {
                moves.push([from, stream.take(width_of(symbols - 1))? + 1, stream.take(state_bits)?]);
            }
        } else {
            for symbol in (1..=symbols).filter(|symbol| head >> (symbol - 1) & 1 == 1) {
                moves.push([from, symbol, stream.take(state_bits)?]);
            }
        }
    }
    Some(Machine::new((0..starts).collect(), accepting, moves))
}
