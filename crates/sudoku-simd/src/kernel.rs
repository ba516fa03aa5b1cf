//! Propagation and the choice of a guess, written once for both layouts and every instruction set.

use crate::vector::Vector;

pub(crate) const ALL_DIGITS: u16 = 0x1ff;

/// A loop over `0..$count`, for a count up to 3, unrolled so that its arrays stay in registers.
macro_rules! unroll {
    ($index:ident < $count:expr => $body:expr) => {{
        unroll!(@at 0, $index, $count, $body);
        unroll!(@at 1, $index, $count, $body);
        unroll!(@at 2, $index, $count, $body);
    }};
    (@at $value:literal, $index:ident, $count:expr, $body:expr) => {
        let $index: usize = $value;
        if $index < $count {
            $body;
        }
    };
}

/// The direction of the lines: rows run across a band, and columns down a stack.
pub(crate) const ACROSS: bool = false;
pub(crate) const DOWN: bool = true;

/// A grid of candidate masks in vectors.
///
/// Arrays of three hold a value for each box along a line. Where the boxes are in the lanes instead,
/// only the first of the three is used.
pub(crate) trait Board {
    type V: Vector;
    /// The boxes along a line that have vectors of their own: 3 or 1.
    const SPAN: usize;

    /// The cell in this row and column of the box in this band and stack.
    fn cell(&mut self, band: usize, stack: usize, row: usize, column: usize) -> &mut Self::V;
    /// What a row or a column of a chute adds to the numbers of its cells, from 0 to 80.
    fn line_number<const WAY: bool>(chute: usize, line: usize) -> Self::V;
    /// The values of the two other boxes along the line of box `at`.
    fn others<const WAY: bool>(values: &[Self::V; 3], at: usize) -> (Self::V, Self::V);
}

/// Combines the values of the three boxes along a line.
macro_rules! fold {
    ($way:expr, $values:expr, |$a:ident, $b:ident| $combined:expr) => {{
        let (second, third) = B::others::<{ $way }>(&$values, 0);
        let ($a, $b) = ($values[0], second);
        let ($a, $b) = ($combined, third);
        $combined
    }};
}

/// Cell `k` of the triad that `line` of a chute (a band or a stack) shares with box `at`.
#[inline(always)]
fn triad_cell<B: Board, const WAY: bool>(
    board: &mut B,
    chute: usize,
    line: usize,
    at: usize,
    k: usize,
) -> &mut B::V {
    if WAY == ACROSS { board.cell(chute, at, line, k) } else { board.cell(at, chute, k, line) }
}

/// Propagates within one chute. Returns the sums of its masks before and after, which differ if it changed.
#[inline(always)]
fn prune<B: Board, const WAY: bool>(board: &mut B, chute: usize, broken: &mut B::V) -> (B::V, B::V) {
    let (zero, all) = (B::V::splat(0), B::V::splat(ALL_DIGITS));
    let (mut before, mut after) = (zero, zero);
    // For each triad: the digits that it may hold, may hold in two cells, has placed, and must hold.
    let mut may = [[zero; 3]; 3];
    let (mut twice, mut placed, mut must) = (may, may, may);
    // For each cell: its candidates, or nothing if it has just one.
    let mut open = [may; 3];
    unroll!(line < 3 => unroll!(at < B::SPAN => {
        let mut cells = [zero; 3];
        unroll!(k < 3 => {
            cells[k] = *triad_cell::<B, WAY>(board, chute, line, at, k);
            open[line][at][k] = cells[k].when(cells[k].drop_lowest());
        });
        let ([a, b, c], [x, y, z]) = (cells, open[line][at]);
        before = before + (a + b + c);
        may[line][at] = a | b | c;
        twice[line][at] = (a & b) | ((a | b) & c);
        // A sum is a union unless two singles clash, and the pass in the other direction catches that.
        placed[line][at] = (a + b + c) - (x + y + z);
    }));
    // A digit with no other place in the line, or none in the box, is locked in the triad.
    unroll!(line < 3 => unroll!(at < B::SPAN => {
        let (left, right) = B::others::<WAY>(&may[line], at);
        let rest_of_box = may[(line + 1) % 3][at] | may[(line + 2) % 3][at];
        must[line][at] = placed[line][at] | all.without((left | right) & rest_of_box);
    }));
    unroll!(line < 3 => unroll!(at < B::SPAN => {
        let (here, (left, right)) = (must[line][at], B::others::<WAY>(&must[line], at));
        let taken = left | right | must[(line + 1) % 3][at] | must[(line + 2) % 3][at];
        *broken = *broken | here.without(may[line][at].without(taken));
        // A triad that must hold three digits has no room for another.
        let optional = all.without(here);
        let barred = taken | placed[line][at] | optional.when(here.drop_lowest().drop_lowest());
        // A digit that the triad must hold, and only one cell can, is all that this cell keeps.
        let not_hidden = optional | twice[line][at];
        unroll!(k < 3 => {
            let (cell, open) = (triad_cell::<B, WAY>(board, chute, line, at, k), open[line][at][k]);
            *cell = cell.without(open & (barred | not_hidden.when(open.without(not_hidden))));
            after = after + *cell;
        });
    }));
    (before, after)
}

/// What a sweep showed, with a bit for each puzzle. In the lone layout, a bit for each box.
pub(crate) struct Progress {
    /// No contradiction was met.
    pub(crate) alive: u32,
    /// The stacks yielded nothing, so that a guess is likely to be worth more than another sweep.
    pub(crate) stalled: u32,
    /// Neither did the bands: this is a fixed point.
    pub(crate) quiet: u32,
    /// The masks have the sum of a full grid.
    pub(crate) looks_full: u32,
}

/// Propagates once through the bands and once through the stacks.
#[inline(always)]
pub(crate) fn sweep<B: Board>(board: &mut B) -> Progress {
    let zero = B::V::splat(0);
    let (mut broken, mut start, mut middle, mut end) = (zero, zero, zero, zero);
    for band in 0..B::SPAN {
        start = start + prune::<B, ACROSS>(board, band, &mut broken).0;
    }
    for stack in 0..B::SPAN {
        let (before, after) = prune::<B, DOWN>(board, stack, &mut broken);
        (middle, end) = (middle + before, end + after);
    }
    Progress {
        alive: broken.is_zero().bits(),
        stalled: end.equals(middle).bits(),
        quiet: end.equals(start).bits(),
        looks_full: end.equals(B::V::splat(ALL_DIGITS * (B::SPAN * B::SPAN) as u16)).bits(),
    }
}

/// Of the grids that look full, those that are solutions: no cell is empty and no house lacks a digit.
///
/// This costs a twentieth of the sweep that would otherwise have to confirm them.
#[inline(always)]
pub(crate) fn solved<B: Board>(board: &mut B) -> u32 {
    let (zero, all) = (B::V::splat(0), B::V::splat(ALL_DIGITS));
    let (mut everywhere, mut smallest) = (all, all);
    let mut down = [[[zero; 3]; 3]; 3];
    unroll!(band < B::SPAN => {
        let mut boxes = [zero; 3];
        unroll!(row < 3 => {
            let mut across = [zero; 3];
            unroll!(stack < B::SPAN => {
                unroll!(column < 3 => {
                    let cell = *board.cell(band, stack, row, column);
                    smallest = smallest.min(cell);
                    across[stack] = across[stack] | cell;
                    down[stack][column][band] = down[stack][column][band] | cell;
                });
                boxes[stack] = boxes[stack] | across[stack];
            });
            everywhere = everywhere & fold!(ACROSS, across, |a, b| a | b);
        });
        unroll!(stack < B::SPAN => everywhere = everywhere & boxes[stack]);
    });
    unroll!(stack < B::SPAN => unroll!(column < 3 => {
        everywhere = everywhere & fold!(DOWN, down[stack][column], |a, b| a | b);
    }));
    everywhere.equals(all).without(smallest.is_zero()).bits()
}

/// Where to guess.
pub(crate) struct Choice<V> {
    /// The cell's number in the low seven bits.
    pub(crate) key: V,
    /// Some cell has no candidate.
    pub(crate) has_empty: u32,
    /// Some cell has more than one.
    pub(crate) has_open: u32,
    /// No cell has more than two.
    pub(crate) all_pairs: u32,
}

/// Picks the cell with the fewest candidates, then with the most open peers.
///
/// Open cells in the cell's own two triads count against it, since they gain least from the guess. On
/// the hardest puzzles that alone saves a quarter of the guesses.
///
/// A key is `score << 7 | cell`, so the best is a plain maximum.
#[inline(always)]
pub(crate) fn choose<B: Board>(board: &mut B) -> Choice<B::V> {
    // Both are indexed by the number of candidates. A rank counts double, and the peers move a score by
    // less than 100, so an open cell always beats a filled one.
    const PEER_WEIGHT: [u8; 16] = [0, 0, 3, 3, 4, 4, 4, 4, 4, 4, 0, 0, 0, 0, 0, 0];
    const RANK: [u8; 16] = [0, 0, 160, 105, 75, 70, 68, 65, 62, 60, 0, 0, 0, 0, 0, 0];
    /// A line less three times its own triad is at least -24. This keeps each such term above zero.
    const BIAS: u16 = 24 << 7;
    let zero = B::V::splat(0);
    let (mut smallest, mut largest) = (B::V::splat(9), zero);
    // The weights of the triads, and the ranks of the cells.
    let (mut across, mut down) = ([[[zero; 3]; 3]; 3], [[[zero; 3]; 3]; 3]);
    let mut ranks = [[[[zero; 3]; 3]; 3]; 3];
    unroll!(band < B::SPAN => unroll!(stack < B::SPAN => {
        let mut weights = [[zero; 3]; 3];
        unroll!(row < 3 => unroll!(column < 3 => {
            let size = board.cell(band, stack, row, column).count();
            (smallest, largest) = (smallest.min(size), largest.max(size));
            ranks[band][stack][row][column] = size.look_up(RANK).shift_left(8);
            weights[row][column] = size.look_up(PEER_WEIGHT);
        }));
        unroll!(line < 3 => {
            across[band][line][stack] = (weights[line][0] + weights[line][1] + weights[line][2]).shift_left(7);
            down[stack][line][band] = (weights[0][line] + weights[1][line] + weights[2][line]).shift_left(7);
        });
    }));
    let mut columns = [[zero; 3]; 3];
    unroll!(stack < B::SPAN => unroll!(column < 3 => {
        let weight = fold!(DOWN, down[stack][column], |a, b| a + b);
        columns[stack][column] = weight + (B::line_number::<DOWN>(stack, column) + B::V::splat(BIAS));
    }));
    let mut best = zero;
    unroll!(band < B::SPAN => {
        let mut rows = [zero; 3];
        unroll!(row < 3 => {
            let weight = fold!(ACROSS, across[band][row], |a, b| a + b);
            rows[row] = weight + (B::line_number::<ACROSS>(band, row) + B::V::splat(BIAS));
        });
        unroll!(stack < B::SPAN => {
            let (mut by_column, mut in_box, mut best_in_box) = ([zero; 3], zero, zero);
            unroll!(column < 3 => {
                let own = down[stack][column][band];
                (by_column[column], in_box) = (columns[stack][column] - (own + own + own), in_box + own);
            });
            unroll!(row < 3 => {
                let ([a, b, c], own) = (ranks[band][stack][row], across[band][row][stack]);
                let [x, y, z] = by_column;
                let key = (a + x).max(b + y).max(c + z) + (rows[row] - (own + own + own));
                best_in_box = best_in_box.max(key);
            });
            best = best.max(best_in_box + in_box);
        });
    });
    if B::SPAN == 1 {
        best = fold!(ACROSS, [best; 3], |a, b| a.max(b));
        best = fold!(DOWN, [best; 3], |a, b| a.max(b));
    }
    let two = B::V::splat(2);
    Choice {
        key: best,
        has_empty: smallest.is_zero().bits(),
        has_open: largest.max(two).equals(largest).bits(),
        all_pairs: largest.max(two).equals(two).bits(),
    }
}
