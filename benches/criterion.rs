//! Benchmarks for work on the code: `cargo bench`, or `cargo bench -- kernel` for one group.
//!
//! To compare backends with each other, use `sudoku bench`.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use sudoku_core::{Budget, Puzzle};
use sudoku_formats::{Format, Hints, Reader, Symbols};
use sudoku_solvers::{registry, solver};

const EASY: &str = include_str!("../datasets/easy.txt");
const HARD: &str = include_str!("../datasets/hard.txt");
const SETS: [(&str, &str); 2] = [("easy", EASY), ("hard", HARD)];

fn read(text: &str) -> Vec<Puzzle> {
    let entries = Reader::new(text.as_bytes(), Hints::default());
    entries.map(|entry| entry.expect("the set is sound").into_puzzle()).collect()
}

/// Every backend, solving a few puzzles.
fn backends(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("backends");
    for (set, text) in SETS {
        let puzzles = &read(text)[..32];
        group.sample_size(10).throughput(Throughput::Elements(puzzles.len() as u64));
        for name in registry().factories().map(|factory| factory.name()) {
            // A heuristic may search for ever.
            let budget = Budget::unlimited().with_time(Duration::from_secs(1));
            let mut solver = solver(name).expect("it is registered").with_budget(budget);
            group.bench_function(format!("{name}/{set}"), |timer| timer.iter(|| solver.solve_batch(puzzles)));
        }
    }
}

/// The vector kernel in both layouts, with each instruction set that this processor has.
fn kernel(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernel");
    for (set, text) in SETS {
        let puzzles = read(text);
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for isa in ["avx512", "avx2", "128", "portable"] {
            let Ok(mut solver) = solver(&format!("simd:isa={isa}")) else { continue };
            group.bench_function(format!("batch/{isa}/{set}"), |timer| {
                timer.iter(|| solver.count_batch(&puzzles, 2));
            });
            group.bench_function(format!("single/{isa}/{set}"), |timer| {
                timer.iter(|| puzzles.iter().for_each(|puzzle| drop(black_box(solver.count(puzzle, 2)))));
            });
        }
    }
}

fn parsing(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parsing");
    let puzzles = read(HARD);
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    for format in [Format::Line, Format::Grid, Format::Csv, Format::Json] {
        let write = |puzzle| format.write(puzzle, Symbols::default()).expect("the format holds it");
        let text = format.header().to_owned() + &puzzles.iter().map(write).collect::<String>();
        group.bench_function(format!("{format:?}"), |timer| timer.iter(|| read(&text)));
    }
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    backends(&mut criterion);
    kernel(&mut criterion);
    parsing(&mut criterion);
    criterion.final_summary();
}
