//! A backend of your own: it joins a registry, and passes the conformance suite.

use sudoku_solvers::{Backend, Capabilities, End, Error, Factory, Grid, Halt, Puzzle, Search};

/// Fills the blank that has the fewest digits left.
struct Fewest {
    shuffles: bool,
}

impl Backend for Fewest {
    fn capabilities(&self) -> Capabilities {
        // It recurses once for each blank, so it leaves large grids alone.
        Capabilities::complete().with_sides(4..=16).with_step("a digit tried")
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        self.fill(puzzle, &mut puzzle.givens().clone(), search)?;
        Ok(End::Exhausted)
    }
}

impl Fewest {
    fn fill(&self, puzzle: &Puzzle, grid: &mut Grid, search: &mut Search) -> Result<(), Halt> {
        let shape = puzzle.shape();
        let left = |cell| {
            puzzle.allowed(cell) - shape.peers(cell).iter().filter_map(|&peer| grid.get(peer)).collect()
        };
        let blanks = (0..shape.cell_count()).filter(|&cell| grid.get(cell).is_none());
        let Some(cell) = blanks.min_by_key(|&cell| left(cell).len()) else { return search.found(grid) };
        let mut digits: Vec<usize> = left(cell).iter().collect();
        if self.shuffles {
            search.rng().shuffle(&mut digits);
        }
        for digit in digits {
            search.step()?;
            grid.set(cell, digit);
            self.fill(puzzle, grid, search)?;
        }
        grid.clear(cell);
        Ok(())
    }
}

fn factory() -> Factory {
    Factory::new("fewest", "Backtracking on the blank with the fewest digits", |options| Fewest {
        shuffles: options.switch("shuffle", false, "try the digits in random order"),
    })
}

fn main() -> Result<(), Error> {
    let mut registry = sudoku_solvers::registry();
    registry.register(factory());
    let mut solver = registry.solver("fewest:shuffle=on")?;
    println!("{}", solver.solve(&"1.....2..3.....4".parse()?)?);
    Ok(())
}

#[test]
fn every_option_conforms() -> Result<(), Error> {
    sudoku_solvers::conformance::check(&factory(), "fewest")?;
    sudoku_solvers::conformance::check(&factory(), "fewest:shuffle=on")
}
