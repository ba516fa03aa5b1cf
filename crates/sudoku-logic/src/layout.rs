//! Which cells constrain which: all that the techniques know of a puzzle's rules.

use std::sync::{Arc, Mutex};

use sudoku_core::Shape;

/// What sort of house it is, in the order that the scale scans them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A box, or the region of a jigsaw.
    Box,
    Column,
    Row,
    /// The cells at one place of every box.
    DisjointGroup,
    Window,
    /// One with no family that divides up the grid, such as a diagonal.
    Other,
}

/// Where a cell sits in one of its houses.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub(crate) house: usize,
    pub(crate) slot: usize,
}

/// The rows and the columns of one square grid, in order. A samurai has five such grids.
#[derive(Debug)]
pub(crate) struct Lattice {
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
}

/// What a layout is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A classic puzzle.
    Classic,
    /// Rating a variant, where a technique must find no more than it does on the scale.
    Rating,
    /// Solving a variant, where a technique may find all that it can.
    Solving,
}

/// The houses of a board, and the pairs of cells that must differ. Houses go by their numbers.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) purpose: Purpose,
    /// The cells, without the gaps between overlapping grids.
    pub(crate) cells: Vec<usize>,
    /// For each house, its cells.
    pub(crate) houses: Vec<Vec<usize>>,
    pub(crate) kinds: Vec<Kind>,
    /// The houses by their kinds.
    pub(crate) scan_order: Vec<usize>,
    pub(crate) lattices: Vec<Lattice>,
    /// For each cell, its houses in ascending order.
    pub(crate) houses_of: Vec<Vec<usize>>,
    /// For each cell, its place in each of its houses, the box first.
    pub(crate) seats: Vec<Vec<Seat>>,
    /// For each cell, the cells that must differ from it.
    pub(crate) peers: Vec<Vec<usize>>,
    /// For each cell, those of its peers that share no house with it, such as those a knight's move away.
    pub(crate) stray_peers: Vec<Vec<usize>>,
    /// For each cell, the cells whose digits must not be one more or one less than its own.
    pub(crate) neighbours: Vec<Vec<usize>>,
    sight: Table,
    membership: Table,
}

impl Layout {
    /// A layout in which cells differ if they share a house.
    pub(crate) fn new(shape: Shape, purpose: Purpose, houses: Vec<(Kind, Vec<usize>)>) -> Layout {
        let count = shape.cell_count();
        let (kinds, houses): (Vec<Kind>, Vec<Vec<usize>>) = houses.into_iter().unzip();
        let mut scan_order: Vec<usize> = (0..houses.len()).collect();
        scan_order.sort_by_key(|&house| kinds[house]);
        let mut layout = Layout {
            purpose,
            cells: (0..count).collect(),
            scan_order,
            lattices: Vec::new(),
            houses_of: vec![Vec::new(); count],
            seats: vec![Vec::new(); count],
            peers: vec![Vec::new(); count],
            stray_peers: vec![Vec::new(); count],
            neighbours: vec![Vec::new(); count],
            sight: Table::new(count, count),
            membership: Table::new(count, houses.len()),
            kinds,
            houses,
        };
        for (house, cells) in layout.houses.iter().enumerate() {
            for (&cell, slot) in cells.iter().zip(1..) {
                layout.houses_of[cell].push(house);
                layout.seats[cell].push(Seat { house, slot });
                layout.membership.insert(cell, house);
                for &peer in cells {
                    if peer != cell && layout.sight.insert(cell, peer) {
                        layout.peers[cell].push(peer);
                    }
                }
            }
        }
        for seats in &mut layout.seats {
            seats.sort_by_key(|seat| layout.kinds[seat.house] != Kind::Box);
        }
        layout
    }

    /// The rows, columns and boxes of a shape, numbered as in [`Shape::house`]. It is made once.
    pub(crate) fn classic(shape: Shape) -> Arc<Layout> {
        static MADE: Mutex<Vec<(Shape, Arc<Layout>)>> = Mutex::new(Vec::new());
        let mut made = MADE.lock().expect("no thread panicked");
        if let Some((_, layout)) = made.iter().find(|(own, _)| *own == shape) {
            return layout.clone();
        }
        let side = shape.side();
        let kinds = [Kind::Row, Kind::Column, Kind::Box].into_iter().flat_map(|kind| vec![kind; side]);
        let houses = kinds.zip(shape.houses().map(<[usize]>::to_vec)).collect();
        let layout = Arc::new(Layout {
            lattices: vec![Lattice { rows: (0..side).collect(), columns: (side..2 * side).collect() }],
            peers: (0..shape.cell_count()).map(|cell| shape.peers(cell).to_vec()).collect(),
            ..Layout::new(shape, Purpose::Classic, houses)
        });
        made.push((shape, layout.clone()));
        layout
    }

    /// Makes `peer` a cell that must differ from `cell`, if it is not one yet.
    pub(crate) fn add_peer(&mut self, cell: usize, peer: usize) {
        if self.sight.insert(cell, peer) {
            self.peers[cell].push(peer);
            self.stray_peers[cell].push(peer);
        }
    }

    /// Whether anything but rows, columns and boxes makes cells differ.
    pub(crate) fn has_further_peers(&self) -> bool {
        self.purpose != Purpose::Classic
            && (self.kinds.iter().any(|&kind| kind > Kind::Row)
                || self.stray_peers.iter().any(|peers| !peers.is_empty()))
    }

    /// Whether two cells must differ. No cell sees itself.
    #[inline]
    pub(crate) fn sees(&self, first: usize, second: usize) -> bool {
        self.sight.contains(first, second)
    }

    #[inline]
    pub(crate) fn lies_in(&self, cell: usize, house: usize) -> bool {
        self.membership.contains(cell, house)
    }
}

/// A set of pairs of numbers, with a bit for each.
#[derive(Debug)]
struct Table {
    width: usize,
    words: Vec<u64>,
}

impl Table {
    fn new(height: usize, width: usize) -> Table {
        Table { width, words: vec![0; (height * width).div_ceil(64)] }
    }

    /// Adds a pair, and says whether it is new.
    fn insert(&mut self, row: usize, column: usize) -> bool {
        let is_new = !self.contains(row, column);
        let bit = row * self.width + column;
        self.words[bit / 64] |= 1 << (bit % 64);
        is_new
    }

    #[inline]
    fn contains(&self, row: usize, column: usize) -> bool {
        let bit = row * self.width + column;
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }
}
