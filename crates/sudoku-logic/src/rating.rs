use std::fmt;
use std::str::FromStr;

use sudoku_core::{Error, ErrorKind, Puzzle, Reason, Watch};

use crate::{Logic, Position, Technique, variant};

/// Where the scale goes on to chains with patterns inside them, which this crate lacks.
const BEYOND: Rating = Rating(90);

/// A number on the Sudoku Explainer scale, to a tenth. It reads and prints as `4.2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(crate) u8);

impl Rating {
    /// The number.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    pub(crate) fn plus(self, tenths: u8) -> Rating {
        Rating(self.0 + tenths)
    }

    /// This rating for a chain: a tenth more for each of 4, 6, 8, 12, 16, 24, ... that its number of facts,
    /// less two, exceeds.
    pub(crate) fn for_length(self, facts: usize) -> Rating {
        let marks = (0..).map(|index| [4, 6][index % 2] << (index / 2));
        self.plus(marks.take_while(|&mark: &usize| facts > mark + 2).count() as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Rating {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rating, Error> {
        let tenths = text.parse::<f64>().ok().map(|value| value * 10.0);
        let tenths = tenths.filter(|it| (0.0..=200.0).contains(it) && (it - it.round()).abs() < 1e-6);
        tenths.map(|tenths| Rating(tenths.round() as u8)).ok_or_else(|| {
            let why = format!("`{text}` is not a rating: write 0 to 20 with at most one decimal, as in 4.2");
            Error::new(ErrorKind::Invalid, why)
        })
    }
}

/// How hard a puzzle is. It prints as `4.2 xy-wing`, or as `9.0+ beyond` if the techniques ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    rating: Rating,
    technique: Option<Technique>,
    exact: bool,
    effort: usize,
}

impl Grade {
    /// The rating of the hardest step, which is 0 for a full grid. See also [`Grade::is_exact`].
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The technique of the hardest step. There is none for a full grid, or beyond our techniques.
    pub fn technique(&self) -> Option<Technique> {
        self.technique
    }

    /// Whether the techniques solved the puzzle. If not, the rating is a lower bound.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The length of the hardest step if it is a chain, which tells apart puzzles of one rating. Not part of
    /// the public API.
    #[doc(hidden)]
    pub fn effort(&self) -> usize {
        self.effort
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact {
            true => write!(f, "{} {}", self.rating, self.technique.map_or("none", Technique::name)),
            false => write!(f, "{}+ beyond", self.rating),
        }
    }
}

/// Rates a puzzle by its hardest step, when an easiest step is always taken.
///
/// The caller vouches that the puzzle has exactly one solution. For any other, the grade means nothing. A variant
/// that is not [on the scale](crate::is_on_scale) is [`Reason::Unsupported`].
pub fn rate(puzzle: &Puzzle, watch: &Watch) -> Result<Grade, Reason> {
    climb(puzzle, None, watch)
}

/// As [`rate`], but `None` as soon as the puzzle proves harder than `ceiling`, which saves the long searches.
pub fn rate_up_to(puzzle: &Puzzle, ceiling: Rating, watch: &Watch) -> Result<Option<Grade>, Reason> {
    Ok(Some(climb(puzzle, Some(ceiling), watch)?).filter(|grade| grade.exact && grade.rating <= ceiling))
}

fn climb(puzzle: &Puzzle, ceiling: Option<Rating>, watch: &Watch) -> Result<Grade, Reason> {
    let mut position = match puzzle.is_classic() {
        true => Position::new(puzzle),
        false => variant::rating_position(puzzle, watch)?,
    };
    // Where more than rows, columns and boxes make cells differ, the scale has one technique for all locked candidates.
    let unused: &[Technique] = match position.layout().has_further_peers() {
        true => &[Technique::Pointing, Technique::Claiming],
        false => &[Technique::GeneralizedIntersection],
    };
    let logic =
        Logic::new().keeping(|it| it.rating().is_some() && !unused.contains(&it)).assuming_unique(true);
    let mut grade = Grade { rating: Rating(0), technique: None, exact: true, effort: 0 };
    while !position.is_solved() && ceiling.is_none_or(|ceiling| grade.rating <= ceiling) {
        let steps = logic.next(&position, Some(grade.rating), ceiling, watch)?;
        if steps.is_empty() {
            return Ok(Grade { rating: grade.rating.max(BEYOND), technique: None, exact: false, ..grade });
        }
        for step in steps {
            position.apply(&step);
            if step.cost.0 > grade.rating {
                ((grade.rating, grade.effort), grade.technique) = (step.cost, Some(step.technique()));
            }
        }
    }
    Ok(grade)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chain_is_harder_by_its_length() {
        let ratings = [6, 7, 8, 9, 10, 11, 14, 15, 26, 27].map(|facts| Rating(70).for_length(facts).0);
        assert_eq!(ratings, [70, 71, 71, 72, 72, 73, 73, 74, 75, 76]);
    }

    #[test]
    fn ratings_read_and_print() {
        assert_eq!(
            ["7", "4.2", "11.90"].map(|text| text.parse::<Rating>().unwrap().to_string()),
            ["7.0", "4.2", "11.9"]
        );
        assert!(["", "4.25", "-1", "nan", "300"].iter().all(|text| text.parse::<Rating>().is_err()));
    }
}
