//! Sudoku on top of the exact-cover solver.

use sudoku_core::{Backend, Capabilities, Cover, End, Error, Factory, Grid, Halt, Puzzle, Search, Shape};

use crate::algorithm::Observer;
use crate::problem::Columns;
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
        rules: None,
    })
}

struct Dlx {
    choice: Choice,
    structure: Structure,
    /// Kept for the next puzzle of the same shape, since copying the lists is far quicker than making them.
    rules: Option<Rules>,
}

/// The exact-cover problem of an empty grid.
struct Rules {
    cover: Cover,
    problem: ExactCover,
    columns: Columns,
}

impl Rules {
    fn new(shape: Shape, choice: Choice, structure: Structure) -> Result<Rules, Error> {
        let cover = Cover::full(&Grid::empty(shape).into());
        let mut problem =
            ExactCover::new(cover.constraints().len())?.with_choice(choice).with_structure(structure);
        for option in 0..cover.options().len() {
            problem.add_option(cover.constraints_of(option))?;
        }
        Ok(Rules { cover, columns: problem.columns(), problem })
    }
}

/// What [`Cover::fixed`] would list, without building a cover: the denied options, then the givens.
fn fixed(puzzle: &Puzzle) -> impl Iterator<Item = (usize, bool)> {
    let shape = puzzle.shape();
    let option = move |cell: usize, digit: usize| cell * shape.side() + digit - 1;
    let marked = 0..if puzzle.has_pencilmarks() { shape.cell_count() } else { 0 };
    let denied = marked.flat_map(move |cell| {
        (shape.digits() - puzzle.allowed(cell)).iter().map(move |digit| (option(cell, digit), false))
    });
    denied.chain(puzzle.givens().filled().map(move |(cell, digit)| (option(cell, digit), true)))
}

impl Backend for Dlx {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete().with_step("an option selected")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.rules.take_if(|rules| rules.cover.shape() != puzzle.shape());
        let Rules { cover, problem, columns } = match &mut self.rules {
            Some(rules) => rules,
            none => none.insert(Rules::new(puzzle.shape(), self.choice, self.structure)?),
        };
        let mut reporter = Reporter { cover, givens: puzzle.givens(), search, guesses: 0, dead_ends: 0 };
        let end = problem.search(columns.clone(), fixed(puzzle), &mut reporter);
        reporter.search.add("guesses", reporter.guesses);
        reporter.search.add("dead-ends", reporter.dead_ends);
        end.map(|()| End::Exhausted)
    }
}

/// Tells the caller, in terms of cells and digits, what Algorithm X does.
struct Reporter<'a, 'b> {
    cover: &'a Cover,
    givens: &'a Grid,
    search: &'a mut Search<'b>,
    guesses: u64,
    dead_ends: u64,
}

impl Observer for Reporter<'_, '_> {
    type Stop = Halt;

    fn solution(&mut self, options: &[usize]) -> Result<(), Halt> {
        if !self.search.wants_grids() {
            return self.search.found_many(1);
        }
        let mut grid = self.givens.clone();
        let candidates = options.iter().map(|&option| self.cover.options()[option]);
        candidates.for_each(|candidate| grid.set(candidate.cell(), candidate.digit()));
        self.search.found(&grid)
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
