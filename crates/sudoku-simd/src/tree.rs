//! The search tree: what to do with a position once propagation has judged it. Both layouts share it.

use sudoku_core::{Halt, Search};

use crate::state::{self, State};
use crate::vector::Vector;

/// The candidates of one puzzle, in some layout.
pub(crate) trait Position: Copy {
    /// Keeps the cell's lowest candidate, and returns the position with its other candidates.
    fn split(&mut self, cell: usize) -> Self;
    fn state(&self) -> State;
}

/// A position that waits to be searched.
#[derive(Clone, Copy)]
pub(crate) struct Node<P> {
    pub(crate) position: P,
    /// Each solution below this node stands for 2 to this power.
    pub(crate) doublings: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Dead,
    Solved,
    Guess(usize),
    /// A fixed point whose open cells all have two candidates. Then each digit has two places in a house,
    /// and taking the other candidate everywhere turns one solution into another. So the two branches of
    /// a guess have equally many solutions, and a count needs only one.
    MirroredGuess(usize),
}

/// Acts on a verdict, and says whether `node` is still to be searched. If not, the caller takes another.
#[inline(always)]
pub(crate) fn advance<V: Vector, P: Position>(
    verdict: Verdict,
    node: &mut Node<P>,
    pending: &mut Vec<Node<P>>,
    search: &mut Search,
) -> Result<bool, Halt> {
    match verdict {
        Verdict::Dead => return Ok(false),
        Verdict::Solved if search.wants_grids() => search.found(&state::grid::<V>(node.position.state()))?,
        Verdict::Solved => search.found_many(1 << node.doublings)?,
        Verdict::MirroredGuess(cell) if !search.wants_grids() => {
            search.step()?;
            node.position.split(cell);
            node.doublings += 1;
        }
        Verdict::Guess(cell) | Verdict::MirroredGuess(cell) => {
            search.step()?;
            pending.push(Node { position: node.position.split(cell), doublings: node.doublings });
        }
    }
    Ok(!matches!(verdict, Verdict::Solved))
}
