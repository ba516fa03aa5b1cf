//! The INPUT arguments: files, standard input, and puzzles typed in place.

use std::collections::{VecDeque, vec_deque};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sudoku_kit::formats::{Alphabet, Entry, GridRule, Hints, ReadError, Reader, is_puzzle_text};
use sudoku_kit::{Refusal, Shape, Status, sets};

use super::output;

#[derive(clap::Args)]
pub struct InputArgs {
    /// A file, `-` for standard input, a built-in set such as hard, or a puzzle typed in place
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,

    #[command(flatten)]
    pub hints: HintArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct HintArgs {
    /// The boxes, height first [default: the squarest that is no taller than wide]
    #[arg(long = "box", value_name = "HxW", env = "SUDOKU_BOX")]
    pub shape: Option<Shape>,

    /// The first symbol of the digits: 1 (1-9A-Z), 0 (0-9A-Z, as in hexadecimal) or A (A-Z)
    #[arg(long, value_name = "FIRST")]
    alphabet: Option<Alphabet>,

    /// The puzzle's column in a table, by name or number from 1, or its key in JSON
    #[arg(long, value_name = "NAME|N")]
    column: Option<String>,

    /// Add these rules to each puzzle; with jigsaw, a map of its regions follows each; with samurai, its gaps may
    /// look like blanks, or it is five grids
    #[arg(id = "rule", long = "rule", value_name = "RULE,...", value_delimiter = ',', value_parser = grid_rules())]
    rules: Vec<GridRule>,

    /// Read each input as one puzzle, such as ISS text with a rule on each line
    #[arg(long)]
    whole: bool,
}

fn grid_rules() -> impl TypedValueParser<Value = GridRule> {
    PossibleValuesParser::new(GridRule::NAMES.iter().map(|&(name, _)| name))
        .try_map(|name| name.parse::<GridRule>())
}

impl HintArgs {
    pub fn hints(&self) -> Hints {
        let hints = Hints::default()
            .with_shape(self.shape)
            .with_alphabet(self.alphabet)
            .with_column(self.column.clone())
            .with_variants()
            .with_rules(self.rules.iter().copied());
        if self.whole { hints.with_whole() } else { hints }
    }
}

impl InputArgs {
    pub fn open(&self) -> Input {
        Input::new(&self.inputs, self.hints.hints())
    }

    /// The files that may be read, with `-` for standard input.
    pub fn paths(&self) -> Vec<&Path> {
        if self.inputs.is_empty() {
            vec![Path::new("-")]
        } else {
            self.inputs.iter().map(Path::new).collect()
        }
    }

    pub fn reads_standard_input(&self) -> bool {
        self.paths().contains(&Path::new("-"))
    }

    /// As `open`, and reads any solutions that stand beside the puzzles too.
    pub fn open_with_solutions(&self) -> Input {
        Input::new(&self.inputs, self.hints.hints().with_solutions())
    }
}

/// Something that could not be read, with its whole message.
#[derive(Debug)]
pub struct Fault {
    pub message: String,
    /// Whether it stands in the place of a puzzle, and so gets a line of output.
    pub is_puzzle: bool,
    /// Whether the puzzle may be sound, but has rules that were not read.
    pub is_unsupported: bool,
    /// Whether the message would only repeat the last one.
    pub is_repeat: bool,
    /// Whether it stands in the place of an answer that was left out.
    pub is_missing_answer: bool,
    pub line: usize,
    /// The text of an answer, which the shape of its puzzle may yet make sense of.
    pub answer_text: Option<String>,
}

impl Fault {
    /// The fault in the source of this name.
    pub fn new(name: &str, error: &ReadError) -> Fault {
        Fault {
            message: format!("{name}:{error}"),
            is_puzzle: error.is_puzzle(),
            is_unsupported: error.is_unsupported(),
            is_repeat: error.is_repeat(),
            is_missing_answer: error.is_missing_answer(),
            line: error.line(),
            answer_text: error.answer_text().map(String::from),
        }
    }

    /// The fault of a source that cannot be opened.
    fn unopened(error: &anyhow::Error) -> Fault {
        Fault {
            message: error.to_string(),
            is_puzzle: false,
            is_unsupported: false,
            is_repeat: false,
            is_missing_answer: false,
            line: 1,
            answer_text: None,
        }
    }

    /// What is printed in the place of the puzzle.
    pub fn refusal(&self) -> Refusal {
        let status = if self.is_unsupported { Status::Unsupported } else { Status::Invalid };
        Refusal::new(status, output::printable(&self.message))
    }
}

type Items<'a> = vec_deque::Drain<'a, Result<Entry, ReadError>>;

/// The puzzles of all INPUT arguments, in order.
pub struct Input {
    waiting: VecDeque<OsString>,
    hints: Hints,
    reader: Option<Reader<'static>>,
    /// What messages call the source of the entries at hand.
    name: Arc<str>,
    at_hand: VecDeque<Result<Entry, ReadError>>,
    is_typed: bool,
    /// Whether a built-in set's name means that set even where a file has the name too.
    prefers_sets: bool,
    /// The size of all sources, if it is known.
    total_bytes: Option<u64>,
    read_bytes: Arc<AtomicU64>,
    entries: u64,
}

impl Input {
    pub fn new(arguments: &[OsString], hints: Hints) -> Input {
        let waiting: VecDeque<OsString> =
            if arguments.is_empty() { ["-".into()].into() } else { arguments.iter().cloned().collect() };
        let size = |argument: &OsString| {
            Path::new(argument).metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
        };
        Input {
            prefers_sets: false,
            total_bytes: waiting.iter().map(size).sum(),
            read_bytes: Arc::default(),
            is_typed: waiting.iter().any(|argument| argument == "-") && io::stdin().is_terminal(),
            waiting,
            hints,
            reader: None,
            name: "".into(),
            at_hand: VecDeque::new(),
            entries: 0,
        }
    }

    /// The input in which the name of a built-in set never means a file.
    pub fn preferring_sets(self) -> Input {
        Input { prefers_sets: true, ..self }
    }

    /// Up to `most` entries of one source, with its name. It waits only if none is at hand.
    pub fn take_some(&mut self, most: usize) -> Option<Result<(&Arc<str>, Items<'_>), Fault>> {
        while self.at_hand.is_empty() && !self.read_more() {
            let argument = self.waiting.pop_front()?;
            if let Err(error) = self.start(&argument) {
                return Some(Err(Fault::unopened(&error)));
            }
        }
        Some(Ok((&self.name, self.at_hand.drain(..most.min(self.at_hand.len())))))
    }

    /// Whether there is just one entry so far, and no other source. Unlike `is_single`, it never waits.
    pub fn seems_single(&self) -> bool {
        self.entries == 1 && self.waiting.is_empty()
    }

    /// What messages call the source of the entries that were last taken.
    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// Whether a person is typing the puzzles.
    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    /// Whether there is just one entry. It reads ahead to find out, so call it before taking any.
    pub fn is_single(&mut self) -> bool {
        if self.waiting.len() != 1 || self.start(&self.waiting[0].clone()).is_err() {
            return false;
        }
        self.waiting.clear();
        while self.at_hand.len() < 2 && self.read_more() {}
        self.at_hand.len() == 1
    }

    /// The one puzzle of an input that must hold no more.
    pub fn single(mut self) -> Result<Entry> {
        let entry = self
            .next()
            .ok_or_else(|| anyhow!("the input is empty"))?
            .map_err(|fault| anyhow!(fault.message))?;
        if !self.is_typed && self.next().is_some() {
            bail!("{} holds more than one puzzle, and this command takes one", self.name);
        }
        Ok(entry)
    }

    /// How many entries there are in all, judged by the share of the bytes that has been read.
    pub fn estimate(&self) -> Option<u64> {
        let read = self.read_bytes.load(Ordering::Relaxed).max(1);
        Some((self.entries as f64 * self.total_bytes? as f64 / read as f64) as u64)
    }

    fn read_more(&mut self) -> bool {
        let mut items = Vec::from(std::mem::take(&mut self.at_hand));
        let before = items.len();
        let has_more = self.reader.as_mut().is_some_and(|reader| reader.read_some(&mut items));
        self.entries += (items.len() - before) as u64;
        self.at_hand = items.into();
        has_more
    }

    fn start(&mut self, argument: &OsStr) -> Result<()> {
        let text = argument.to_string_lossy();
        let set = sets::text(&text).filter(|_| self.prefers_sets || !Path::new(argument).is_file());
        let mut hints = self.hints.clone();
        let (name, source): (&str, Box<dyn Read + Send>) = if let Some(set) = set {
            // How the user's own files are spelled does not bear on ours, but further rules do.
            hints = hints.with_shape(None).with_alphabet(None).with_column(None);
            (&text, Box::new(set.as_bytes()))
        } else if argument == "-" {
            if self.is_typed {
                output::note("type or paste puzzles, and end with Ctrl-D");
            }
            ("<stdin>", Box::new(io::stdin()))
        } else if !Path::new(argument).exists() && is_puzzle_text(&text) {
            ("<argument>", Box::new(Cursor::new(text.to_string())))
        } else {
            (
                &text,
                Box::new(Counted { file: open(Path::new(argument))?, read_bytes: self.read_bytes.clone() }),
            )
        };
        self.reader = Some(Reader::new(source, hints.with_file_name(name)));
        self.name = name.into();
        Ok(())
    }
}

fn open(path: &Path) -> Result<File> {
    let name = path.to_string_lossy();
    let is_bare_word = !name.contains(['.', '/', '\\']);
    match File::open(path) {
        Ok(_) if path.is_dir() => bail!("{name}: this is a folder, not a file of puzzles"),
        Ok(file) => Ok(file),
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            bail!("{name}: cannot open the file: {error}")
        }
        Err(_) if is_bare_word => {
            bail!(
                "{name}: no such file; the built-in sets are {}",
                sets::names().collect::<Vec<_>>().join(", ")
            )
        }
        Err(_) => bail!("{name}: no such file"),
    }
}

impl Iterator for Input {
    type Item = Result<Entry, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.take_some(1)? {
            Ok((_, mut items)) => items.next()?,
            Err(fault) => return Some(Err(fault)),
        };
        let item = item.map_err(|error| Fault::new(&self.name, &error));
        if let Ok(entry) = &item {
            for note in entry.notes() {
                output::note(format_args!("{}:{}: {note}", self.name, entry.line()));
            }
        }
        Some(item)
    }
}

/// A file that tells how much of it has been read.
struct Counted {
    file: File,
    read_bytes: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        self.read_bytes.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}
