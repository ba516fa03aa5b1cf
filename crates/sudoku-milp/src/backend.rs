//! The backend: solve, verify, cut, and solve again.

use sudoku_core::{
    Backend, Capabilities, Cover, End, Factory, Halt, Model, PrimitiveKind, Puzzle, RuleClass, Search,
};
use sudoku_linear::Linear;

use crate::engine::{Engine, NO_HIGHS};
use crate::program::Program;
use crate::symmetry::Classes;
use crate::trace;

/// The backend `milp`, with the options `model=reduced|full`, `symmetry`, `engine=microlp|highs` and, for
/// variants, `derive`.
pub fn factory() -> Factory {
    Factory::new("milp", "Integer programming by branch and bound, on microlp or HiGHS", |options| {
        let is_reduced = options.choice(
            "model",
            &[("reduced", true), ("full", false)],
            "the variables: the candidates that the givens leave, or every digit in every cell (classic only)",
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
        Milp { is_reduced, breaks_symmetry, engine, derives: Model::derive_option(options, false) }
    })
}

struct Milp {
    is_reduced: bool,
    breaks_symmetry: bool,
    engine: Engine,
    derives: bool,
}

impl Backend for Milp {
    fn capabilities(&self) -> Capabilities {
        let mut capabilities = Capabilities::complete().with_engine(self.engine.name());
        if self.is_reduced {
            capabilities = capabilities.with_rules(RuleClass::All).with_primitives(PrimitiveKind::ALL);
        }
        match self.engine {
            Engine::Microlp => capabilities.with_step("a node of branch and bound"),
            Engine::Highs => capabilities,
        }
    }

    fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let cover = if self.is_reduced { Cover::reduced(puzzle) } else { Cover::full(puzzle) };
        let classes = if self.breaks_symmetry { Classes::of(puzzle) } else { Classes::default() };
        self.enumerate(puzzle, &cover, &Linear::default(), &classes, search)
    }

    /// Rules may tell any two digits apart, so there is no symmetry to break.
    fn search_variant(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        let mut problem = search.problem(puzzle)?;
        if self.derives {
            problem.derive();
        }
        let cover = Cover::of_problem(&problem);
        let rules = Linear::new(&problem, &cover, &search.watch())?;
        self.enumerate(puzzle, &cover, &rules, &Classes::default(), search)
    }
}

impl Milp {
    fn enumerate(
        &self,
        puzzle: &Puzzle,
        cover: &Cover,
        rules: &Linear,
        classes: &Classes,
        search: &mut Search,
    ) -> Result<End, Halt> {
        // Engines treat a row with no variable, and a program with none, as special cases.
        if (0..cover.required()).any(|constraint| cover.options_of(constraint).is_empty())
            || rules.rows().iter().any(|row| row.terms.is_empty())
        {
            return Ok(End::Exhausted);
        }
        if cover.options().is_empty() {
            return search.found(puzzle.givens()).map(|()| End::Exhausted);
        }
        let ordering = classes.inequalities(cover);
        let mut programs = vec![Program::new(cover, rules, &ordering)];
        if search.watch().time_left().is_some() {
            self.engine.check_size(puzzle, &programs[0])?;
        }
        search.add("variables", programs[0].variable_count() as u64);
        search.add("rows", programs[0].row_count() as u64);
        if search.is_traced() {
            trace::model(cover, programs[0].variable_count(), programs[0].row_count(), search);
            if let Some(vertex) = self.engine.relax(&programs[0], &search.watch()) {
                trace::relaxation(cover, &vertex, search);
            }
        }
        while let Some(program) = programs.pop() {
            search.poll()?;
            search.add("solves", 1);
            let chosen = self.engine.solve(&program, search)?;
            trace::solved(cover, program.row_count(), chosen.as_deref(), search);
            let Some(mut chosen) = chosen else { continue };

            chosen.retain(|&variable| variable < cover.options().len());
            let grid = cover.decode(chosen.iter().copied());
            let wrong = |fault: &dyn std::fmt::Display| {
                Halt::failed(format!("the engine's answer is wrong: {fault}"))
            };
            puzzle.verify(&grid).map_err(|fault| wrong(&fault))?;
            let is_in_grid = |&option: &usize| {
                let candidate = cover.options()[option];
                !cover.is_shown(candidate.cell()) || grid.get(candidate.cell()) == Some(candidate.digit())
            };
            if !(chosen.iter().all(is_in_grid) && program.admits(&chosen)) {
                return Err(wrong(&"it breaks a row of the model"));
            }
            classes.restore(&grid, search)?;

            // The cut is over the puzzle's own blanks, so no other value of an added variable counts the grid again.
            chosen.retain(|&option| {
                let cell = cover.options()[option].cell();
                cover.is_shown(cell) && puzzle.givens().get(cell).is_none()
            });
            programs.extend(program.without(chosen));
        }
        Ok(End::Exhausted)
    }
}
