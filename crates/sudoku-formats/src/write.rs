use std::str::FromStr;

use sudoku_core::{AnyPuzzle, Digits, Error, ErrorKind, Grid, Puzzle, Shape};
use sudoku_draw::Drawing;

use crate::setters::{self, fpuzzles};
use crate::{Hints, Reader, Symbols, board_frame, frame};

/// A form to write puzzles in. A file is the header, each puzzle's text, and the footer.
///
/// ```
/// use sudoku_formats::{Format, Symbols};
///
/// let text = Format::Grid.write(&"1.....2..3.....4".parse()?, Symbols::default())?;
/// assert_eq!(text, "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4\n\n");
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A puzzle a line. That of a variant is its ISS text.
    Line,
    /// A framed grid, with candidates in the cells of a pencilmark puzzle up to 9x9. Overlapping grids are a picture.
    Grid,
    /// A table with the column `puzzle`.
    Csv,
    /// An object a line, with `puzzle` and `box`, or for a variant the serde form of [`AnyPuzzle`].
    Json,
    /// SadMan's `.sdk`.
    Sdk,
    /// SudoCue's `.sdm`: lines with `0` for a blank.
    Sdm,
    /// Simple Sudoku's `.ss`.
    Ss,
    /// An OpenSudoku XML collection.
    OpenSudoku,
    /// The text of Interactive Sudoku Solver, a puzzle a line.
    Iss,
    /// The JSON of f-puzzles, a puzzle a line.
    FPuzzles,
    /// A link that opens the puzzle in f-puzzles.
    FPuzzlesLink,
    /// A drawing of one puzzle.
    Svg,
    /// A link that opens the puzzle in SudokuPad. [`sudokupad_link`](crate::sudokupad_link) can add the solution.
    SudokuPad,
}

impl Format {
    /// Every format, by the name that [`FromStr`] takes.
    pub const NAMES: &[(&str, Format)] = &[
        ("line", Format::Line),
        ("grid", Format::Grid),
        ("csv", Format::Csv),
        ("json", Format::Json),
        ("sdk", Format::Sdk),
        ("sdm", Format::Sdm),
        ("ss", Format::Ss),
        ("opensudoku", Format::OpenSudoku),
        ("iss", Format::Iss),
        ("f-puzzles", Format::FPuzzles),
        ("f-puzzles-link", Format::FPuzzlesLink),
        ("sudokupad", Format::SudokuPad),
        ("svg", Format::Svg),
    ];

    /// What comes before the first puzzle.
    pub fn header(self) -> &'static str {
        match self {
            Format::Csv => "puzzle\n",
            Format::OpenSudoku => {
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<opensudoku>\n  <name>Sudoku</name>\n"
            }
            _ => "",
        }
    }

    /// What comes after the last puzzle.
    pub fn footer(self) -> &'static str {
        if self == Format::OpenSudoku { "</opensudoku>\n" } else { "" }
    }

    /// The text of one puzzle, with its line ends, or an error if the format cannot hold it.
    pub fn write(self, puzzle: &Puzzle, symbols: Symbols) -> Result<String, Error> {
        let is_nine_only = matches!(self, Format::Sdk | Format::Sdm | Format::Ss | Format::OpenSudoku);
        if self == Format::Grid
            && let Some(picture) = picture(puzzle)
        {
            return Ok(picture + "\n");
        }
        if is_nine_only || self == Format::Grid {
            puzzle.require_classic("this format")?;
        }
        if is_nine_only && (puzzle.shape() != Shape::CLASSIC || puzzle.has_pencilmarks()) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "this format holds only 9x9 puzzles without pencilmarks",
            ));
        }
        let classic = || puzzle.to_string();
        let rows = || (0..9).map(|row| classic()[9 * row..][..9].to_owned());
        Ok(match self {
            Format::Line | Format::Csv => line(puzzle, symbols) + "\n",
            Format::Grid => grid(puzzle, symbols) + "\n",
            Format::Iss => puzzle.to_iss()? + "\n",
            Format::FPuzzles => fpuzzles::json(puzzle)? + "\n",
            Format::FPuzzlesLink => fpuzzles::link(puzzle)? + "\n",
            Format::SudokuPad => fpuzzles::sudokupad_link(puzzle, None)? + "\n",
            Format::Svg => {
                let side = puzzle.shape().side();
                // A variant's clues are sums, so its digits are numbers.
                let own = (1..=side).filter(|_| puzzle.is_classic()).map(|digit| symbols.symbol(side, digit));
                Drawing::new(puzzle).with_symbols(own).to_string()
            }
            Format::Json if !puzzle.is_classic() => {
                serde_json::to_string(&AnyPuzzle(puzzle.clone())).expect("a puzzle has a JSON form") + "\n"
            }
            Format::Json => {
                let caption = match puzzle.caption() {
                    caption if caption.is_empty() => String::new(),
                    caption => format!(",\"caption\":{}", serde_json::json!(caption)),
                };
                format!(
                    "{{\"puzzle\":\"{}\",\"box\":\"{}\"{caption}}}\n",
                    line(puzzle, symbols),
                    puzzle.shape()
                )
            }
            Format::Sdk => format!("[Puzzle]\n{}\n", rows().collect::<Vec<_>>().join("\n")),
            Format::Sdm => classic().replace('.', "0") + "\n",
            Format::Ss => {
                let rows: Vec<String> =
                    rows().map(|row| format!("{}|{}|{}\n", &row[..3], &row[3..6], &row[6..])).collect();
                rows.chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join("-----------\n") + "\n"
            }
            Format::OpenSudoku => format!("  <game data=\"{}\"/>\n", classic().replace('.', "0")),
        })
    }
}

/// Writes the puzzles of one file, and sees whether they will be read back as they are.
#[derive(Debug)]
pub struct Writer {
    format: Format,
    /// The last puzzle and its text, since a grid may be taken for the solution of the one before it.
    last: Option<(Puzzle, String)>,
    count: usize,
    has_warned: bool,
    has_warned_of_caption: bool,
}

impl Writer {
    /// A writer of this format. The caller writes its [header](Format::header) and [footer](Format::footer).
    pub fn new(format: Format) -> Writer {
        Writer { format, last: None, count: 0, has_warned: false, has_warned_of_caption: false }
    }

    /// As [`Format::write`], with a warning for the first puzzle that would not be read back as it is.
    pub fn write(&mut self, puzzle: &Puzzle, symbols: Symbols) -> Result<(String, Option<String>), Error> {
        if self.format == Format::Svg && self.count > 0 {
            return Err(Error::new(ErrorKind::Unsupported, "an SVG file holds one puzzle"));
        }
        self.pass_on(self.format.write(puzzle, symbols)?, puzzle, symbols)
    }

    /// As [`Writer::write`], for a puzzle whose text has been made already. Not part of the public API.
    #[doc(hidden)]
    pub fn pass_on(
        &mut self,
        text: String,
        puzzle: &Puzzle,
        symbols: Symbols,
    ) -> Result<(String, Option<String>), Error> {
        self.count += 1;
        if self.format == Format::Iss && self.count == 2 {
            return Ok((
                text,
                Some("a file named *.iss is read as one puzzle: name this output *.txt".into()),
            ));
        }
        if let Some(loss) = self.loss(puzzle, &text) {
            self.last = None;
            return Ok((text, Some(loss)));
        }
        // These say a puzzle in full, though perhaps in other rules that mean the same.
        let is_explicit = !puzzle.is_classic()
            || matches!(
                self.format,
                Format::Iss | Format::FPuzzles | Format::FPuzzlesLink | Format::SudokuPad | Format::Svg
            );
        let is_plain_line = !matches!(self.format, Format::Grid | Format::Sdk | Format::Ss)
            && has_usual_small_shape(puzzle)
            && symbols == Symbols::default()
            && !puzzle.has_pencilmarks();
        if self.has_warned || is_plain_line || is_explicit {
            self.last = None;
            return Ok((text, None));
        }
        let warning = self.misreading(puzzle, symbols, &text);
        self.has_warned = warning.is_some();
        self.last = Some((puzzle.clone(), text.clone()));
        Ok((text, warning))
    }

    /// What will be lost though the rules are all written: a link that is too long, or the first caption.
    fn loss(&mut self, puzzle: &Puzzle, text: &str) -> Option<String> {
        let payload = text.trim_end().split_once('=').map_or(0, |(_, payload)| payload.len());
        if self.format == Format::FPuzzlesLink && payload > setters::LONGEST_COMPRESSED {
            return Some(
                "this link is too long to be read back here: f-puzzles JSON has no such limit".into(),
            );
        }
        let caption = puzzle.caption();
        let lost = match self.format {
            _ if caption.is_empty() || self.has_warned_of_caption => return None,
            Format::Json | Format::Svg => return None,
            Format::FPuzzles | Format::FPuzzlesLink | Format::SudokuPad if caption.drawings().is_empty() => {
                return None;
            }
            Format::FPuzzles | Format::FPuzzlesLink | Format::SudokuPad => {
                "the drawings are left out, and so is the warning of them"
            }
            _ => "this format leaves out the title, the author, the written rules and any warning of them",
        };
        self.has_warned_of_caption = true;
        Some(format!("{lost}: json keeps that"))
    }

    fn misreading(&self, puzzle: &Puzzle, symbols: Symbols, text: &str) -> Option<String> {
        let reads_back = |before: Option<&(Puzzle, String)>, hints: Hints| {
            let earlier = before.map_or("", |(_, text)| text);
            let file = [self.format.header(), earlier, text, self.format.footer()].concat();
            let items: Vec<_> = Reader::new(file.as_bytes(), hints).collect();
            let own = items.get(usize::from(before.is_some()));
            own.is_some_and(|item| item.as_ref().is_ok_and(|entry| entry.puzzle() == puzzle))
        };
        let shape = puzzle.shape();
        let boxes = Hints::default().with_shape(shape);
        if reads_back(self.last.as_ref(), Hints::default()) {
            None
        } else if reads_back(None, Hints::default()) {
            Some("this will be read back as part of the puzzle before it: json keeps them apart".into())
        } else if reads_back(None, boxes.clone()) {
            Some(format!("this format does not record the boxes: read the output with --box {shape}"))
        } else if reads_back(None, boxes.with_alphabet(symbols.alphabet)) {
            let first = symbols.symbol(shape.side(), 1);
            Some(format!("the symbols do not show their alphabet: read the output with --alphabet {first}"))
        } else {
            Some("this puzzle will not be read back as it is".into())
        }
    }
}

/// Whether the length of its line gives the puzzle's boxes back. Givens that clash put those of a 6x6 in doubt.
fn has_usual_small_shape(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let is_usual = || shape.side() < 9 && Shape::from_side(shape.side()) == Ok(shape);
    shape == Shape::CLASSIC || (is_usual() && puzzle.clash().is_none())
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format, Error> {
        let known = Format::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known
            .map(|&(_, format)| format)
            .ok_or_else(|| Error::new(ErrorKind::Invalid, format!("there is no format `{name}`")))
    }
}

fn line(puzzle: &Puzzle, symbols: Symbols) -> String {
    if puzzle.has_pencilmarks() || !puzzle.is_classic() {
        puzzle.to_string()
    } else {
        symbols.line(puzzle.givens())
    }
}

fn grid(puzzle: &Puzzle, symbols: Symbols) -> String {
    let shape = puzzle.shape();
    let marks = || (0..shape.cell_count()).map(|cell| puzzle.allowed(cell));
    if !puzzle.has_pencilmarks() {
        symbols.grid(puzzle.givens(), |_, text| text)
    } else if shape.side() <= 9 && marks().all(|digits| !digits.is_empty()) {
        let text = |digits: Digits| digits.iter().map(|digit| digit.to_string()).collect();
        frame(shape, &marks().map(text).collect::<Vec<String>>())
    } else {
        line(puzzle, symbols) + "\n"
    }
}

/// The picture of overlapping grids, if that says all of the puzzle.
fn picture(puzzle: &Puzzle) -> Option<String> {
    puzzle.board().grids().next()?;
    let text = Symbols::default().board(puzzle, puzzle.givens(), |_, text| text);
    let entry = Reader::new(text.as_bytes(), Hints::default().with_variants()).next()?.ok()?;
    (entry.puzzle() == puzzle).then_some(text)
}

impl Symbols {
    /// A grid in a frame. `mark` may decorate each cell's text, with colour codes too.
    pub fn grid(self, grid: &Grid, mark: impl Fn(usize, String) -> String) -> String {
        self.board(&Puzzle::new(Grid::empty(grid.shape())), grid, mark)
    }

    /// As [`Symbols::grid`], for a grid of this puzzle: the gaps between overlapping grids are left open, and each
    /// group of extra cells follows under its name.
    ///
    /// # Panics
    /// If the grid has fewer cells than the puzzle.
    pub fn board(self, puzzle: &Puzzle, grid: &Grid, mark: impl Fn(usize, String) -> String) -> String {
        let shape = grid.shape();
        let text = |(cell, value)| mark(cell, self.on(shape).symbol(shape.side(), value));
        board_frame(puzzle, &grid.values().enumerate().map(text).collect::<Vec<_>>())
    }
}
