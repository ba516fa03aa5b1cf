//! The vectorised 9x9 backend: depth-first search whose propagation is plain and/or on whole registers.
//!
//! A cell is a 9-bit mask of candidates in a 16-bit lane. A *triad* is the three cells that a line shares
//! with a box, and a *sweep* applies naked singles, hidden singles, locked candidates and triad counting
//! to all 54 triads without a branch. When sweeps stall, the search guesses in the cell with the fewest
//! candidates and the most open peers.
//!
//! It takes no variant, since the kernel is built around the classic triads.
//!
//! One kernel runs in two layouts, which build the same search tree:
//!
//! - For a batch, each lane holds a puzzle of its own: 32 at a time with AVX-512, 16 with AVX2.
//! - For a lone puzzle, each lane holds one of its nine boxes.
//!
//! A lone puzzle that turns out to have many solutions is counted in the first layout, with a branch of
//! its tree in each lane. The instruction set is chosen at run time.
//!
//! ```
//! let mut solver = sudoku_simd::factory().solver("simd")?;
//! let empty = ".".repeat(81).parse()?;
//! assert_eq!(solver.count(&empty, 10_000)?.to_string(), "10000+");
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod dispatch;
mod kernel;
mod lanes;
mod lone;
mod schedule;
mod state;
mod tree;
mod vector;

use sudoku_core::Factory;

use dispatch::Isa;

/// The backend `simd`.
pub fn factory() -> Factory {
    Factory::new("simd", "Vectorised search with a 9x9 puzzle in each lane of a register", |options| {
        let names = [
            ("auto", None),
            ("avx512", Some(Isa::Avx512)),
            ("avx512bw", Some(Isa::Avx512Bw)),
            ("avx2", Some(Isa::Avx2)),
            ("128", Some(Isa::Bits128)),
            ("portable", Some(Isa::Portable)),
        ];
        let wanted = options.choice(
            "isa",
            &names,
            "The instruction set: the widest at hand, or one by name; avx512bw does without BITALG, and 128 is \
             SSE4.1, NEON or WebAssembly's",
        );
        wanted.map_or(Some(Isa::widest()), Isa::backend).unwrap_or_else(|| {
            options.reject("this processor lacks that instruction set");
            Isa::widest()
        })
    })
}
