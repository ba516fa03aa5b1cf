//! The SAT solvers that do the search, behind one face.

#[cfg(feature = "cadical")]
mod cadical;
pub(crate) mod proof;
mod varisat;

use sudoku_core::{Cover, Halt, Search};

/// A solver that can be stopped, and then must be dropped. It takes DIMACS literals.
pub(crate) trait Engine {
    fn add_clause(&mut self, clause: &[isize]);

    /// Replaces the assumptions.
    fn assume(&mut self, assumptions: &[isize]);

    /// Follows what is left of a budget, which may be that of another puzzle of the same batch.
    fn follow(&mut self, _search: &Search) {}

    /// The options of the cover that a model chooses, or `None` if there is no model.
    fn solve(&mut self, cover: &Cover, search: &mut Search) -> Result<Option<Vec<usize>>, Halt>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EngineKind {
    Varisat,
    Cadical,
}

pub(crate) const NO_CADICAL: &str = "CaDiCaL is not compiled in: turn on the feature `cadical`";

impl EngineKind {
    pub(crate) fn start(self, search: &Search) -> Result<Box<dyn Engine>, Halt> {
        match self {
            EngineKind::Varisat => Ok(Box::new(varisat::Varisat::new(search))),
            #[cfg(feature = "cadical")]
            EngineKind::Cadical => Ok(Box::new(cadical::Cadical::default())),
            #[cfg(not(feature = "cadical"))]
            EngineKind::Cadical => Err(Halt::unsupported(NO_CADICAL)),
        }
    }

    /// With the version to which `Cargo.toml` pins it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            EngineKind::Varisat => "varisat 0.2.2",
            EngineKind::Cadical => "CaDiCaL 1.9.5",
        }
    }

    /// What a trace can show of it.
    pub(crate) fn openness(self) -> &'static str {
        match self {
            EngineKind::Varisat => {
                "varisat tells what it learns and proves, but hides its guesses and restarts."
            }
            EngineKind::Cadical => {
                "CaDiCaL tells what it learns, but hides its propagation, guesses and restarts."
            }
        }
    }
}
