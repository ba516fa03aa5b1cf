//! Sudoku on top of the exact-cover solver.

use sudoku_core::{
    Backend, Capabilities, Cover, End, Error, Factory, Grid, Halt, PrimitiveKind, Puzzle, RuleClass, Search,
    Shape,
};

use crate::algorithm::{Deed, Observer, View};
use crate::problem::Columns;
use crate::trace::Legend;
use crate::{Choice, ExactCover, Structure, variant};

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
        empty: None,
    })
}

struct Dlx {
    choice: Choice,
    structure: Structure,
    /// Kept for the next puzzle of the same shape, since copying the lists is far quicker than making them.
    empty: Option<EmptyGrid>,
}

/// The exact-cover problem of an empty grid.
struct EmptyGrid {
    cover: Cover,
    problem: ExactCover,
    columns: Columns,
}

impl EmptyGrid {
    fn new(shape: Shape, choice: Choice, structure: Structure) -> Result<EmptyGrid, Error> {
        let cover = Cover::full(&Grid::empty(shape).into());
        let mut problem =
            ExactCover::new(cover.constraints().len())?.with_choice(choice).with_structure(structure);
        for option in 0..cover.options().len() {
            problem.add_option(cover.constraints_of(option))?;
        }
        Ok(EmptyGrid { cover, columns: problem.columns(), problem })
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
        Capabilities::complete()
            .with_step("an option selected")
            .with_rules(RuleClass::Cages)
            .with_primitives(&[PrimitiveKind::Distinct, PrimitiveKind::Cage])
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.empty.take_if(|empty| empty.cover.shape() != puzzle.shape());
        let EmptyGrid { cover, problem, columns } = match &mut self.empty {
            Some(empty) => empty,
            none => none.insert(EmptyGrid::new(puzzle.shape(), self.choice, self.structure)?),
        };
        run(problem, columns.clone(), fixed(puzzle), Legend { cover, problem: None }, puzzle, search)
    }

    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let lowered = search.problem(puzzle)?;
        let cover = Cover::of_problem(&lowered);
        let problem = variant::exact_cover(&lowered, &cover, || search.poll())?
            .with_choice(self.choice)
            .with_structure(self.structure);
        run(
            &problem,
            problem.columns(),
            [],
            Legend { cover: &cover, problem: Some(&lowered) },
            puzzle,
            search,
        )
    }
}

fn run(
    problem: &ExactCover,
    columns: Columns,
    fixed: impl IntoIterator<Item = (usize, bool)>,
    legend: Legend,
    puzzle: &Puzzle,
    search: &mut Search,
) -> Result<End, Halt> {
    let mut reporter =
        Reporter { cover: legend.cover, givens: puzzle.givens(), search, guesses: 0, dead_ends: 0 };
    let end = if reporter.search.is_traced() {
        problem.search(columns, fixed, &mut Tracing(&mut reporter, legend))
    } else {
        problem.search(columns, fixed, &mut reporter)
    };
    reporter.search.add("guesses", reporter.guesses);
    reporter.search.add("dead-ends", reporter.dead_ends);
    end.map(|()| End::Exhausted)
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
        // The options after those of the cover are combinations of cages.
        for candidate in options.iter().filter_map(|&option| self.cover.options().get(option)) {
            if self.cover.is_shown(candidate.cell()) {
                grid.set(candidate.cell(), candidate.digit());
            }
        }
        self.search.found(&grid)
    }

    fn step(&mut self) -> Result<(), Halt> {
        self.search.step()
    }

    #[inline(always)]
    fn saw(&mut self, deed: Deed, _: usize, _: &dyn View) {
        self.guesses += u64::from(matches!(deed, Deed::Select { among: 2.., .. }));
        self.dead_ends += u64::from(matches!(deed, Deed::DeadEnd { .. }));
    }
}

/// A reporter that also traces. It is a type of its own, so that an untraced search pays nothing.
struct Tracing<'a, 'b, 'c>(&'a mut Reporter<'b, 'c>, Legend<'b>);

impl Observer for Tracing<'_, '_, '_> {
    type Stop = Halt;

    fn solution(&mut self, options: &[usize]) -> Result<(), Halt> {
        self.0.solution(options)
    }

    fn step(&mut self) -> Result<(), Halt> {
        self.0.step()
    }

    fn saw(&mut self, deed: Deed, depth: usize, view: &dyn View) {
        let Tracing(reporter, legend) = self;
        reporter.saw(deed, depth, view);
        legend.trace(deed, depth, view, reporter.search);
    }
}
