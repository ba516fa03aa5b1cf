use std::io::{self, Read};

use sudoku_core::Shape;

use crate::entry::{Item, Place};
use crate::parser::Parser;
use crate::{Alphabet, Entry, LARGEST_DOCUMENT, ReadError};

const BLOCK: usize = 64 << 10;

/// What the reader is told in place of working it out. The default tells it nothing.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub(crate) shape: Option<Shape>,
    pub(crate) alphabet: Option<Alphabet>,
    pub(crate) column: Option<String>,
    pub(crate) solutions: bool,
}

impl Hints {
    /// Every puzzle has these boxes.
    pub fn with_shape(self, shape: impl Into<Option<Shape>>) -> Hints {
        Hints { shape: shape.into(), ..self }
    }

    /// Every puzzle is in this alphabet.
    pub fn with_alphabet(self, alphabet: impl Into<Option<Alphabet>>) -> Hints {
        Hints { alphabet: alphabet.into(), ..self }
    }

    /// The puzzle is in this column: a name from the header, a number from 1, or a key in JSON.
    pub fn with_column(self, column: impl Into<Option<String>>) -> Hints {
        Hints { column: column.into(), ..self }
    }

    /// Reads the solution that stands beside a puzzle too, for [`Entry::solution`].
    pub fn with_solutions(self) -> Hints {
        Hints { solutions: true, ..self }
    }
}

/// Reads puzzles as they arrive, in bounded memory. It does its own buffering.
///
/// It is an iterator of entries and errors in input order. An input without a puzzle yields one error.
pub struct Reader<'a> {
    source: Box<dyn Read + Send + 'a>,
    /// Whether the source has been looked at for compression and UTF-16, and was neither.
    is_direct: Option<bool>,
    buffer: Vec<u8>,
    /// The bytes at the start of the buffer that wait for their line end.
    partial: usize,
    after_carriage_return: bool,
    parser: Parser,
    has_text: bool,
    has_items: bool,
    is_done: bool,
    ready: std::vec::IntoIter<Item>,
}

impl<'a> Reader<'a> {
    /// A reader of this source. Nothing is read yet.
    pub fn new(source: impl Read + Send + 'a, hints: Hints) -> Reader<'a> {
        Reader {
            source: Box::new(source),
            is_direct: None,
            buffer: Vec::new(),
            partial: 0,
            after_carriage_return: false,
            parser: Parser::new(hints),
            has_text: false,
            has_items: false,
            is_done: false,
            ready: Vec::new().into_iter(),
        }
    }

    /// Appends the entries that are at hand, and waits only if there is none. Says whether there were any.
    ///
    /// This gives large batches from a file, and never holds back a puzzle whose writer awaits its answer.
    pub fn read_some(&mut self, out: &mut Vec<Result<Entry, ReadError>>) -> bool {
        let before = out.len();
        out.extend(&mut self.ready);
        while out.len() == before && !self.is_done {
            let next = Place::start_of(self.parser.line + 1);
            let read = self.read_block().map_err(|error| next.failure(format!("cannot read on: {error}")));
            match read.and_then(|length| self.take_block(length, out)) {
                Ok(()) if !self.is_done => {}
                end => self.finish(end, before, out),
            }
        }
        self.has_items |= out.len() > before;
        out.len() > before
    }

    fn finish(&mut self, end: Result<(), ReadError>, before: usize, out: &mut Vec<Item>) {
        self.is_done = true;
        self.parser.finish(end.is_ok(), out);
        out.extend(end.err().map(Err));
        if !self.has_items && out.len() == before {
            let start = Place::start_of(1);
            out.push(Err(if self.has_text {
                start.error("there is no puzzle in this input")
            } else {
                start.failure("the input is empty: it holds no puzzle")
            }));
        }
    }

    /// Reads once, after the partial line.
    fn read_block(&mut self) -> io::Result<usize> {
        if self.is_direct.is_none() {
            self.unwrap_source()?;
        }
        if self.buffer.len() < self.partial + BLOCK {
            self.buffer.resize(self.partial + BLOCK, 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.partial..self.partial + BLOCK]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }

    /// Puts a gzip decoder and a UTF-16 decoder before the source, if its first bytes call for them.
    fn unwrap_source(&mut self) -> io::Result<()> {
        self.is_direct = Some(true);
        for _layer in 0..2 {
            let mut magic = Vec::new();
            self.source.by_ref().take(2).read_to_end(&mut magic)?;
            let whole = io::Cursor::new(magic.clone())
                .chain(std::mem::replace(&mut self.source, Box::new(io::empty())));
            self.source = match magic[..] {
                [0x1f, 0x8b] => Box::new(flate2::read::MultiGzDecoder::new(whole)),
                [0xff, 0xfe] | [0xfe, 0xff] => Box::new(encoding_rs_io::DecodeReaderBytes::new(whole)),
                _ => {
                    self.source = Box::new(whole);
                    break;
                }
            };
            self.is_direct = Some(false);
        }
        Ok(())
    }

    /// Parses the lines that `length` new bytes complete. No bytes mean the end.
    fn take_block(&mut self, length: usize, out: &mut Vec<Item>) -> Result<(), ReadError> {
        let bytes = &self.buffer[..self.partial + length];
        let (mut start, mut searched) = (0, self.partial);
        loop {
            if start < bytes.len() && std::mem::take(&mut self.after_carriage_return) && bytes[start] == b'\n'
            {
                start += 1;
            }
            let end = match bytes[start..].split_first_chunk::<81>() {
                Some((line, [b'\n' | b'\r', ..])) if self.parser.push_plain(line, out) => start + 81,
                _ => {
                    searched = searched.max(start);
                    let found = memchr::memchr2(b'\n', b'\r', &bytes[searched..]).map(|at| searched + at);
                    let Some(end) = found.or((length == 0 && start < bytes.len()).then_some(bytes.len()))
                    else {
                        break;
                    };
                    let line = String::from_utf8_lossy(&bytes[start..end]);
                    self.has_text |=
                        !line.trim_start_matches('\u{feff}').trim().is_empty() && !line.starts_with('#');
                    self.parser.push(&line, out)?;
                    end
                }
            };
            self.after_carriage_return = bytes.get(end) == Some(&b'\r');
            start = bytes.len().min(end + 1);
        }
        self.partial = bytes.len() - start;
        if start > 0 {
            self.buffer.copy_within(start..start + self.partial, 0);
        }
        self.is_done = length == 0;
        if self.partial > LARGEST_DOCUMENT {
            let message = format!(
                "there is no line end in {} MiB, so this is not a puzzle file",
                LARGEST_DOCUMENT >> 20
            );
            return Err(Place::start_of(self.parser.line + 1).failure(message));
        }
        // A writer that stops after a few whole lines may be waiting. One that fills its buffer is not.
        if self.is_direct == Some(true) && self.partial == 0 && length > 0 && length < 4000 {
            self.parser.pause(out);
        }
        Ok(())
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 {
            let mut items = Vec::new();
            self.read_some(&mut items);
            self.ready = items.into_iter();
        }
        self.ready.next()
    }
}
