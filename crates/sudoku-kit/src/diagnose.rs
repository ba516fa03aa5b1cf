//! Why a puzzle is not proper.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Error, Grid, Puzzle, Reason};
use sudoku_draw::{Drawing, Role};
use sudoku_generate::{Clash, Finding, differences};

use crate::answer::answer;
use crate::make::status_of;
use crate::{Kit, Status, Subject};

impl Kit {
    /// With no solution, a minimal set of rules and givens that clash. With several, two that differ little. If the
    /// budget runs out on the way, the answer is true but may be larger than it need be.
    ///
    /// ```
    /// let draft = sudoku_kit::read(".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7")?;
    /// let diagnosis = sudoku_kit::Kit::new().diagnose(&draft)?;
    /// assert_eq!(diagnosis.clash().unwrap().to_string(), ".Cage~3~R1C1~R1C2.~R1C9_2");
    /// # Ok::<(), sudoku_kit::Error>(())
    /// ```
    pub fn diagnose(&self, puzzle: impl Into<Subject>) -> Result<Diagnosis, Error> {
        let subject = puzzle.into();
        let (finding, stop) = match sudoku_generate::diagnose(&subject.puzzle, &self.budget) {
            Ok(found) => found,
            Err(failure) => {
                return Ok(Diagnosis {
                    subject,
                    status: status_of(failure)?,
                    finding: None,
                    clash: None,
                    stop: None,
                });
            }
        };
        let (status, clash) = match &finding {
            Finding::Unsolvable(clash) => (Status::Unsolvable, Some(clash.puzzle(&subject.puzzle)?)),
            Finding::Ambiguous(_) => (Status::Ambiguous, None),
            _ => (Status::Ok, None),
        };
        Ok(Diagnosis { subject, status, finding: Some(finding), clash, stop })
    }
}

/// The answer of [`Kit::diagnose`]. It prints as its status, and then what was found in words.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    subject: Subject,
    status: Status,
    finding: Option<Finding>,
    clash: Option<Puzzle>,
    /// Why it was not narrowed to the end.
    stop: Option<Reason>,
}

impl Diagnosis {
    /// What was found, unless the budget ran out before anything was.
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }

    /// The rules and givens that clash, as a puzzle.
    pub fn clash(&self) -> Option<&Puzzle> {
        self.clash.as_ref()
    }

    /// One line: the clash as a puzzle, the two solutions, or else the status.
    pub fn line(&self) -> String {
        match (&self.clash, &self.finding) {
            (Some(clash), _) => Subject::new(clash.clone(), self.subject.symbols).line(),
            (_, Some(Finding::Ambiguous(pair))) => {
                pair.each_ref().map(|grid| self.subject.spell(grid)).join("\t")
            }
            _ => self.status.to_string(),
        }
    }

    /// A drawing of the clash with its slips marked, or of a solution with both digits where the other differs.
    pub fn to_svg(&self) -> String {
        let puzzle = self.clash.as_ref().unwrap_or(&self.subject.puzzle);
        let mut drawing = Drawing::new(puzzle);
        match &self.finding {
            Some(Finding::Unsolvable(clash)) => {
                for &cell in clash.slips() {
                    drawing = drawing.with_cell(cell, Role::Eliminated);
                }
                drawing.to_string()
            }
            Some(Finding::Ambiguous(pair)) => {
                let mut shared = pair[0].clone();
                for cell in differences(&pair[0], &pair[1]) {
                    shared.clear(cell);
                    drawing = drawing.with_cell(cell, Role::Pattern);
                }
                let both = |cell| {
                    pair.iter()
                        .filter(|_| shared.get(cell).is_none())
                        .filter_map(|grid| grid.get(cell))
                        .collect()
                };
                drawing
                    .with_candidates((0..puzzle.shape().cell_count()).map(both))
                    .with_digits(&shared)
                    .to_string()
            }
            Some(Finding::Proper(solution)) => drawing.with_digits(solution).to_string(),
            _ => drawing.to_string(),
        }
    }

    fn symbols(&self, digits: impl IntoIterator<Item = usize>) -> String {
        let symbol = |digit| self.subject.symbols.symbol(self.subject.shape().side(), digit).to_string();
        digits.into_iter().map(symbol).collect::<Vec<_>>().join(" or ")
    }

    /// A cell with its given or its pencilmarks, as in `r1c9=2`.
    fn givens(&self, cells: &[usize]) -> Vec<String> {
        let puzzle = &self.subject.puzzle;
        let board = puzzle.board();
        cells
            .iter()
            .map(|&cell| format!("{}={}", board.cell_name(cell), self.symbols(puzzle.allowed(cell).iter())))
            .collect()
    }

    fn rules(&self, clash: &Clash) -> Vec<String> {
        let puzzle = &self.subject.puzzle;
        let board = puzzle.board();
        clash.rules().iter().map(|&number| board.label(&puzzle.rules()[number])).collect()
    }

    /// Each cell in which the two differ, with both digits.
    fn choices(&self, pair: &[Grid; 2]) -> Vec<String> {
        let board = self.subject.puzzle.board();
        let choice = |cell| {
            format!(
                "{}={}",
                board.cell_name(cell),
                self.symbols(pair.iter().filter_map(|grid| grid.get(cell)))
            )
        };
        differences(&pair[0], &pair[1]).into_iter().map(choice).collect()
    }

    fn json(&self) -> Value {
        let mut object = self.subject.json(self.status);
        match &self.finding {
            Some(Finding::Unsolvable(clash)) => {
                object["clash"] = self.line().into();
                object["clashing_rules"] = self.rules(clash).into();
                object["clashing_givens"] = self.givens(clash.cells()).into();
                object["slips"] = self.givens(clash.slips()).into();
            }
            Some(Finding::Ambiguous(pair)) => {
                object["solutions"] = json!(pair.each_ref().map(|grid| self.subject.spell(grid)));
                object["differences"] = self.choices(pair).into();
            }
            Some(Finding::Proper(solution)) => object["solution"] = self.subject.spell(solution).into(),
            _ => {}
        }
        if let Some(reason) = self.stop {
            object["reason"] = json!(reason);
        }
        object
    }
}

answer!(Diagnosis);

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.status)?;
        match &self.finding {
            Some(Finding::Unsolvable(clash)) if clash.rules().is_empty() && clash.cells().is_empty() => {
                write!(f, ": the board itself cannot be filled")?;
            }
            Some(Finding::Unsolvable(clash)) => {
                write!(f, ": these cannot all hold")?;
                for rule in self.rules(clash) {
                    write!(f, "\n  the rule {rule}")?;
                }
                if !clash.cells().is_empty() {
                    write!(f, "\n  the givens {}", self.givens(clash.cells()).join(", "))?;
                }
                if !clash.slips().is_empty() {
                    write!(
                        f,
                        "\nremoving any one of these mends it: {}",
                        self.givens(clash.slips()).join(", ")
                    )?;
                }
            }
            Some(Finding::Ambiguous(pair)) => {
                write!(f, ": two solutions differ only in {}", self.choices(pair).join(", "))?;
                for grid in pair {
                    write!(f, "\n  {}", self.subject.spell(grid))?;
                }
            }
            Some(_) => write!(f, ": it has one solution")?,
            None => {}
        }
        self.stop.map_or(Ok(()), |reason| write!(f, "\n{reason}, so this may be more than is needed"))
    }
}
