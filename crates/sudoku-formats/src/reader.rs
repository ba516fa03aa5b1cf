//! From bytes to lines.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::by_line::ByLine;
use crate::entry::Item;
#[cfg(feature = "npy")]
use crate::forms::npy::Array;
use crate::parser::Parser;
use crate::token::Place;
use crate::{Entry, Hints, LARGEST_DOCUMENT, ReadError};

const BLOCK: usize = 64 << 10;
/// A writer that sends less than this, in whole lines, may be waiting for an answer. One that fills its
/// buffer, which is seldom under 4 KiB, is not.
const SHORT_WRITE: usize = 4000;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Reads puzzles as they arrive, in bounded memory. It does its own buffering.
///
/// It is an iterator of entries and errors in input order. An input without a puzzle yields one error.
pub struct Reader<'a> {
    source: Box<dyn Read + Send + 'a>,
    /// Unknown until the first read.
    is_gzipped: Option<bool>,
    buffer: Vec<u8>,
    /// The bytes at the start of the buffer that wait for their line end.
    partial: usize,
    after_carriage_return: bool,
    parser: Parser,
    /// Takes the lines before the parser does, if they are answers that may be a line each.
    by_line: Option<ByLine>,
    /// Takes the place of the lines, if the source is an array.
    #[cfg(feature = "npy")]
    array: Option<Array<'a>>,
    is_done: bool,
    ready: std::vec::IntoIter<Item>,
}

impl<'a> Reader<'a> {
    /// A reader of this source. Nothing is read yet.
    pub fn new(source: impl Read + Send + 'a, hints: Hints) -> Reader<'a> {
        Reader {
            source: Box::new(source),
            is_gzipped: None,
            buffer: Vec::new(),
            partial: 0,
            after_carriage_return: false,
            by_line: hints.shape_of_answers.map(ByLine::new),
            parser: Parser::new(hints),
            #[cfg(feature = "npy")]
            array: None,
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
            self.parser.output.swap_list(out);
            let end = self.read_on();
            self.is_done |= end.is_err();
            if self.is_done {
                let rest = self.by_line.take().map_or(Ok(()), |by_line| by_line.finish(&mut self.parser));
                self.parser.finish(end.and(rest).err());
            } else if self.partial == 0 && !self.parser.is_gathering() {
                self.parser.output.pause();
            }
            self.parser.output.swap_list(out);
        }
        out.len() > before
    }

    /// Reads once, and parses what has come.
    fn read_on(&mut self) -> Result<(), ReadError> {
        let next = self.next_place();
        let failure = |error: io::Error| {
            next.failure(format!("cannot read on: {}", error.to_string().replace(char::is_control, "?")))
        };
        if self.is_gzipped.is_none() {
            self.unwrap_source().map_err(failure)?;
        }
        #[cfg(feature = "npy")]
        if let Some(array) = &mut self.array {
            const PUZZLES_AT_ONCE: usize = 512;
            for _ in 0..PUZZLES_AT_ONCE {
                self.is_done = !array.read(&mut self.parser.output)?;
            }
            return Ok(());
        }
        let length = self.read_block().map_err(failure)?;
        self.take_block(length)
    }

    fn next_place(&self) -> Place {
        Place::start_of(self.parser.line + 1)
    }

    /// Reads once, after the partial line.
    fn read_block(&mut self) -> io::Result<usize> {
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

    /// Puts the decoders before the source: of gzip if it is that, and of text.
    fn unwrap_source(&mut self) -> io::Result<()> {
        let mut source = std::mem::replace(&mut self.source, Box::new(io::empty()));
        self.is_gzipped = Some(starts_with(&mut source, &GZIP_MAGIC)?);
        if self.is_gzipped == Some(true) {
            source = Box::new(flate2::read::MultiGzDecoder::new(source));
        }
        #[cfg(feature = "npy")]
        if starts_with(&mut source, b"\x93N")? {
            self.array = Some(Array::open(source)?);
            return Ok(());
        }
        self.source = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source));
        Ok(())
    }

    /// Parses the lines that `length` new bytes complete. No bytes mean the end.
    fn take_block(&mut self, length: usize) -> Result<(), ReadError> {
        let bytes = &self.buffer[..self.partial + length];
        let mut start = 0;
        while start < bytes.len() {
            if std::mem::take(&mut self.after_carriage_return) && bytes[start] == b'\n' {
                start += 1;
            }
            let end = match bytes[start..].split_first_chunk::<81>() {
                Some((line, [b'\n' | b'\r', ..])) if self.parser.push_plain(line) => start + 81,
                _ => {
                    let unseen = self.partial.max(start);
                    let end = match memchr::memchr2(b'\n', b'\r', &bytes[unseen..]) {
                        Some(at) => unseen + at,
                        None if length == 0 && start < bytes.len() => bytes.len(),
                        None => break,
                    };
                    let line = String::from_utf8_lossy(&bytes[start..end]);
                    match &mut self.by_line {
                        Some(by_line) => by_line.push(&line, &mut self.parser)?,
                        None => self.parser.push(&line)?,
                    }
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
            let most = LARGEST_DOCUMENT >> 20;
            let message = format!("there is no line end in {most} MiB, so this is not a puzzle file");
            return Err(self.next_place().failure(message));
        }
        if self.is_gzipped == Some(false) && self.partial == 0 && (1..SHORT_WRITE).contains(&length) {
            self.parser.pause();
        }
        Ok(())
    }
}

/// Whether the source starts with these bytes, which are still there to be read.
fn starts_with<'a>(source: &mut Box<dyn Read + Send + 'a>, magic: &[u8]) -> io::Result<bool> {
    let mut start = Vec::new();
    source.by_ref().take(magic.len() as u64).read_to_end(&mut start)?;
    let has_magic = start == magic;
    let rest = std::mem::replace(source, Box::new(io::empty()));
    *source = Box::new(io::Cursor::new(start).chain(rest));
    Ok(has_magic)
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
