mod irregular;

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use crate::{Digits, Error};

pub(crate) use irregular::Layout;

/// The geometry of a grid: its side, its boxes, and from them the houses and the peers.
///
/// A *house* is a set of cells that holds each digit once. The *peers* of a cell share a house with it.
/// Methods that take a cell or a house panic if it is out of range, as indexing a slice does.
///
/// A variant may have a shape that is not [regular](Shape::is_regular). Such a shape knows only its sizes, and lists
/// no houses and no peers: the puzzle's [`Board`](crate::Board) has the rest.
///
/// ```
/// use sudoku_core::Shape;
///
/// let shape = Shape::from_side(6)?;
/// assert_eq!(shape, Shape::new(2, 3)?);
/// assert_eq!(shape.peers(0).len(), 12);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
    side: u8,
    rows: u8,
    columns: u8,
    /// The cells of a box, of a piece of a jigsaw, or of a region that is to be found.
    region_size: u8,
    lowest_value: u8,
    layout: Layout,
    extra_cells: u16,
}

/// What a house is called. The numbers start at 0, and are shown from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum House {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
}

impl Shape {
    /// The 9x9 grid with 3x3 boxes.
    pub const CLASSIC: Shape = Shape::regular(3, 3);

    /// The largest side. A later release may raise it.
    pub const MAX_SIDE: usize = 64;

    /// The largest side of a variant.
    pub const MAX_VARIANT_SIDE: usize = 16;

    /// The shape whose boxes have this height and width, each at least 2.
    pub fn new(box_height: usize, box_width: usize) -> Result<Shape, Error> {
        if box_height < 2 || box_width < 2 {
            return Err(Error::invalid(format!("a box must be at least 2x2, not {box_height}x{box_width}")));
        }
        if box_height.saturating_mul(box_width) > Shape::MAX_SIDE {
            let most = Shape::MAX_SIDE;
            return Err(Error::invalid(format!(
                "{box_height}x{box_width} boxes pass the largest side, {most}"
            )));
        }
        Ok(Shape::regular(box_height as u8, box_width as u8))
    }

    const fn regular(box_height: u8, box_width: u8) -> Shape {
        let side = box_height * box_width;
        Shape {
            box_height,
            box_width,
            side,
            rows: side,
            columns: side,
            region_size: side,
            lowest_value: 1,
            layout: Layout::Regular,
            extra_cells: 0,
        }
    }

    /// The shape of this side with the squarest boxes that are no taller than wide.
    pub fn from_side(side: usize) -> Result<Shape, Error> {
        if side > Shape::MAX_SIDE {
            return Err(Error::invalid(format!("side {side} passes the largest side, {}", Shape::MAX_SIDE)));
        }
        match (2..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)) {
            Some(height) => Shape::new(height, side / height),
            None => Err(Error::invalid(format!("a {side}x{side} grid cannot be divided into boxes"))),
        }
    }

    /// The shape with rows and columns but no boxes, of any side from 4 to 16. A puzzle of this shape is a
    /// variant: a Latin square or, with regions, a jigsaw. Its box is a row, `1xSIDE`, and adds no house.
    pub fn latin(side: usize) -> Result<Shape, Error> {
        if !(4..=Shape::MAX_VARIANT_SIDE).contains(&side) {
            let most = Shape::MAX_VARIANT_SIDE;
            return Err(Error::invalid(format!(
                "a grid without boxes has a side from 4 to {most}, not {side}"
            )));
        }
        Ok(Shape::regular(1, side as u8))
    }

    /// Whether it has boxes, as every shape does but the [Latin](Shape::latin) ones.
    #[inline]
    pub fn has_boxes(self) -> bool {
        self.box_height > 1
    }

    /// The number of the cell in a row and a column, each counted from 0.
    #[inline]
    pub fn cell(self, row: usize, column: usize) -> usize {
        row * self.columns() + column
    }

    /// The number of digits, which on a regular shape is also that of rows and of columns.
    #[inline]
    pub fn side(self) -> usize {
        self.side.into()
    }

    /// The number of rows in a box.
    #[inline]
    pub fn box_height(self) -> usize {
        self.box_height.into()
    }

    /// The number of columns in a box.
    #[inline]
    pub fn box_width(self) -> usize {
        self.box_width.into()
    }

    /// The number of cells: a place for each row and column, and then any extra cells.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.rows() * self.columns() + self.extra_cells()
    }

    /// Every digit, from 1 to the side.
    #[inline]
    pub fn digits(self) -> Digits {
        Digits::up_to(self.side())
    }

    /// The number of houses. They are numbered from 0: the rows, then the columns, then the boxes.
    #[inline]
    pub fn house_count(self) -> usize {
        self.houses_per_cell() * self.side()
    }

    #[inline]
    fn houses_per_cell(self) -> usize {
        if self.is_regular() { 2 + usize::from(self.has_boxes()) } else { 0 }
    }

    /// The cells of a house, in ascending order.
    #[inline]
    pub fn house(self, house: usize) -> &'static [usize] {
        &self.tables().houses[house]
    }

    /// The cells of each house.
    #[inline]
    pub fn houses(self) -> impl ExactSizeIterator<Item = &'static [usize]> + Clone {
        self.tables().houses.iter().map(Vec::as_slice)
    }

    /// The houses that hold a cell, in ascending order.
    #[inline]
    pub fn houses_of(self, cell: usize) -> &'static [usize] {
        if self.is_regular() { &self.tables().houses_of[cell][..self.houses_per_cell()] } else { &[] }
    }

    /// The other cells that share a house with a cell, in ascending order.
    #[inline]
    pub fn peers(self, cell: usize) -> &'static [usize] {
        if self.is_regular() { &self.tables().peers[cell] } else { &[] }
    }

    /// What a house is called.
    pub fn house_name(self, house: usize) -> House {
        [House::Row, House::Column, House::Box][house / self.side()](house % self.side())
    }

    /// What a cell is called, such as `r3c6`, or `x2` for the second extra cell.
    pub fn cell_name(self, cell: usize) -> String {
        match cell.checked_sub(self.rows() * self.columns()) {
            Some(extra) if !self.is_regular() => format!("x{}", extra + 1),
            _ => format!("r{}c{}", cell / self.columns() + 1, cell % self.columns() + 1),
        }
    }

    /// The tables are built on first use and shared, so that a shape stays a small `Copy` value.
    #[inline]
    fn tables(self) -> &'static Tables {
        const LONGEST: usize = Shape::MAX_SIDE / 2 + 1;
        static TABLES: [[OnceLock<Box<Tables>>; LONGEST]; LONGEST] =
            [const { [const { OnceLock::new() }; LONGEST] }; LONGEST];
        static NONE: Tables = Tables { houses: Vec::new(), houses_of: Vec::new(), peers: Vec::new() };
        if !self.is_regular() {
            return &NONE;
        }
        TABLES[self.box_height()][self.box_width()].get_or_init(|| Box::new(Tables::new(self)))
    }
}

struct Tables {
    houses: Vec<Vec<usize>>,
    houses_of: Vec<[usize; 3]>,
    peers: Vec<Vec<usize>>,
}

impl Tables {
    fn new(shape: Shape) -> Tables {
        let side = shape.side();
        let (height, width) = (shape.box_height(), shape.box_width());
        let houses_of: Vec<[usize; 3]> = (0..shape.cell_count())
            .map(|cell| (cell / side, cell % side))
            .map(|(row, column)| [row, side + column, 2 * side + row / height * height + column / width])
            .collect();
        let mut houses = vec![Vec::new(); shape.house_count()];
        for (cell, own) in houses_of.iter().enumerate() {
            for &house in &own[..shape.houses_per_cell()] {
                houses[house].push(cell);
            }
        }
        let peers_of = |(cell, own): (usize, &[usize; 3])| {
            let mut peers: Vec<usize> =
                own[..shape.houses_per_cell()].iter().flat_map(|&house| &houses[house]).copied().collect();
            peers.retain(|&peer| peer != cell);
            peers.sort();
            peers.dedup();
            peers
        };
        let peers = houses_of.iter().enumerate().map(peers_of).collect();
        Tables { houses, houses_of, peers }
    }
}

/// The box, height first: `2x3`. An irregular shape goes on with its other sizes.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_height, self.box_width)?;
        if self.is_regular() { Ok(()) } else { self.write_sizes(f) }
    }
}

/// Reads a box, height first: `2x3`.
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shape, Error> {
        let sizes = text.split_once(['x', 'X']).and_then(|(h, w)| Some((h.parse().ok()?, w.parse().ok()?)));
        let (height, width) = sizes
            .ok_or_else(|| Error::invalid(format!("`{text}` is not a box: write HEIGHTxWIDTH, as in 2x3")))?;
        Shape::new(height, width)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            House::Row(index) => write!(f, "row {}", index + 1),
            House::Column(index) => write!(f, "column {}", index + 1),
            House::Box(index) => write!(f, "box {}", index + 1),
        }
    }
}
