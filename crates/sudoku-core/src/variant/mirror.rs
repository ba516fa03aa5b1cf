//! The mirror images and turns of a variant. Most symmetries of the classic rules would tear its lines and cages apart,
//! and these eight are what is left.

use std::collections::BTreeSet;

use crate::{Board, Edge, Group, Lane, Puzzle, Rule, Shape};

/// A symmetry of a rectangle, as up to three reflections in this order. A quarter turn is two of them.
#[derive(Clone, Copy)]
struct Mirror {
    reverses_rows: bool,
    reverses_columns: bool,
    transposes: bool,
}

impl Puzzle {
    /// Those of its seven mirror images and turns that keep its rules, and so have as many solutions. Extra cells stay
    /// where they are. Not part of the public API.
    #[doc(hidden)]
    pub fn mirror_images(&self) -> Vec<Puzzle> {
        let mirror = |bits: u8| Mirror {
            reverses_rows: bits & 1 != 0,
            reverses_columns: bits & 2 != 0,
            transposes: bits & 4 != 0,
        };
        (1..8).filter_map(|bits| mirror(bits).puzzle(self)).collect()
    }
}

impl Mirror {
    fn puzzle(self, puzzle: &Puzzle) -> Option<Puzzle> {
        let (shape, board) = (puzzle.shape(), puzzle.board());
        if self.transposes && shape.rows() != shape.columns() || names_cells_tied_to_places(puzzle) {
            return None;
        }
        let mut marks = vec![shape.digits(); shape.cell_count()];
        for cell in 0..shape.cell_count() {
            marks[self.cell(shape, cell)] = puzzle.allowed(cell);
        }
        let rules = self.rules(&board, puzzle.rules())?;
        let image = Puzzle::from_pencilmarks(shape, marks).ok()?.with_rules(rules).ok()?;

        // Boxes and windows do not move, so they must fall on each other. Boxes of 2x3 do not survive a quarter turn.
        let moved = distinct_sets(&board, |cell| self.cell(shape, cell));
        (moved == distinct_sets(&image.board(), |cell| cell)).then_some(image)
    }

    fn cell(self, shape: Shape, cell: usize) -> usize {
        let (rows, columns) = (shape.rows(), shape.columns());
        if cell >= rows * columns {
            return cell;
        }
        let row = if self.reverses_rows { rows - 1 - cell / columns } else { cell / columns };
        let column = if self.reverses_columns { columns - 1 - cell % columns } else { cell % columns };
        if self.transposes { shape.cell(column, row) } else { shape.cell(row, column) }
    }

    fn lane(self, shape: Shape, lane: Lane) -> Option<Lane> {
        let cells: Vec<usize> = lane.cells(shape).into_iter().map(|cell| self.cell(shape, cell)).collect();
        Edge::ALL.into_iter().flat_map(|edge| Lane::along(edge, shape)).find(|it| it.cells(shape) == cells)
    }

    /// The top left cell of the image of a square.
    fn corner(self, board: &Board, top_left: usize, side: usize) -> Option<usize> {
        board.block(top_left, side, side)?.into_iter().map(|cell| self.cell(board.shape(), cell)).min()
    }

    fn rules(self, board: &Board, rules: &[Rule]) -> Option<Vec<Rule>> {
        rules.iter().map(|rule| self.rule(board, rule)).collect()
    }

    /// The rule that says of the image what this one says of the puzzle, if there is one.
    fn rule(self, board: &Board, rule: &Rule) -> Option<Rule> {
        use Rule::*;
        let shape = board.shape();
        let swaps_diagonals = self.reverses_rows != self.reverses_columns;
        let mut image = rule.clone();
        match &mut image {
            RisingDiagonal if swaps_diagonals => return Some(FallingDiagonal),
            FallingDiagonal if swaps_diagonals => return Some(RisingDiagonal),
            // These count columns from the left, count rows from the top, or know up from down.
            ColumnIndexer(_) if self.reverses_columns => return None,
            RowIndexer(_) if self.reverses_rows => return None,
            DutchFlatmates if self.reverses_rows || self.transposes => return None,
            ColumnIndexer(cell) if self.transposes => return Some(RowIndexer(self.cell(shape, *cell))),
            RowIndexer(cell) if self.transposes => return Some(ColumnIndexer(self.cell(shape, *cell))),

            Quadruple { top_left, .. } => *top_left = self.corner(board, *top_left, 2)?,
            Grid(top_left) => *top_left = self.corner(board, *top_left, shape.side())?,
            Sandwich { lane, .. }
            | XSum { lane, .. }
            | Skyscraper { lane, .. }
            | HiddenSkyscraper { lane, .. }
            | NumberedRoom { lane, .. }
            | FullRank { lane, .. } => *lane = self.lane(shape, *lane)?,
            Or(rules) | And(rules) => *rules = self.rules(board, rules)?,
            Replicate { origin, targets, rules } => {
                let copies: Vec<Rule> = board.copies(*origin, targets, rules).collect::<Option<_>>()?;
                return self.rules(board, &copies).map(And);
            }

            // The others speak only of the cells that they list, or treat all directions alike. A test counts the
            // solutions of every rule's images, and fails on a new one that belongs above.
            _ => {
                for cell in image.cells_mut() {
                    *cell = self.cell(shape, *cell);
                }
            }
        }
        Some(image)
    }
}

/// Whether it says something of the extra cells of a chaos construction or a doppelganger. Those stand for places on the
/// board, and in an image would stand for others.
fn names_cells_tied_to_places(puzzle: &Puzzle) -> bool {
    let board = puzzle.board();
    let is_tied = |name: &str| name == Group::REGIONS || Group::LACKING.contains(&name);
    let is_tied_cell = |cell: usize| board.group_of(cell).is_some_and(|group| is_tied(group.name()));
    let is_restricted = |cell: usize| puzzle.allowed(cell) != puzzle.shape().digits();
    board.cells().any(|cell| is_tied_cell(cell) && is_restricted(cell))
        || board.has_rule(|rule| {
            rule.cells().into_iter().any(is_tied_cell)
                || matches!(rule, Rule::Connected { group, .. } if is_tied(group))
        })
}

/// The houses and the other sets that the rules name, with each cell moved.
fn distinct_sets(board: &Board, moved: impl Fn(usize) -> usize) -> BTreeSet<BTreeSet<usize>> {
    let houses = board.houses().into_iter().map(|(_, cells)| cells);
    let named = board.plain_rules().into_iter().flat_map(|rule| board.distinct_sets(&rule));
    houses.chain(named).map(|cells| cells.into_iter().map(&moved).collect()).collect()
}
