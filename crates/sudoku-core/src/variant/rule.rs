//! The rules that a variant adds.

use std::fmt;
use std::sync::Arc;

use crate::{Lane, Machine};

/// A rule beyond the houses of the shape, as its setter wrote it. Add it with
/// [`Puzzle::with_rules`](crate::Puzzle::with_rules).
///
/// Cells are numbered from 0, row by row: see [`Shape::cell`](crate::Shape::cell). A `line` lists its cells in
/// order. "Next to" is along a row or a column, and n is the side. Numbers are [values](crate::Shape::value), so on a
/// board that starts at 0 they may be 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case", deny_unknown_fields)
)]
#[allow(missing_docs, reason = "each variant's sentence explains its fields")]
#[non_exhaustive]
pub enum Rule {
    /// A piece of a jigsaw: n cells that are a house. Pieces do not overlap.
    Region(Vec<usize>),
    /// The diagonal from the bottom left to the top right is a house.
    RisingDiagonal,
    /// The diagonal from the top left to the bottom right is a house.
    FallingDiagonal,
    /// The windows are houses. They are as large as boxes, and one cell from the edge and from each other.
    Windoku,
    /// The same place in each box is a house.
    Disjoint,
    /// These cells all differ.
    AllDifferent(Vec<usize>),
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// The cell is odd.
    Odd(usize),
    /// The cell is even.
    Even(usize),
    /// The cells all differ, and have the `sum` if there is one.
    Cage { sum: Option<usize>, cells: Vec<usize> },
    /// The `terms`, each a cell and its coefficient, add up to `sum`. Digits may repeat.
    Sum { sum: i32, terms: Vec<(usize, i32)> },
    /// The `cells` of a diagonal, listed from the clue at one edge to the other edge, have the `sum`.
    LittleKiller { sum: usize, cells: Vec<usize> },
    /// The decimal number in the one to three cells of the `bulb` is the sum of the `line`, which is outside it. Only
    /// its first cell may hold more than 9.
    Arrow { bulb: Vec<usize>, line: Vec<usize> },
    /// The two ends of the line have the same sum as the rest.
    DoubleArrow(Vec<usize>),
    /// Each stretch of the line within one box, or without boxes one region, has the same sum.
    RegionSum(Vec<usize>),
    /// Cells equally far from the middle of the line have one sum, which a middle cell holds.
    Zipper(Vec<usize>),
    /// The line rises from its first cell.
    Thermometer(Vec<usize>),
    /// The line never falls from its first cell.
    SlowThermometer(Vec<usize>),
    /// The line reads the same from both ends.
    Palindrome(Vec<usize>),
    /// Each of `cells` equals the cell at the same place in `copy`.
    Clone { cells: Vec<usize>, copy: Vec<usize> },
    /// The line holds a run of digits, in any order.
    Renban(Vec<usize>),
    /// No two digits of the line are equal or consecutive.
    Nabner(Vec<usize>),
    /// Neighbours on the line differ by `difference` or more.
    Whisper { difference: usize, line: Vec<usize> },
    /// Any `modulus` cells in a row on the line differ modulo that.
    Modular { modulus: usize, line: Vec<usize> },
    /// Any three cells in a row on the line lie in different thirds of the digits.
    Entropic(Vec<usize>),
    /// The rest of the line lies strictly between its ends.
    Between(Vec<usize>),
    /// The ends of the line differ by `difference` or more, and the rest lies strictly outside them.
    Lockout { difference: usize, line: Vec<usize> },
    /// A white dot: two cells next to each other differ by `difference`, which is usually 1.
    Difference { difference: usize, cells: [usize; 2] },
    /// A black dot: of two cells next to each other, one is `ratio` times the other, usually twice.
    Ratio { ratio: usize, cells: [usize; 2] },
    /// Two cells next to each other have the `sum`: 10 is an X and 5 is a V.
    Xv { sum: usize, cells: [usize; 2] },
    /// Of two cells next to each other, the first is greater.
    GreaterThan([usize; 2]),
    /// The cell exceeds each cell next to it that is not a maximum too.
    Maximum(usize),
    /// The cell is below each cell next to it that is not a minimum too.
    Minimum(usize),
    /// No cells next to each other differ by 1.
    NonConsecutive,
    /// Cells next to each other do not differ by 1, unless a dot of either kind joins them.
    AllDifferencesShown,
    /// Cells next to each other are not in the ratio 2, unless a dot of either kind joins them.
    AllRatiosShown,
    /// Cells next to each other sum to neither 5 nor 10, unless an X or a V joins them.
    AllXvShown,
    /// The two by two cells from `top_left` hold the `digits`, as often as they are listed.
    Quadruple { top_left: usize, digits: Vec<usize> },
    /// Digit v in this cell of column c puts c in column v of the same row.
    ColumnIndexer(usize),
    /// Digit v in this cell of row r puts r in row v of the same column.
    RowIndexer(usize),
    /// The digits of the `lane` between its lowest and its highest have the `sum`.
    Sandwich { sum: usize, lane: Lane },
    /// The first digit of the `lane` says how many digits, itself included, make the `sum`.
    XSum { sum: usize, lane: Lane },
    /// Of the digits of the `lane`, `visible` are greater than all before them.
    Skyscraper { visible: usize, lane: Lane },
    /// The digits of two `cells` are one of the `pairs`, the earlier cell first. It binds neighbours in the
    /// list or, if `binds_all`, any two. The `name` is for people.
    Relation { name: String, pairs: Vec<(u8, u8)>, cells: Vec<usize>, binds_all: bool },

    /// One of several [overlapping grids](crate::Puzzle::overlapping), by its top left cell. Its rows, columns and
    /// boxes are houses.
    Grid(usize),
    /// `count` more cells beside the board, which are numbered after all earlier ones. They lie in rows of
    /// `columns` cells, or as long as the board's. The `name` is in capitals, and the `label` is for people.
    ExtraCells { name: String, label: String, count: usize, columns: Option<usize> },
    /// The cell holds one of the `digits`. It is a given or a pencilmark that can stand inside another rule.
    OneOf { cell: usize, digits: Vec<usize> },
    /// No digit d is at a distance of d from another d, counted along rows and columns.
    AntiTaxicab,
    /// Any two by two cells hold one of 1 to 3, one of 4 to 6 and one of 7 to 9.
    GlobalEntropy,
    /// Any two by two cells hold each remainder modulo 3.
    GlobalModular,
    /// Each 5 has a 1 above it or a 9 below it.
    DutchFlatmates,
    /// Each row, column and box holds a 0, and so lacks a digit, which an extra cell holds. No two of a kind lack the
    /// same, and nor do the three that meet at a 0.
    Doppelganger,
    /// The largest of the rows, columns, boxes and regions all hold the same digits.
    RegionSameValues,
    /// Each of the parts has the same sum.
    EqualSum(Vec<Vec<usize>>),
    /// The line, which may be a loop, can be cut into stretches that each have the `sum`.
    SumLine { sum: usize, line: Vec<usize>, is_loop: bool },
    /// The cells differ, and no choice of them has the `sum`.
    Rellik { sum: usize, cells: Vec<usize> },
    /// The cells differ, and hold as many odd as even digits, and as many low as high. None is a middle digit.
    EqualityCage(Vec<usize>),
    /// The cells of the line differ, and those between its lowest and its highest digit have the `sum`.
    Lunchbox { sum: usize, line: Vec<usize> },
    /// The second cell of the line says how many cells further on the digit of the first comes again.
    ValueIndexer(Vec<usize>),
    /// The first digit of the `lane` that is below an earlier one is this `digit`.
    HiddenSkyscraper { digit: usize, lane: Lane },
    /// The first digit of the `lane` says at which place in it this `digit` is.
    NumberedRoom { digit: usize, lane: Lane },
    /// Of all rows and columns, read as numbers from either end, `rank` − 1 are below the `lane`. Unless it
    /// `may_tie`, none equals it.
    FullRank { rank: usize, lane: Lane, may_tie: bool },
    /// No two rows or columns, read from either end, are equal.
    NoRankTies,
    /// The cells hold the `digits` as often as they are listed or, unless it `is_exact`, more often.
    Contains { digits: Vec<usize>, cells: Vec<usize>, is_exact: bool },
    /// For each of the `pairs`, a count and a digit, the cells hold that digit just so often.
    LookAndSay { pairs: Vec<(usize, usize)>, cells: Vec<usize> },
    /// The sets, which are of one size, hold the same digits as often.
    SameValues(Vec<Vec<usize>>),
    /// Each digit in these cells says how many of them hold it.
    CountingCircles(Vec<usize>),
    /// The `counter` says how many different digits the `cells` hold.
    CountDistinct { counter: usize, cells: Vec<usize> },
    /// The cells of a [`group`](crate::Group::name) that hold one of the `digits` are one area, of this `size` if it
    /// has one. There is at least one.
    Connected { group: String, digits: Vec<usize>, size: Option<usize> },
    /// A chaos construction: the board falls into connected regions as large as boxes, in which no digit repeats. An
    /// [extra cell](crate::Group::REGIONS) for each cell holds the number of its region, and the regions are
    /// numbered in the reading order of their first cells.
    Chaos,
    /// The `arms` start in one cell of the board. The `counter` says how many of their cells are in its region before
    /// each first leaves that. The start counts once if it `counts_start`.
    ChaosArrow { counter: usize, arms: Vec<Vec<usize>>, counts_start: bool },
    /// The `counter` says how many of the `cells` of the board are in the region of the first, which itself counts if
    /// it `counts_start`.
    ChaosCount { counter: usize, cells: Vec<usize>, counts_start: bool },
    /// The `machine` accepts the digits of the `segments`, with a break between each two. The `name` is for people.
    /// See [`Rule::from_steps`] and [`Rule::from_predicate`].
    Automaton { name: String, machine: Arc<Machine>, segments: Vec<Vec<usize>> },
    /// The digits of the line match a regular expression, in which `A` is 10.
    Regex { pattern: String, line: Vec<usize> },
    /// At least one of the rules holds.
    Or(Vec<Rule>),
    /// All the rules hold.
    And(Vec<Rule>),
    /// The `rules` hold wherever they are moved so that `origin` comes to lie on one of the `targets`.
    Replicate { origin: usize, targets: Vec<usize>, rules: Vec<Rule> },
}

/// How much of a backend a rule asks. Each class includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum RuleClass {
    /// Rows, columns and boxes.
    Classic,
    /// Latin shapes, odd and even cells, and the rules that only make cells differ.
    Distinct,
    /// Cages with a sum.
    Cages,
    /// Every rule that a [`Model`](crate::Model) was made for: those of [`Rule`] up to `Relation`, on a regular shape.
    All,
    /// Every other rule and shape. A backend takes these by
    /// [naming its primitives](crate::Capabilities::with_primitives).
    Extended,
}

impl fmt::Display for RuleClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            RuleClass::Classic => "classic",
            RuleClass::Distinct => "distinct",
            RuleClass::Cages => "cages",
            RuleClass::All => "all",
            RuleClass::Extended => "extended",
        })
    }
}

impl Rule {
    /// The cells that it names, in order. A rule of the whole grid or of a lane names none.
    pub fn cells(&self) -> Vec<usize> {
        self.clone().cells_mut().into_iter().map(|cell| *cell).collect()
    }

    /// The rules inside an `Or`, an `And` or a `Replicate`.
    pub fn inner(&self) -> &[Rule] {
        if let Rule::Or(rules) | Rule::And(rules) | Rule::Replicate { rules, .. } = self {
            rules
        } else {
            &[]
        }
    }

    /// Whether this rule, or one at any depth inside it, passes a test.
    pub(crate) fn is_or_holds(&self, passes: &impl Fn(&Rule) -> bool) -> bool {
        passes(self) || self.inner().iter().any(|rule| rule.is_or_holds(passes))
    }

    pub(crate) fn cells_mut(&mut self) -> Vec<&mut usize> {
        match self {
            Rule::Region(cells)
            | Rule::AllDifferent(cells)
            | Rule::Cage { cells, .. }
            | Rule::LittleKiller { cells, .. }
            | Rule::Relation { cells, .. }
            | Rule::Rellik { cells, .. }
            | Rule::EqualityCage(cells)
            | Rule::Contains { cells, .. }
            | Rule::LookAndSay { cells, .. }
            | Rule::CountingCircles(cells) => cells.iter_mut().collect(),
            Rule::DoubleArrow(line)
            | Rule::RegionSum(line)
            | Rule::Zipper(line)
            | Rule::Thermometer(line)
            | Rule::SlowThermometer(line)
            | Rule::Palindrome(line)
            | Rule::Renban(line)
            | Rule::Nabner(line)
            | Rule::Whisper { line, .. }
            | Rule::Modular { line, .. }
            | Rule::Entropic(line)
            | Rule::Between(line)
            | Rule::Lockout { line, .. }
            | Rule::SumLine { line, .. }
            | Rule::Lunchbox { line, .. }
            | Rule::ValueIndexer(line)
            | Rule::Regex { line, .. } => line.iter_mut().collect(),
            Rule::Odd(cell)
            | Rule::Even(cell)
            | Rule::Maximum(cell)
            | Rule::Minimum(cell)
            | Rule::Quadruple { top_left: cell, .. }
            | Rule::ColumnIndexer(cell)
            | Rule::RowIndexer(cell)
            | Rule::Grid(cell)
            | Rule::OneOf { cell, .. } => vec![cell],
            Rule::Difference { cells, .. }
            | Rule::Ratio { cells, .. }
            | Rule::Xv { cells, .. }
            | Rule::GreaterThan(cells) => cells.iter_mut().collect(),
            Rule::Sum { terms, .. } => terms.iter_mut().map(|(cell, _)| cell).collect(),
            Rule::Arrow { bulb: first, line: rest } | Rule::Clone { cells: first, copy: rest } => {
                first.iter_mut().chain(rest).collect()
            }
            Rule::EqualSum(parts) | Rule::SameValues(parts) | Rule::Automaton { segments: parts, .. } => {
                parts.iter_mut().flatten().collect()
            }
            Rule::CountDistinct { counter, cells } | Rule::ChaosCount { counter, cells, .. } => {
                [counter].into_iter().chain(cells).collect()
            }
            Rule::ChaosArrow { counter, arms, .. } => {
                [counter].into_iter().chain(arms.iter_mut().flatten()).collect()
            }
            Rule::Or(rules) | Rule::And(rules) => rules.iter_mut().flat_map(Rule::cells_mut).collect(),
            // Its rules only show a pattern, which moves with the targets.
            Rule::Replicate { targets, .. } => targets.iter_mut().collect(),
            Rule::RisingDiagonal
            | Rule::FallingDiagonal
            | Rule::Windoku
            | Rule::Disjoint
            | Rule::AntiKnight
            | Rule::AntiKing
            | Rule::NonConsecutive
            | Rule::AllDifferencesShown
            | Rule::AllRatiosShown
            | Rule::AllXvShown
            | Rule::Sandwich { .. }
            | Rule::XSum { .. }
            | Rule::Skyscraper { .. }
            | Rule::ExtraCells { .. }
            | Rule::AntiTaxicab
            | Rule::GlobalEntropy
            | Rule::GlobalModular
            | Rule::DutchFlatmates
            | Rule::Doppelganger
            | Rule::RegionSameValues
            | Rule::HiddenSkyscraper { .. }
            | Rule::NumberedRoom { .. }
            | Rule::FullRank { .. }
            | Rule::NoRankTies
            | Rule::Connected { .. }
            | Rule::Chaos => Vec::new(),
        }
    }
}
