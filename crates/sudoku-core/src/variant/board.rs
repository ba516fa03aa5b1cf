//! Which cells a puzzle has, and how they lie.

use std::borrow::Cow;
use std::ops::Range;

use crate::shape::Layout;
use crate::{Edge, House, Lane, Rule, Shape};

/// Rows down and columns to the right.
pub(crate) type Move = (isize, isize);

/// The moves to the cells next to a cell, in reading order.
pub(crate) const AROUND: [Move; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// The geometry of a puzzle: its cells in their groups, and the gaps between overlapping grids.
///
/// ```
/// let puzzle = sudoku_core::Puzzle::from_iss(".Shape~4x6.Var~S~shading~4x6")?;
/// let board = puzzle.board();
/// assert_eq!(board.group("VS").map(|group| group.cells()), Some(24..48));
/// assert_eq!(board.cell_name(25), "VS2");
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board<'a> {
    shape: Shape,
    rules: &'a [Rule],
    groups: Vec<Group>,
    /// Empty unless grids overlap.
    is_gap: Vec<bool>,
}

/// Cells that lie in rows: those of the board itself, or some extra cells. The last row may be short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    name: String,
    label: String,
    cells: Range<usize>,
    columns: usize,
}

impl Group {
    /// The name of the extra cells that say which region each cell of a chaos construction is in.
    pub const REGIONS: &str = "CC";

    /// The names of the extra cells of a doppelganger: what each row, each column and each box lacks.
    pub(crate) const LACKING: [&str; 3] = ["DGC", "DGR", "DGB"];

    /// What the names of its cells start with, such as `VA`. That of the board itself is empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is called for people. It may be empty.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> Range<usize> {
        self.cells.clone()
    }

    /// The length of a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The row and the column of one of its cells, from 0.
    pub fn position(&self, cell: usize) -> (usize, usize) {
        let place = cell - self.cells.start;
        (place / self.columns, place % self.columns)
    }
}

impl<'a> Board<'a> {
    pub(crate) fn new(shape: Shape, rules: &'a [Rule]) -> Board<'a> {
        let mut board = Board { shape, rules, groups: Vec::new(), is_gap: Vec::new() };
        let (rows, columns) = (shape.rows(), shape.columns());
        board.add_group("", "", rows * columns, columns);
        for rule in rules {
            if let Rule::ExtraCells { name, label, count, columns: own } = rule {
                board.add_group(&format!("V{name}"), label, *count, own.unwrap_or(columns));
            } else if *rule == Rule::Chaos {
                board.add_group(Group::REGIONS, "regions", rows * columns, columns);
            } else if *rule == Rule::Doppelganger {
                let [of_rows, of_columns, of_boxes] = Group::LACKING;
                board.add_group(of_rows, "lacking in rows", rows, columns);
                board.add_group(of_columns, "lacking in columns", columns, columns);
                if shape.has_boxes() {
                    board.add_group(of_boxes, "lacking in boxes", board.boxes().len(), shape.box_width());
                }
            }
        }
        if shape.layout() == Layout::Grids {
            let covered: Vec<usize> = board
                .grids()
                .filter_map(|corner| board.block(corner, shape.side(), shape.side()))
                .flatten()
                .collect();
            board.is_gap = vec![true; rows * columns];
            for cell in covered {
                board.is_gap[cell] = false;
            }
        }
        board
    }

    fn add_group(&mut self, name: &str, label: &str, count: usize, columns: usize) {
        let first = self.cell_count();
        let cells = first..first.saturating_add(count);
        self.groups.push(Group { name: name.into(), label: label.into(), cells, columns: columns.max(1) });
    }

    /// The cells of all groups, which the shape has room for once the rules have been checked.
    pub(crate) fn cell_count(&self) -> usize {
        self.groups.last().map_or(0, |group| group.cells.end)
    }

    /// The shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn rules(&self) -> &'a [Rule] {
        self.rules
    }

    /// Whether any rule, at any depth, passes a test.
    pub(crate) fn has_rule(&self, passes: impl Fn(&Rule) -> bool) -> bool {
        self.rules.iter().any(|rule| rule.is_or_holds(&passes))
    }

    /// The board itself, and then the extra cells in the order of their rules.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The group of this [name](Group::name).
    pub fn group(&self, name: &str) -> Option<&Group> {
        self.groups.iter().find(|group| group.name == name)
    }

    /// The group of a cell.
    pub fn group_of(&self, cell: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.cells.contains(&cell))
    }

    /// Whether a number is that of a cell, and not of a gap between overlapping grids.
    pub fn has_cell(&self, cell: usize) -> bool {
        cell < self.cell_count() && self.is_gap.get(cell) != Some(&true)
    }

    /// The cells that a solution fills, extra ones included.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.cell_count()).filter(|&cell| self.has_cell(cell))
    }

    /// The cells of the board itself.
    pub(crate) fn main_cells(&self) -> impl Iterator<Item = usize> {
        self.groups[0].cells().filter(|&cell| self.has_cell(cell))
    }

    /// What a cell is called: `r3c6`, or `VA2` for an extra cell.
    pub fn cell_name(&self, cell: usize) -> String {
        match self.group_of(cell).filter(|group| !group.name.is_empty()) {
            Some(group) if group.cells.len() == 1 => group.name.clone(),
            Some(group) => format!("{}{}", group.name, cell - group.cells.start + 1),
            None => self.shape.cell_name(cell),
        }
    }

    /// Where a move leads, unless it leaves the cell's group or ends in a gap.
    pub(crate) fn moved(&self, cell: usize, (down, right): Move) -> Option<usize> {
        let group = self.group_of(cell)?;
        let (row, column) = group.position(cell);
        let column = column.checked_add_signed(right).filter(|&column| column < group.columns)?;
        let target = group.cells.start + row.checked_add_signed(down)? * group.columns + column;
        (group.cells.contains(&target) && self.has_cell(target)).then_some(target)
    }

    /// The cells next to a cell, along a row or a column of its group.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        AROUND.into_iter().filter_map(move |step| self.moved(cell, step))
    }

    /// The cells from `start` to the edge.
    pub(crate) fn ray(&self, start: usize, direction: Move) -> Vec<usize> {
        std::iter::successors(Some(start), |&cell| self.moved(cell, direction)).collect()
    }

    /// Each two cells of the board itself that are one of these moves apart.
    pub(crate) fn pairs_apart(&self, moves: &[Move]) -> Vec<[usize; 2]> {
        let from = |cell| moves.iter().filter_map(move |&step| Some([cell, self.moved(cell, step)?]));
        self.main_cells().flat_map(from).collect()
    }

    /// Each two cells of the board itself that are next to each other, the lower first.
    pub(crate) fn adjacent_pairs(&self) -> Vec<[usize; 2]> {
        self.pairs_apart(&[(0, 1), (1, 0)])
    }

    /// The cells of a rectangle in reading order, if they all exist.
    pub(crate) fn block(&self, top_left: usize, height: usize, width: usize) -> Option<Vec<usize>> {
        let offset = |place: usize| ((place / width) as isize, (place % width) as isize);
        (0..height * width).map(|place| self.moved(top_left, offset(place))).collect()
    }

    /// The top left cells of the overlapping grids, if it has any.
    pub fn grids(&self) -> impl Iterator<Item = usize> {
        self.rules.iter().filter_map(|rule| if let &Rule::Grid(corner) = rule { Some(corner) } else { None })
    }

    /// The cells of each box, in reading order and grid after grid.
    pub fn boxes(&self) -> Vec<Vec<usize>> {
        let shape = self.shape;
        let (height, width) = (shape.box_height(), shape.box_width());
        if !shape.has_boxes() {
            Vec::new()
        } else if shape.has_lines() {
            self.tiles(0, (shape.rows(), shape.columns()), (height, width))
        } else {
            self.grids()
                .flat_map(|corner| self.tiles(corner, (shape.side(), shape.side()), (height, width)))
                .collect()
        }
    }

    /// A rectangle cut into smaller ones, in reading order.
    pub(crate) fn tiles(
        &self,
        top_left: usize,
        (rows, columns): (usize, usize),
        (height, width): (usize, usize),
    ) -> Vec<Vec<usize>> {
        let mut tiles = Vec::new();
        for row in (0..rows).step_by(height) {
            for column in (0..columns).step_by(width) {
                tiles.extend(self.block(top_left + self.shape.cell(row, column), height, width));
            }
        }
        tiles
    }

    /// The rows, columns and boxes in which the shape itself lets no digit repeat.
    pub fn houses(&self) -> Vec<(House, Vec<usize>)> {
        let shape = self.shape;
        if !shape.has_lines() {
            return Vec::new();
        }
        let rows = Lane::along(Edge::Left, shape).map(|row| (House::Row(row.index()), row.cells(shape)));
        let columns =
            Lane::along(Edge::Top, shape).map(|lane| (House::Column(lane.index()), lane.cells(shape)));
        rows.chain(columns).chain((0..).map(House::Box).zip(self.boxes())).collect()
    }

    /// The pieces of the jigsaw.
    pub(crate) fn regions(&self) -> impl Iterator<Item = &'a [usize]> {
        self.rules
            .iter()
            .filter_map(|rule| if let Rule::Region(cells) = rule { Some(&cells[..]) } else { None })
    }

    /// The rule with all its cells moved as `from` is to `to`, if they stay within that group.
    pub(crate) fn shifted(&self, rule: &Rule, from: usize, to: usize) -> Option<Rule> {
        let group = self.group_of(from).filter(|group| group.cells.contains(&to))?;
        let ((from_row, from_column), (to_row, to_column)) = (group.position(from), group.position(to));
        let step = (to_row as isize - from_row as isize, to_column as isize - from_column as isize);
        let mut rule = rule.clone();
        for cell in rule.cells_mut() {
            *cell = self.moved(*cell, step).filter(|cell| group.cells.contains(cell))?;
        }
        Some(rule)
    }

    /// The rules that always hold, with each `And` opened and each `Replicate` made into its copies.
    pub fn plain_rules(&self) -> Vec<Cow<'a, Rule>> {
        let mut plain = Vec::new();
        for rule in self.rules {
            self.open(Cow::Borrowed(rule), &mut plain);
        }
        plain
    }

    fn open(&self, rule: Cow<'a, Rule>, plain: &mut Vec<Cow<'a, Rule>>) {
        let parts = match &*rule {
            Rule::And(rules) => rules.clone(),
            Rule::Replicate { origin, targets, rules } => {
                self.copies(*origin, targets, rules).flatten().collect()
            }
            _ => return plain.push(rule),
        };
        for part in parts {
            self.open(Cow::Owned(part), plain);
        }
    }

    /// What a `Replicate` stands for. A copy that would leave its group is `None`.
    pub(crate) fn copies(
        &self,
        origin: usize,
        targets: &[usize],
        rules: &[Rule],
    ) -> impl Iterator<Item = Option<Rule>> {
        targets
            .iter()
            .flat_map(move |&target| rules.iter().map(move |rule| self.shifted(rule, origin, target)))
    }
}
