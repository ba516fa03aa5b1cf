//! A NumPy array file, read a puzzle at a time. The "line" of a puzzle is its number.
//!
//! One puzzle has the shape `(81,)` or `(9, 9)`, or `(9, 9, 9)` if it is one-hot. A first axis may count them.

use std::io::{self, Read};

use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};
use sudoku_core::Shape;

use super::literal::{self, List};
use crate::ReadError;
use crate::output::Output;
use crate::token::{Place, Token, numeral};

type Numbers<'a> = Box<dyn Iterator<Item = io::Result<f64>> + Send + 'a>;

pub(crate) struct Array<'a> {
    numbers: Numbers<'a>,
    /// The shape of what is read at once: grids, the rows of each, and the cells of each row.
    block: [usize; 3],
    blocks_left: u64,
}

impl<'a> Array<'a> {
    /// Reads the header.
    pub(crate) fn open(source: impl Read + Send + 'a) -> io::Result<Array<'a>> {
        let file = NpyFile::new(with_plain_header(io::BufReader::new(source))?)?;
        if file.order() == Order::Fortran && file.shape().iter().filter(|&&length| length > 1).count() > 1 {
            return Err(io::Error::other(
                "this array is stored column by column: save numpy.ascontiguousarray of it",
            ));
        }
        let (blocks_left, block) = blocks(file.shape()).ok_or_else(|| {
            let shape = file.shape();
            io::Error::other(format!(
                "an array of the shape {shape:?} holds no puzzles: save one such as [n, 81] or [n, 9, 9]"
            ))
        })?;
        Ok(Array { numbers: numbers(file)?, block, blocks_left })
    }

    /// Reads the next puzzle or the next few, and says whether there were any.
    pub(crate) fn read(&mut self, output: &mut Output) -> Result<bool, ReadError> {
        let Some(left) = self.blocks_left.checked_sub(1) else { return Ok(false) };
        self.blocks_left = left;
        let [grids, rows, width] = self.block;
        let start = Place::start_of(output.len() + 1);
        let numbers: Vec<f64> =
            self.numbers
                .by_ref()
                .take(grids * rows * width)
                .collect::<io::Result<_>>()
                .map_err(|error| start.failure(format!("this array is cut short: {error}")))?;
        if let Some(cause) = fault(&numbers, rows * width) {
            for _ in 0..grids {
                output.push(Err(start.error(&cause)));
            }
            return Ok(true);
        }
        let cell = |(index, &number): (usize, &f64)| {
            let place =
                Place { line: start.line + index / (rows * width), column: 1 + index % (rows * width) };
            Token { text: text(number).unwrap_or_default(), place }
        };
        let cells: Vec<Token> = numbers.iter().enumerate().map(cell).collect();
        let lists: Vec<List> = cells.chunks(width).map(|row| (row[0].place, row.to_vec())).collect();
        let grids: Vec<Vec<List>> = lists.chunks(rows).map(<[List]>::to_vec).collect();
        output.keep_grids_apart();
        literal::read_grids(&grids, None, output);
        Ok(true)
    }
}

/// The source, once its header is seen to be small. The crate would allocate and multiply whatever it states.
fn with_plain_header(mut source: impl Read) -> io::Result<impl Read> {
    /// Numbers of so many digits in all have a product that fits 64 bits.
    const MOST_DIGITS: usize = 19;
    let mut start = [0; 10];
    source.read_exact(&mut start)?;
    let [.., version, _, low, high] = start;
    let mut header = vec![0; u16::from_le_bytes([low, high]).into()];
    source.read_exact(&mut header)?;
    let count = |is_counted: fn(&u8) -> bool| header.iter().filter(|byte| is_counted(byte)).count();
    if version != 1 || count(|byte| b"([{".contains(byte)) > 2 || count(u8::is_ascii_digit) > MOST_DIGITS {
        return Err(io::Error::other(NOT_NUMBERS));
    }
    Ok(io::Cursor::new([&start[..], &header].concat()).chain(source))
}

const NOT_NUMBERS: &str = "this is no plain array of integers, 32- or 64-bit floats, or booleans";

/// How many blocks an array of this shape has, and the shape of each.
fn blocks(shape: &[u64]) -> Option<(u64, [usize; 3])> {
    let is_side = |length: u64| (4..=Shape::MAX_SIDE as u64).contains(&length);
    let is_line = |length: u64| is_side(length.isqrt()) && length.isqrt().pow(2) == length;
    // An axis of length 1, such as a channel, changes nothing.
    let axes: Vec<u64> = shape.iter().copied().filter(|&length| length != 1).collect();
    let (count, block) = match axes[..] {
        [cells] if is_line(cells) => (1, [1, 1, cells]),
        [rows, side] if rows == side && is_side(side) => (1, [1, side, side]),
        [count, cells] if is_line(cells) => (count, [1, 1, cells]),
        [grids, rows, side] if [grids, rows] == [side; 2] && is_side(side) => (1, [side; 3]),
        [count, rows, side] if rows == side && is_side(side) => (count, [1, side, side]),
        [count, grids, rows, side] if [grids, rows] == [side; 2] && is_side(side) => (count, [side; 3]),
        _ => return None,
    };
    Some((count, block.map(|length| length as usize)))
}

fn numbers<'a, R: Read + Send + 'a>(file: NpyFile<R>) -> io::Result<Numbers<'a>> {
    fn of<'a, T: Deserialize + 'a>(
        file: NpyFile<impl Read + Send + 'a>,
        widen: fn(T) -> f64,
    ) -> io::Result<Numbers<'a>>
    where
        T::TypeReader: Send,
    {
        Ok(Box::new(file.data::<T>().map_err(io::Error::other)?.map(move |number| number.map(widen))))
    }
    let DType::Plain(kind) = file.dtype() else { return Err(io::Error::other(NOT_NUMBERS)) };
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, _) => of::<bool>(file, f64::from),
        (TypeChar::Int, 1) => of::<i8>(file, f64::from),
        (TypeChar::Int, 2) => of::<i16>(file, f64::from),
        (TypeChar::Int, 4) => of::<i32>(file, f64::from),
        (TypeChar::Int, 8) => of::<i64>(file, |number| number as f64),
        (TypeChar::Uint, 1) => of::<u8>(file, f64::from),
        (TypeChar::Uint, 2) => of::<u16>(file, f64::from),
        (TypeChar::Uint, 4) => of::<u32>(file, f64::from),
        (TypeChar::Uint, 8) => of::<u64>(file, |number| number as f64),
        (TypeChar::Float, 4) => of::<f32>(file, f64::from),
        (TypeChar::Float, 8) => of::<f64>(file, f64::from),
        _ => Err(io::Error::other(NOT_NUMBERS)),
    }
}

/// The number as a cell, if it can be one. As in text, -1 and NaN are blanks.
fn text(number: f64) -> Option<&'static str> {
    if number.is_nan() || number == -1.0 {
        return Some(".");
    }
    numeral(number as usize).filter(|_| number >= 0.0 && number.fract() == 0.0)
}

/// Why these numbers, in grids of so many cells, are no digits.
fn fault(numbers: &[f64], cell_count: usize) -> Option<String> {
    if let Some(number) = numbers.iter().find(|&&number| text(number).is_none()) {
        return Some(format!("{number} is neither a digit nor a blank"));
    }
    let side = cell_count.isqrt();
    let first = &numbers[..cell_count];
    let ones = first.iter().filter(|&&number| number == 1.0).count();
    let is_shifted =
        first.iter().all(|&number| number >= 1.0) && (ones > side || first.contains(&(side as f64 + 1.0)));
    is_shifted.then(|| format!("these look like tokens, with 1 for a blank and 2 to {} for the digits: subtract 1 from the array", side + 1))
}
