//! Simple colouring: cells joined by houses with two places for a digit take two colours in turn, and one
//! colour holds the digit throughout.

use sudoku_core::{Candidate, Digits};

use crate::deduction::Proof;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

/// A colour that sees itself is false (a wrap), and so is a candidate that sees both colours (a trap).
pub(crate) fn simple(position: &Position, scan: &mut Scan) -> Flow {
    for digit in position.shape().digits().iter() {
        let candidates = position.among(position.cells(), Digits::only(digit));
        let mut painted = vec![false; position.cells().len()];
        for start in &candidates {
            scan.tick()?;
            let [a, b] = paint(position, digit, start.cell(), &mut painted);
            if b.is_empty() {
                continue;
            }
            scan.poll()?;
            let sees = |cell: usize, color: &[usize]| color.iter().any(|&other| position.sees(cell, other));
            let mut offer = |colors: [&Vec<usize>; 2], first_clashes, victims: Vec<Candidate>| {
                let pattern = position.among(a.iter().chain(&b).copied(), Digits::only(digit));
                let proof = Proof::Coloring { digit, colors: colors.map(Vec::clone), first_clashes };
                scan.offer(
                    Deduction::new(position, Technique::SimpleColoring, proof, pattern).eliminating(victims),
                )
            };
            for colors in [[&a, &b], [&b, &a]] {
                if colors[0].iter().any(|&cell| sees(cell, colors[0])) {
                    offer(colors, true, position.among(colors[0].iter().copied(), Digits::only(digit)))?;
                }
            }
            let trapped = |cell| sees(cell, &a) && sees(cell, &b) && !a.contains(&cell) && !b.contains(&cell);
            offer([&a, &b], false, candidates.iter().copied().filter(|it| trapped(it.cell())).collect())?;
        }
    }
    Ok(())
}

/// The cells of each colour that are joined to `start`, unless they have been painted before.
fn paint(position: &Position, digit: usize, start: usize, painted: &mut [bool]) -> [Vec<usize>; 2] {
    let (mut colors, mut pending) = ([Vec::new(), Vec::new()], vec![(start, 0)]);
    while let Some((cell, color)) = pending.pop() {
        if !std::mem::replace(&mut painted[cell], true) {
            colors[color].push(cell);
            for house in position.houses_of(cell) {
                if position.places(house, digit).len() == 2 {
                    pending.extend(position.spots(house, digit).map(|other| (other, 1 - color)));
                }
            }
        }
    }
    for cells in &mut colors {
        cells.sort();
    }
    colors
}
