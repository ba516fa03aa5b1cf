//! Which rules and givens leave a puzzle without a solution.
//!
//! Each part is left out in turn. If the others still clash, the search says which of them that rests on, and only those
//! are kept. So each part that is left at the end is needed.

use sudoku_core::{Error, Halt, Origin, Puzzle, Watch};
use sudoku_lcg::{Answer, Assumption, Inquiry};

use super::{Part, keeping, parts};

/// Some rules and givens that leave no solution, even without the others. The board and its regions always count.
#[derive(Clone, Debug)]
pub struct Clash {
    rules: Vec<usize>,
    cells: Vec<usize>,
    slips: Vec<usize>,
}

impl Clash {
    /// The places in [`Puzzle::rules`] of its rules, in ascending order.
    pub fn rules(&self) -> &[usize] {
        &self.rules
    }

    /// The cells of its givens and pencilmarks, in ascending order.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }

    /// Those of the cells whose given alone stands between the whole puzzle and a solution. If one given was
    /// miscopied, it is among them.
    pub fn slips(&self) -> &[usize] {
        &self.slips
    }

    /// The puzzle that it came from, with nothing else left in it.
    pub fn puzzle(&self, whole: &Puzzle) -> Result<Puzzle, Error> {
        keeping(whole, &self.parts())
    }

    pub(super) fn of_everything(puzzle: &Puzzle) -> Clash {
        Clash::of(&parts(puzzle))
    }

    fn of(parts: &[Part]) -> Clash {
        let mut clash = Clash { rules: Vec::new(), cells: Vec::new(), slips: Vec::new() };
        for &part in parts {
            match part {
                Part::Rule(number) => clash.rules.push(number),
                Part::Cell(cell) => clash.cells.push(cell),
            }
        }
        clash
    }

    fn parts(&self) -> Vec<Part> {
        self.rules.iter().copied().map(Part::Rule).chain(self.cells.iter().copied().map(Part::Cell)).collect()
    }

    /// Makes it minimal, and finds the slips. It is a clash whenever that stops.
    pub(super) fn narrow(&mut self, puzzle: &Puzzle, watch: &Watch) -> Result<(), Halt> {
        let all = self.parts();
        let mut inquiry = Inquiry::new(puzzle, &all.iter().copied().map(origin).collect::<Vec<_>>(), watch)?;
        let mut clash_without = |parts: &[Part], spared: Option<Part>| {
            let others: Vec<Part> = parts.iter().copied().filter(|&part| Some(part) != spared).collect();
            let assumptions: Vec<Assumption> =
                others.iter().map(|&part| Assumption::Keep(origin(part))).collect();
            Ok::<_, Halt>(match inquiry.ask(&assumptions, watch)? {
                Answer::Clash(places) => {
                    Some(places.into_iter().map(|place| others[place]).collect::<Vec<_>>())
                }
                _ => None,
            })
        };
        for spared in [None].into_iter().chain(all.iter().copied().map(Some)) {
            let parts = self.parts();
            if spared.is_none_or(|part| parts.contains(&part))
                && let Some(fewer) = clash_without(&parts, spared)?
            {
                *self = Clash::of(&fewer);
            }
        }
        // A given that mends the puzzle is in every clash, and so in this one.
        for cell in self.cells.clone() {
            if clash_without(&all, Some(Part::Cell(cell)))?.is_none() {
                self.slips.push(cell);
            }
        }
        Ok(())
    }
}

fn origin(part: Part) -> Origin {
    match part {
        Part::Cell(cell) => Origin::Given(cell),
        Part::Rule(number) => Origin::Rule(number),
    }
}
