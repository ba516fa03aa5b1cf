//! Sudoku on top of the colourer.

use sudoku_core::{
    Backend, Capabilities, Digits, End, Factory, Grid, Halt, PrimitiveKind, Puzzle, RuleClass, Search,
};

use crate::dsatur::{Dsatur, Observer, Ties};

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

        let mut reporter = Reporter { cells, grid, search, shown: Vec::new(), guesses: 0, dead_ends: 0 };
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
    /// In a traced run, whether each standing guess is in the trace.
    shown: Vec<bool>,
    guesses: u64,
    dead_ends: u64,
}

impl Observer for Reporter<'_, '_> {
    type Stop = Halt;

    fn paint(&mut self, vertex: usize, colour: usize, is_guess: bool) -> Result<(), Halt> {
        self.search.step()?;
        let cell = self.cells[vertex];
        self.grid.set(cell, colour);
        self.guesses += u64::from(is_guess);
        if self.search.is_traced() && is_guess {
            let is_shown = self.search.is_due(self.guesses);
            self.shown.push(is_shown);
            if is_shown {
                let depth = self.shown.len() as f64;
                self.search
                    .trace("guess", &[("depth", depth), ("cell", cell as f64), ("digit", colour as f64)]);
            }
        }
        Ok(())
    }

    fn backtrack(&mut self) {
        if self.shown.pop() == Some(true) {
            self.search.trace("backtrack", &[("depth", (self.shown.len() + 1) as f64)]);
        }
    }

    fn dead_end(&mut self) {
        self.dead_ends += 1;
    }

    fn colouring(&mut self) -> Result<(), Halt> {
        self.search.found(&self.grid)
    }
}
