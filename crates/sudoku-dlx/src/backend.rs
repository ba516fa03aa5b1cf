//! Sudoku on top of the exact-cover solver.

use sudoku_core::{Backend, Capabilities, Cover, End, Factory, Halt, Puzzle, Search};

use crate::algorithm::Observer;
use crate::{Choice, ExactCover, Structure};

/// The backend `dlx`, with the options `column=fewest|first` and `structure=links|cells`.
pub fn factory() -> Factory {
    Factory::new("dlx", "Exact cover by Algorithm X on Dancing Links", |options| Dlx {
        choice: options.choice(
            "column",
            &[("fewest", Choice::Fewest), ("first", Choice::First)],
            "the constraint to branch on: one with the fewest options, or the first open one",
        ),
        structure: options.choice(
            "structure",
            &[("links", Structure::Links), ("cells", Structure::Cells)],
            "Dancing Links (linked lists) or dancing cells (sparse sets)",
        ),
    })
}

struct Dlx {
    choice: Choice,
    structure: Structure,
}

impl Backend for Dlx {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete().with_step("an option selected")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let cover = Cover::reduced(puzzle);
        let mut problem = ExactCover::new(cover.constraints().len())?
            .with_choice(self.choice)
            .with_structure(self.structure);
        for option in 0..cover.options().len() {
            problem.add_option(cover.constraints_of(option))?;
        }
        let mut reporter = Reporter { cover: &cover, search, guesses: 0, dead_ends: 0 };
        let end = problem.search(&mut reporter);
        reporter.search.add("guesses", reporter.guesses);
        reporter.search.add("dead-ends", reporter.dead_ends);
        end.map(|()| End::Exhausted)
    }
}

/// Tells the caller, in terms of cells and digits, what Algorithm X does.
struct Reporter<'a, 'b> {
    cover: &'a Cover,
    search: &'a mut Search<'b>,
    guesses: u64,
    dead_ends: u64,
}

impl Observer for Reporter<'_, '_> {
    type Stop = Halt;

    fn solution(&mut self, options: &[usize]) -> Result<(), Halt> {
        if self.search.wants_grids() {
            self.search.found(&self.cover.decode(options.iter().copied()))
        } else {
            self.search.found_many(1)
        }
    }

    fn step(&mut self) -> Result<(), Halt> {
        self.search.step()
    }

    fn guess(&mut self, depth: usize, option: usize) {
        self.guesses += 1;
        if self.search.is_traced() {
            let candidate = self.cover.options()[option];
            let (cell, digit) = (candidate.cell() as f64, candidate.digit() as f64);
            self.search.trace("guess", &[("depth", depth as f64), ("cell", cell), ("digit", digit)]);
        }
    }

    fn backtrack(&mut self, depth: usize) {
        self.search.trace("backtrack", &[("depth", depth as f64)]);
    }

    fn dead_end(&mut self) {
        self.dead_ends += 1;
    }
}
