//! A setter's grid with its regions, and the rules that f-puzzles and SudokuMaker both build from those.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_core::{Edge, Error, Lane, Puzzle, Rule, Shape};

use super::values::{invalid, unsupported};

/// Two cells next to each other, the lower first.
pub(super) type Pair = [usize; 2];

pub(super) fn pair([first, second]: [usize; 2]) -> Pair {
    [first.min(second), first.max(second)]
}

pub(super) struct Board {
    pub(super) shape: Shape,
    /// The cells of each region, row by row. They need not cover the grid.
    regions: Vec<Vec<usize>>,
}

impl Board {
    /// Refuses a side that no variant has.
    pub(super) fn check_side(side: usize) -> Result<(), Error> {
        if (4..=Shape::MAX_VARIANT_SIDE).contains(&side) {
            return Ok(());
        }
        Err(unsupported(format!("the size {side} is not supported: a variant has a side of 4 to 16")))
    }

    /// The board whose cells, row by row, lie in the regions of these labels.
    pub(super) fn new(side: usize, labels: &[Option<usize>]) -> Result<Board, Error> {
        let mut regions: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (cell, label) in labels.iter().enumerate() {
            if let Some(label) = label {
                regions.entry(*label).or_default().push(cell);
            }
        }
        let mut regions: Vec<Vec<usize>> = regions.into_values().collect();
        regions.sort();
        if let Some(region) = regions.iter().find(|region| region.len() != side) {
            return Err(unsupported(format!(
                "a region has {} cells, and only those of {side} are supported",
                region.len()
            )));
        }
        let mut shapes = (2..side).filter_map(|height| Shape::new(height, side / height).ok());
        let with_boxes = shapes.find(|shape| {
            shape.side() == side && shape.houses().skip(2 * side).eq(regions.iter().map(Vec::as_slice))
        });
        Ok(Board { shape: with_boxes.map_or_else(|| Shape::latin(side), Ok)?, regions })
    }

    pub(super) fn side(&self) -> usize {
        self.shape.side()
    }

    pub(super) fn region_of(&self, cell: usize) -> Option<usize> {
        self.regions.iter().position(|region| region.contains(&cell))
    }

    /// The puzzle with the regions and these `rules`. Regions that are the rows matter only to a region sum.
    pub(super) fn add_rules(&self, puzzle: Puzzle, rules: Vec<Rule>) -> Result<Puzzle, Error> {
        let are_rows = self.shape.houses().take(self.side()).eq(self.regions.iter().map(Vec::as_slice));
        let has_sums = rules.iter().any(|rule| matches!(rule, Rule::RegionSum(_)));
        let are_needed = !self.shape.has_boxes() && (has_sums || !are_rows);
        let regions = self.regions.iter().filter(|_| are_needed).cloned().map(Rule::Region);
        puzzle.with_rules(regions.chain(rules))
    }

    /// Refuses a rule that its format allows and the core does not.
    pub(super) fn check(&self, rule: &Rule) -> Result<(), Error> {
        rule.check(self.shape).map_err(|error| unsupported(error.to_string()))
    }

    /// The same place in each region, counted row by row, is a house.
    pub(super) fn disjoint(&self) -> Result<Vec<Rule>, Error> {
        if self.shape.has_boxes() {
            return Ok(vec![Rule::Disjoint]);
        } else if self.regions.len() != self.side() {
            return Err(unsupported("disjoint groups need a region for every cell"));
        }
        let group =
            |place: usize| Rule::AllDifferent(self.regions.iter().map(|region| region[place]).collect());
        Ok((0..self.side()).map(group).collect())
    }

    /// An arrow, whose `line` starts in its bulb. One without a bulb or a shaft says nothing.
    pub(super) fn arrow(&self, bulb: &[usize], line: &[usize]) -> Result<Option<Rule>, Error> {
        if bulb.len() > 1 && self.side() > 9 {
            return Err(unsupported(
                "a pill is not supported above side 9, where its digits may have two figures",
            ));
        }
        Ok((!bulb.is_empty() && line.len() > 1)
            .then(|| Rule::Arrow { bulb: bulb.to_vec(), line: line[1..].to_vec() }))
    }

    /// The row or column beside a place outside the grid. Rows and columns count from 1, so 0 and n + 1 are outside.
    pub(super) fn lane(&self, row: usize, column: usize) -> Result<Lane, Error> {
        let (inside, beyond) = (1..=self.side(), self.side() + 1);
        match (row, column) {
            (0, _) if inside.contains(&column) => Ok(Lane::new(Edge::Top, column - 1)),
            (_, 0) if inside.contains(&row) => Ok(Lane::new(Edge::Left, row - 1)),
            _ if row == beyond && inside.contains(&column) => Ok(Lane::new(Edge::Bottom, column - 1)),
            _ if column == beyond && inside.contains(&row) => Ok(Lane::new(Edge::Right, row - 1)),
            _ => Err(invalid("its clue stands beside no row or column")),
        }
    }

    /// The cells that a clue outside the grid points along, by steps down and to the right.
    pub(super) fn diagonal(&self, row: usize, column: usize, (down, right): (isize, isize)) -> Vec<usize> {
        let moved = |index: usize, steps: isize| {
            index.checked_add_signed(steps).filter(|index| (1..=self.side()).contains(index))
        };
        let cell = |steps: isize| {
            Some(self.shape.cell(moved(row, steps * down)? - 1, moved(column, steps * right)? - 1))
        };
        (1..).map_while(cell).collect()
    }

    /// A rule that any two of the cells, the earlier first, have digits of which `holds` is true.
    pub(super) fn relation(&self, name: &str, cells: &[usize], holds: impl Fn(usize, usize) -> bool) -> Rule {
        let digits = || 1..=self.side();
        let all = digits().flat_map(|first| digits().map(move |second| (first, second)));
        let pairs = all
            .filter(|&(first, second)| holds(first, second))
            .map(|(first, second)| (first as u8, second as u8));
        Rule::Relation {
            name: name.into(),
            pairs: pairs.collect(),
            cells: cells.to_vec(),
            binds_all: cells.len() > 2,
        }
    }

    /// The rules that no cells next to each other, bar the `spared`, have digits for which a mark would be drawn.
    pub(super) fn negative(
        &self,
        name: &str,
        spared: &BTreeSet<Pair>,
        is_marked: impl Fn(usize, usize) -> bool,
    ) -> Vec<Rule> {
        let side = self.side();
        let cells = || 0..self.shape.cell_count();
        let across = cells().filter(|cell| (cell + 1) % side != 0).map(|cell| [cell, cell + 1]);
        let down = cells().skip(side).map(|cell| [cell - side, cell]);
        let unmarked = across.chain(down).filter(|pair| !spared.contains(pair));
        unmarked.map(|pair| self.relation(name, &pair, |a, b| !is_marked(a, b) && !is_marked(b, a))).collect()
    }

    /// The rules that any `count` cells in a row on the line have digits of different groups.
    pub(super) fn groups_alternate(
        &self,
        line: &[usize],
        count: usize,
        group_of: impl Fn(usize) -> usize,
    ) -> Vec<Rule> {
        let runs = line.windows(count.min(line.len()).max(2)).filter(|_| count > 1);
        runs.map(|run| self.relation("entropic", run, |a, b| group_of(a) != group_of(b))).collect()
    }
}
