use std::fmt;
use std::hash::{Hash, Hasher};
use std::iter::repeat;
use std::sync::Arc;

use crate::{Board, Caption, Digits, Error, ErrorKind, Grid, Rule, RuleClass, Shape};

/// A grid of givens and, for a pencilmark puzzle, the digits that each blank may take.
///
/// A puzzle reads and prints as a line: the cells row by row, `.` or `0` for a blank, then `1-9A-Z`, or
/// numbers and spaces above side 35. The length gives the side, and the boxes are those of
/// [`Shape::from_side`]. With pencilmarks each cell is as many slots as there are digits, and each digit
/// is either in its own slot or a blank. The crate `sudoku-formats` reads many more forms.
///
/// A *variant* has [rules](Puzzle::with_rules), or a shape without boxes. It prints as
/// [ISS text](Puzzle::from_iss), which [`AnyPuzzle`](crate::AnyPuzzle) parses and this type does not.
///
/// ```
/// use sudoku_core::Puzzle;
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// assert_eq!(puzzle.givens().get(0), Some(1));
/// assert_eq!(puzzle.candidates()[1].iter().collect::<Vec<_>>(), [2, 4]);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Puzzle {
    givens: Grid,
    /// Absent if there are none, so that a plain puzzle pays for none.
    extras: Option<Arc<Extras>>,
}

#[derive(Clone, Default)]
struct Extras {
    marks: Option<Box<[Digits]>>,
    rules: Vec<Rule>,
    caption: Caption,
}

impl Puzzle {
    /// The puzzle with these givens. Givens that clash make it unsolvable, not invalid.
    #[inline]
    pub fn new(givens: Grid) -> Puzzle {
        Puzzle { givens, extras: None }
    }

    /// The puzzle whose cells, row by row, may take these digits. A cell with one digit is a given.
    pub fn from_pencilmarks(shape: Shape, marks: impl IntoIterator<Item = Digits>) -> Result<Puzzle, Error> {
        let marks: Box<[Digits]> = marks.into_iter().take(shape.cell_count() + 1).collect();
        let value = |set: &Digits| (*set - shape.digits()).first().or(set.single()).unwrap_or(0);
        let givens = Grid::from_values(shape, marks.iter().map(value))?;
        let restricts = marks.iter().any(|&set| set.len() != 1 && set != shape.digits());
        Ok(Puzzle::assemble(givens, Extras { marks: restricts.then_some(marks), ..Extras::default() }))
    }

    fn assemble(givens: Grid, extras: Extras) -> Puzzle {
        let has_extras = extras.marks.is_some() || !extras.rules.is_empty() || !extras.caption.is_empty();
        Puzzle { givens, extras: has_extras.then(|| Arc::new(extras)) }
    }

    /// The puzzle with these rules added. It fails if one is malformed, if there are more than
    /// [`Puzzle::MAX_RULES`], or if the side is above 16. A rule that brings extra cells changes the shape.
    ///
    /// ```
    /// use sudoku_core::{Grid, Puzzle, Rule, Shape};
    ///
    /// let shape = Shape::CLASSIC;
    /// let puzzle = Puzzle::new(Grid::empty(shape)).with_rules([
    ///     Rule::AntiKnight,
    ///     Rule::Cage { sum: Some(3), cells: vec![shape.cell(0, 0), shape.cell(0, 1)] },
    /// ])?;
    /// assert_eq!(puzzle.to_string(), ".AntiKnight.Cage~3~R1C1~R1C2");
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn with_rules(self, rules: impl IntoIterator<Item = Rule>) -> Result<Puzzle, Error> {
        let mut extras = self.extras.map(Arc::unwrap_or_clone).unwrap_or_default();
        extras.rules.extend(rules.into_iter().take(Puzzle::MAX_RULES + 1));
        if extras.rules.is_empty() {
            return Ok(Puzzle::assemble(self.givens, extras));
        }
        let board = Board::checked(self.givens.shape(), &extras.rules)?;
        if let Some((cell, _)) = self.givens.filled().find(|&(cell, _)| !board.has_cell(cell)) {
            return Err(Error::invalid(format!("{} has a given, but is in no grid", board.cell_name(cell))));
        }
        let shape = board.shape();
        if shape == self.givens.shape() {
            return Ok(Puzzle::assemble(self.givens, extras));
        }
        // The rules bring extra cells, which are blank.
        let values = self.givens.values().chain(repeat(0)).take(shape.cell_count());
        let widened = |marks: Box<[Digits]>| {
            marks.into_iter().chain(repeat(shape.digits())).take(shape.cell_count()).collect()
        };
        extras.marks = extras.marks.map(widened);
        Ok(Puzzle::assemble(Grid::from_values(shape, values)?, extras))
    }

    /// The empty puzzle of several grids of one shape, with their top left cells in these rows and columns of a
    /// board that just holds them.
    ///
    /// ```
    /// use sudoku_core::{Puzzle, Shape};
    ///
    /// let samurai = Puzzle::overlapping(Shape::CLASSIC, &[(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)])?;
    /// assert_eq!((samurai.shape().rows(), samurai.board().cells().count()), (21, 369));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn overlapping(grid: Shape, corners: &[(usize, usize)]) -> Result<Puzzle, Error> {
        let end = |start: Option<usize>| start.unwrap_or(0).saturating_add(grid.side());
        let rows = end(corners.iter().map(|&(row, _)| row).max());
        let columns = end(corners.iter().map(|&(_, column)| column).max());
        let shape = grid.overlapping(rows, columns)?;
        if corners.is_empty() {
            return Err(Error::invalid("overlapping grids need at least one grid"));
        }
        let grids = corners.iter().map(|&(row, column)| Rule::Grid(shape.cell(row, column)));
        Puzzle::new(Grid::empty(shape)).with_rules(grids)
    }

    /// Its geometry: which cells there are, and how they lie.
    pub fn board(&self) -> Board<'_> {
        Board::new(self.shape(), self.rules())
    }

    /// The puzzle with the same rules, in which a cell may take only these digits. Givens and pencilmarks of
    /// the other cells stay. With every digit, the cell becomes a blank.
    ///
    /// # Panics
    /// If the cell or a digit is out of range.
    pub fn with_allowed(&self, cell: usize, digits: Digits) -> Puzzle {
        let mut marks: Vec<Digits> = (0..self.shape().cell_count()).map(|cell| self.allowed(cell)).collect();
        marks[cell] = digits;
        let plain = Puzzle::from_pencilmarks(self.shape(), marks).expect("the digits are those of the shape");
        let marks = plain.marks().map(Box::from);
        Puzzle::assemble(
            plain.givens,
            Extras { marks, rules: self.rules().to_vec(), caption: self.caption().clone() },
        )
    }

    /// The same puzzle with this caption in place of its own.
    pub fn with_caption(self, caption: Caption) -> Puzzle {
        let extras = self.extras.map(Arc::unwrap_or_clone).unwrap_or_default();
        Puzzle::assemble(self.givens, Extras { caption, ..extras })
    }

    /// Its title, author and written rules. Most puzzles have an empty caption.
    #[inline]
    pub fn caption(&self) -> &Caption {
        self.extras.as_ref().map_or(Caption::NONE, |extras| &extras.caption)
    }

    /// The rules beyond the houses of the shape, as they were given.
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        self.extras.as_ref().map_or(&[], |extras| &extras.rules)
    }

    /// Whether it has a regular shape with boxes, and no other rule. If not, it is a variant.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.rules().is_empty() && self.shape().has_boxes() && self.shape().is_regular()
    }

    /// The least class that holds its shape and all its rules.
    #[inline]
    pub fn rule_class(&self) -> RuleClass {
        if self.is_classic() {
            return RuleClass::Classic;
        }
        if !self.shape().is_regular() {
            return RuleClass::Extended;
        }
        self.rules().iter().map(Rule::class).max().unwrap_or(RuleClass::Distinct)
    }

    /// Nothing if the puzzle is classic, and otherwise an error that names its rules and `what` refuses them.
    pub fn require_classic(&self, what: &str) -> Result<(), Error> {
        if self.is_classic() {
            return Ok(());
        }
        let rules = self.rules_beyond(RuleClass::Classic);
        Err(Error::new(ErrorKind::Unsupported, format!("{what} takes only classic Sudoku, not {rules}")))
    }

    /// The rules outside a class, for a message: "the rules cage, arrow".
    pub(crate) fn rules_beyond(&self, class: RuleClass) -> String {
        self.name_rules(self.rules().iter().filter(|rule| rule.class() > class))
    }

    /// Some of its rules, for a message. If there are none, it is the shape that is meant.
    pub(crate) fn name_rules<'a>(&self, rules: impl Iterator<Item = &'a Rule>) -> String {
        let mut names = Vec::new();
        for name in rules.map(Rule::name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        match names[..] {
            [] if self.shape().is_regular() => "the rule latin".into(),
            [] => self.shape().description(),
            [name] => format!("the rule {name}"),
            _ => format!("the rules {}", names.join(", ")),
        }
    }

    #[inline]
    fn marks(&self) -> Option<&[Digits]> {
        self.extras.as_ref()?.marks.as_deref()
    }

    /// The shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The givens.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Whether some blank is denied a digit.
    #[inline]
    pub fn has_pencilmarks(&self) -> bool {
        self.marks().is_some()
    }

    /// What the puzzle says of one cell: its given, its pencilmarks, or else every digit.
    ///
    /// # Panics
    /// If the cell is out of range.
    #[inline]
    pub fn allowed(&self, cell: usize) -> Digits {
        match self.marks() {
            Some(marks) => marks[cell],
            None => self.givens.get(cell).map_or(self.shape().digits(), Digits::only),
        }
    }

    /// For each cell, what is [allowed](Puzzle::allowed) less what the givens directly rule out.
    ///
    /// A given keeps its digit. This is all that a backend may deduce without a named option. It looks at the
    /// houses of the shape only; [`Problem::candidates`](crate::Problem::candidates) knows a variant's others.
    pub fn candidates(&self) -> Vec<Digits> {
        let shape = self.shape();
        let mut taken = vec![Digits::NONE; shape.house_count()];
        for (cell, digit) in self.givens.filled() {
            for &house in shape.houses_of(cell) {
                taken[house] |= Digits::only(digit);
            }
        }
        let candidates = |cell: usize| match self.givens.get(cell) {
            Some(digit) => Digits::only(digit),
            None => shape.houses_of(cell).iter().fold(self.allowed(cell), |set, &house| set - taken[house]),
        };
        (0..shape.cell_count()).map(candidates).collect()
    }
}

/// Captions are not compared.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Puzzle) -> bool {
        self.givens == other.givens && self.marks() == other.marks() && self.rules() == other.rules()
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.givens, self.marks(), self.rules()).hash(state);
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Puzzle {
        Puzzle::new(givens)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({}: {self})", self.shape())
    }
}
