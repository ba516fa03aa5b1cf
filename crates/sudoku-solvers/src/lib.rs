//! Sudoku solvers of every algorithm family behind one trait. This is the light way in, for a program that only
//! solves; `sudoku-kit` adds reading, hints and generating.
//!
//! Each backend is a Cargo feature of the same name, and all are on by default. The features `cadical` and
//! `highs`, which are C++ engines for `sat` and `milp`, and `serde` are off. All of [`sudoku_core`] is re-exported.
//!
//! `csp`, `lcg`, `sat`, `milp` and `backtrack` take every variant, and `simd` none. The others take those whose
//! [primitives](Primitive) they have, and refuse the rest by the rule's name.
//!
//! ```
//! use sudoku_solvers::Puzzle;
//!
//! let puzzle: Puzzle = "1.....2..3.....4".parse()?;
//! let mut solver = sudoku_solvers::solver("auto")?;
//! assert_eq!(solver.solve(&puzzle)?.to_string(), "1243342143122134");
//! assert_eq!(solver.is_unique(&puzzle)?, Some(true));
//! # Ok::<(), sudoku_solvers::Error>(())
//! ```

mod auto;

pub use sudoku_core::*;

/// Every backend that is compiled in, and `auto`, which picks among them.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    macro_rules! backends {
        ($($feature:literal => $factory:path,)*) => {$(
            #[cfg(feature = $feature)]
            registry.register($factory());
            #[cfg(not(feature = $feature))]
            registry.register_absent($feature, $feature);
        )*};
    }
    backends! {
        "simd" => sudoku_simd::factory,
        "csp" => sudoku_csp::csp,
        "lcg" => sudoku_lcg::factory,
        "dlx" => sudoku_dlx::factory,
        "sat" => sudoku_sat::factory,
        "milp" => sudoku_milp::factory,
        "backtrack" => sudoku_csp::backtrack,
        "coloring" => sudoku_coloring::factory,
        "anneal" => sudoku_anneal::factory,
        "gradient" => sudoku_relax::gradient,
        "scf" => sudoku_relax::scf,
        "tensor" => sudoku_tensor::factory,
        "logic" => sudoku_logic::factory,
    }
    registry.register(auto::factory(registry.clone()));
    registry
}

/// The solver of a spec, such as `auto`, `dlx` or `csp:var=mrv,val=lcv`.
pub fn solver(spec: &str) -> Result<Solver, Error> {
    registry().solver(spec)
}
