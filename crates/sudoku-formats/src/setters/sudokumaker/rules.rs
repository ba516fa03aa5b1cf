//! From SudokuMaker's constraints to rules.

use serde_json::Value;
use sudoku_core::{Error, Lane, Puzzle, Rule};

use super::kind::{Constraint, Kind};
use super::{dots, lines};
use crate::setters::board::Board;
use crate::setters::values::{
    each, expected, invalid, list, number, required_number, text, unknown_rule, unsupported,
};
use crate::token::excerpt;

/// Refuses a constraint that is a program. It is never run.
pub(super) fn refuse_code(constraints: &[Constraint]) -> Result<(), Error> {
    let Some(code) = constraints.iter().find(|constraint| constraint.kind == Kind::Code) else {
        return Ok(());
    };
    let name = excerpt(text(&code.value["definition"]["name"]));
    Err(unsupported(format!("the rule `{name}` is custom code, which is never run")))
}

pub(super) fn read(constraints: &[Constraint], board: &Board) -> Result<Vec<Rule>, Error> {
    let mut rules = Vec::new();
    for &constraint in constraints {
        let is_only = constraints.iter().filter(|other| other.kind == constraint.kind).nth(1).is_none();
        let own = Clues { constraint, board, is_only }.rules();
        for rule in own.map_err(|error| Error::new(error.kind(), format!("{}: {error}", constraint.name)))? {
            board.check(&rule)?;
            rules.push(rule);
        }
        if rules.len() > Puzzle::MAX_RULES {
            return Ok(rules);
        }
    }
    rules.extend(dots::negatives(constraints, board)?);
    Ok(rules)
}

/// The clues of one constraint.
#[derive(Clone, Copy)]
struct Clues<'a> {
    constraint: Constraint<'a>,
    board: &'a Board,
    /// Whether the puzzle has no other constraint of this kind.
    is_only: bool,
}

impl Clues<'_> {
    fn rules(self) -> Result<Vec<Rule>, Error> {
        let Clues { constraint: Constraint { kind, name, value }, board, .. } = self;
        let on_cells =
            |rule: fn(usize) -> Rule| Ok(self.cells(&value["cells"])?.into_iter().map(rule).collect());
        // A line of fewer cells says nothing.
        let lines = |key: &str, shortest: usize| {
            let lines = each(&value[key], |line| self.cells(line))?;
            Ok::<Vec<_>, Error>(lines.into_iter().filter(|line| line.len() >= shortest).collect())
        };
        let on_lines = |key: &str, shortest: usize, rule: &dyn Fn(Vec<usize>) -> Rule| {
            Ok(lines(key, shortest)?.into_iter().map(rule).collect())
        };
        match kind {
            Kind::Givens | Kind::Regions | Kind::RowsAndColumns | Kind::Drawing | Kind::NonConsecutive => {
                Ok(Vec::new())
            }
            Kind::Code | Kind::Unsupported => Err(unknown_rule(name)),
            Kind::FallingDiagonal => Ok(vec![Rule::FallingDiagonal]),
            Kind::RisingDiagonal => Ok(vec![Rule::RisingDiagonal]),
            Kind::AntiKing => Ok(vec![Rule::AntiKing]),
            Kind::AntiKnight => Ok(vec![Rule::AntiKnight]),
            Kind::Disjoint => board.disjoint(),
            Kind::GlobalEntropy => self.global_entropy(&each(&value["groups"], required_number)?),

            Kind::Even => on_cells(Rule::Even),
            Kind::Odd => on_cells(Rule::Odd),
            Kind::RowIndexer => on_cells(Rule::RowIndexer),
            Kind::ColumnIndexer => on_cells(Rule::ColumnIndexer),
            Kind::Maximum if self.is_only => on_cells(Rule::Maximum),
            Kind::Minimum if self.is_only => on_cells(Rule::Minimum),
            Kind::Maximum | Kind::Minimum => self.fortress(),
            Kind::AllDifferent => {
                let cells = self.cells(&value["cells"])?;
                Ok(Vec::from_iter((cells.len() > 1).then_some(Rule::AllDifferent(cells))))
            }
            Kind::Difference | Kind::Ratio | Kind::Xv => dots::rules(self.constraint, board),
            Kind::Cages => each(&value["cages"], |cage| {
                Ok(Rule::Cage {
                    sum: number(&cage["value"])?.filter(|&sum| sum != 0),
                    cells: self.cells(&cage["cells"])?,
                })
            }),
            Kind::Clone => on_lines("groups", 2, &|group| Rule::Clone {
                cells: group[1..].to_vec(),
                copy: vec![group[0]; group.len() - 1],
            }),
            Kind::Quadruple => {
                Ok(each(&value["clues"], |clue| self.quadruple(clue))?.into_iter().flatten().collect())
            }

            Kind::Thermometer if value["slow"] == true => on_lines("thermometers", 2, &Rule::SlowThermometer),
            Kind::Thermometer => on_lines("thermometers", 2, &Rule::Thermometer),
            Kind::Palindrome => on_lines("lines", 2, &Rule::Palindrome),
            Kind::Between => on_lines("lines", 3, &Rule::Between),
            Kind::DoubleArrow => on_lines("lines", 3, &Rule::DoubleArrow),
            Kind::Lockout => {
                on_lines("lines", 2, &|line| Rule::Lockout { difference: board.side() / 2, line })
            }
            Kind::Whisper => {
                let difference = number(&value["minDifference"])?.unwrap_or(5);
                on_lines("lines", 2, &|line| Rule::Whisper { difference, line })
            }
            Kind::Renban => Ok(lines::renbans(&lines("lines", 2)?)),
            Kind::RegionSum => {
                lines::region_sums(&lines("lines", 2)?, value["singleRegionTotals"] == true, board)
            }
            Kind::Sequence => Ok(lines::sequences(&lines("lines", 3)?)),
            Kind::Entropic => {
                lines::entropic(&lines("lines", 2)?, &each(&value["groups"], required_number)?, board)
            }
            Kind::Arrow => self.arrows(),

            Kind::LittleKiller => self.outside(|sum, row, column, clue| {
                let cells = board.diagonal(row, column, self.direction(row, column, clue["diagonal"] == 1));
                Ok(vec![Rule::LittleKiller { sum, cells }])
            }),
            Kind::Sandwich => self.on_lanes(|sum, lane| Rule::Sandwich { sum, lane }),
            Kind::XSum => self.on_lanes(|sum, lane| Rule::XSum { sum, lane }),
            Kind::Skyscraper => self.on_lanes(|visible, lane| Rule::Skyscraper { visible, lane }),
            Kind::NumberedRoom => self.on_lanes(|digit, lane| Rule::NumberedRoom { digit, lane }),
        }
    }

    fn cells(self, ids: &Value) -> Result<Vec<usize>, Error> {
        each(ids, |id| {
            number(id)?
                .filter(|&cell| cell < self.board.shape.cell_count())
                .ok_or_else(|| expected("a cell of the grid", id))
        })
    }

    /// A maximum or a minimum spares only the neighbours of its own constraint, where ours spares those of any.
    fn fortress(self) -> Result<Vec<Rule>, Error> {
        let side = self.board.side();
        let cells = self.cells(&self.constraint.value["cells"])?;
        let are_neighbours =
            |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) == 1;
        let mut rules = Vec::new();
        for &cell in &cells {
            for other in
                (0..side * side).filter(|&other| are_neighbours(cell, other) && !cells.contains(&other))
            {
                rules.push(Rule::GreaterThan(if self.constraint.kind == Kind::Maximum {
                    [cell, other]
                } else {
                    [other, cell]
                }));
            }
        }
        Ok(rules)
    }

    /// Corners are numbered row by row, n + 1 to a row.
    fn quadruple(self, clue: &Value) -> Result<Option<Rule>, Error> {
        let side = self.board.side();
        let corner = required_number(&clue["corner"])?;
        let (row, column) = (corner / (side + 1), corner % (side + 1));
        let digits = each(&clue["digits"], required_number)?;
        if !(1..side).contains(&row) || !(1..side).contains(&column) {
            return Err(unsupported("one on the edge of the grid is not supported"));
        }
        Ok((!digits.is_empty())
            .then(|| Rule::Quadruple { top_left: self.board.shape.cell(row - 1, column - 1), digits }))
    }

    fn arrows(self) -> Result<Vec<Rule>, Error> {
        let of_bulb = |item: &Value| {
            // A pill is read from the left or from the top, however it was drawn.
            let mut bulb = self.cells(&item["bulbCells"])?;
            bulb.sort_unstable();
            each(&item["arrows"], |line| self.board.arrow(&bulb, &self.cells(line)?))
        };
        Ok(each(&self.constraint.value["bulbsWithArrows"], of_bulb)?
            .into_iter()
            .flatten()
            .flatten()
            .collect())
    }

    /// The rules of the clues that have a value. Their places are numbered row by row, in a grid with a margin.
    fn outside(
        self,
        rules: impl Fn(usize, usize, usize, &Value) -> Result<Vec<Rule>, Error>,
    ) -> Result<Vec<Rule>, Error> {
        let width = self.board.side() + 2;
        let mut all = Vec::new();
        for clue in list(&self.constraint.value["clues"])? {
            let place = required_number(&clue["outerCell"])?;
            if place >= width * width {
                return Err(invalid("a clue stands far from the grid"));
            }
            if let Some(value) = number(&clue["value"])? {
                all.extend(rules(value, place / width, place % width, clue)?);
            }
            if all.len() > Puzzle::MAX_RULES {
                break;
            }
        }
        Ok(all)
    }

    fn on_lanes(self, rule: impl Fn(usize, Lane) -> Rule) -> Result<Vec<Rule>, Error> {
        self.outside(|value, row, column, _| Ok(vec![rule(value, self.board.lane(row, column)?)]))
    }

    /// The step into the grid along a diagonal that rises or falls from left to right.
    fn direction(self, row: usize, column: usize, is_rising: bool) -> (isize, isize) {
        let is_down = match (row, column) {
            (0, _) => true,
            _ if row > self.board.side() => false,
            (_, 0) => !is_rising,
            _ => is_rising,
        };
        (if is_down { 1 } else { -1 }, if is_down == is_rising { -1 } else { 1 })
    }

    /// Any two by two cells hold a digit of each group. Bit d of a group is set if it has the digit d.
    fn global_entropy(self, groups: &[usize]) -> Result<Vec<Rule>, Error> {
        const THIRDS: [usize; 3] = [0b1110, 0b111_0000, 0b11_1000_0000];
        const REMAINDERS: [usize; 3] = [0b1001_0010, 0b1_0010_0100, 0b10_0100_1000];
        let (shape, side) = (self.board.shape, self.board.side());
        if groups.len() > side {
            return Err(invalid("it has more groups than there are digits"));
        } else if side == 9 && groups == THIRDS {
            return Ok(vec![Rule::GlobalEntropy]);
        } else if side == 9 && groups == REMAINDERS {
            return Ok(vec![Rule::GlobalModular]);
        }
        let has_each =
            |digits: &[usize]| groups.iter().all(|group| digits.iter().any(|digit| group >> digit & 1 == 1));
        let square = Rule::from_predicate("global entropy", shape, vec![0, 1, side, side + 1], has_each)?;
        let targets = (0..shape.cell_count() - side).filter(|cell| cell % side < side - 1).collect();
        Ok(vec![Rule::Replicate { origin: 0, targets, rules: vec![square] }])
    }
}
