//! A second solution that differs little from the first.

use sudoku_core::{Grid, Halt, Puzzle, Rng, Watch};
use sudoku_lcg::{Answer, Assumption, Inquiry};

/// It starts afresh this often, since which cells it ends with depends on the order.
const TRIES: u64 = 8;

/// The cells in which two solutions differ. Not part of the public API.
#[doc(hidden)]
pub fn differences(first: &Grid, second: &Grid) -> Vec<usize> {
    first.filled().filter(|&(cell, digit)| second.get(cell) != Some(digit)).map(|(cell, _)| cell).collect()
}

/// Replaces the rival by ever closer ones. In the end, no solution differs in only some of its cells.
pub(super) fn bring_closer(
    puzzle: &Puzzle,
    first: &Grid,
    rival: &mut Grid,
    watch: &Watch,
) -> Result<(), Halt> {
    let mut inquiry = Inquiry::new(puzzle, &[], watch)?;
    let start = rival.clone();
    for seed in 0..TRIES {
        let mut closest = start.clone();
        let mut order = differences(first, &start);
        Rng::new(seed).shuffle(&mut order);
        for cell in order {
            if closest.get(cell) == first.get(cell) {
                continue;
            }
            // All that agrees stays, and this cell agrees too.
            let agreeing =
                first.filled().filter(|&(other, digit)| other == cell || closest.get(other) == Some(digit));
            let holds = agreeing.map(|(cell, digit)| Assumption::Holds(cell, digit));
            let assumptions: Vec<_> = holds.chain([Assumption::OtherThan(first.clone())]).collect();
            if let Answer::Solution(closer) = inquiry.ask(&assumptions, watch)? {
                closest = closer;
            }
            if differences(first, &closest).len() < differences(first, rival).len() {
                rival.clone_from(&closest);
            }
        }
    }
    Ok(())
}
