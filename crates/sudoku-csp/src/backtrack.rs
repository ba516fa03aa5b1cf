//! The blind baseline.

use sudoku_core::{Backend, Capabilities, Digits, End, Factory, Halt, Puzzle, Search};

use crate::trace;

/// The backend `backtrack`: cells in reading order, digits in ascending order, and no look ahead.
pub fn backtrack() -> Factory {
    Factory::new("backtrack", "Blind backtracking: cells and digits in a fixed order", |_| Backtrack)
}

struct Backtrack;

impl Backend for Backtrack {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete().with_step("a digit placed")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let mut backtracks = 0;
        let end = fill(puzzle, search, &mut backtracks);
        search.add("backtracks", backtracks);
        end
    }
}

struct Blank {
    cell: usize,
    houses: &'static [usize],
    candidates: Digits,
}

fn fill(puzzle: &Puzzle, search: &mut Search, backtracks: &mut u64) -> Result<End, Halt> {
    let (shape, mut grid) = (puzzle.shape(), puzzle.givens().clone());
    let blanks: Vec<Blank> = (puzzle.candidates().into_iter().enumerate())
        .filter(|&(cell, _)| grid.get(cell).is_none())
        .map(|(cell, candidates)| Blank { cell, houses: shape.houses_of(cell), candidates })
        .collect();
    // Otherwise the search would fill every earlier blank in every way before it met this one.
    if blanks.iter().any(|blank| blank.candidates.is_empty()) {
        return Ok(End::Exhausted);
    }
    let mut placed = vec![Digits::NONE; shape.house_count()];
    // For each filled blank, its digit and those still to be tried.
    let mut stack: Vec<(Digits, Digits)> = Vec::with_capacity(blanks.len());
    loop {
        let mut untried = match blanks.get(stack.len()) {
            Some(blank) => blank.houses.iter().fold(blank.candidates, |free, &house| free - placed[house]),
            None => search.found(&grid).map(|()| Digits::NONE)?,
        };
        let digit = loop {
            if let Some(digit) = untried.first() {
                break digit;
            }
            let Some((digit, rest)) = stack.pop() else { return Ok(End::Exhausted) };
            blanks[stack.len()].houses.iter().for_each(|&house| placed[house] -= digit);
            untried = rest;
            *backtracks += 1;
            trace::backtrack(search, stack.len() + 1);
        };
        search.step()?;
        let (blank, only) = (&blanks[stack.len()], Digits::only(digit));
        blank.houses.iter().for_each(|&house| placed[house] |= only);
        grid.set(blank.cell, digit);
        stack.push((only, untried - only));
        trace::guess(search, stack.len(), blank.cell, digit);
    }
}
