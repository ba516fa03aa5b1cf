//! Sudoku on top of the colourer.

use sudoku_core::{
    Backend, Capabilities, Digits, End, Factory, Grid, Halt, PrimitiveKind, Puzzle, RuleClass, Search,
};

use crate::dsatur::{Deed, Dsatur, Frame, Observer, Ties};
use crate::trace::trace;

/// The backend `coloring`, with the option `ties=degree|first`.
pub fn factory() -> Factory {
    Factory::new("coloring", "Colouring of the peer graph by DSATUR", |options| Coloring {
        ties: options.choice(
            "ties",
            &[("degree", Ties::Degree), ("first", Ties::First)],
            "among equally saturated vertices: the one with the most uncoloured neighbours, or the first",
        ),
    })
}

struct Coloring {
    ties: Ties,
}

impl Backend for Coloring {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete()
            .with_step("a vertex coloured")
            .with_rules(RuleClass::Distinct)
            .with_primitives(&[PrimitiveKind::Distinct])
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let peers = |cell| puzzle.shape().peers(cell).iter().copied();
        let blanks = (0..puzzle.shape().cell_count()).filter(|&cell| puzzle.givens().get(cell).is_none());
        self.colour(puzzle.givens().clone(), blanks.collect(), &puzzle.candidates(), peers, search)
    }

    /// A variant is only another graph.
    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let problem = search.problem(puzzle)?;
        let cells = puzzle.board().cells().collect();
        self.colour(
            Grid::empty(puzzle.shape()),
            cells,
            problem.candidates(),
            |cell| problem.peers(cell),
            search,
        )
    }
}

impl Coloring {
    /// Fills these `cells` of the grid. The others leave the graph, and all that remains of them is shorter lists.
    fn colour<Peers: Iterator<Item = usize>>(
        &self,
        grid: Grid,
        cells: Vec<usize>,
        candidates: &[Digits],
        peers: impl Fn(usize) -> Peers,
        search: &mut Search,
    ) -> Result<End, Halt> {
        let mut vertices = vec![None; candidates.len()];
        for (vertex, &cell) in cells.iter().enumerate() {
            vertices[cell] = Some(vertex);
        }
        let neighbours = |&cell: &usize| peers(cell).filter_map(|peer| vertices[peer]).collect();
        let lists = cells.iter().map(|&cell| candidates[cell]).collect();
        let graph = Dsatur::new(cells.iter().map(neighbours).collect(), lists, self.ties);

        let mut reporter = Reporter { cells, grid, search, guesses: 0, dead_ends: 0 };
        let end = graph.search(&mut reporter);
        reporter.search.add("guesses", reporter.guesses);
        reporter.search.add("dead-ends", reporter.dead_ends);
        end.map(|()| End::Exhausted)
    }
}

/// Tells the caller, in terms of cells and digits, what the colourer does.
struct Reporter<'a, 'b> {
    /// The cell of each vertex.
    cells: Vec<usize>,
    grid: Grid,
    search: &'a mut Search<'b>,
    guesses: u64,
    dead_ends: u64,
}

impl Observer for Reporter<'_, '_> {
    type Stop = Halt;

    fn step(&mut self) -> Result<(), Halt> {
        self.search.step()
    }

    #[inline(always)]
    fn saw(&mut self, deed: Deed, frames: &[Frame], lists: &[Digits]) {
        match deed {
            Deed::Paint(Frame { vertex, colour, is_guess, .. }) => {
                self.grid.set(self.cells[vertex], colour);
                self.guesses += u64::from(is_guess);
            }
            Deed::DeadEnd(_) => self.dead_ends += 1,
            Deed::Start | Deed::Backtrack(_) => {}
        }
        if self.search.is_traced() {
            trace(deed, frames, lists, &self.cells, self.search);
        }
    }

    fn colouring(&mut self) -> Result<(), Halt> {
        self.search.found(&self.grid)
    }
}
