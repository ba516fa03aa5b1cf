//! The backend: solve, verify, cut, and solve again.

use sudoku_core::{Backend, Capabilities, Cover, End, Factory, Halt, Puzzle, Search};

use crate::engine::{Engine, NO_HIGHS};
use crate::program::Program;
use crate::symmetry::Classes;

/// The backend `milp`, with the options `model=reduced|full`, `symmetry` and `engine=microlp|highs`.
pub fn factory() -> Factory {
    Factory::new("milp", "Integer programming by branch and bound, on microlp or HiGHS", |options| {
        let is_reduced = options.choice(
            "model",
            &[("reduced", true), ("full", false)],
            "the variables: the candidates that the givens leave, or every digit in every cell",
        );
        let breaks_symmetry = options.switch(
            "symmetry",
            true,
            "break the symmetry between digits that the puzzle does not tell apart",
        );
        let engine = options.choice(
            "engine",
            &[("microlp", Engine::Microlp), ("highs", Engine::Highs)],
            "the solver: microlp, in pure Rust, or HiGHS, which needs the feature `highs`",
        );
        if engine == Engine::Highs && !cfg!(feature = "highs") {
            options.reject(NO_HIGHS);
        }
        Milp { is_reduced, breaks_symmetry, engine }
    })
}

struct Milp {
    is_reduced: bool,
    breaks_symmetry: bool,
    engine: Engine,
}

impl Backend for Milp {
    fn capabilities(&self) -> Capabilities {
        Capabilities::complete()
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let cover = if self.is_reduced { Cover::reduced(puzzle) } else { Cover::full(puzzle) };
        // Engines treat a row with no variable, and a program with none, as special cases.
        if (0..cover.constraints().len()).any(|constraint| cover.options_of(constraint).is_empty()) {
            return Ok(End::Exhausted);
        }
        if cover.options().is_empty() {
            return search.found(puzzle.givens()).map(|()| End::Exhausted);
        }
        let variables = cover.options().len();
        if search.watch().can_stop() {
            self.engine.check_size(puzzle, variables)?;
        }

        let classes = if self.breaks_symmetry { Classes::of(puzzle) } else { Classes::default() };
        let ordering = classes.inequalities(&cover);
        let mut programs = vec![Program::new(&cover, &ordering)];
        search.add("variables", variables as u64);
        search.add("rows", programs[0].row_count() as u64);
        while let Some(program) = programs.pop() {
            search.poll()?;
            search.add("solves", 1);
            let chosen = self.engine.solve(&program, &search.watch())?;
            search.trace(
                "solve",
                &[("rows", program.row_count() as f64), ("feasible", f64::from(chosen.is_some()))],
            );
            let Some(mut chosen) = chosen else { continue };

            let grid = cover.decode(chosen.iter().copied());
            let wrong = |fault: &dyn std::fmt::Display| {
                Halt::failed(format!("the engine's answer is wrong: {fault}"))
            };
            puzzle.verify(&grid).map_err(|fault| wrong(&fault))?;
            let is_in_grid = |&option: &usize| {
                let candidate = cover.options()[option];
                grid.get(candidate.cell()) == Some(candidate.digit())
            };
            if !(chosen.iter().all(is_in_grid) && program.admits(&chosen)) {
                return Err(wrong(&"it breaks a row of the model"));
            }
            classes.restore(&grid, search)?;

            chosen.retain(|&option| puzzle.givens().get(cover.options()[option].cell()).is_none());
            programs.extend(program.without(chosen));
        }
        Ok(End::Exhausted)
    }
}
