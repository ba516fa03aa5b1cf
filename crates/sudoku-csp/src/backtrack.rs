//! The blind baseline.

use std::borrow::Cow;

use sudoku_core::{
    Backend, Capabilities, Digits, End, Factory, Grid, Halt, Marking, PrimitiveKind, Puzzle, RuleClass,
    Scene, Search,
};

use crate::checks::Checks;
use crate::trace::placement;

/// The backend `backtrack`: cells in reading order, digits in ascending order, and no look ahead.
pub fn backtrack() -> Factory {
    Factory::new("backtrack", "Blind backtracking: cells and digits in a fixed order", |_| Backtrack)
}

struct Backtrack;

impl Backend for Backtrack {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete()
            .with_step("a digit placed")
            .with_rules(RuleClass::All)
            .with_primitives(PrimitiveKind::ALL)
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let (shape, grid) = (puzzle.shape(), puzzle.givens().clone());
        let open = puzzle.candidates().into_iter().enumerate().filter(|&(cell, _)| grid.get(cell).is_none());
        let blanks = open
            .map(|(cell, candidates)| Blank { cell, candidates, houses: shape.houses_of(cell) })
            .collect();
        run(blanks, &mut Houses { placed: vec![Digits::NONE; shape.house_count()], grid }, search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let problem = search.problem(puzzle)?;
        let blank = |(cell, &candidates)| Blank { cell, candidates, houses: &[] };
        run(problem.candidates().iter().enumerate().map(blank).collect(), &mut Checks::new(&problem), search)
    }
}

/// The cells that are filled so far, and which digits go with them.
pub(crate) trait Past {
    fn fitting(&mut self, blank: &Blank) -> Digits;

    fn place(&mut self, blank: &Blank, digit: usize);

    fn take_back(&mut self, _blank: &Blank, _digit: usize) {}

    /// The grid, once every blank is filled.
    fn solution(&self) -> Cow<'_, Grid>;
}

pub(crate) struct Blank {
    pub(crate) cell: usize,
    pub(crate) candidates: Digits,
    houses: &'static [usize],
}

/// A classic grid, with the digits that have been placed in each house.
struct Houses {
    grid: Grid,
    placed: Vec<Digits>,
}

impl Past for Houses {
    fn fitting(&mut self, blank: &Blank) -> Digits {
        blank.houses.iter().fold(blank.candidates, |free, &house| free - self.placed[house])
    }

    fn place(&mut self, blank: &Blank, digit: usize) {
        self.grid.set(blank.cell, digit);
        for &house in blank.houses {
            self.placed[house] |= Digits::only(digit);
        }
    }

    fn take_back(&mut self, blank: &Blank, digit: usize) {
        for &house in blank.houses {
            self.placed[house] -= Digits::only(digit);
        }
    }

    fn solution(&self) -> Cow<'_, Grid> {
        Cow::Borrowed(&self.grid)
    }
}

fn run(blanks: Vec<Blank>, past: &mut impl Past, search: &mut Search) -> Result<End, Halt> {
    let mut backtracks = 0;
    let end = fill(&blanks, past, search, &mut backtracks);
    search.add("backtracks", backtracks);
    end
}

fn fill(
    blanks: &[Blank],
    past: &mut impl Past,
    search: &mut Search,
    backtracks: &mut u64,
) -> Result<End, Halt> {
    // Otherwise the search would fill every earlier blank in every way before it met this one.
    if blanks.iter().any(|blank| blank.candidates.is_empty()) {
        return Ok(End::Exhausted);
    }
    // For each filled blank, its digit and those still to be tried.
    let mut stack: Vec<(usize, Digits)> = Vec::with_capacity(blanks.len());
    loop {
        let mut untried = match blanks.get(stack.len()) {
            Some(blank) => past.fitting(blank),
            None => {
                search.found(&past.solution())?;
                Digits::NONE
            }
        };
        let digit = loop {
            if let Some(digit) = untried.first() {
                break digit;
            }
            let Some((digit, rest)) = stack.pop() else { return Ok(End::Exhausted) };
            past.take_back(&blanks[stack.len()], digit);
            untried = rest;
            *backtracks += 1;
            if search.is_traced() {
                trace_backtrack(blanks, &stack, digit, search);
            }
        };
        search.step()?;
        let blank = &blanks[stack.len()];
        past.place(blank, digit);
        stack.push((digit, untried - Digits::only(digit)));
        if search.is_traced() {
            trace_guess(blanks, &stack, digit, search);
        }
    }
}

/// The stack ends with the digit.
#[cold]
fn trace_guess(blanks: &[Blank], stack: &[(usize, Digits)], digit: usize, search: &mut Search) {
    let cell = blanks[stack.len() - 1].cell;
    search.show_each("guess", &placement(stack.len(), cell, digit), |scene, names| {
        place_all(blanks, stack, scene);
        scene.mark(cell, Digits::only(digit), Marking::Placed);
        scene.text =
            format!("{} is the lowest digit that fits and has not been tried.", names.candidate(cell, digit));
    });
}

/// The stack has just lost the digit.
#[cold]
fn trace_backtrack(blanks: &[Blank], stack: &[(usize, Digits)], digit: usize, search: &mut Search) {
    let cell = blanks[stack.len()].cell;
    search.show_each("backtrack", &[("depth", (stack.len() + 1) as f64)], |scene, names| {
        place_all(blanks, stack, scene);
        // In a variant a given is a blank with one candidate, and it stays on the grid.
        let is_given = scene.grid.get(cell).is_some();
        if !is_given {
            scene.mark(cell, Digits::only(digit), Marking::RuledOut);
        }
        let next = blanks.get(stack.len() + 1).map(|blank| blank.cell);
        scene.area.extend(next);
        let why = next.map_or("The grid was full".into(), |next| {
            format!("{} has no digit left to try", names.cell(next))
        });
        let deed = if is_given { "steps back over the given" } else { "takes back" };
        scene.text = format!("{why}, so it {deed} {}.", names.candidate(cell, digit));
    });
}

fn place_all(blanks: &[Blank], stack: &[(usize, Digits)], scene: &mut Scene) {
    for (blank, &(digit, _)) in blanks.iter().zip(stack) {
        scene.place(blank.cell, digit);
    }
}
