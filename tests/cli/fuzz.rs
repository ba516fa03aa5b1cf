//! The fuzz targets on seeded mutations, and on what fuzzing has found.

#[path = "../../fuzz/readers.rs"]
mod readers;
#[path = "../../fuzz/targets.rs"]
mod targets;

use sudoku_core::Rng;

use crate::support::path;

fn mutations(seed: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let (mut rng, alphabet) = (Rng::new(seed.len() as u64), b"0123456789.-AGx ,:=|\"[]{}<>#\n\r\t\xc3");
    (0..count).map(move |_| {
        let mut bytes = seed.to_vec();
        for _ in 0..1 + rng.below(3) {
            let start = rng.below(bytes.len() + 1);
            let end = bytes.len().min(start + [0, 1, 1, 20][rng.below(4)]);
            let insertion: Vec<u8> = (0..rng.below(3)).map(|_| alphabet[rng.below(alphabet.len())]).collect();
            bytes.splice(start..end, insertion);
        }
        bytes
    })
}

#[test]
fn readers_survive_mutations() {
    let files = |folder: &str| std::fs::read_dir(path(&format!("tests/fixtures/{folder}"))).unwrap();
    for entry in ["forms", "refused", "variants", "seeds"].into_iter().flat_map(files) {
        mutations(&std::fs::read(entry.unwrap().path()).unwrap(), 120)
            .for_each(|bytes| readers::reader(&bytes));
    }
}

/// Random bytes seldom leave ISS text readable, so this also moves its words and items about.
#[test]
fn iss_text_survives_mutations() {
    let seeds = std::fs::read_to_string(path("tests/fixtures/language.txt")).unwrap();
    let pieces: Vec<&str> = seeds.lines().flat_map(|line| line.split_inclusive(['~', '.'])).collect();
    let items: Vec<&str> = seeds.lines().flat_map(|line| line.split_inclusive('.')).collect();
    let rounds = std::env::var("SUDOKU_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut rng = Rng::new(1);
    for seed in seeds.lines() {
        sudoku_core::Puzzle::from_iss(seed).unwrap_or_else(|error| panic!("{seed}: {error}"));
        mutations(seed.as_bytes(), rounds).for_each(|bytes| readers::iss(&bytes));
        for _ in 0..rounds {
            let mut text: Vec<&str> = seed.split_inclusive(['~', '.']).collect();
            for _ in 0..1 + rng.below(2) {
                let (pool, at) = ([&pieces, &items][rng.below(2)], 1 + rng.below(text.len() - 1));
                text.splice(at..at + rng.below(2), [pool[rng.below(pool.len())]]);
            }
            readers::iss(text.concat().as_bytes());
        }
    }
}

#[test]
fn specs_survive_mutations() {
    for spec in std::fs::read_to_string(path("tests/fixtures/specs.txt")).unwrap().lines() {
        assert!(
            sudoku_core::Spec::sweep(spec)
                .unwrap()
                .iter()
                .all(|spec| sudoku_solvers::solver(&spec.to_string()).is_ok()),
            "{spec}"
        );
        mutations(spec.as_bytes(), 200).for_each(|bytes| targets::spec(&bytes));
    }
}

#[test]
fn results_survive_mutations() {
    mutations(&std::fs::read(path("tests/fixtures/results-v1.json")).unwrap(), 1000)
        .for_each(|bytes| targets::results(&bytes));
}
