use sudoku_core::{Error, ErrorKind, Puzzle, Shape};

use crate::{Alphabet, GridRule};

/// What the reader is told in place of working it out. The default tells it nothing.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub(crate) shape: Option<Shape>,
    pub(crate) alphabet: Option<Alphabet>,
    pub(crate) column: Option<String>,
    pub(crate) solutions: bool,
    pub(crate) variants: bool,
    pub(crate) rules: Vec<GridRule>,
    pub(crate) is_iss_file: bool,
    pub(crate) is_whole: bool,
    /// Whether the input holds answers, and not puzzles.
    pub(crate) are_answers: bool,
    /// The shape of the first puzzle, if the answers may be a line each.
    pub(crate) shape_of_answers: Option<Shape>,
    /// Whether the solutions are to be graded, so that there must be no doubt which they are.
    pub(crate) grades: bool,
    /// The column or the key of those.
    pub(crate) answers: Option<String>,
}

impl Hints {
    /// Every puzzle has these boxes, unless the file states others.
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

    /// Reads the solution that stands beside a puzzle too, for [`Entry::solution`](crate::Entry::solution).
    pub fn with_solutions(self) -> Hints {
        Hints { solutions: true, ..self }
    }

    /// Reads variants too. Without this they are [unsupported](crate::ReadError::is_unsupported), so that a
    /// program that knows no rules is never handed any.
    ///
    /// ```
    /// use sudoku_formats::{Hints, Reader};
    ///
    /// let text = ".Shape~4x4.Cage~3~R1C1~R1C2".as_bytes();
    /// assert!(Reader::new(text, Hints::default()).all(|item| item.is_err()));
    /// let entries = Reader::new(text, Hints::default().with_variants()).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(entries[0].puzzle().rules().len(), 1);
    /// # Ok::<(), sudoku_formats::ReadError>(())
    /// ```
    pub fn with_variants(self) -> Hints {
        Hints { variants: true, ..self }
    }

    /// Adds these rules to every puzzle. With any, [variants are read](Hints::with_variants).
    pub fn with_rules(self, rules: impl IntoIterator<Item = GridRule>) -> Hints {
        let rules: Vec<GridRule> = rules.into_iter().collect();
        Hints { variants: self.variants || !rules.is_empty(), rules, ..self }
    }

    /// The name of the file, which matters only if it is `*.iss`: that is one puzzle over many lines.
    pub fn with_file_name(self, name: &str) -> Hints {
        let name = name.to_lowercase();
        Hints { is_iss_file: name.ends_with(".iss") || name.ends_with(".iss.gz"), ..self }
    }

    /// The whole input is one puzzle, such as ISS text with a rule on each line. A second puzzle is an error.
    pub fn with_whole(self) -> Hints {
        Hints { is_whole: true, ..self }
    }

    /// Reads solutions to be graded, from this column or key, or else from the only one that can hold them.
    /// Not part of the public API.
    #[doc(hidden)]
    pub fn with_answers(self, column: Option<String>) -> Hints {
        Hints { solutions: true, grades: true, answers: column, ..self }
    }

    /// The answers are to puzzles of a line each, the first of this shape. Unless they prove to be grids or a
    /// document, each of their lines is one entry or one error. Not part of the public API.
    #[doc(hidden)]
    pub fn by_line(self, shape: Shape) -> Hints {
        Hints { shape_of_answers: Some(shape), ..self }
    }

    /// The hints for a file of answers to such puzzles: bare digits, whose shape only their puzzles know.
    #[doc(hidden)]
    pub fn for_answers(self) -> Hints {
        // A named column is read alone, in the place of a puzzle.
        let grades = self.grades && self.answers.is_none();
        let solutions = self.solutions && self.answers.is_none();
        let hints = Hints { are_answers: true, variants: true, is_whole: false, rules: Vec::new(), ..self };
        Hints { column: hints.answers.clone(), answers: None, grades, solutions, ..hints }
    }

    /// The puzzle with the hinted rules, each once.
    pub(crate) fn add_rules(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        let mut rules = puzzle.rules().to_vec();
        for rule in self.rules.iter().flat_map(|hinted| hinted.rules()) {
            if !rules.contains(rule) {
                rules.push(rule.clone());
            }
        }
        if self.is_latin() && !puzzle.shape().is_regular() {
            let why = "--rule latin and --rule jigsaw take only one square grid, with no extra cells";
            return Err(Error::new(ErrorKind::Unsupported, why));
        }
        let shape = if self.is_latin() { Shape::latin(puzzle.shape().side())? } else { puzzle.shape() };
        Puzzle::from_pencilmarks(shape, (0..shape.cell_count()).map(|cell| puzzle.allowed(cell)))?
            .with_caption(puzzle.caption().clone())
            .with_rules(rules)
    }

    pub(crate) fn is_jigsaw(&self) -> bool {
        self.rules.contains(&GridRule::Jigsaw)
    }

    pub(crate) fn is_samurai(&self) -> bool {
        self.rules.contains(&GridRule::Samurai)
    }

    pub(crate) fn is_latin(&self) -> bool {
        self.is_jigsaw() || self.rules.contains(&GridRule::Latin)
    }

    /// Whether 81 digits and dots are a classic puzzle as they stand.
    pub(crate) fn are_plain(&self) -> bool {
        self.alphabet.is_none()
            && self.rules.is_empty()
            && self.shape.is_none_or(|shape| shape == Shape::CLASSIC)
    }
}
