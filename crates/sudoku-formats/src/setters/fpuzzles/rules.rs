//! Reads the rules under one key of f-puzzles JSON.

use std::collections::BTreeSet;

use serde_json::Value;
use sudoku_core::{Error, Lane, Puzzle, Rule};

use super::SWITCHES;
use crate::setters::board::{Board, pair};
use crate::setters::values::{each, expected, invalid, list, number, text, unknown_rule, unsupported};
use crate::token::excerpt;

pub(super) fn read(key: &str, value: &Value, board: &Board) -> Result<Vec<Rule>, Error> {
    if let Some((_, rule)) = SWITCHES.iter().find(|(known, _)| *known == key) {
        return match rule {
            _ if *value != true => Err(invalid(format!("{key}: expected true or false"))),
            Rule::Disjoint => board.disjoint(),
            _ => Ok(vec![rule.clone()]),
        };
    }
    let mut rules = Vec::new();
    // A key that holds no list is still refused by its name first.
    for (index, item) in list(value).unwrap_or(std::slice::from_ref(value)).iter().enumerate() {
        let placed = |error: Error| {
            Error::new(error.kind(), format!("{}, number {}: {error}", excerpt(key), index + 1))
        };
        for rule in (Clue { item, board }).rules(key).map_err(placed)? {
            board.check(&rule).map_err(placed)?;
            rules.push(rule);
        }
        if rules.len() > Puzzle::MAX_RULES {
            break;
        }
    }
    Ok(rules)
}

/// The rules, with `negative ratio` ruling out the ratios of the black dots where those are not just 2.
pub(super) fn with_negative_ratios(mut rules: Vec<Rule>, board: &Board) -> Vec<Rule> {
    let mut ratios = BTreeSet::new();
    let mut dotted = BTreeSet::new();
    for rule in &rules {
        if let Rule::Ratio { ratio, .. } = rule {
            ratios.insert(*ratio);
        }
        if let Rule::Ratio { cells, .. } | Rule::Difference { cells, .. } = rule {
            dotted.insert(pair(*cells));
        }
    }
    if rules.contains(&Rule::AllRatiosShown) && ratios.iter().any(|&ratio| ratio != 2) {
        rules.retain(|rule| *rule != Rule::AllRatiosShown);
        rules.extend(
            board.negative("negative ratio", &dotted, |a, b| a % b == 0 && ratios.contains(&(a / b))),
        );
    }
    rules
}

/// One item in the list of a key.
#[derive(Clone, Copy)]
struct Clue<'a> {
    item: &'a Value,
    board: &'a Board,
}

impl Clue<'_> {
    /// A clue whose number was left empty says nothing, and gives no rule.
    fn rules(self, key: &str) -> Result<Vec<Rule>, Error> {
        let side = self.board.side();
        // A setter may type anything here, such as `<9`, and explain it in the written rules.
        let value = || number(&self.item["value"]).map_err(|error| unsupported(error.to_string()));
        let cells = || self.cells(&self.item["cells"]);
        let cell = || self.cell(&self.item["cell"]);
        let rule = match key {
            "thermometer" => return self.lines(Rule::Thermometer),
            "slowthermometer" => return self.lines(Rule::SlowThermometer),
            "palindrome" => return self.lines(Rule::Palindrome),
            "renban" => return self.lines(Rule::Renban),
            "nabner" => return self.lines(Rule::Nabner),
            "entropicline" if side.is_multiple_of(3) => return self.lines(Rule::Entropic),
            "entropicline" => {
                return self
                    .along(|line| Ok(self.board.groups_alternate(&line, 3, |digit| third(digit, side))));
            }
            "betweenline" => return self.along(|line| Ok((line.len() > 2).then_some(Rule::Between(line)))),
            "lockout" => return self.lines(|line| Rule::Lockout { difference: side / 2, line }),
            "doublearrow" => return self.lines(Rule::DoubleArrow),
            "regionsumline" => {
                return self.along(|mut line| {
                    line.retain(|&cell| self.board.region_of(cell).is_some());
                    Ok((!line.is_empty()).then_some(Rule::RegionSum(line)))
                });
            }
            "zipperline" => return self.lines(Rule::Zipper),
            "whispers" => {
                let difference = value()?.unwrap_or(side.div_ceil(2));
                return self.lines(|line| Rule::Whisper { difference, line });
            }
            "modularline" => {
                let modulus = value()?.unwrap_or(3);
                return self.lines(|line| Rule::Modular { modulus, line });
            }
            "arrow" => {
                let bulb = cells()?;
                return self.along(|line| self.board.arrow(&bulb, &line));
            }
            "columnindexer" => return Ok(cells()?.into_iter().map(Rule::ColumnIndexer).collect()),
            "rowindexer" => return Ok(cells()?.into_iter().map(Rule::RowIndexer).collect()),

            "odd" => Some(Rule::Odd(cell()?)),
            "even" => Some(Rule::Even(cell()?)),
            "maximum" => Some(Rule::Maximum(cell()?)),
            "minimum" => Some(Rule::Minimum(cell()?)),
            "extraregion" => Some(Rule::AllDifferent(cells()?)),
            "killercage" => Some(Rule::Cage { sum: value()?.filter(|&sum| sum != 0), cells: cells()? }),
            "clone" => Some(Rule::Clone { cells: cells()?, copy: self.cells(&self.item["cloneCells"])? }),
            "difference" => Some(Rule::Difference { difference: value()?.unwrap_or(1), cells: self.pair()? }),
            "ratio" => Some(Rule::Ratio { ratio: value()?.unwrap_or(2), cells: self.pair()? }),
            "xv" => match text(&self.item["value"]) {
                "" if !self.item["value"].is_number() => None,
                "X" | "x" => Some(Rule::Xv { sum: 10, cells: self.pair()? }),
                "V" | "v" => Some(Rule::Xv { sum: 5, cells: self.pair()? }),
                _ => return Err(expected("X or V", &self.item["value"])),
            },
            "quadruple" => self.quadruple()?,
            "littlekillersum" => match value()? {
                None | Some(0) => None,
                Some(sum) => Some(Rule::LittleKiller { sum, cells: self.diagonal()? }),
            },
            "sandwichsum" => value()?.zip(Some(self.lane()?)).map(|(sum, lane)| Rule::Sandwich { sum, lane }),
            "xsum" => value()?.zip(Some(self.lane()?)).map(|(sum, lane)| Rule::XSum { sum, lane }),
            "skyscraper" => {
                value()?.zip(Some(self.lane()?)).map(|(visible, lane)| Rule::Skyscraper { visible, lane })
            }
            "negative" => match self.item.as_str().ok_or_else(|| expected("a name", self.item))? {
                "ratio" => Some(Rule::AllRatiosShown),
                "xv" => Some(Rule::AllXvShown),
                other => return Err(unknown_rule(&format!("negative {other}"))),
            },
            _ => return Err(unknown_rule(key)),
        };
        Ok(rule.into_iter().collect())
    }

    fn lines(self, rule: impl Fn(Vec<usize>) -> Rule) -> Result<Vec<Rule>, Error> {
        self.along(|line| Ok([rule(line)]))
    }

    /// The rules that each line gives, which may be none or several.
    fn along<R: IntoIterator<Item = Rule>>(
        self,
        rules: impl Fn(Vec<usize>) -> Result<R, Error>,
    ) -> Result<Vec<Rule>, Error> {
        let mut all = Vec::new();
        for line in list(&self.item["lines"])? {
            all.extend(rules(self.cells(line)?)?);
            if all.len() > Puzzle::MAX_RULES {
                break;
            }
        }
        Ok(all)
    }

    fn cells(self, names: &Value) -> Result<Vec<usize>, Error> {
        each(names, |name| self.cell(name))
    }

    fn pair(self) -> Result<[usize; 2], Error> {
        self.cells(&self.item["cells"])?.try_into().map_err(|_| invalid("it needs two cells"))
    }

    fn cell(self, name: &Value) -> Result<usize, Error> {
        let side = self.board.side();
        match position(name) {
            Some((row @ 1.., column @ 1..)) if row <= side && column <= side => {
                Ok(self.board.shape.cell(row - 1, column - 1))
            }
            _ => Err(expected(&format!("a cell of a {side}x{side} grid, such as R1C2"), name)),
        }
    }

    fn outside(self) -> Result<(usize, usize), Error> {
        position(&self.item["cell"])
            .ok_or_else(|| expected("a cell beside the grid, such as R0C2", &self.item["cell"]))
    }

    fn lane(self) -> Result<Lane, Error> {
        let (row, column) = self.outside()?;
        self.board.lane(row, column)
    }

    /// The cells that a little killer points along, or else those that it lists.
    fn diagonal(self) -> Result<Vec<usize>, Error> {
        let step = match text(&self.item["direction"]) {
            "UL" => (-1, -1),
            "UR" => (-1, 1),
            "DL" => (1, -1),
            "DR" => (1, 1),
            _ => return self.cells(&self.item["cells"]),
        };
        let (row, column) = self.outside()?;
        Ok(self.board.diagonal(row, column, step))
    }

    fn quadruple(self) -> Result<Option<Rule>, Error> {
        let mut cells = self.cells(&self.item["cells"])?;
        cells.sort_unstable();
        let side = self.board.side();
        let top_left = cells
            .first()
            .copied()
            .filter(|&first| cells == [first, first + 1, first + side, first + side + 1]);
        let digits = list(&self.item["values"])?.iter().filter_map(|digit| number(digit).transpose());
        let digits: Vec<usize> = digits.collect::<Result<_, _>>()?;
        Ok((!digits.is_empty()).then_some(match top_left {
            Some(top_left) => Rule::Quadruple { top_left, digits },
            None => Rule::Contains { digits, cells, is_exact: false },
        }))
    }
}

/// Which of three groups a digit is in. Where they cannot be equal, the outer two are.
fn third(digit: usize, side: usize) -> usize {
    let outer = (side + 1) / 3;
    usize::from(digit > outer) + usize::from(digit > side - outer)
}

/// The row and the column of a name such as `R1C12`.
fn position(name: &Value) -> Option<(usize, usize)> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    row.parse().ok().zip(column.parse().ok())
}
