//! Where the grids of a board lie, judged by which of its places are cells.

use sudoku_core::Shape;

/// The row and the column of a grid's top left cell.
pub(super) type Corner = (usize, usize);

pub(super) const SAMURAI: [Corner; 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// The layouts of 9x9 grids that have names. The outline of a windmill or a flower would fit other grids too.
#[rustfmt::skip]
const NAMED: [(&str, &[Corner]); 9] = [
    ("samurai", &SAMURAI),
    ("sohei", &[(0, 6), (6, 0), (6, 12), (12, 6)]),
    ("windmill", &[(0, 3), (3, 12), (6, 6), (9, 0), (12, 9)]),
    ("twodoku", &[(0, 0), (6, 6)]),
    ("flower", &[(0, 3), (3, 0), (3, 3), (3, 6), (6, 3)]),
    ("butterfly", &[(0, 0), (0, 3), (3, 0), (3, 3)]),
    ("gattai-8", &[(0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24)]),
    ("shogun", &[(0, 0), (0, 12), (0, 24), (0, 36), (6, 6), (6, 18), (6, 30), (12, 0), (12, 12), (12, 24), (12, 36)]),
    ("sumo", &[
        (0, 0), (0, 12), (0, 24), (6, 6), (6, 18), (12, 0), (12, 12), (12, 24), (18, 6), (18, 18), (24, 0), (24, 12), (24, 24),
    ]),
];

/// Grids of one shape that overlap.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) grid: Shape,
    pub(super) corners: Vec<Corner>,
}

/// Some of the places of a board, row by row.
#[derive(PartialEq)]
pub(super) struct Outline {
    pub(super) columns: usize,
    pub(super) places: Vec<bool>,
}

impl Layout {
    /// How many grids hold a place.
    fn grids_at(&self, row: usize, column: usize) -> usize {
        let holds = |start: usize, index: usize| (start..start + self.grid.side()).contains(&index);
        self.corners.iter().filter(|&&(top, left)| holds(top, row) && holds(left, column)).count()
    }

    fn outline(&self) -> Outline {
        let end = |start: Option<usize>| start.unwrap_or(0) + self.grid.side();
        let rows = end(self.corners.iter().map(|&(row, _)| row).max());
        let columns = end(self.corners.iter().map(|&(_, column)| column).max());
        let places = (0..rows * columns).map(|place| self.grids_at(place / columns, place % columns) > 0);
        Outline { columns, places: places.collect() }
    }

    /// Whether there are several grids, and shared cells lead from any to any other.
    fn hangs_together(&self) -> bool {
        let side = self.grid.side();
        let meet = |a: Corner, b: Corner| a.0.abs_diff(b.0) < side && a.1.abs_diff(b.1) < side;
        let mut apart = self.corners.clone();
        let mut waiting = Vec::from_iter(apart.pop());
        while let Some(corner) = waiting.pop() {
            waiting.extend(apart.extract_if(.., |other| meet(corner, *other)));
        }
        self.corners.len() > 1 && apart.is_empty()
    }

    /// Whether each grid has a cell of its own, so that the outline would show if it were missing.
    fn needs_each_grid(&self) -> bool {
        let side = self.grid.side();
        let has_own_cell = |&(top, left): &Corner| {
            (0..side * side).any(|place| self.grids_at(top + place / side, left + place % side) == 1)
        };
        self.corners.iter().all(has_own_cell)
    }
}

/// Each layout that has a name.
fn named() -> impl Iterator<Item = (&'static str, Layout)> {
    NAMED.into_iter().map(|(name, corners)| (name, Layout { grid: Shape::CLASSIC, corners: corners.into() }))
}

/// Whether a layout with a name has this size.
pub(super) fn is_named_size(rows: usize, columns: usize) -> bool {
    let side = Shape::CLASSIC.side();
    let has_size = |corners: &[Corner]| {
        corners.iter().map(|&(row, _)| row + side).max() == Some(rows)
            && corners.iter().map(|&(_, column)| column + side).max() == Some(columns)
    };
    NAMED.iter().any(|(_, corners)| has_size(corners))
}

impl Outline {
    fn rows(&self) -> usize {
        self.places.len() / self.columns
    }

    /// The named layouts of this size whose cells include all these places.
    pub(super) fn named_around(&self) -> Vec<(&'static str, Layout)> {
        let is_around = |other: Outline| {
            (other.columns, other.rows()) == (self.columns, self.rows())
                && self.places.iter().zip(other.places).all(|(&own, other)| other || !own)
        };
        named().filter(|(_, layout)| is_around(layout.outline())).collect()
    }

    /// The layout whose cells are just these places, if their outline leaves no doubt of it. Its grids have the
    /// `stated` shape if there is one.
    pub(super) fn layout(&self, stated: Option<Shape>) -> Option<Layout> {
        let shortest_run = self.shortest_run();
        if shortest_run < SMALLEST_SIDE || !self.places.contains(&false) {
            return None;
        }
        let is_allowed = |grid: &Shape| stated.is_none_or(|stated| stated == *grid);
        let mut with_name = named().map(|(_, layout)| layout);
        if let Some(layout) = with_name.find(|layout| is_allowed(&layout.grid) && layout.outline() == *self) {
            return Some(layout);
        }
        let sides = (SMALLEST_SIDE..=shortest_run.min(Shape::MAX_VARIANT_SIDE)).rev();
        let mut layouts = sides.flat_map(shapes_of).filter(is_allowed).map(|grid| self.all_grids(grid));
        layouts
            .find(|layout| layout.hangs_together() && layout.needs_each_grid() && layout.outline() == *self)
    }

    /// The fewest places that lie side by side in a row. No grid is wider.
    fn shortest_run(&self) -> usize {
        let runs = self.places.chunks(self.columns).flat_map(|row| row.split(|&is_cell| !is_cell));
        runs.map(<[bool]>::len).filter(|&length| length > 0).min().unwrap_or(0)
    }

    /// Every grid that fits and shares whole boxes. At any offset, a grid with labels and an empty corner would be three.
    fn all_grids(&self, grid: Shape) -> Layout {
        let side = grid.side();
        let starts = |length: usize, step| (0..(length + 1).saturating_sub(side)).step_by(step);
        let mut corners = Vec::new();
        for top in starts(self.rows(), grid.box_height()) {
            for left in starts(self.columns, grid.box_width()) {
                let is_whole =
                    |row: usize| !self.places[row * self.columns + left..][..side].contains(&false);
                if (top..top + side).all(is_whole) {
                    corners.push((top, left));
                }
            }
        }
        Layout { grid, corners }
    }
}

const SMALLEST_SIDE: usize = 4;

/// The shapes of a side, the usual one first.
fn shapes_of(side: usize) -> impl Iterator<Item = Shape> {
    let usual = Shape::from_side(side).ok();
    let turned = usual.and_then(|shape| Shape::new(shape.box_width(), shape.box_height()).ok());
    usual.into_iter().chain(turned.filter(|&turned| Some(turned) != usual))
}
