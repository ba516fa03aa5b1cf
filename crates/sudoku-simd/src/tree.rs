//! The search tree: what to do with a position once propagation has judged it. Both layouts share it.

use sudoku_core::{Halt, Search};

use crate::state::{self, State};
use crate::vector::Vector;

/// The candidates of one puzzle, where they are being worked on.
pub(crate) trait Position {
    /// Their form on the stack of pending nodes.
    type Saved: Copy;
    const BLANK: Self::Saved;

    /// Keeps the cell's lowest candidate, and writes the position with its other candidates to `rest`.
    fn split(&mut self, cell: usize, rest: &mut Self::Saved);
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

/// Acts on a verdict, and says whether `position` is still to be searched. If not, the caller takes another.
#[inline(always)]
pub(crate) fn advance<V: Vector, P: Position>(
    verdict: Verdict,
    position: &mut P,
    doublings: &mut u32,
    pending: &mut Vec<Node<P::Saved>>,
    search: &mut Search,
) -> Result<bool, Halt> {
    match verdict {
        Verdict::Dead => return Ok(false),
        Verdict::Solved if search.wants_grids() => search.found(&state::grid::<V>(position.state()))?,
        Verdict::Solved => search.found_many(1 << *doublings)?,
        Verdict::MirroredGuess(cell) if !search.wants_grids() => {
            search.step()?;
            position.split(cell, &mut { P::BLANK });
            *doublings += 1;
        }
        Verdict::Guess(cell) | Verdict::MirroredGuess(cell) => {
            search.step()?;
            // It is written in place, since a wide copy of narrow stores would stall.
            let top = pending.len();
            pending.push(Node { position: P::BLANK, doublings: *doublings });
            position.split(cell, &mut pending[top].position);
        }
    }
    Ok(!matches!(verdict, Verdict::Solved))
}
