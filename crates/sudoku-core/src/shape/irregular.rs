//! The shapes that only variants have.

use std::fmt;
use std::ops::RangeInclusive;

use super::Shape;
use crate::Error;

/// The most rows or columns of overlapping grids.
const LONGEST_OVERLAP: usize = 64;

/// Where a shape's houses come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Layout {
    /// As many rows and columns as digits, from 1, and no extra cell.
    Regular,
    /// No digit repeats in a row, a column or a box, but the sizes are not regular.
    Lines,
    /// Nothing differs unless a rule says so.
    Raw,
    /// Each rule `Grid` has rows, columns and boxes of its own.
    Grids,
}

const LAYOUT_NAMES: [(Layout, &str); 3] =
    [(Layout::Lines, "lines"), (Layout::Raw, "raw"), (Layout::Grids, "grids")];

impl Shape {
    /// The most cells of a variant: those of its board, gaps included, and its extra cells.
    pub const MAX_VARIANT_CELLS: usize = 2048;

    /// Whether it has as many rows and columns as digits, which start at 1, and no extra cells. Every shape that is
    /// made from a side or a box is regular.
    #[inline]
    pub fn is_regular(self) -> bool {
        self.layout == Layout::Regular
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of cells beside the board. They are numbered after its own.
    #[inline]
    pub fn extra_cells(self) -> usize {
        self.extra_cells.into()
    }

    /// The number that a digit stands for, in text and in rules. Digits always count from 1, so this is the digit
    /// itself, or one less on a board that starts at 0.
    #[inline]
    pub fn value(self, digit: usize) -> usize {
        digit + usize::from(self.lowest_value) - 1
    }

    /// The digit that stands for a [value](Shape::value), if there is one.
    pub fn digit(self, value: usize) -> Option<usize> {
        self.values().contains(&value).then(|| value + 1 - self.value(1))
    }

    pub(crate) fn values(self) -> RangeInclusive<usize> {
        self.value(1)..=self.value(self.side())
    }

    pub(crate) fn layout(self) -> Layout {
        self.layout
    }

    /// Whether no digit repeats in a row or a column of the whole board.
    pub(crate) fn has_lines(self) -> bool {
        matches!(self.layout, Layout::Regular | Layout::Lines)
    }

    pub(crate) fn region_size(self) -> usize {
        self.region_size.into()
    }

    /// A board without boxes, on which a region has as many cells as the longer line.
    pub(crate) fn board(
        layout: Layout,
        rows: usize,
        columns: usize,
        values: RangeInclusive<usize>,
    ) -> Result<Shape, Error> {
        let longest = if layout == Layout::Grids { LONGEST_OVERLAP } else { Shape::MAX_VARIANT_SIDE };
        let side = values.end().saturating_add(1).saturating_sub(*values.start());
        if rows == 0 || columns == 0 || side == 0 || *values.start() > 1 {
            return Err(Error::invalid("a board has a cell, and its values start at 0 or 1"));
        }
        if rows.max(columns) > longest || side > Shape::MAX_VARIANT_SIDE {
            let most = Shape::MAX_VARIANT_SIDE;
            let why = format!("a variant has at most {longest} rows, {longest} columns and {most} digits");
            return Err(Error::unsupported(why));
        }
        let region_size = if layout == Layout::Grids { side } else { rows.max(columns) };
        if layout == Layout::Lines && side < region_size {
            return Err(Error::invalid(format!("{side} digits cannot fill a line of {region_size}")));
        }
        let shape = Shape {
            box_height: 1,
            box_width: region_size as u8,
            side: side as u8,
            rows: rows as u8,
            columns: columns as u8,
            region_size: region_size as u8,
            lowest_value: *values.start() as u8,
            layout,
            extra_cells: 0,
        };
        shape.with_extra_cells(0)
    }

    /// The board for overlapping grids of this shape.
    pub(crate) fn overlapping(self, rows: usize, columns: usize) -> Result<Shape, Error> {
        if !self.is_regular() {
            return Err(Error::invalid("grids that overlap have a regular shape"));
        }
        Shape::board(Layout::Grids, rows, columns, self.values())?
            .with_boxes(self.box_height(), self.box_width())
    }

    /// The shape whose regions have so many cells, without boxes.
    pub(crate) fn with_region_size(self, size: usize) -> Result<Shape, Error> {
        if !(1..=Shape::MAX_VARIANT_SIDE).contains(&size)
            || self.layout == Layout::Grids && size != self.side()
        {
            return Err(Error::invalid(format!("a region cannot have {size} cells")));
        }
        Ok(Shape { box_height: 1, box_width: size as u8, region_size: size as u8, ..self }.settled())
    }

    /// The shape with these boxes, which tile it. A height of 1 means none.
    pub(crate) fn with_boxes(self, height: usize, width: usize) -> Result<Shape, Error> {
        let shape = self.with_region_size(height.saturating_mul(width))?;
        if height > 1 && (width == 1 || self.layout == Layout::Raw || !self.is_tiled_by(height, width)) {
            return Err(Error::invalid(format!("{height}x{width} boxes do not tile the board")));
        }
        Ok(Shape { box_height: height as u8, box_width: width as u8, ..shape })
    }

    fn is_tiled_by(self, height: usize, width: usize) -> bool {
        self.layout == Layout::Grids
            || self.rows().is_multiple_of(height) && self.columns().is_multiple_of(width)
    }

    /// The height and width of the squarest boxes of this size that tile the board, lying down if they can.
    pub(crate) fn usual_boxes(self, size: usize) -> Option<(usize, usize)> {
        let shorter_sides = (2..=size.isqrt()).rev().filter(|&side| size.is_multiple_of(side));
        let mut boxes = shorter_sides.flat_map(|side| [(side, size / side), (size / side, side)]);
        boxes.find(|&(height, width)| self.layout != Layout::Raw && self.is_tiled_by(height, width))
    }

    pub(crate) fn with_extra_cells(self, count: usize) -> Result<Shape, Error> {
        if count.saturating_add(self.rows() * self.columns()) > Shape::MAX_VARIANT_CELLS {
            return Err(Error::unsupported(format!(
                "a variant has at most {} cells",
                Shape::MAX_VARIANT_CELLS
            )));
        }
        Ok(Shape { extra_cells: count as u16, ..self }.settled())
    }

    /// The same shape, marked as regular just if it is, so that equal boards have equal shapes.
    fn settled(self) -> Shape {
        /// The smallest side that has boxes.
        const LEAST_SIDE: u8 = 4;
        if !self.has_lines() {
            return self;
        }
        let is_square = [self.rows, self.columns, self.region_size] == [self.side; 3];
        let is_regular =
            is_square && self.side >= LEAST_SIDE && self.lowest_value == 1 && self.extra_cells == 0;
        Shape { layout: if is_regular { Layout::Regular } else { Layout::Lines }, ..self }
    }

    /// The shape in words: "a 6x9 board with the digits 0 to 8".
    pub(crate) fn description(self) -> String {
        let kind = match self.layout {
            Layout::Regular | Layout::Lines => "board",
            Layout::Raw => "raw board",
            Layout::Grids => "board of overlapping grids",
        };
        let (lowest, highest) = self.values().into_inner();
        let board = format!("a {}x{} {kind} with the digits {lowest} to {highest}", self.rows, self.columns);
        if self.extra_cells == 0 { board } else { format!("{board} and {} extra cells", self.extra_cells) }
    }

    /// What follows the box in the text of an irregular shape: ` lines 6x9 0-8 +2`.
    pub(super) fn write_sizes(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name =
            LAYOUT_NAMES.iter().find(|&&(layout, _)| layout == self.layout).map_or("", |&(_, name)| name);
        let (lowest, highest) = self.values().into_inner();
        write!(f, " {name} {}x{} {lowest}-{highest} +{}", self.rows, self.columns, self.extra_cells)
    }

    /// Reads what any shape prints.
    #[cfg(feature = "serde")]
    pub(crate) fn from_text(text: &str) -> Result<Shape, Error> {
        let [boxes, layout, size, values, extra] = text.split(' ').collect::<Vec<_>>()[..] else {
            return text.parse();
        };
        let malformed = || Error::invalid(format!("`{text}` is not a shape"));
        let pair = |word: &str, separator| -> Result<(usize, usize), Error> {
            let numbers = word.split_once(separator).and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
            numbers.ok_or_else(malformed)
        };
        let &(layout, _) = LAYOUT_NAMES.iter().find(|&&(_, name)| name == layout).ok_or_else(malformed)?;
        let (height, width) = pair(boxes, 'x')?;
        let (rows, columns) = pair(size, 'x')?;
        let (lowest, highest) = pair(values, '-')?;
        let extra = extra.parse().map_err(|_| malformed())?;
        Shape::board(layout, rows, columns, lowest..=highest)?
            .with_boxes(height, width)?
            .with_extra_cells(extra)
    }
}
