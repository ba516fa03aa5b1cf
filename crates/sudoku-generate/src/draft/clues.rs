//! The kinds of clue that can be added to a draft, and how one is read off a solution.

use std::str::FromStr;

use sudoku_core::{Board, Digits, Edge, Error, ErrorKind, Grid, Lane, Puzzle, Rng, Rule};

/// The most cells of a new cage, thermometer or arrow.
const LONGEST: usize = 5;

/// A kind of clue for [`finish`](crate::finish) to add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the rule of that name")]
#[non_exhaustive]
pub enum Clue {
    Given,
    Cage,
    /// White for a difference of 1, and black for a ratio of 2.
    Dot,
    Thermometer,
    Arrow,
    Sandwich,
    XSum,
    Skyscraper,
}

impl Clue {
    /// Every kind, by the name that [`FromStr`] takes.
    pub const NAMES: &[(&str, Clue)] = &[
        ("givens", Clue::Given),
        ("cages", Clue::Cage),
        ("dots", Clue::Dot),
        ("thermometers", Clue::Thermometer),
        ("arrows", Clue::Arrow),
        ("sandwiches", Clue::Sandwich),
        ("x-sums", Clue::XSum),
        ("skyscrapers", Clue::Skyscraper),
    ];
}

impl FromStr for Clue {
    type Err = Error;

    fn from_str(text: &str) -> Result<Clue, Error> {
        Clue::NAMES.iter().find(|(name, _)| *name == text).map(|&(_, clue)| clue).ok_or_else(|| {
            let names: Vec<&str> = Clue::NAMES.iter().map(|&(name, _)| name).collect();
            Error::new(
                ErrorKind::Invalid,
                format!("`{}` is no kind of clue: there are {}", text.escape_default(), names.join(", ")),
            )
        })
    }
}

/// One clue that has been added.
#[derive(Clone)]
pub(super) enum Added {
    Given(usize, usize),
    Rule(Rule),
}

impl Added {
    pub(super) fn to(&self, puzzle: Puzzle) -> Result<Puzzle, Error> {
        match self {
            Added::Given(cell, digit) => Ok(puzzle.with_allowed(*cell, Digits::only(*digit))),
            Added::Rule(rule) => puzzle.with_rules([rule.clone()]),
        }
    }
}

/// Reads clues off a solution.
pub(super) struct Reader<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) board: Board<'a>,
    pub(super) solution: &'a Grid,
}

impl Reader<'_> {
    /// A random clue that is about a cell, if this try finds one. The caller checks that the solution keeps it. A
    /// line meets no other, unless it `may_cross`.
    pub(super) fn propose(&self, kind: Clue, cell: usize, may_cross: bool, rng: &mut Rng) -> Option<Added> {
        let is_line = |rule: &&Rule| !may_cross && matches!(rule, Rule::Thermometer(_) | Rule::Arrow { .. });
        Some(Added::Rule(match kind {
            Clue::Given => return Some(Added::Given(cell, self.solution.get(cell)?)),
            Clue::Cage => {
                let cells = self.walk(cell, is_cage, rng, |_, _| true)?;
                Rule::Cage { sum: Some(self.sum(&cells)), cells }
            }
            Clue::Dot => {
                let cells = [cell, self.any_neighbour(cell, rng)?];
                if rng.below(2) == 0 {
                    Rule::Difference { difference: 1, cells }
                } else {
                    Rule::Ratio { ratio: 2, cells }
                }
            }
            Clue::Thermometer => {
                let bulb = [cell, self.any_neighbour(cell, rng)?][rng.below(2)];
                Rule::Thermometer(
                    self.walk(bulb, is_line, rng, |last, next| self.value(last) < self.value(next))?,
                )
            }
            Clue::Arrow => {
                let bulb = [cell, self.any_neighbour(cell, rng)?][rng.below(2)];
                let line = self.walk(bulb, is_line, rng, |_, next| self.value(next) < self.value(bulb))?;
                Rule::Arrow { bulb: vec![bulb], line: line.get(1..).filter(|shaft| shaft.len() > 1)?.into() }
            }
            Clue::Sandwich | Clue::XSum | Clue::Skyscraper => self.outside(kind, cell, rng)?,
        }))
    }

    fn value(&self, cell: usize) -> usize {
        self.solution.get(cell).map_or(0, |digit| self.puzzle.shape().value(digit))
    }

    fn sum(&self, cells: &[usize]) -> usize {
        cells.iter().map(|&cell| self.value(cell)).sum()
    }

    fn any_neighbour(&self, cell: usize, rng: &mut Rng) -> Option<usize> {
        any(self.board.neighbours(cell).collect(), rng)
    }

    /// Two or more cells in a row, none of which is in a rule that `is_in_the_way`.
    fn walk(
        &self,
        start: usize,
        is_in_the_way: impl Fn(&&Rule) -> bool,
        rng: &mut Rng,
        may_step: impl Fn(usize, usize) -> bool,
    ) -> Option<Vec<usize>> {
        let taken: Vec<usize> =
            self.puzzle.rules().iter().filter(is_in_the_way).flat_map(Rule::cells).collect();
        let mut line = vec![start];
        for _ in 0..1 + rng.below(LONGEST - 1) {
            let last = line[line.len() - 1];
            let is_free =
                |next: &usize| !line.contains(next) && !taken.contains(next) && may_step(last, *next);
            line.extend(any(self.board.neighbours(last).filter(is_free).collect(), rng));
        }
        (line.len() > 1 && !taken.contains(&start)).then_some(line)
    }

    /// A clue at an end of the cell's row or column that has none yet.
    fn outside(&self, kind: Clue, cell: usize, rng: &mut Rng) -> Option<Rule> {
        let shape = self.puzzle.shape();
        let grid = self.board.groups().first().filter(|grid| grid.cells().contains(&cell))?;
        let (row, column) = grid.position(cell);
        let ends = [(Edge::Left, row), (Edge::Top, column), (Edge::Right, row), (Edge::Bottom, column)];
        // A sandwich is the same from both ends, and stands at the first.
        let (edge, index) = ends[rng.below(if kind == Clue::Sandwich { 2 } else { 4 })];
        let lane = Lane::new(edge, index);
        if self.puzzle.rules().iter().any(|rule| rule.lane() == Some(lane)) {
            return None;
        }
        let values: Vec<usize> = lane.cells(shape).into_iter().map(|cell| self.value(cell)).collect();
        Some(match kind {
            Clue::Sandwich => {
                let crusts = [values.iter().min(), values.iter().max()];
                Rule::Sandwich {
                    sum: values.split(|value| crusts.contains(&Some(value))).nth(1)?.iter().sum(),
                    lane,
                }
            }
            Clue::XSum => Rule::XSum { sum: values.get(..values[0])?.iter().sum(), lane },
            _ => {
                let is_visible = |&place: &usize| values[..place].iter().all(|&value| value < values[place]);
                Rule::Skyscraper { visible: (0..values.len()).filter(is_visible).count(), lane }
            }
        })
    }
}

fn is_cage(rule: &&Rule) -> bool {
    matches!(rule, Rule::Cage { .. })
}

fn any(cells: Vec<usize>, rng: &mut Rng) -> Option<usize> {
    (!cells.is_empty()).then(|| cells[rng.below(cells.len())])
}
