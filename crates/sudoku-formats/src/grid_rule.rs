use std::str::FromStr;

use sudoku_core::{Error, ErrorKind, Rule};

/// A rule of the whole grid, which a [hint](crate::Hints::with_rules) adds to each puzzle that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridRule {
    /// Both long diagonals are houses.
    Diagonal,
    /// The windows are houses.
    Windoku,
    /// The same place in each box is a house.
    Disjoint,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// No cells next to each other differ by 1.
    NonConsecutive,
    /// There are no boxes.
    Latin,
    /// A map after each puzzle gives its regions, which take the place of the boxes.
    Jigsaw,
    /// Each puzzle is overlapping 9x9 grids: a picture whose gaps look like blanks, or the five grids of a samurai.
    Samurai,
}

impl GridRule {
    /// Every rule, by the name that [`FromStr`] takes.
    pub const NAMES: &[(&str, GridRule)] = &[
        ("diagonal", GridRule::Diagonal),
        ("windoku", GridRule::Windoku),
        ("disjoint", GridRule::Disjoint),
        ("anti-knight", GridRule::AntiKnight),
        ("anti-king", GridRule::AntiKing),
        ("non-consecutive", GridRule::NonConsecutive),
        ("latin", GridRule::Latin),
        ("jigsaw", GridRule::Jigsaw),
        ("samurai", GridRule::Samurai),
    ];

    /// What it adds to a puzzle. `Latin`, `Jigsaw` and `Samurai` change the shape instead.
    pub fn rules(self) -> &'static [Rule] {
        match self {
            GridRule::Diagonal => &[Rule::RisingDiagonal, Rule::FallingDiagonal],
            GridRule::Windoku => &[Rule::Windoku],
            GridRule::Disjoint => &[Rule::Disjoint],
            GridRule::AntiKnight => &[Rule::AntiKnight],
            GridRule::AntiKing => &[Rule::AntiKing],
            GridRule::NonConsecutive => &[Rule::NonConsecutive],
            GridRule::Latin | GridRule::Jigsaw | GridRule::Samurai => &[],
        }
    }
}

impl FromStr for GridRule {
    type Err = Error;

    fn from_str(name: &str) -> Result<GridRule, Error> {
        let known = GridRule::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        let unknown =
            || Error::new(ErrorKind::Invalid, format!("there is no rule `{name}` of the whole grid"));
        known.map(|&(_, rule)| rule).ok_or_else(unknown)
    }
}
